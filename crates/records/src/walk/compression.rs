//! The compressions of a single stream: gzip, xz and zstd.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use crate::limits::DICTIONARY_BYTES;

type Source<'a> = BufReader<&'a mut dyn Read>;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Xz,
    Zstd,
}

impl Compression {
    pub(super) fn of(head: &[u8]) -> Option<Compression> {
        match head {
            // With its first two bytes alone, a record without magic could pass for gzip.
            [0x1f, 0x8b] | [0x1f, 0x8b, 8, ..] => Some(Compression::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Some(Compression::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            _ => None,
        }
    }

    pub(super) fn decoder(self, packed: &mut dyn Read) -> Decoder<'_> {
        Decoder { compression: self, state: State::Between(BufReader::new(packed)) }
    }
}

/// Decompresses frame after frame, as files that were joined have several. Padding may follow each.
pub(super) struct Decoder<'a> {
    compression: Compression,
    state: State<'a>,
}

enum State<'a> {
    Between(Source<'a>),
    Gzip(Box<GzDecoder<Source<'a>>>),
    Xz(Box<XzReader<Source<'a>>>),
    Zstd(Box<StreamingDecoder<Source<'a>, FrameDecoder>>),
    Ended,
}

impl Read for Decoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = match &mut self.state {
                State::Between(_) => 0,
                State::Gzip(frame) => frame.read(buffer)?,
                State::Xz(frame) => frame.read(buffer)?,
                State::Zstd(frame) => {
                    frame.read(buffer).map_err(|error| cut_or(error, frame.get_mut()))?
                }
                State::Ended => return Ok(0),
            };
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            self.state = std::mem::replace(&mut self.state, State::Ended).next(self.compression)?;
        }
    }
}

impl<'a> State<'a> {
    fn next(self, compression: Compression) -> io::Result<State<'a>> {
        Ok(match self {
            State::Between(source) => return State::begin(compression, source),
            State::Gzip(frame) => State::Between(frame.into_inner()),
            State::Xz(frame) => State::Between(frame.into_inner()),
            State::Zstd(frame) => {
                let (source, decoder) = frame.into_parts();
                let stored = decoder.get_checksum_from_data();
                if stored.is_some() && stored != decoder.get_calculated_checksum() {
                    return Err(io::Error::other("the checksum of a zstd frame is wrong"));
                }
                State::Between(source)
            }
            State::Ended => State::Ended,
        })
    }

    fn begin(compression: Compression, mut source: Source<'a>) -> io::Result<State<'a>> {
        while let [0 | b'\n' | b'\r' | b' ' | 0x1a, ..] = source.fill_buf()? {
            source.consume(1);
        }
        Ok(match compression {
            _ if source.buffer().is_empty() => State::Ended,
            Compression::Gzip => State::Gzip(Box::new(GzDecoder::new(source))),
            Compression::Xz => {
                State::Xz(Box::new(XzReader::new_mem_limit(source, false, DICTIONARY_BYTES >> 10)))
            }
            Compression::Zstd => return State::begin_zstd(source),
        })
    }

    /// Skips a frame of metadata, which parallel compressors write, or begins one of data.
    fn begin_zstd(mut source: Source<'a>) -> io::Result<State<'a>> {
        if let [0x50..=0x5f, ..] = source.buffer() {
            let mut header = [0; 8];
            source.read_exact(&mut header)?;
            let [_, 0x2a, 0x4d, 0x18, length @ ..] = header else {
                return Err(io::Error::other("a zstd frame has no valid header"));
            };
            io::copy(&mut (&mut source).take(u32::from_le_bytes(length).into()), &mut io::sink())?;
            return Ok(State::Between(source));
        }
        let frame = StreamingDecoder::new_with_max_window_size(source, DICTIONARY_BYTES.into());
        Ok(State::Zstd(Box::new(frame.map_err(io::Error::other)?)))
    }
}

/// The zstd decoder has errors of its own for a file that ends too early.
fn cut_or(error: io::Error, source: &mut Source) -> io::Error {
    match source.fill_buf() {
        Ok([]) => io::ErrorKind::UnexpectedEof.into(),
        _ => error,
    }
}
