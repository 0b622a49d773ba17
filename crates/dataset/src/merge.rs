//! Joins what two copies of a game know. Where both know a thing, the first copy is believed,
//! unless the second knows it more exactly.

use kifuforge_game::{Date, Game, Info, Label, Record, Recorder, Side, Verdict};

use crate::fingerprint::symmetry_between;

/// Whether a game says which of its moves teach. One without a dealt move, such as a bare list of
/// moves, may only have lost its marks.
pub(crate) fn has_marks<G: Game>(record: &Record<G>) -> bool {
    record.turns().iter().any(|turn| turn.dealt)
}

/// `first` with all that its duplicate `second` adds. A move stays dealt if it is dealt in each
/// copy that has marks, so two choices of teachers add up.
pub(crate) fn merge<G: Game>(
    first: &Record<G>,
    first_has_marks: bool,
    second: &Record<G>,
) -> Record<G> {
    let Some(symmetry) = symmetry_between(second, first) else { return first.clone() };
    let mirror = |mv| G::mirror_move(mv, symmetry);
    let mut merged = Recorder::after(first).finish(verdict(first.verdict(), second.verdict()));

    let second_has_marks = has_marks(second);
    let choices = searched_moves(first).zip(searched_moves(second).map(|mv| mv.map(mirror)));
    for ((turn, other), (mut choice, mut other_choice)) in
        merged.turns_mut().zip(second.turns()).zip(choices)
    {
        turn.dealt = match (first_has_marks, second_has_marks) {
            (true, true) => turn.dealt && other.dealt,
            _ => turn.dealt || other.dealt,
        };
        if exactness(other.label) > exactness(turn.label) {
            turn.label = other.label;
            std::mem::swap(&mut choice, &mut other_choice);
        }
        turn.advice = choice.or(other_choice).filter(|&mv| turn.dealt || mv != turn.played());
        turn.time = turn.time.or(other.time);
    }

    let solutions = second.solutions.iter().map(|&(mv, score)| (mirror(mv), score));
    merged.solutions = union(&first.solutions, solutions, |one, other| one.0 == other.0);
    merged.info = info(&first.info, &second.info);
    merged
}

/// For each turn, the move that a search chose. In a game that was searched, a label without
/// advice means that the search agreed with the played move.
fn searched_moves<G: Game>(record: &Record<G>) -> impl Iterator<Item = Option<G::Move>> {
    let turns = record.turns().iter();
    let was_searched = turns
        .clone()
        .any(|turn| turn.advice.is_some() || matches!(turn.label, Some(Label::Estimate(_))));
    turns.map(
        move |turn| {
            if was_searched && turn.label.is_some() { turn.taught() } else { turn.advice }
        },
    )
}

fn exactness(label: Option<Label>) -> Option<bool> {
    label.map(|label| matches!(label, Label::Exact(_)))
}

fn verdict(first: Option<Verdict>, second: Option<Verdict>) -> Option<Verdict> {
    match (first, second) {
        (Some(Verdict::Win(side)), Some(other)) if other.winner() == Some(side) => second,
        _ => first.or(second),
    }
}

fn info(first: &Info, second: &Info) -> Info {
    let mut merged = first.clone();
    for side in Side::BOTH {
        let (player, other) = (merged.player_mut(side), second.player(side));
        player.name = player.name.take().or_else(|| other.name.clone());
        // The same moves may have been played by someone else, whose rating is their own.
        if other.name.is_none() || other.name == player.name {
            player.rating = player.rating.or(other.rating);
        }
    }
    merged.event = merged.event.or_else(|| second.event.clone());
    merged.date = date(first.date, second.date);
    merged.tags = union(&first.tags, second.tags.iter().cloned(), |one, other| one.0 == other.0);
    merged.comments = union(&first.comments, second.comments.iter().cloned(), |one, other| {
        one.after_turns == other.after_turns
    });
    merged.comments.sort_by_key(|comment| comment.after_turns);
    merged
}

fn date(first: Option<Date>, second: Option<Date>) -> Option<Date> {
    let refines = |exact: &Date| {
        first.is_none_or(|rough| {
            rough.year() == exact.year()
                && rough.month().is_none_or(|month| exact.month() == Some(month))
                && rough.day().is_none()
        })
    };
    second.filter(refines).or(first)
}

/// `first`, and then those of `second` that have no rival in it.
fn union<T: Clone>(
    first: &[T],
    second: impl Iterator<Item = T>,
    are_rivals: fn(&T, &T) -> bool,
) -> Vec<T> {
    let added = second.filter(|item| !first.iter().any(|own| are_rivals(own, item)));
    first.iter().cloned().chain(added).collect()
}
