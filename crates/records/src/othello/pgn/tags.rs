use kifuforge_game::Side;
use kifuforge_othello::Othello;

use crate::othello::aliases::Draft;
use crate::othello::{facts, results};
use crate::text::{known, narrow};
use crate::{Cause, Fault};

/// Tags that are kept as they are, to be written again.
pub(super) const KEPT: [&str; 4] = ["Site", "Round", "Time", "TimeControl"];

/// Bounds the search for a value's end, which a line of many tags would otherwise repeat.
const MAX_QUOTES: usize = 256;

pub(super) struct Tag {
    /// In lower case.
    pub(super) name: String,
    pub(super) value: String,
}

impl Tag {
    /// The `[Name "value"]` with which `text` begins, and the rest.
    ///
    /// Only a quote before a bracket ends the value, as few programs escape those in a name.
    pub(super) fn split_quoted(text: &str) -> Option<(Tag, &str)> {
        let (name, rest) = split_name(text)?;
        let rest = rest.strip_prefix('"')?;
        let closings = || {
            let quotes =
                rest.match_indices('"').take(MAX_QUOTES).map(|(end, _)| (end, &rest[end + 1..]));
            quotes.filter_map(|(end, after)| {
                Some((&rest[..end], after.trim_start().strip_prefix(']')?))
            })
        };
        let is_escaped =
            |value: &str| value.bytes().rev().take_while(|&sign| sign == b'\\').count() % 2 == 1;
        let (value, after) =
            closings().find(|(value, _)| !is_escaped(value)).or_else(|| closings().next())?;
        Some((
            Tag { name, value: facts::unescaped(value, |sign| (sign == '"').then_some(sign)) },
            after,
        ))
    }

    /// A tag with other quotes or none, or one that breaks off.
    pub(super) fn split_loose(text: &str) -> Option<(Tag, &str)> {
        let (name, rest) = split_name(text)?;
        let (value, after) = rest.rsplit_once(']').unwrap_or((rest, ""));
        let value = value.trim().trim_matches(['"', '\'', '“', '”', '„']).to_owned();
        Some((Tag { name, value }, after))
    }
}

fn split_name(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_alphanumeric() || sign == '_');
    let name = text[..text.len() - rest.len()].to_ascii_lowercase();
    name.starts_with(char::is_alphabetic).then_some((name, rest.trim_start()))
}

/// A game with what its tags say, before its first move.
pub(super) fn draft(tags: &[Tag]) -> Result<Draft, Fault> {
    let fen = tags.iter().find(|tag| tag.name == "fen").and_then(|tag| known(&tag.value));
    let mut draft = Draft::new(fen.map(position).transpose()?);
    for Tag { name, value } in tags {
        match name.as_str() {
            "event" => facts::set_event(&mut draft, value),
            "date" | "utcdate" => draft.set_date(value),
            "black" => draft.set_name(Side::Black, value),
            "white" => draft.set_name(Side::White, value),
            "blackelo" | "blackrating" => draft.set_rating(Side::Black, value),
            "whiteelo" | "whiterating" => draft.set_rating(Side::White, value),
            "variant" => read_variant(&mut draft, value)?,
            "size" | "boardsize" => facts::check_size(value)?,
            "dealt" => facts::mark_dealt(&mut draft, value),
            _ => {
                let kept = KEPT.into_iter().find(|kept| kept.eq_ignore_ascii_case(name));
                let kept = kept.zip(known(value));
                draft.info.tags.extend(kept.map(|(name, value)| (name.into(), value.into())));
            }
        }
    }
    // These may name a player, and the first one counts.
    for name in ["result", "winner", "score", "outcome", "termination"] {
        for Tag { value, .. } in tags.iter().filter(|tag| tag.name == name) {
            if name != "termination" || results::is_mentioned(value) {
                results::set(&mut draft, value);
            }
        }
    }
    Ok(draft)
}

fn read_variant(draft: &mut Draft, variant: &str) -> Result<(), Fault> {
    let variant = variant.to_lowercase();
    if ["anti", "misere", "misère"].iter().any(|word| variant.contains(word)) {
        return Err(facts::anti_game());
    }
    let is_size = |word: &&str| word.contains('x') && word.starts_with(char::is_numeric);
    variant.split_whitespace().find(is_size).map_or(Ok(()), facts::check_size)?;
    facts::mark_xot(draft, &variant);
    Ok(())
}

/// 64 squares and a side, or ranks as in chess: from the eighth down, with `p` for Black.
fn position(fen: &str) -> Result<Othello, Fault> {
    let fen = narrow(fen);
    if !fen.contains('/') {
        return Ok(fen.parse()?);
    }
    let mut fields = fen.split_whitespace();
    let ranks: Vec<&str> = fields.next().unwrap_or_default().rsplit('/').collect();
    if ranks.len() != 8 {
        return Err(Fault::new(
            Cause::OtherVariant,
            format!("its FEN has {} ranks, not 8", ranks.len()),
        ));
    }
    let squares = |sign: char| match sign {
        '1'..='8' => "-".repeat(sign as usize - '0' as usize),
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        other => other.to_string(),
    };
    let board: String = ranks.concat().chars().map(squares).collect();
    Ok(format!("{board} {}", fields.next().unwrap_or_default()).parse()?)
}
