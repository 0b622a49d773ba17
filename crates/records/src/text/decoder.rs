use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::encoding::LineDecoder;

const BLOCK: usize = 64 << 10;

/// Turns bytes into text, a block at a time.
pub(super) struct Decoder<'a> {
    content: &'a mut dyn Read,
    /// Read, but not yet decoded.
    bytes: Vec<u8>,
    has_ended: bool,
    /// What ended the content. It is given after the text that came before it.
    error: Option<io::Error>,
    utf16: Option<encoding_rs::Decoder>,
    lines: LineDecoder,
    after_carriage_return: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(content: &'a mut dyn Read) -> Self {
        let mut decoder = Decoder {
            content,
            bytes: Vec::new(),
            has_ended: false,
            error: None,
            utf16: None,
            lines: LineDecoder::default(),
            after_carriage_return: false,
        };
        decoder.read_block();
        decoder.utf16 = utf16(&decoder.bytes).map(Encoding::new_decoder_without_bom_handling);
        decoder
    }

    /// The next piece of text, which may be empty, or `None` at the end.
    pub(super) fn next_block(&mut self) -> io::Result<Option<String>> {
        self.read_block();
        if self.bytes.is_empty() {
            return self.error.take().map_or(Ok(None), Err);
        }
        let text = match &mut self.utf16 {
            Some(decoder) => {
                // Two bytes give at most three, and a few may be left from the last block.
                let mut text = String::with_capacity(2 * self.bytes.len() + 16);
                let _ = decoder.decode_to_string(&self.bytes, &mut text, self.has_ended);
                self.bytes.clear();
                text
            }
            None => {
                let end = if self.has_ended { self.bytes.len() } else { safe_end(&self.bytes) };
                self.lines.decode(self.bytes.drain(..end).as_slice())
            }
        };
        Ok(Some(self.tidy(text)))
    }

    fn read_block(&mut self) {
        if !self.has_ended {
            let room = BLOCK - self.bytes.len();
            self.error = self.content.take(room as u64).read_to_end(&mut self.bytes).err();
            self.has_ended = self.error.is_some() || self.bytes.len() < BLOCK;
        }
    }

    /// Unifies line ends, and drops byte order marks and DOS end marks, which files that were
    /// joined have in their middle too.
    fn tidy(&mut self, mut text: String) -> String {
        if self.after_carriage_return && text.starts_with('\n') {
            text.remove(0);
        }
        self.after_carriage_return = text.ends_with('\r');
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        for mark in ['\u{feff}', '\u{1a}'] {
            if text.contains(mark) {
                text = text.replace(mark, "");
            }
        }
        text
    }
}

/// Without a byte order mark, UTF-16 shows in the zero half of its Latin letters.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |half| head.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if odd > head.len() / 8 && odd > 4 * even => Some(UTF_16LE),
        _ if even > head.len() / 8 && even > 4 * odd => Some(UTF_16BE),
        _ => None,
    }
}

/// Where a block can end without splitting a letter: after a line if that wastes little.
fn safe_end(bytes: &[u8]) -> usize {
    let half = bytes.len() / 2;
    let last = |fits: fn(&u8) -> bool| Some(half + bytes[half..].iter().rposition(fits)?);
    // No byte below 0x40 is part of a longer letter, in UTF-8 or in an East Asian encoding.
    let after = last(|&byte| byte == b'\n').or_else(|| last(|&byte| byte < 0x40));
    after.map(|place| place + 1).or_else(|| last(|&byte| byte >= 0xc0)).unwrap_or(bytes.len())
}
