//! Floats that begin at a cache line.

pub(crate) type Row<const K: usize> = [f32; K];

/// Rows that each lie within one cache line.
pub(crate) struct Rows<const K: usize> {
    values: Vec<f32>,
    start: usize,
    rows: usize,
}

impl<const K: usize> Rows<K> {
    pub(crate) fn filled(rows: usize, value: f32) -> Self {
        let values = vec![value; rows * K + 16];
        Rows { start: values.as_ptr().align_offset(64).min(16), values, rows }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &[Row<K>] {
        self.values[self.start..][..self.rows * K].as_chunks().0
    }

    pub(crate) fn get_mut(&mut self) -> &mut [Row<K>] {
        self.values[self.start..][..self.rows * K].as_chunks_mut().0
    }
}
