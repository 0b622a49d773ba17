//! The review of one game: a page that replays it, with each move judged.

mod breakdown;
mod graph;
mod hindsight;
mod opinion;
mod panel;
mod reviewed;
mod shares;
mod standard;
mod steps;
mod template;

use kifuforge_game::{Diagram, Game, Insight, Record, Side};
use kifuforge_model::Model;
use kifuforge_search::Engine;

use crate::game::GameFacts;
use reviewed::Reviewed;
pub use standard::Standard;
use steps::Stop;

/// A game, with an engine's opinion of every move.
pub struct Review<G: Game> {
    stops: Vec<Stop<G>>,
    reviewed: Reviewed,
}

impl<G: Diagram> Review<G> {
    /// Judges the moves of `record` on rayon's threads, and calls `on_move` after each.
    pub fn new(
        record: Record<G>,
        standard: Standard,
        engine: &(dyn Fn() -> Box<dyn Engine<G>> + Sync),
        on_move: &(dyn Fn() + Sync),
    ) -> Self {
        let (stops, limits) = (Stop::all(&record), &standard.limits);
        let mut steps = steps::search_all(stops.len(), &|| {
            let (mut engine, stops) = (engine(), &stops);
            Box::new(move |number| {
                let step = stops[number].search(&mut *engine, limits);
                on_move();
                step
            })
        });
        hindsight::apply(&mut steps, &|number| stops[number].alternative(&mut *engine(), limits));
        let reviewed = Reviewed {
            game: GameFacts::of::<G>(),
            standard,
            verdict: record.verdict(),
            is_finished: record.is_finished(),
            how_it_ended: record.end().how_it_ended(),
            info: record.info,
            steps,
        };
        Review { stops, reviewed }
    }

    /// How many moves the game has, without passes.
    pub fn moves(&self) -> usize {
        self.stops.len() - 1
    }

    /// How many moves of `side` were judged: all but those that the record marks as dealt.
    pub fn judged_moves(&self, side: Side) -> usize {
        self.reviewed.judged_moves(side)
    }

    /// The numbers of the mistakes of `side`, counted from 1 over both sides' moves.
    pub fn mistakes(&self, side: Side) -> Vec<usize> {
        self.reviewed.mistakes(side)
    }

    /// The whole page. It names the `judge`, and shows what makes up the scores of its `model`.
    pub fn html<F: Insight<Game = G>>(&self, judge: &str, model: Option<&Model<F>>) -> String {
        let games = self.stops.iter().map(|stop| &stop.game);
        let breakdown = model.and_then(|model| breakdown::section(model, games));
        template::html(&self.reviewed, judge, breakdown)
    }
}
