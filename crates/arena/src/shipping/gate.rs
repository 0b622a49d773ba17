use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_game::FeatureSet;
use kifuforge_model::{Model, TrainingFiles};
use kifuforge_store::FileError;
use serde::{Deserialize, Serialize};

use super::card::Card;
use super::champions::{LockedChampions, name_of};
use crate::{ArenaError, Decision, Entrant, Match, MatchLog, MatchOptions, MatchRun, Openings};

/// The log of an unfinished gate, from which the same offer resumes.
const GATE_LOG: &str = ".gate.jsonl";

type EntrantMaker<'a, F> = dyn Fn(&Model<F>) -> Entrant<<F as FeatureSet>::Game> + 'a;

/// The match that a model must win against the champion.
#[doc(alias("gatekeeper", "promotion"))]
pub struct Gate<'a, F: FeatureSet> {
    seat: Box<EntrantMaker<'a, F>>,
    openings: &'a Openings<F::Game>,
    options: MatchOptions,
    notes: Vec<String>,
    files: TrainingFiles,
}

/// What became of a model at the [`Gate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ruling {
    /// It was shipped, as there was no champion.
    First,
    /// It was shipped, as it passed the test.
    Passed,
    /// It failed the test.
    Failed,
    /// The games or the openings ran out before the test was decided.
    Undecided,
    /// The match was stopped. The same offer resumes it.
    Interrupted,
    /// It is the champion already.
    AlreadyChampion,
}

impl Ruling {
    /// Whether the model has become the champion.
    pub fn is_shipped(self) -> bool {
        matches!(self, Ruling::First | Ruling::Passed)
    }
}

/// The outcome of [`Gate::offer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shipment {
    /// What became of the model.
    pub ruling: Ruling,
    /// The file of the champion afterwards.
    pub champion: PathBuf,
    /// The match of the model against the champion before, if one was needed.
    pub run: Option<MatchRun>,
}

impl<'a, F: FeatureSet> Gate<'a, F> {
    /// A gate at which `seat` makes an entrant of each model. The options must have an SPRT. Their
    /// log is not used: the gate keeps its own.
    pub fn new(
        seat: impl Fn(&Model<F>) -> Entrant<F::Game> + 'a,
        openings: &'a Openings<F::Game>,
        options: MatchOptions,
    ) -> Result<Self, ArenaError> {
        options.sprt.ok_or_else(|| ArenaError::settings("a gate needs an SPRT"))?;
        let (notes, files) = Default::default();
        Ok(Gate { seat: Box::new(seat), openings, options, notes, files })
    }

    /// Adds paragraphs to the model card, on the source of the data and its terms.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Gate { notes, ..self }
    }

    /// Names the files that the model was trained from, for the command on its card.
    pub fn with_files(self, files: TrainingFiles) -> Self {
        Gate { files, ..self }
    }

    /// Plays `model` against the champion, and on a pass makes it the champion. The lock ensures
    /// that the champion that it beats is the one that it replaces.
    pub fn offer(
        &self,
        model: &Model<F>,
        locked: &LockedChampions,
        mut progress: impl FnMut(&MatchLog),
    ) -> Result<Shipment, ArenaError> {
        self.decide(model, locked, &mut progress)
    }

    fn decide(
        &self,
        model: &Model<F>,
        locked: &LockedChampions,
        progress: &mut dyn FnMut(&MatchLog),
    ) -> Result<Shipment, ArenaError> {
        let Some(champion) = locked.champions().current()? else {
            let champion = self.publish(model, locked, None)?;
            return Ok(Shipment { ruling: Ruling::First, champion, run: None });
        };
        let holder = Model::<F>::load(&champion).map_err(ArenaError::DamagedChampion)?;
        if holder.digest() == model.digest() {
            return Ok(Shipment { ruling: Ruling::AlreadyChampion, champion, run: None });
        }
        let log = locked.champions().folder().join(GATE_LOG);
        let run = self.play([model, &holder], &log, progress)?;
        let ruling = match run.log.sprt().and_then(|state| state.decision) {
            Some(Decision::Passed) => Ruling::Passed,
            Some(Decision::Failed) => Ruling::Failed,
            None if run.log.is_complete() => Ruling::Undecided,
            None => return Ok(Shipment { ruling: Ruling::Interrupted, champion, run: Some(run) }),
        };
        let champion = if ruling.is_shipped() {
            self.publish(model, locked, Some(&run.log))?
        } else {
            champion
        };
        // A log that stays behind is replaced by the next gate.
        let _ = fs::remove_file(log);
        Ok(Shipment { ruling, champion, run: Some(run) })
    }

    fn play(
        &self,
        models: [&Model<F>; 2],
        log: &Path,
        progress: &mut dyn FnMut(&MatchLog),
    ) -> Result<MatchRun, ArenaError> {
        let entrant = |model: &Model<F>| {
            (self.seat)(model)
                .with_name(name_of::<F::Game>(model.digest()))
                .with_identity(model.digest().to_string())
        };
        let options = MatchOptions { log: Some(log.to_owned()), ..self.options.clone() };
        let contest = Match::new(models.map(entrant).into(), self.openings, options)?;
        if log.exists() && !MatchLog::load(log).is_ok_and(|found| found.plan() == contest.plan()) {
            fs::remove_file(log).map_err(FileError::writing(log))?;
        }
        contest.play(progress)
    }

    fn publish(
        &self,
        model: &Model<F>,
        locked: &LockedChampions,
        gate: Option<&MatchLog>,
    ) -> Result<PathBuf, FileError> {
        let name = name_of::<F::Game>(model.digest());
        let card = Card::new(&name, model, &self.files, &self.notes, gate);
        locked.promote(&name, &model.to_bytes(), &card.to_string(), gate)
    }
}
