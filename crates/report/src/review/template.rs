//! Puts a review's parts together.

use kifuforge_game::Side;
use maud::{Markup, html};

use super::opinion::Opinion;
use super::reviewed::Reviewed;
use super::{graph, panel};
use crate::numbers::{amount, counted};
use crate::page::{page, script};

pub(super) fn html(review: &Reviewed, judge: &str, breakdown: Option<Markup>) -> String {
    let title = Side::BOTH.map(|side| review.name_of(side)).join(" – ");
    let info = &review.info;
    let facts = [info.event.clone(), info.date.map(|date| date.to_string()), review.result()];
    let body = html! {
        header {
            p.kind { "kifuforge review · " (review.game.name) }
            h1 { (title) }
            p.note { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
            (worst(review))
        }
        .layout.review {
            .stage {
                .boards { @for number in 0..review.steps.len() { (panel::board(review, number)) } }
                .panel {
                    nav.buttons aria-label="Moves" {
                        button data-go="first" aria-label="Start" { "|‹" }
                        button data-go="back" aria-label="Back" { "‹" }
                        button data-go="forward" aria-label="Forward" { "›" }
                        button data-go="last" aria-label="End" { "›|" }
                        button data-go="mistake" { "Next mistake" }
                    }
                    .verdicts aria-live="polite" {
                        @for number in 0..review.steps.len() { (panel::verdict(review, number)) }
                    }
                }
            }
            .side {
                (graph::figure(review))
                @for side in Side::BOTH { (tally(review, side)) }
                (panel::ranking(review))
                h3 { "All moves" }
                (panel::move_list(review))
                (method(review, judge))
                @if let Some(breakdown) = breakdown { (breakdown) }
            }
        }
        (script(&["review.js"], "startReviewPage();"))
    };
    page("review", &title, body)
}

fn worst(review: &Reviewed) -> Markup {
    html! {
        @if let Some(mv) = review.ranked_mistakes().first() {
            @if let Opinion::Fault(_, what) = &mv.opinion {
                p.worst {
                    "The worst mistake is "
                    a href={ "#move-" (mv.number) } data-link=(mv.number) { (mv.number) ". " (mv.marked()) }
                    " by " (review.name_of(mv.side)) ", which " (what) "."
                }
            }
        }
    }
}

fn tally(review: &Reviewed, side: Side) -> Markup {
    let (mistakes, judged) = (review.mistakes(side), review.judged_moves(side));
    let own = || review.moves().filter(|mv| mv.side == side);
    let moves = own().count();
    html! {
        p.tally {
            b { (review.name_of(side)) }
            @if review.info.player(side).name.is_some() { " (" (side) ")" }
            @if judged == 0 {
                " was not judged."
            } @else {
                @let lost: f32 = own().filter(|mv| mv.is_judged()).map(|mv| mv.loss).sum();
                " lost " (format!("{:.1} {}", lost.abs(), review.game.unit.name())) " in all, and made "
                @if mistakes.is_empty() { "no mistake" } @else { (counted(mistakes.len() as u64, "mistake")) }
                @if judged < moves { ", with " (judged) " of " (counted(moves as u64, "move")) " judged" }
                "."
            }
        }
    }
}

fn method(review: &Reviewed, judge: &str) -> Markup {
    let (standard, unit) = (&review.standard, review.game.unit);
    let mut limits = standard.limits.clone();
    let has_solved = review.steps.iter().any(|step| step.is_exact && step.next.is_some());
    limits.solve = limits.solve.filter(|_| has_solved);
    let is_cut = review.steps.iter().any(|step| unit.of(step.score).abs() > standard.decisive);
    html! {
        p.note {
            "Judged by " (judge) " at " (limits) ". A mistake (?) loses at least "
            (amount(standard.mistake, unit)) ", and a blunder (??) three times that. "
            @if is_cut {
                "For those marks and in the graph, a mate or a larger lead counts as "
                (amount(standard.decisive, unit)) ", but a missed mate in 1 is always a mistake. "
                "Mates are counted in plies. "
            }
            "The arrow keys step through the game, and the page's address always links to the move shown."
        }
    }
}
