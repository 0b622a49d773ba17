//! The encoding of a book's header: the one place that uses `bincode`.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

use kifuforge_store::FormatError;

/// Without a limit, a forged length of a few bytes would make the decoder abort the process.
const LIMIT: usize = 256 << 20;

fn settings() -> impl Config {
    config::standard().with_limit::<LIMIT>()
}

/// Appends the encoding of `value` to `bytes`.
///
/// # Panics
/// If `value` has a part of unknown length, such as a flattened struct.
pub(super) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, settings())
        .expect("plain data encodes into memory");
}

/// Decodes a value from the front of `bytes`, and moves `bytes` past it.
pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, FormatError> {
    let (value, length) =
        bincode::serde::decode_from_slice(bytes, settings()).map_err(FormatError::content)?;
    *bytes = &bytes[length..];
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forged_length_is_refused_without_allocating_it() {
        let forged = [253, 255, 255, 255, 255, 255, 255, 255, 63];
        assert!(take::<String>(&mut &forged[..]).is_err());
    }
}
