//! Sealed files that are larger than memory.

use std::io::{self, Read, Write};

use crate::format::{FRAME_LEN, HEADER_LEN};
use crate::{Digest, Format, FormatError};

/// Gives the payload of a sealed file as a stream. Nothing that it gives can be trusted until
/// [`Unsealer::finish`] has passed.
pub struct Unsealer<'a> {
    file: &'a mut dyn Read,
    hasher: blake3::Hasher,
    version: u32,
    payload_len: u64,
    left: u64,
}

/// What the system said, or else the outcome of a file's checks.
type Checked<T> = io::Result<Result<T, FormatError>>;

impl Format {
    /// Writes the file whose payload is the `payload_len` bytes that `fill` writes, and gives its
    /// checksum.
    pub fn seal_stream(
        &self,
        out: &mut dyn Write,
        payload_len: u64,
        fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Digest> {
        let mut hashed = Hashed { out, hasher: blake3::Hasher::new() };
        hashed.write_all(&self.header_for(payload_len))?;
        fill(&mut hashed)?;
        if hashed.hasher.count() != HEADER_LEN as u64 + payload_len {
            return Err(io::Error::other("the content changed while it was written"));
        }
        let digest = Digest(hashed.hasher.finalize());
        hashed.out.write_all(digest.as_bytes()).map(|()| digest)
    }

    /// Checks the magic and the version with which `file` begins.
    pub fn open_stream<'a>(&self, file: &'a mut dyn Read) -> Checked<Unsealer<'a>> {
        let mut header = Vec::new();
        file.take(HEADER_LEN as u64).read_to_end(&mut header)?;
        Ok(self.check_header(&header).map(|(version, payload_len)| {
            let mut hasher = blake3::Hasher::new();
            hasher.update(&header);
            Unsealer { file, hasher, version, payload_len, left: payload_len }
        }))
    }
}

impl Unsealer<'_> {
    /// The format version that the file was written in.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// How many bytes of the payload are still to come, by the file's header.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Reads what is left, and checks the length and the checksum.
    pub fn finish(mut self) -> Checked<()> {
        io::copy(&mut self, &mut io::sink())?;
        let mut checksum = Vec::new();
        self.file.take(Digest::LEN as u64).read_to_end(&mut checksum)?;
        let found = self.hasher.count() + checksum.len() as u64;
        let expected = self.payload_len.saturating_add(FRAME_LEN);
        if found < expected {
            return Ok(Err(FormatError::Cut { found, expected }));
        }
        Ok(match io::copy(self.file, &mut io::sink())? {
            trailing @ 1.. => Err(FormatError::Trailing(trailing)),
            0 if self.hasher.finalize().as_bytes()[..] != checksum => Err(FormatError::Checksum),
            0 if self.version == 0 => Err(FormatError::content("there is no format version 0")),
            0 => Ok(()),
        })
    }
}

impl Read for Unsealer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.take(self.left).read(buffer)?;
        self.hasher.update(&buffer[..count]);
        self.left -= count as u64;
        Ok(count)
    }
}

struct Hashed<'a> {
    out: &'a mut dyn Write,
    hasher: blake3::Hasher,
}

impl Write for Hashed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.hasher.update(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const NOTE: Format = Format::new("note", *b"KIFUNOTE", 2);

    fn streamed(mut file: &[u8]) -> Result<Vec<u8>, FormatError> {
        let (mut unsealer, mut payload) = (NOTE.open_stream(&mut file).unwrap()?, Vec::new());
        unsealer.read_to_end(&mut payload).unwrap();
        unsealer.finish().unwrap().map(|()| payload)
    }

    proptest! {
        #[test]
        fn a_stream_has_the_bytes_and_the_errors_of_a_whole_file(payload: Vec<u8>, place: usize) {
            let (mut file, length) = (Vec::new(), payload.len() as u64);
            NOTE.seal_stream(&mut file, length, &mut |out| out.write_all(&payload)).unwrap();
            prop_assert_eq!(&file, &NOTE.seal(&[&payload]));

            let (place, mut altered) = (place % file.len(), file.clone());
            altered[place] ^= 2;
            for file in [&file[..], &file[..place], &altered, &[&file[..], b"!"].concat()] {
                prop_assert_eq!(streamed(file), NOTE.open(file).map(|file| file.payload.to_vec()));
            }
        }
    }
}
