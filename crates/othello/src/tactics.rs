use kifuforge_game::{Score, Tactics};

use crate::board::CORNERS;
use crate::{Othello, neighbours};

/// With this many empty squares or fewer, the solver takes no time worth planning for.
const SOLVED_AT_ONCE: u32 = 12;

impl Tactics for Othello {
    fn moves_to_go(&self) -> u32 {
        self.board().empty().count_ones().saturating_sub(SOLVED_AT_ONCE) / 2 + 2
    }

    #[inline(always)]
    fn decided(&self, _height: usize) -> Option<Score> {
        let over = self.board().empty() == 0 || self.board().mover() == 0;
        over.then(|| Othello::score(self.board().margin()))
    }

    /// Legal moves, those in a corner counting twice, and an eighth of the potential mobility.
    #[inline(always)]
    fn mobility(&self) -> Score {
        let moves = self.board().moves();
        let actual = moves.count_ones() + (moves & CORNERS).count_ones();
        let potential = (neighbours(self.board().opponent()) & self.board().empty()).count_ones();
        Score::new((actual * 128 + potential * 16) as i32)
    }

    // The deprecated name gives the same answer.
    fn freedom(&self) -> Score {
        self.mobility()
    }
}
