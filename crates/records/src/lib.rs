//! Reads game records as people have them, and writes them for other programs.
//!
//! Folders, archives, encodings and limits are handled alike for every game. What differs is a
//! game's [`Formats`]. Each game is replayed, so it arrives legal or as a [`Reject`].
//!
//! ```
//! use kifuforge_records::{Input, othello};
//!
//! let input = Input::bytes("club.txt", b"F5 d6 2. C3\nf5d6a1\n");
//! let read = othello::formats().read_all(input)?;
//! assert_eq!(othello::transcript(&read.games[0]), "f5d6c3");
//! assert_eq!(
//!     read.rejects[0].to_string(),
//!     "club.txt, game 2 (line 2): move 3, a1, flips no disc"
//! );
//! # Ok::<(), kifuforge_records::ReadError>(())
//! ```

mod collector;
mod draft;
mod error;
mod fault;
mod formats;
mod glance;
mod input;
mod limits;
pub mod othello;
mod peeked;
mod plain;
mod positions;
pub mod shogi;
mod sink;
mod text;
mod walk;
mod window;
mod writer;

pub use collector::{Collected, Collector, Place, Reject, Warning};
pub use error::ReadError;
pub use fault::{Cause, Fault};
pub use formats::Formats;
pub use glance::Glance;
pub use input::Input;
pub use writer::{WriteError, Writer};
