use std::fmt::Display;
use std::io;

use kifuforge_dataset::Ingester;
use kifuforge_game::{Evaluator, Record};

use super::reference::ModelRef;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, ModelOf, with_game};
use crate::inputs::{Entry, Inputs, note_duplicates};
use crate::setters::setters;

type Take<'a> = &'a mut dyn FnMut(&dyn Display, i32) -> io::Result<()>;
type Row<'a, K> = &'a mut dyn FnMut(&K) -> Result<()>;

/// A model's own score of each position before a move, and of each lone or scored position.
///
/// They come in the order of the inputs. Duplicate games are merged, but positions never are.
#[derive(Clone)]
pub struct Scoring {
    model: ModelRef,
    inputs: Inputs,
    context: Context,
}

impl Scoring {
    /// The scores of `model` in the positions of `inputs`.
    pub fn new(model: impl Into<ModelRef>, inputs: impl Into<Inputs>) -> Scoring {
        Scoring { model: model.into(), inputs: inputs.into(), context: Context::new() }
    }

    setters! {
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Gives `take` each position and its points for the side to move. Returns how many points
    /// make one of the game's units. An NNUE has points of its own, as other engines count them.
    pub fn each(&self, mut take: impl FnMut(&dyn Display, i32) -> io::Result<()>) -> Result<i32> {
        self.dispatch(&mut take)
    }

    fn dispatch(&self, take: Take) -> Result<i32> {
        with_game!(self.context.game_from([self.inputs.game(), self.model.game()]), K => {
            let model = self.model.load::<K>()?;
            self.score::<K>(&model, take).map(|()| model.scale())
        })
    }

    fn score<K: Kit>(&self, model: &ModelOf<K>, take: Take) -> Result<()> {
        let evaluator = model.evaluator();
        let row =
            &mut |game: &K| Ok(take(&game.position(), model.own_points(evaluator.evaluate(game)))?);
        let merges = !self.inputs.are_one_dataset();
        // The games since the last position, which wait for their duplicates.
        let (mut waiting, mut duplicates) = (None::<Ingester<K>>, 0);
        self.inputs.each_entry::<K>(&self.context, &mut |entry, _| match entry {
            Entry::Game(record) if merges && !record.turns().is_empty() => {
                duplicates +=
                    usize::from(!(K::stages().ingest)(waiting.get_or_insert_default(), record));
                Ok(())
            }
            entry => {
                self.context.check_cancelled()?;
                self.flush(waiting.take(), row)?;
                match entry {
                    Entry::Game(record) => rows_of(&record, row),
                    Entry::Scored(scored) => row(&scored.game()),
                }
            }
        })?;
        note_duplicates(duplicates, &self.context);
        self.flush(waiting, row)
    }

    fn flush<K: Kit>(&self, waiting: Option<Ingester<K>>, row: Row<K>) -> Result<()> {
        let Some(games) = waiting.map(Ingester::finish) else { return Ok(()) };
        games.records().try_for_each(|record| {
            self.context.check_cancelled().and_then(|()| rows_of(&record, row))
        })
    }
}

fn rows_of<K: Kit>(record: &Record<K>, row: Row<K>) -> Result<()> {
    let mut written = Ok(());
    let end = record.replay(|game, _| {
        if written.is_ok() {
            written = row(game);
        }
    });
    // A suite has positions and no moves.
    if record.turns().is_empty() { row(&end) } else { written }
}
