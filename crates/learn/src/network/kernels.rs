//! Loops over floats that compile to vector code. Each fixes the order of its sums and uses no fused
//! multiply-add, so its result is the same on every processor.

/// The floats of one vector. Every slice here has a multiple of them.
const LANES: usize = 8;

/// Sets `sum` to the `bias` plus some `rows` of `table`, saturating at `most` on either side.
#[inline(always)]
pub(super) fn sum_rows(
    sum: &mut [f32],
    bias: &[f32],
    table: &[f32],
    rows: impl Iterator<Item = u32> + Clone,
    most: f32,
) {
    // A block stays in registers while the rows are added.
    #[inline(always)]
    fn block<const N: usize>(
        first: usize,
        (sum, bias, table): (&mut [f32], &[f32], &[f32]),
        rows: impl Iterator<Item = u32>,
        most: f32,
    ) {
        let mut block: [f32; N] = *array(&bias[first..]);
        for row in rows {
            let row: &[f32; N] = array(&table[row as usize * bias.len() + first..]);
            (0..N).for_each(|lane| block[lane] = clip(block[lane] + row[lane], -most, most));
        }
        sum[first..][..N].copy_from_slice(&block);
    }
    for first in (0..bias.len()).step_by(64) {
        if first + 64 <= bias.len() {
            block::<64>(first, (sum, bias, table), rows.clone(), most);
        } else {
            block::<32>(first, (sum, bias, table), rows.clone(), most);
        }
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

#[inline(always)]
fn vectors(values: &[f32]) -> &[[f32; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
fn array<const N: usize>(values: &[f32]) -> &[f32; N] {
    values.first_chunk().expect("a block lies within its row")
}
