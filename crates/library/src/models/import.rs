use std::path::PathBuf;
use std::slice;

use kifuforge_game::FeatureSet;
use kifuforge_model::{Phases, Weights};
use kifuforge_othello::{Othello, Patterns, edax};
use kifuforge_shogi::Shogi;

use super::arrays::with_margins;
use super::model::Model;
use super::yaneuraou;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind};
use crate::games::ModelOf;
use crate::setters::setters;

/// Turns an `eval.dat` of Edax or an `nn.bin` of YaneuraOu into a model, to play with or to fine-tune.
#[derive(Clone, Default)]
pub struct Import {
    file: PathBuf,
    output: Option<PathBuf>,
    fv_scale: Option<u8>,
    context: Context,
}

impl Import {
    /// An import of the weights in `file`, or in the `nn.bin` of that folder.
    pub fn new(file: impl Into<PathBuf>) -> Import {
        Import { file: file.into(), ..Import::default() }
    }

    setters! {
        /// The `.kfm` file to write.
        output: impl Into<PathBuf>,
        /// The `FV_SCALE` that an `nn.bin` is meant for, if it is not 16. The file does not say.
        fv_scale: u8,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Reads the weights, and measures the margins of a selective search for Edax's.
    pub fn run(&self) -> Result<Model> {
        let path = if self.file.is_dir() { &self.file.join(yaneuraou::FILE) } else { &self.file };
        let (kind, read) = (Some(Kind::Model), slice::from_ref(path));
        let destination = Destination::claim_if(&self.output, kind, read, &self.context)?;
        let name = path.to_string_lossy();
        let file = kifuforge_store::read(path)?;
        let model = if yaneuraou::is_network(&file) {
            yaneuraou::read(&file, self.fv_scale).map(|model| Model::new::<Shogi>(&name, model))
        } else {
            self.of_edax(&file).map(|model| Model::new::<Othello>(&name, model))
        };
        let model = model.map_err(|error| error.at(&name))?;
        destination.iter().try_for_each(|destination| model.save_to(destination))?;
        Ok(model)
    }

    fn of_edax(&self, file: &[u8]) -> Result<ModelOf<Othello>> {
        let hint = "`import` reads an eval.dat of Edax, or an nn.bin of YaneuraOu";
        let values = edax::read(file).map_err(|cause| Error::new(cause).hint(hint))?;
        if self.fv_scale.is_some() {
            return Err(Error::new("it is an eval.dat of Edax, which has no FV_SCALE"));
        }
        let weights = Weights::new(Phases::separate(Patterns::PHASES), values)?;
        with_margins::<Othello>(ModelOf::<Othello>::new(edax::layout(), weights)?, &self.context)
    }
}
