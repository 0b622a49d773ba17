//! A model's weights out to another trainer, and back.

use std::sync::Arc;

use kifuforge_export::Arrays;

use super::model::Model;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Kit, ModelOf, demo_games, with_game};

/// ProbCut's margins are measured in this many games, to this depth.
const MARGIN_GAMES: usize = 60;
const MARGIN_DEPTH: u32 = 7;

impl Model {
    /// Its weights as NumPy's `.npz`.
    pub fn to_npz(&self) -> Result<Vec<u8>> {
        Ok(
            with_game!(self.game(), K => kifuforge_export::npz::<<K as Kit>::Features>(self.typed()?))?,
        )
    }

    /// A model of the same shape with other weights. Each of the `arrays` has a name and a shape as
    /// in the `.npz`, and then its integers. Weights that are not named stay.
    pub fn with_arrays(&self, arrays: &Arrays, context: &Context) -> Result<Model> {
        with_game!(self.game(), K => {
            let model = kifuforge_export::with_arrays(self.typed()?, arrays).map_err(Error::usage)?;
            let mut model = with_margins::<K>(model, context)?;
            model.provenance.init = Some(self.digest());
            Ok(Model::new::<K>("model", model))
        })
    }
}

/// `model` with the margins of a selective search, if its game has a use for them.
pub(super) fn with_margins<K: Kit>(mut model: ModelOf<K>, context: &Context) -> Result<ModelOf<K>> {
    if K::PROBCUT {
        let games: Vec<_> = demo_games::<K>()?.records().take(MARGIN_GAMES).collect();
        let (evaluator, fit_margins) = (Arc::new(model.evaluator()), K::stages().fit_margins);
        model.margins = context.on_threads(|| Ok(fit_margins(&evaluator, &games, MARGIN_DEPTH)))?;
    }
    Ok(model)
}
