//! Results as records and people spell them.

use kifuforge_game::{Game, Score, Side, Verdict};
use kifuforge_othello::Othello;

use super::aliases::Draft;
use crate::fault::quoted;
use crate::text::{known, narrow, number};

const RESULT_WORDS: &str = "win wins won winner lose loses lost resign resigns resigned resignation \
                            draw drawn tie forfeit forfeits timeout result";
const JAPANESE_RESULT_WORDS: [&str; 6] = ["勝", "負", "投了", "引き分け", "引分", "時間切"];
/// A word comes before any other that is part of it.
const JAPANESE: [(&str, &str); 15] = [
    ("黒", "black"),
    ("白", "white"),
    ("勝ち", "wins"),
    ("勝", "wins"),
    ("負け", "loses"),
    ("投了", "resigns"),
    ("時間切れ", "time"),
    ("引き分け", "draw"),
    ("引分", "draw"),
    ("差", "by"),
    ("石", ""),
    ("番", ""),
    ("の", ""),
    ("が", ""),
    ("で", ""),
];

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

/// What the words of a text say about a result.
#[derive(Default)]
struct Statement {
    /// In lower case, and with the Japanese words in English.
    text: String,
    sides: Vec<Side>,
    numbers: Vec<f32>,
    wins: bool,
    loses: bool,
    is_draw: bool,
    /// Whether the game was given up, so that a score is no margin.
    ends_early: bool,
    has_other_words: bool,
}

impl Statement {
    fn new(text: &str) -> Statement {
        let mut text = narrow(text).to_lowercase().replace(" - ", "-");
        if !text.is_ascii() {
            for (japanese, english) in JAPANESE {
                text = text.replace(japanese, &format!(" {english} "));
            }
        }
        let mut said = Statement::default();
        for word in text.split(|sign: char| !sign.is_alphanumeric() && !".,/".contains(sign)) {
            match word.trim_matches(['.', ',', '/']) {
                "b" | "black" => said.sides.push(Side::Black),
                "w" | "white" => said.sides.push(Side::White),
                "win" | "wins" | "won" | "winner" | "for" => said.wins = true,
                "lose" | "loses" | "lost" => said.loses = true,
                "resigns" | "resigned" | "forfeits" => (said.loses, said.ends_early) = (true, true),
                "r" | "resign" | "resignation" | "t" | "time" | "timeout" | "forfeit" => {
                    said.ends_early = true;
                }
                "draw" | "drawn" | "tie" => said.is_draw = true,
                "" | "by" | "on" | "at" | "discs" | "game" | "result" | "score" | "1/2" | "½" => {}
                word => match number(word) {
                    Some(number) => said.numbers.push(number),
                    None => said.has_other_words = true,
                },
            }
        }
        Statement { text, ..said }
    }

    /// The result of `White 44 - Black 20`.
    fn counts(&self) -> Option<Verdict> {
        match (&self.sides[..], &self.numbers[..]) {
            ([Side::Black, Side::White], [black, white])
            | ([Side::White, Side::Black], [white, black]) => figures(&format!("{black}-{white}")),
            _ => None,
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        let has_verb = self.wins || self.loses;
        let side = match self.sides[..] {
            _ if self.has_other_words || (self.wins && self.loses) => return None,
            [] if self.is_draw && !has_verb => return Some(Verdict::DRAW),
            [side] if !self.is_draw => side,
            _ => return self.counts().filter(|_| !has_verb && !self.ends_early && !self.is_draw),
        };
        let winner = if self.loses { !side } else { side };
        let lead = match (words(&self.text).find_map(figures), &self.numbers[..]) {
            // Unlike `B+Resign`, `Black resign` may mean either side.
            _ if self.ends_early => {
                return (has_verb || self.text.contains('+')).then_some(Verdict::Win(winner));
            }
            // Nor does `Black 20-44` or `White 32-32` name a winner.
            (Some(score), _)
                if !has_verb && ![Some(Side::Black), Some(side)].contains(&score.winner()) =>
            {
                return None;
            }
            (Some(Verdict::Margin(lead)), _) if discs(lead) != 0 => discs(lead).abs() as f32,
            (None, &[lead]) if !has_verb && self.text.contains('-') => -lead,
            (None, &[lead]) if !has_verb || self.text.contains("by") || self.text.contains('+') => {
                lead
            }
            (None, [_, ..]) if !has_verb => return None,
            _ => return Some(Verdict::Win(winner)),
        };
        margin(if winner == Side::Black { lead } else { -lead })
    }
}

/// A result in words, such as `W+R`, `White wins 44-20`, `黒勝ち` or `draw`, that is all of some
/// free text. There a side's name alone is no result.
pub(super) fn named(text: &str) -> Option<Verdict> {
    Statement::new(text).verdict().filter(|_| is_mentioned(text))
}

/// Whether the words of `text` leave doubt that a score in it names Black first.
pub(super) fn may_reorder(text: &str) -> bool {
    let said = Statement::new(text);
    said.wins || said.loses || !matches!(said.sides[..], [] | [Side::Black, Side::White])
}

/// Whether `text` only counts the discs on `board`, as many programs do beside a position.
pub(super) fn counts_discs(text: &str, board: &Othello) -> bool {
    let said = Statement::new(text);
    let discs = said.sides.iter().map(|&side| board.discs(side).count_ones() as f32);
    said.counts().is_some() && !said.wins && !said.loses && discs.eq(said.numbers)
}

/// The result that is all of some free text.
pub(super) fn phrase(text: &str) -> Option<Verdict> {
    figures_with_dash(text.trim_matches(|sign: char| !sign.is_alphanumeric()))
        .or_else(|| named(text))
}

/// The content of a field for the result, which may call a side by its player's name.
fn field(draft: &Draft, text: &str) -> Option<Verdict> {
    let with_side = |side| {
        let rest = text.trim().strip_prefix(draft.info.player(side).name.as_deref()?)?;
        let said = Statement::new(&format!("{side}{rest}"));
        said.verdict().filter(|_| rest.is_empty() || rest.starts_with(' '))
    };
    figures(text).or_else(|| match Side::BOTH.map(with_side) {
        [None, None] => Statement::new(text).verdict(),
        [black, white] => black.xor(white),
    })
}

/// Notes the content of a field for the result.
pub(super) fn set(draft: &mut Draft, text: &str) {
    note(draft, text, field(draft, text));
}

/// Notes the `verdict` that `text` was read as, or else that it could not be read.
pub(super) fn note(draft: &mut Draft, text: &str, verdict: Option<Verdict>) {
    let is_open = |text: &str| text == "*" || text.eq_ignore_ascii_case("void");
    match (draft.stated, verdict) {
        (None, Some(_)) => draft.stated = verdict,
        (Some(first), Some(second)) if first.winner() != second.winner() => draft
            .warnings
            .push(format!("its result {} is left out, as an earlier one differs", quoted(text))),
        (Some(Verdict::Win(_)), Some(margin @ Verdict::Margin(_))) => draft.stated = Some(margin),
        (_, Some(_)) => {}
        (_, None) if known(text).is_none_or(is_open) => {}
        (_, None) => draft.unread_result = Some(quoted(text.trim())),
    }
}

/// Whether anything in `text` looks like a result.
pub(super) fn is_mentioned(text: &str) -> bool {
    let text = text.to_lowercase().replace(" - ", "-");
    let is_result = |word: &str| {
        let letters = word.trim_matches(|sign: char| !sign.is_alphabetic());
        figures(word).is_some()
            || (word.starts_with(['+', '-']) && number(word).and_then(margin).is_some())
            || (word.contains('+') && Statement::new(word).verdict().is_some())
            || RESULT_WORDS.split(' ').any(|known| known == letters)
    };
    words(&text).any(is_result)
        || JAPANESE_RESULT_WORDS.iter().any(|word| text.contains(word))
        || Statement::new(&text).counts().is_some()
}

/// Whether `text` is a result, or a side that a score beside it may belong to.
pub(super) fn is_relevant(text: &str) -> bool {
    is_mentioned(text) || Statement::new(text).verdict().is_some()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;|\"'`[]()=→".contains(sign));
    words.map(|word| word.trim_matches([':', '.'])).filter(|word| !word.is_empty())
}
