//! A game's moves and all that its record says about the end. Together they give the result, and
//! tell a foul from a broken record.

use std::time::Duration;

use kifuforge_game::{Game, Recorder, Side, Verdict};
use kifuforge_shogi::{Move, Position, Shogi};

use super::ending::{DECLARATION, Ending, ILLEGAL_MOVE, Script, TAG};
use super::evaluations::{Evaluation, Evaluations};
use super::results::{self, Claim, looks_like_result};
use crate::fault::quoted;
use crate::{Cause, Fault};

pub(super) type Draft = crate::draft::Draft<Shogi>;

/// Where a record states a result. Of two that differ, the earlier kind here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// A line that sums the game up, such as まで64手で後手の勝ち.
    Summary,
    /// A word in the place of a move, such as `%TORYO`.
    LastWord,
    /// A line of the header, or free text.
    Remark,
}

struct Statement {
    source: Source,
    claim: Claim,
    /// In quotes, for warnings.
    text: String,
    after_turns: usize,
}

pub(super) struct Scoresheet {
    pub(super) draft: Draft,
    /// Whether the start position is set.
    pub(super) has_begun: bool,
    /// The last move, if it broke the rules.
    pub(super) foul: Option<Fault>,
    /// Whether the record has stated an ending that no move may follow.
    pub(super) has_ended: bool,
    statements: Vec<Statement>,
    evaluations: Evaluations,
    /// The comments since the last move.
    last_comments: Vec<String>,
    /// The first text that looks like moves and was not used, and the number of such texts.
    strays: Option<(String, usize)>,
}

impl Scoresheet {
    pub(super) fn new() -> Scoresheet {
        Scoresheet {
            draft: Draft { may_be_empty: true, ..Draft::new(None) },
            has_begun: false,
            foul: None,
            has_ended: false,
            statements: Vec::new(),
            evaluations: Evaluations::default(),
            last_comments: Vec::new(),
            strays: None,
        }
    }

    /// Sets the start position, unless it is set.
    pub(super) fn begin(
        &mut self,
        start: impl FnOnce() -> Result<Position, Fault>,
    ) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.draft.recorder = Recorder::new(start()?);
        }
        Ok(())
    }

    pub(super) fn game(&self) -> &Shogi {
        self.draft.recorder.game()
    }

    pub(super) fn turns(&self) -> usize {
        self.draft.recorder.turns().len()
    }

    /// Plays the move that was `found` in a text, for the `side` that the record names.
    pub(super) fn play(
        &mut self,
        side: Option<Side>,
        found: Result<Move, Fault>,
    ) -> Result<(), Fault> {
        if let Some(foul) = self.foul.take() {
            return Err(foul);
        }
        let (number, mover) = (self.turns() + 1, self.game().side());
        if self.has_ended {
            return Err(Fault::malformed(format!("move {number} comes after the end of the game")));
        }
        if let Some(side) = side.filter(|&side| side != mover) {
            let detail = format!("move {number} is {side}'s, but {mover} is to move");
            return Err(Fault::new(Cause::IllegalMove, detail));
        }
        self.last_comments.clear();
        match found.and_then(|mv| self.draft.play(mv).map(drop)) {
            Err(fault) if fault.cause() == Cause::IllegalMove => self.foul = Some(fault),
            played => played?,
        }
        Ok(())
    }

    /// Notes how long the last move took.
    pub(super) fn time(&mut self, time: Duration) {
        if self.follows_move() {
            self.draft.recorder.last_turn_mut().into_iter().for_each(|turn| turn.time = Some(time));
        }
    }

    /// Notes an engine's score, and says whether it is of a position of the game.
    pub(super) fn evaluate(&mut self, evaluation: Evaluation) -> bool {
        let turn = match evaluation.is_analysis() {
            true => Some(self.turns()),
            false => self.turns().checked_sub(1).filter(|_| self.follows_move()),
        };
        turn.map(|turn| self.evaluations.add(turn, evaluation)).is_some()
    }

    /// Whether what is read now is about the last move, and not about a foul or an ending after it.
    fn follows_move(&self) -> bool {
        self.foul.is_none()
            && self.statements.last().is_none_or(|last| last.after_turns != self.turns())
    }

    /// Notes what `text` claims, and that no move may follow unless the game was only broken off.
    pub(super) fn end(&mut self, source: Source, claim: Option<Claim>, text: &str) {
        self.has_ended |= claim.is_some_and(|claim| claim.ending != Ending::Open);
        self.state(source, claim, text);
    }

    /// Notes what `text` claims. Without a `claim` it is a result that could not be read.
    pub(super) fn state(&mut self, source: Source, claim: Option<Claim>, text: &str) {
        let (text, after_turns) = (quoted(text), self.turns());
        if claim.is_none_or(|claim| claim.ending == Ending::SomeFoul) {
            self.draft.unread_result = Some(text.clone());
        }
        self.statements.extend(claim.map(|claim| Statement { source, claim, text, after_turns }));
    }

    /// Takes free text, which may state the result.
    pub(super) fn remark(&mut self, text: &str) {
        let claim = results::parse(text, &self.draft.info);
        if claim.is_some() || looks_like_result(text) {
            self.state(Source::Remark, claim, text);
        }
    }

    /// Takes a comment. One after the last move may state the result, if nothing else does.
    /// An engine's forecast, such as `*評価値 90` or `#詰み=後手勝ち:8手`, never does.
    pub(super) fn comment(&mut self, text: &str) {
        if !text.starts_with('*') && !text.contains('=') {
            self.last_comments.push(text.to_owned());
        }
    }

    /// Notes that `text` looks like moves, and is not used.
    pub(super) fn stray(&mut self, line: usize, text: &str) {
        self.strays.get_or_insert_with(|| (format!("{} (line {line})", quoted(text)), 0)).1 += 1;
    }

    pub(super) fn has_strays(&self) -> bool {
        self.strays.is_some()
    }

    /// The game with its result. It keeps the word for its ending if it was read from a `script`.
    pub(super) fn finish(mut self, script: Option<Script>) -> Result<Draft, Fault> {
        self.report_strays()?;
        self.drop_early_statements();
        self.read_last_comments();
        let (turns, first) = (self.turns(), self.draft.recorder.start().setup().side);
        let evaluations = std::mem::take(&mut self.evaluations);
        self.draft.labels = evaluations.labels(turns, first, &mut self.draft.warnings);
        let mover = self.game().side();
        self.statements.sort_by_key(|statement| statement.source);
        let word = match self.foul.take() {
            Some(foul) => {
                self.settle_foul(foul)?;
                Some(&ILLEGAL_MOVE)
            }
            None => {
                self.settle();
                let words = self.statements.iter().filter_map(|statement| statement.claim.word);
                words.rev().find(|word| word.fits(self.draft.stated, mover))
            }
        };
        let (verdict, end) = (self.draft.stated, self.draft.recorder.game());
        if word == Some(&DECLARATION) && !end.can_declare() {
            let warning =
                "the 27-point rule does not allow its declaration, which is kept as a win";
            self.draft.warnings.push(warning.into());
        }
        if let Some((script, word)) = script.zip(word) {
            let name = word.name(script).or(word.name(Script::Csa)).or(word.name(Script::Kif));
            let unusual = name.filter(|&name| name != script.name_for(verdict, end, None));
            self.draft.info.tags.extend(unusual.map(|name| (TAG.into(), name.into())));
        }
        Ok(self.draft)
    }

    fn report_strays(&mut self) -> Result<(), Fault> {
        let Some((first, count)) = self.strays.take() else { return Ok(()) };
        if self.turns() == 0 && self.draft.has_standard_start() {
            return Err(Fault::malformed(format!("its moves cannot be read: {first}")));
        }
        self.draft.warnings.push(match count {
            1 => format!("{first} looks like moves, and is left out"),
            _ => format!("{count} texts look like moves, and are left out; the first is {first}"),
        });
        Ok(())
    }

    /// What is said in the middle of a game is not about its end.
    fn drop_early_statements(&mut self) {
        let turns = self.turns();
        let is_early = |statement: &mut Statement| (1..turns).contains(&statement.after_turns);
        for early in self.statements.extract_if(.., is_early) {
            if early.claim.ending != Ending::Open {
                self.draft.unread_result = Some(early.text);
            }
        }
    }

    fn read_last_comments(&mut self) {
        let has_moves = self.turns() > 0 || self.foul.is_some();
        let is_stated =
            !self.statements.is_empty() || (self.foul.is_none() && self.draft.is_over());
        for text in std::mem::take(&mut self.last_comments).iter().filter(|_| has_moves) {
            if !is_stated {
                self.remark(text);
            } else if looks_like_result(text) {
                self.state(Source::Remark, None, text);
            }
        }
    }

    /// The board decides a finished game, and else the first statement that names a result.
    fn settle(&mut self) {
        let mover = self.game().side();
        let mut verdicts = self.statements.iter().filter_map(|statement| {
            Some((statement.claim.ending.verdict(mover)?, statement.text.as_str()))
        });
        let on_board = Verdict::of(self.game()).map(|verdict| (verdict, "the board"));
        let Some((verdict, basis)) = on_board.or_else(|| verdicts.next()) else { return };
        if let Some((_, text)) = verdicts.find(|(other, _)| other.winner() != verdict.winner()) {
            self.draft.warnings.push(format!("its result {text} is left out, as {basis} differs"));
        }
        self.draft.stated = Some(verdict);
    }

    /// An illegal last move loses if the record says so. Otherwise the record is broken.
    fn settle_foul(&mut self, foul: Fault) -> Result<(), Fault> {
        use Ending::*;
        let winner = !self.game().side();
        let confirms = |statement: &Statement| match statement.claim.ending {
            MoverFouls | LastMoveFouls | Foul(_) | SomeFoul | MoverWins => true,
            Won(side) => side == winner,
            MoverLoses | Draw | Open => false,
        };
        if !self.statements.iter().any(confirms) {
            return Err(foul);
        }
        self.draft.warnings.push(format!("kept up to its foul: {foul}"));
        self.draft.stated = Some(Verdict::Win(winner));
        Ok(())
    }
}

/// The fault of a move that names another piece than the one that it moves.
pub(super) fn wrong_piece(draft: &Draft, text: &str) -> Fault {
    let detail = format!("move {}, {text}, names a piece that is not there", draft.next_number());
    Fault::new(Cause::IllegalMove, detail)
}
