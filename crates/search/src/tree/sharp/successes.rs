//! How often quiet moves have lately refuted a line, by themselves and after the moves before.

use kifuforge_game::{Evaluator, Score, Tactics};

use crate::tree::Tree;

const SLOT_BITS: u32 = 16;

/// A record stays within this of 0.
const MOST: i32 = 8192;

/// A move's own code, its signature, and its signature after each of the last two moves.
#[derive(Clone, Copy)]
pub(super) struct Contexts([u32; 4]);

/// The side to move and the last two moves, which the contexts of a node's moves share.
#[derive(Clone, Copy)]
pub(super) struct Antecedents {
    side: u32,
    moves: [u32; 2],
}

impl Antecedents {
    #[inline]
    pub(super) fn contexts<G: Tactics>(self, game: &G, mv: G::Move) -> Contexts {
        let signature = u32::from(game.signature(mv)) | self.side;
        let [last, before] = self.moves.map(|earlier| signature ^ earlier << 15);
        Contexts([u32::from(mv.into()) | self.side, signature, last, before])
    }
}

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
    fn note(&mut self, contexts: Contexts, bonus: i32) {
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

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    #[inline]
    pub(super) fn antecedents(&self) -> Antecedents {
        let earlier = |plies| self.memory.trail[self.height.checked_sub(plies)?].played;
        let moves = [1, 2].map(|plies| earlier(plies).map_or(0, |code| u32::from(code) + 1));
        Antecedents { side: (self.game.side().index() as u32) << 31, moves }
    }

    #[inline]
    pub(super) fn success_of(&self, mv: G::Move) -> i32 {
        self.memory.successes.of(self.antecedents().contexts(self.game, mv))
    }

    /// Credits `mv`, and debits the moves that failed before it, from `failures` on.
    pub(super) fn note_refutation(&mut self, mv: G::Move, failures: usize, depth: u32) {
        if self.game.gain(mv) > Score::ZERO {
            return;
        }
        let killers = &mut self.memory.trail[self.height].killers;
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let (bonus, antecedents) = (200 * depth.min(8) as i32, self.antecedents());
        self.memory.successes.note(antecedents.contexts(self.game, mv), bonus);
        for &failed in &self.memory.failures[failures..] {
            if self.game.gain(failed) == Score::ZERO {
                self.memory.successes.note(antecedents.contexts(self.game, failed), -bonus);
            }
        }
    }
}
