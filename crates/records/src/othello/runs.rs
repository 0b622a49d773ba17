//! Divides a line into runs of moves, with prose or a colon between them.

use kifuforge_game::{Game, Verdict};
use kifuforge_othello::{Move, Othello};

use super::facts;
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

    /// The words without a lone square at an end that belongs to the prose beside it, as in
    /// `Player A1 f5d6c3`.
    pub(super) fn without_names(
        &self,
        start: Option<Othello>,
        precedes_prose: bool,
    ) -> &[Word<'a>] {
        let mut words = &self.words[..];
        let is_glued = words.iter().any(|word| word.squares() > 2);
        let is_lone = |word: &Word| word.kind == Kind::Moves && word.text.len() == 2;
        let cannot_open =
            |word: &Word| start.unwrap_or_else(Othello::start).check(word.moves[0]).is_err();
        if let [first, rest @ ..] = words
            && self.after.is_some()
            && is_lone(first)
            && (is_glued || cannot_open(first))
        {
            words = rest;
        }
        match words {
            [rest @ .., last] if precedes_prose && is_glued && is_lone(last) => rest,
            _ => words,
        }
    }

    pub(super) fn first_move(&self) -> Option<Move> {
        self.words.iter().flat_map(|word| &word.moves).copied().find(|&mv| mv != Move::PASS)
    }

    /// A result that stands after the last move.
    pub(super) fn result(&self) -> Option<Verdict> {
        let figures = self.words.iter().rev().take_while(|word| word.kind == Kind::Figures);
        figures.filter_map(|word| facts::result(word.text)).last()
    }
}
