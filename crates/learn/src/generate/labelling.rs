use kifuforge_arena::{Fault, Player};
use kifuforge_dataset::Dataset;
use kifuforge_game::{Game, Label, Record, Recorder};
use serde_json::json;

use super::error::GenerateError;
use super::runner::{self, Draft, Job, JobOptions};
use super::selfplay::play;
use super::teacher::Teacher;

/// Existing games with a new teacher: each position gets its search's score, and its search's
/// move to be taught in place of the played one. An exact label that a game has is kept.
#[non_exhaustive]
#[doc(alias("rescoring", "distillation"))]
pub struct Labelling<'a, G: Game> {
    /// Who searches.
    pub teacher: Teacher<G>,
    /// The games.
    pub dataset: &'a Dataset<G>,
    /// Positions before this ply stay as they are.
    pub from_ply: usize,
}

impl<'a, G: Game> Labelling<'a, G> {
    /// A labelling of every position.
    pub fn new(teacher: Teacher<G>, dataset: &'a Dataset<G>) -> Self {
        Labelling { teacher, dataset, from_ply: 0 }
    }

    /// Labels the games, and tells `report` how many of how many are finished.
    pub fn run(
        &self,
        options: &JobOptions,
        report: &mut dyn FnMut(u64, u64),
    ) -> Result<Dataset<G>, GenerateError> {
        runner::run(self, options, report)
    }

    /// Labels the turn of `record` that follows its `history`.
    fn step(
        &self,
        record: &mut Record<G>,
        history: &mut Recorder<G>,
        player: &mut dyn Player<G>,
    ) -> Result<Option<Record<G>>, Fault> {
        let Some(turn) = record.turns_mut().nth(history.turns().len()) else {
            return Ok(Some(record.clone()));
        };
        if history.game().ply() >= self.from_ply
            && !history.must_pass()
            && let Some((best, label)) =
                self.teacher.search(player, history, history.game().key())?
        {
            turn.advice = (turn.dealt || best != turn.played()).then_some(best);
            if !matches!(turn.label, Some(Label::Exact(_))) {
                turn.label = label.or(turn.label);
            }
        }
        play(history, turn.played())?;
        Ok(None)
    }
}

impl<G: Game> Job<G> for Labelling<'_, G> {
    fn description(&self) -> serde_json::Value {
        json!({
            "kind": "label",
            "teacher": self.teacher.description(),
            "input": self.dataset.digest(),
            "from_ply": self.from_ply,
        })
    }

    fn games(&self) -> u64 {
        self.dataset.len() as u64
    }

    fn teacher(&self) -> &Teacher<G> {
        &self.teacher
    }

    fn source(&self, index: u64) -> &str {
        self.dataset.source(index as usize)
    }

    fn begin(&self, index: u64) -> Result<Draft<'_, G>, Fault> {
        let mut record = self.dataset.record(index as usize);
        let mut history = Recorder::new(record.start());
        Ok(Box::new(move |player| self.step(&mut record, &mut history, player)))
    }
}
