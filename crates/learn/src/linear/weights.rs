//! The weights while they are learned: floats in the game's unit.
//!
//! An entry has a [`Row`]: one value for all phases, and one more for each column of the model.
//! Through the first, a rare entry learns from every phase in which it is seen.

use kifuforge_game::cpu::prefetch;
use kifuforge_game::{Feature, FeatureSet, Game, PhaseWeights};
use kifuforge_model::{Phases, Weights};
use rayon::prelude::*;

use crate::aligned::{Row, Rows};
use crate::recipe::{Knots, MAX_KNOTS};

/// A row with the common value, the knots and parity. It is half a cache line, and one AVX vector.
pub(crate) const WIDE: usize = MAX_KNOTS + 2;

/// A row for each entry, and then one for each shared part.
pub(crate) struct FloatWeights<const K: usize> {
    pub(crate) rows: Rows<K>,
    phases: Phases,
    /// For each phase, the share of each of a row's values in the weight.
    pub(crate) mixes: Vec<Row<K>>,
    has_parity: bool,
    entries: usize,
    /// For each entry, its shared part with that part's row. Empty if there are none.
    parts: Vec<Feature>,
    points: f32,
}

impl<const K: usize> FloatWeights<K> {
    /// Weights of zero. Rows of one value have the same weight in all phases.
    pub(crate) fn new<F: FeatureSet>(features: &F, knots: &Knots) -> Self {
        let has_parity = K > 1 && knots.parity;
        let phases =
            Phases::interpolated(F::PHASES, if K > 1 { &knots.knots } else { &[] }, has_parity);
        let mix = |phase| {
            let mut mix = [0.0; K];
            mix[0] = 1.0;
            for &(column, share) in phases.mix(phase).iter().filter(|_| K > 1) {
                mix[usize::from(column) + 1] = f32::from(share) / f32::from(Phases::WHOLE);
            }
            mix
        };
        let (entries, mut parts) = (features.entries(), features.shared_parts());
        parts.iter_mut().for_each(|part| part.entry += entries as u32);
        let rows = parts.iter().map(|part| part.entry as usize + 1).fold(entries, usize::max);
        FloatWeights {
            rows: Rows::filled(rows, 0.0),
            mixes: (0..F::PHASES).map(mix).collect(),
            phases,
            has_parity,
            entries,
            parts,
            points: F::Game::UNIT.points() as f32,
        }
    }

    pub(crate) fn phases(&self) -> &Phases {
        &self.phases
    }

    /// Weights that have the features' priors in all phases.
    pub(crate) fn at_prior<F: FeatureSet>(features: &F, knots: &Knots) -> Self {
        let mut weights = FloatWeights::new(features, knots);
        for (entry, row) in weights.rows.get_mut()[..weights.entries].iter_mut().enumerate() {
            row[0] = features.prior(entry) / weights.points;
        }
        weights
    }

    /// Starts at a model's `weights`, which must vary by phase as these do.
    pub(crate) fn start_from(&mut self, weights: &Weights) {
        for column in 0..self.phases.columns() {
            for (row, &value) in self.rows.get_mut().iter_mut().zip(weights.column(column)) {
                row[(column + 1).min(K - 1)] = f32::from(value) / self.points;
            }
        }
    }

    /// Adds the shared parts of the `features` from `first` on, and starts loading their rows.
    #[inline(always)]
    pub(crate) fn complete(&self, features: &mut Vec<Feature>, first: usize) {
        if !self.parts.is_empty() {
            for place in first..features.len() {
                let Feature { entry, count } = features[place];
                let part = self.parts[entry as usize];
                if part.count != 0 {
                    features.push(Feature { count: count * part.count, ..part });
                }
            }
        }
        let rows = self.rows.get();
        features[first..].iter().for_each(|feature| prefetch(&rows[feature.entry as usize]));
    }

    /// The score of completed `features` in `phase`.
    #[inline(always)]
    pub(crate) fn score(&self, features: &[Feature], phase: usize) -> f32 {
        let rows = self.rows.get();
        // Two sums in turn halve the wait for each addition.
        let (mut even, mut odd) = ([0.0; K], [0.0; K]);
        let add = |sums: &mut Row<K>, feature: &Feature| {
            let (row, count) = (&rows[feature.entry as usize], feature.count as f32);
            (0..K).for_each(|k| sums[k] += row[k] * count);
        };
        let (pairs, rest) = features.as_chunks();
        for [first, second] in pairs {
            add(&mut even, first);
            add(&mut odd, second);
        }
        rest.iter().for_each(|last| add(&mut even, last));
        (0..K).map(|k| (even[k] + odd[k]) * self.mixes[phase][k]).sum()
    }

    /// The weights in whole points, unless one of them no longer fits 16 bits.
    pub(crate) fn quantised(&self) -> Option<Weights> {
        let columns = self.phases.columns();
        let mut values = vec![0_i16; columns * self.entries];
        let fits =
            values.par_chunks_mut(self.entries.max(1)).enumerate().all(|(column, values)| {
                // The knots' shares add up to one, so the common value can be added to each.
                let is_knot = !(self.has_parity && column == columns - 1);
                let of_row = |row: &Row<K>| {
                    let own = row.get(column + 1).copied().unwrap_or(0.0);
                    if is_knot { row[0] + own } else { own }
                };
                let rows = self.rows.get();
                values.iter_mut().enumerate().all(|(entry, value)| {
                    let shared =
                        |part: &Feature| part.count as f32 * of_row(&rows[part.entry as usize]);
                    let weight = of_row(&rows[entry]) + self.parts.get(entry).map_or(0.0, shared);
                    let points = weight * self.points;
                    *value = (points + 0.5_f32.copysign(points)) as i16;
                    points.abs() < f32::from(i16::MAX)
                })
            });
        Weights::new(self.phases.clone(), values).ok().filter(|_| fits)
    }
}

/// The sum of two models' weights, with a column for each phase.
pub(crate) fn sum_by_phase(base: &Weights, correction: &Weights) -> Option<Weights> {
    let phases = base.phases().count();
    let column = |phase| {
        let pairs = base.in_phase(phase).into_iter().zip(correction.in_phase(phase));
        pairs.map(|(base, correction)| base.checked_add(correction)).collect::<Option<Vec<_>>>()
    };
    let columns: Vec<_> = (0..phases).into_par_iter().map(column).collect::<Option<_>>()?;
    Weights::new(Phases::separate(phases), columns.concat()).ok()
}
