use std::fmt;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;

use kifuforge_game::{Game, Record, ScoredPosition};
use serde::Serialize;

use crate::fault::{Fault, printable};

/// Receives what is read, in order. Any of its methods can stop the reading.
pub trait Collector<G: Game> {
    /// A legal game.
    fn game(&mut self, record: Record<G>, place: &Place) -> ControlFlow<()>;

    /// A position that comes without its game. By default it is a game without moves.
    fn scored(&mut self, scored: ScoredPosition<G>, place: &Place) -> ControlFlow<()> {
        self.game(scored.to_record(), place)
    }

    /// Whether training data that come as whole games, as in hcpe3, arrive as games. Otherwise
    /// each of their positions is a scored one.
    fn wants_games(&self) -> bool {
        true
    }

    /// A game, a scored position, or the rest of a file, that is lost.
    fn reject(&mut self, reject: Reject) -> ControlFlow<()>;

    /// Something that cost no game, but that the user should know.
    fn warn(&mut self, warning: Warning) -> ControlFlow<()>;

    /// Whether a file that begins with `head` is one for [`Collector::take`].
    fn claims(&self, _head: &[u8]) -> bool {
        false
    }

    /// The content of a file that was claimed, from its first byte.
    fn take(&mut self, _content: &mut dyn Read, _place: &Place) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Where an archive that comes as a stream is copied to. The copy has no name there.
    fn scratch_folder(&self) -> PathBuf {
        std::env::temp_dir()
    }
}

/// Where something was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file. One in an archive is named as if the archive were a folder, and a control
    /// character is shown as `?`.
    pub file: String,
    /// The number of the game in the file, from 1.
    pub game: Option<usize>,
    /// The line on which it begins, from 1.
    pub line: Option<usize>,
    /// The number of the scored position in a binary file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<usize>,
}

impl Place {
    /// The whole of a file.
    pub(crate) fn file(name: &str) -> Place {
        Place { file: printable(name), game: None, line: None, record: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        match (self.game, self.line) {
            (Some(game), Some(line)) => write!(f, ", game {game} (line {line})"),
            (Some(game), None) => write!(f, ", game {game}"),
            (None, Some(line)) => write!(f, ", line {line}"),
            (None, None) => {
                self.record.iter().try_for_each(|record| write!(f, ", record {record}"))
            }
        }
    }
}

/// A game or a scored position that was skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{place}: {fault}")]
#[non_exhaustive]
pub struct Reject {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// What is wrong with it.
    #[serde(flatten)]
    pub fault: Fault,
}

/// A remark on an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub place: Place,
    /// The remark.
    pub message: String,
}

/// A [`Collector`] that keeps everything in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collected<G: Game> {
    /// The legal games. A scored position is one without moves: [`Collector::scored`] has more.
    pub games: Vec<Record<G>>,
    /// The games that were skipped.
    pub rejects: Vec<Reject>,
    /// The remarks.
    pub warnings: Vec<Warning>,
}

impl<G: Game> Default for Collected<G> {
    fn default() -> Self {
        Collected { games: Vec::new(), rejects: Vec::new(), warnings: Vec::new() }
    }
}

impl<G: Game> Collector<G> for Collected<G> {
    fn game(&mut self, record: Record<G>, _place: &Place) -> ControlFlow<()> {
        self.games.push(record);
        ControlFlow::Continue(())
    }

    fn reject(&mut self, reject: Reject) -> ControlFlow<()> {
        self.rejects.push(reject);
        ControlFlow::Continue(())
    }

    fn warn(&mut self, warning: Warning) -> ControlFlow<()> {
        self.warnings.push(warning);
        ControlFlow::Continue(())
    }
}
