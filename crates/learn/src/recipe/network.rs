//! The table `[network]` of a recipe.

use kifuforge_game::{SparseInput, Unit};
use kifuforge_model::Shape;
use serde::{Deserialize, Serialize};

use super::ranges::{gain, not_negative};

/// A network's shape, and what its optimisers need beyond `[optimiser]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct NetworkKeys {
    width: usize,
    head: Vec<usize>,
    phases: Vec<usize>,
    /// What an output of 1 is worth, in the game's unit.
    #[serde(deserialize_with = "gain")]
    gain: f64,
    /// AdaGrad's learning rate for the rows, as a share of the optimiser's.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) row_rate: f64,
    /// Adam's learning rate for the dense weights, as a share of the optimiser's.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) head_rate: f64,
    /// The slope that pulls a row's weight of 1 toward 0, each time that a view has the row.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) weight_decay: f64,
    inputs: Vec<SparseInput>,
    /// Empty once the recipe has inherited, as they are then among the `inputs`.
    #[serde(skip_serializing)]
    add_inputs: Vec<SparseInput>,
}

impl NetworkKeys {
    /// Those of a whole recipe, as a model keeps it.
    pub(crate) fn of_recipe(text: &str) -> Option<NetworkKeys> {
        text.parse::<toml::Table>().ok()?.remove("network")?.try_into().ok()
    }

    pub(crate) fn shape(&self, unit: Unit) -> Shape {
        let gain = (self.gain * f64::from(unit.points())).round() as i32;
        let mut shape = Shape::new(self.inputs.clone(), self.width, gain);
        (shape.head, shape.phases) = (self.head.clone(), self.phases.clone());
        shape
    }

    pub(crate) fn with_shape(self, shape: &Shape, unit: Unit) -> NetworkKeys {
        let Shape { inputs, width, head, phases, gain, .. } = shape.clone();
        let gain = f64::from(gain) / f64::from(unit.points());
        NetworkKeys { inputs, width, head, phases, gain, ..self }
    }
}

impl Default for NetworkKeys {
    fn default() -> Self {
        NetworkKeys {
            width: 64,
            head: vec![16],
            phases: Vec::new(),
            gain: 4.0,
            row_rate: 0.15,
            head_rate: 0.004,
            weight_decay: 0.006,
            inputs: Vec::new(),
            add_inputs: Vec::new(),
        }
    }
}
