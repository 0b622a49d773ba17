//! Jobs on several threads, each with players of its own.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use kifuforge_game::Stop;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::ArenaError;

/// The chance of job number `index`: the same on any thread and in any shard.
pub(crate) fn chance(seed: u64, index: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(index.wrapping_add(1));
    rng
}

/// Hands `jobs` out in order to a worker on each thread, and gives `collect` their results as they
/// come. All ends with the first error or when `collect` breaks; `hire` is told of that by a [`Stop`].
pub(crate) fn share_out<Job, Done: Send, Worker>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    hire: impl Fn(Stop) -> Worker + Sync,
    mut collect: impl FnMut(Done) -> Result<ControlFlow<()>, ArenaError>,
) -> Result<(), ArenaError>
where
    Worker: FnMut(Job) -> Result<Done, ArenaError>,
{
    let threads = threads.clamp(1, jobs.size_hint().1.unwrap_or(usize::MAX).max(1));
    let (jobs, ended) = (Mutex::new(jobs), Stop::default());
    let next_job = || jobs.lock().ok()?.next().filter(|_| !ended.is_requested());
    let (sender, results) = mpsc::sync_channel(64 * threads);
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (hire, next_job, ended) = (&hire, &next_job, &ended);
            scope.spawn(move || {
                let worker = hire(ended.clone());
                std::iter::from_fn(next_job).map(worker).try_for_each(|done| sender.send(done).ok())
            });
        }
        let drain = || {
            for done in results {
                if collect(done?)?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let outcome = drain();
        ended.request();
        outcome
    })
}

/// Like [`share_out`], but jobs are numbered and `collect` gets the results in that order.
pub(crate) fn share_out_in_order<Job, Done: Send, Worker>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    hire: impl Fn() -> Worker + Sync,
    mut collect: impl FnMut(Done) -> ControlFlow<()>,
) -> Result<(), ArenaError>
where
    Worker: FnMut(u64, Job) -> Result<Done, ArenaError>,
{
    let hire_numbering = |_| {
        let mut worker = hire();
        move |(number, job)| Ok((number, worker(number, job)?))
    };
    let (mut early, mut next) = (BTreeMap::new(), 0_u64);
    share_out(threads, (0..).zip(jobs), hire_numbering, |(number, done)| {
        early.insert(number, done);
        while let Some(done) = early.remove(&next) {
            next += 1;
            if collect(done).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// One thread for each core.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
