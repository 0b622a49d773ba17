//! The scored positions of a training: chosen, split and shuffled.

mod holdout;
mod piles;
mod unseen;

use std::ops::Range;
use std::path::Path;

use kifuforge_game::{Game, ScoredPosition, Stop};
use kifuforge_store::{FileError, FormatError};

use crate::scored::{Run, batches, pack, unpack, width};
use crate::{ScoredPositions, Teachers};
use piles::Piles;
use unseen::Unseen;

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
        let dealt = Shuffled::unless_stopped(positions, teachers, share, seed, &Stop::default())?;
        Ok(dealt.expect("nobody else holds the switch"))
    }

    /// [`Shuffled::new`], or nothing as soon as `stop` is requested.
    pub fn unless_stopped(
        positions: &ScoredPositions<G>,
        teachers: &Teachers,
        share: f64,
        seed: u64,
        stop: &Stop,
    ) -> Result<Option<Self>, FileError> {
        let blocks = holdout::blocks(positions, share, seed)?;
        let mut held_out = Vec::new();
        for block in &blocks {
            for (index, scored) in (block.start..).zip(positions.read(block.clone())?) {
                if teachers.source_weight(positions.source(index)) > 0.0 {
                    held_out.extend(teachers.choose(scored));
                }
            }
        }
        let mut unseen = Unseen::of(&held_out);

        let card_len = width::<G>() + size_of::<f32>();
        let scratch = || positions.new_scratch();
        let mut piles = Piles::new(positions.len(), card_len, PILE_BYTES, seed, &scratch)?;
        let (mut blocks, takes_all) = (blocks.iter().peekable(), teachers.chooses_all_scored());
        let mut chosen = Vec::new();
        for Run { source, indices } in &positions.runs {
            let weight = teachers.source_weight(source);
            let invalid = |cause: FormatError| cause.in_file(Path::new(source));
            for batch in batches(indices.clone()).filter(|_| weight > 0.0) {
                if stop.is_requested() {
                    return Ok(None);
                }
                let bytes = positions.packed(batch.clone())?;
                for (index, mut card) in batch.zip(bytes.chunks_exact(width::<G>())) {
                    while blocks.next_if(|block| block.end <= index).is_some() {}
                    if blocks.peek().is_some_and(|block| block.contains(&index)) {
                        continue;
                    }
                    // Most trainings choose all, and their positions are dealt as they are stored.
                    if !takes_all {
                        let scored = teachers.choose(unpack::<G>(card).map_err(invalid)?);
                        let Some(scored) = scored else { continue };
                        chosen.clear();
                        pack(&scored, &mut chosen).map_err(invalid)?;
                        card = &chosen;
                    }
                    unseen.remove(&card[..G::PACKED_POSITION_LEN]);
                    let pile = piles.next_pile()?;
                    pile.extend_from_slice(card);
                    pile.extend(weight.to_le_bytes());
                }
            }
        }
        piles.finish()?;
        Ok(Some(Shuffled { held_out: unseen.keep(held_out), piles }))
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
