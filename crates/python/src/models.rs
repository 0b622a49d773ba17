//! A model, with the analyser that scores and searches by it.

use std::path::PathBuf;

use kifuforge::{
    Analyser, Context, Export, ExportFormat, ModelRef, NetworkRows, Recipe, SparseFeatures,
};
use numpy::{IntoPyArray, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::boards::{Array, Board, Positions};
use crate::errors::{OrRaise, UsageError};
use crate::jobs::json;
use crate::runner::Call;
use crate::settings::{LimitsArgument, RecipeArgument};

/// The rows of a network end to end, the number of views, and the phases.
pub(crate) type Rows<'py> = (Array<'py, i32>, usize, Array<'py, i32>);

const FORMATS: [(&str, ExportFormat); 10] = [
    ("c", ExportFormat::C),
    ("python", ExportFormat::Python),
    ("ruby", ExportFormat::Ruby),
    ("csharp", ExportFormat::CSharp),
    ("javascript", ExportFormat::JavaScript),
    ("json", ExportFormat::Json),
    ("csv", ExportFormat::Csv),
    ("npz", ExportFormat::Npz),
    ("edax", ExportFormat::Edax),
    ("yaneuraou", ExportFormat::YaneuraOu),
];

#[pyclass(frozen)]
pub(crate) struct Model {
    pub(crate) model: kifuforge::Model,
    analyser: Analyser,
}

impl Model {
    pub(crate) fn new(model: kifuforge::Model) -> kifuforge::Result<Model> {
        Ok(Model { analyser: Analyser::new(&model, &Context::new())?, model })
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn load(py: Python, call: Call, name: PathBuf) -> PyResult<Model> {
        call.run(py, |context| Model::new(ModelRef::from(name).open(context)?))
    }

    #[staticmethod]
    fn untrained(py: Python, call: Call, recipe: RecipeArgument) -> PyResult<Model> {
        call.run(py, |context| Model::new(Recipe::from(recipe).untrained(context)?))
    }

    #[staticmethod]
    fn from_bytes(game: &str, file: &[u8]) -> PyResult<Model> {
        let model = game.parse().and_then(|game| kifuforge::Model::from_bytes(game, file));
        model.and_then(Model::new).or_raise()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.model.to_bytes()
    }

    fn named(&self, name: &str) -> Model {
        Model { model: self.model.clone().named(name), analyser: self.analyser.clone() }
    }

    /// In JSON, and as text.
    fn describe(&self, py: Python) -> PyResult<(String, String)> {
        py.detach(|| self.model.describe()).map(|own| (json(&own), own.to_string())).or_raise()
    }

    /// In JSON.
    fn metrics(&self) -> String {
        json(&self.model.metrics())
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.model.save(path)).or_raise()
    }

    fn export(&self, py: Python, call: Call, to: &str, path: PathBuf) -> PyResult<usize> {
        let Some(&(_, format)) = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(to))
        else {
            let names = FORMATS.map(|(name, _)| name).join(", ");
            return Err(UsageError::new_err(format!("{to:?} is none of {names}")));
        };
        let export = Export::new(&self.model, format);
        call.run(py, |context| export.context(context).write(path))
    }

    fn score(&self, board: &Board) -> PyResult<i32> {
        self.analyser.score(&board.0).or_raise()
    }

    fn score_all<'py>(
        &self,
        py: Python<'py>,
        call: Call,
        positions: &Positions,
    ) -> PyResult<Array<'py, i32>> {
        let (analyser, positions) = (self.analyser.clone(), positions.0.clone());
        Ok(call.run(py, move |context| analyser.score_all(&positions, context))?.into_pyarray(py))
    }

    /// In JSON.
    fn search(
        &self,
        py: Python,
        call: Call,
        board: &Board,
        limits: LimitsArgument,
    ) -> PyResult<String> {
        let (analyser, state) = (self.analyser.clone(), board.0.clone());
        call.run(py, move |context| Ok(json(&analyser.search(&state, &limits.into(), context)?)))
    }

    /// In JSON.
    fn search_all(
        &self,
        py: Python,
        call: Call,
        positions: &Positions,
        limits: LimitsArgument,
    ) -> PyResult<String> {
        let (analyser, positions) = (self.analyser.clone(), positions.0.clone());
        call.run(py, move |context| {
            Ok(json(&analyser.search_all(&positions, &limits.into(), context)?))
        })
    }

    /// The offsets, and then the entries, the counts and the phases.
    fn features<'py>(
        &self,
        py: Python<'py>,
        positions: &Positions,
    ) -> PyResult<(Array<'py, i64>, [Array<'py, i32>; 3])> {
        let SparseFeatures { offsets, entries, counts, phases, .. } =
            py.detach(|| self.model.features(&positions.0)).or_raise()?;
        Ok((offsets.into_pyarray(py), [entries, counts, phases].map(|it| it.into_pyarray(py))))
    }

    fn rows<'py>(&self, py: Python<'py>, positions: &Positions) -> PyResult<Rows<'py>> {
        Ok(rows(py, py.detach(|| self.model.network_rows(&positions.0)).or_raise()?))
    }

    fn npz(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.model.to_npz()).or_raise()
    }

    fn with_arrays(
        &self,
        py: Python,
        call: Call,
        arrays: Vec<(String, PyReadonlyArrayDyn<i32>)>,
    ) -> PyResult<Model> {
        let owned = |(name, array): (String, PyReadonlyArrayDyn<i32>)| {
            (name, array.shape().to_vec(), array.as_array().iter().copied().collect())
        };
        let (model, arrays) = (self.model.clone(), arrays.into_iter().map(owned).collect());
        call.run(py, move |context| Model::new(model.with_arrays(&arrays, context)?))
    }
}

pub(crate) fn rows(py: Python, NetworkRows { rows, views, phases, .. }: NetworkRows) -> Rows {
    (rows.into_pyarray(py), views, phases.into_pyarray(py))
}
