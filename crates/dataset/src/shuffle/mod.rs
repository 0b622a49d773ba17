//! The scored positions of a training: chosen, split and shuffled.

mod holdout;
mod piles;

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use kifuforge_game::{Game, ScoredPosition};
use kifuforge_store::FileError;

use crate::scored::{Run, batches, pack, unpack, width};
use crate::{ScoredPositions, Teachers};
use piles::Piles;

/// The most bytes in a pile.
const PILE_BYTES: u64 = 32 << 20;

/// A position to train on, and how much it counts.
#[non_exhaustive]
pub struct Drawn<G: Game> {
    /// The position.
    pub scored: ScoredPosition<G>,
    /// The weight of its source.
    pub weight: f32,
}

/// The scored positions of a training: those that are held out, and the others in a random order
/// for each epoch. Memory does not grow with their number.
pub struct Shuffled<G: Game> {
    held_out: Vec<ScoredPosition<G>>,
    piles: Piles,
}

impl<G: Game> Shuffled<G> {
    /// Holds out about a `share` of the `positions` that `teachers` choose, and deals the others.
    /// A held-out position that is also trained on, up to symmetry, is in neither part.
    pub fn new(
        positions: &ScoredPositions<G>,
        teachers: &Teachers,
        share: f64,
        seed: u64,
    ) -> Result<Self, FileError> {
        let blocks = holdout::blocks(positions, share, seed)?;
        let mut held_out = Vec::new();
        for block in &blocks {
            for (index, scored) in (block.start..).zip(positions.read(block.clone())?) {
                if teachers.source_weight(positions.source(index)) > 0.0 {
                    held_out.extend(teachers.choose(scored));
                }
            }
        }
        let mut unseen = Unseen::of(held_out.iter().map(key_of));

        let card_len = width::<G>() + size_of::<f32>();
        let scratch = || positions.new_scratch();
        let mut piles = Piles::new(positions.len(), card_len, PILE_BYTES, seed, &scratch)?;
        let mut blocks = blocks.iter().peekable();
        for Run { source, indices } in &positions.runs {
            let weight = teachers.source_weight(source);
            for batch in batches(indices.clone()).filter(|_| weight > 0.0) {
                for (index, scored) in (batch.start..).zip(positions.read(batch)?) {
                    while blocks.next_if(|block| block.end <= index).is_some() {}
                    let is_held_out = blocks.peek().is_some_and(|block| block.contains(&index));
                    let Some(scored) = teachers.choose(scored).filter(|_| !is_held_out) else {
                        continue;
                    };
                    unseen.remove(key_of(&scored));
                    let pile = piles.next_pile()?;
                    pack(&scored, pile).map_err(|cause| cause.in_file(Path::new(source)))?;
                    pile.extend(weight.to_le_bytes());
                }
            }
        }
        piles.finish()?;
        held_out.retain(|scored| unseen.remove(key_of(scored)));
        Ok(Shuffled { held_out, piles })
    }

    /// How many positions an epoch has.
    pub fn len(&self) -> u64 {
        self.piles.len()
    }

    /// Whether there are none to train on.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The distinct positions that are held out, in the order of the input.
    pub fn held_out(&self) -> &[ScoredPosition<G>] {
        &self.held_out
    }

    /// The positions of some `visits`. With `n` positions, visit `v` is in epoch `v / n`. What a
    /// visit gives does not depend on what was drawn before, but ascending ones are the fastest.
    pub fn draw(&mut self, visits: Range<u64>) -> Result<Vec<Drawn<G>>, FileError> {
        let visits = if self.is_empty() { 0..0 } else { visits };
        let mut drawn = Vec::with_capacity(visits.size_hint().0);
        for visit in visits {
            let (packed, weight) = self.piles.card(visit)?.split_at(width::<G>());
            let scored = unpack(packed).map_err(|cause| cause.in_file(Path::new("the shuffle")))?;
            let weight = f32::from_le_bytes(std::array::from_fn(|place| weight[place]));
            drawn.push(Drawn { scored, weight });
        }
        Ok(drawn)
    }
}

/// The same for all images of a position.
fn key_of<G: Game>(scored: &ScoredPosition<G>) -> u64 {
    G::from_position(G::canonical(scored.position).0).key()
}

/// The keys of the held-out positions that training does not have.
struct Unseen {
    keys: HashSet<u64>,
    /// A bit for each value of a key's last bits. It spares nearly all look-ups.
    filter: Vec<u64>,
}

impl Unseen {
    const WORDS: usize = 1 << 16;

    fn of(keys: impl Iterator<Item = u64>) -> Unseen {
        let (keys, mut filter) = (HashSet::from_iter(keys), vec![0; Unseen::WORDS]);
        keys.iter().for_each(|&key| filter[Unseen::word(key)] |= 1 << (key % 64));
        Unseen { keys, filter }
    }

    /// Says whether `key` was there.
    #[inline]
    fn remove(&mut self, key: u64) -> bool {
        self.filter[Unseen::word(key)] >> (key % 64) & 1 == 1 && self.keys.remove(&key)
    }

    fn word(key: u64) -> usize {
        (key / 64) as usize % Unseen::WORDS
    }
}
