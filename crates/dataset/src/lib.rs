//! Games and scored positions to learn from: packed in memory, kept in `.kfd` files, chosen and split.
//!
//! ```
//! use kifuforge_dataset::{Dataset, Ingester};
//! use kifuforge_game::conformance::random_game;
//! use kifuforge_othello::Othello;
//!
//! let mut ingester = Ingester::<Othello>::new();
//! for seed in [1, 2, 1] {
//!     ingester.add(random_game(seed));
//! }
//! assert_eq!(ingester.duplicates(), 1);
//!
//! let dataset = Dataset::<Othello>::from_bytes(ingester.finish().to_bytes())?;
//! assert_eq!(dataset.record(1), random_game(2));
//! # Ok::<(), kifuforge_store::FormatError>(())
//! ```

mod dataset;
mod file;
mod fingerprint;
mod ingester;
mod merge;
mod order;
mod overlap;
mod packing;
mod scored;
mod shuffle;
mod span;
mod split;
mod summary;
mod teachers;

pub use dataset::Dataset;
pub use file::{game_of_head, is_dataset};
pub use ingester::Ingester;
pub use scored::ScoredPositions;
pub use shuffle::{Drawn, Shuffled};
pub use span::{Span, SpanError};
pub use split::{Parts, Split, SplitBy, SplitError};
pub use summary::{Count, Phase, Results, Summary};
pub use teachers::{Teachers, TeachersError, UnmatchedName};
