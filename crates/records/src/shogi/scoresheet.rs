//! A game's moves and its ending, which together tell a foul from a broken record.

use std::time::Duration;

use kifuforge_game::{Game, Record, Side, Verdict};
use kifuforge_shogi::{Move, Position, Shogi};

use super::Draft;
use crate::{Cause, Fault};

/// Why a game ended, as its record says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The side to move resigned, was mated or ran out of time.
    MoverLoses,
    /// The side to move declared a win.
    MoverWins,
    /// A foul by the side to move. The record may have the foul as its last move.
    MoverFouls,
    /// A foul by the side that moved last.
    LastMoveFouls,
    Foul(Side),
    Won(Side),
    Draw,
    /// It was broken off.
    Open,
}

impl Ending {
    /// The ending that brings back the verdict of `record` when it is read.
    pub(super) fn of(record: &Record<Shogi>, end: &Shogi) -> Ending {
        match record.verdict().map(Verdict::winner) {
            None => Ending::Open,
            Some(None) => Ending::Draw,
            Some(Some(winner)) if winner != end.side() => Ending::MoverLoses,
            Some(Some(_)) if end.can_declare() => Ending::MoverWins,
            Some(Some(_)) => Ending::LastMoveFouls,
        }
    }
}

pub(super) struct Scoresheet {
    pub(super) draft: Draft,
    /// The last move, if it broke the rules.
    foul: Option<Fault>,
    pub(super) ending: Option<Ending>,
}

impl Scoresheet {
    pub(super) fn new(start: Position) -> Scoresheet {
        Scoresheet {
            draft: Draft { may_be_empty: true, ..Draft::new(Some(start)) },
            foul: None,
            ending: None,
        }
    }

    pub(super) fn game(&self) -> &Shogi {
        self.draft.recorder.game()
    }

    /// Plays what `find` makes of a move's text, for the `side` that the record names.
    pub(super) fn play(
        &mut self,
        side: Option<Side>,
        find: impl FnOnce(&Draft) -> Result<Move, Fault>,
    ) -> Result<(), Fault> {
        if let Some(foul) = self.foul.take() {
            return Err(foul);
        }
        let (number, mover) = (self.draft.next_number(), self.game().side());
        if self.ending.is_some_and(|ending| ending != Ending::Open) {
            return Err(Fault::malformed(format!("move {number} comes after the end of the game")));
        }
        if let Some(side) = side.filter(|&side| side != mover) {
            let detail = format!("move {number} is {side}'s, but {mover} is to move");
            return Err(Fault::new(Cause::IllegalMove, detail));
        }
        self.ending = None;
        let mv = find(&self.draft)?;
        self.foul = self.draft.play(mv).err();
        Ok(())
    }

    /// Notes how long the last move took.
    pub(super) fn time(&mut self, time: Duration) {
        if self.foul.is_none() && self.ending.is_none() {
            self.draft.recorder.last_turn_mut().into_iter().for_each(|turn| turn.time = Some(time));
        }
    }

    pub(super) fn finish(self) -> Result<Draft, Fault> {
        use Ending::*;
        let mover = self.game().side();
        let Scoresheet { mut draft, foul, ending } = self;
        draft.stated = match (foul, ending) {
            (Some(foul), Some(MoverFouls | LastMoveFouls | Foul(_))) => {
                draft.doubts.push(format!("kept up to its foul: {foul}"));
                Some(Verdict::Win(!mover))
            }
            (Some(fault), _) => return Err(fault),
            (None, Some(MoverLoses | MoverFouls)) => Some(Verdict::Win(!mover)),
            (None, Some(MoverWins | LastMoveFouls)) => Some(Verdict::Win(mover)),
            (None, Some(Foul(side))) => Some(Verdict::Win(!side)),
            (None, Some(Won(side))) => Some(Verdict::Win(side)),
            (None, Some(Draw)) => Some(Verdict::DRAW),
            (None, Some(Open) | None) => None,
        };
        Ok(draft)
    }
}

/// The fault of a move that names another piece than the one that it moves.
pub(super) fn wrong_piece(draft: &Draft, text: &str) -> Fault {
    let detail = format!("move {}, {text}, names a piece that is not there", draft.next_number());
    Fault::new(Cause::IllegalMove, detail)
}
