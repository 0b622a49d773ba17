use std::fmt::Display;
use std::io;

use kifuforge_game::Evaluator;

use super::reference::ModelRef;
use crate::boards::each_row;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::setters::setters;

/// Takes a position, its points, the number of its game from 0 if it has one, and its ply.
type Take<'a> = &'a mut dyn FnMut(&dyn Display, i32, Option<usize>, usize) -> io::Result<()>;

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
        self.each_numbered(&mut |position, points, _, _| take(position, points))
    }

    /// Like [`Scoring::each`], with the number of each position's game from 0, and with its ply.
    pub fn each_numbered(&self, take: Take) -> Result<i32> {
        with_game!(self.context.game_from([self.inputs.game(), self.model.game()]), K => self.score::<K>(take))
    }

    fn score<K: Kit>(&self, take: Take) -> Result<i32> {
        let model = self.model.load::<K>()?;
        let evaluator = model.evaluator();
        each_row::<K>(&self.inputs, &self.context, &mut |game, scored, number| {
            let points = model.own_points(evaluator.evaluate(game));
            Ok(take(&scored.position, points, number, scored.ply())?)
        })?;
        Ok(model.scale())
    }
}
