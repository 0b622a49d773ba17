//! A player within this process.

use std::collections::TryReserveError;
use std::sync::Arc;

use kifuforge_arena::Entrant;
use kifuforge_game::{Game, Solver, Stop};
use kifuforge_learn::Teacher;
use kifuforge_search::{Analysis, Engine, Limits, MateResult, RandomMover};

use crate::error::{Error, Result};
use crate::files::Kind;
use crate::games::{GameName, Kit, ModelEvaluator, ModelOf};
use crate::models::ModelRef;

/// Makes an engine whose solver has the given number of threads.
type MakeEngine<K> = Arc<dyn Fn(usize) -> Box<dyn Engine<K>> + Send + Sync>;

/// A model or a built-in player, from which any number of engines can be made. Each has the
/// game's solver, and the model's ProbCut margins.
#[derive(Clone)]
pub(crate) struct EngineFactory<K: Kit> {
    /// What results call it.
    pub(crate) name: String,
    /// Whether it always answers a position alike, given limits that do not involve time.
    pub(crate) is_deterministic: bool,
    /// Whether its estimates are in the game's unit, rather than on a scale of its own.
    pub(crate) scores_in_units: bool,
    pub(crate) model: Option<(ModelOf<K>, Arc<ModelEvaluator<K>>)>,
    make_engine: MakeEngine<K>,
}

impl<K: Kit> EngineFactory<K> {
    /// The built-in player of that name, or else the model.
    pub(crate) fn open(player: &ModelRef) -> Result<Self> {
        let name = player.name();
        if player.spec().is_some() {
            if name == "random" {
                let random = Self::new(name, Arc::new(|_| Box::new(RandomMover::new(0))));
                return Ok(EngineFactory { is_deterministic: false, ..random });
            }
            if let Some(found) = K::baselines().into_iter().find(|found| found.name == name) {
                let scores_in_units = found.scores_in_units;
                return Ok(EngineFactory { scores_in_units, ..Self::new(name, found.make_engine) });
            }
        }
        let prefixes = Vec::from_iter(K::PROTOCOLS.iter().map(|&(prefix, _)| prefix));
        let model = player.load::<K>();
        let model =
            model.map_err(|cause| no_player(player, cause, GameName::of::<K>(), &prefixes))?;
        Ok(Self::of_model(&name, model))
    }

    /// A search with `model`.
    pub(crate) fn of_model(name: &str, model: ModelOf<K>) -> Self {
        let evaluator = Arc::new(model.evaluator());
        let (shared, margins) = (evaluator.clone(), model.margins.clone());
        let make_engine: MakeEngine<K> = Arc::new(move |threads| {
            let solver = K::solver(Some(shared.clone()), threads);
            (K::stages().searcher)(shared.clone(), margins.clone(), solver)
        });
        EngineFactory { model: Some((model, evaluator)), ..Self::new(name.to_owned(), make_engine) }
    }

    fn new(name: String, make_engine: MakeEngine<K>) -> Self {
        EngineFactory {
            name,
            is_deterministic: true,
            scores_in_units: true,
            model: None,
            make_engine,
        }
    }

    /// Fails unless its scores can be taken as in the game's unit.
    pub(crate) fn into_judge(self) -> Result<Self> {
        if self.scores_in_units && self.is_deterministic {
            return Ok(self);
        }
        let refusal = Error::usage(format!("{} gives no scores in {}", self.name, K::UNIT.name()));
        Err(refusal.hint("name a model"))
    }

    /// The model that it plays with, if any.
    pub(crate) fn model(&self) -> Option<&ModelOf<K>> {
        self.model.as_ref().map(|(model, _)| model)
    }

    /// What tells it from every other player, whatever its file is called.
    pub(crate) fn identity(&self) -> String {
        self.model().map_or_else(|| self.name.clone(), |model| model.digest().to_string())
    }

    /// A new engine whose solver has `threads` threads. Its search has those of its limits.
    pub(crate) fn engine(&self, threads: usize) -> Box<dyn Engine<K>> {
        (self.make_engine)(threads)
    }

    /// An engine on one thread that answers at once when `stop` is requested. Its job must then
    /// drop the answer.
    pub(crate) fn stoppable_engine(&self, stop: &Stop) -> Box<dyn Engine<K>> {
        self.engine_for(&Limits::default(), stop)
    }

    /// The same, with as many threads for its solver as `limits` give its search.
    pub(crate) fn engine_for(&self, limits: &Limits, stop: &Stop) -> Box<dyn Engine<K>> {
        Box::new(Stoppable(self.engine(limits.thread_count()), stop.clone()))
    }

    /// It as it takes part in a match.
    pub(crate) fn entrant(&self, limits: Limits, stop: &Stop) -> Entrant<K> {
        let (own, same, stop) = (self.clone(), limits.clone(), stop.clone());
        let entrant = Entrant::engine(self.name.clone(), move || own.engine_for(&same, &stop))
            .with_limits(limits);
        entrant.with_identity(self.identity()).deterministic(self.is_deterministic)
    }

    /// It as a teacher, which knows when its scores are exact.
    pub(crate) fn teacher(&self, limits: Limits, stop: &Stop) -> Teacher<K> {
        // A limit on nodes or time may cut a solve short.
        let always_solves = self.solver().is_some() && limits.nodes.is_none() && !limits.is_timed();
        let exact_from = limits.solves_from().filter(|_| always_solves).unwrap_or(0);
        let mut teacher = Teacher::new(self.entrant(limits, stop));
        (teacher.has_estimates, teacher.exact_from) = (self.scores_in_units, exact_from);
        teacher
    }

    /// A new solver on one thread, if the game has one.
    pub(crate) fn solver(&self) -> Option<Box<dyn Solver<K>>> {
        K::solver(self.model.as_ref().map(|(_, evaluator)| evaluator.clone()), 1)
    }
}

/// What else the user may have meant by a `player` that failed to load as a model.
fn no_player(player: &ModelRef, cause: Error, game: GameName, prefixes: &[&str]) -> Error {
    let name = player.name();
    let Some(path) = player.spec().filter(|_| name != "default") else { return cause };
    let engines = Vec::from_iter(prefixes.iter().map(|prefix| format!("{prefix}:{name}")));
    let as_engine = |error: Error| match engines.is_empty() {
        true => error,
        false => error.hint(format!("if it is an engine, write {}", engines.join(" or "))),
    };
    if !path.exists() {
        let unknown = Error::new(format!("{name} is no file and no built-in player of {game}"));
        let built_in = game.baselines().join(", ");
        return as_engine(
            unknown.hint(format!("name a model, or one of default, random, {built_in}")),
        );
    }
    let is_foreign = path.is_file() && path.extension().is_none_or(|extension| extension != "kfm");
    if is_foreign && Kind::at(path).is_none() { as_engine(cause) } else { cause }
}

struct Stoppable<G: Game>(Box<dyn Engine<G>>, Stop);

impl<G: Game> Engine<G> for Stoppable<G> {
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        _stop: &Stop,
        report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        self.0.think(game, limits, &self.1, report)
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn allocate(&mut self, limits: &Limits) -> std::result::Result<(), TryReserveError> {
        self.0.allocate(limits)
    }

    fn find_mate(
        &mut self,
        game: &G,
        limits: &Limits,
        _stop: &Stop,
    ) -> Option<(MateResult<G::Move>, u64)> {
        self.0.find_mate(game, limits, &self.1)
    }
}
