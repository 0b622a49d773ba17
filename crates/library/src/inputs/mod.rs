//! Reads what a job is given: records, datasets, folders, archives and standard input.

mod dataset;
mod paths;
mod reader;
mod source;

pub use dataset::Dataset;
pub(crate) use dataset::TypedDataset;
pub use reader::Rejects;
pub(crate) use source::Ingested;
pub use source::Inputs;
