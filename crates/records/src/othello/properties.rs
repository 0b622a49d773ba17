//! The `KEY[value]` pairs of which both GGF and SGF are made.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use kifuforge_game::{Record, Side};
use kifuforge_othello::Othello;

use super::aliases::Draft;
use super::facts;
use crate::Fault;
use crate::fault::quoted;

/// The key under which SGF lists the dealt moves. It is read in GGF too.
pub(super) const DEALT: &str = "DL";

/// What a GGF comment begins with that lists the dealt moves. NBoard and NTest refuse unknown keys.
pub(super) const DEALT_COMMENT: &str = "dealt moves: ";

pub(super) struct Property<'a> {
    /// In upper case.
    pub(super) key: Cow<'a, str>,
    /// As written.
    pub(super) value: &'a str,
}

impl Property<'_> {
    pub(super) fn text(&self) -> String {
        facts::unescaped(self.value, |sign| match sign {
            '[' | '<' => Some('['),
            ']' | '>' => Some(']'),
            _ => (sign == ':').then_some(sign),
        })
    }

    /// Whose move this is, if it is one.
    pub(super) fn mover(&self) -> Option<Side> {
        match self.key.as_ref() {
            "B" => Some(Side::Black),
            "W" => Some(Side::White),
            _ => None,
        }
    }
}

/// The properties of a game's main line, which ends at the first closing parenthesis.
///
/// A key with several values gives a property for each.
pub(super) fn main_line(game: &str) -> Result<Vec<Property<'_>>, Fault> {
    let (mut properties, mut rest, mut key) = (Vec::new(), game, "");
    loop {
        rest = rest.trim_start_matches(|sign: char| sign.is_whitespace() || "(;".contains(sign));
        if rest.starts_with(')') {
            return Ok(properties);
        }
        let (name, after) = split_key(rest);
        key = if name.is_empty() { key } else { name };
        let Some((value, after)) = after.strip_prefix('[').and_then(split_value) else {
            return Err(Fault::malformed(match rest {
                "" => "it does not end with ;)".to_owned(),
                _ => format!("expected KEY[value], but found {}", quoted(rest)),
            }));
        };
        let is_upper = key.bytes().all(|letter| letter.is_ascii_uppercase());
        let key = if is_upper { key.into() } else { key.to_ascii_uppercase().into() };
        properties.push(Property { key, value });
        rest = after;
    }
}

pub(super) fn find<'a>(properties: &[Property<'a>], key: &str) -> Option<&'a str> {
    properties.iter().find(|property| property.key == key).map(|property| property.value.trim())
}

/// Whether `text` begins with a key and its bracket.
pub(super) fn begins_property(text: &str) -> bool {
    let (key, after) = split_key(text.trim_start());
    !key.is_empty() && after.starts_with('[')
}

fn split_key(text: &str) -> (&str, &str) {
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
    (&text[..text.len() - after.len()], after.trim_start())
}

/// Most programs do not escape the brackets in a name, so those that pair up are kept in it.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let (mut is_escaped, mut open) = (false, 0);
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'[' if !is_escaped => open += 1,
            b']' if !is_escaped => {
                let after = &text[place + 1..];
                let goes_on = || after.trim_start().starts_with([';', '(', ')', '[']);
                if open == 0 || begins_property(after) || goes_on() {
                    return Some((&text[..place], after));
                }
                open -= 1;
            }
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// Reads the facts that GGF and SGF have under the same keys.
pub(super) fn read_common(draft: &mut Draft, property: &Property) {
    match property.key.as_ref() {
        "PB" => draft.set_name(Side::Black, &property.text()),
        "PW" => draft.set_name(Side::White, &property.text()),
        "EV" => facts::set_event(draft, &property.text()),
        "PC" if draft.info.event.is_none() => facts::set_event(draft, &property.text()),
        "DT" => draft.set_date(property.value),
        "C" => draft.comment(&property.text()),
        DEALT => facts::mark_dealt(draft, property.value),
        "CO" => match property.value.strip_prefix(DEALT_COMMENT) {
            Some(list) => facts::mark_dealt(draft, list),
            None => draft.comment(&property.text()),
        },
        _ => {}
    }
}

/// Writes the players, and their ratings under the format's own keys.
pub(super) fn write_common(out: &mut String, record: &Record<Othello>, rating_keys: [&str; 2]) {
    let info = &record.info;
    write(out, "PB", info.black.name.as_ref());
    write(out, "PW", info.white.name.as_ref());
    write(out, rating_keys[0], info.black.rating);
    write(out, rating_keys[1], info.white.rating);
}

pub(super) fn write(out: &mut String, key: &str, value: Option<impl Display>) {
    if let Some(value) = value {
        let _ = write!(out, "{key}[{}]", facts::escaped(&value.to_string(), &['[', ']']));
    }
}

/// `written` with `\<` and `\>` for escaped brackets. Readers of GGF end a value at any `]`.
pub(super) fn without_inner_brackets(written: &str) -> String {
    let (mut text, mut is_escaped) = (String::new(), false);
    for sign in written.chars() {
        text.push(match sign {
            '[' if is_escaped => '<',
            ']' if is_escaped => '>',
            _ => sign,
        });
        is_escaped = sign == '\\' && !is_escaped;
    }
    text
}
