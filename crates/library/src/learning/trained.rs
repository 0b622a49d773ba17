//! The result of a training, for people and for programs.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use kifuforge_game::Game;
use kifuforge_learn::{Measures, Metrics};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::trial::Trial;
use crate::games::with_game;
use crate::models::Model;
use crate::text::{count, counted, row, table, without_nulls};

/// What a [`Trainer`](crate::Trainer) made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The model.
    pub model: Model,
    /// Its learning curve on the validation set.
    pub metrics: Metrics,
    /// The games that it was given.
    pub games: usize,
    /// The scored positions that it was given.
    pub scored_positions: u64,
    /// The positions that it learned from, over all epochs.
    pub positions: u64,
    /// The time that all of it took.
    pub seconds: f64,
    /// Its short match against a built-in player, after a long training with an output.
    pub trial: Option<Trial>,
    /// The page that shows it, if the training had an output.
    pub report: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
}

impl Trained {
    pub(super) fn new(model: Model, metrics: Metrics, games: usize, positions: u64) -> Trained {
        Trained {
            model,
            metrics,
            games,
            scored_positions: 0,
            positions,
            seconds: 0.0,
            trial: None,
            report: None,
            output: None,
        }
    }

    /// The last validation by phase, unless nothing was held out.
    fn validation(&self) -> Option<String> {
        let point = self.metrics.points.last().filter(|point| point.validation.positions > 0)?;
        let show =
            |mean: Option<f64>, digits| mean.map_or("-".into(), |mean| format!("{mean:.digits$}"));
        let row_of = |plies: String, of: &Measures| {
            let agreement =
                of.agreement.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
            vec![plies, count(of.positions), agreement, show(of.loss, 3), show(of.value_error, 2)]
        };
        let error = format!("error in {}", with_game!(self.model.game(), K => K::UNIT.name()));
        let mut rows = vec![row!["held-out plies", "positions", "agreement", "loss", error]];
        for phase in &point.phases {
            rows.push(row_of(format!("{}-{}", phase.first_ply, phase.last_ply), &phase.measures));
        }
        rows.push(row_of("all".to_owned(), &point.validation));
        if point.validation.value_error.is_none() {
            rows.iter_mut().for_each(|row| _ = row.pop());
        }
        Some(table(rows))
    }
}

impl Serialize for Trained {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = json!({
            "positions": self.positions,
            "seconds": self.seconds,
            "games": self.games,
            "scored_positions": self.scored_positions,
            "digest": self.model.digest(),
            "validation": self.metrics.points.last().map(|point| &point.validation),
            "match": self.trial.as_ref().map(|trial| trial.strength),
            "report": self.report.as_ref().map(|report| report.to_string_lossy()),
        });
        without_nulls(json).serialize(serializer)
    }
}

impl Display for Trained {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.validation().iter().try_for_each(|table| writeln!(f, "{table}"))?;
        self.output.iter().try_for_each(|output| write!(f, "wrote {}: ", output.display()))?;
        write!(f, "learned from {} in {:.1} s", counted(self.positions, "position"), self.seconds)?;
        self.trial.iter().try_for_each(|trial| write!(f, "\nit {trial}"))?;
        self.report.iter().try_for_each(|report| write!(f, "\nits report is {}", report.display()))
    }
}
