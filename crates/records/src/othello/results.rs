//! Results as records and people spell them.

use kifuforge_game::{Game, Score, Side, Verdict};
use kifuforge_othello::Othello;

use super::aliases::Draft;
use crate::fault::quoted;
use crate::text::{known, narrow, number};

const RESULT_WORDS: &str = "win wins won winner lose loses lost resign resigns resigned resignation \
                            draw drawn tie forfeit forfeits timeout result";
const JAPANESE_RESULT_WORDS: [&str; 6] = ["勝", "負", "投了", "引き分け", "引分", "時間切"];

/// The verdict of Black's margin in discs, if a game can have it.
pub(super) fn margin(discs: f32) -> Option<Verdict> {
    (discs.abs() <= 64.0).then(|| Verdict::Margin(Othello::UNIT.score(discs.round())))
}

/// A margin in whole discs.
pub(super) fn discs(margin: Score) -> i32 {
    (Othello::UNIT.of(margin).round() as i32).clamp(-64, 64)
}

/// A result with Black first: `1-0`, `1/2-1/2`, or discs such as `34-30`.
pub(super) fn figures(text: &str) -> Option<Verdict> {
    let text = narrow(text);
    let (black, white) = text.split_once(['-', ':'])?;
    match (black.trim(), white.trim()) {
        ("1", "0") => Some(Verdict::Win(Side::Black)),
        ("0", "1") => Some(Verdict::Win(Side::White)),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Some(Verdict::DRAW),
        (black, white) => {
            let (black, white) = (black.parse::<u8>().ok()?, white.parse::<u8>().ok()?);
            let lead = f32::from(black) - f32::from(white);
            margin(lead).filter(|_| (4..=64).contains(&black.saturating_add(white)))
        }
    }
}

/// Like [`figures`], among other text, where `12:30` may be a time.
pub(super) fn figures_with_dash(text: &str) -> Option<Verdict> {
    figures(text).filter(|_| !text.contains(':'))
}

/// A result that names a side: `B+4`, `W+R`, `Black`, `White wins`, `黒勝ち` or `draw`.
fn named(text: &str) -> Option<Verdict> {
    let text = narrow(text).trim().to_lowercase().replace('黒', "b ").replace('白', "w ");
    let (name, rest) = text.split_once(['+', ' ']).unwrap_or((&text, ""));
    let side = match name {
        "b" | "black" => Side::Black,
        "w" | "white" => Side::White,
        "draw" | "引き分け" | "引分" => return Some(Verdict::DRAW),
        _ => return None,
    };
    match rest.trim().trim_start_matches(['の', 'が']) {
        "" | "wins" | "won" | "win" | "勝" | "勝ち" | "r" | "resign" | "t" | "time" => {
            Some(Verdict::Win(side))
        }
        "resigns" | "resigned" | "loses" | "lost" | "負け" | "投了" => {
            Some(Verdict::Win(!side))
        }
        lead => {
            let lead = number(lead.trim_start_matches("wins by").trim_start_matches("won by"))?;
            margin(if side == Side::Black { lead } else { -lead })
        }
    }
}

/// The result that is all of some free text. There a side's name alone is no result.
pub(super) fn phrase(text: &str) -> Option<Verdict> {
    let text = text.trim_matches(|sign: char| !sign.is_alphanumeric());
    // `Black resign` is no short form of `B+Resign`.
    let is_clear = || is_mentioned(text) && !text.to_lowercase().ends_with(" resign");
    figures_with_dash(text).or_else(|| named(text).filter(|_| is_clear()))
}

/// Notes the content of a field for the result.
pub(super) fn set(draft: &mut Draft, text: &str) {
    let verdict = figures(text).or_else(|| named(text));
    note(draft, text, verdict);
}

/// Notes the `verdict` that `text` was read as, or else that it could not be read.
pub(super) fn note(draft: &mut Draft, text: &str, verdict: Option<Verdict>) {
    let is_open = |text: &str| text == "*" || text.eq_ignore_ascii_case("void");
    match (draft.stated, verdict) {
        (None, Some(_)) => draft.stated = verdict,
        (Some(first), Some(second)) if first.winner() != second.winner() => draft
            .doubts
            .push(format!("its result {} is left out, as an earlier one differs", quoted(text))),
        (Some(Verdict::Win(_)), Some(margin @ Verdict::Margin(_))) => draft.stated = Some(margin),
        (_, Some(_)) => {}
        (_, None) => draft.unread_result = known(text).filter(|text| !is_open(text)).map(quoted),
    }
}

/// Whether anything in `text` looks like a result.
pub(super) fn is_mentioned(text: &str) -> bool {
    let text = text.to_lowercase().replace(" - ", "-");
    let is_result = |word: &str| {
        let letters = word.trim_matches(|sign: char| !sign.is_alphabetic());
        figures(word).is_some()
            || (word.starts_with(['+', '-']) && number(word).and_then(margin).is_some())
            || (word.contains('+') && named(word).is_some())
            || RESULT_WORDS.split(' ').any(|known| known == letters)
    };
    words(&text).any(is_result) || JAPANESE_RESULT_WORDS.iter().any(|word| text.contains(word))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;|\"'`[]()=→".contains(sign));
    words.map(|word| word.trim_matches([':', '.'])).filter(|word| !word.is_empty())
}
