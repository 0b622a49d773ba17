use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, LayoutError, SparseInput, SparseInputs};
use serde::{Deserialize, Serialize};

use super::design::Design;

/// A width is a multiple of this: the bytes of one vector.
pub(super) const WIDTH_STEP: usize = 32;
const MAX_WIDTH: usize = 1024;

/// A dense layer's width is a multiple of this: the 16-bit values of one vector.
pub(super) const LAYER_STEP: usize = 16;
/// The same in an NNUE: the 32-bit sums of one vector.
const NNUE_LAYER_STEP: usize = 8;
const MAX_LAYER: usize = 128;
const MAX_LAYERS: usize = 3;

/// The most values that the transformer and the layers of a head have together.
pub(super) const MAX_VALUES: usize = MAX_WIDTH + MAX_LAYERS * MAX_LAYER;

/// The sum of more views could overflow 16 bits.
pub(super) const MAX_VIEWS: usize = 8;

/// Bounds the memory that a recipe can ask for. Training needs four bytes for each.
const MAX_WEIGHTS: usize = 1 << 28;

/// The architecture of a network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shape {
    /// What it sees. Each input is a table of rows.
    pub inputs: Vec<SparseInput>,
    /// The length of a row, and so of an accumulator.
    pub width: usize,
    /// The widths of the dense layers in a head.
    pub head: Vec<usize>,
    /// How the accumulators become a score.
    #[serde(flatten)]
    pub design: Design,
}

/// Where a dense layer lies among the values, the weights and the biases of a head.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The values that it reads.
    pub inputs: Range<usize>,
    /// The values that it writes.
    pub outputs: Range<usize>,
    /// Its weights: those of the first output, then those of the second, and so on.
    pub weights: Range<usize>,
    /// Its biases, one for each output.
    pub biases: Range<usize>,
}

impl Shape {
    /// A shape whose head has no layer but its output.
    pub fn new(inputs: Vec<SparseInput>, width: usize, design: Design) -> Shape {
        Shape { inputs, width, head: Vec::new(), design }
    }

    /// Its inputs in the game of `F`, or why no network can have this shape.
    pub fn sparse_inputs<F: FeatureSet>(&self) -> Result<Arc<dyn SparseInputs<F>>, LayoutError> {
        let (inputs, game) = (F::sparse_inputs(&self.inputs)?, F::Game::NAME);
        self.check(inputs.views(), inputs.rows())?;
        let (points, last_phase) = (F::Game::UNIT.points(), F::PHASES - 1);
        Err(LayoutError::new(match (&self.design, self.design.phases().last()) {
            (Design::Nnue { .. }, _) if !inputs.views_are_sides() => {
                format!("the views of {game} are symmetries, and `nnue` needs those of the sides")
            }
            (Design::Symmetric { .. }, _) if inputs.views_are_sides() => {
                format!("the views of {game} are those of the sides, so its network needs `nnue`")
            }
            (&Design::Nnue { scale, .. }, _) if scale > points => {
                format!("`scale` is {scale}, and must be at most {points}")
            }
            (_, Some(&last)) if last > last_phase => {
                format!("`phases` has {last}, and the game's last phase is {last_phase}")
            }
            _ => return Ok(inputs),
        }))
    }

    /// How many heads there are.
    pub fn heads(&self) -> usize {
        self.design.phases().len() + 1
    }

    /// The head that scores the positions of `phase`.
    #[inline]
    pub fn head_of(&self, phase: usize) -> usize {
        self.design.phases().iter().filter(|&&first| first <= phase).count()
    }

    /// The layers of a head. The transformer gives the first values, and each hidden layer reads
    /// the layer before it. The last layer has one output. In an NNUE it reads the layer before it
    /// too, and otherwise all values.
    pub fn layers(&self) -> Vec<Layer> {
        let is_nnue = self.design.is_nnue();
        let (mut layers, mut before) =
            (Vec::<Layer>::new(), 0..if is_nnue { 2 * self.width } else { self.width });
        for (number, &size) in self.head.iter().chain([&1]).enumerate() {
            let inputs = if is_nnue || number < self.head.len() { before } else { 0..before.end };
            let (weight, bias) = layers.last().map_or((0, 0), |l| (l.weights.end, l.biases.end));
            before = inputs.end..inputs.end + size;
            let (weights, biases) = (weight..weight + size * inputs.len(), bias..bias + size);
            layers.push(Layer { inputs, outputs: before.clone(), weights, biases });
        }
        layers
    }

    /// How many weights and how many biases one head has.
    pub fn head_size(&self) -> (usize, usize) {
        self.layers().pop().map_or((0, 0), |last| (last.weights.end, last.biases.end))
    }

    pub(super) fn check(&self, views: usize, rows: usize) -> Result<(), LayoutError> {
        let fits =
            |size: usize, step, most| size.is_multiple_of(step) && (1..=most).contains(&size);
        let step = if self.design.is_nnue() { NNUE_LAYER_STEP } else { LAYER_STEP };
        let mut names = HashSet::new();
        let reason = if self.inputs.is_empty() {
            "the network has no `inputs`".to_owned()
        } else if let Some(twice) = self.inputs.iter().find(|input| !names.insert(input.name())) {
            format!("two inputs are named {:?}; give each its own `name`", twice.name())
        } else if !fits(self.width, WIDTH_STEP, MAX_WIDTH) {
            let width = self.width;
            format!("`width` is {width}, and must be a multiple of {WIDTH_STEP} up to {MAX_WIDTH}")
        } else if self.head.len() > MAX_LAYERS
            || !self.head.iter().all(|&size| fits(size, step, MAX_LAYER))
        {
            format!(
                "`head` is {:?}, and must have at most {MAX_LAYERS} widths, each a multiple of \
                 {step} up to {MAX_LAYER}",
                self.head
            )
        } else if let Some(fault) = self.design.fault() {
            fault
        } else if !(1..=MAX_VIEWS).contains(&views) {
            format!("the inputs have {views} views, and must have 1 to {MAX_VIEWS}")
        } else if rows.saturating_mul(self.width) > MAX_WEIGHTS {
            format!("{rows} rows of width {} are more than {MAX_WEIGHTS} weights", self.width)
        } else {
            return Ok(());
        };
        Err(LayoutError::new(reason))
    }
}

/// Its widths and its heads, as in `64 → 16 → 1, with 9 heads` or `256 × 2 → 32 → 32 → 1`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.width, if self.design.is_nnue() { " × 2" } else { "" })?;
        self.head.iter().chain([&1]).try_for_each(|width| write!(f, " → {width}"))?;
        match self.heads() {
            1 => Ok(()),
            heads => write!(f, ", with {heads} heads"),
        }
    }
}
