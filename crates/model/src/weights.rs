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
    /// Whether the sum of any two values fits 16 bits.
    is_small: bool,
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
        let is_small = values.iter().fold(0, |bits, value| bits | value.unsigned_abs()) < 1 << 14;
        Ok(Weights { phases, entries: values.len() / columns, values, is_small })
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

    fn mixed(&self, mix: &[(u16, i16)]) -> Vec<i16> {
        // Summing a block at a time keeps the sums in the fastest cache.
        const BLOCK: usize = 2048;
        const HALF: i32 = Phases::WHOLE as i32 / 2;
        let mut mixed = vec![0; self.entries];
        accelerated(
            #[inline(always)]
            || {
                for (block, weights) in mixed.chunks_mut(BLOCK).enumerate() {
                    let mut sums = [HALF; BLOCK];
                    for &(column, share) in mix {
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

impl PhaseWeights for Weights {
    fn in_phase(&self, phase: usize) -> Vec<i16> {
        self.mixed(self.phases.mix(phase))
    }

    fn line_of(&self, phase: usize) -> Option<(usize, i16)> {
        self.phases.line_of(phase).filter(|_| self.is_small)
    }

    fn ends_of(&self, line: usize) -> [Vec<i16>; 2] {
        self.phases.between(line).unwrap_or_default().0.map(|end| self.mixed(&end))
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
        assert_eq!(weights.line_of(1), None, "its ends do not fit 16 bits");
    }

    #[test]
    fn every_phase_lies_on_the_line_of_its_knots_and_its_parity() {
        let values = (0..400_i32).map(|n| (n * n * 7919 % 32_001 - 16_000) as i16).collect();
        let weights = Weights::new(Phases::interpolated(30, &[4, 11, 25], true), values).unwrap();
        let mut lines = std::collections::BTreeSet::new();
        for phase in 0..30 {
            let (line, share) = weights.line_of(phase).unwrap();
            let [first, last] = weights.ends_of(line);
            let along = |(&first, &last): (&i16, &i16)| {
                first
                    + (((i32::from(last) - i32::from(first)) * i32::from(share) + 128) >> 8) as i16
            };
            assert!(first.iter().zip(&last).map(along).eq(weights.in_phase(phase)), "{phase}");
            lines.insert(line);
        }
        assert_eq!(lines.len(), 4);
    }
}
