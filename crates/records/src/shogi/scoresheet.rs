//! A game's moves and its ending, which together tell a foul from a broken record.

use std::time::Duration;

use kifuforge_game::{Game, Side, Verdict};
use kifuforge_shogi::{Move, Position, Shogi};

use super::Draft;
use super::ending::{Ending, Script, TAG, Word};
use crate::{Cause, Fault};

pub(super) struct Scoresheet {
    pub(super) draft: Draft,
    /// The last move, if it broke the rules.
    foul: Option<Fault>,
    pub(super) ending: Option<Ending>,
    /// The record's own word for the ending.
    word: Option<&'static Word>,
}

impl Scoresheet {
    pub(super) fn new(start: Position) -> Scoresheet {
        Scoresheet {
            draft: Draft { may_be_empty: true, ..Draft::new(Some(start)) },
            foul: None,
            ending: None,
            word: None,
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
        (self.ending, self.word) = (None, None);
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

    /// Notes that the game ends as `word` says, unless it has ended for good.
    pub(super) fn end(&mut self, word: Option<&'static Word>) {
        if self.ending.is_none_or(|known| known == Ending::Open) {
            (self.ending, self.word) = (Some(word.map_or(Ending::Open, |word| word.ending)), word);
        }
    }

    pub(super) fn finish(self) -> Result<Draft, Fault> {
        use Ending::*;
        let mover = self.game().side();
        let Scoresheet { mut draft, foul, ending, .. } = self;
        draft.stated = match (foul, ending) {
            (Some(foul), Some(MoverFouls | LastMoveFouls | Foul(_))) => {
                draft.doubts.push(format!("kept up to its foul: {foul}"));
                Some(Verdict::Win(!mover))
            }
            (Some(fault), _) => return Err(fault),
            (None, ending) => ending.and_then(|ending| ending.verdict(mover)),
        };
        Ok(draft)
    }

    /// Finishes a game that was read from `script`, with the `facts` of its header.
    pub(super) fn finish_with(self, mut facts: Draft, script: Script) -> Result<Draft, Fault> {
        let word = if self.foul.is_some() { Word::called("ILLEGAL_MOVE") } else { self.word };
        let mut draft = self.finish()?;
        draft.info = facts.info;
        draft.doubts.append(&mut facts.doubts);

        let end = draft.recorder.game();
        let verdict = Verdict::of(end).or(draft.stated);
        let [said, usual] = [word, None].map(|word| script.name_for(verdict, end, word));
        draft.info.tags.extend((said != usual).then(|| (TAG.into(), said.into())));
        Ok(draft)
    }
}

/// The fault of a move that names another piece than the one that it moves.
pub(super) fn wrong_piece(draft: &Draft, text: &str) -> Fault {
    let detail = format!("move {}, {text}, names a piece that is not there", draft.next_number());
    Fault::new(Cause::IllegalMove, detail)
}
