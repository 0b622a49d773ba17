//! Which games made which move in which position, in any symmetry and after any order of moves.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::games::Kit;
use crate::inputs::TypedDataset;

/// Of a larger collection only the beginnings of the games are counted.
const MOST_MOVES: usize = 10_000_000;

/// The hash of each move's two positions, with the number of its game. They are sorted.
pub(super) struct Census(Vec<([u32; 2], u32)>);

impl Census {
    pub(super) fn of<K: Kit>(games: &TypedDataset<K>) -> Census {
        let is_small = games.positions() <= MOST_MOVES;
        let plies = if is_small { usize::MAX } else { MOST_MOVES / games.len() };
        let mut moves = Vec::with_capacity(games.positions().min(MOST_MOVES));
        for (number, record) in (0..).zip(games.records()) {
            let mut game = K::from_position(record.start());
            let mut before = hash(&game);
            for mv in record.moves().take(plies) {
                game.play(mv);
                let after = hash(&game);
                moves.extend((Some(mv) != K::PASS).then_some((key(before, after), number)));
                before = after;
            }
        }
        moves.sort_unstable_by_key(|&([high, low], _)| u64::from(high) << 32 | u64::from(low));
        Census(moves)
    }

    /// The games that made the move `mv` in the position of `game`, or one that mirrors it.
    pub(super) fn games<K: Kit>(&self, game: &K, mv: K::Move) -> Vec<u32> {
        let mut after = game.clone();
        after.play(mv);
        let wanted = key(hash(game), hash(&after));
        let from = &self.0[self.0.partition_point(|&(key, _)| key < wanted)..];
        let mut games = Vec::from_iter(from.iter().take_while(|it| it.0 == wanted).map(|it| it.1));
        games.sort_unstable();
        games.dedup();
        games
    }
}

fn hash<K: Kit>(game: &K) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(K::canonical(game.position()).0)
}

/// In two halves, so that an entry has twelve bytes.
fn key(before: u64, after: u64) -> [u32; 2] {
    let key = before.rotate_left(1) ^ after;
    [(key >> 32) as u32, key as u32]
}
