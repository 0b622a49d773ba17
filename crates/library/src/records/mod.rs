//! Jobs that read records: into a dataset, into another format, or to describe them.

mod conversion;
mod ingest;
mod inspection;

pub use conversion::{Conversion, Converted};
pub use ingest::{Ingest, IngestResult};
pub use inspection::{Inspection, Overview, inspect};
