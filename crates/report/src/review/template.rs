//! Puts a review's parts together.

use kifuforge_game::Side;
use maud::{Markup, PreEscaped, html};

use super::reviewed::Reviewed;
use super::{graph, panel};
use crate::numbers::{amount, counted};
use crate::page::page;

const SCRIPT: &str = include_str!("../../assets/review.js");

pub(super) fn html(review: &Reviewed, judge: &str, breakdown: Option<Markup>) -> String {
    let title = Side::BOTH.map(|side| review.name_of(side)).join(" – ");
    let info = &review.info;
    let facts = [info.event.clone(), info.date.map(|date| date.to_string()), review.result()];
    let body = html! {
        header {
            p.kind { "kifuforge review · " (review.game.name) }
            h1 { (title) }
            p.note { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
        }
        .review {
            .stage {
                @for number in 0..review.steps.len() { (panel::board(review, number)) }
                nav.buttons aria-label="Moves" {
                    button data-go="first" aria-label="Start" { "|‹" }
                    button data-go="back" aria-label="Back" { "‹" }
                    button data-go="forward" aria-label="Forward" { "›" }
                    button data-go="last" aria-label="End" { "›|" }
                    button data-go="mistake" { "Next mistake" }
                }
            }
            .side {
                .verdicts aria-live="polite" {
                    @for number in 0..review.steps.len() { (panel::verdict(review, number)) }
                }
                (graph::figure(review))
                (panel::move_list(review))
                @for side in Side::BOTH { (tally(review, side)) }
                (method(review, judge))
                @if let Some(breakdown) = breakdown { (breakdown) }
            }
        }
        script { (PreEscaped(SCRIPT)) }
    };
    page("review", &title, body)
}

fn tally(review: &Reviewed, side: Side) -> Markup {
    let (mistakes, judged) = (review.mistakes(side), review.judged_moves(side));
    let moves = review.moves().filter(|mv| mv.side == side).count();
    html! {
        p.tally {
            b { (review.name_of(side)) }
            @if review.info.player(side).name.is_some() { " (" (side) ")" }
            @if judged == 0 {
                " was not judged."
            } @else {
                @if mistakes.is_empty() { " made no mistake" } @else { " erred at" }
                @for number in mistakes { " " a href={ "#move-" (number) } { (number) } }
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
