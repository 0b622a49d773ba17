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

use kifuforge_game::{Comment, Diagram, Game, Insight, Record, Side};
use kifuforge_model::Model;
use kifuforge_search::Engine;

use crate::game::GameFacts;
use reviewed::Reviewed;
pub use standard::Standard;
use steps::Stop;

/// A game, with an engine's opinion of every move.
pub struct Review<G: Game> {
    pub(crate) record: Record<G>,
    stops: Vec<Stop<G>>,
    reviewed: Reviewed,
}

/// What a judged move has cost its player.
pub(crate) struct Cost {
    /// From 1, over both sides' moves and without passes.
    pub(crate) number: usize,
    /// In the game's unit.
    pub(crate) loss: f32,
    pub(crate) is_mistake: bool,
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
            info: record.info.clone(),
            steps,
        };
        Review { record, stops, reviewed }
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

    /// The record, with a comment on each move: who leads, and what a mistake does.
    pub fn annotated(&self, judge: &str) -> Record<G> {
        let mut record = self.record.clone();
        let comments = &mut record.info.comments;
        let method = format!("Judged by {judge} at {}.", self.reviewed.standard.limits);
        comments.push(Comment::new(0, method));
        for (number, stop) in self.stops.iter().enumerate().skip(1) {
            comments.push(Comment::new(stop.after_turns, self.reviewed.comment(number)));
        }
        comments.sort_by_key(|comment| comment.after_turns);
        record
    }

    pub(crate) fn costs(&self, side: Side) -> Vec<Cost> {
        let own = self.reviewed.moves().filter(|mv| mv.side == side && mv.is_judged());
        own.map(|mv| Cost { number: mv.number, loss: mv.loss, is_mistake: mv.fault().is_some() })
            .collect()
    }

    /// The whole page. It names the `judge`, and shows what makes up the scores of its `model`.
    pub fn html<F: Insight<Game = G>>(&self, judge: &str, model: Option<&Model<F>>) -> String {
        let games = self.stops.iter().map(|stop| &stop.game);
        let breakdown = model.and_then(|model| breakdown::section(model, games));
        template::html(&self.reviewed, judge, breakdown)
    }
}
