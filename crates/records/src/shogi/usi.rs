//! A game on one line, as the USI protocol sets a position.

use kifuforge_game::{Record, Recorder};
use kifuforge_shogi::{Move, Position, Shogi};

use super::ending::Ending;
use super::scoresheet::Scoresheet;
use super::{Draft, Sink};
use crate::Fault;
use crate::error::Reading;
use crate::text::{Text, narrow};

/// The game that a `position` command sets. The word `position` may be left out.
pub fn parse(line: &str) -> Result<Recorder<Shogi>, Fault> {
    Ok(draft(line)?.recorder)
}

/// The `position` command for a game as it stands.
pub fn write(game: &Recorder<Shogi>) -> String {
    line(game.start(), game.turns().iter().map(|turn| turn.played()))
}

pub(super) fn write_record(record: &Record<Shogi>) -> String {
    let ending = match Ending::of(record.verdict(), &record.end()) {
        _ if record.is_finished() => "",
        Ending::MoverLoses => " resign",
        Ending::Draw => " draw",
        Ending::Open => "",
        _ => " win",
    };
    line(record.start(), record.moves()) + ending
}

fn line(start: Position, moves: impl Iterator<Item = Move>) -> String {
    let start =
        if start == Position::start() { "startpos".into() } else { format!("sfen {start} 1") };
    let moves = String::from_iter(moves.map(|mv| format!(" {mv}")));
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
}

pub(super) fn recognises(head: &str) -> bool {
    head.lines().any(is_game)
}

/// Whether a line is meant as a game, rather than as a title or a remark.
pub(super) fn is_game(line: &str) -> bool {
    let line = narrow(line);
    words(&line).take(2).enumerate().any(|(place, word)| {
        let is_key = ["startpos", "sfen"].iter().any(|key| word.eq_ignore_ascii_case(key));
        is_key || (place == 0 && (word.parse::<Move>().is_ok() || word.matches('/').count() == 8))
    })
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    while let Some(line) = text.line()? {
        match line.text {
            Ok(text) if words(&text).next().is_none() => {}
            Ok(text) if !is_game(&text) => {
                sink.warn(Some(line.number), "skipped: this line holds no game")?
            }
            text => sink.game(Some(line.number), text.and_then(|text| draft(&text)))?,
        }
    }
    Ok(())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split_whitespace().map(|word| word.trim_matches(['"', ',', ';']));
    words.filter(|word| !word.is_empty()).take_while(|word| !word.starts_with('#'))
}

fn draft(line: &str) -> Result<Draft, Fault> {
    let line = narrow(line);
    let mut words = words(&line).peekable();
    let mut skip = |key: &str| words.next_if(|word| word.eq_ignore_ascii_case(key)).is_some();
    skip("position");
    let (is_standard, is_set) = (skip("startpos"), skip("sfen"));
    let start = if is_set || (!is_standard && words.peek().is_some_and(|word| word.contains('/'))) {
        let sfen = Vec::from_iter(words.by_ref().take(3)).join(" ");
        words.next_if(|word| word.parse::<u32>().is_ok());
        sfen.parse()?
    } else if is_standard || words.peek().is_some() {
        Position::start()
    } else {
        return Err(Fault::malformed("it has neither startpos nor sfen"));
    };
    words.next_if(|word| word.eq_ignore_ascii_case("moves"));

    let mut sheet = Scoresheet::new(start);
    for word in words {
        match ending(word) {
            Some(ending) => sheet.ending = Some(ending),
            None => sheet.play(None, |draft| word.parse().map_err(|_| draft.no_move(word)))?,
        }
    }
    sheet.finish()
}

fn ending(word: &str) -> Option<Ending> {
    Some(match word.to_ascii_lowercase().as_str() {
        "resign" | "toryo" | "timeout" => Ending::MoverLoses,
        "win" => Ending::MoverWins,
        "draw" | "rep_draw" => Ending::Draw,
        "break" | "chudan" => Ending::Open,
        _ => return None,
    })
}
