//! Models: opening them, looking into them, and carrying them to and from other programs.

mod arrays;
mod description;
mod export;
mod import;
mod model;
mod reference;
mod scoring;
mod yaneuraou;

pub use description::ModelDescription;
pub use export::{Export, ExportFormat};
pub use import::Import;
pub use model::Model;
pub use reference::ModelRef;
pub(crate) use reference::model_file;
pub use scoring::Scoring;
