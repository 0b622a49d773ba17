//! A game as the page keeps it. Passes are left out, as they are forced.

use kifuforge_game::{Comment, Date, Game, Record, Recorder, Score, Side, Verdict};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::playing::set_up;

/// No game comes near this, and a longer line would take long to print.
const MOST_MOVES: usize = 5000;

/// Some moves, from the standard start or from another.
#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    start: Option<String>,
    pub(super) moves: Vec<String>,
}

/// A line, and what its record says.
#[derive(Serialize, Deserialize)]
pub(super) struct Sheet {
    line: Line,
    #[serde(default)]
    facts: Facts,
    /// Each with the number of moves before it.
    #[serde(default)]
    comments: Vec<(usize, String)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Facts {
    black: Option<String>,
    white: Option<String>,
    ratings: [Option<f32>; 2],
    event: Option<String>,
    date: Option<(u16, Option<u8>, Option<u8>)>,
    tags: Vec<(String, String)>,
    /// The places of the moves that nobody chose.
    dealt: Vec<usize>,
    winner: Option<Side>,
    /// Black's, in points. It is 0 in a draw.
    margin: Option<i16>,
}

impl Line {
    pub(super) fn of<G: Game>(record: &Record<G>) -> Line {
        let start = Some(record.start()).filter(|&start| start != G::start().position());
        let moves = record.moves().filter(|&mv| Some(mv) != G::PASS).map(|mv| mv.to_string());
        Line { start: start.map(|start| start.to_string()), moves: moves.collect() }
    }

    /// The game after all moves, and after a pass that must follow them.
    pub(super) fn end<G: Game>(&self) -> Result<Recorder<G>> {
        self.after(self.moves.len())
    }

    /// The same after the first `count` moves.
    pub(super) fn after<G: Game>(&self, count: usize) -> Result<Recorder<G>> {
        if self.moves.len() > MOST_MOVES {
            return Err(Error::new(format!("a game may have at most {MOST_MOVES} moves here")));
        }
        let moves = self.moves[..count.min(self.moves.len())].join(" ");
        let mut history = set_up::<G>(self.start.as_deref(), &moves)?;
        if let Some(pass) = G::PASS.filter(|_| history.must_pass()) {
            history.play(pass)?;
        }
        Ok(history)
    }
}

impl Facts {
    pub(super) fn of<G: Game>(record: &Record<G>) -> Facts {
        let (info, verdict) = (record.info.clone(), record.verdict());
        let moves = record.turns().iter().filter(|turn| Some(turn.played()) != G::PASS);
        Facts {
            ratings: [info.black.rating, info.white.rating],
            black: info.black.name,
            white: info.white.name,
            event: info.event,
            date: info.date.map(|date| (date.year(), date.month(), date.day())),
            tags: info.tags,
            dealt: moves
                .enumerate()
                .filter(|(_, turn)| turn.dealt)
                .map(|(place, _)| place)
                .collect(),
            winner: verdict.and_then(Verdict::winner),
            margin: match verdict {
                Some(Verdict::Margin(margin)) => Some(margin.points() as i16),
                _ => None,
            },
        }
    }
}

impl Sheet {
    pub(super) fn of<G: Game>(record: &Record<G>) -> Sheet {
        let comment = |it: &Comment| {
            let before = record.moves().take(it.after_turns);
            (before.filter(|&mv| Some(mv) != G::PASS).count(), it.text.clone())
        };
        let comments = record.info.comments.iter().map(comment).collect();
        Sheet { line: Line::of(record), facts: Facts::of(record), comments }
    }

    pub(super) fn record<G: Game>(self) -> Result<Record<G>> {
        let Facts { black, white, ratings, event, date, tags, dealt, winner, margin } = self.facts;
        let margin = margin.map(|points| Verdict::Margin(Score::new(points.into())));
        let mut record = self.line.end::<G>()?.finish(margin.or(winner.map(Verdict::Win)));
        let mut after_turns = vec![0];
        for (turns, turn) in (1..).zip(record.turns_mut()) {
            if Some(turn.played()) != G::PASS {
                turn.dealt = dealt.contains(&(after_turns.len() - 1));
                after_turns.push(turns);
            }
        }
        let info = &mut record.info;
        (info.black.name, info.white.name, info.event, info.tags) = (black, white, event, tags);
        [info.black.rating, info.white.rating] = ratings;
        info.date = date.and_then(|(year, month, day)| Date::new(year, month, day));
        let comment =
            |(moves, text): (usize, String)| Some(Comment::new(*after_turns.get(moves)?, text));
        info.comments = self.comments.into_iter().filter_map(comment).collect();
        Ok(record)
    }
}
