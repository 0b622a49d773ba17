//! Parallel loops for code that is generic over the game.
//!
//! Each use of a rayon iterator compiles its own copy of rayon's splitting and joining, once for
//! every game. These loops share one copy.

use std::collections::VecDeque;
use std::sync::Mutex;

use rayon::prelude::*;

/// Calls `work` with each item, and with a state that `init` makes once on each thread.
pub(crate) fn for_each_init<I: ExactSizeIterator + Send, S>(
    items: I,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, I::Item) + Sync,
) {
    let (count, items) = (items.len(), Mutex::new(items));
    let next = || items.lock().ok()?.next();
    on_threads(count, &|| {
        let mut state = init();
        while let Some(item) = next() {
            work(&mut state, item);
        }
    });
}

/// Calls `work` with each item.
pub(crate) fn for_each<I: ExactSizeIterator + Send>(items: I, work: impl Fn(I::Item) + Sync) {
    for_each_init(items, || (), |(), item| work(item));
}

/// Like [`for_each_init`], and gives the results in the order of the items.
pub(crate) fn map_init<I: ExactSizeIterator + Send, S, R: Send>(
    items: I,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, I::Item) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    for_each_init(items.zip(&mut results), init, |state, (item, to)| *to = Some(work(state, item)));
    results.into_iter().flatten().collect()
}

/// The result of `work` for each item, in their order.
pub(crate) fn map<I: ExactSizeIterator + Send, R: Send>(
    items: I,
    work: impl Fn(I::Item) -> R + Sync,
) -> Vec<R> {
    map_init(items, || (), |(), item| work(item))
}

/// Calls `step` with each item in turn, round and round, until it says of each that it is done.
/// No thread waits for a round to end.
pub(crate) fn in_turns<T: Send>(items: &mut [T], step: impl Fn(&mut T) -> bool + Sync) {
    let (count, queue) = (items.len(), Mutex::new(VecDeque::from_iter(items)));
    let next = |unfinished| {
        let mut queue = queue.lock().ok()?;
        queue.extend(unfinished);
        queue.pop_front()
    };
    on_threads(count, &|| {
        let mut unfinished = None;
        while let Some(item) = next(unfinished.take()) {
            unfinished = (!step(item)).then_some(item);
        }
    });
}

/// Divides `items` among the threads. Later shares are smaller, so that all threads end together.
pub(crate) fn shrinking_shares<T>(mut items: &[T]) -> Vec<&[T]> {
    const LEAST: usize = 4;
    let parts = 2 * rayon::current_num_threads() - 1;
    let next = || items.split_off(..(items.len() / parts).max(LEAST).min(items.len()));
    std::iter::from_fn(next).take_while(|share| !share.is_empty()).collect()
}

/// Runs `work` on one of the pool's threads, where short parallel steps need not wake the caller.
pub(crate) fn in_pool(work: &mut (dyn FnMut() + Send)) {
    rayon::scope(|_| work());
}

fn on_threads(most: usize, work: &(dyn Fn() + Sync)) {
    let threads = rayon::current_num_threads().min(most);
    (0..threads).into_par_iter().with_max_len(1).for_each(|_| work());
}
