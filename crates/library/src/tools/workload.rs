//! What `bench` times. All of it comes from the demo's games, so it is the same everywhere.

use std::time::Instant;

use kifuforge_dataset::Dataset;
use kifuforge_search::Limits;

use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, ModelOf, demo_games};
use crate::learning::{Recipe, training};
use crate::players::EngineFactory;

/// Move generation is timed at the first depth with this many lines.
const PERFT_LINES: u64 = 10_000_000;
const SEARCHED_POSITIONS: usize = 40;
const SOLVED_POSITIONS: usize = 20;
const SOLVED_EMPTIES: u32 = 18;
const TRAINING_GAMES: usize = 2000;

/// How much of something was done in what time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Speed {
    /// What was timed, such as `search`.
    pub name: &'static str,
    /// What was counted, such as `nodes`.
    pub unit: &'static str,
    /// How many there were.
    pub count: u64,
    /// The time that they took.
    pub seconds: f64,
}

impl Speed {
    /// The count over the time.
    pub fn per_second(&self) -> f64 {
        self.count as f64 / self.seconds.max(1e-9)
    }
}

fn timed(name: &'static str, unit: &'static str, work: impl FnOnce() -> u64) -> Speed {
    let started = Instant::now();
    let count = work();
    Speed { name, unit, count, seconds: started.elapsed().as_secs_f64() }
}

pub(super) struct Workload<K: Kit> {
    model: ModelOf<K>,
    factory: EngineFactory<K>,
    games: Dataset<K>,
}

impl<K: Kit> Workload<K> {
    pub(super) fn new(model: ModelOf<K>) -> Result<Self> {
        Ok(Workload {
            factory: EngineFactory::of_model("bench", model.clone()),
            model,
            games: demo_games::<K>()?,
        })
    }

    pub(super) fn all(&self, limits: &Limits) -> Result<Vec<Speed>> {
        let mut speeds = vec![self.move_generation(), self.evaluation()];
        let middles = self.positions(|game, length| length / 4 + game % (length / 3 + 1));
        speeds.push(self.search("search", middles.take(SEARCHED_POSITIONS).collect(), limits));
        if self.factory.solver().is_some() {
            let ends = self.positions(|_, length| length.saturating_sub(SOLVED_EMPTIES as usize));
            let ends = ends.filter(|game| game.empties() == Some(SOLVED_EMPTIES));
            let mut limits = Limits::depth(1);
            limits.solve = Some(SOLVED_EMPTIES);
            speeds.push(self.search("solving", ends.take(SOLVED_POSITIONS).collect(), &limits));
        }
        speeds.push(self.training()?);
        Ok(speeds)
    }

    /// Searches each of the `positions` afresh, on one thread.
    pub(super) fn search(&self, name: &'static str, positions: Vec<K>, limits: &Limits) -> Speed {
        let mut engine = self.factory.engine(1);
        let nodes = |game| {
            engine.new_game(0);
            engine.analyse(game, limits).nodes
        };
        timed(name, "nodes", || positions.iter().map(nodes).sum())
    }

    fn move_generation(&self) -> Speed {
        let count = |depth| timed("moves", "lines", || (K::stages().perft)(&K::start(), depth));
        (1..10).map(count).find(|speed| speed.count >= PERFT_LINES).unwrap_or_else(|| count(10))
    }

    /// Scores every child of some positions, as the last ply of a search does.
    fn evaluation(&self) -> Speed {
        const REPEATS: usize = 50;
        let evaluator = self.model.evaluator();
        let mut positions: Vec<K> = self.positions(|_, length| length / 2).take(2000).collect();
        let mut score_children =
            |repeats| (K::stages().score_children)(&evaluator, &mut positions, repeats);
        // The first use of a phase works out its weights, which is not what is timed here.
        score_children(1);
        timed("evaluation", "positions", || score_children(REPEATS))
    }

    /// The default recipe, on all threads.
    fn training(&self) -> Result<Speed> {
        let (recipe, mut games) =
            (Recipe::default().parse::<K>(&Context::new())?, self.games.clone());
        games.retain(|game| game < TRAINING_GAMES);
        let started = Instant::now();
        let count = (K::stages().train)(&training::<K>(&games, &recipe), &mut |_| {})?.positions;
        Ok(Speed {
            name: "training",
            unit: "positions",
            count,
            seconds: started.elapsed().as_secs_f64(),
        })
    }

    /// One position of each game, after the turns that `turns` gives for its number and length.
    fn positions(&self, turns: impl Fn(usize, usize) -> usize) -> impl Iterator<Item = K> {
        self.games.records().enumerate().map(move |(number, record)| {
            let mut game = K::from_position(record.start());
            record
                .moves()
                .take(turns(number, record.turns().len()))
                .for_each(|mv| _ = game.play(mv));
            game
        })
    }
}
