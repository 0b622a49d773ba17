//! The files that a training leaves beside its model.

use std::path::{Path, PathBuf};

/// The model in a folder that `demo` wrote.
pub(crate) const DEMO_MODEL: &str = "model.kfm";

/// The report in a folder that `demo` or `improve` wrote.
pub(crate) const FOLDER_REPORT: &str = "report.html";

pub(crate) struct Companions {
    pub(crate) checkpoint: PathBuf,
    pub(crate) metrics: PathBuf,
    /// The log of its match against a built-in player.
    pub(crate) trial: PathBuf,
    pub(crate) report: PathBuf,
}

impl Companions {
    /// `my.kfm` has `my.kfc` and so on. Any other name keeps all of itself, so that `run.1` and
    /// `run.2` share no file.
    pub(crate) fn of(model: &Path) -> Companions {
        let has_own_extension = model.extension().is_some_and(|own| own == "kfm");
        let beside = |extension| match has_own_extension {
            true => model.with_extension(extension),
            false => model.with_added_extension(extension),
        };
        Companions {
            checkpoint: beside("kfc"),
            metrics: beside("metrics.json"),
            trial: beside("match.jsonl"),
            report: beside("html"),
        }
    }
}
