use std::borrow::Cow;

use crate::fault::quoted;

/// `text` with full-width letters, odd spaces and dashes as ASCII. Names are never given to this.
pub(crate) fn narrow(text: &str) -> Cow<'_, str> {
    let narrowed = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        '‐'..='―' | '−' => '-',
        '、' => ',',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrowed).collect() }
}

/// `text` without the space around it, unless it is a way to say "unknown".
pub(crate) fn known(text: &str) -> Option<&str> {
    let text = text.trim();
    let is_blank = text == "-" || text.chars().all(|letter| letter == '?');
    let is_filler = ["n/a", "#n/a", "null"].iter().any(|word| text.eq_ignore_ascii_case(word));
    (!is_blank && !is_filler).then_some(text)
}

/// A finite number, with a point or a comma before its fraction.
pub(crate) fn number(text: &str) -> Option<f32> {
    let parsed = text.parse().or_else(|_| narrow(text).trim().replace(',', ".").parse());
    parsed.ok().filter(|number: &f32| number.is_finite())
}

/// A rating, whose thousands may be set off. What is unclear gives no rating and a warning.
pub(crate) fn rating(text: &str, warnings: &mut Vec<String>) -> Option<f32> {
    let text = known(text)?;
    let mut digits = narrow(text).replace([' ', '\''], "");
    let sets_off_thousands = digits.get(1..).is_some_and(|rest| {
        rest.starts_with([',', '.'])
            && rest[1..].bytes().take_while(u8::is_ascii_digit).count() == 3
    });
    let sets_off_thousands = sets_off_thousands && !digits.contains(['e', 'E']);
    if sets_off_thousands && digits.len() == 5 && digits.contains('.') {
        warnings.push(format!(
            "the rating {} is ambiguous, and is left out\n  hint: write 1500 or 1.5, not 1.500",
            quoted(text)
        ));
        return None;
    }
    if sets_off_thousands {
        digits.remove(1);
    }
    let rating = number(&digits);
    if rating.is_none() {
        warnings.push(format!("the rating {} is no number, and is left out", quoted(text)));
    }
    rating
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_read_in_any_spelling_that_is_clear() {
        let mut warnings = Vec::new();
        for text in ["1500", "1,500", "1 500", "1.500,0", "1500,0", "1.500E+03", "１５００"] {
            assert_eq!(rating(text, &mut warnings), Some(1500.0), "{text}");
        }
        assert_eq!((rating("1.500", &mut warnings), warnings.len()), (None, 1));
    }
}
