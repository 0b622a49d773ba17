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
    /// A foul, of which only an illegal last move can tell the side.
    SomeFoul,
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

/// An ending with its names.
#[derive(PartialEq, Eq)]
pub(super) struct Word {
    pub(super) ending: Ending,
    /// What is written in CSA and in KIF. Empty where the format's specification has no word.
    standard: [&'static str; 2],
    /// What is only read, with spaces between.
    others: &'static str,
}

const fn word(ending: Ending, csa: &'static str, kif: &'static str, others: &'static str) -> Word {
    Word { ending, standard: [csa, kif], others }
}

pub(super) const TIME_UP: Word =
    word(MoverLoses, "TIME_UP", "切れ負け", "時間切れ 時間切れ負け 時間切 Time-up TIMEUP TIMEOUT");
pub(super) const DECLARATION: Word =
    word(MoverWins, "KACHI", "入玉勝ち", "宣言勝ち 勝ち宣言 入玉宣言 入玉宣言勝ち");
pub(super) const ILLEGAL_MOVE: Word = word(MoverFouls, "ILLEGAL_MOVE", "反則負け", "");
const REPETITION: Word = word(Draw, "SENNICHITE", "千日手", "");

/// A record without a word of its own gets the first here that fits.
const WORDS: [Word; 18] = [
    word(MoverLoses, "TORYO", "投了", "RESIGN RESIGNS"),
    TIME_UP,
    word(MoverLoses, "TSUMI", "詰み", "詰 詰め MATE CHECKMATE"),
    word(MoverLoses, "", "不戦敗", ""),
    DECLARATION,
    word(MoverWins, "", "不戦勝", "不戦勝ち"),
    ILLEGAL_MOVE,
    word(Foul(Side::Black), "+ILLEGAL_ACTION", "", ""),
    word(Foul(Side::White), "-ILLEGAL_ACTION", "", ""),
    word(LastMoveFouls, "", "反則勝ち", "反則手 OUTE_SENNICHITE 連続王手の千日手"),
    word(SomeFoul, "", "", "反則 二歩 王手放置 打ち歩詰め ILLEGAL_ACTION"),
    word(Draw, "HIKIWAKE", "", "引き分け 引分 引分け DRAW"),
    word(Draw, "JISHOGI", "持将棋", ""),
    REPETITION,
    word(Draw, "MAX_MOVES", "", "最大手数"),
    word(Open, "CHUDAN", "中断", "封じ手 指し掛け"),
    word(Open, "FUZUMI", "不詰", ""),
    word(Open, "", "", "MATTA 待った ERROR エラー"),
];

impl Ending {
    /// The plainest ending that gives `verdict` when it is read.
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
            SomeFoul | Open => return None,
        })
    }
}

impl Word {
    /// The word with this name in either format, in any letter case.
    pub(super) fn called(name: &str) -> Option<&'static Word> {
        let is_it = |known: &str| !known.is_empty() && known.eq_ignore_ascii_case(name);
        WORDS.iter().find(|word| word.standard.into_iter().chain(word.others.split(' ')).any(is_it))
    }

    /// Whether it gives `verdict` when `mover` is to move.
    pub(super) fn fits(&self, verdict: Option<Verdict>, mover: Side) -> bool {
        self.ending.verdict(mover).map(Verdict::winner) == verdict.map(Verdict::winner)
    }

    /// Its name in `script`, if it has one there.
    pub(super) fn name(&self, script: Script) -> Option<&'static str> {
        Some(self.standard[script as usize]).filter(|name| !name.is_empty())
    }
}

impl Script {
    /// What is written after the last move of `record`, which ends in `end`.
    pub(super) fn last_word(self, record: &Record<Shogi>, end: &Shogi) -> &'static str {
        let tag = record.info.tags.iter().find(|(key, _)| key == TAG);
        let said = tag.and_then(|(_, name)| Word::called(name));
        self.name_for(record.verdict(), end, said.filter(|w| w.fits(record.verdict(), end.side())))
    }

    /// The name of the word that was `said`, if this script has one, and else the usual one.
    pub(super) fn name_for(
        self,
        verdict: Option<Verdict>,
        end: &Shogi,
        said: Option<&Word>,
    ) -> &'static str {
        let mover = end.side();
        let usual = match (Ending::of(verdict, end), self) {
            (Draw, _) if end.outcome().is_some() => return REPETITION.standard[self as usize],
            (LastMoveFouls, Script::Csa) => Foul(!mover),
            _ if said.is_some_and(|word| word.ending == Foul(mover)) => MoverFouls,
            (plain, _) => plain,
        };
        let fitting = WORDS.iter().filter(|word| word.ending == usual);
        said.into_iter().chain(fitting).find_map(|word| word.name(self)).unwrap_or_default()
    }
}
