//! The Japanese for numbers, pieces and sides.

use kifuforge_game::Side;
use kifuforge_shogi::Kind;

/// The names and marks of the sides. The stronger player, 上手, gives a handicap and is White.
pub(super) const SIDES: [(&str, Side); 14] = [
    ("▲", Side::Black),
    ("△", Side::White),
    ("☗", Side::Black),
    ("☖", Side::White),
    ("▼", Side::Black),
    ("▽", Side::White),
    ("先手", Side::Black),
    ("後手", Side::White),
    ("下手", Side::Black),
    ("上手", Side::White),
    ("sente", Side::Black),
    ("gote", Side::White),
    ("black", Side::Black),
    ("white", Side::White),
];

pub(super) const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The spellings besides each kind's own character. Moves are written with the first three.
pub(super) const OTHER_NAMES: [(&str, Kind); 5] = [
    ("成香", Kind::PromotedLance),
    ("成桂", Kind::PromotedKnight),
    ("成銀", Kind::PromotedSilver),
    ("王", Kind::King),
    ("竜", Kind::Dragon),
];

/// A digit or a numeral from 1 to 9.
pub(super) fn digit(letter: char) -> Option<u8> {
    let numeral =
        NUMERALS.iter().position(|&numeral| numeral == letter).map(|place| place as u32 + 1);
    numeral.or(letter.to_digit(10)).filter(|&digit| digit > 0).map(|digit| digit as u8)
}

/// How many pieces are in hand: nothing for one, and up to 十八.
pub(super) fn count(text: &str) -> Option<u8> {
    let (tens, rest) = text.strip_prefix('十').map_or((0, text), |rest| (10, rest));
    let mut letters = rest.chars();
    match (letters.next(), letters.next()) {
        (None, _) => Some(tens.max(1)),
        (Some(letter), None) => Some(tens + digit(letter)?),
        _ => text.parse().ok(),
    }
}

/// The piece that `text` begins with, and the rest.
pub(super) fn piece(text: &str) -> Option<(Kind, &str)> {
    let other =
        OTHER_NAMES.into_iter().find_map(|(name, kind)| Some((kind, text.strip_prefix(name)?)));
    other.or_else(|| {
        Kind::ALL.into_iter().find_map(|kind| Some((kind, text.strip_prefix(kind.kanji())?)))
    })
}

/// The side with this name.
pub(super) fn side(name: &str) -> Option<Side> {
    SIDES.into_iter().find(|(known, _)| *known == name).map(|(_, side)| side)
}
