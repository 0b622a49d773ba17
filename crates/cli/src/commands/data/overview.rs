//! What `inspect` says of games, as JSON and as text.

use std::fmt::{self, Display, Formatter};

use kifuforge_dataset::{Count, Summary};
use kifuforge_store::Digest;
use serde::Serialize;
use serde_json::Value;

use crate::inputs::Rejects;
use crate::output::{count, harmless};

const YEARS_IN_A_ROW: usize = 6;

#[derive(Serialize)]
pub(super) struct Overview {
    pub(super) kind: &'static str,
    #[serde(flatten)]
    pub(super) summary: Summary,
    pub(super) duplicates: usize,
    #[serde(flatten)]
    pub(super) rejects: Rejects,
    pub(super) digest: Digest,
    pub(super) origin: Option<String>,
}

impl Display for Overview {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Summary { game, results, .. } = &self.summary;
        writeln!(f, "{game} {} {}", self.kind, self.digest.short())?;
        row(f, "games", self.summary.games)?;
        row(f, "  unfinished", results.unfinished)?;
        row(f, "positions", self.summary.positions)?;
        row(f, "duplicates", self.duplicates)?;
        row(f, "rejected", self.rejects.rejected)?;
        for (cause, &games) in &self.rejects.rejected_by_cause {
            row(f, &format!("  {cause}"), games)?;
        }
        self.phases(f)?;
        writeln!(f, "\nResults")?;
        row(f, "Black won", results.black)?;
        row(f, "White won", results.white)?;
        row(f, "drawn", results.draw)?;
        row(f, "unknown", results.unknown)?;
        ranking(f, "Top players", &self.summary.players)?;
        ranking(f, "Top events", &self.summary.events)?;
        self.years(f)?;
        if let Some((low, high)) = self.summary.ratings {
            writeln!(f, "\nRatings from {low:.0} to {high:.0}")?;
        }
        ranking(f, "Sources", &self.summary.sources)?;
        let Some(origin) = &self.origin else { return Ok(()) };
        writeln!(f, "\nOrigin")?;
        settings(f, "", &serde_json::from_str(origin).unwrap_or_else(|_| origin.as_str().into()))
    }
}

impl Overview {
    fn phases(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nPlies     positions   untaught      exact  estimated")?;
        for phase in &self.summary.phases {
            write!(f, "  {:<6}", format!("{}-{}", phase.plies.0, phase.plies.1))?;
            for positions in [phase.positions, phase.dealt, phase.exact, phase.estimated] {
                write!(f, " {:>10}", count(positions))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn years(&self, f: &mut Formatter) -> fmt::Result {
        let cell = |(year, &games): (_, &usize)| format!("  {year} {:>7}", count(games));
        let cells: Vec<String> = self.summary.years.iter().map(cell).collect();
        if !cells.is_empty() {
            writeln!(f, "\nGames by year")?;
        }
        cells.chunks(YEARS_IN_A_ROW).try_for_each(|row| writeln!(f, "{}", row.join("  ")))
    }
}

/// A line for each innermost value that is set.
fn settings(f: &mut Formatter, name: &str, value: &Value) -> fmt::Result {
    let text = match value {
        Value::Null => return Ok(()),
        Value::Object(fields) => {
            let inner = |key| format!("{name} {key}").trim_start().to_owned();
            return fields.iter().try_for_each(|(key, value)| settings(f, &inner(key), value));
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    writeln!(f, "  {}", harmless(format!("{name:<28} {text}").trim_start()))
}

fn ranking(f: &mut Formatter, title: &str, counts: &[Count]) -> fmt::Result {
    let mut named = counts.iter().filter(|count| !count.name.is_empty()).peekable();
    if named.peek().is_some() {
        writeln!(f, "\n{title}")?;
    }
    // A name is other people's text, and must not steer the terminal.
    named.try_for_each(|count| row(f, &count.name.replace(char::is_control, " "), count.games))
}

fn row(f: &mut Formatter, name: &str, number: usize) -> fmt::Result {
    writeln!(f, "  {name:<28} {:>10}", count(number))
}
