//! The results of an evaluation, for people and for programs.

use std::fmt::{self, Display, Formatter};

use kifuforge_arena::{Accuracy, Estimate, PhaseAccuracy};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::inputs::entries;
use crate::text::{count, counted, row, table};

/// What an [`Evaluation`](crate::Evaluation) came to.
#[derive(Clone, Debug)]
pub struct EvaluationResult {
    /// The player and its limits.
    pub(super) heading: String,
    pub(super) figures: kifuforge_arena::EvaluationResult,
    pub(super) trained_on: Option<usize>,
}

impl EvaluationResult {
    /// The figures over all positions, such as the agreement `top1`.
    pub fn overall(&self) -> &Accuracy {
        &self.figures.overall
    }

    /// The figures for each phase.
    pub fn phases(&self) -> &[PhaseAccuracy] {
        &self.figures.phases
    }

    /// How many of the positions are in the training data too, if that was given.
    pub fn trained_on(&self) -> Option<usize> {
        self.trained_on
    }
}

/// A figure of [`Accuracy`].
struct Column {
    key: &'static str,
    heading: &'static str,
    of: fn(&Accuracy) -> Option<Estimate>,
    is_share: bool,
}

const COLUMNS: [Column; 5] = [
    Column {
        key: "top1",
        heading: "top-1 %",
        of: |m| Some(m.top1).filter(|top1| top1.count > 0),
        is_share: true,
    },
    Column { key: "top3", heading: "top-3 %", of: |m| m.top3, is_share: true },
    Column { key: "score_error", heading: "score error", of: |m| m.score_error, is_share: false },
    Column {
        key: "result_error",
        heading: "result error",
        of: |m| m.result_error,
        is_share: false,
    },
    Column { key: "lost", heading: "lost a move", of: |m| m.lost, is_share: false },
];

impl Serialize for EvaluationResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let phase = |phase: &PhaseAccuracy| {
            let mut figures = figures(&phase.marks);
            figures["plies"] = json!(phase.plies);
            figures
        };
        let (all, mut result) = (&self.figures, figures(self.overall()));
        result["phases"] = self.phases().iter().map(phase).collect();
        (result["games"], result["faults"]) = (json!(all.games), json!(all.faults));
        result["scored_positions"] = json!(all.scored_positions);
        result["unit"] = json!(all.unit);
        if let Some(shared) = self.trained_on {
            result["trained_on"] = json!(shared);
        }
        result.serialize(serializer)
    }
}

fn figures(accuracy: &Accuracy) -> Value {
    let mut figures = json!({ "positions": accuracy.positions });
    for Column { key, of, .. } in COLUMNS {
        if let Some(Estimate { mean, low, high, count, .. }) = of(accuracy) {
            figures[key] = json!(mean);
            figures[format!("{key}_low")] = json!(low);
            figures[format!("{key}_high")] = json!(high);
            figures[format!("{key}_count")] = json!(count);
        }
    }
    figures
}

impl Display for EvaluationResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (all, overall) = (&self.figures, self.overall());
        let columns =
            Vec::from_iter(COLUMNS.iter().filter(|column| (column.of)(overall).is_some()));
        let row_of = |plies: String, accuracy: &Accuracy| {
            let cells = columns.iter().map(|column| column.cell(accuracy));
            [plies, count(accuracy.positions)].into_iter().chain(cells).collect()
        };
        let mut rows = vec![row!["plies", "positions"]];
        rows[0].extend(columns.iter().map(|column| column.heading.to_owned()));
        for phase in self.phases() {
            rows.push(row_of(format!("{}-{}", phase.plies[0], phase.plies[1]), &phase.marks));
        }
        rows.push(row_of("all".to_owned(), overall));
        let (table, games) = (table(rows), entries(all.games, all.scored_positions));
        write!(f, "{}\n\n{table}\n\n± is the 95% interval over {games}.", self.heading)?;
        if table.contains("±?") {
            write!(f, "\n? stands where they are too few for one.")?;
        }
        if columns.iter().any(|column| !column.is_share) {
            write!(f, "\nErrors and losses are in {}, where the truth is known.", all.unit)?;
        }
        let Some(shared) = self.trained_on else { return Ok(()) };
        let percent = 100.0 * shared as f64 / (overall.positions + all.faults) as f64;
        write!(f, "\nAlso in the training data: {} ({percent:.1}%).", counted(shared, "position"))
    }
}

impl Column {
    fn cell(&self, accuracy: &Accuracy) -> String {
        let Some(Estimate { mean, low, high, .. }) = (self.of)(accuracy) else {
            return String::new();
        };
        let (scale, digits) = if self.is_share { (100.0, 1) } else { (1.0, 2) };
        let (mean, reach) = (scale * mean, scale * (high - mean).max(mean - low));
        // Such an interval is all that the range of the values allows, and tells nothing.
        let reach = if reach > 50.0 { "?".to_owned() } else { format!("{reach:.digits$}") };
        format!("{mean:.digits$} ±{reach}")
    }
}
