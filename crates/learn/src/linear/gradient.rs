use kifuforge_game::Feature;

/// The rows are divided into blocks of this many, each of which one thread steps.
pub(crate) const BLOCK: usize = 1 << 12;

/// The slope of the loss by one row's weight in one phase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// The row within its block.
    pub(crate) row: u16,
    pub(crate) phase: u16,
    pub(crate) slope: f32,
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
        // Through `self`, the lists would be looked up anew after each write.
        let blocks = &mut self.blocks[..];
        for feature in features {
            let (block, row) = (feature.entry as usize / BLOCK, feature.entry as usize % BLOCK);
            let slope = slope * feature.count as f32;
            blocks[block].push(Term { row: row as u16, phase: phase as u16, slope });
        }
    }

    #[inline(always)]
    pub(crate) fn terms(&self, block: usize) -> &[Term] {
        &self.blocks[block]
    }
}
