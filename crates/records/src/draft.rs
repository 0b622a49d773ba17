use kifuforge_game::{Comment, Game, Info, Label, Record, Recorder, Score, Side, Turn, Verdict};

use crate::fault::quoted;
use crate::text::{date, known, rating};
use crate::{Cause, Fault};

/// A game while it is being read.
#[derive(Clone)]
pub(crate) struct Draft<G: Game> {
    pub(crate) recorder: Recorder<G>,
    pub(crate) info: Info,
    /// The result as the record has it, which counts only if the game is unfinished.
    pub(crate) stated: Option<Verdict>,
    /// A result that could not be read, in quotes.
    pub(crate) unread_result: Option<String>,
    pub(crate) solutions: Vec<(G::Move, Score)>,
    /// The numbers of the dealt moves, from 1 and without passes.
    pub(crate) dealt: Vec<usize>,
    /// Labels by the indices of their turns, in order.
    pub(crate) labels: Vec<(usize, Label)>,
    /// Whether it is a game even without moves, as its format says where one begins.
    pub(crate) may_be_empty: bool,
    /// What could not be read for certain, though the game could.
    pub(crate) warnings: Vec<String>,
}

impl<G: Game> Draft<G> {
    /// A game from `start`, or else from the standard start.
    pub(crate) fn new(start: Option<G::Position>) -> Self {
        Draft {
            recorder: start.map_or_else(Recorder::default, Recorder::new),
            info: Info::default(),
            stated: None,
            unread_result: None,
            solutions: Vec::new(),
            dealt: Vec::new(),
            labels: Vec::new(),
            may_be_empty: false,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.recorder.game().outcome().is_some()
    }

    pub(crate) fn has_standard_start(&self) -> bool {
        self.recorder.start() == G::start().position()
    }

    /// Plays `mv`. Passes after the end, which some programs write, are dropped.
    pub(crate) fn play(&mut self, mv: G::Move) -> Result<Option<&mut Turn<G::Move>>, Fault> {
        if Some(mv) == G::PASS && self.is_over() {
            return Ok(None);
        }
        Ok(Some(self.recorder.play(mv)?))
    }

    /// Plays a move that the record gives to `side`.
    pub(crate) fn play_for(
        &mut self,
        side: Side,
        mv: G::Move,
    ) -> Result<Option<&mut Turn<G::Move>>, Fault> {
        let passes_first = Some(mv) != G::PASS && self.recorder.must_pass();
        let mover = self.recorder.game().side();
        let mover = if passes_first { !mover } else { mover };
        if side != mover && !self.is_over() {
            let number = self.next_number();
            let detail = format!("move {number}, {mv}, is {side}'s, but {mover} is to move");
            return Err(Fault::new(Cause::IllegalMove, detail));
        }
        self.play(mv)
    }

    /// The fault of finding `text` where the next move should be.
    pub(crate) fn no_move(&self, text: &str) -> Fault {
        Fault::malformed(format!("move {}, {}, is no move", self.next_number(), quoted(text)))
    }

    pub(crate) fn comment(&mut self, text: &str) {
        let (after_turns, text) = (self.recorder.turns().len(), text.trim().to_owned());
        self.info.comments.extend((!text.is_empty()).then_some(Comment::new(after_turns, text)));
    }

    pub(crate) fn set_name(&mut self, side: Side, text: &str) {
        self.info.player_mut(side).name = known(text).map(str::to_owned);
    }

    pub(crate) fn set_event(&mut self, text: &str) {
        self.info.event = known(text).map(str::to_owned);
    }

    pub(crate) fn set_rating(&mut self, side: Side, text: &str) {
        self.info.player_mut(side).rating = rating(text, &mut self.warnings);
    }

    /// A date that says nothing leaves an earlier one in place.
    pub(crate) fn set_date(&mut self, text: &str) {
        self.info.date = date(text, &mut self.warnings).or(self.info.date);
    }

    /// What the user should be warned of.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let result = self.unread_result.take().filter(|_| self.stated.is_none() && !self.is_over());
        self.warnings.extend(
            result.map(|text| format!("its result {text} is left out, as it does not say who won")),
        );
        if let Some((stated, board)) = self.stated.zip(Verdict::of(self.recorder.game()))
            && stated.winner() != board.winner()
        {
            let outcome =
                board.winner().map_or("a draw".into(), |side| format!("a win for {side}"));
            self.warnings
                .push(format!("its stated result is left out, as the board shows {outcome}"));
        }
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn finish(self) -> Result<Record<G>, Fault> {
        if self.recorder.turns().is_empty()
            && self.has_standard_start()
            && self.solutions.is_empty()
            && !self.may_be_empty
        {
            return Err(Fault::new(Cause::NoMoves, "it has no moves"));
        }
        let mut record = self.recorder.finish(self.stated);
        if !self.dealt.is_empty() {
            let moves = record.turns_mut().filter(|turn| Some(turn.played()) != G::PASS);
            (1..).zip(moves).for_each(|(number, turn)| turn.dealt = self.dealt.contains(&number));
        }
        let mut labels = self.labels.into_iter().peekable();
        for (index, turn) in record.turns_mut().enumerate() {
            let label = labels.next_if(|&(own, _)| own == index);
            turn.label = label.map(|(_, label)| label).or(turn.label);
        }
        record.info = self.info;
        record.solutions = self.solutions;
        Ok(record)
    }

    pub(crate) fn next_number(&self) -> usize {
        1 + self.recorder.turns().iter().filter(|turn| Some(turn.played()) != G::PASS).count()
    }
}
