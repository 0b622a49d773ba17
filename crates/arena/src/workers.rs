//! The one scheduler of games: jobs on several threads, each with players of its own.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use kifuforge_game::Stop;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::error::ArenaError;

/// The random numbers of job number `index`: the same on any thread and in any shard.
pub(crate) fn job_rng(seed: u64, index: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(index.wrapping_add(1));
    rng
}

/// Hands `jobs` out in order to a worker on each thread, and gives `collect` their results as they
/// come. The first error ends it, as does a break from `collect`. Workers learn of that by a [`Stop`].
pub(crate) fn share_out<Job, Done: Send + 'static, Worker>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    make_worker: impl Fn(Stop) -> Worker + Sync,
    mut collect: impl FnMut(Done) -> Result<ControlFlow<()>, ArenaError>,
) -> Result<(), ArenaError>
where
    Worker: FnMut(Job) -> Result<Done, ArenaError>,
{
    let threads = threads.clamp(1, jobs.size_hint().1.unwrap_or(usize::MAX).max(1));
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.next();
    let work = |ended: &Stop, send: &dyn Fn(Message)| {
        let mut worker = make_worker(ended.clone());
        while let Some(job) = next_job().filter(|_| !ended.is_requested()) {
            send(worker(job).map(|done| Box::new(done) as _));
        }
    };
    run_threads(threads, &work, &mut |done| {
        collect(*done.downcast().expect("workers send a `Done`"))
    })
}

/// Like `share_out`, but jobs are numbered and `collect` gets the results in that order.
pub fn share_out_in_order<Job, Done: Send + 'static, Worker>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    make_worker: impl Fn() -> Worker + Sync,
    mut collect: impl FnMut(Done) -> ControlFlow<()>,
) -> Result<(), ArenaError>
where
    Worker: FnMut(u64, Job) -> Result<Done, ArenaError>,
{
    let make_numbering = |_| {
        let mut worker = make_worker();
        move |(number, job)| Ok((number, Box::new(worker(number, job)?) as Erased))
    };
    let (mut early, mut next) = (BTreeMap::new(), 0_u64);
    share_out(threads, (0..).zip(jobs), make_numbering, |(number, done)| {
        early.insert(number, done);
        while let Some(done) = early.remove(&next) {
            next += 1;
            if collect(*done.downcast().expect("workers send a `Done`")).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// A result without its type, so that threads, channels and maps are compiled only once.
type Erased = Box<dyn Any + Send>;
type Message = Result<Erased, ArenaError>;
type Work<'a> = dyn Fn(&Stop, &dyn Fn(Message)) + Sync + 'a;

fn run_threads(
    threads: usize,
    work: &Work,
    collect: &mut dyn FnMut(Erased) -> Result<ControlFlow<()>, ArenaError>,
) -> Result<(), ArenaError> {
    let ended = &Stop::default();
    let (sender, results) = mpsc::sync_channel(64 * threads);
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            // Sending fails only once the results are no longer wanted.
            scope.spawn(move || {
                work(ended, &|done| sender.send(done).unwrap_or_else(|_| ended.request()))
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

/// One thread for each core.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
