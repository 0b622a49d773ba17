//! The `.kfc` file: all that a training needs to resume as if it had never stopped.
//!
//! The payload is the header's length as a `u32`, the header in JSON, the weights, and the
//! optimiser's sums, both as little-endian `f32`.

use std::path::Path;

use kifuforge_store::{Digest, FileError, Format, FormatError};
use serde::{Deserialize, Serialize};

use crate::learner::Learner;
use crate::{Metrics, TrainError};

const FORMAT: Format = Format::new("checkpoint", *b"KIFUCKPT", 1);

/// How far a training has come.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunState {
    /// The hash of all that the training depends on.
    pub(crate) job: Digest,
    pub(crate) rounds_done: usize,
    #[serde(rename = "lessons_seen")]
    pub(crate) samples_seen: u64,
    pub(crate) metrics: Metrics,
}

pub(crate) fn save<const K: usize>(
    path: &Path,
    state: &RunState,
    learner: &Learner<K>,
) -> Result<(), FileError> {
    let header = serde_json::to_vec(state).expect("a state is plain data");
    let floats = [&learner.weights.rows, &learner.optimiser.squares].map(|rows| {
        rows.get().as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()
    });
    FORMAT.save(path, &[&(header.len() as u32).to_le_bytes(), &header, &floats[0], &floats[1]])
}

/// Puts the state in the file at `path` into `learner`, if the file is that of `job`.
pub(crate) fn load<const K: usize>(
    path: &Path,
    job: Digest,
    learner: &mut Learner<K>,
) -> Result<RunState, TrainError> {
    let file = kifuforge_store::read(path)?;
    let (state, floats) = parse(&file).map_err(|cause| cause.in_file(path))?;
    if state.job != job {
        return Err(TrainError::ForeignCheckpoint(path.to_owned()));
    }
    let weights = learner.weights.rows.get_mut().as_flattened_mut();
    let squares = learner.optimiser.squares.get_mut().as_flattened_mut();
    if floats.len() != 4 * (weights.len() + squares.len()) {
        return Err(FormatError::content("its weights do not fit the recipe").in_file(path).into());
    }
    for (value, bytes) in weights.iter_mut().chain(squares).zip(floats.as_chunks().0) {
        *value = f32::from_le_bytes(*bytes);
    }
    learner.seen = state.samples_seen;
    Ok(state)
}

fn parse(file: &[u8]) -> Result<(RunState, &[u8]), FormatError> {
    let (header, floats) = FORMAT.open(file)?.split_header()?;
    Ok((serde_json::from_slice(header).map_err(FormatError::content)?, floats))
}
