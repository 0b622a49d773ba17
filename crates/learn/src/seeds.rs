use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// What random numbers are drawn for. Each purpose has a stream of its own for every index, so
/// that no draw depends on which thread, shard or resumed run makes it.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    GameOrder = 0,
    Samples = 1,
    SampleOrder = 2,
    SelfPlay = 3,
    Generation = 4,
    ScoredSamples = 16,
    FirstWeights = 17,
}

pub(crate) fn generator(seed: u64, purpose: Purpose, index: u64) -> ChaCha8Rng {
    let words = [seed, purpose as u64, index, 0].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
}
