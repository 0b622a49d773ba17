use std::collections::BTreeMap;

use kifuforge_game::{Score, Unit};
use serde::{Deserialize, Serialize};

use super::worker::Answer;
use crate::stats::ClusteredMean;
use crate::{ArenaError, Estimate, Fault, Profile};

/// The result of an [`crate::Evaluation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EvaluationResult {
    /// What errors and losses are counted in.
    pub unit: String,
    /// The records that had a position to ask.
    pub games: u64,
    /// The scored positions that were asked.
    #[serde(default)]
    pub scored_positions: u64,
    /// The accuracy over all positions.
    pub overall: Accuracy,
    /// The accuracy in each phase that had a position.
    pub phases: Vec<PhaseAccuracy>,
    /// The positions that are left out because the player failed in them.
    pub faults: u64,
    /// What happened in the first of those.
    pub first_fault: Option<String>,
}

/// The accuracy in one phase of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseAccuracy {
    /// The least and the most plies before its positions.
    pub plies: [usize; 2],
    /// The accuracy in those positions.
    #[doc(alias = "accuracy")]
    #[serde(flatten)]
    pub marks: Accuracy,
}

/// How well some positions were answered. Intervals treat a game's positions as correlated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// How many positions were asked.
    #[serde(default)]
    pub positions: u64,
    /// How often the player's move was the right one. Its count is that of the positions that have
    /// one. If none has, its mean is 0 and its interval all from 0 to 1.
    pub top1: Estimate,
    /// How often the right move was among its best three, if it can rank moves.
    pub top3: Option<Estimate>,
    /// How far its score was from the exact score or else the label, where there is one.
    pub score_error: Option<Estimate>,
    /// How far its score was from the final margin of the game.
    pub result_error: Option<Estimate>,
    /// How much its move lost against perfect play, where that is known.
    pub lost: Option<Estimate>,
}

#[derive(Default)]
pub(super) struct Tally {
    games: u64,
    scored_positions: u64,
    overall: Means,
    phases: BTreeMap<usize, Means>,
    is_unranked: bool,
    faults: u64,
    first_fault: Option<Fault>,
}

impl Tally {
    pub(super) fn add_game(&mut self, replies: Vec<Result<Answer, Fault>>) {
        self.games += u64::from(self.add_cluster(replies) > 0);
    }

    /// Adds scored positions that follow from each other.
    pub(super) fn add_scored(&mut self, replies: Vec<Result<Answer, Fault>>) {
        self.scored_positions += self.add_cluster(replies) as u64;
    }

    /// Gives the number of answers.
    fn add_cluster(&mut self, replies: Vec<Result<Answer, Fault>>) -> usize {
        let mut answers = Vec::new();
        for reply in replies {
            match reply {
                Ok(answer) => answers.push(answer),
                Err(fault) => {
                    self.faults += 1;
                    self.first_fault.get_or_insert(fault);
                }
            }
        }
        self.is_unranked |=
            answers.iter().any(|answer| answer.top1.is_some() && answer.top3.is_none());
        self.overall.add_cluster(&answers);
        for phase in answers.chunk_by(|a, b| a.phase == b.phase) {
            self.phases.entry(phase[0].phase).or_default().add_cluster(phase);
        }
        answers.len()
    }

    pub(super) fn results(
        self,
        unit: Unit,
        plies_per_phase: usize,
        player: &Profile,
    ) -> Result<EvaluationResult, ArenaError> {
        let accuracy = |means: &Means| {
            let all = means.accuracy(f64::from(unit.of(Score::MAX_ESTIMATE)))?;
            Some(Accuracy { top3: all.top3.filter(|_| !self.is_unranked), ..all })
        };
        let phase = |(phase, means): (&usize, &Means)| {
            let first = phase * plies_per_phase;
            Some(PhaseAccuracy {
                plies: [first, first + plies_per_phase - 1],
                marks: accuracy(means)?,
            })
        };
        let overall = accuracy(&self.overall).ok_or_else(|| match &self.first_fault {
            Some(fault) => player.failure(fault.clone()),
            None => ArenaError::settings(
                "there is no position to ask about\n  hint: a position counts if it has two legal \
                 moves or more, and its move is neither a game's first nor dealt. A scored position \
                 counts if it has a score or such a move",
            ),
        })?;
        Ok(EvaluationResult {
            unit: unit.name().to_owned(),
            games: self.games,
            scored_positions: self.scored_positions,
            overall,
            phases: self.phases.iter().filter_map(phase).collect(),
            faults: self.faults,
            first_fault: self.first_fault.as_ref().map(Fault::to_string),
        })
    }
}

#[derive(Default)]
struct Means {
    positions: u64,
    top1: ClusteredMean,
    top3: ClusteredMean,
    score_error: ClusteredMean,
    result_error: ClusteredMean,
    lost: ClusteredMean,
}

impl Means {
    fn add_cluster(&mut self, answers: &[Answer]) {
        let values = |of: fn(&Answer) -> Option<f32>| answers.iter().filter_map(of).map(f64::from);
        self.positions += answers.len() as u64;
        self.top1.add_cluster(values(|answer| answer.top1.map(f32::from)));
        self.top3.add_cluster(values(|answer| answer.top3.map(f32::from)));
        self.score_error.add_cluster(values(|answer| answer.score_error));
        self.result_error.add_cluster(values(|answer| answer.result_error));
        self.lost.add_cluster(values(|answer| answer.lost));
    }

    fn accuracy(&self, most_units: f64) -> Option<Accuracy> {
        let unknown = Estimate { mean: 0.0, low: 0.0, high: 1.0, count: 0 };
        (self.positions > 0).then(|| Accuracy {
            positions: self.positions,
            top1: self.top1.estimate(0.0, 1.0).unwrap_or(unknown),
            top3: self.top3.estimate(0.0, 1.0),
            score_error: self.score_error.estimate(0.0, most_units),
            result_error: self.result_error.estimate(0.0, most_units),
            lost: self.lost.estimate(0.0, most_units),
        })
    }
}
