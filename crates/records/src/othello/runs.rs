//! Divides a line into runs of moves, with prose or a colon between them.

use kifuforge_game::Game;
use kifuforge_othello::{Move, Othello};

use super::words::{Kind, Word, words};

/// Moves and figures in a row. There may be none.
#[derive(Default)]
pub(super) struct Run<'a> {
    /// The word of prose that comes just before.
    pub(super) after: Option<Word<'a>>,
    /// Whether it opens the line or follows a colon.
    pub(super) is_set_off: bool,
    words: Vec<Word<'a>>,
}

/// There is always at least one run.
pub(super) fn runs(text: &str) -> Vec<Run<'_>> {
    let (mut runs, mut run) = (Vec::new(), Run { is_set_off: true, ..Run::default() });
    for (place, clause) in text.split(':').enumerate() {
        // After figures a colon belongs to a move number, a time or a result.
        if place > 0 && run.words.last().is_none_or(|word| word.kind != Kind::Figures) {
            runs.push(std::mem::take(&mut run));
        }
        run.is_set_off |= place > 0 && run.words.iter().all(|word| word.kind == Kind::Figures);
        for word in words(clause) {
            if word.kind == Kind::Prose {
                runs.push(std::mem::replace(&mut run, Run { after: Some(word), ..Run::default() }));
            } else {
                run.words.push(word);
            }
        }
    }
    runs.push(run);
    runs
}

impl<'a> Run<'a> {
    /// About how many moves it has.
    pub(super) fn weight(&self) -> usize {
        let weight = |word: &Word| match word.kind {
            Kind::Broken => word.text.len() / 2,
            _ => word.squares(),
        };
        self.words.iter().map(weight).sum()
    }

    /// The words without a lone square that belongs to the prose before it, as in
    /// `Player A1 f5d6c3`.
    pub(super) fn without_name(&self, start: Option<Othello>) -> &[Word<'a>] {
        let is_glued = self.words.iter().any(|word| word.squares() > 2);
        let is_lone = |word: &Word| word.kind == Kind::Moves && word.text.len() == 2;
        let cannot_open =
            |word: &Word| start.unwrap_or_else(Othello::start).check(word.moves[0]).is_err();
        match &self.words[..] {
            [first, rest @ ..]
                if self.after.is_some() && is_lone(first) && (is_glued || cannot_open(first)) =>
            {
                rest
            }
            words => words,
        }
    }

    /// Whether it is one square in capitals after a word with a capital, as in `Player A1`.
    pub(super) fn is_name(&self) -> bool {
        let is_capital = |word: &Word| word.text.starts_with(char::is_uppercase);
        let is_bare = |word: &Word| word.text.len() == 2 && is_capital(word);
        self.weight() == 1
            && self.after.as_ref().is_some_and(is_capital)
            && self.words.first().is_some_and(is_bare)
    }

    pub(super) fn first_move(&self) -> Option<Move> {
        self.words.iter().flat_map(|word| &word.moves).copied().find(|&mv| mv != Move::PASS)
    }

    /// The words that are moves, as they are written.
    pub(super) fn move_text(&self) -> String {
        let moves = self.words.iter().filter(|word| word.kind != Kind::Figures);
        moves.map(|word| word.text).collect::<Vec<_>>().join(" ")
    }
}
