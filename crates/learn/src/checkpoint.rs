//! The `.kfc` file: all that a training needs to resume as if it had never stopped.
//!
//! The payload is the header's length as a `u32`, the header in JSON, the weights, and the
//! optimiser's state, both as little-endian `f32`.

use std::path::Path;

use kifuforge_store::{Digest, FileError, Format, FormatError};
use serde::{Deserialize, Serialize};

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

pub(crate) fn save(path: &Path, state: &RunState, floats: &[&mut [f32]]) -> Result<(), FileError> {
    let header = serde_json::to_vec(state).expect("a state is plain data");
    let mut bytes = Vec::with_capacity(4 * floats.iter().map(|part| part.len()).sum::<usize>());
    for part in floats {
        bytes.extend(part.iter().flat_map(|value| value.to_le_bytes()));
    }
    FORMAT.save(path, &[&(header.len() as u32).to_le_bytes(), &header, &bytes])
}

/// Puts the numbers in the file at `path` into `floats`, if the file is that of `job`.
pub(crate) fn load(
    path: &Path,
    job: Digest,
    floats: Vec<&mut [f32]>,
) -> Result<RunState, TrainError> {
    let file = kifuforge_store::read(path)?;
    let (state, bytes) = parse(&file).map_err(|cause| cause.in_file(path))?;
    if state.job != job {
        return Err(TrainError::ForeignCheckpoint(path.to_owned()));
    }
    if bytes.len() != 4 * floats.iter().map(|part| part.len()).sum::<usize>() {
        return Err(FormatError::content("its weights do not fit the recipe").in_file(path).into());
    }
    for (value, bytes) in floats.into_iter().flatten().zip(bytes.as_chunks().0) {
        *value = f32::from_le_bytes(*bytes);
    }
    Ok(state)
}

fn parse(file: &[u8]) -> Result<(RunState, &[u8]), FormatError> {
    let (header, floats) = FORMAT.open(file)?.split_header()?;
    Ok((serde_json::from_slice(header).map_err(FormatError::content)?, floats))
}
