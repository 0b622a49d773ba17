use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use kifuforge_dataset::{Dataset, Ingester, Summary};

use super::overview::Overview;
use crate::commands::models::describe;
use crate::games::{Kit, with_game};
use crate::inputs::{self, Ingested, Rejects};
use crate::options::Options;
use crate::{output, players};

/// Say what records, a dataset or a model hold
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge inspect wthor/\n  kifuforge inspect my.kfm")]
pub(crate) struct Inspect {
    /// A model, or record files, datasets, folders, archives, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
}

impl Inspect {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        if let [path] = &self.inputs[..]
            && is_model(path)
        {
            return describe(&path.to_string_lossy(), options);
        }
        let game = options.game_from([inputs::game_of(&self.inputs)]);
        let overview = with_game!(game, K => match inputs::lone_dataset(&self.inputs) {
            Some(path) => of_dataset::<K>(path)?,
            None => of_records::<K>(&self.inputs)?,
        });
        output::result(options, &overview, overview.to_string().trim_end())
    }
}

/// A damaged model counts too, so that the error says which check it fails.
fn is_model(path: &Path) -> bool {
    let magic = inputs::magic(path);
    let is_named_so = path.extension().is_some_and(|extension| extension == "kfm");
    kifuforge_model::is_model(&magic)
        || (is_named_so && !kifuforge_dataset::is_dataset(&magic))
        || (path == Path::new("default") && !path.exists())
        || (path.is_dir() && players::game_of(&path.to_string_lossy()).is_some())
}

/// The dataset as it is, duplicates included.
fn of_dataset<K: Kit>(path: &Path) -> Result<Overview> {
    let dataset = Dataset::<K>::load(path)?;
    let (summary, digest, origin) =
        (Summary::of(&dataset), dataset.digest(), dataset.origin.clone());
    let mut ingester = Ingester::new();
    ingester.add_dataset(dataset);
    let (duplicates, rejects) = (ingester.duplicates(), Rejects::default());
    Ok(Overview { kind: "dataset", summary, duplicates, rejects, digest, origin })
}

/// The dataset that `ingest` would make.
fn of_records<K: Kit>(paths: &[PathBuf]) -> Result<Overview> {
    let Ingested { dataset, duplicates, rejects } = inputs::ingest::<K>(paths, false)?;
    let (summary, digest) = (Summary::of(&dataset), dataset.digest());
    Ok(Overview { kind: "records", summary, duplicates, rejects, digest, origin: None })
}
