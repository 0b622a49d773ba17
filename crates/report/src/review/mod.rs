//! The review of one game: a page that replays it, with each move judged.

mod breakdown;
mod graph;
mod panel;
mod steps;

use kifuforge_game::{Diagram, Game, Insight, Record, Score, Side, Verdict};
use kifuforge_model::Model;
use kifuforge_search::{Engine, Limits};
use maud::{Markup, PreEscaped, html};

use crate::page::page;
use breakdown::Breakdown;
use steps::Step;

const SCRIPT: &str = include_str!("../../assets/review.js");

/// How strictly a game is judged. Scores are in the game's unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standard {
    /// How far each position is searched.
    pub limits: Limits,
    /// A move that loses so much is a mistake, and one that loses three times that is a blunder.
    pub mistake: f32,
    /// Scores beyond this count as equal to it, since a won game cannot be won much more.
    pub decisive: f32,
}

impl Standard {
    /// A standard from its parts.
    pub fn new(limits: Limits, mistake: f32, decisive: f32) -> Standard {
        Standard { limits, mistake, decisive }
    }

    fn bounded<G: Game>(&self, score: Score) -> f32 {
        G::UNIT.of(score).min(self.decisive).max(-self.decisive)
    }
}

/// A game, with an engine's opinion of every move.
pub struct Review<G: Game> {
    record: Record<G>,
    standard: Standard,
    /// The start, and then one for each move that is no pass.
    steps: Vec<Step<G>>,
}

impl<G: Diagram> Review<G> {
    /// Judges the moves of `record` on rayon's threads, and calls `on_move` after each.
    pub fn new(
        record: Record<G>,
        standard: Standard,
        engine: &(dyn Fn() -> Box<dyn Engine<G>> + Sync),
        on_move: &(dyn Fn() + Sync),
    ) -> Self {
        Review { steps: steps::of(&record, &standard, engine, on_move), record, standard }
    }

    /// How many moves the game has, without passes.
    pub fn moves(&self) -> usize {
        self.steps.len() - 1
    }

    /// The numbers of the mistakes of `side`, counted from 1 over both sides' moves.
    pub fn mistakes(&self, side: Side) -> Vec<usize> {
        let is_one = |number: &usize| {
            self.steps[*number]
                .last
                .as_ref()
                .is_some_and(|mv| mv.side == side && mv.fault.is_some())
        };
        (0..self.steps.len()).filter(is_one).collect()
    }

    /// The whole page. It names the `judge`, and shows what makes up the scores of its `model`.
    pub fn html<F: Insight<Game = G>>(&self, judge: &str, model: Option<&Model<F>>) -> String {
        let title = format!("{} – {}", self.name_of(Side::Black), self.name_of(Side::White));
        let breakdown = model.and_then(Breakdown::of);
        let body = html! {
            header {
                p.kind { "kifuforge review · " (G::NAME) }
                h1 { (title) }
                p.note { (self.facts()) }
            }
            .review {
                .stage {
                    @for number in 0..self.steps.len() { (panel::board(&self.steps, number)) }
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
                        @for number in 0..self.steps.len() { (panel::verdict(&self.steps, number)) }
                    }
                    (graph::figure(&self.steps, &self.standard))
                    (panel::move_list(&self.steps))
                    (self.tally(judge))
                    @if let Some(breakdown) = breakdown { (breakdown.section(&self.steps)) }
                }
            }
            script { (PreEscaped(SCRIPT)) }
        };
        page("review", &title, body)
    }

    fn name_of(&self, side: Side) -> String {
        self.record.info.player(side).name.clone().unwrap_or_else(|| side.to_string())
    }

    fn facts(&self) -> String {
        let how = self.record.end().how_it_ended().map(|how| format!(" {how}")).unwrap_or_default();
        let result = self.record.verdict().map(|verdict| match (verdict.winner(), verdict) {
            (None, _) => format!("a draw{how}"),
            (Some(winner), Verdict::Margin(margin)) if G::start().empties().is_some() => {
                format!("{winner} won by {} {}", G::UNIT.of(margin).abs(), G::UNIT.name())
            }
            (Some(winner), _) => format!("{winner} won{how}"),
        });
        let info = &self.record.info;
        let facts = [info.event.clone(), info.date.map(|date| date.to_string()), result];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn tally(&self, judge: &str) -> Markup {
        let Standard { limits, mistake, .. } = &self.standard;
        html! {
            @for side in Side::BOTH {
                @let mistakes = self.mistakes(side);
                p.tally {
                    b { (self.name_of(side)) }
                    @if self.record.info.player(side).name.is_some() { " (" (side) ")" }
                    @if mistakes.is_empty() { " made no mistake." } @else { " erred at " }
                    @for number in mistakes { a href={ "#move-" (number) } { (number) } " " }
                }
            }
            p.note {
                "Judged by " (judge) " at " (limits) ". A mistake (?) loses at least " (mistake) " "
                (G::UNIT.name()) ", and a blunder (??) three times that. The arrow keys step through "
                "the game, and the page's address always links to the move shown."
            }
        }
    }
}
