//! The text around a game's moves. What looks like moves or a result is used or warned of.

use kifuforge_game::Verdict;
use kifuforge_othello::Move;

use super::aliases::Draft;
use super::results;
use super::runs::{Run, runs};
use crate::fault::quoted;

#[derive(Default)]
pub(super) struct Leftover {
    /// The first move of each row after the game, to see whether it would be legal.
    next_moves: Vec<Move>,
    /// The first text that looks like moves, in quotes.
    moves: Option<String>,
    /// The first score, read with Black first.
    pub(super) stated: Option<Verdict>,
    /// The texts that bear on the result. They are read together, as in `44-20 (White wins)`.
    results: Vec<String>,
}

impl Leftover {
    /// Text before the moves. It has names in any order, so a score in it is not certain.
    pub(super) fn before(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.note_moves(&runs(text), |run| run.weight() > 1);
        self.note_result(text);
    }

    /// Text after the moves.
    pub(super) fn after(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let mut words = results::words(text);
        self.stated = self.stated.or_else(|| words.find_map(results::figures_with_dash));
        self.remark(text);
    }

    /// A remark after or among the moves. A result counts if it is all of the remark.
    pub(super) fn remark(&mut self, text: &str) {
        let runs = runs(text);
        self.next_moves.extend(runs.iter().filter_map(Run::first_move).take(4));
        self.note_moves(&runs, |run| run.weight() > 0 && !run.is_name());
        self.stated = self.stated.or_else(|| results::phrase(text));
        self.note_result(text);
    }

    /// A comment in braces, which is expected to speak of single moves.
    pub(super) fn comment(&mut self, text: &str) {
        self.stated = self.stated.or_else(|| results::phrase(text));
        self.before(text);
    }

    pub(super) fn note_result(&mut self, text: &str) {
        if results::is_relevant(text) {
            self.results.push(text.trim().to_owned());
        }
    }

    /// Looks for a result in the comments of a game that has none. It counts after the last move.
    pub(super) fn note_comments(&mut self, draft: &mut Draft) {
        if draft.stated.is_some() || draft.is_over() {
            return;
        }
        for comment in &draft.info.comments {
            if comment.after_turns == draft.recorder.turns().len() {
                self.stated = self.stated.or_else(|| results::phrase(&comment.text));
                self.note_result(&comment.text);
            } else if results::is_mentioned(&comment.text) {
                draft.unread_result = Some(quoted(&comment.text));
            }
        }
    }

    /// Gives `draft`, whose moves have been played, its result and its warnings.
    pub(super) fn apply(&self, draft: &mut Draft) {
        let is_legal = |&&mv: &&Move| draft.recorder.clone().play(mv).is_ok();
        let warning = match (self.next_moves.iter().take(16).find(is_legal), &self.moves) {
            (Some(mv), _) => Some(format!("{mv} could be the next move")),
            (None, text) => text.as_ref().map(|text| format!("{text} looks like moves")),
        };
        let reason = "but is left out as it stands apart from the game";
        draft.warnings.extend(warning.map(|warning| format!("{warning}, {reason}")));
        let all = self.results.join(" ");
        if results::counts_discs(&all, draft.recorder.game()) {
            return;
        }
        let score = || self.stated.filter(|_| !results::may_reorder(&all));
        if let Some(verdict) = results::named(&all).or_else(score) {
            results::note(draft, &all, Some(verdict));
        } else if results::is_mentioned(&all) {
            results::note(draft, &all, None);
            for text in &self.results {
                results::named(text).inspect(|&it| results::note(draft, text, Some(it)));
            }
        }
    }

    fn note_moves(&mut self, runs: &[Run], counts: fn(&Run) -> bool) {
        let first = || runs.iter().find(|run| counts(run)).map(|run| quoted(&run.move_text()));
        self.moves = self.moves.take().or_else(first);
    }
}

/// `draft` with the result that its comments give, if it has no other.
pub(super) fn with_commented_result(mut draft: Draft) -> Draft {
    let mut leftover = Leftover::default();
    leftover.note_comments(&mut draft);
    leftover.apply(&mut draft);
    draft
}
