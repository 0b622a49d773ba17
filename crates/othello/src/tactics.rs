use kifuforge_game::{Score, Tactics};

use crate::board::CORNERS;
use crate::{Othello, neighbours};

impl Tactics for Othello {
    #[inline(always)]
    fn decided(&self, _height: usize) -> Option<Score> {
        let over = self.board().empty() == 0 || self.board().mover() == 0;
        over.then(|| Othello::score(self.board().margin()))
    }

    #[inline(always)]
    fn freedom(&self) -> Score {
        let moves = self.board().moves();
        let now = moves.count_ones() + (moves & CORNERS).count_ones();
        let later = (neighbours(self.board().opponent()) & self.board().empty()).count_ones();
        Score::new((now * 128 + later * 16) as i32)
    }
}
