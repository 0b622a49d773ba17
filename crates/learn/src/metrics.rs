//! What a training measured, and the file that keeps it.

use std::collections::BTreeMap;
use std::path::Path;

use kifuforge_game::Table;
use kifuforge_model::TrainingFiles;
use kifuforge_store::{Digest, FileError};
use serde::{Deserialize, Serialize};

use crate::Disagreement;
use crate::json::JsonFormat;

const FORMAT: JsonFormat =
    JsonFormat { name: "metrics file", format: "kifuforge-metrics", version: 1 };

/// The learning curve of a training, and what it found at its end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The measurements, in the order in which they were taken.
    pub points: Vec<Point>,
    /// How much of each table the games reached.
    #[serde(default)]
    pub coverage: Vec<Coverage>,
    /// The held-out moves that the model scores lowest, the worst first.
    #[serde(default)]
    pub disagreements: Vec<Disagreement>,
    /// What the inputs were called, if they were files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<TrainingFiles>,
}

#[derive(Serialize, Deserialize)]
struct Stored<M> {
    model: Digest,
    #[serde(flatten)]
    metrics: M,
}

impl Metrics {
    /// The last validation, as a model keeps it.
    pub(crate) fn last_by_name(&self) -> BTreeMap<String, f64> {
        let Some(Point { validation: last, .. }) = self.points.last() else {
            return BTreeMap::new();
        };
        let named =
            [("agreement", last.agreement), ("loss", last.loss), ("value_error", last.value_error)];
        named.iter().filter_map(|&(name, value)| Some((name.into(), value?))).collect()
    }

    /// Writes the metrics file of the `model` with this checksum.
    pub fn save(&self, path: &Path, model: Digest) -> Result<(), FileError> {
        FORMAT.save(path, &Stored { model, metrics: self })
    }

    /// Reads a metrics file, and gives the checksum of its model too.
    pub fn load(path: &Path) -> Result<(Metrics, Digest), FileError> {
        FORMAT.load(path).map(|Stored { model, metrics }| (metrics, model))
    }
}

/// The state of a training at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// How many positions had been learned from.
    pub positions: u64,
    /// The mean of the whole objective over the last round, each sample before it was learned.
    pub training_loss: f64,
    /// The measures over all validation games.
    pub validation: Measures,
    /// The same by phase.
    pub phases: Vec<PhaseMeasures>,
}

/// The measures of one phase of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseMeasures {
    /// The phase's first ply.
    pub first_ply: usize,
    /// Its last ply.
    pub last_ply: usize,
    /// What was measured.
    #[serde(flatten)]
    pub measures: Measures,
}

/// Means over validation positions, by a search of one ply. A mean of nothing is absent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// The positions with a choice of moves, without each game's first.
    pub positions: u64,
    /// The share of them in which the teacher's move scores best.
    #[doc(alias("accuracy", "top1"))]
    pub agreement: Option<f64>,
    /// The comparison loss, over the alternatives within the window.
    pub loss: Option<f64>,
    /// The root of the mean squared difference between score and label, in the game's unit.
    /// Absent if the recipe has no value term.
    #[doc(alias = "rmse")]
    pub value_error: Option<f64>,
}

/// How much of one table a training reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The table's name.
    pub table: String,
    /// Its entries, those that no game can have included.
    pub entries: u64,
    /// The entries that the games moved at all.
    pub touched: u64,
    /// Those on which the games weigh more than the recipe's damping.
    pub settled: u64,
}

impl Coverage {
    /// From AdaGrad's sum for each entry, which started at `damping`.
    pub(crate) fn of(table: &Table, sum: impl Fn(usize) -> f32, damping: f32) -> Coverage {
        let above =
            |least| table.entries.clone().filter(|&entry| sum(entry) > least).count() as u64;
        Coverage {
            table: table.name.clone(),
            entries: table.entries.len() as u64,
            touched: above(damping),
            settled: above(2.0 * damping),
        }
    }
}
