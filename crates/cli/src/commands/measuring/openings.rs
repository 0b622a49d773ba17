use std::io::{self, BufWriter};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{Balance, played_openings, random_openings};
use kifuforge_game::Record;
use kifuforge_search::Limits;
use serde_json::json;

use super::starts;
use crate::champion::only_model_file;
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::numbers::{from_one, from_zero};
use crate::options::Options;
use crate::output::{self, counted, warn};
use crate::players::{Brain, game_of};
use crate::progress::Progress;
use crate::saving;

/// Random openings may never run out, so a margin that none meets must end the search otherwise.
const CANDIDATES_PER_OPENING: usize = 200;

const AFTER_HELP: &str = "\
Examples:
  kifuforge openings --count 2000 --plies 10 -o mine.txt
  kifuforge openings games.kfd --plies 12 --margin 4 -o played.txt";

/// Make distinct, balanced openings for matches, from random moves or from records
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct MakeOpenings {
    /// Take the beginnings of these games, the most played first [default: random moves]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many openings to make
    #[arg(long, value_name = "N", default_value = "1000", value_parser = from_one::<usize>)]
    count: usize,
    /// Their length [default: 8, or less in a very short game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    plies: Option<u16>,
    /// The player that judges them
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// How deep it searches
    #[arg(long, value_name = "N", default_value = "6", value_parser = from_one::<u32>)]
    depth: u32,
    /// How far from even a score may be, in the game's unit [default: 2 discs, or 1 pawn]
    #[arg(long, value_name = "SCORE", value_parser = from_zero)]
    margin: Option<f32>,
}

impl MakeOpenings {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        output::keep_json_apart(options, self.output.as_deref(), "openings")?;
        let game = options.game_from([game_of(&self.model), inputs::game_of(&self.inputs)]);
        with_game!(game, K => self.make::<K>(options))
    }

    fn make<K: Kit>(&self, options: &Options) -> Result<()> {
        if let Some(path) = &self.output {
            saving::check::<K>(path, self.inputs.iter().chain(&only_model_file(&self.model)))?;
        }
        let (openings, searched) = self.pick::<K>(options)?;
        let (found, hint) = (openings.len(), "hint: raise --margin or change --plies");
        let tally = format!(
            "{} among {}",
            counted(found, "balanced opening"),
            counted(searched, "candidate")
        );
        if found == 0 {
            bail!("found {tally}\n  {hint}");
        } else if found < self.count {
            warn(format!("found only {tally}\n  {hint}"));
        }
        let Some(path) = &self.output else {
            return Ok(saving::write(
                &openings,
                saving::LINES,
                &mut BufWriter::new(io::stdout().lock()),
            )?);
        };
        saving::save(&openings, path)?;
        let json = json!({ "openings": found, "candidates": searched });
        output::result(options, &json, format!("{}: {tally}", path.display()))
    }

    /// The openings, and how many candidates were searched for them.
    fn pick<K: Kit>(&self, options: &Options) -> Result<(Vec<Record<K>>, usize)> {
        let judge = Brain::judge(&self.model)?.entrant().with_limits(Limits::depth(self.depth));
        let margin = K::UNIT.score(self.margin.unwrap_or(K::JUDGING.even));
        let mut balance = Balance::new(self.count, margin);
        balance.threads = options.threads();

        let candidates = self.candidates::<K>(options.seed)?;
        let (progress, mut searched) = (Progress::new("searching", balance.count as u64), 0);
        let openings = balance.pick(&judge, candidates, |picked, so_far| {
            searched = so_far;
            progress.show(picked as u64, counted(so_far, "candidate"));
        })?;
        Ok((openings.records().to_vec(), searched))
    }

    fn candidates<K: Kit>(&self, seed: u64) -> Result<Box<dyn Iterator<Item = Record<K>> + Send>> {
        let plies = self.plies.map_or_else(starts::default_plies::<K>, usize::from);
        Ok(if self.inputs.is_empty() {
            let most = self.count.saturating_mul(CANDIDATES_PER_OPENING);
            Box::new(random_openings(plies, seed).take(most))
        } else {
            Box::new(played_openings(inputs::load::<K>(&self.inputs)?.records(), plies).into_iter())
        })
    }
}
