//! The table `[network]` of a recipe.

use kifuforge_game::{SparseInput, Unit};
use kifuforge_model::{Design, Shape};
use serde::{Deserialize, Serialize};

use super::ranges::{gain, not_negative};

/// A network's shape, and what its optimisers need beyond `[optimiser]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct NetworkKeys {
    width: usize,
    head: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    phases: Vec<usize>,
    /// What an output of 1 is worth, in the game's unit.
    #[serde(deserialize_with = "gain", skip_serializing_if = "Option::is_none")]
    gain: Option<f64>,
    /// If it is given, the network is an NNUE.
    #[serde(skip_serializing_if = "Option::is_none")]
    nnue: Option<Nnue>,
    /// Whether each sample is learned in a random symmetry.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) mirror: bool,
    /// The learning rate for the rows, as a share of the optimiser's.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) row_rate: f64,
    /// Adam's learning rate for the dense weights, as a share of the optimiser's.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) head_rate: f64,
    /// How hard a row is pulled toward 0, each time that it is stepped.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) weight_decay: f64,
    inputs: Vec<SparseInput>,
    /// Empty once the recipe has inherited, as they are then among the `inputs`.
    #[serde(skip_serializing)]
    add_inputs: Vec<SparseInput>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { divisor = 16, scale = 90 }")]
struct Nnue {
    divisor: i32,
    scale: i32,
}

/// The `gain` where a recipe gives none.
const GAIN: f64 = 4.0;

impl NetworkKeys {
    /// Those of a whole recipe, as a model keeps it.
    pub(crate) fn of_recipe(text: &str) -> Option<NetworkKeys> {
        text.parse::<toml::Table>().ok()?.remove("network")?.try_into().ok()
    }

    /// Those that suit a network of `shape`, where no recipe is known for it.
    pub(crate) fn usual(shape: &Shape) -> NetworkKeys {
        let usual = NetworkKeys::default();
        if shape.design.is_nnue() {
            return NetworkKeys { row_rate: 0.01, head_rate: 0.01, weight_decay: 0.0, ..usual };
        }
        usual
    }

    /// Whether it has keys that its design has no use for.
    pub(super) fn has_idle_keys(&self) -> bool {
        self.nnue.is_some() && (self.gain.is_some() || !self.phases.is_empty())
    }

    pub(crate) fn shape(&self, unit: Unit) -> Shape {
        let gain = (self.gain.unwrap_or(GAIN) * f64::from(unit.points())).round() as i32;
        let design = match self.nnue {
            Some(Nnue { divisor, scale }) => Design::Nnue { divisor, scale },
            None => Design::Symmetric { phases: self.phases.clone(), gain },
        };
        let mut shape = Shape::new(self.inputs.clone(), self.width, design);
        shape.head = self.head.clone();
        shape
    }

    pub(crate) fn with_shape(self, shape: &Shape, unit: Unit) -> NetworkKeys {
        let Shape { inputs, width, head, design, .. } = shape.clone();
        let (gain, nnue) = match design {
            Design::Nnue { divisor, scale } => (None, Some(Nnue { divisor, scale })),
            _ => (Some(design.gain(unit).into()), None),
        };
        NetworkKeys { inputs, width, head, phases: design.phases().to_vec(), gain, nnue, ..self }
    }
}

impl Default for NetworkKeys {
    fn default() -> Self {
        NetworkKeys {
            width: 64,
            head: vec![16],
            phases: Vec::new(),
            gain: None,
            nnue: None,
            mirror: false,
            row_rate: 0.15,
            head_rate: 0.004,
            weight_decay: 0.006,
            inputs: Vec::new(),
            add_inputs: Vec::new(),
        }
    }
}
