//! Reads what a job is given: records, datasets, folders, archives and standard input.

mod dataset;
mod paths;
mod reader;
mod record;
mod rejects;
mod source;

pub use dataset::Dataset;
pub(crate) use dataset::{TypedDataset, contents, entries};
pub(crate) use reader::Entry;
pub use record::GameRecord;
pub(crate) use rejects::LISTED_REJECTS;
pub use rejects::Rejects;
pub use source::Inputs;
pub(crate) use source::{Ingested, note_duplicates};
