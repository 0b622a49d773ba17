use std::io::Write;
use std::time::Duration;

use kifuforge_game::{Game, Info, Record, Side};
use kifuforge_shogi::{Kind, Move, Piece, Position, Shogi, Square};

use crate::WriteError;
use crate::shogi::ending::Script;
use crate::shogi::evaluations;
use crate::shogi::header::{FACTS, one_line};
use crate::shogi::kanji::{NUMERALS, OTHER_NAMES};
use crate::writer::Encoder;

/// Writes KIF in UTF-8, which other programs expect under the extension `.kifu`.
#[derive(Default)]
pub(in crate::shogi) struct KifEncoder {
    games: usize,
}

impl Encoder<Shogi> for KifEncoder {
    fn game(&mut self, record: &Record<Shogi>, out: &mut dyn Write) -> Result<(), WriteError> {
        self.games += 1;
        Ok(writeln!(out, "{}", text(record))?)
    }

    fn remarks(&self) -> Vec<&'static str> {
        Vec::from_iter((self.games > 1).then_some(
            "KIF holds one game to a file: kifuforge reads these games again, but other programs \
             will not\n  hint: write each game to a file of its own",
        ))
    }
}

fn text(record: &Record<Shogi>) -> String {
    let mut lines = vec!["#KIF version=2.0 encoding=UTF-8".to_owned()];
    lines.extend(start(record.start()).into_iter().chain(facts(&record.info)));
    lines.push("手数----指手---------消費時間--".to_owned());
    let comments = |turns| record.comments_after(turns).map(|text| format!("* {}", one_line(text)));
    lines.extend(comments(0));
    let (mut last, mut clocks) = (None, [Duration::ZERO; 2]);
    let end = record.replay(|game, turn| {
        let clock = &mut clocks[game.side().index()];
        *clock = clock.saturating_add(turn.time.unwrap_or_default());
        let times =
            turn.time.map(|time| times(time.as_secs(), clock.as_secs())).unwrap_or_default();
        lines.push(format!("{:>4} {}{times}", game.ply() + 1, spelled(game, turn.played(), last)));
        lines.extend(
            turn.label.map(|label| format!("** {}", evaluations::written(label, game.side()))),
        );
        lines.extend(comments(game.ply() + 1));
        last = Some(turn.played().to());
    });
    let ending = Script::Kif.last_word(record, &end);
    lines.push(format!("{:>4} {ending}", end.ply() + 1));
    lines.join("\n")
}

fn facts(info: &Info) -> impl Iterator<Item = String> {
    let date = info.date.map(|date| date.to_string().replace('-', "/"));
    let known = [
        ("開始日時", date),
        ("棋戦", info.event.clone()),
        ("先手", info.black.name.clone()),
        ("後手", info.white.name.clone()),
    ];
    let further = info.tags.iter().filter_map(|(key, value)| {
        let (_, kif) = FACTS.iter().find(|(csa, kif)| *csa == Some(key) || kif == key)?;
        Some((*kif, Some(value.clone())))
    });
    known
        .into_iter()
        .chain(further)
        .filter_map(|(key, value)| Some(format!("{key}：{}", one_line(&value?))))
}

fn start(position: Position) -> Vec<String> {
    if position == Position::start() {
        return vec!["手合割：平手".to_owned()];
    }
    let setup = position.setup();
    let hand = |side| {
        let held = Kind::IN_HAND.map(|kind| match setup.in_hand(side, kind) {
            0 => String::new(),
            count => format!("{}{}　", kind.kanji(), how_many(count)),
        });
        Some(held.concat()).filter(|held| !held.is_empty()).unwrap_or("なし".into())
    };
    let drawn = |piece: Piece| {
        format!("{}{}", if piece.side() == Side::White { 'v' } else { ' ' }, piece.kind().kanji())
    };
    let cells = Vec::from_iter(
        Square::as_drawn().map(|square| setup.on(square).map_or(" ・".into(), drawn)),
    );
    let rule = format!("+{}+", "-".repeat(27));

    let mut lines = vec![format!("後手の持駒：{}", hand(Side::White))];
    lines.extend(["  ９ ８ ７ ６ ５ ４ ３ ２ １".to_owned(), rule.clone()]);
    lines.extend(
        cells.chunks(9).zip(NUMERALS).map(|(cells, rank)| format!("|{}|{rank}", cells.concat())),
    );
    lines.extend([rule, format!("先手の持駒：{}", hand(Side::Black))]);
    lines.extend((setup.side == Side::White).then(|| "後手番".to_owned()));
    lines
}

fn how_many(count: u8) -> String {
    let ones = NUMERALS.get(usize::from(count % 10).wrapping_sub(1)).filter(|_| count > 1);
    (count >= 10).then_some(&'十').into_iter().chain(ones).collect()
}

fn spelled(game: &Shogi, mv: Move, last: Option<Square>) -> String {
    const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
    let (to, kind) = (mv.to(), game.mover_of(mv).kind());
    let place = match last {
        Some(last) if last == to => "同　".to_owned(),
        _ => String::from_iter([
            FILES[usize::from(to.file()) - 1],
            NUMERALS[usize::from(to.rank()) - 1],
        ]),
    };
    let long = OTHER_NAMES[..3].iter().find(|(_, known)| *known == kind);
    let name = long.map_or(kind.kanji().to_string(), |(name, _)| (*name).to_owned());
    match mv.from() {
        Some(from) => format!(
            "{place}{name}{}({}{})",
            if mv.promotes() { "成" } else { "" },
            from.file(),
            from.rank()
        ),
        None => format!("{place}{name}打"),
    }
}

/// The seconds of a move, and of all its side's moves.
fn times(own: u64, all: u64) -> String {
    format!(
        "   ({:>2}:{:02}/{:02}:{:02}:{:02})",
        own / 60,
        own % 60,
        all / 3600,
        all / 60 % 60,
        all % 60
    )
}
