//! Results as people and servers spell them.

use kifuforge_game::{Info, Side};

use super::ending::{Ending, ILLEGAL_MOVE, TIME_UP, Word};
use super::kanji::SIDES;
use crate::text::narrow;

const WINS: [&str; 4] = ["勝ち", "勝利", "win", "won"];
const LOSSES: [&str; 10] =
    ["負け", "敗れ", "敗北", "投了", "時間切れ", "反則", "resign", "lose", "lost", "forfeit"];

/// What a record says about its end.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) ending: Ending,
    /// The reason, if it gives one.
    pub(super) word: Option<&'static Word>,
}

impl From<Ending> for Claim {
    fn from(ending: Ending) -> Claim {
        Claim { ending, word: None }
    }
}

impl From<&'static Word> for Claim {
    fn from(word: &'static Word) -> Claim {
        Claim { ending: word.ending, word: Some(word) }
    }
}

/// Whether `text` may be about a result.
pub(super) fn looks_like_result(text: &str) -> bool {
    const JAPANESE: &str =
        "勝ち 勝利 勝者 手勝 負け 投了 千日手 持将棋 時間切れ 接続切れ 反則 引き分け 終局 手詰";
    const ENGLISH: &str = "win wins winner won lose loses lost resign resigns resigned \
                           resignation draw checkmate timeout 1-0 0-1 1/2-1/2";
    let text = narrow(text).to_ascii_lowercase();
    let mut words = text.split(|sign: char| !sign.is_ascii_alphanumeric() && !"-/".contains(sign));
    JAPANESE.split(' ').any(|word| text.contains(word))
        || words.any(|word| ENGLISH.split(' ').any(|known| known == word))
}

/// The result that `text` states, if that is all that it is about: `まで64手で後手の勝ち`,
/// `先手投了`, `時間切れにて終局`, `Black wins` or `1-0`. `info` has the players' names.
pub(super) fn parse(text: &str, info: &Info) -> Option<Claim> {
    let text = narrow(text).to_ascii_lowercase();
    let mut text = text.trim_matches([' ', '.', '。', '!', '(', ')', '[', ']', '【', '】']);
    for filler in [
        "です",
        "でした",
        "となった",
        "となりました",
        "にて終局",
        "により終局",
        "で終局",
        "指し直し",
        "成立",
    ] {
        text = text.trim_end_matches(filler);
    }
    let is_statement = text.starts_with("まで")
        || text.ends_with(['勝', '負', '敗'])
        || WINS.iter().chain(&LOSSES).any(|word| text.ends_with(word))
        || SIDES.iter().any(|(name, _)| name.is_ascii() && text.starts_with(name));
    if ["なら", "れば", " if "].iter().any(|condition| text.contains(condition)) {
        return None;
    }
    let ending = match text {
        "1-0" => Ending::Won(Side::Black),
        "0-1" => Ending::Won(Side::White),
        "1/2-1/2" => Ending::Draw,
        _ if text.starts_with("まで") && text.ends_with("引き分け") => Ending::Draw,
        _ => match winner(text).or_else(|| winner_by_name(text, info)).filter(|_| is_statement) {
            Some(side) => Ending::Won(side),
            None if text.trim_end_matches(['め', 'み']).ends_with("手詰") => Ending::MoverLoses,
            None => return Word::called(text.rsplit(['で', 'て']).next()?.trim()).map(Claim::from),
        },
    };
    Some(Claim { ending, word: reason(text) })
}

/// The word for a loss on time or by a foul, if `text` speaks of one.
pub(super) fn reason(text: &str) -> Option<&'static Word> {
    let text = text.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&["時間切れ", "切れ負け", "time"]) {
        return Some(&TIME_UP);
    }
    has(&["反則", "illegal", "uchifuzume", "oute_"]).then_some(&ILLEGAL_MOVE)
}

/// The last side that is followed by a word for winning or losing decides.
fn winner(text: &str) -> Option<Side> {
    let last_mentions = SIDES.iter().filter_map(|&(name, side)| {
        let at = text.rfind(name)? + name.len();
        // In 先手が後手に勝ち the second side is the object.
        (!text[at..].starts_with(['に', 'を'])).then_some((at, side))
    });
    let decided = last_mentions.filter_map(|(at, side)| Some((at, outcome(&text[at..], side)?)));
    decided.max_by_key(|&(at, _)| at).map(|(_, side)| side)
}

/// In まで77手で山田の勝ち the name may be shorter than the header's, or have a title.
fn winner_by_name(text: &str, info: &Info) -> Option<Side> {
    let text = text.replace(' ', "");
    let sentence = text.rsplit("手で").next()?.rsplit("により").next()?;
    let (subject, rest) = sentence.rsplit_once('の').filter(|(subject, _)| !subject.is_empty())?;
    let is_meant = |side: &Side| {
        info.player(*side).name.as_ref().is_some_and(|name| {
            let name = narrow(name).to_ascii_lowercase().replace(' ', "");
            name.starts_with(subject) || subject.starts_with(&name)
        })
    };
    match Vec::from_iter(Side::BOTH.into_iter().filter(is_meant))[..] {
        [side] => outcome(rest, side),
        _ => None,
    }
}

/// The winner, if `text` says that `side` won or lost.
fn outcome(text: &str, side: Side) -> Option<Side> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&WINS) || text.ends_with('勝') {
        return Some(side);
    }
    (has(&LOSSES) || text.ends_with(['負', '敗'])).then_some(!side)
}
