//! YaneuraOu's `nn.bin`: a header, the feature transformer and the layers, all little-endian.
//!
//! The header has a version, a hash of the architecture and a description. Each of the other two
//! parts has a hash of its own, and then its biases before its weights.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use kifuforge_game::{FeatureSet, Game, SparseInput};
use kifuforge_model::{Design, Layer, Model, Network, Nnue, Phases, Shape, Weights};
use kifuforge_shogi::{Layout, Pairs, Shogi};

use crate::error::{Error, Result};
use crate::text::count;

/// What it is called in YaneuraOu's `EvalDir`.
pub(super) const FILE: &str = "nn.bin";

const VERSION: [u8; 4] = 0x7AF3_2F16_u32.to_le_bytes();
const USUAL_FV_SCALE: i32 = 16;
/// What a pawn is worth inside YaneuraOu.
const PAWN: i32 = 90;

/// The inputs of a network, as both programs know them.
struct Features {
    kinds: &'static [&'static str],
    name: &'static str,
    hash: u32,
    rows: usize,
    /// The build of YaneuraOu that has them in the standard shape.
    edition: &'static str,
}

const FEATURES: [Features; 2] = [
    Features {
        kinds: &["pieces", "kings"],
        name: "K+P",
        hash: 0x3F57_17FF,
        rows: 1710,
        edition: "YANEURAOU_ENGINE_NNUE_KP256",
    },
    Features {
        kinds: &["half-kp"],
        name: "HalfKP(Friend)",
        hash: 0x5D69_D5B8,
        rows: 125_388,
        edition: "YANEURAOU_ENGINE_NNUE",
    },
];

/// The width and the hidden layers of the standard shape.
const STANDARD: (usize, [usize; 2]) = (256, [32, 32]);

/// A file, and what its user has to know of it.
pub(super) struct Exported {
    pub(super) file: Vec<u8>,
    pub(super) advice: String,
}

/// Whether a file that begins with these `bytes` is an `nn.bin`.
pub(super) fn is_network(bytes: &[u8]) -> bool {
    bytes.starts_with(&VERSION)
}

pub(super) fn is_network_at(path: &Path) -> bool {
    let mut first = [0; 4];
    // A pipe is left alone, as looking would use its bytes up.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
        && is_network(&first)
}

pub(super) fn write(model: &Model<Pairs>) -> Result<Exported> {
    let refusal =
        |reason| Error::new(reason).hint("train with --recipe kp or halfkp, and export that");
    let Some(Network::Nnue(network)) = model.network() else {
        return Err(refusal("it has no network, and YaneuraOu loads nothing else"));
    };
    if model.features().entries() > 0 {
        return Err(refusal("its network is added to a linear model, which YaneuraOu cannot do"));
    }
    let (shape, (weights, biases)) = (network.shape(), network.head());
    let is_own =
        |it: &&Features| shape.inputs.iter().map(SparseInput::kind).eq(it.kinds.iter().copied());
    let features = FEATURES.iter().find(is_own);
    let features = features.ok_or_else(|| refusal("its inputs are neither K-P nor HalfKP"))?;

    let ([transformer, layers], text) = (features.hashes(shape), features.description(shape));
    let mut file =
        [VERSION, (transformer ^ layers).to_le_bytes(), (text.len() as u32).to_le_bytes()].concat();
    file.extend(text.bytes().chain(transformer.to_le_bytes()));
    network.bias().chain(network.row_weights()).for_each(|it| file.extend(it.to_le_bytes()));
    file.extend(layers.to_le_bytes());
    for layer in shape.layers() {
        file.extend(biases[layer.biases.clone()].iter().flat_map(|bias| bias.to_le_bytes()));
        for unit in weights[layer.weights.clone()].chunks(layer.inputs.len()) {
            let end = file.len() + padded(&layer);
            file.extend(unit.iter().map(|weight| weight.cast_unsigned()));
            file.resize(end, 0);
        }
    }

    let mut advice = if is_standard(shape) {
        format!("it is for YaneuraOu's edition {}", features.edition)
    } else {
        format!("it is for a YaneuraOu that was built for {} and {shape}", features.name)
    };
    if let Design::Nnue { divisor, .. } = shape.design
        && divisor != USUAL_FV_SCALE
    {
        advice += &format!(", with the option FV_SCALE at {divisor}");
    }
    Ok(Exported { file, advice })
}

pub(super) fn read(file: &[u8], fv_scale: Option<u8>) -> Result<Model<Pairs>> {
    let length = file.get(8..).and_then(<[u8]>::first_chunk).map(|&it| u32::from_le_bytes(it));
    let body = length.and_then(|length| file[12..].get(length as usize..));
    let mut body = body.ok_or_else(|| Error::new("this nn.bin is cut off within its header"))?;
    let design = Design::Nnue { divisor: fv_scale.map_or(USUAL_FV_SCALE, i32::from), scale: PAWN };
    let (features, shape) = architecture(file, body, &design)?;

    let mut take = |len: usize| body.split_off(..len).expect("the file has its shape's length");
    let words = |bytes| <[u8]>::as_chunks(bytes).0.iter().map(|&word| i16::from_le_bytes(word));
    let bias = words(&take(4 + 2 * shape.width)[4..]).collect();
    let (rows, _hash) = (words(take(2 * features.rows * shape.width)), take(4));
    let (mut weights, mut biases) = (Vec::new(), Vec::new());
    for layer in shape.layers() {
        let own = take(4 * layer.outputs.len()).as_chunks().0;
        biases.extend(own.iter().map(|&bias| i32::from_le_bytes(bias)));
        for unit in take(layer.outputs.len() * padded(&layer)).chunks(padded(&layer)) {
            weights.extend(unit[..layer.inputs.len()].iter().map(|weight| weight.cast_signed()));
        }
    }
    let network = Nnue::new(shape, Shogi::UNIT, (rows, bias), (weights, biases))?;

    let mut layout = Layout::default();
    layout.material = false;
    let empty = Model::new(layout, Weights::new(Phases::separate(Pairs::PHASES), Vec::new())?)?;
    Ok(empty.with_network(Network::Nnue(network))?)
}

/// The file does not list its sizes, so its hash and its length must tell them. Some trainers write a
/// wrong hash, which YaneuraOu only warns of. Then the length must be that of a standard shape.
fn architecture(file: &[u8], body: &[u8], design: &Design) -> Result<(&'static Features, Shape)> {
    let hidden = || (8..=128).step_by(8);
    let heads = || hidden().flat_map(|first| hidden().map(move |second| [first, second]));
    let sizes = || (32..=1024).step_by(32).flat_map(|width| heads().map(move |head| (width, head)));
    let standard = FEATURES.iter().map(|it| (it, it.shape(STANDARD, design)));
    let others =
        FEATURES.iter().flat_map(|it| sizes().map(move |size| (it, it.shape(size, design))));
    let mut named = None;
    for (features, shape) in standard.chain(others) {
        let ([transformer, layers], len) = (features.hashes(&shape), features.body_len(&shape));
        let is_named = file[4..8] == (transformer ^ layers).to_le_bytes();
        if len == body.len() && (is_named || is_standard(&shape)) {
            return Ok((features, shape));
        }
        named = named.or(is_named.then_some((features.name, shape, len)));
    }
    Err(match named {
        Some((name, shape, len)) => Error::new(format!(
            "it has {} bytes of weights, and a network of {name} and {shape} has {}",
            count(body.len()),
            count(len)
        ))
        .hint("it may be cut off or compressed"),
        None => Error::new("this nn.bin has an architecture that cannot be read").hint(
            "K-P and HalfKP can, up to a width of 1,024 and with two hidden layers of up to 128",
        ),
    })
}

impl Features {
    fn shape(&self, (width, head): (usize, [usize; 2]), design: &Design) -> Shape {
        let inputs = self.kinds.iter().map(|kind| SparseInput::new(kind, kind, ""));
        let mut shape = Shape::new(inputs.collect(), width, design.clone());
        shape.head = head.into();
        shape
    }

    /// That of the transformer, and that of the layers.
    fn hashes(&self, shape: &Shape) -> [u32; 2] {
        let values = 2 * shape.width as u32;
        let affine =
            |before: u32, outputs: usize| (0xCC03_DAE4 + outputs as u32) ^ before.rotate_right(1);
        let clipped = |before, &outputs| affine(before, outputs).wrapping_add(0x538D_24C7);
        [self.hash ^ values, affine(shape.head.iter().fold(0xEC42_E90D ^ values, clipped), 1)]
    }

    fn description(&self, shape: &Shape) -> String {
        let mut text = format!("InputSlice[{0}(0:{0})]", 2 * shape.width);
        for Layer { inputs, outputs, .. } in shape.layers() {
            if inputs.start > 0 {
                text = format!("ClippedReLU[{}]({text})", inputs.len());
            }
            text = format!("AffineTransform[{}<-{}]({text})", outputs.len(), inputs.len());
        }
        format!("Features={}[{}->{}x2],Network={text}", self.name, self.rows, shape.width)
    }

    /// The bytes after the header.
    fn body_len(&self, shape: &Shape) -> usize {
        let layers = shape.layers().into_iter().map(|it| it.outputs.len() * (4 + padded(&it)));
        4 + 2 * (self.rows + 1) * shape.width + 4 + layers.sum::<usize>()
    }
}

fn is_standard(shape: &Shape) -> bool {
    (shape.width, &shape.head[..]) == (STANDARD.0, &STANDARD.1)
}

/// The bytes of one unit's weights, which zeros fill up.
fn padded(layer: &Layer) -> usize {
    layer.inputs.len().next_multiple_of(32)
}
