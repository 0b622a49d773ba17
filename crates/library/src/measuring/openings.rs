use std::fmt::{self, Display, Formatter};
use std::io::Write;
use std::path::PathBuf;

use kifuforge_arena::{Balance, most_played_openings, random_openings};
use kifuforge_game::Record;
use serde::Serialize;

use super::setup::default_plies;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::saving;
use crate::games::{Kit, with_game};
use crate::inputs::{Dataset, Inputs, TypedDataset};
use crate::players::Player;
use crate::setters::setters;
use crate::text::counted;

const DEFAULT_DEPTH: u32 = 6;

/// Random openings may never run out, so a margin that none meets must end the search otherwise.
const CANDIDATES_PER_OPENING: usize = 200;

/// Makes distinct, balanced openings for matches, from random moves or from records.
#[derive(Clone, Default)]
pub struct OpeningSuite {
    count: usize,
    inputs: Option<Inputs>,
    plies: Option<usize>,
    judge: Player,
    margin: Option<f32>,
    output: Option<PathBuf>,
    context: Context,
}

/// The openings that an [`OpeningSuite`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SuiteResult {
    /// The openings, as [`Match::openings`](crate::Match::openings) takes them.
    #[serde(skip)]
    pub suite: Dataset,
    openings: usize,
    /// How many candidates were searched for them.
    pub candidates: usize,
}

impl OpeningSuite {
    /// A suite of `count` openings, or as many as can be found.
    pub fn new(count: usize) -> OpeningSuite {
        OpeningSuite { count, ..OpeningSuite::default() }
    }

    setters! {
        /// Games whose beginnings are taken, the most played first. By default moves are random.
        inputs: impl Into<Inputs>,
        /// The length of an opening. The default is 8, or less in a very short game.
        plies: usize,
        /// Who scores them. The default is the shipped model, and depth 6.
        judge: impl Into<Player>,
        /// How far from even a score may be, in the game's unit. The default is 2 discs or 1 pawn.
        margin: f32,
        /// The file to write, in the format that its extension names, or else as transcripts.
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Searches candidates until enough of them are balanced.
    pub fn make(&self) -> Result<SuiteResult> {
        let of_inputs = self.inputs.as_ref().and_then(Inputs::game);
        let game = self.context.game_from([self.judge.game(), of_inputs]);
        let mut read = self.judge.files();
        read.extend(self.inputs.iter().flat_map(Inputs::paths).cloned());
        let claim = |path: &PathBuf| saving::claim(path, game, &read, &self.context);
        let destination = self.output.as_ref().map(claim).transpose()?;

        let result = self.context.on_threads(|| with_game!(game, K => self.pick::<K>()));
        let result = self.context.check_cancelled().and(result)?;
        let hint = "raise --margin or change --plies";
        if result.openings == 0 {
            return Err(Error::new(format!("found {result}")).hint(hint));
        } else if result.openings < self.count {
            self.context.warn(format_args!("found only {result}\n  hint: {hint}"));
        }
        if let Some(destination) = destination {
            destination.replace(
                |path| with_game!(game, K => saving::save(&result.records::<K>()?, path)),
            )?;
        }
        Ok(result)
    }

    fn pick<K: Kit>(&self) -> Result<SuiteResult> {
        let judge = self
            .judge
            .factory::<K>()?
            .into_judge()?
            .entrant(self.judge.limits_or(DEFAULT_DEPTH), &self.context.stop);
        let mut balance =
            Balance::new(self.count, K::UNIT.score(self.margin.unwrap_or(K::JUDGING.even)));
        balance.threads = self.context.thread_count();

        let supply = self.candidates::<K>()?.take_while(|_| !self.context.is_cancelled());
        let mut candidates = 0;
        self.context.progress("searching", 0, self.count as u64, String::new());
        let picked = balance.pick(&judge, supply, |picked, searched| {
            candidates = searched;
            let status = counted(searched, "candidate");
            self.context.progress("searching", picked as u64, self.count as u64, status);
        })?;
        let suite = Dataset::new(TypedDataset::<K>::from_iter(picked.records().iter().cloned()));
        Ok(SuiteResult { openings: suite.len(), suite, candidates })
    }

    fn candidates<K: Kit>(&self) -> Result<Box<dyn Iterator<Item = Record<K>> + Send>> {
        let plies = self.plies.unwrap_or_else(default_plies::<K>);
        let most = self.count.saturating_mul(CANDIDATES_PER_OPENING);
        Ok(match &self.inputs {
            Some(inputs) => most_played_openings(inputs.load::<K>(&self.context)?.records(), plies),
            None => Box::new(random_openings(plies, self.context.seed).take(most)),
        })
    }
}

impl SuiteResult {
    /// Writes the openings, one to a line.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        with_game!(self.suite.game(), K => Ok(saving::write(&self.records::<K>()?, saving::LINES, out)?))
    }

    fn records<K: Kit>(&self) -> Result<Vec<Record<K>>> {
        Ok(self.suite.typed::<K>()?.records().collect())
    }
}

impl Display for SuiteResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let openings = counted(self.openings, "balanced opening");
        write!(f, "{openings} among {}", counted(self.candidates, "candidate"))
    }
}
