use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use kifuforge_game::FeatureSet;
use kifuforge_learn::fit_margins;
use kifuforge_model::{Model, Phases, Weights};
use kifuforge_othello::{Othello, Patterns, edax};
use serde_json::json;

use crate::destination;
use crate::games::demo_games;
use crate::kinds::Kind;
use crate::options::Options;
use crate::output;

/// Margins for the selective search are measured in so many games, to this depth.
const MARGIN_GAMES: usize = 60;
const MARGIN_DEPTH: u32 = 7;

/// Turn an eval.dat of Edax into a model, to play with or to fine-tune
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge import eval.dat -o edax.kfm")]
pub(crate) struct Import {
    /// Edax's weight file
    file: PathBuf,
    /// The model to write
    #[arg(short, long, value_name = "FILE.kfm")]
    output: PathBuf,
}

impl Import {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        destination::check(&self.output, Kind::Model, [&self.file])?;
        let file = kifuforge_store::read(&self.file)?;
        let values = edax::read(&file).with_context(|| self.file.display().to_string())?;
        let weights = Weights::new(Phases::separate(Patterns::PHASES), values)?;
        let mut model = Model::<Patterns>::new(edax::layout(), weights)?;

        let games: Vec<_> = demo_games::<Othello>()?.records().take(MARGIN_GAMES).collect();
        model.margins = fit_margins(&Arc::new(model.evaluator()), &games, MARGIN_DEPTH);
        model.save(&self.output)?;
        let text = format!("wrote {}", self.output.display());
        output::result(options, &json!({ "digest": model.digest() }), text)
    }
}
