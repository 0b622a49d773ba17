//! The parts of a review that change with the move. The page has all of them, and its script
//! shows those whose `data-step` is the current one.

use maud::{Markup, html};

use super::opinion::{Fault, Judged, Opinion};
use super::reviewed::Reviewed;

/// The number of moves shown after a better one.
const LINE: usize = 7;

pub(super) fn board(review: &Reviewed, number: usize) -> Markup {
    let mut marks = Vec::new();
    if let Some(last) = review.move_before(number) {
        marks.push((&last.played.mv, "played"));
        marks.extend(last.fault().map(|_| (&last.played.best.first, "better")));
    }
    let position = review.game.board.position(&review.steps[number].picture, &marks);
    html! { div data-step=(number) hidden[number > 0] { (position) } }
}

pub(super) fn verdict(review: &Reviewed, number: usize) -> Markup {
    let (step, last) = (&review.steps[number], review.move_before(number));
    html! {
        div data-step=(number) hidden[number > 0] {
            h2 {
                @match &last {
                    Some(last) => { (number) ". " (last.side) " " span.key.played {} (annotated(last)) }
                    None => "The start",
                }
                span.score { (review.lead(number)) }
            }
            p {
                @if let Some(last) = &last { (opinion(last)) }
                @if step.follows_pass { " " (!step.side()) " must pass." }
            }
            @for comment in &step.comments { blockquote { (comment) } }
        }
    }
}

pub(super) fn move_list(review: &Reviewed) -> Markup {
    html! {
        nav.moves aria-label="All moves" {
            @for mv in review.moves() {
                a class=[mv.fault().map(Fault::name)] href={ "#move-" (mv.number) } data-link=(mv.number) {
                    small { (mv.number) } " " (annotated(&mv))
                }
            }
        }
    }
}

fn annotated(mv: &Judged) -> String {
    format!("{}{}", mv.played.mv.text, mv.fault().map_or("", Fault::sign))
}

fn opinion(mv: &Judged) -> Markup {
    let best = &mv.played.best;
    html! {
        @match &mv.opinion {
            Opinion::NotJudged => "Not judged: the record marks this move as dealt, or as not a teacher's.",
            Opinion::Remark(remark) => (remark),
            Opinion::Fault(fault, what) => {
                b.(fault.name()) { "A " (fault.name()) } " that " (what) ". Better was "
                span.key.better {} b { (best.first.text) }
                @for reply in best.rest.iter().take(LINE) { " " (reply) }
            }
        }
    }
}
