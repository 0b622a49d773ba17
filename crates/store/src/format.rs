use std::path::Path;

use crate::{Digest, FileError, FormatError, write_atomically};

/// Eight bytes of magic, a `u32` version and the payload's length as a `u64`, little-endian.
pub(crate) const HEADER_LEN: usize = 20;

/// The bytes of a file besides its payload.
pub(crate) const FRAME_LEN: u64 = (HEADER_LEN + Digest::LEN) as u64;

/// A kind of file. Each is a header, a payload, and the BLAKE3 hash of both.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    name: &'static str,
    magic: [u8; 8],
    version: u32,
}

/// A file that has passed its checks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Opened<'a> {
    /// The format version that it was written in, from 1.
    pub version: u32,
    /// What was sealed.
    pub payload: &'a [u8],
}

impl<'a> Opened<'a> {
    /// The two parts of a payload that begins with its header's length as a `u32`.
    pub fn split_header(&self) -> Result<(&'a [u8], &'a [u8]), FormatError> {
        let parts = self.payload.split_first_chunk();
        parts
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize))
            .ok_or_else(|| FormatError::content("its header is longer than the file"))
    }
}

impl Format {
    /// The bytes before the payload.
    pub const HEADER_LEN: usize = HEADER_LEN;

    /// A kind of file that errors call `name`. It is written in `version`, and every earlier
    /// version is opened too.
    pub const fn new(name: &'static str, magic: [u8; 8], version: u32) -> Format {
        Format { name, magic, version }
    }

    /// Whether a file that begins with `bytes` is of this kind.
    pub fn recognises(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.magic)
    }

    /// The bytes of a file whose payload is `parts` laid end to end.
    pub fn seal(&self, parts: &[&[u8]]) -> Vec<u8> {
        self.framed(parts, |file| file.concat())
    }

    /// The checksum that [`Format::seal`] would give.
    pub fn digest(&self, parts: &[&[u8]]) -> Digest {
        Digest::of_parts([&self.header(parts)[..]].iter().chain(parts))
    }

    /// Writes what [`Format::seal`] gives to `path`, atomically and without a copy in memory.
    pub fn save(&self, path: &Path, parts: &[&[u8]]) -> Result<(), FileError> {
        self.framed(parts, |file| {
            write_atomically(path, |out| file.iter().try_for_each(|part| out.write_all(part)))
        })
    }

    /// Checks the magic, version, length and checksum of a whole file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, FormatError> {
        let (version, payload_len) = self.check_header(bytes)?;
        let (found, expected) = (bytes.len() as u64, payload_len.saturating_add(FRAME_LEN));
        if found < expected {
            return Err(FormatError::Cut { found, expected });
        }
        if found > expected {
            return Err(FormatError::Trailing(found - expected));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - Digest::LEN);
        if Digest::of(content).as_bytes() != checksum {
            return Err(FormatError::Checksum);
        }
        if version == 0 {
            return Err(FormatError::content("there is no format version 0"));
        }
        Ok(Opened { version, payload: &content[HEADER_LEN..] })
    }

    /// The version and the payload's length of a file that begins with `bytes`.
    pub(crate) fn check_header(&self, bytes: &[u8]) -> Result<(u32, u64), FormatError> {
        if !self.recognises(bytes) && !self.magic.starts_with(bytes) {
            return Err(FormatError::Magic(self.name));
        }
        match parse_header(bytes) {
            None => Err(FormatError::Cut { found: bytes.len() as u64, expected: FRAME_LEN }),
            Some((found, _)) if found > self.version => {
                Err(FormatError::Newer { found, known: self.version })
            }
            Some(header) => Ok(header),
        }
    }

    pub(crate) fn header_for(&self, payload_len: u64) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes(), &payload_len.to_le_bytes()].concat()
    }

    fn header(&self, parts: &[&[u8]]) -> Vec<u8> {
        self.header_for(parts.iter().map(|part| part.len() as u64).sum())
    }

    fn framed<R>(&self, parts: &[&[u8]], consume: impl FnOnce(&[&[u8]]) -> R) -> R {
        let (header, digest) = (self.header(parts), self.digest(parts));
        consume(&[&[&header[..]], parts, &[digest.as_bytes()]].concat())
    }
}

fn parse_header(bytes: &[u8]) -> Option<(u32, u64)> {
    let (version, rest) = bytes.get(8..)?.split_first_chunk()?;
    Some((u32::from_le_bytes(*version), u64::from_le_bytes(*rest.first_chunk()?)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const NOTE: Format = Format::new("note", *b"KIFUNOTE", 2);

    #[test]
    fn each_failed_check_is_named() {
        let file = NOTE.seal(&[b"two ", b"parts"]);
        let failure = |bytes: &[u8]| NOTE.open(bytes).unwrap_err();
        assert_eq!(NOTE.open(&file).unwrap().payload, b"two parts");
        assert_eq!(failure(b"f5d6c3d3c4"), FormatError::Magic("note"));
        assert_eq!(failure(&file[..30]), FormatError::Cut { found: 30, expected: 61 });
        assert_eq!(failure(&[&file[..], b"!"].concat()), FormatError::Trailing(1));

        let newer = Format::new("note", *b"KIFUNOTE", 3).seal(&[]);
        assert_eq!(failure(&newer), FormatError::Newer { found: 3, known: 2 });
    }

    #[test]
    fn an_older_version_opens_and_says_so() {
        let older = Format::new("note", *b"KIFUNOTE", 1).seal(&[b"old"]);
        assert_eq!(NOTE.open(&older).unwrap().version, 1);
    }

    proptest! {
        #[test]
        fn no_changed_bit_and_no_cut_goes_unnoticed(payload: Vec<u8>, place: usize, bit in 0..8_u8) {
            let mut file = NOTE.seal(&[&payload]);
            let place = place % file.len();
            prop_assert!(NOTE.open(&file[..place]).is_err());
            file[place] ^= 1_u8 << bit;
            prop_assert!(NOTE.open(&file).is_err());
        }
    }
}
