use std::io::{self, Write};

use kifuforge_game::{Game, Record, ScoredPosition};

/// Writes games in one format. [`crate::Formats::writer`] makes one.
///
/// ```
/// use kifuforge_game::conformance::random_game;
///
/// let mut writer = kifuforge_records::othello::formats().writer("ggf", Vec::new()).unwrap();
/// writer.write(&random_game(1))?;
/// assert!(writer.finish()?.starts_with(b"(;GM[Othello]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<G: Game, W> {
    encoder: Box<dyn Encoder<G>>,
    out: W,
    /// Whether a scored position was written as a game.
    has_lost_scores: bool,
}

/// Why a game was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold the game. Nothing of it was written, and writing can go on.
    #[error("{0}")]
    Unfit(&'static str),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<G: Game, W: Write> Writer<G, W> {
    pub(crate) fn new(encoding: &Encoding<G>, out: W) -> Self {
        Writer { encoder: (encoding.encoder)(), out, has_lost_scores: false }
    }

    /// Adds the columns `result` and `margin` to the format `positions`. Others stay as they are.
    #[must_use]
    pub fn with_results(mut self) -> Self {
        self.encoder.add_results();
        self
    }

    /// Adds the columns `game` and `ply` to the format `positions`. Others stay as they are.
    #[must_use]
    pub fn numbered(mut self) -> Self {
        self.encoder.add_numbers();
        self
    }

    /// Writes one more game.
    pub fn write(&mut self, record: &Record<G>) -> Result<(), WriteError> {
        self.encoder.game(record, &mut self.out)
    }

    /// Writes one more scored position. A format of games takes it as a game without moves.
    pub fn write_scored(&mut self, scored: &ScoredPosition<G>) -> Result<(), WriteError> {
        if let Some(written) = self.encoder.scored(scored, &mut self.out) {
            return written;
        }
        self.write(&scored.to_record())?;
        self.has_lost_scores = true;
        Ok(())
    }

    /// The first of the [`Writer::remarks`].
    pub fn remark(&self) -> Option<&'static str> {
        self.remarks().first().copied()
    }

    /// What the user should know about the games written so far, such as facts that were lost.
    pub fn remarks(&self) -> Vec<&'static str> {
        let lost = "this format holds games, so each scored position is written without its score \
                    and its move\n  hint: --to positions keeps them";
        self.has_lost_scores.then_some(lost).into_iter().chain(self.encoder.remarks()).collect()
    }

    /// Writes what had to wait for the last game, and flushes.
    pub fn finish(mut self) -> io::Result<W> {
        self.encoder.finish(&mut self.out)?;
        self.out.flush().map(|()| self.out)
    }
}

/// A format that is written, by name.
pub(crate) struct Encoding<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) encoder: fn() -> Box<dyn Encoder<G>>,
}

pub(crate) trait Encoder<G: Game> {
    fn game(&mut self, record: &Record<G>, out: &mut dyn Write) -> Result<(), WriteError>;

    /// Writes a scored position, if the format has a form for one.
    fn scored(
        &mut self,
        _scored: &ScoredPosition<G>,
        _out: &mut dyn Write,
    ) -> Option<Result<(), WriteError>> {
        None
    }

    fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn add_results(&mut self) {}

    fn add_numbers(&mut self) {}

    fn remarks(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

/// Writes the text that a function gives for each game, and a line end.
pub(crate) struct Lines<G: Game>(pub(crate) fn(&Record<G>) -> String);

impl<G: Game> Encoder<G> for Lines<G> {
    fn game(&mut self, record: &Record<G>, out: &mut dyn Write) -> Result<(), WriteError> {
        Ok(writeln!(out, "{}", self.0(record))?)
    }
}
