use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// Uses the generator's raw numbers, which unlike `rand`'s own shuffle never change.
pub(crate) fn shuffled<T>(mut items: Vec<T>, seed: u64) -> Vec<T> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for last in (1..items.len()).rev() {
        items.swap(last, (rng.next_u64() % (last as u64 + 1)) as usize);
    }
    items
}
