//! How a game ended, and what CSA and KIF call that.

use kifuforge_game::{Game, Record, Side, Verdict};
use kifuforge_shogi::Shogi;

use Ending::*;

/// The tag under which a record keeps a word that says more than its verdict does.
pub(super) const TAG: &str = "ending";

/// Why a game ended, as its record says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The side to move resigned, was mated or ran out of time.
    MoverLoses,
    /// The side to move declared a win.
    MoverWins,
    /// A foul by the side to move. The record may have the foul as its last move.
    MoverFouls,
    /// A foul by the side that moved last.
    LastMoveFouls,
    Foul(Side),
    Won(Side),
    Draw,
    /// It was broken off.
    Open,
}

/// A format that has words for endings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Script {
    Csa,
    Kif,
}

/// An ending as CSA writes it and as KIF does, each with its usual spelling first.
pub(super) struct Word {
    pub(super) ending: Ending,
    names: [&'static [&'static str]; 2],
}

const fn word(ending: Ending, csa: &'static [&str], kif: &'static [&str]) -> Word {
    Word { ending, names: [csa, kif] }
}

/// Where a record has no word of its own, it gets the first here that fits.
const WORDS: [Word; 18] = [
    word(MoverLoses, &["TORYO"], &["投了"]),
    word(MoverLoses, &["TIME_UP"], &["切れ負け", "時間切れ", "Time-up"]),
    word(MoverLoses, &["TSUMI"], &["詰み", "詰"]),
    word(MoverLoses, &[], &["不戦敗"]),
    word(MoverWins, &["KACHI"], &["入玉勝ち", "宣言勝ち"]),
    word(MoverWins, &[], &["不戦勝"]),
    word(MoverFouls, &["ILLEGAL_MOVE"], &["反則負け"]),
    word(Foul(Side::Black), &["+ILLEGAL_ACTION"], &[]),
    word(Foul(Side::White), &["-ILLEGAL_ACTION"], &[]),
    word(LastMoveFouls, &[], &["反則勝ち"]),
    word(LastMoveFouls, &["OUTE_SENNICHITE"], &[]),
    word(Draw, &["HIKIWAKE"], &[]),
    word(Draw, &["JISHOGI"], &["持将棋"]),
    word(Draw, &["SENNICHITE"], &["千日手"]),
    word(Draw, &["MAX_MOVES"], &["最大手数"]),
    word(Draw, &[], &["引き分け"]),
    word(Open, &["CHUDAN"], &["中断"]),
    word(Open, &[], &["封じ手", "不詰", "待った", "エラー"]),
];

impl Ending {
    /// The plainest ending that brings back `verdict` when it is read.
    pub(super) fn of(verdict: Option<Verdict>, end: &Shogi) -> Ending {
        match verdict.map(Verdict::winner) {
            None => Open,
            Some(None) => Draw,
            Some(Some(winner)) if winner != end.side() => MoverLoses,
            Some(Some(_)) if end.can_declare() => MoverWins,
            Some(Some(_)) => LastMoveFouls,
        }
    }

    pub(super) fn verdict(self, mover: Side) -> Option<Verdict> {
        Some(match self {
            MoverLoses | MoverFouls => Verdict::Win(!mover),
            MoverWins | LastMoveFouls => Verdict::Win(mover),
            Foul(side) => Verdict::Win(!side),
            Won(side) => Verdict::Win(side),
            Draw => Verdict::DRAW,
            Open => return None,
        })
    }
}

impl Word {
    /// The word with this name in either format.
    pub(super) fn called(name: &str) -> Option<&'static Word> {
        WORDS.iter().find(|word| word.names.iter().any(|names| names.contains(&name)))
    }

    /// Its name in `script`, if it has one there.
    fn name(&self, script: Script) -> Option<&'static str> {
        self.names[script as usize].first().copied()
    }
}

impl Script {
    /// What is written after the last move of `record`, which ends in `end`.
    pub(super) fn last_word(self, record: &Record<Shogi>, end: &Shogi) -> &'static str {
        let tag = record.info.tags.iter().find(|(key, _)| key == TAG);
        self.name_for(record.verdict(), end, tag.and_then(|(_, name)| Word::called(name)))
    }

    /// The name of the word that was `said`, if that fits the `verdict`, and else the usual one.
    pub(super) fn name_for(
        self,
        verdict: Option<Verdict>,
        end: &Shogi,
        said: Option<&Word>,
    ) -> &'static str {
        let (mover, winner) = (end.side(), verdict.map(Verdict::winner));
        let said = said.filter(|word| word.ending.verdict(mover).map(Verdict::winner) == winner);
        let usual = match (Ending::of(verdict, end), self) {
            (Draw, _) if end.outcome().is_some() => return self.name_of("SENNICHITE"),
            (LastMoveFouls, Script::Csa) => Foul(!mover),
            _ if said.is_some_and(|word| word.ending == Foul(mover)) => MoverFouls,
            (plain, _) => plain,
        };
        let fitting = WORDS.iter().filter(|word| word.ending == usual);
        said.into_iter().chain(fitting).find_map(|word| word.name(self)).unwrap_or_default()
    }

    fn name_of(self, name: &str) -> &'static str {
        Word::called(name).and_then(|word| word.name(self)).unwrap_or_default()
    }
}
