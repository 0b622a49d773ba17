//! What records, a dataset or a model hold.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use kifuforge_dataset::{Count, Ingester, Phase, Summary};
use kifuforge_store::Digest;
use serde::Serialize;
use serde_json::Value;

use crate::context::Context;
use crate::error::Result;
use crate::files::Kind;
use crate::games::{Kit, with_game};
use crate::inputs::{Ingested, Inputs, Rejects, TypedDataset, entries};
use crate::models::{ModelDescription, ModelRef};
use crate::text::{count, row, table};

const YEARS_IN_A_ROW: usize = 6;

/// What [`inspect`] found.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Inspection {
    /// Records or a dataset.
    Games(Box<Overview>),
    /// A model.
    Model(Box<ModelDescription>),
}

/// The games of some inputs, in figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overview {
    kind: &'static str,
    /// Their positions, results, players, years and sources.
    #[serde(flatten)]
    pub summary: Summary,
    /// The games that repeat another. The summary counts them only in a lone dataset.
    pub duplicates: usize,
    /// The games that could not be read.
    #[serde(flatten)]
    pub rejects: Rejects,
    /// The hash of the dataset that they are, or would make.
    pub digest: Digest,
    /// The settings of the job that made the dataset, as JSON.
    pub origin: Option<String>,
}

/// Says what `inputs` hold, which may also be one model.
pub fn inspect(inputs: impl Into<Inputs>, context: &Context) -> Result<Inspection> {
    look_at(&inputs.into(), context)
}

fn look_at(inputs: &Inputs, context: &Context) -> Result<Inspection> {
    if let [path] = inputs.paths()
        && is_model(path)
    {
        return Ok(Inspection::Model(Box::new(ModelRef::from(path).open(context)?.describe()?)));
    }
    let game = context.game_from([inputs.game()]);
    let overview = context.on_threads(|| with_game!(game, K => overview::<K>(inputs, context)))?;
    Ok(Inspection::Games(Box::new(overview)))
}

/// A damaged model counts too, so that the error says which check it fails.
fn is_model(path: &Path) -> bool {
    match Kind::by_magic(path) {
        Some(Kind::Model) => true,
        Some(Kind::Dataset) => false,
        _ if path.is_dir() => ModelRef::from(path).game().is_some(),
        _ if path == Path::new("default") => !path.exists(),
        _ => path.extension().is_some_and(|extension| extension == "kfm"),
    }
}

/// A lone dataset is shown as it is, and anything else as the dataset that it would make.
fn overview<K: Kit>(inputs: &Inputs, context: &Context) -> Result<Overview> {
    let Some(path) = inputs.lone_dataset() else {
        let Ingested { dataset, duplicates, rejects } = inputs.ingest::<K>(context)?;
        let (summary, digest) = (Summary::of_all(&dataset)?, dataset.try_digest()?);
        return Ok(Overview {
            kind: "records",
            summary,
            duplicates,
            rejects,
            digest,
            origin: None,
        });
    };
    let dataset = TypedDataset::<K>::load(path)?;
    let (summary, digest, origin) =
        (Summary::of_all(&dataset)?, dataset.try_digest()?, dataset.origin.clone());
    let mut ingester = Ingester::new();
    (K::stages().ingest_dataset)(&mut ingester, dataset);
    let (duplicates, rejects) = (ingester.duplicates(), Rejects::default());
    Ok(Overview { kind: "dataset", summary, duplicates, rejects, digest, origin })
}

impl Display for Inspection {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Inspection::Games(overview) => overview.fmt(f),
            Inspection::Model(description) => description.fmt(f),
        }
    }
}

impl Display for Overview {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Summary { game, games, positions, results, ratings, .. } = &self.summary;
        let causes = self.rejects.rejected_by_cause.iter();
        let mut totals = vec![
            tally("games", *games),
            tally("  unfinished", results.unfinished),
            tally("positions", *positions),
            tally("duplicates", self.duplicates),
            tally("rejected", self.rejects.rejected),
        ];
        if let scored @ 1.. = self.summary.scored_positions {
            totals.insert(3, tally("  without games", scored));
        }
        totals.extend(causes.map(|(cause, &games)| tally(&format!("  {cause}"), games)));
        write!(f, "{game} {} {}\n{}", self.kind, self.digest.short(), table(totals))?;
        write!(f, "\n\n{}", self.phases())?;
        let outcomes = [
            ("Black won", results.black),
            ("White won", results.white),
            ("drawn", results.draw),
            ("unknown", results.unknown),
        ];
        if *games > 0 {
            section(f, "Results", outcomes.map(|(name, games)| tally(name, games)).into())?;
        }
        section(f, "Top players", ranking(&self.summary.players))?;
        section(f, "Top events", ranking(&self.summary.events))?;
        section(f, "Games by year", self.years())?;
        if let Some((low, high)) = ratings {
            write!(f, "\n\nRatings from {low:.0} to {high:.0}")?;
        }
        section(f, "Sources", ranking(&self.summary.sources))?;
        let Some(origin) = &self.origin else { return Ok(()) };
        let origin = serde_json::from_str(origin).unwrap_or_else(|_| origin.as_str().into());
        section(f, "Origin", settings(" ", &origin))
    }
}

impl Overview {
    fn phases(&self) -> String {
        let mut rows = vec![row!["Plies", "positions", "untaught", "exact", "estimated"]];
        // One odd ply in a file of scored positions must not make thousands of empty rows.
        let is_shown = |phase: &&Phase| phase.positions > 0 || self.summary.scored_positions == 0;
        rows.extend(self.summary.phases.iter().filter(is_shown).map(|phase| {
            let counts = [phase.positions, phase.dealt, phase.exact, phase.estimated].map(count);
            [&[format!("  {}-{}", phase.plies.0, phase.plies.1)], &counts[..]].concat()
        }));
        table(rows)
    }

    fn years(&self) -> Vec<Vec<String>> {
        let years = self.summary.years.iter().map(|(year, &games)| tally(&year.to_string(), games));
        Vec::from_iter(years).chunks(YEARS_IN_A_ROW).map(<[_]>::concat).collect()
    }
}

fn section(f: &mut Formatter, title: &str, rows: Vec<Vec<String>>) -> fmt::Result {
    if rows.is_empty() { Ok(()) } else { write!(f, "\n\n{title}\n{}", table(rows)) }
}

fn ranking(counts: &[Count]) -> Vec<Vec<String>> {
    let named = counts.iter().filter(|count| !count.name.is_empty());
    // A name is other people's text, and must keep to its line.
    let row_of = |count: &Count| {
        let name = count.name.replace(char::is_control, " ");
        match count.scored_positions {
            Some(scored) => row![format!("  {name}"), entries(count.games as u64, scored)],
            None => tally(&name, count.games),
        }
    };
    named.map(row_of).collect()
}

fn tally(name: &str, number: usize) -> Vec<String> {
    row![format!("  {name}"), count(number)]
}

/// A row for each innermost value that is set.
fn settings(name: &str, value: &Value) -> Vec<Vec<String>> {
    match value {
        Value::Null => Vec::new(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, value)| settings(&format!("{name} {key}"), value))
            .collect(),
        Value::String(text) => vec![row![name, text]],
        other => vec![row![name, other]],
    }
}
