use std::fmt::{self, Display, Formatter};

use kifuforge_search::Limits;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::workload::{Speed, Workload};
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::models::ModelRef;
use crate::setters::setters;
use crate::text::{count, row, table};

const DEFAULT_DEPTH: u32 = 8;

/// Times a fixed workload: move generation, evaluation, search, solving and training.
#[derive(Clone, Default)]
pub struct Bench {
    model: ModelRef,
    positions: Option<Inputs>,
    depth: Option<u32>,
    context: Context,
}

/// What a [`Bench`] measured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchResult {
    /// Each part of the workload.
    pub speeds: Vec<Speed>,
    /// The nodes of all searches, which are the same on every machine.
    pub nodes: u64,
}

impl Bench {
    /// The whole workload, with `model`.
    pub fn new(model: impl Into<ModelRef>) -> Bench {
        Bench { model: model.into(), ..Bench::default() }
    }

    setters! {
        /// Times only the search, in the last position of each of these games.
        positions: impl Into<Inputs>,
        /// The depth of the search. The default is 8.
        depth: u32,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Runs the workload.
    pub fn run(&self) -> Result<BenchResult> {
        let of_positions = self.positions.as_ref().and_then(Inputs::game);
        let game = self.context.game_from([self.model.game(), of_positions]);
        let speeds = self.context.on_threads(|| with_game!(game, K => self.time::<K>()))?;
        let searches = speeds.iter().filter(|speed| speed.unit == "nodes");
        Ok(BenchResult { nodes: searches.map(|speed| speed.count).sum(), speeds })
    }

    fn time<K: Kit>(&self) -> Result<Vec<Speed>> {
        let workload = Workload::<K>::new(self.model.load::<K>()?)?;
        let mut limits = Limits::depth(self.depth.unwrap_or(DEFAULT_DEPTH));
        (limits.solve, limits.selective) = (Some(0), Some(K::HEURISTIC_PRUNING));
        let Some(positions) = &self.positions else { return workload.all(&limits) };
        let ends =
            Vec::from_iter(positions.load::<K>(&self.context)?.records().map(|game| game.end()));
        Ok(vec![workload.search("search", ends, &limits)])
    }
}

impl Serialize for BenchResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = json!({ "nodes": self.nodes });
        for speed @ &Speed { name, unit, count, seconds } in &self.speeds {
            json[name] =
                json!({ unit: count, "seconds": seconds, "per_second": speed.per_second() });
        }
        json.serialize(serializer)
    }
}

impl Display for BenchResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let row_of = |speed: &Speed| {
            let rate = format!("{:.2} million a second", speed.per_second() / 1e6);
            row![
                speed.name,
                count(speed.count),
                speed.unit,
                format!("{:.3} s", speed.seconds),
                rate
            ]
        };
        write!(f, "{}\nnodes {}", table(self.speeds.iter().map(row_of).collect()), self.nodes)
    }
}
