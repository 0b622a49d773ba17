use std::fmt::Display;
use std::io;

use kifuforge_game::{Evaluator, Game};

use super::reference::ModelRef;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::setters::setters;

type Take<'a> = &'a mut dyn FnMut(&dyn Display, i32) -> io::Result<()>;

/// A model's own score of each position before a move, and of each lone position.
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
    /// make one of the game's units.
    pub fn each(&self, mut take: impl FnMut(&dyn Display, i32) -> io::Result<()>) -> Result<i32> {
        self.dispatch(&mut take)
    }

    fn dispatch(&self, take: Take) -> Result<i32> {
        with_game!(self.context.game_from([self.inputs.game(), self.model.game()]), K => {
            self.score::<K>(take).map(|()| K::UNIT.points())
        })
    }

    fn score<K: Kit>(&self, take: Take) -> Result<()> {
        let evaluator = self.model.load::<K>()?.evaluator();
        let row = |game: &K| (game.position(), evaluator.evaluate(game).points());
        for record in self.inputs.load::<K>(&self.context)?.records() {
            self.context.check_cancelled()?;
            let mut rows = Vec::new();
            let end = record.replay(|game, _| rows.push(row(game)));
            // A suite has positions and no moves.
            rows.extend(rows.is_empty().then(|| row(&end)));
            rows.into_iter().try_for_each(|(position, points)| take(&position, points))?;
        }
        Ok(())
    }
}
