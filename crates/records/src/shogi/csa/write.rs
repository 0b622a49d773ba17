use std::io::Write;

use kifuforge_game::{Game, Info, Record, Side};
use kifuforge_shogi::{Kind, Move, Piece, Position, Shogi, Square};

use crate::WriteError;
use crate::shogi::codes::{name, sign};
use crate::shogi::ending::Script;
use crate::shogi::evaluations;
use crate::shogi::header::{FACTS, one_line};
use crate::writer::Encoder;

/// Writes CSA 3.0 in UTF-8, with `/` between the games.
#[derive(Default)]
pub(in crate::shogi) struct CsaEncoder {
    has_begun: bool,
}

impl Encoder<Shogi> for CsaEncoder {
    fn game(&mut self, record: &Record<Shogi>, out: &mut dyn Write) -> Result<(), WriteError> {
        let opening =
            if std::mem::replace(&mut self.has_begun, true) { "/" } else { "'CSA encoding=UTF-8" };
        let mut lines = vec![opening.to_owned(), "V3.0".to_owned()];
        lines.extend(facts(&record.info).chain(start(record.start())));
        let comments =
            |turns| record.comments_after(turns).map(|text| format!("'* {}", one_line(text)));
        lines.extend(comments(0));
        let end = record.replay(|game, turn| {
            lines.push(spelled(game, turn.played()));
            lines.extend(turn.time.map(|time| format!("T{}", time.as_millis() as f64 / 1000.0)));
            lines.extend(
                turn.label.map(|label| format!("'** {}", evaluations::written(label, game.side()))),
            );
            lines.extend(comments(game.ply() + 1));
        });
        lines.push(format!("%{}", Script::Csa.last_word(record, &end)));
        Ok(writeln!(out, "{}", lines.join("\n"))?)
    }
}

fn digits(square: Square) -> String {
    format!("{}{}", square.file(), square.rank())
}

fn facts(info: &Info) -> impl Iterator<Item = String> {
    let mut lines = Vec::new();
    for (side, colour) in [(Side::Black, "black"), (Side::White, "white")] {
        let player = info.player(side);
        lines.extend(player.name.as_ref().map(|name| format!("N{}{name}", sign(side))));
        lines.extend(player.rating.map(|rating| format!("'{colour}_rate::{rating}")));
    }
    lines.extend(info.event.as_ref().map(|event| format!("$EVENT:{event}")));
    lines.extend(
        info.date.map(|date| format!("$START_TIME:{}", date.to_string().replace('-', "/"))),
    );
    let is_key =
        |key: &str| key.chars().all(|sign| sign.is_ascii_uppercase() || "_+-".contains(sign));
    for (key, value) in &info.tags {
        let twin = FACTS.iter().find(|(_, kif)| kif == key).and_then(|(csa, _)| *csa);
        let key = twin.or(Some(key.as_str()).filter(|key| is_key(key)));
        lines.extend(key.map(|key| format!("${key}:{value}")));
    }
    lines.into_iter().map(|line| one_line(&line))
}

fn start(position: Position) -> Vec<String> {
    let setup = position.setup();
    let mut lines = vec!["PI".to_owned()];
    if position != Position::start() {
        let drawn = |piece: Piece| format!("{}{}", sign(piece.side()), name(piece.kind()));
        let cells = Vec::from_iter(
            Square::as_drawn().map(|square| setup.on(square).map_or(" * ".into(), drawn)),
        );
        lines = (1..)
            .zip(cells.chunks(9))
            .map(|(rank, cells)| format!("P{rank}{}", cells.concat()))
            .collect();
        for side in Side::BOTH {
            let held = Kind::IN_HAND
                .map(|kind| format!("00{}", name(kind)).repeat(setup.in_hand(side, kind).into()));
            lines.extend(
                Some(format!("P{}{}", sign(side), held.concat())).filter(|line| line.len() > 2),
            );
        }
    }
    lines.push(sign(setup.side).into());
    lines
}

fn spelled(game: &Shogi, mv: Move) -> String {
    let before = game.mover_of(mv).kind();
    let after = before.promoted().filter(|_| mv.promotes()).unwrap_or(before);
    format!(
        "{}{}{}{}",
        sign(game.side()),
        mv.from().map_or("00".into(), digits),
        digits(mv.to()),
        name(after)
    )
}
