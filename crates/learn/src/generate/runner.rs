//! Runs a job's games on all threads, and keeps what is finished.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use kifuforge_arena::{Fault, Player, Shard, share_out_in_order};
use kifuforge_dataset::{Dataset, ScoredPositions};
use kifuforge_game::{Game, Record, ScoredPosition, Stop};

use super::error::GenerateError;
use super::origin::Origin;
use super::parts::Parts;
use super::teacher::Teacher;

/// A kill loses about this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Groups of games grow until one takes this long. Larger ones are faster, and a stop drops them.
const GROUP_TIME: Duration = Duration::from_secs(1);

/// The most games that one thread makes at a time.
const LARGEST_GROUP: u64 = 256;

/// A teacher that faults is restarted and asked again, up to this many times in all.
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
    /// Ends the work after the moves in hand. Unfinished games are dropped.
    pub stop: Stop,
}

/// The whole job, in memory.
impl Default for JobOptions<'_> {
    fn default() -> Self {
        JobOptions { output: None, shard: Shard::WHOLE, stop: Stop::default() }
    }
}

/// Something that makes one game for each index, and perhaps labels scored positions after them.
pub(super) trait Job<G: Game>: Sync {
    /// All that the games depend on.
    fn description(&self) -> serde_json::Value;
    fn games(&self) -> u64;
    fn teacher(&self) -> &Teacher<G>;
    fn source(&self, index: u64) -> &str;
    fn begin(&self, index: u64) -> Result<Draft<'_, G>, Fault>;

    fn scored(&self) -> Option<&ScoredPositions<G>> {
        None
    }

    fn relabel(
        &self,
        _scored: &mut ScoredPosition<G>,
        _player: &mut dyn Player<G>,
    ) -> Result<(), Fault> {
        Ok(())
    }
}

/// An unfinished game. Each call works on its next turn, and gives the game once it is done. What
/// it does must not depend on what the player was asked before.
pub(super) type Draft<'a, G> =
    Box<dyn FnMut(&mut dyn Player<G>) -> Result<Option<Record<G>>, Fault> + 'a>;

/// Does the `job`, and tells `report` how many of how many games are finished.
pub(super) fn run<G: Game>(
    job: &dyn Job<G>,
    options: &JobOptions,
    report: &mut dyn FnMut(u64, u64),
) -> Result<Dataset<G>, GenerateError> {
    let games = job.games() + job.scored().map_or(0, ScoredPositions::len);
    let origin = Origin { job: job.description(), games, shard: options.shard };
    let parts = options.output.map(Parts::beside);
    let earlier =
        options.output.filter(|path| path.is_file()).and_then(|path| Dataset::load(path).ok());
    let dataset = match earlier.filter(|earlier| Origin::of(earlier).as_ref() == Some(&origin)) {
        Some(finished) => finished,
        None => {
            let dataset = make_missing(job, &origin, parts.as_ref(), &options.stop, report)?;
            options.output.map(|path| dataset.save(path)).transpose()?;
            dataset
        }
    };
    parts.inspect(|parts| parts.remove::<G>(&origin));
    Ok(dataset)
}

/// All games of the shard: those in its `parts`, and the rest, which are saved there as they come.
fn make_missing<G: Game>(
    job: &dyn Job<G>,
    origin: &Origin,
    parts: Option<&Parts>,
    stop: &Stop,
    report: &mut dyn FnMut(u64, u64),
) -> Result<Dataset<G>, GenerateError> {
    let mut all = parts.map_or_else(|| Ok(origin.empty_dataset()), |parts| parts.load(origin))?;
    let (Range { start, end }, mut done) = (origin.indices(), all.entries());
    let (total, threads, size) = (end - start, rayon::current_num_threads(), &AtomicU64::new(1));
    report(done, total);

    let groups = groups(start + done..end, threads, size).take_while(|_| !stop.is_requested());
    let make_worker = || {
        // The player is kept between groups, because an outside engine is slow to start.
        let mut player = None;
        move |_, group: Range<u64>| {
            let (began, doubled) = (Instant::now(), 2 * (group.end - group.start));
            let games = make_with_retries(job, group, &mut player, stop);
            if began.elapsed() < GROUP_TIME {
                size.fetch_max(doubled.min(LARGEST_GROUP), Ordering::Relaxed);
            }
            Ok(games)
        }
    };
    let mut save = |part: &mut Dataset<G>| -> Result<(), GenerateError> {
        let part = std::mem::replace(part, origin.empty_dataset());
        parts
            .filter(|_| part.entries() > 0)
            .map(|parts| parts.add(all.entries(), &part))
            .transpose()?;
        all.append(part);
        Ok(all.scored.spill()?)
    };
    let (mut part, mut saved, mut outcome) = (origin.empty_dataset(), Instant::now(), Ok(()));
    let mut add = |games: Dataset<G>| {
        done += games.entries();
        part.append(games);
        report(done, total);
        if saved.elapsed() > SAVE_INTERVAL {
            save(&mut part)?;
            saved = Instant::now();
        }
        Ok(())
    };
    let scheduled = share_out_in_order(threads, groups, make_worker, |games| {
        let Some(games) = games.transpose() else { return ControlFlow::Break(()) };
        outcome = games.and_then(&mut add);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    scheduled.expect("workers pass their errors on as results");
    outcome.and(save(&mut part))?;
    if stop.is_requested() { Err(GenerateError::Interrupted { done, total }) } else { Ok(all) }
}

/// Divides `games` into groups of the current `size`. The last groups are smaller, so that all
/// threads finish together.
fn groups(
    mut games: Range<u64>,
    threads: usize,
    size: &AtomicU64,
) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let share = games.end.saturating_sub(games.start).div_ceil(2 * threads as u64);
        let group = games.start..games.start + share.min(size.load(Ordering::Relaxed));
        games.start = group.end;
        (!group.is_empty()).then_some(group)
    })
}

/// The games and scored positions of `group`, by the `kept` player or a new one. A player that faults is replaced.
fn make_with_retries<G: Game>(
    job: &dyn Job<G>,
    group: Range<u64>,
    kept: &mut Option<Box<dyn Player<G>>>,
    stop: &Stop,
) -> Result<Option<Dataset<G>>, GenerateError> {
    let entrant = &job.teacher().entrant;
    let (edges, count) = ([group.start, group.end], job.games());
    let ([start, end], [first, last]) =
        (edges.map(|at| at.min(count)), edges.map(|at| at.saturating_sub(count)));
    let unlabelled = job.scored().map_or(Ok(Vec::new()), |scored| scored.read(first..last))?;
    let mut attempt = || {
        let mut player = kept.take().map_or_else(|| entrant.player(), Ok)?;
        let games = make_in_step(job, start..end, &mut *player, stop)?;
        let mut labelled = unlabelled.clone();
        for scored in labelled.iter_mut().take_while(|_| !stop.is_requested()) {
            job.relabel(scored, &mut *player)
                .or_else(|fault| stop.is_requested().then_some(()).ok_or(fault))?;
        }
        *kept = Some(player);
        Ok(games
            .filter(|_| labelled.is_empty() || !stop.is_requested())
            .map(|games| (games, labelled)))
    };
    let made = (1..ATTEMPTS).fold(attempt(), |made, _| made.or_else(|_| attempt()));
    let made = made
        .map_err(|cause| GenerateError::Teacher { name: entrant.profile().name.clone(), cause })?;
    let Some((mut dataset, labelled)) = made else { return Ok(None) };
    if let Some(input) = job.scored() {
        for (index, scored) in (first..).zip(&labelled) {
            dataset.scored.push(scored, input.source(index))?;
        }
    }
    Ok(Some(dataset))
}

/// On a board that fills up, the games advance together, a turn at a time, so that the weights of
/// one phase stay in the processor's cache. Otherwise the next turn of the same game needs those.
fn make_in_step<G: Game>(
    job: &dyn Job<G>,
    group: Range<u64>,
    player: &mut dyn Player<G>,
    stop: &Stop,
) -> Result<Option<Dataset<G>>, Fault> {
    let begin = |index| Ok((job.begin(index)?, None));
    let mut games: Vec<_> = group.clone().map(begin).collect::<Result<_, Fault>>()?;
    let together = if G::start().empties().is_some() { games.len() } else { 1 };
    while games.iter().any(|(_, record)| record.is_none()) {
        let unfinished = games.iter_mut().filter(|(_, record)| record.is_none());
        for (draft, record) in unfinished.take(together) {
            let step = draft(player);
            // The stop may have cut the search short, or ended an outside engine.
            if stop.is_requested() {
                return Ok(None);
            }
            *record = step?;
        }
    }
    let mut dataset = Dataset::new();
    for (index, record) in group.zip(games.iter().flat_map(|(_, record)| record)) {
        dataset.set_source(job.source(index));
        dataset.push(record);
    }
    Ok(Some(dataset))
}
