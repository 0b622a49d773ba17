//! What self-play and labelling share: the output, the shard and the result.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::Instant;

use kifuforge_arena::Shard;
use kifuforge_game::{Record, ScoredPosition};
use kifuforge_learn::{GenerateError, JobOptions};
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, check_plain};
use crate::games::Kit;
use crate::inputs::{Dataset, TypedDataset, contents};
use crate::text::{count, counted};

/// The games that a [`SelfPlay`](crate::SelfPlay) or a [`Labelling`](crate::Labelling) made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The games.
    #[serde(skip)]
    pub dataset: Dataset,
    /// Whether the output held this very result already, so that nothing was done.
    #[serde(skip)]
    pub was_finished: bool,
    /// The time that it took.
    pub seconds: f64,
    games: usize,
    positions: usize,
    scored_positions: u64,
}

type Run<'a, K> =
    &'a dyn Fn(&JobOptions, &mut dyn FnMut(u64, u64)) -> Result<TypedDataset<K>, GenerateError>;

/// A job that makes games, with its output locked.
pub(super) struct Generation<'a> {
    destination: Option<Destination>,
    shard: Shard,
    context: &'a Context,
    /// What its progress is counted in.
    noun: &'static str,
}

impl<'a> Generation<'a> {
    /// Fails if the `output` cannot be written, or would replace a file that is `read`.
    pub(super) fn begin(
        output: &Option<PathBuf>,
        read: &[PathBuf],
        shard: Option<Shard>,
        context: &'a Context,
    ) -> Result<Self> {
        output.iter().try_for_each(|output| check_plain(output))?;
        let destination = Destination::claim_if(output, Some(Kind::Dataset), read, context)?;
        Ok(Generation { destination, shard: shard.unwrap_or(Shard::WHOLE), context, noun: "game" })
    }

    pub(super) fn counting(self, noun: &'static str) -> Self {
        Generation { noun, ..self }
    }

    pub(super) fn run<K: Kit>(&self, task: &'static str, run: Run<K>) -> Result<Generated> {
        let (started, mut has_worked) = (Instant::now(), false);
        let mut options = JobOptions::default();
        (options.shard, options.stop) = (self.shard, self.context.stop.clone());
        options.output = self.destination.as_ref().map(Destination::path);
        let was_there = options.output.is_some_and(|output| output.is_file());
        let mut work = || {
            let made = run(&options, &mut |done, total| {
                has_worked = true;
                self.context.progress(task, done, total, counted(done, self.noun));
            });
            made.map_err(|error| match error {
                GenerateError::Interrupted { done, total, .. } if options.output.is_some() => {
                    let (done, total) = (count(done), counted(total, self.noun));
                    Error::cancelled(format!("interrupted after {done} of {total}"))
                        .hint("the same command goes on")
                }
                _ => error.into(),
            })
        };
        let dataset = match &self.destination {
            Some(destination) => destination.replace(|_| work())?,
            None => work()?,
        };

        let has_score = |game: Record<K>| game.turns().iter().any(|turn| turn.label.is_some());
        let has_scores = |batch: Result<Vec<ScoredPosition<K>>, _>| {
            batch.is_ok_and(|batch| batch.iter().any(|scored| scored.label.is_some()))
        };
        if dataset.entries() > 0
            && !dataset.records().any(has_score)
            && !dataset.scored.batches().any(has_scores)
        {
            self.context.warn("no position has a score: the teacher gave none, or was never asked");
        }
        Ok(Generated {
            games: dataset.len(),
            positions: dataset.positions(),
            scored_positions: dataset.scored.len(),
            dataset: Dataset::new(dataset),
            was_finished: was_there && !has_worked,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}

impl Display for Generated {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let contents = contents(self.games, self.positions, self.scored_positions);
        write!(f, "{contents}, in {:.1} s", self.seconds)
    }
}
