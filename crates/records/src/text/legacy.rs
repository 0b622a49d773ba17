//! Tells UTF-8, Shift_JIS and Latin-1 apart, line by line, as files get joined.

use std::borrow::Cow;

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

#[derive(Default)]
pub(super) struct Guesser {
    /// Once a line was Japanese beyond doubt, doubtful ones are taken to be so too.
    has_seen_japanese: bool,
}

impl Guesser {
    pub(super) fn decode(&mut self, bytes: &[u8]) -> String {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.to_owned();
        }
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
        self.has_seen_japanese = self.has_seen_japanese || lines().any(is_japanese);
        lines().map(|line| self.decode_line(line)).collect()
    }

    fn decode_line<'a>(&self, line: &'a [u8]) -> Cow<'a, str> {
        let utf8 = str::from_utf8(line).ok().map(Cow::from);
        utf8.or_else(|| shift_jis(line).filter(|_| self.has_seen_japanese))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
    }
}

fn shift_jis(line: &[u8]) -> Option<Cow<'_, str>> {
    SHIFT_JIS.decode_without_bom_handling_and_without_replacement(line)
}

/// An accent and the letter after it often make valid Shift_JIS: a rare kanji amid Latin letters.
fn is_japanese(line: &[u8]) -> bool {
    let Some(text) = shift_jis(line).filter(|_| str::from_utf8(line).is_err()) else {
        return false;
    };
    let letters: Vec<char> = " ".chars().chain(text.chars()).chain([' ']).collect();
    let has_common_letters = line.iter().any(|byte| (0x81..=0x9f).contains(byte));
    letters.windows(3).any(|three| {
        let is_kana_or_wide = matches!(three[1], '\u{3000}'..='\u{30ff}' | '！'..='～');
        let stands_apart = !three[1].is_ascii() && !three.iter().any(char::is_ascii_alphabetic);
        let is_narrow_kana = three.iter().all(|letter| ('ｦ'..='ﾟ').contains(letter));
        is_kana_or_wide || (stands_apart && has_common_letters) || is_narrow_kana
    })
}
