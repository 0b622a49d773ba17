//! The players of the page, and how they play below their strength.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use kifuforge_arena::Choice;
use kifuforge_game::{Recorder, Stop};
use kifuforge_search::{Analysis, Engine, Limits};

use crate::error::{Error, Result};
use crate::games::{GameName, Kit};
use crate::models::model_file;
use crate::players::{EngineFactory, Player};

/// How an opponent plays. It picks among its best moves by a softmax of their scores.
pub(super) struct Level {
    pub(super) name: &'static str,
    /// Without one, it thinks for [`FULL_TIME`].
    depth: Option<u32>,
    moves: usize,
    /// As a share of what a mistake loses.
    temperature: f32,
}

pub(super) const LEVELS: [Level; 7] = [
    Level { name: "1, for a first game", depth: Some(1), moves: usize::MAX, temperature: 25.0 },
    Level { name: "2, beginner", depth: Some(1), moves: usize::MAX, temperature: 4.0 },
    Level { name: "3, casual", depth: Some(1), moves: usize::MAX, temperature: 1.0 },
    Level { name: "4, club", depth: Some(2), moves: 5, temperature: 0.25 },
    Level { name: "5, strong", depth: Some(4), moves: 3, temperature: 0.1 },
    Level { name: "6, very strong", depth: Some(8), moves: 2, temperature: 0.03 },
    Level { name: "full strength", depth: None, moves: 1, temperature: 1.0 },
];

const FULL_TIME: Duration = Duration::from_secs(2);

/// No more engines than these wait for the next search, with their tables.
const IDLE_ENGINES: usize = 2;

pub(super) struct Opponent<K: Kit> {
    pub(super) player: Player,
    mind: Mind<K>,
    threads: usize,
    /// When its model was written.
    written: Option<SystemTime>,
}

#[allow(clippy::large_enum_variant, reason = "there are few, and they are made once")]
enum Mind<K: Kit> {
    Inside { factory: EngineFactory<K>, idle: Mutex<Vec<Box<dyn Engine<K>>>> },
    Outside(Mutex<Box<dyn kifuforge_arena::Player<K>>>),
}

impl<K: Kit> Opponent<K> {
    /// Loads the model, or starts the outside engine.
    pub(super) fn new(player: Player, threads: usize) -> Result<Self> {
        let written = written::<K>(&player);
        let mind = match player.is_outside() {
            true => {
                let mut engine = player.start::<K>(threads)?;
                engine.new_game(0).map_err(|fault| Error::new(fault).at(player.name()))?;
                Mind::Outside(Mutex::new(engine))
            }
            false => Mind::Inside { factory: player.factory()?, idle: Mutex::default() },
        };
        Ok(Opponent { player, mind, threads, written })
    }

    /// Whether a run has written another model since this one was loaded.
    pub(super) fn is_outdated(&self) -> bool {
        written::<K>(&self.player) != self.written
    }

    /// Whether it can score moves in the game's unit.
    pub(super) fn is_judge(&self) -> bool {
        matches!(&self.mind, Mind::Inside { factory, .. } if factory.scores_in_units && factory.is_deterministic)
    }

    /// Lends `work` an engine that no other call has.
    pub(super) fn with_engine<T>(&self, work: impl FnOnce(&mut dyn Engine<K>) -> T) -> Result<T> {
        let Mind::Inside { factory, idle } = &self.mind else {
            return Err(Error::new(format!(
                "{} only plays, and cannot analyse",
                self.player.name()
            )));
        };
        let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = lock().pop();
        let mut engine = waiting.unwrap_or_else(|| factory.engine(self.threads));
        let result = work(&mut *engine);
        let mut idle = lock();
        if idle.len() < IDLE_ENGINES {
            idle.push(engine);
        }
        Ok(result)
    }

    /// Limits of this `time`, with all its threads.
    pub(super) fn timed(&self, time: Duration) -> Limits {
        let mut limits = Limits::time(time);
        limits.threads = Some(self.threads);
        limits
    }

    /// Its move in `history` at `level`, or nothing if it resigns.
    pub(super) fn choose(
        &self,
        history: &Recorder<K>,
        level: &Level,
        luck: f64,
        stop: &Stop,
    ) -> Result<Option<K::Move>> {
        if history.game().outcome().is_some() {
            return Err(Error::new("the game is over"));
        }
        let mut limits = level.depth.map_or_else(|| self.timed(FULL_TIME), Limits::depth);
        if let Mind::Outside(engine) = &self.mind {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let choice = engine.choose(history, &limits);
            return match choice.map_err(|fault| Error::new(fault).at(self.player.name()))? {
                Choice::Move(mv, _) => Ok(Some(history.clone().play(mv)?.played())),
                _ => Ok(None),
            };
        }
        limits.lines = Some(level.moves.min(history.game().moves().len()));
        let analysis = self.with_engine(|engine| {
            // What deeper searches have left in its table would make it stronger than its level.
            engine.new_game(luck.to_bits());
            engine.think(history.game(), &limits, stop, &mut |_| {})
        })?;
        Ok(drawn::<K>(&analysis, level.temperature * K::JUDGING.mistake, luck))
    }
}

fn written<K: Kit>(player: &Player) -> Option<SystemTime> {
    let file = model_file(Path::new(&player.name()), GameName::of::<K>()).ok()?;
    file.metadata().and_then(|it| it.modified()).ok()
}

/// One of the moves of `analysis`. A move that scores a `temperature` less is e times less likely.
fn drawn<K: Kit>(analysis: &Analysis<K::Move>, temperature: f32, luck: f64) -> Option<K::Move> {
    let best = analysis.best()?;
    let weight = |score| f64::from(K::UNIT.of(score - best.score()) / temperature).exp();
    let mut left = luck * analysis.lines.iter().map(|line| weight(line.score())).sum::<f64>();
    let drawn = analysis.lines.iter().find(|line| {
        left -= weight(line.score());
        left < 0.0
    });
    Some(drawn.unwrap_or(best).first())
}
