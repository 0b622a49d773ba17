//! The `.kfm` file: a sealed payload of the header's length, the header in JSON, and the weights.

use std::path::Path;

use kifuforge_game::{FeatureSet, Game, Margins, Table};
use kifuforge_store::{Digest, FileError, Format, FormatError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Model, Network, Phases, Provenance, Shape, Weights};

const FORMAT: Format = Format::new("model", *b"KIFUMODL", 1);

/// The score is a sum of weights.
const LINEAR: &str = "linear";
/// A network adds to that sum. Its weights come first.
const NETWORK: &str = "network";
/// The same, with an NNUE.
const NNUE: &str = "nnue";

/// What the header of every kind of model has.
#[derive(Deserialize)]
struct Identity {
    game: String,
    kind: String,
}

#[derive(Serialize, Deserialize)]
struct Header<Layout> {
    game: String,
    kind: String,
    unit: String,
    /// The points in one unit.
    scale: i32,
    features: Layout,
    /// The name and size of each table. They follow from `features`, and let other readers check
    /// their own reading of it.
    tables: Vec<(String, usize)>,
    phases: Phases,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    network: Option<NetworkHeader>,
    margins: Margins,
    provenance: Provenance,
}

#[derive(Serialize, Deserialize)]
struct NetworkHeader {
    #[serde(flatten)]
    shape: Shape,
    /// With the `tables`, this follows from the shape's inputs.
    views: usize,
    tables: Vec<(String, usize)>,
}

/// Whether a file that begins with `bytes` is a model.
pub fn is_model(bytes: &[u8]) -> bool {
    FORMAT.recognises(bytes)
}

/// The name of the game that a model file is for.
pub fn game_of(file: &[u8]) -> Result<String, FormatError> {
    let (header, _) = FORMAT.open(file)?.split_header()?;
    Ok(parse::<Identity>(header)?.game)
}

impl<F: FeatureSet> Model<F> {
    /// Reads the model in the file at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Model::from_bytes(&kifuforge_store::read(path)?).map_err(|cause| cause.in_file(path))
    }

    /// Reads a model from the bytes of its file, as `include_bytes!` gives them.
    pub fn from_bytes(file: &[u8]) -> Result<Self, FormatError> {
        let (header, mut weights) = FORMAT.open(file)?.split_header()?;
        check_identity::<F::Game>(parse(header)?)?;
        let header: Header<F::Layout> = parse(header)?;
        let unit = F::Game::UNIT;
        if (header.scale, &*header.unit) != (unit.points(), unit.name()) {
            let reason = format!(
                "its scale is {} for {:?}, not {} for {:?}",
                header.scale,
                header.unit,
                unit.points(),
                unit.name()
            );
            return Err(FormatError::content(reason));
        }
        if header.kind != kind_of(header.network.as_ref()) {
            return Err(FormatError::content("its kind and its key `network` disagree"));
        }
        let network = header.network.map(|header| header.read::<F>(&mut weights)).transpose()?;
        let (values, []) = weights.as_chunks() else {
            return Err(FormatError::content("its last weight has one byte"));
        };
        let values = values.iter().copied().map(i16::from_le_bytes).collect();
        let mut model = Self::new(header.features, Weights::new(header.phases, values)?)?;
        if header.tables != sizes(model.features().tables()) {
            return Err(FormatError::content("its tables are not those of its features"));
        }
        if let Some(network) = network {
            model = model.with_network(network)?;
        }
        (model.margins, model.provenance) = (header.margins, header.provenance);
        Ok(model)
    }

    /// Writes the model to `path`, all at once or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        FORMAT.save(path, &[&self.payload()])
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&[&self.payload()])
    }

    /// The checksum that ends the model's file, which is its identity.
    pub fn digest(&self) -> Digest {
        FORMAT.digest(&[&self.payload()])
    }

    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    fn payload(&self) -> Vec<u8> {
        let mut provenance = self.provenance.clone();
        // JSON has no way to write any other.
        provenance.metrics.retain(|_, value| value.is_finite());
        let network = self.network().zip(self.sparse_inputs()).map(|(network, inputs)| {
            let (shape, views) = (network.shape().clone(), network.views());
            NetworkHeader { shape, views, tables: sizes(inputs.tables()) }
        });
        let header = Header {
            game: F::Game::NAME.to_owned(),
            kind: kind_of(network.as_ref()).to_owned(),
            unit: F::Game::UNIT.name().to_owned(),
            scale: F::Game::UNIT.points(),
            features: self.layout(),
            tables: sizes(self.features().tables()),
            phases: self.weights().phases().clone(),
            network,
            margins: self.margins.clone(),
            provenance,
        };
        let mut json = serde_json::to_vec(&header).expect("a header is plain data");
        // The weights then begin at a multiple of eight bytes, for readers that map the file.
        json.resize(json.len().next_multiple_of(8), b' ');

        let mut payload = [&(json.len() as u32).to_le_bytes()[..], &json].concat();
        self.network().iter().for_each(|network| network.write(&mut payload));
        payload.extend(self.weights().values().iter().flat_map(|value| value.to_le_bytes()));
        payload
    }
}

impl NetworkHeader {
    /// Takes the network's weights from the front of `bytes`.
    fn read<F: FeatureSet>(self, bytes: &mut &[u8]) -> Result<Network, FormatError> {
        let inputs = self.shape.sparse_inputs::<F>().map_err(FormatError::content)?;
        if (self.views, self.tables) != (inputs.views(), sizes(inputs.tables())) {
            return Err(FormatError::content("its network's tables are not those of its inputs"));
        }
        Network::read(self.shape, F::Game::UNIT, (inputs.views(), inputs.rows()), bytes)
    }
}

fn kind_of(network: Option<&NetworkHeader>) -> &'static str {
    network.map_or(LINEAR, |network| if network.shape.design.is_nnue() { NNUE } else { NETWORK })
}

fn sizes(tables: &[Table]) -> Vec<(String, usize)> {
    tables.iter().map(|table| (table.name.clone(), table.entries.len())).collect()
}

fn parse<T: DeserializeOwned>(header: &[u8]) -> Result<T, FormatError> {
    serde_json::from_slice(header).map_err(|error| FormatError::content(format!("header: {error}")))
}

fn check_identity<G: Game>(Identity { game, kind }: Identity) -> Result<(), FormatError> {
    if game != G::NAME {
        return Err(FormatError::OtherGame { found: game, expected: G::NAME });
    }
    if ![LINEAR, NETWORK, NNUE].contains(&&*kind) {
        return Err(FormatError::content(format!(
            "this release knows no model of the kind {kind:?}\n  hint: upgrade kifuforge"
        )));
    }
    Ok(())
}
