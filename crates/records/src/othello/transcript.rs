//! Finds the game in one line of text, or in one cell of a table.

use kifuforge_game::{Game, Score, Verdict};
use kifuforge_othello::{Move, Othello};

use super::runs::{Run, runs};
use super::words::{Kind, Word};
use super::{Draft, board, facts};
use crate::text::{narrow, number};
use crate::{Cause, Fault};

/// So many moves in a row are a game even in the middle of a sentence.
pub(super) const CONVINCING: usize = 4;

/// What a line says of a game, before any rules are applied.
#[derive(Default)]
pub(super) struct Transcript {
    pub(super) start: Option<Othello>,
    pub(super) moves: Vec<Move>,
    /// What stands where a further move should.
    pub(super) slip: Option<String>,
    /// The first move after other words, which may be a name or may belong to the game.
    afterthought: Option<Move>,
    stated: Option<Verdict>,
    solutions: Vec<(Move, Score)>,
    /// Whether there are words besides the game.
    pub(super) has_prose: bool,
    /// Whether the line opens with a move number past the first.
    pub(super) is_numbered_on: bool,
}

impl Transcript {
    /// The game in `line`, or `None` if there is none.
    pub(super) fn find(line: &str) -> Result<Option<Transcript>, Fault> {
        let line = narrow(line);
        let (start, rest) = board::split(line.trim_start_matches([' ', '\t', '"']))?;
        let mut transcript = Transcript { start, ..Transcript::default() };
        match rest.trim_start().strip_prefix(';').filter(|_| start.is_some()) {
            Some(scores) if scores.contains(':') => {
                transcript.solutions = board::solutions(scores)?
            }
            _ => {
                let (text, unclosed) = without_comments(rest);
                transcript.find_moves(&text)?;
                let swallowed = runs(unclosed).into_iter().find(|run| run.weight() > 1);
                let swallowed = swallowed.as_ref().and_then(Run::first_move);
                transcript.afterthought = transcript.afterthought.or(swallowed);
            }
        }
        let is_game = start.is_some() || !transcript.moves.is_empty() || transcript.slip.is_some();
        Ok(is_game.then_some(transcript))
    }

    /// Plays the game from its own start, or else from `start`, or else from the standard one.
    pub(super) fn replay(&self, start: Option<Othello>) -> Result<Draft, Fault> {
        let mut draft = Draft::new(self.start.or(start));
        for &(mv, score) in &self.solutions {
            draft.recorder.game().check(mv).map_err(|cause| {
                Fault::new(Cause::IllegalMove, format!("the scored move {mv} {cause}"))
            })?;
            draft.solutions.push((mv, score));
        }
        self.play_on(draft)
    }

    /// Plays the moves from where `draft` stands.
    pub(super) fn play_on(&self, mut draft: Draft) -> Result<Draft, Fault> {
        for &mv in &self.moves {
            draft.play(mv)?;
        }
        if let Some(mv) = self.afterthought.filter(|&mv| draft.recorder.clone().play(mv).is_ok()) {
            draft.doubts.push(format!(
                "{mv} could be the next move, but is left out as other words come before it"
            ));
        }
        match &self.slip {
            Some(slip) if !draft.is_over() => Err(draft.no_move(slip)),
            _ => Ok(Draft { stated: self.stated, ..draft }),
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
            return Ok(());
        }
        let precedes_prose = runs.get(place + 1).is_some_and(|next| next.after.is_some());
        self.take(runs[place].without_names(self.start, precedes_prose));
        if self.slip.is_none() && slips(&place) {
            self.slip = runs[place + 1].after.as_ref().map(|word| word.text.to_owned());
        }
        if self.slip.is_none() && runs.iter().filter(|run| run.weight() >= CONVINCING).count() > 1 {
            return Err(Fault::malformed(
                "the line has two rows of moves with other text between them\n  \
                 hint: give each game a line, and put remarks in braces",
            ));
        }
        self.afterthought = runs[place + 1..].iter().find_map(Run::first_move);
        self.stated =
            logistello_margin(text).or_else(|| runs[place..].iter().find_map(Run::result));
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
    facts::margin(number(after.split_whitespace().next()?)?)
}

/// Drops what stands in braces or parentheses, or after `#`, `%`, `//` or a lone semicolon.
/// A remark that is never closed comes second.
fn without_comments(line: &str) -> (String, &str) {
    let mut opened = 0;
    let (mut kept, mut depth) = (String::with_capacity(line.len()), 0_usize);
    let has_lone_semicolon = line.matches(';').count() == 1;
    for (place, sign) in line.char_indices() {
        let begins_remark = || {
            let (is_first, rest) = (kept.trim_end().is_empty(), &line[place + 1..]);
            let is_number = rest.starts_with(|digit: char| digit.is_ascii_digit());
            match sign {
                '#' | '%' => (is_first || kept.ends_with(' ')) && !is_number,
                '/' => rest.starts_with('/') && !kept.ends_with(':'),
                _ => {
                    is_first || (has_lone_semicolon && rest.starts_with(' ') && kept.contains(' '))
                }
            }
        };
        match sign {
            '#' | '%' | '/' | ';' if depth == 0 && begins_remark() => break,
            '{' | '(' => {
                opened = if depth == 0 { place + 1 } else { opened };
                depth += 1;
            }
            '}' | ')' if depth > 0 => {
                depth -= 1;
                kept.push(' ');
            }
            _ if depth == 0 => kept.push(sign),
            _ => {}
        }
    }
    (kept, if depth > 0 { &line[opened..] } else { "" })
}
