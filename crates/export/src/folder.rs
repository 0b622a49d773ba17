//! The files of an exported evaluator.

use kifuforge_game::FeatureSet;
use kifuforge_model::Model;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use crate::array::Array;
use crate::flat::Flat;
use crate::language::Language;
use crate::vectors;

/// How the `README.md` of every such folder begins.
pub const README_TITLE: &str = "# An evaluator from kifuforge";

const README: (&str, &str) = ("README.md", include_str!("../templates/README.md.jinja"));

/// The features of a game that has templates.
pub trait Portable: FeatureSet {
    /// The first columns of the test vectors.
    const POSITION_COLUMNS: &str;

    /// A position in those columns.
    fn position_cells(game: &Self::Game) -> String;

    /// The tables that the templates look up.
    fn flatten(model: &Model<Self>) -> Flat;
}

/// What a template sees.
#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    flat: &'a Flat,
    title: &'static str,
    language: &'static str,
    /// The contents of `weights.bin`, and its length.
    arrays: Vec<&'a Array>,
    bytes: usize,
    parts: Vec<String>,
}

/// The name and the content of each file of an evaluator, with this many test `vectors`.
/// Otherwise, why that `language` cannot have this model.
pub fn folder<F: Portable>(
    model: &Model<F>,
    language: Language,
    vectors: usize,
) -> Result<Vec<(&'static str, Vec<u8>)>, String> {
    let mut files = sources(&F::flatten(model), language, vectors::parts(model))?;
    let csv = vectors::vectors(model, vectors, F::POSITION_COLUMNS, F::position_cells);
    files.push(("vectors.csv", csv.into_bytes()));
    Ok(files)
}

/// The README, the source files and the weights.
fn sources(
    flat: &Flat,
    language: Language,
    parts: Vec<String>,
) -> Result<Vec<(&'static str, Vec<u8>)>, String> {
    language.obstacle(flat).map_or(Ok(()), Err)?;
    let arrays = Vec::from_iter(flat.arrays().into_iter().map(|(array, _)| array));
    let weights = Vec::from_iter(arrays.iter().map(|array| &array.bytes[..])).concat();
    let (title, bytes) = (README_TITLE, weights.len());
    let facts = Facts { flat, title, language: language.name(), arrays, bytes, parts };

    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    let mut jinja = Environment::new();
    jinja.set_syntax(syntax.build().expect("the delimiters are the usual ones"));
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    let render = |(name, template)| {
        let text = jinja.render_named_str(name, template, Serde(&facts));
        (name, text.expect("the templates are tested").into_bytes())
    };
    let templates = [README].into_iter().chain(language.templates(flat.game));
    Ok(templates.map(render).chain([("weights.bin", weights)]).collect())
}
