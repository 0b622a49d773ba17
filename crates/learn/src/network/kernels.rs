//! Loops over floats that compile to vector code. Each fixes the order of its sums and uses no fused
//! multiply-add, so its result is the same on every processor.

use kifuforge_game::cpu::prefetch;

/// The floats of one vector. Every slice here has a multiple of them.
const LANES: usize = 8;

/// The floats of a cache line. A row has an even number of them.
const LINE: usize = 16;

/// Sets `sum` to the `bias`, and adds some `rows` of `table` to it with `add`. Each row comes with
/// another, which is fetched meanwhile.
#[inline(always)]
pub(super) fn sum_rows(
    sum: &mut [f32],
    bias: &[f32],
    table: &[f32],
    rows: impl Iterator<Item = [u32; 2]> + Clone,
    add: impl Fn(f32, f32) -> f32 + Copy,
) {
    // A block stays in registers while the rows are added.
    #[inline(always)]
    fn block<const N: usize>(
        first: usize,
        (sum, bias, table): (&mut [f32], &[f32], &[f32]),
        rows: impl Iterator<Item = [u32; 2]>,
        add: impl Fn(f32, f32) -> f32,
    ) {
        let part = |row: u32| array::<N>(&table[row as usize * bias.len() + first..]);
        let mut block: [f32; N] = *array(&bias[first..]);
        for [row, later] in rows {
            prefetch_row(part(later));
            let row = part(row);
            (0..N).for_each(|lane| block[lane] = add(block[lane], row[lane]));
        }
        sum[first..][..N].copy_from_slice(&block);
    }
    for first in (0..bias.len()).step_by(64) {
        if first + 64 <= bias.len() {
            block::<64>(first, (sum, bias, table), rows.clone(), add);
        } else {
            block::<32>(first, (sum, bias, table), rows.clone(), add);
        }
    }
}

#[inline(always)]
pub(super) fn prefetch_row(row: &[f32]) {
    for lines in row.as_chunks::<{ 2 * LINE }>().0 {
        prefetch(&lines[0]);
        prefetch(&lines[LINE]);
    }
}

#[inline(always)]
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (one, other) in vectors(one).iter().zip(vectors(other)) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Replaces each value of `to` by `combine` of it and the value in the same place of `from`.
#[inline(always)]
pub(super) fn update(to: &mut [f32], from: &[f32], combine: impl Fn(f32, f32) -> f32) {
    for (to, from) in
        to.as_chunks_mut::<{ 2 * LANES }>().0.iter_mut().zip(from.as_chunks::<{ 2 * LANES }>().0)
    {
        *to = std::array::from_fn(|lane| combine(to[lane], from[lane]));
    }
}

/// Adds `factor` times `from` to `to`.
#[inline(always)]
pub(super) fn add_scaled(to: &mut [f32], factor: f32, from: &[f32]) {
    update(to, from, |to, from| to + factor * from);
}

/// Like `f32::clamp`, in the two instructions that processors have for it.
#[inline(always)]
pub(super) fn clip(value: f32, least: f32, most: f32) -> f32 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
}

/// Makes `values` longer by `count` zeros, and gives those.
#[inline(always)]
pub(super) fn grow<T: Clone + Default>(values: &mut Vec<T>, count: usize) -> &mut [T] {
    let first = values.len();
    values.resize(first + count, T::default());
    &mut values[first..]
}

#[inline(always)]
fn vectors(values: &[f32]) -> &[[f32; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
fn array<const N: usize>(values: &[f32]) -> &[f32; N] {
    values.first_chunk().expect("a block lies within its row")
}
