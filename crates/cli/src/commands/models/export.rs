use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::{Model, Phases};
use kifuforge_othello::{Othello, edax};
use kifuforge_store::write_atomically;
use ndarray::{Array1, Array2, ArrayView2, arr0};
use ndarray_npy::NpzWriter;
use serde_json::json;

use crate::champion::only_model_file;
use crate::destination;
use crate::games::with_game;
use crate::options::Options;
use crate::output::{self, count};
use crate::players::{game_of, open_model};

/// Write a model's weights for Edax or for NumPy
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge export my.kfm --to edax -o eval.dat")]
pub(crate) struct Export {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// The format to write
    #[arg(long, value_enum)]
    to: Target,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// An eval.dat, from a model of the recipe `edax`
    Edax,
    /// An array for each table, with a row for each stored column, and their mix by phase
    Npz,
}

impl Export {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        destination::check(&self.output, None, only_model_file(&self.model))?;
        let file = match self.to {
            Target::Edax => {
                let model = open_model::<Othello>(&self.model)?;
                edax::write(model.layout(), model.weights()).context(self.model)?
            }
            Target::Npz => with_game!(options.game_from([game_of(&self.model)]), K => {
                npz(&open_model::<K>(&self.model)?)?
            }),
        };
        write_atomically(&self.output, |out| out.write_all(&file))?;
        let text = format!("wrote {} ({} bytes)", self.output.display(), count(file.len()));
        output::result(options, &json!({ "bytes": file.len() }), text)
    }
}

/// In NumPy, `mix @ tables/NAME / scale` is then a table's weights by phase, in the game's unit.
fn npz<F: FeatureSet>(model: &Model<F>) -> Result<Vec<u8>> {
    let (weights, phases) = (model.weights(), model.weights().phases());
    let mut mix = Array2::<f32>::zeros((phases.count(), phases.columns()));
    for phase in 0..phases.count() {
        for &(column, share) in phases.mix(phase) {
            mix[(phase, column.into())] += f32::from(share) / f32::from(Phases::WHOLE);
        }
    }
    let mut archive = NpzWriter::new(Cursor::new(Vec::new()));
    archive.add_array("mix", &mix)?;
    archive.add_array("scale", &arr0(F::Game::UNIT.points()))?;
    archive.add_array("features_json", &Array1::from(serde_json::to_vec(model.layout())?))?;
    let columns = ArrayView2::from_shape((phases.columns(), weights.entries()), weights.values())?;
    for table in model.features().tables() {
        let values = columns.slice_axis(ndarray::Axis(1), table.entries.clone().into());
        archive.add_array(format!("tables/{}", table.name), &values)?;
    }
    Ok(archive.finish()?.into_inner())
}
