use std::path::Path;

use kifuforge_othello::{Patterns, edax};
use kifuforge_shogi::Pairs;

use super::model::Model;
use super::npz;
use super::reference::ModelRef;
use super::yaneuraou;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Destination;
use crate::games::{GameName, Kit, with_game};
use crate::setters::setters;

/// Writes a model's weights for another program.
#[derive(Clone)]
pub struct Export {
    model: ModelRef,
    format: ExportFormat,
    context: Context,
}

/// What a model can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Edax's `eval.dat`, from an Othello model of the recipe `edax`.
    Edax,
    /// NumPy's `.npz`: an array for each table, and the mix of its rows by phase.
    Npz,
    /// YaneuraOu's `nn.bin`, from a shogi model of the recipe `kp` or `halfkp`.
    YaneuraOu,
}

impl Export {
    /// An export of `model` as `format`.
    pub fn new(model: impl Into<ModelRef>, format: ExportFormat) -> Export {
        Export { model: model.into(), format, context: Context::new() }
    }

    setters! {
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Writes the file, and returns its length in bytes.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<usize> {
        self.write_to(path.as_ref())
    }

    fn write_to(&self, path: &Path) -> Result<usize> {
        let read = self.model.file();
        let destination = Destination::claim(path, None, read.as_slice(), &self.context)?;
        let model = self.model.open(&self.context)?;
        let file = match self.format {
            ExportFormat::Edax => for_edax(&model)?,
            ExportFormat::YaneuraOu => for_yaneuraou(&model, &self.context)?,
            ExportFormat::Npz => {
                with_game!(model.game(), K => npz::write(model.typed::<<K as Kit>::Features>()?)?)
            }
        };
        destination.write(&mut |out| out.write_all(&file)).map(|()| file.len())
    }
}

fn for_edax(model: &Model) -> Result<Vec<u8>> {
    let (name, game) = (&model.name, model.game());
    if game != GameName::Othello {
        let refusal = Error::new(format!("{name} is a {game} model, and Edax plays only Othello"));
        return Err(refusal.hint("--to npz takes a model of any game"));
    }
    let model = model.typed::<Patterns>()?;
    if model.network().is_some() {
        let refusal =
            Error::new(format!("{name} has a network, and Edax can only add up patterns"));
        return Err(refusal.hint("train a model with --recipe edax, and export that"));
    }
    edax::write(model.layout(), model.weights()).map_err(|cause| Error::new(cause).at(name))
}

fn for_yaneuraou(model: &Model, context: &Context) -> Result<Vec<u8>> {
    let (name, game) = (&model.name, model.game());
    if game != GameName::Shogi {
        let refusal = Error::new(format!("{name} is for {game}, and YaneuraOu plays only shogi"));
        return Err(refusal.hint("--to npz takes a model of any game"));
    }
    let exported = yaneuraou::write(model.typed::<Pairs>()?).map_err(|error| error.at(name))?;
    context.note(exported.advice);
    Ok(exported.file)
}
