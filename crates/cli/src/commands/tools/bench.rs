use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kifuforge_search::Limits;
use serde_json::{Map, json};

use super::workload::{Speed, Workload};
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::numbers::from_one;
use crate::options::Options;
use crate::output::{self, count};
use crate::players::{game_of, open_model};

/// Time a fixed workload: move generation, evaluation, search, solving and training
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge bench --threads 1\n\n\
    The node count is the same on every machine, so a change in it is a change in the search.")]
pub(crate) struct Bench {
    /// The model to evaluate and search with
    #[arg(long, value_name = "MODEL", default_value = "default")]
    model: String,
    /// Time only the search, in the last position of each of these games
    #[arg(long, value_name = "INPUT")]
    positions: Vec<PathBuf>,
    /// The depth of the search
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = from_one::<u32>)]
    depth: u32,
}

impl Bench {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        with_game!(options.game_from([game_of(&self.model), inputs::game_of(&self.positions)]), K => self.time::<K>(options))
    }

    fn time<K: Kit>(self, options: &Options) -> Result<()> {
        let workload = Workload::<K>::new(open_model::<K>(&self.model)?)?;
        let mut limits = Limits::depth(self.depth);
        (limits.solve, limits.selective) = (Some(0), Some(K::SHARP));
        let speeds = if self.positions.is_empty() {
            workload.all(&limits)?
        } else {
            let games = inputs::load::<K>(&self.positions)?;
            vec![workload.search("search", games.records().map(|game| game.end()), &limits)]
        };

        let nodes: u64 =
            speeds.iter().filter(|speed| speed.unit == "nodes").map(|speed| speed.count).sum();
        let (mut json, mut text) = (Map::new(), String::new());
        for Speed { name, unit, count: done, seconds } in speeds {
            let per_second = done as f64 / seconds.max(1e-9);
            json.insert(
                name.into(),
                json!({ unit: done, "seconds": seconds, "per_second": per_second }),
            );
            let (done, millions) = (count(done), per_second / 1e6);
            writeln!(
                text,
                "{name:<11} {done:>11} {unit:<9} {seconds:>7.3} s {millions:>8.2} million a second"
            )?;
        }
        json.insert("nodes".into(), nodes.into());
        output::result(options, &json, format!("{text}nodes {nodes}"))
    }
}
