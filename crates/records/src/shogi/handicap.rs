//! The starts that have a name.

use kifuforge_game::Side;
use kifuforge_shogi::{Position, Setup, Square};

use super::kanji::NUMERALS;
use crate::fault::quoted;
use crate::text::narrow;
use crate::{Cause, Fault};

/// The names in KIF and in JKF, and the files and ranks of the pieces that White gives up.
const HANDICAPS: [(&str, &[u8]); 17] = [
    ("平手 HIRATE", &[]),
    ("香落 左香落 香車落 KY", &[11]),
    ("右香落 KY_R", &[91]),
    ("両香落", &[11, 91]),
    ("角落 角行落 KA", &[22]),
    ("飛車落 飛落 HI", &[82]),
    ("飛香落 飛車香落 HIKY", &[82, 11]),
    ("二枚落 飛車角落 飛角落 2", &[82, 22]),
    ("三枚落 3", &[82, 22, 11]),
    ("四枚落 4", &[82, 22, 11, 91]),
    ("五枚落 5", &[82, 22, 11, 91, 81]),
    ("左五枚落 5_L", &[82, 22, 11, 91, 21]),
    ("六枚落 6", &[82, 22, 11, 91, 21, 81]),
    ("左七枚落 7_L", &[82, 22, 11, 91, 21, 81, 31]),
    ("右七枚落 7_R", &[82, 22, 11, 91, 21, 81, 71]),
    ("八枚落 8", &[82, 22, 11, 91, 21, 81, 31, 71]),
    ("十枚落 10", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
];

/// The start that `text` names. A remark may follow the name, and no name means an even game.
pub(super) fn named(text: &str) -> Result<Setup, Fault> {
    let mut name = narrow(text).replace("10枚", "十枚");
    for (digit, numeral) in (1..).zip(NUMERALS) {
        name = name.replace(&format!("{digit}枚"), &format!("{numeral}枚"));
    }
    let mut words = name.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
    let name = words.find(|word| !word.is_empty()).unwrap_or("平手").trim_end_matches(['ち', '戦']);
    let is_it = |(names, _): &(&str, _)| names.split(' ').any(|known| known == name);
    let (_, given) = HANDICAPS.into_iter().find(is_it).ok_or_else(|| {
        let detail = format!("its handicap {} is unknown, and it has no board", quoted(text));
        Fault::new(Cause::OtherVariant, detail)
    })?;
    let mut setup = Position::start().setup();
    for square in given.iter().filter_map(|digits| Square::new(digits / 10, digits % 10)) {
        setup.put(square, None);
        setup.side = Side::White;
    }
    Ok(setup)
}
