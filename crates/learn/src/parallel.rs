//! Parallel loops for code that is generic over the game.
//!
//! Each use of a rayon iterator compiles its own copy of rayon's splitting and joining, once for
//! every game. These loops share one copy.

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

/// Runs `work` on one of the pool's threads, where short parallel steps need not wake the caller.
pub(crate) fn in_pool(work: &mut (dyn FnMut() + Send)) {
    rayon::scope(|_| work());
}

fn on_threads(most: usize, work: &(dyn Fn() + Sync)) {
    let threads = rayon::current_num_threads().min(most);
    (0..threads).into_par_iter().with_max_len(1).for_each(|_| work());
}
