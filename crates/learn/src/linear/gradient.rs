use kifuforge_game::Feature;
use kifuforge_game::cpu::prefetch;

/// The rows are divided into blocks of this many, each of which one thread steps.
pub(crate) const BLOCK: usize = 1 << 12;

/// The slope of the loss by one row's weight in one phase. It is one word, to be stored at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term(u64);

impl Term {
    #[inline(always)]
    fn new(row: usize, phase: usize, slope: f32) -> Term {
        Term(u64::from(slope.to_bits()) << 32 | (phase * BLOCK) as u64 | row as u64)
    }

    /// The row within its block.
    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        self.0 as usize % BLOCK
    }

    #[inline(always)]
    pub(crate) fn phase(self) -> usize {
        self.0 as u32 as usize / BLOCK
    }

    #[inline(always)]
    pub(crate) fn slope(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// The gradient of some samples, as terms in the order of the samples.
///
/// They are summed only later, block by block. So the order of the sums, and with it their
/// rounding, does not depend on how the samples were divided among threads.
#[derive(Clone, Debug)]
pub(crate) struct Gradient {
    blocks: Vec<Vec<Term>>,
}

impl Gradient {
    pub(crate) fn new(rows: usize) -> Gradient {
        Gradient { blocks: vec![Vec::new(); rows.div_ceil(BLOCK)] }
    }

    pub(crate) fn clear(&mut self) {
        self.blocks.iter_mut().for_each(Vec::clear);
    }

    /// Adds the gradient of a position with these `features`, given the slope by its score.
    #[inline(always)]
    pub(crate) fn add(&mut self, features: &[Feature], phase: usize, slope: f32) {
        const AHEAD: usize = 24;
        // Through `self`, the lists would be looked up anew after each write.
        let blocks = &mut self.blocks[..];
        for feature in features {
            let (block, row) = (feature.entry as usize / BLOCK, feature.entry as usize % BLOCK);
            let terms = &mut blocks[block];
            // Another thread has read this memory since the last batch.
            terms.spare_capacity_mut().get(AHEAD).inspect(|later| prefetch(*later));
            terms.push(Term::new(row, phase, slope * feature.count as f32));
        }
    }

    #[inline(always)]
    pub(crate) fn terms(&self, block: usize) -> &[Term] {
        &self.blocks[block]
    }
}
