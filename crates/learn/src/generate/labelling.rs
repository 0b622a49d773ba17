use kifuforge_arena::{Fault, Player};
use kifuforge_dataset::{Dataset, ScoredPositions};
use kifuforge_game::{Game, Label, Record, Recorder, ScoredPosition};
use kifuforge_store::Digest;
use serde_json::json;

use super::error::GenerateError;
use super::runner::{self, Draft, Job, JobOptions};
use super::selfplay::play;
use super::teacher::{Taught, Teacher};

/// Existing games and scored positions with a new teacher: each position gets its search's score,
/// and its search's move to be taught in place of the played one. An exact label is kept.
#[non_exhaustive]
#[doc(alias("rescoring", "distillation"))]
pub struct Labelling<'a, G: Game> {
    /// Who searches.
    pub teacher: Teacher<G>,
    /// The games and the scored positions.
    pub dataset: &'a Dataset<G>,
    /// Positions before this ply stay as they are.
    pub from_ply: usize,
}

impl<'a, G: Game> Labelling<'a, G> {
    /// A labelling of every position.
    pub fn new(teacher: Teacher<G>, dataset: &'a Dataset<G>) -> Self {
        Labelling { teacher, dataset, from_ply: 0 }
    }

    /// Labels the games and then the scored positions, and tells `report` how many of how many of
    /// both are finished.
    pub fn run(
        &self,
        options: &JobOptions,
        report: &mut dyn FnMut(u64, u64),
    ) -> Result<Dataset<G>, GenerateError> {
        runner::run(&Begun { labelling: self, input: self.dataset.try_digest()? }, options, report)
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
        if let Some((best, label)) =
            self.search(history, history.game().ply(), turn.label, player)?
        {
            turn.advice = (turn.dealt || best != turn.played()).then_some(best);
            turn.label = label;
        }
        play(history, turn.played())?;
        Ok(None)
    }

    /// The move and the label for the end of `history`, which is at this `ply` and had the label
    /// `old`, unless it stays as it is.
    fn search(
        &self,
        history: &Recorder<G>,
        ply: usize,
        old: Option<Label>,
        player: &mut dyn Player<G>,
    ) -> Result<Option<Taught<G::Move>>, Fault> {
        if ply < self.from_ply || history.must_pass() {
            return Ok(None);
        }
        let found = self.teacher.search(player, history, history.game().key())?;
        let exact = old.filter(|label| matches!(label, Label::Exact(_)));
        Ok(found.map(|(best, label)| (best, exact.or(label).or(old))))
    }
}

/// A labelling, and the checksum of its dataset.
struct Begun<'a, G: Game> {
    labelling: &'a Labelling<'a, G>,
    input: Digest,
}

impl<G: Game> Job<G> for Begun<'_, G> {
    fn description(&self) -> serde_json::Value {
        json!({
            "kind": "label",
            "teacher": self.teacher().description(),
            "input": self.input,
            "from_ply": self.labelling.from_ply,
        })
    }

    fn games(&self) -> u64 {
        self.labelling.dataset.len() as u64
    }

    fn teacher(&self) -> &Teacher<G> {
        &self.labelling.teacher
    }

    fn source(&self, index: u64) -> &str {
        self.labelling.dataset.source(index as usize)
    }

    fn begin(&self, index: u64) -> Result<Draft<'_, G>, Fault> {
        let mut record = self.labelling.dataset.record(index as usize);
        let mut history = Recorder::new(record.start());
        Ok(Box::new(move |player| self.labelling.step(&mut record, &mut history, player)))
    }

    fn scored(&self) -> Option<&ScoredPositions<G>> {
        Some(&self.labelling.dataset.scored)
    }

    fn relabel(
        &self,
        scored: &mut ScoredPosition<G>,
        player: &mut dyn Player<G>,
    ) -> Result<(), Fault> {
        let history = Recorder::<G>::new(scored.position);
        if history.game().outcome().is_none()
            && let Some((best, label)) =
                self.labelling.search(&history, scored.ply(), scored.label, player)?
        {
            (scored.taught, scored.label) = (Some(best), label);
        }
        Ok(())
    }
}
