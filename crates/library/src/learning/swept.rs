//! The result of a sweep, for people and for programs.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use kifuforge_arena::Rating;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::setting::Setting;
use crate::measuring::MatchResult;
use crate::text::{counted, lossy, row, table, without_nulls};

/// What a [`Sweep`](crate::Sweep) found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Swept {
    /// The models, the best first.
    pub runs: Vec<SweepRun>,
    /// The first of them against the second, on fresh openings. A shard has none.
    pub rematch: Option<MatchResult>,
    /// The page that shows them all. A shard has none.
    pub report: Option<PathBuf>,
    /// The settings whose training failed, and why.
    pub(super) failed: Vec<(Vec<Setting>, String)>,
}

/// One model of a sweep.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepRun {
    #[serde(serialize_with = "as_object")]
    settings: Vec<Setting>,
    /// Its file.
    #[serde(serialize_with = "lossy")]
    pub model: PathBuf,
    /// Its Elo above the mean of all. A shard has none.
    #[serde(flatten)]
    pub rating: Option<Rating>,
}

impl SweepRun {
    pub(super) fn new(settings: Vec<Setting>, model: PathBuf) -> SweepRun {
        SweepRun { settings, model, rating: None }
    }

    /// Each key, with its value as it was given.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|setting| (setting.key.as_str(), setting.text.as_str()))
    }

    pub(super) fn elo(&self) -> f64 {
        self.rating.map_or(0.0, |rating| rating.elo)
    }
}

fn object(settings: &[Setting]) -> Value {
    settings.iter().map(|setting| (setting.key.clone(), json!(setting.value()))).collect()
}

fn as_object<S: Serializer>(settings: &[Setting], serializer: S) -> Result<S::Ok, S::Error> {
    object(settings).serialize(serializer)
}

impl Serialize for Swept {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let failure = |(settings, error): &(Vec<_>, _)| json!({ "settings": object(settings), "error": error });
        let json = json!({
            "runs": self.runs,
            "failed": Vec::from_iter(self.failed.iter().map(failure)),
            "rematch": self.rematch,
            "report": self.report.as_ref().map(|report| report.to_string_lossy()),
        });
        without_nulls(json).serialize(serializer)
    }
}

impl Display for Swept {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some((rematch, report)) = self.rematch.as_ref().zip(self.report.as_ref()) else {
            return write!(f, "this shard has {}", counted(self.runs.len(), "model"));
        };
        let keys = self.runs[0].settings().map(|(key, _)| key.to_owned());
        let mut rows = vec![Vec::from_iter(keys.chain(row!["Elo", "95% interval"]))];
        for (run, rating) in self.runs.iter().filter_map(|run| Some((run, run.rating?))) {
            let values = run.settings().map(|(_, value)| value.to_owned());
            let interval = format!("{:+.0} to {:+.0}", rating.elo_low, rating.elo_high);
            rows.push(values.chain([format!("{:+.0}", rating.elo), interval]).collect());
        }
        for (settings, _) in &self.failed {
            rows.push(settings.iter().map(|it| it.text.clone()).chain(row!["failed"]).collect());
        }
        let strength = rematch.strength();
        let verdict = match (strength.score_low > 0.5, strength.score_high < 0.5) {
            (true, _) => "the first is stronger",
            (_, true) => "the second is stronger",
            _ => "too close to call",
        };
        let (elo, games) = (strength.elo_text(), counted(strength.games, "game"));
        writeln!(
            f,
            "{}\nElo is above the mean of these models, and chance flatters the first.\n",
            table(rows)
        )?;
        writeln!(
            f,
            "The first against the second, on fresh openings: {elo} Elo in {games}: {verdict}."
        )?;
        write!(
            f,
            "The first is {}, and the report is {}",
            self.runs[0].model.display(),
            report.display()
        )
    }
}
