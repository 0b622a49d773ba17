//! Finds the held-out positions that training does not have, up to symmetry.

use std::collections::HashMap;

use kifuforge_game::{Game, ScoredPosition};

/// The words of [`Unseen::filter`].
const WORDS: usize = 1 << 18;

/// It knows every image of each held-out position by its packed bytes, so the many positions of
/// training need be neither unpacked nor turned.
pub(super) struct Unseen {
    /// By the hash of an image: the first held-out position that has it.
    firsts: HashMap<u64, usize>,
    /// For each held-out position, whether it is such a first and has not been seen in training.
    is_unseen: Vec<bool>,
    /// A bit for each value of a hash's last bits. It spares nearly all look-ups.
    filter: Vec<u64>,
}

impl Unseen {
    pub(super) fn of<G: Game>(held_out: &[ScoredPosition<G>]) -> Unseen {
        let mut unseen =
            Unseen { firsts: HashMap::new(), is_unseen: Vec::new(), filter: vec![0; WORDS] };
        let mut bytes = vec![0; G::PACKED_POSITION_LEN];
        for (index, scored) in held_out.iter().enumerate() {
            let mut is_first = true;
            for symmetry in 0..G::SYMMETRIES {
                bytes.fill(0);
                // An image that does not fit cannot be among the stored positions either.
                if G::pack_position(G::mirror_position(scored.position, symmetry), &mut bytes) {
                    let hash = hash(&bytes);
                    unseen.filter[word(hash)] |= 1 << (hash % 64);
                    is_first &= *unseen.firsts.entry(hash).or_insert(index) == index;
                }
            }
            unseen.is_unseen.push(is_first);
        }
        unseen
    }

    /// Notes that training has the position with these packed bytes.
    #[inline]
    pub(super) fn remove(&mut self, position: &[u8]) {
        let hash = hash(position);
        if self.filter[word(hash)] >> (hash % 64) & 1 == 1
            && let Some(&first) = self.firsts.get(&hash)
        {
            self.is_unseen[first] = false;
        }
    }

    /// Those of `held_out` that are distinct and unseen.
    pub(super) fn keep<T>(self, held_out: Vec<T>) -> Vec<T> {
        held_out.into_iter().zip(self.is_unseen).filter_map(|(one, is)| is.then_some(one)).collect()
    }
}

fn word(hash: u64) -> usize {
    (hash / 64) as usize % WORDS
}

/// A collision costs only one position of the validation set.
#[inline]
fn hash(bytes: &[u8]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        (product >> 64) as u64 ^ product as u64
    };
    let (eights, rest) = bytes.as_chunks();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    mix(eights.iter().fold(ODD, |hash, eight| mix(hash, u64::from_le_bytes(*eight))), last)
}
