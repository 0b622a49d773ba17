//! Who judges games, and how strictly.

use kifuforge_game::Record;
use kifuforge_report::{Review, Standard};
use kifuforge_search::Engine;

use crate::context::Context;
use crate::error::Result;
use crate::games::Kit;
use crate::players::{EngineFactory, Player};

/// A judge solves positions with this many more empty squares than its depth.
const SOLVED_BEYOND: u32 = 8;

pub(super) struct Judge<'a, K: Kit> {
    pub(super) factory: EngineFactory<K>,
    pub(super) standard: Standard,
    context: &'a Context,
}

impl<'a, K: Kit> Judge<'a, K> {
    /// `player`, at this `depth` unless it has limits of its own.
    pub(super) fn new(
        player: &Player,
        depth: u32,
        mistake: Option<f32>,
        context: &'a Context,
    ) -> Result<Self> {
        let mut limits = player.limits_or(depth);
        let solve = limits.solve.or(limits.depth.map(|depth| depth.saturating_add(SOLVED_BEYOND)));
        limits.solve = K::start().empties().and(solve);
        let standard =
            Standard::new(limits, mistake.unwrap_or(K::JUDGING.mistake), K::JUDGING.decisive);
        Ok(Judge { factory: player.factory::<K>()?.into_judge()?, standard, context })
    }

    /// A page is for sharing, so this gives no path away.
    pub(super) fn name(&self) -> String {
        let of_model =
            self.factory.model().map(|model| format!("the model {}", model.digest().short()));
        of_model.unwrap_or_else(|| self.factory.name.clone())
    }

    pub(super) fn engine(&self) -> Box<dyn Engine<K>> {
        self.factory.stoppable_engine(&self.context.stop)
    }

    pub(super) fn review(
        &self,
        record: Record<K>,
        on_move: &(dyn Fn() + Sync),
    ) -> Result<Review<K>> {
        let review = Review::new(record, self.standard.clone(), &|| self.engine(), on_move);
        self.context.check_cancelled().map(|()| review)
    }
}
