//! The results of `eval`, for people and for programs.

use kifuforge_arena::{Estimate, Marks, Scorecard};
use serde_json::{Value, json};

use crate::output::{count, counted};

/// A figure of [`Marks`].
struct Column {
    key: &'static str,
    heading: &'static str,
    of: fn(&Marks) -> Option<Estimate>,
    is_share: bool,
}

const COLUMNS: [Column; 5] = [
    Column { key: "top1", heading: "top-1 %", of: |m| Some(m.top1), is_share: true },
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

pub(super) fn json(card: &Scorecard) -> Value {
    let phase = |phase: &kifuforge_arena::PhaseMarks| {
        let mut figures = figures(&phase.marks);
        figures["plies"] = json!(phase.plies);
        figures
    };
    let mut result = figures(&card.overall);
    result["phases"] = card.phases.iter().map(phase).collect();
    (result["games"], result["faults"]) = (json!(card.games), json!(card.faults));
    result["unit"] = json!(card.unit);
    result
}

fn figures(marks: &Marks) -> Value {
    let mut figures = json!({ "positions": marks.top1.count });
    for Column { key, of, .. } in COLUMNS {
        if let Some(Estimate { mean, low, high, count, .. }) = of(marks) {
            figures[key] = json!(mean);
            figures[format!("{key}_low")] = json!(low);
            figures[format!("{key}_high")] = json!(high);
            figures[format!("{key}_count")] = json!(count);
        }
    }
    figures
}

pub(super) fn text(card: &Scorecard) -> String {
    let columns =
        Vec::from_iter(COLUMNS.iter().filter(|column| (column.of)(&card.overall).is_some()));
    let row = |plies: &str, positions: &str, cell: &dyn Fn(&Column) -> String| {
        let cells = columns.iter().map(|column| format!("{:>15}", cell(column)));
        format!("{plies:<7}{positions:>10}{}", String::from_iter(cells)).trim_end().to_owned()
    };
    let marks_row = |plies: &str, marks: &Marks| {
        row(plies, &count(marks.top1.count).to_string(), &|column| column.cell(marks))
    };
    let mut lines = vec![row("plies", "positions", &|column| column.heading.to_owned())];
    for phase in &card.phases {
        lines.push(marks_row(&format!("{}-{}", phase.plies[0], phase.plies[1]), &phase.marks));
    }
    lines.push(marks_row("all", &card.overall));
    lines.push(format!("\n± is the 95% interval over {}.", counted(card.games, "game")));
    if lines.iter().any(|line| line.contains("±?")) {
        lines.push("? stands where they are too few for one.".to_owned());
    }
    if columns.iter().any(|column| !column.is_share) {
        lines.push(format!("Errors and losses are in {}, where the truth is known.", card.unit));
    }
    lines.join("\n")
}

impl Column {
    fn cell(&self, marks: &Marks) -> String {
        let Some(Estimate { mean, low, high, .. }) = (self.of)(marks) else { return String::new() };
        let (scale, digits) = if self.is_share { (100.0, 1) } else { (1.0, 2) };
        let (mean, reach) = (scale * mean, scale * (high - mean).max(mean - low));
        // Such an interval is all that the range of the values allows, and tells nothing.
        let reach = if reach > 50.0 { "?".to_owned() } else { format!("{reach:.digits$}") };
        format!("{mean:.digits$} ±{reach}")
    }
}
