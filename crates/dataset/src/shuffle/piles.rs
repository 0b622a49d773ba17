//! Shuffles more records than memory holds.
//!
//! The records are dealt like cards into piles in a scratch file, so that each pile is an even
//! sample of them all. An epoch takes the piles in a random order, and shuffles each in memory.

use std::ops::Range;

use kifuforge_store::{Digest, FileError, SharedFile};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::order::shuffled;

pub(super) struct Piles {
    /// Absent if there is one pile, which then stays in memory.
    file: Option<SharedFile>,
    piles: Vec<Pile>,
    card_len: usize,
    /// The room for each pile in the file, in bytes.
    room: u64,
    /// A pile is written once it has gathered this many bytes.
    buffer_len: usize,
    dealt: u64,
    /// The pile that gets the next card, and how many cards the present round still has.
    turn: (usize, usize),
    random: ChaCha8Rng,
    seed: u64,
    hand: Hand,
}

#[derive(Clone, Default)]
struct Pile {
    buffer: Vec<u8>,
    /// The bytes that are in the file.
    written: u64,
}

/// The pile that is being drawn from.
#[derive(Default)]
struct Hand {
    visits: Range<u64>,
    cards: Vec<u8>,
    order: Vec<u32>,
}

impl Piles {
    /// Room for up to `most` cards, in piles of about `pile_bytes` or fewer.
    pub(super) fn new(
        most: u64,
        card_len: usize,
        pile_bytes: u64,
        seed: u64,
        scratch: &dyn Fn() -> Result<SharedFile, FileError>,
    ) -> Result<Piles, FileError> {
        let count = (most * card_len as u64).div_ceil(pile_bytes).max(1);
        Ok(Piles {
            file: (count > 1).then(scratch).transpose()?,
            piles: vec![Pile::default(); count as usize],
            card_len,
            room: most.div_ceil(count) * card_len as u64,
            buffer_len: (pile_bytes / count) as usize,
            dealt: 0,
            turn: (0, 0),
            random: ChaCha8Rng::seed_from_u64(derived(seed, [u64::MAX; 2])),
            seed,
            hand: Hand::default(),
        })
    }

    /// How many cards were dealt.
    pub(super) fn len(&self) -> u64 {
        self.dealt
    }

    /// The bytes to which the next card must be appended.
    ///
    /// Each round gives one card to every pile, and begins at a random one, so that no period in
    /// the input survives.
    pub(super) fn next_pile(&mut self) -> Result<&mut Vec<u8>, FileError> {
        let count = self.piles.len();
        if self.turn.1 == 0 {
            self.turn = ((self.random.next_u64() % count as u64) as usize, count);
        }
        let (pile, left) = self.turn;
        self.turn = (if pile + 1 == count { 0 } else { pile + 1 }, left - 1);
        self.dealt += 1;
        if self.piles[pile].buffer.len() >= self.buffer_len {
            self.flush(pile)?;
        }
        Ok(&mut self.piles[pile].buffer)
    }

    /// Ends the dealing.
    pub(super) fn finish(&mut self) -> Result<(), FileError> {
        for pile in 0..self.piles.len() {
            self.flush(pile)?;
            self.piles[pile].buffer.shrink_to_fit();
        }
        Ok(())
    }

    /// The card of a `visit`. Some must have been dealt.
    #[inline]
    pub(super) fn card(&mut self, visit: u64) -> Result<&[u8], FileError> {
        if !self.hand.visits.contains(&visit) {
            self.pick_up(visit)?;
        }
        let place = self.hand.order[(visit - self.hand.visits.start) as usize] as usize;
        Ok(&self.hand.cards[place * self.card_len..][..self.card_len])
    }

    fn pick_up(&mut self, visit: u64) -> Result<(), FileError> {
        let epoch = visit / self.dealt;
        let mut start = epoch * self.dealt;
        let numbers = Vec::from_iter(0..self.piles.len() as u64);
        for number in shuffled(numbers, derived(self.seed, [epoch, u64::MAX])) {
            let Pile { buffer, written } = &self.piles[number as usize];
            let count = (written + buffer.len() as u64) / self.card_len as u64;
            if visit < start + count {
                let mut cards = std::mem::take(&mut self.hand).cards;
                cards.resize(*written as usize, 0);
                if let Some(file) = &self.file {
                    file.read_at(number * self.room, &mut cards)?;
                }
                cards.extend(buffer);
                let order =
                    shuffled((0..count as u32).collect(), derived(self.seed, [epoch, number]));
                self.hand = Hand { visits: start..start + count, cards, order };
                break;
            }
            start += count;
        }
        Ok(())
    }

    fn flush(&mut self, number: usize) -> Result<(), FileError> {
        if let Some(file) = &self.file {
            let Pile { buffer, written } = &mut self.piles[number];
            file.write_at(number as u64 * self.room + *written, buffer)?;
            *written += buffer.len() as u64;
            buffer.clear();
        }
        Ok(())
    }
}

/// A seed of its own for each `purpose`.
fn derived(seed: u64, purpose: [u64; 2]) -> u64 {
    let digest = Digest::of_parts([seed, purpose[0], purpose[1]].map(u64::to_le_bytes));
    u64::from_le_bytes(std::array::from_fn(|place| digest.as_bytes()[place]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARDS: u32 = 10_007;

    fn dealt(pile_bytes: u64) -> Piles {
        let scratch = || SharedFile::scratch(&std::env::temp_dir());
        let mut piles = Piles::new(CARDS.into(), 4, pile_bytes, 1, &scratch).unwrap();
        (0..CARDS).for_each(|card| piles.next_pile().unwrap().extend(card.to_le_bytes()));
        piles.finish().unwrap();
        piles
    }

    fn draw(piles: &mut Piles, visits: Range<u32>) -> Vec<u32> {
        let card = |visit| piles.card(u64::from(visit)).unwrap().try_into().unwrap();
        visits.map(card).map(u32::from_le_bytes).collect()
    }

    #[test]
    fn each_epoch_has_every_card_once_in_an_order_of_its_own() {
        for pile_bytes in [1000, 1 << 20] {
            let mut cards = draw(&mut dealt(pile_bytes), 0..2 * CARDS);
            assert_ne!(cards[..100], cards[CARDS as usize..][..100]);
            for epoch in cards.chunks_mut(CARDS as usize) {
                epoch.sort_unstable();
                assert!(epoch.iter().copied().eq(0..CARDS));
            }
        }
    }

    #[test]
    fn every_stretch_of_an_epoch_samples_all_of_a_sorted_input() {
        for stretch in draw(&mut dealt(1000), 0..10_000).chunks(500) {
            let mut tenths = [0; 10];
            stretch.iter().for_each(|card| tenths[(card * 10 / CARDS) as usize] += 1);
            assert!(tenths.iter().all(|count| (30..=70).contains(count)), "{tenths:?}");
        }
    }

    #[test]
    fn a_visit_does_not_depend_on_those_before_it() {
        let all = draw(&mut dealt(1000), 0..2 * CARDS);
        assert_eq!(draw(&mut dealt(1000), 15_000..15_600), all[15_000..15_600]);
    }
}
