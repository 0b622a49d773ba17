//! Updates accumulators incrementally, and only when a score is wanted.
//!
//! Each thread keeps the accumulators of the last position that it scored at each ply. A new
//! position starts from the nearest of its parent, its sibling and its grandparent, and changes the
//! rows of the pieces that stand elsewhere. Sums wrap around, so any start gives the same result.

use std::cell::RefCell;
use std::sync::Arc;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Block, Game, Incremental, NetworkWeights, Score, Side};

use super::inputs::Inputs;
use crate::Shogi;
use crate::owner::Owner;
use crate::placement::Placements;

/// Plies this far apart share a place.
const PLIES: usize = 32;

/// With more changed pieces than this, adding up all rows is less work.
const MAX_CHANGES: u32 = 19;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

pub(crate) struct NetworkEvaluator {
    inputs: Arc<Inputs>,
    network: Arc<dyn NetworkWeights>,
    owner: Owner,
}

#[derive(Default)]
struct Memory {
    owner: Option<Owner>,
    /// One for each ply, and a last one that is written to next.
    scored: Vec<Scored>,
    scratch: Vec<u8>,
}

#[derive(Clone)]
struct Scored {
    placements: Placements,
    /// Black's and White's.
    accumulators: [Box<[Block]>; 2],
}

impl NetworkEvaluator {
    pub(crate) fn new(inputs: Arc<Inputs>, network: Arc<dyn NetworkWeights>) -> NetworkEvaluator {
        NetworkEvaluator { inputs, network, owner: Owner::unique() }
    }

    pub(crate) fn score(&self, game: &Shogi) -> Score {
        let Some(network) = self.network.incremental() else {
            let mut rows = Vec::new();
            self.inputs.extract(&game.placements, game.side(), &mut rows);
            return self.network.score(&rows, 0);
        };
        MEMORY.with_borrow_mut(|memory| {
            if memory.owner != Some(self.owner) {
                *memory = self.memory(network, &game.placements);
            }
            let scored = accelerated(
                #[inline(always)]
                || self.bring_up(network, &mut memory.scored, game),
            );
            let accumulators =
                [game.side(), !game.side()].map(|it| &*scored.accumulators[it.index()]);
            network.score_of(accumulators, &mut memory.scratch)
        })
    }

    /// A memory that has one position at every ply.
    #[cold]
    fn memory(&self, network: &dyn Incremental, placements: &Placements) -> Memory {
        let accumulators = Side::BOTH.map(|side| {
            let mut accumulator = Box::from(network.empty());
            self.refresh(network, &mut accumulator, side, placements);
            accumulator
        });
        let scored = vec![Scored { placements: *placements, accumulators }; PLIES + 1];
        Memory { owner: Some(self.owner), scored, scratch: Vec::new() }
    }

    /// Makes `game` the position that is `scored` at its ply, and gives that.
    #[inline(always)]
    fn bring_up<'a>(
        &self,
        network: &dyn Incremental,
        scored: &'a mut [Scored],
        game: &Shogi,
    ) -> &'a Scored {
        let (now, (next, known)) =
            (&game.placements, scored.split_last_mut().expect("it has room"));
        let place = |back: usize| (game.ply() + PLIES - back) % PLIES;
        let (mut nearest, mut changed) = (place(1), now.changed_from(&known[place(1)].placements));
        if changed.count_ones() > 2 {
            for other in [place(0), place(2)] {
                let others = now.changed_from(&known[other].placements);
                if others.count_ones() < changed.count_ones() {
                    (nearest, changed) = (other, others);
                }
            }
        }

        let before = &known[nearest];
        for side in Side::BOTH {
            let (view, to) = (self.inputs.view(side, now), &mut next.accumulators[side.index()]);
            if changed.count_ones() > MAX_CHANGES
                || view != self.inputs.view(side, &before.placements)
            {
                self.refresh(network, to, side, now);
                continue;
            }
            let [mut removed, mut added] = [Rows::<{ MAX_CHANGES as usize }>::NONE; 2];
            let mut left = changed;
            while left != 0 {
                let piece = left.trailing_zeros() as usize;
                removed.add(self.inputs.row(view, before.placements.0[piece]));
                added.add(self.inputs.row(view, now.0[piece]));
                left &= left - 1;
            }
            network.update(to, &before.accumulators[side.index()], [removed.get(), added.get()]);
        }
        next.placements = *now;
        std::mem::swap(next, &mut known[place(0)]);
        &known[place(0)]
    }

    fn refresh(&self, network: &dyn Incremental, to: &mut [Block], side: Side, all: &Placements) {
        let (view, mut rows) = (self.inputs.view(side, all), Rows::<40>::NONE);
        all.0.iter().for_each(|&placement| rows.add(self.inputs.row(view, placement)));
        network.update(to, network.empty(), [&[], rows.get()]);
    }
}

/// Up to `N` rows.
#[derive(Clone, Copy)]
struct Rows<const N: usize>([u32; N], usize);

impl<const N: usize> Rows<N> {
    const NONE: Self = Rows([0; N], 0);

    #[inline(always)]
    fn add(&mut self, row: Option<u32>) {
        if let Some(row) = row {
            self.0[self.1] = row;
            self.1 += 1;
        }
    }

    #[inline(always)]
    fn get(&self) -> &[u32] {
        &self.0[..self.1]
    }
}
