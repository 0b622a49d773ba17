//! Decodes text that is not UTF-16. Each line has its own encoding, as files get joined.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1252};

/// How much of a line its encoding is guessed from.
const SAMPLE_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct LineDecoder {
    /// Once a line was Shift_JIS, every line that can be is taken to be so too.
    is_japanese: bool,
}

impl LineDecoder {
    pub(super) fn decode(&mut self, bytes: &[u8]) -> String {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.to_owned();
        }
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
        let is_japanese = |line| str::from_utf8(line).is_err() && guess(line) == SHIFT_JIS;
        self.is_japanese = self.is_japanese || lines().any(is_japanese);
        lines().map(|line| self.decode_line(line)).collect()
    }

    fn decode_line<'a>(&self, line: &'a [u8]) -> Cow<'a, str> {
        let shift_jis = || SHIFT_JIS.decode_without_bom_handling_and_without_replacement(line);
        let utf8 = str::from_utf8(line).ok().map(Cow::from);
        utf8.or_else(|| self.is_japanese.then(shift_jis)?)
            .unwrap_or_else(|| guess(line).decode_without_bom_handling(line).0)
    }
}

/// A line is too short for the detector without a hint at its country. Without any sign of
/// Japanese, lone bytes beyond ASCII are accents or marks, and not halves of Chinese characters.
fn guess(line: &[u8]) -> &'static Encoding {
    let start = line.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(8);
    let sample = &line[start..line.len().min(start + SAMPLE_BYTES)];
    let country = if sample.split(|&byte| byte < 0x40).any(looks_japanese) {
        b"jp"
    } else if sample.windows(2).any(|pair| pair[0] > 0x7f && pair[1] > 0x7f) {
        b"fr"
    } else {
        return WINDOWS_1252;
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let encoding = detector.guess(Some(country), Utf8Detection::Deny);
    let has_errors = encoding.decode_without_bom_handling(line).1;
    if has_errors { WINDOWS_1252 } else { encoding }
}

/// Whether `word` has the bytes with which Shift_JIS writes kana, or begins common kanji.
fn looks_japanese(word: &[u8]) -> bool {
    let has = |last: u8| word.iter().any(|byte| (0x81..=last).contains(byte));
    let is_narrow_kana = word.len() > 2 && word.iter().all(|byte| matches!(byte, 0xa6..=0xdf));
    let is_pairs = word.chunks(2).all(|pair| matches!(pair, [0x81..=0xff, _]));
    is_narrow_kana || has(0x83) || (has(0x9f) && is_pairs)
}
