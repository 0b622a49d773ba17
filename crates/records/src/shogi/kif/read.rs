//! Divides a file of KIF or KI2 into games, and leaves out their variations.

use kifuforge_game::Info;

use super::game::parse;
use super::shape::Shape;
use crate::error::Reading;
use crate::shogi::ending::Ending;
use crate::shogi::header::Key;
use crate::shogi::results;
use crate::shogi::row::Row;
use crate::shogi::section::{Section, Sink};
use crate::text::{Text, narrow};

pub(in crate::shogi) fn recognises(head: &str) -> bool {
    head.lines().map(narrow).any(|line| match Shape::of(&line) {
        Shape::Numbered(..) | Shape::List(_) | Shape::Fact(Key::Handicap | Key::Hand(_)) => true,
        Shape::Labelled(row) => row.moves.len() > 1 || row.moves[0].side.is_some(),
        Shape::Sentence(row) => row.moves.len() > 1 || Row::first_in(row.after).is_some(),
        Shape::Summary => line.contains("手で"),
        _ => line.trim_start().starts_with("手数--"),
    })
}

/// How far the lines of a game have got.
#[derive(Default)]
struct Progress {
    is_under_way: bool,
    has_result: bool,
    in_variation: bool,
    /// Whether the lines that are held back name a player, an event or a date.
    has_new_header: bool,
}

pub(in crate::shogi) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    // Facts after moves are held back until it is clear whether another game follows them.
    let (mut game, mut held) = (Section::default(), Section::default());
    let mut progress = Progress::default();
    while let Some(line) = text.line()? {
        let narrowed = narrow(line.text.as_deref().unwrap_or("?")).into_owned();
        let shape = Shape::of(&narrowed);
        if progress.is_under_way && progress.is_over_at(&shape, !held.is_empty()) {
            std::mem::replace(&mut game, std::mem::take(&mut held)).hand_over(sink, parse)?;
            progress = Progress::default();
        }
        progress.note(&shape, &narrowed);
        match shape {
            Shape::Blank => {}
            Shape::Fact(key) if key.is_result() && held.is_empty() => game.add(line),
            Shape::Fact(_) if progress.is_under_way => held.add(line),
            _ if !held.is_empty() && !shape.is_play() => held.add(line),
            _ if progress.in_variation => held = Section::default(),
            _ => {
                game.append(std::mem::take(&mut held));
                game.add(line);
            }
        }
    }
    game.append(held);
    game.hand_over(sink, parse)
}

impl Progress {
    /// Whether a line of this `shape` begins the next game.
    fn is_over_at(&self, shape: &Shape, follows_facts: bool) -> bool {
        match shape {
            Shape::Frame | Shape::Title | Shape::Fact(Key::Handicap | Key::Hand(_)) => true,
            Shape::Numbered(1, _) => follows_facts || !self.in_variation,
            Shape::List(_) if self.has_result && (follows_facts || !self.in_variation) => true,
            Shape::Numbered(..) | Shape::Ending(..) | Shape::Summary => false,
            Shape::Sentence(_) => self.has_new_header,
            _ => self.has_new_header && shape.is_play(),
        }
    }

    fn note(&mut self, shape: &Shape, line: &str) {
        let is_final = |ending: Ending| ending != Ending::Open;
        let is_result = |text| results::parse(text, &Info::default()).map(|claim| claim.ending);
        match shape {
            Shape::Variation => self.in_variation |= self.is_under_way,
            Shape::Fact(Key::Name(_) | Key::Event | Key::Date) => {
                self.has_new_header = self.is_under_way;
            }
            Shape::Summary => self.has_result |= is_result(line).is_none_or(is_final),
            Shape::List(row) => self.has_result |= row.after.contains("手で"),
            _ => {}
        }
        self.is_under_way |= shape.is_play();
    }
}
