//! Compact binary encoding of headers and other small values.
//!
//! This is the one place that uses `bincode`. Bulk data such as weights and moves is written as
//! plain bytes instead, so the limit here can stay low.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::FormatError;

/// Without a limit, a forged length of a few bytes would make the decoder abort the process.
const LIMIT: usize = 256 << 20;

fn settings() -> impl Config {
    config::standard().with_limit::<LIMIT>()
}

/// Appends the encoding of `value` to `bytes`.
///
/// # Panics
/// If `value` has a part of unknown length, such as a flattened struct.
pub fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, settings())
        .expect("plain data encodes into memory");
}

/// Decodes a value from the front of `bytes`, and moves `bytes` past it.
pub fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, FormatError> {
    let (value, length) =
        bincode::serde::decode_from_slice(bytes, settings()).map_err(FormatError::content)?;
    *bytes = &bytes[length..];
    Ok(value)
}

/// Decodes a value that fills all of `bytes`.
pub fn decode<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, FormatError> {
    let value = take(&mut bytes)?;
    match bytes.len() {
        0 => Ok(value),
        rest => Err(FormatError::content(format!("{rest} bytes are left over"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_over_bytes_are_refused() {
        let mut bytes = Vec::new();
        encode(&(7_u32, "f5"), &mut bytes);
        assert_eq!(decode(&bytes), Ok((7_u32, "f5".to_owned())));
        bytes.push(0);
        assert!(decode::<(u32, String)>(&bytes).is_err());
    }

    #[test]
    fn a_forged_length_is_refused_without_allocating_it() {
        let forged = [253, 255, 255, 255, 255, 255, 255, 255, 63];
        assert!(decode::<String>(&forged).is_err());
    }
}
