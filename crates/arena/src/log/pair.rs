use std::error::Error;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use kifuforge_game::{Comment, Game, Record, Recorder, Side, Verdict};
use serde::{Deserialize, Serialize};

/// Two games from one opening, with the colours swapped: a line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pair {
    #[serde(rename = "pair")]
    pub(crate) index: u64,
    /// Black and White of the first game.
    pub(crate) players: [usize; 2],
    /// The position before the opening, unless it is the standard start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) start: Option<String>,
    pub(crate) opening: String,
    pub(crate) games: [Played; 2],
}

/// A game from the end of its opening on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    pub(crate) moves: String,
    pub(crate) winner: Option<Side>,
    /// Black's, in the game's unit.
    pub(crate) margin: Option<f32>,
    pub(crate) ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Rules,
    Resignation,
    /// Counted as a draw.
    PlyLimit,
    /// By the players' scores.
    Adjudication,
    Forfeit {
        cause: Cause,
        detail: String,
    },
}

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(alias = "termination")]
pub enum Cause {
    /// The player ended in the middle of the game.
    Crash,
    /// It gave no answer.
    Hang,
    /// It wrote far more than any answer needs.
    Flood,
    /// Its answer was no legal move.
    IllegalMove,
    /// Its clock ran out.
    Time,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::Crash => "a crash",
            Cause::Hang => "a hang",
            Cause::Flood => "a flood of output",
            Cause::IllegalMove => "an illegal move",
            Cause::Time => "time",
        })
    }
}

impl Pair {
    /// Each game, with the side that the first player had in it.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (Side, &Played)> {
        Side::BOTH.into_iter().zip(&self.games)
    }

    /// The first player's points, doubled.
    pub(crate) fn half_points(&self) -> usize {
        self.sides().map(|(side, game)| game.half_points(side)).sum()
    }

    /// A hash of each game, equal for games in which the same players made the same moves.
    pub(crate) fn game_keys(&self) -> [u64; 2] {
        Side::BOTH.map(|side| {
            let Played { moves, winner, .. } = &self.games[side.index()];
            let game = (self.players, side, &self.start, &self.opening, moves, winner);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(game)
        })
    }

    /// The record of one of its games, or why the log's moves make none.
    pub(crate) fn record<G: Game>(&self, game: &Played) -> Result<Record<G>, Box<dyn Error>> {
        let mut history = match &self.start {
            Some(start) => Recorder::<G>::new(start.parse()?),
            None => Recorder::default(),
        };
        for (moves, dealt) in [(&self.opening, true), (&game.moves, false)] {
            for mv in moves.split_whitespace() {
                history.play(mv.parse()?)?.dealt = dealt;
            }
        }
        let mut record = history.finish(Some(game.winner.map_or(Verdict::DRAW, Verdict::Win)));
        if game.ending == Ending::Adjudication {
            let remark = Comment::new(record.turns().len(), "adjudicated by the players' scores");
            record.info.comments.push(remark);
        }
        Ok(record)
    }
}

impl Played {
    pub(crate) fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        matches!(self.ending, Ending::Forfeit { .. })
    }
}
