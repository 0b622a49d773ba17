//! The positions of a game so far, for the rules on repetition.

use kifuforge_game::Score;

use crate::Square;
use crate::board::Bitboard;

const CHAINS: usize = 256;

/// The top bit of each count in a packed hand.
const SPARE_BITS: u64 = 0x8080_8080_8080_8080;

/// A position of the game, with all that is restored when the move from it is taken back.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    /// The key without the hands.
    pub(crate) board_key: u64,
    /// The hand of the side to move, with a byte for each kind.
    pub(crate) hand: u64,
    /// What both hands add to the key.
    pub(crate) hands_key: u64,
    /// The pieces that give check to the side to move.
    pub(crate) checkers: Bitboard,
    /// For each side, the pieces that alone shield its king from a slider.
    pub(crate) shields: [Bitboard; 2],
    /// Where the move to it ended, unless that was a null move or there was none.
    pub(crate) target: Option<Square>,
}

#[derive(Clone, Copy)]
struct Link {
    visit: Visit,
    /// The number of the last earlier visit in the same chain.
    earlier: u32,
    /// The number of the first visit since the last null move.
    first: u32,
}

/// Visits are numbered from 1, and chained by their board's key, so that few are compared.
#[derive(Clone)]
pub(crate) struct History {
    past: Vec<Link>,
    now: Link,
    /// The number of the last visit of `past` in each chain, or 0.
    chains: [u32; CHAINS],
}

/// How the position compares with the last one that had the same board.
pub(crate) enum Recurrence {
    /// It is the same, with this result for the side to move if that goes on.
    Same(Score),
    /// The side to move has more in hand than `plies` ago.
    Superior { plies: usize },
    /// It has less.
    Inferior { plies: usize },
}

impl History {
    pub(crate) fn new(visit: Visit) -> History {
        History { past: Vec::new(), now: Link { visit, earlier: 0, first: 1 }, chains: [0; CHAINS] }
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> &Visit {
        &self.now.visit
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, visit: Visit) {
        self.past.push(self.now);
        let number = self.past.len() as u32;
        self.chains[chain_of(self.now())] = number;
        let first = if visit.target.is_some() { self.now.first } else { number + 1 };
        self.now = Link { visit, earlier: self.chains[chain_of(&visit)], first };
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.now = self.past.pop().expect("moves are taken back in order");
        self.chains[chain_of(self.now())] = self.now.earlier;
    }

    #[inline(always)]
    pub(crate) fn recurrence(&self) -> Option<Recurrence> {
        let includes =
            |more: u64, less: u64| ((more | SPARE_BITS) - less) & SPARE_BITS == SPARE_BITS;
        let hand = self.now().hand;
        self.same_boards().find_map(|(plies, then)| {
            match (includes(hand, then), includes(then, hand)) {
                (true, true) => Some(Recurrence::Same(self.result_of_cycle(plies))),
                (true, false) => Some(Recurrence::Superior { plies }),
                (false, true) => Some(Recurrence::Inferior { plies }),
                (false, false) => None,
            }
        })
    }

    /// The result for the side to move, if the position has occurred `times` times before.
    pub(crate) fn repetition(&self, times: usize) -> Option<Score> {
        let mut same = self.same_boards().filter(|&(_, hand)| hand == self.now().hand);
        same.nth(times - 1).map(|(plies, _)| self.result_of_cycle(plies))
    }

    /// How many plies ago the board was the same, each time with the hand then. The last comes first.
    #[inline(always)]
    fn same_boards(&self) -> impl Iterator<Item = (usize, u64)> {
        let earlier = |link: &Link| Some(link.earlier).filter(|&number| number >= self.now.first);
        let link = |number: u32| &self.past[number as usize - 1];
        std::iter::successors(earlier(&self.now), move |&number| earlier(link(number)))
            .filter(move |&number| link(number).visit.board_key == self.now().board_key)
            .map(move |number| (self.past.len() + 1 - number as usize, link(number).visit.hand))
    }

    /// A side that gave check with each move of the last `plies` has lost. Otherwise it is a draw.
    #[cold]
    fn result_of_cycle(&self, plies: usize) -> Score {
        let visits = || [&self.now].into_iter().chain(self.past.iter().rev()).take(plies);
        let all_checks =
            |skip| visits().skip(skip).step_by(2).all(|link| !link.visit.checkers.is_empty());
        match (all_checks(1), all_checks(0)) {
            (true, _) => -Score::MATE,
            (_, true) => Score::MATE,
            _ => Score::ZERO,
        }
    }
}

#[inline(always)]
fn chain_of(visit: &Visit) -> usize {
    visit.board_key as usize % CHAINS
}
