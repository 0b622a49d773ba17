use std::path::Path;

use kifuforge_export::{Flat, Language, Portable, README_TITLE};
use kifuforge_othello::{Patterns, edax};
use kifuforge_shogi::Pairs;
use kifuforge_store::FileError;

use super::model::Model;
use super::reference::ModelRef;
use super::yaneuraou;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, check_folder};
use crate::games::{GameName, Kit, with_game};
use crate::setters::setters;
use crate::text::count;

const VECTORS: usize = 1000;
const MAX_VECTORS: usize = 1_000_000;

/// Writes a model for another program: its weights, or an evaluator in that program's language.
#[derive(Clone)]
pub struct Export {
    model: ModelRef,
    format: ExportFormat,
    vectors: Option<usize>,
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
    /// A folder with an evaluator in C99, from any model of Othello or shogi.
    C,
    /// A folder with an evaluator in Python. Like the next three, it is for Othello's patterns and
    /// simple terms, as the recipe `small` has them.
    Python,
    /// A folder with an evaluator in Ruby.
    Ruby,
    /// A folder with an evaluator in C#.
    CSharp,
    /// A folder with an evaluator in JavaScript.
    JavaScript,
    /// Plain tables in JSON, with a row for every index.
    Json,
    /// The same tables in CSV.
    Csv,
}

impl Export {
    /// An export of `model` as `format`.
    pub fn new(model: impl Into<ModelRef>, format: ExportFormat) -> Export {
        Export { model: model.into(), format, vectors: None, context: Context::new() }
    }

    setters! {
        /// How many test vectors an evaluator's folder gets, up to a million. The default is 1,000.
        vectors: usize,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Writes the file, or the folder of an evaluator, and returns its length in bytes.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<usize> {
        self.write_to(path.as_ref())
    }

    fn write_to(&self, path: &Path) -> Result<usize> {
        match self.format {
            ExportFormat::C => self.write_folder(path, Language::C),
            ExportFormat::Python => self.write_folder(path, Language::Python),
            ExportFormat::Ruby => self.write_folder(path, Language::Ruby),
            ExportFormat::CSharp => self.write_folder(path, Language::CSharp),
            ExportFormat::JavaScript => self.write_folder(path, Language::JavaScript),
            ExportFormat::Edax => self.write_file(path, &for_edax),
            ExportFormat::YaneuraOu => {
                self.write_file(path, &|model| for_yaneuraou(model, &self.context))
            }
            ExportFormat::Npz => self.write_file(path, &Model::to_npz),
            ExportFormat::Json => {
                self.write_file(path, &|model| Ok(kifuforge_export::json(&flat(model)?)?))
            }
            ExportFormat::Csv => {
                self.write_file(path, &|model| Ok(kifuforge_export::csv(&flat(model)?)?))
            }
        }
    }

    fn write_file(&self, path: &Path, make: &dyn Fn(&Model) -> Result<Vec<u8>>) -> Result<usize> {
        if self.vectors.is_some() {
            return Err(Error::usage("only an evaluator in a language has test vectors"));
        }
        let destination = self.claim(path, None)?;
        let file = make(&self.model.open(&self.context)?)?;
        destination.write(&mut |out| out.write_all(&file)).map(|()| file.len())
    }

    fn write_folder(&self, folder: &Path, language: Language) -> Result<usize> {
        check_folder(folder)?;
        let vectors = self.vectors.unwrap_or(VECTORS);
        if !(1..=MAX_VECTORS).contains(&vectors) {
            let (asked, most) = (count(vectors), count(MAX_VECTORS));
            return Err(Error::usage(format!("{asked} test vectors are not from 1 to {most}")));
        }
        let files = evaluator(&self.model.open(&self.context)?, language, vectors)?;
        let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.join(name)));

        // The README is written first, and marks the folder as one whose files may be replaced.
        let is_own =
            std::fs::read_to_string(&paths[0]).is_ok_and(|it| it.starts_with(README_TITLE));
        if let Some(taken) = paths.iter().find(|path| !is_own && path.exists()) {
            let refusal = Error::usage(format!("{} is not from an export", taken.display()));
            return Err(refusal.hint("name a folder of its own for the evaluator"));
        }
        std::fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
        // Test vectors pass for a table of positions.
        let claim =
            |path| self.claim(path, Kind::at(path).filter(|it| matches!(it, Kind::Records(_))));
        let destinations = paths.iter().map(|path| claim(path)).collect::<Result<Vec<_>>>()?;
        for (destination, (_, file)) in destinations.iter().zip(&files) {
            destination.write(&mut |out| out.write_all(file))?;
        }
        Ok(files.iter().map(|(_, file)| file.len()).sum())
    }

    fn claim(&self, path: &Path, own: Option<Kind>) -> Result<Destination> {
        Destination::claim(path, own, self.model.file().as_slice(), &self.context)
    }
}

fn evaluator(
    model: &Model,
    language: Language,
    vectors: usize,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let (files, hint) = match model.game() {
        GameName::Othello => (
            kifuforge_export::folder(model.typed::<Patterns>()?, language, vectors),
            "train with --recipe small or edax; or export --to c, which other languages can call",
        ),
        GameName::Shogi => (
            kifuforge_export::folder(model.typed::<Pairs>()?, language, vectors),
            "export --to c, which other languages can call",
        ),
        other => (
            Err(format!("it is for {other}, and there are evaluators only for Othello and shogi")),
            "--to json and --to csv take a model of any game",
        ),
    };
    files.map_err(|cause| Error::new(cause).at(&model.name).hint(hint))
}

fn flat(model: &Model) -> Result<Flat> {
    Ok(match model.game() {
        GameName::Othello => Patterns::flatten(model.typed()?),
        GameName::Shogi => Pairs::flatten(model.typed()?),
        other => with_game!(other, K => Flat::plain(model.typed::<<K as Kit>::Features>()?)),
    })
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
