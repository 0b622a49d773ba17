use kifuforge_game::PhaseWeights;
use kifuforge_game::cpu::accelerated;
use kifuforge_store::FormatError;

use crate::Phases;

/// A model's weights in points: some columns with a value for each entry, and their mix by phase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    phases: Phases,
    entries: usize,
    values: Vec<i16>,
}

impl Weights {
    /// Weights from all `values` of the first column, then of the second, and so on.
    pub fn new(phases: Phases, values: Vec<i16>) -> Result<Weights, FormatError> {
        let columns = phases.columns();
        if !phases.is_bounded() {
            return Err(FormatError::content("a phase mixes too much of its columns"));
        }
        if columns == 0 || !values.len().is_multiple_of(columns) {
            let reason = format!("{} weights do not fill {columns} columns", values.len());
            return Err(FormatError::content(reason));
        }
        Ok(Weights { phases, entries: values.len() / columns, values })
    }

    /// How the columns are mixed.
    pub fn phases(&self) -> &Phases {
        &self.phases
    }

    /// How many values a column has.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The values of one column.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn column(&self, column: usize) -> &[i16] {
        &self.values[column * self.entries..][..self.entries]
    }

    /// All values, column after column.
    pub fn values(&self) -> &[i16] {
        &self.values
    }
}

impl PhaseWeights for Weights {
    fn in_phase(&self, phase: usize) -> Vec<i16> {
        // Summing a block at a time keeps the sums in the fastest cache.
        const BLOCK: usize = 2048;
        const HALF: i32 = Phases::WHOLE as i32 / 2;
        let mut mixed = vec![0; self.entries];
        accelerated(
            #[inline(always)]
            || {
                for (block, weights) in mixed.chunks_mut(BLOCK).enumerate() {
                    let mut sums = [HALF; BLOCK];
                    for &(column, share) in self.phases.mix(phase) {
                        let values = &self.column(column.into())[block * BLOCK..];
                        for (sum, &value) in sums.iter_mut().zip(values) {
                            *sum += i32::from(value) * i32::from(share);
                        }
                    }
                    for (weight, sum) in weights.iter_mut().zip(sums) {
                        *weight = (sum >> 8).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                    }
                }
            },
        );
        mixed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phase_is_the_rounded_mix_of_its_columns() {
        let columns = vec![0, 0, 32_000, 101, -101, 32_000, 1, 1, 32_000];
        let weights = Weights::new(Phases::interpolated(5, &[0, 4], true), columns).unwrap();
        assert_eq!(weights.in_phase(0), [1, 1, i16::MAX]);
        assert_eq!(weights.in_phase(1), [24, -26, 0]);
        assert_eq!(weights.in_phase(2), [52, -49, i16::MAX]);
    }
}
