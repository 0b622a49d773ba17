//! Weights of the feature transformer, beginning at a cache line.

/// The bytes of a cache line. A row of that length should lie in one.
const LINE: usize = 64;

pub(super) struct Rows {
    padded: Vec<i8>,
    start: usize,
}

impl Rows {
    /// These `weights`, and then a blank row of `width` zeros.
    pub(super) fn new(weights: impl ExactSizeIterator<Item = i8>, width: usize) -> Rows {
        let mut padded: Vec<i8> = Vec::with_capacity(weights.len() + width + 2 * LINE);
        let start = padded.as_ptr().align_offset(LINE).min(LINE);
        padded.resize(start, 0);
        padded.extend(weights);
        padded.resize(padded.len() + width + LINE, 0);
        Rows { padded, start }
    }

    #[inline(always)]
    pub(super) fn get(&self) -> &[i8] {
        &self.padded[self.start..self.padded.len() - LINE]
    }

    /// With a line of zeros more, so that a whole vector can be read at any weight.
    #[inline(always)]
    pub(super) fn padded(&self) -> &[i8] {
        &self.padded[self.start..]
    }
}
