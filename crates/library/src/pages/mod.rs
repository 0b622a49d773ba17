//! Jobs that write pages for a browser.

mod page;
mod report;
mod review;
mod runs;

pub use report::Report;
pub use review::{Review, Reviewed};
