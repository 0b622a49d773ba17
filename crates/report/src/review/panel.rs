//! The parts of a review that change with the move. The page has all of them, and its script
//! shows those whose `data-step` is the current one.

use maud::{Markup, html};

use super::opinion::{Fault, Judged, Opinion};
use super::reviewed::Reviewed;

pub(super) fn board(review: &Reviewed, number: usize) -> Markup {
    let mut marks = Vec::new();
    if let Some(last) = review.move_before(number) {
        marks.push((last.played.mv.mark, "played"));
        marks.extend(last.fault().map(|_| (last.played.best.first.mark, "better")));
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
                    Some(last) => { (number) ". " (last.side) " " span.key.played {} (last.marked()) }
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
                    small { (mv.number) } " " (mv.marked())
                }
            }
        }
    }
}

/// The mistakes, the worst first.
pub(super) fn ranking(review: &Reviewed) -> Markup {
    let mistakes = review.ranked_mistakes();
    html! {
        @if !mistakes.is_empty() {
            h3 { "The mistakes, the worst first" }
            ol.ranking {
                @for mv in &mistakes {
                    @if let Opinion::Fault(fault, what) = &mv.opinion {
                        li {
                            a href={ "#move-" (mv.number) } data-link=(mv.number) {
                                b.(fault.name()) { (mv.number) ". " (mv.marked()) }
                                span { (review.name_of(mv.side)) } span { (what) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn opinion(mv: &Judged) -> Markup {
    html! {
        @match &mv.opinion {
            Opinion::NotJudged => "Not judged: the record marks this move as dealt, or as not a teacher's.",
            Opinion::Remark(remark) => (remark),
            Opinion::Fault(fault, what) => {
                b.(fault.name()) { "A " (fault.name()) } " that " (what) ". Better was "
                span.key.better {} b { (mv.played.best.first.text) } (mv.replies())
            }
        }
    }
}
