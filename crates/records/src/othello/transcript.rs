//! Finds the game in one line of text, or in one cell of a table.

use kifuforge_game::{Score, Verdict};
use kifuforge_othello::{Move, Othello};

use super::aliases::Draft;
use super::aside::{CONVINCING, without_aside};
use super::leftover::Leftover;
use super::runs::{Run, runs};
use super::words::{Kind, Word};
use super::{board, obf, remarks, results};
use crate::Fault;
use crate::text::{narrow, number};

/// What a line says of a game, before any rules are applied.
#[derive(Default)]
pub(super) struct Transcript {
    pub(super) start: Option<Othello>,
    pub(super) moves: Vec<Move>,
    /// What stands where a further move should.
    pub(super) slip: Option<String>,
    leftover: Leftover,
    pub(super) solutions: Vec<(Move, Score)>,
    /// Whether there are words besides the game.
    pub(super) has_prose: bool,
    /// Whether the line opens with a move number past the first.
    pub(super) is_numbered_on: bool,
    /// Whether it is one square with a question mark or an arrow, as a reader might add below a game.
    pub(super) is_query: bool,
}

impl Transcript {
    /// The game in `line`, or `None` if there is none.
    pub(super) fn find(line: &str) -> Result<Option<Transcript>, Fault> {
        let line = narrow(line);
        let (start, rest) = board::split(line.trim_start_matches([' ', '\t', '"']))?;
        let mut transcript = Transcript { start, ..Transcript::default() };
        let scores = start.map(|_| obf::scores(rest, &mut transcript.leftover));
        if let Some(scores) = scores.transpose()?.flatten() {
            transcript.solutions = scores;
        } else {
            let (text, remarks) = remarks::split(rest);
            transcript.find_moves(&text)?;
            for remark in remarks {
                let note = if remark.is_in_braces { Leftover::comment } else { Leftover::remark };
                note(&mut transcript.leftover, remark.text);
            }
        }
        let is_game = start.is_some() || !transcript.moves.is_empty() || transcript.slip.is_some();
        Ok(is_game.then_some(transcript))
    }

    /// Plays the game from its own start, or else from `start`, or else from the standard one.
    pub(super) fn replay(&self, start: Option<Othello>) -> Result<Draft, Fault> {
        let mut draft = Draft::new(self.start.or(start));
        obf::add(&self.solutions, &mut draft)?;
        self.play_on(draft)
    }

    /// Plays the moves from where `draft` stands.
    pub(super) fn play_on(&self, mut draft: Draft) -> Result<Draft, Fault> {
        for &mv in &self.moves {
            draft.play(mv)?;
        }
        self.leftover.apply(&mut draft);
        match &self.slip {
            Some(slip) if !draft.is_over() => Err(draft.no_move(slip)),
            _ => Ok(draft),
        }
    }

    /// Takes the longest run of moves. Any other must be short enough for a name or a remark.
    fn find_moves(&mut self, text: &str) -> Result<(), Fault> {
        let runs = runs(text);
        self.has_prose = runs.iter().any(|run| run.after.is_some());
        // A game with a slip in it is taken up to the slip, to say which move that is.
        let slips = |&place: &usize| runs[place].weight() > 0 && is_slip(&runs, place + 1);
        let longest = (0..runs.len()).rev().max_by_key(|&place| runs[place].weight()).unwrap_or(0);
        let place = longest.checked_sub(1).filter(slips).unwrap_or(longest);
        let is_game = match runs[longest].weight() {
            0 => false,
            1 => !self.has_prose || self.start.is_some() || (place == 0 && slips(&place)),
            weight => runs[longest].is_set_off || weight >= CONVINCING || place < longest,
        };
        if !is_game {
            if self.start.is_some() {
                self.leftover.after(text);
            }
            return Ok(());
        }
        let precedes_prose = runs.get(place + 1).is_some_and(|next| next.after.is_some());
        let words = without_aside(text, runs[place].without_name(self.start), precedes_prose);
        self.take(words);
        if self.slip.is_none() && slips(&place) {
            self.slip = runs[place + 1].after.as_ref().map(|word| word.text.to_owned());
        }
        if self.slip.is_none() && runs.iter().filter(|run| run.weight() >= CONVINCING).count() > 1 {
            return Err(Fault::malformed(
                "the line has two rows of moves with other text between them\n  \
                 hint: give each game a line, and put remarks in braces",
            ));
        }
        self.is_query = self.moves.len() == 1 && text.contains(['?', '>', '→', '⇒']);
        self.leftover.stated = logistello_margin(text);
        let mut spans = words.iter().filter(|word| word.squares() > 0).map(|word| word.span(text));
        if let Some(first) = spans.next() {
            self.leftover.before(&text[..first.start]);
            self.leftover.after(&text[spans.next_back().unwrap_or(first).end..]);
        }
        Ok(())
    }

    fn take(&mut self, words: &[Word]) {
        let number =
            words.first().and_then(|word| word.text.split_once(['.', ')'])?.0.parse().ok());
        self.is_numbered_on = number.is_some_and(|number: u8| number > 1);
        for word in words {
            self.moves.extend(&word.moves);
            if word.kind == Kind::Broken {
                self.slip = Some(word.rest.to_owned());
                break;
            }
        }
        // At either end a pass says nothing, and `--` may be a dash.
        while self.moves.pop_if(|mv| *mv == Move::PASS).is_some() {}
        self.moves.drain(..self.moves.iter().take_while(|&&mv| mv == Move::PASS).count());
    }
}

/// Whether the word before the run at `place` is a move gone wrong.
fn is_slip(runs: &[Run], place: usize) -> bool {
    runs.get(place).is_some_and(|run| {
        let stands_among_moves =
            |word: &Word| word.text.len() == 2 && word.text != "vs" && run.weight() > 0;
        run.after.as_ref().is_some_and(|word| word.is_slip() || stands_among_moves(word))
    })
}

/// Logistello ends a line of signed moves with a colon and Black's margin.
fn logistello_margin(text: &str) -> Option<Verdict> {
    let (_, after) = text.split_once(':').filter(|_| text.starts_with('+'))?;
    results::margin(number(after.split_whitespace().next()?)?)
}
