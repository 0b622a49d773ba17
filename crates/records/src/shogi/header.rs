//! The facts in the header of KIF, which JKF shares.

use kifuforge_game::Side;

use super::ending::Ending;
use super::kanji::{self, SIDES};
use super::results;
use super::scoresheet::{Scoresheet, Source};
use crate::text::known;

/// Facts that are kept as tags and written again, with the name that CSA has for each.
pub(super) const FACTS: [(Option<&str>, &str); 7] = [
    (Some("END_TIME"), "終了日時"),
    (Some("SITE"), "場所"),
    (Some("OPENING"), "戦型"),
    (Some("NOTE"), "備考"),
    (None, "持ち時間"),
    (None, "表題"),
    (None, "出典"),
];

/// What the key of a fact stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Name(Side),
    Hand(Side),
    Handicap,
    Event,
    Date,
    Winner,
    Result,
    /// One of [`FACTS`].
    Tag,
    Unknown,
}

impl Key {
    pub(super) fn of(key: &str) -> Key {
        let key = key.trim_matches(['▲', '△', '☗', '☖', ' ', '　']).to_ascii_lowercase();
        let hand =
            key.strip_suffix("の持駒").or(key.strip_suffix("の持ち駒")).and_then(kanji::side);
        match key.as_str() {
            "手合割" | "手合" | "手合い" => Key::Handicap,
            "棋戦" => Key::Event,
            "開始日時" | "対局日" | "対局日時" => Key::Date,
            "勝者" | "winner" => Key::Winner,
            "結果" | "対局結果" | "勝敗" | "結末" | "result" => Key::Result,
            key if FACTS.iter().any(|(_, known)| *known == key) => Key::Tag,
            key => kanji::side(key).map(Key::Name).or(hand.map(Key::Hand)).unwrap_or(Key::Unknown),
        }
    }

    pub(super) fn is_result(self) -> bool {
        matches!(self, Key::Winner | Key::Result)
    }
}

/// Notes a fact that is not about the start position.
pub(super) fn read(sheet: &mut Scoresheet, key: &str, value: &str) {
    let Some(value) = known(value) else { return };
    let kind = Key::of(key);
    match kind {
        Key::Name(side) => sheet.draft.set_name(side, value),
        Key::Event => sheet.draft.set_event(value),
        Key::Date => sheet.draft.set_date(value),
        Key::Hand(_) | Key::Handicap => {}
        _ => sheet.draft.info.tags.push((key.into(), value.into())),
    }
    if kind.is_result() {
        let parse = |text: &str| results::parse(text, &sheet.draft.info);
        let is_side = SIDES.iter().any(|(name, _)| name.eq_ignore_ascii_case(value));
        let names_winner = kind == Key::Winner || is_side;
        let claim =
            parse(value).or_else(|| parse(&format!("{value}の勝ち")).filter(|_| names_winner));
        let is_named = claim.is_some_and(|claim| matches!(claim.ending, Ending::Won(_)));
        let source = if is_named { Source::Summary } else { Source::Remark };
        sheet.state(source, claim, &format!("{key}：{value}"));
    }
}

/// `text` on one line.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " ")
}
