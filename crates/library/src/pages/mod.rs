//! Jobs that write pages for a browser.

mod judge;
mod opening_names;
mod page;
mod report;
mod review;
mod runs;
mod study;
mod verdicts;

pub(crate) use opening_names::OpeningNames;
pub use report::Report;
pub use review::{Review, Reviewed};
pub use study::{Studied, Study};
