//! How kifuforge keeps files: sealed with a magic, a version and a checksum, and never half
//! written.
//!
//! ```
//! use kifuforge_store::Format;
//!
//! const NOTE: Format = Format::new("note", *b"KIFUNOTE", 1);
//! let mut bytes = NOTE.seal(&[b"hello"]);
//! assert_eq!(NOTE.open(&bytes)?.payload, b"hello");
//!
//! bytes.pop();
//! assert!(NOTE.open(&bytes).unwrap_err().to_string().contains("cut short"));
//! # Ok::<(), kifuforge_store::FormatError>(())
//! ```

mod atomic;
mod digest;
mod error;
mod format;
mod lock;
mod nameless;
mod shared;
mod stream;

pub use atomic::{check_writable, folder_of, read, write_atomically};
pub use digest::Digest;
pub use error::{FileError, FormatError};
pub use format::{Format, Opened};
pub use lock::Lock;
pub use shared::SharedFile;
pub use stream::Unsealer;
