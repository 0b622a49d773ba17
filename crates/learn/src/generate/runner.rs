//! Runs a job's games on all threads, and keeps what is finished.

use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use kifuforge_arena::{Fault, Player, Shard};
use kifuforge_dataset::Dataset;
use kifuforge_game::{Game, Record, Stop};
use rayon::prelude::*;

use super::origin::Origin;
use super::parts::Parts;
use super::{GenerateError, Teacher};

/// A kill loses about this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Batches grow until they take this long, so that threads seldom wait for each other.
const BATCH_TIME: Duration = Duration::from_millis(1500);

/// The most games that one thread makes at a time.
const LARGEST_GROUP: u64 = 256;

/// A teacher that faults is restarted and asked again, so many times in all.
const ATTEMPTS: usize = 3;

/// Which part of a job to do, and where to keep it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JobOptions<'a> {
    /// The dataset to write. Until it is whole, finished games are kept in a folder of the same
    /// name with `.parts` added. If the file is the job's result already, nothing is done.
    pub output: Option<&'a Path>,
    /// The part of the job.
    pub shard: Shard,
    /// Ends the work after the games in hand.
    pub stop: Stop,
}

/// The whole job, in memory.
impl Default for JobOptions<'_> {
    fn default() -> Self {
        JobOptions { output: None, shard: Shard::WHOLE, stop: Stop::default() }
    }
}

/// Something that makes one game for each index.
pub(super) trait Job<G: Game>: Sync {
    /// All that the games depend on.
    fn description(&self) -> serde_json::Value;
    fn games(&self) -> u64;
    fn teacher(&self) -> &Teacher<G>;
    fn source(&self, index: u64) -> &str;
    /// A game in the making.
    type Draft;

    fn begin(&self, index: u64) -> Result<Self::Draft, Fault>;
    /// Works on the next turn, and gives the game once it is done. What it does must not depend
    /// on what `player` was asked before.
    fn step(
        &self,
        draft: &mut Self::Draft,
        player: &mut dyn Player<G>,
    ) -> Result<Option<Record<G>>, Fault>;
}

/// Does the `work`, and tells `report` how many of how many games are finished.
pub(super) fn run<G: Game>(
    job: &impl Job<G>,
    work: &JobOptions,
    report: &mut dyn FnMut(u64, u64),
) -> Result<Dataset<G>, GenerateError> {
    let origin = Origin { job: job.description(), games: job.games(), shard: work.shard };
    let parts = work.output.map(Parts::beside);
    let earlier =
        work.output.filter(|path| path.is_file()).and_then(|path| Dataset::load(path).ok());
    let dataset = match earlier.filter(|earlier| Origin::of(earlier).as_ref() == Some(&origin)) {
        Some(finished) => finished,
        None => {
            let runner = Runner { job, origin: origin.clone(), work, idle: Mutex::default() };
            let dataset = runner.run(parts.as_ref(), report)?;
            work.output.map(|path| dataset.save(path)).transpose()?;
            dataset
        }
    };
    parts.inspect(|parts| parts.remove::<G>(&origin));
    Ok(dataset)
}

struct Runner<'a, G: Game, J> {
    job: &'a J,
    origin: Origin,
    work: &'a JobOptions<'a>,
    /// Players between games. They are kept because an outside engine is slow to start.
    idle: Mutex<Vec<Box<dyn Player<G>>>>,
}

impl<G: Game, J: Job<G>> Runner<'_, G, J> {
    fn run(
        &self,
        parts: Option<&Parts>,
        report: &mut dyn FnMut(u64, u64),
    ) -> Result<Dataset<G>, GenerateError> {
        let mut all = match parts {
            Some(parts) => parts.load(&self.origin)?,
            None => self.origin.empty_dataset(),
        };
        let Range { start, end } = self.origin.indices();
        let mut size = rayon::current_num_threads() as u64;
        while (all.len() as u64) < end - start {
            let (mut part, began) = (self.origin.empty_dataset(), Instant::now());
            let mut next = start + all.len() as u64;
            let mut failure = None;
            while next < end && failure.is_none() && began.elapsed() < SAVE_INTERVAL {
                report(next - start, end - start);
                let (batch, timer) = (next..end.min(next + size), Instant::now());
                next = batch.end;
                failure = self.add_games(batch, &mut part).err();
                size *= if timer.elapsed() < BATCH_TIME { 2 } else { 1 };
            }
            if let Some(parts) = parts.filter(|_| !part.is_empty()) {
                parts.add(all.len(), &part)?;
            }
            all.append(part);
            if let Some(failure) = failure {
                return Err(failure);
            }
        }
        Ok(all)
    }

    /// Adds the games of `batch` up to the first that was not finished.
    fn add_games(&self, batch: Range<u64>, part: &mut Dataset<G>) -> Result<(), GenerateError> {
        let size = (batch.end - batch.start).div_ceil(4 * rayon::current_num_threads() as u64);
        let size = size.min(LARGEST_GROUP);
        let groups: Vec<_> = batch
            .clone()
            .step_by(size as usize)
            .map(|first| first..batch.end.min(first + size))
            .collect();
        let made: Vec<_> =
            groups.into_par_iter().with_max_len(1).map(|group| self.make(group)).collect();
        made.into_iter().try_for_each(|games| games.map(|games| part.append(games)))
    }

    /// The games of `group`, by a player that is replaced if it faults.
    fn make(&self, group: Range<u64>) -> Result<Dataset<G>, GenerateError> {
        if self.work.stop.is_requested() {
            let Range { start, end } = self.origin.indices();
            return Err(GenerateError::Interrupted {
                done: group.start - start,
                total: end - start,
            });
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let entrant = &self.job.teacher().entrant;
        let attempt = || {
            let waiting = idle().pop();
            let mut player = waiting.map_or_else(|| entrant.player(), Ok)?;
            let games = self.make_in_step(group.clone(), &mut *player)?;
            idle().push(player);
            Ok(games)
        };
        let games = (1..ATTEMPTS).fold(attempt(), |games, _| games.or_else(|_| attempt()));
        games
            .map_err(|cause| GenerateError::Teacher { name: entrant.profile().name.clone(), cause })
    }

    /// The games advance together, a turn at a time, so that the weights of one phase stay in
    /// the processor's cache while they are needed.
    fn make_in_step(
        &self,
        group: Range<u64>,
        player: &mut dyn Player<G>,
    ) -> Result<Dataset<G>, Fault> {
        let begin = |index| Ok((self.job.begin(index)?, None));
        let mut games: Vec<_> = group.clone().map(begin).collect::<Result<_, Fault>>()?;
        while games.iter().any(|(_, record)| record.is_none()) {
            for (draft, record) in games.iter_mut().filter(|(_, record)| record.is_none()) {
                *record = self.job.step(draft, player)?;
            }
        }
        let mut dataset = Dataset::new();
        for (index, record) in group.zip(games.iter().flat_map(|(_, record)| record)) {
            dataset.set_source(self.job.source(index));
            dataset.push(record);
        }
        Ok(dataset)
    }
}
