//! How often quiet moves have lately refuted a line, by themselves and after the moves before.

const SLOT_BITS: u32 = 16;

/// A record stays within this of 0.
const MOST: i32 = 8192;

/// A move's own code, its signature, and its signature after each of the last two moves.
#[derive(Clone, Copy)]
pub(in crate::tree) struct Contexts(pub(super) [u32; 4]);

/// Contexts that collide share a record, which only blurs the order. Games without captures
/// never fill it, and it takes no memory until then.
#[derive(Debug, Default)]
pub(in crate::tree) struct Successes(Vec<i16>);

impl Successes {
    pub(in crate::tree) fn clear(&mut self) {
        self.0.clear();
    }

    /// From -32,768 for a move that always fails to as much above 0.
    #[inline]
    pub(super) fn of(&self, contexts: Contexts) -> i32 {
        slots(contexts).filter_map(|slot| self.0.get(slot)).map(|&record| i32::from(record)).sum()
    }

    /// Moves each record by `bonus`, and the less the further it has come that way.
    #[inline]
    pub(super) fn note(&mut self, contexts: Contexts, bonus: i32) {
        self.0.resize(1 << SLOT_BITS, 0);
        for slot in slots(contexts) {
            self.0[slot] += (bonus - i32::from(self.0[slot]) * bonus.abs() / MOST) as i16;
        }
    }
}

#[inline]
fn slots(contexts: Contexts) -> impl Iterator<Item = usize> {
    const MIXERS: [u32; 4] = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 0x27d4_eb2f];
    let slot =
        |(context, mixer): (u32, u32)| (context.wrapping_mul(mixer) >> (32 - SLOT_BITS)) as usize;
    contexts.0.into_iter().zip(MIXERS).map(slot)
}
