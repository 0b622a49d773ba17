//! The learning curve of a training that is still running, in a file beside its checkpoint.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Metrics, Progress, json};

/// How far a running training has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LiveCurve {
    /// The share of it that is done.
    pub done: f64,
    /// What it has measured so far.
    pub metrics: Metrics,
}

impl LiveCurve {
    /// What the name of its file adds to that of the checkpoint.
    pub const EXTENSION: &str = "curve";

    /// The curve of the training with this `checkpoint`, unless that is not running.
    pub fn beside(checkpoint: &Path) -> Option<LiveCurve> {
        json::read(&checkpoint.with_added_extension(LiveCurve::EXTENSION)).ok()
    }
}

/// Writes a [`LiveCurve`], and removes it when the training ends in any way.
pub(crate) struct CurveFile(PathBuf);

impl CurveFile {
    pub(crate) fn beside(checkpoint: &Path) -> CurveFile {
        CurveFile(checkpoint.with_added_extension(LiveCurve::EXTENSION))
    }

    /// It is only for watching, so a failure does not end the training.
    pub(crate) fn write(&self, &Progress { done, metrics }: &Progress) {
        let _ = json::write(&self.0, &LiveCurve { done, metrics: metrics.clone() });
    }
}

impl Drop for CurveFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}
