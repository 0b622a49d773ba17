use std::io::Read;
use std::ops::ControlFlow;

use kifuforge_game::{Game, Record};

use crate::peeked::Peeked;
use crate::{Collector, Formats, Input, Place, Reject, Warning};

/// An input that begins with this many bad games is taken to be for another game.
const MAX_REJECTS: usize = 100;

/// How much of a claimed file is handed back.
const CLAIMED_HEAD: usize = 512;

/// What comes first in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glance {
    /// A legal game, or a scored position.
    Game,
    /// The first bytes of a file that was claimed.
    Claimed(Vec<u8>),
    /// Records in one of the formats, of which none is legal.
    Rejects,
    /// None of these.
    Nothing,
}

impl<G: Game> Formats<G> {
    /// Looks at the beginning of `input` without using it up, to tell which game it is for.
    /// `claims` is as in [`Collector::claims`].
    ///
    /// ```
    /// use kifuforge_records::{Glance, Input, othello};
    ///
    /// let glance = |text| othello::formats().glance(&Input::bytes("games", text), |_| false);
    /// assert_eq!((glance(b"f5 d6"), glance(b"7g7f")), (Glance::Game, Glance::Nothing));
    /// ```
    pub fn glance(&self, input: &Input, claims: fn(&[u8]) -> bool) -> Glance {
        let mut probe = Probe { claims, found: Glance::Nothing, rejects: 0 };
        self.read(input.sample(), &mut probe).map_or(Glance::Nothing, |()| probe.found)
    }
}

struct Probe {
    claims: fn(&[u8]) -> bool,
    found: Glance,
    rejects: usize,
}

impl<G: Game> Collector<G> for Probe {
    fn game(&mut self, _record: Record<G>, _place: &Place) -> ControlFlow<()> {
        self.found = Glance::Game;
        ControlFlow::Break(())
    }

    fn reject(&mut self, _reject: Reject) -> ControlFlow<()> {
        (self.found, self.rejects) = (Glance::Rejects, self.rejects + 1);
        if self.rejects < MAX_REJECTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn warn(&mut self, _warning: Warning) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn claims(&self, head: &[u8]) -> bool {
        (self.claims)(head)
    }

    fn take(&mut self, content: &mut dyn Read, _place: &Place) -> ControlFlow<()> {
        self.found = Glance::Claimed(Peeked::new(content, CLAIMED_HEAD).head().to_vec());
        ControlFlow::Break(())
    }
}
