//! What a model sees of many positions, as arrays.

use kifuforge_game::{FeatureSet, Game, SparseInputs};

use super::positions::Positions;
use crate::error::{Error, Result};
use crate::games::{Kit, ModelOf, with_game};
use crate::models::Model;
use crate::text::count;

/// No array has more numbers than this.
const MAX_NUMBERS: usize = 1 << 30;

/// The linear features of some positions, as a matrix in compressed sparse rows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(alias = "CSR")]
pub struct SparseFeatures {
    /// Where the features of each position begin, and last where all end.
    pub offsets: Vec<i64>,
    /// The entry of each feature. One may repeat within a position.
    pub entries: Vec<i32>,
    /// What its weight is multiplied by.
    pub counts: Vec<i32>,
    /// The phase of each position.
    pub phases: Vec<i32>,
}

/// The rows of a network that some positions have.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NetworkRows {
    /// By position, then by view, then in the order in which they are added.
    pub rows: Vec<i32>,
    /// How many views a position has.
    pub views: usize,
    /// The phase of each position.
    pub phases: Vec<i32>,
}

impl Model {
    /// The features of its linear part in each of `positions`.
    pub fn features(&self, positions: &Positions) -> Result<SparseFeatures> {
        with_game!(self.game(), K => features::<K>(self.typed()?, positions))
    }

    /// The rows of its network in each of `positions`.
    pub fn network_rows(&self, positions: &Positions) -> Result<NetworkRows> {
        with_game!(self.game(), K => {
            let inputs = self.typed::<<K as Kit>::Features>()?.sparse_inputs();
            let inputs = inputs.ok_or_else(|| Error::usage("it has no network").at(&self.name))?;
            NetworkRows::of(inputs, &mut positions.rows::<K>()?.iter().map(|it| it.scored.position))
        })
    }
}

fn features<K: Kit>(model: &ModelOf<K>, positions: &Positions) -> Result<SparseFeatures> {
    let (mut all, mut own) =
        (SparseFeatures { offsets: vec![0], ..Default::default() }, Vec::new());
    for position in positions.rows::<K>()?.iter().map(|row| &row.scored.position) {
        own.clear();
        model.features().extract(position, &mut own);
        check_size(positions.len(), own.len())?;
        all.entries.extend(own.iter().map(|feature| feature.entry as i32));
        all.counts.extend(own.iter().map(|feature| feature.count));
        all.offsets.push(all.entries.len() as i64);
        all.phases.push(K::Features::phase(position) as i32);
    }
    Ok(all)
}

impl NetworkRows {
    pub(crate) fn of<F: FeatureSet>(
        inputs: &dyn SparseInputs<F>,
        positions: &mut dyn ExactSizeIterator<Item = <F::Game as Game>::Position>,
    ) -> Result<NetworkRows> {
        let (size, views, mut own) = (positions.len(), inputs.views(), Vec::new());
        let mut all = NetworkRows { views, ..NetworkRows::default() };
        for position in positions {
            own.clear();
            inputs.extract(&position, &mut own);
            check_size(size, own.len())?;
            if all.rows.len() != all.phases.len() * own.len() {
                return Err(Error::new(format!(
                    "{position} has another number of rows than the first"
                )));
            }
            for view in 0..views {
                all.rows.extend(own.iter().skip(view).step_by(views).map(|&row| row as i32));
            }
            all.phases.push(F::phase(&position) as i32);
        }
        Ok(all)
    }
}

fn check_size(positions: usize, each: usize) -> Result<()> {
    if positions.saturating_mul(each) <= MAX_NUMBERS {
        return Ok(());
    }
    let (positions, most) = (count(positions), count(MAX_NUMBERS / each));
    let refusal =
        Error::usage(format!("{positions} positions have too many features for one array"));
    Err(refusal.hint(format!("take at most {most} at a time")))
}
