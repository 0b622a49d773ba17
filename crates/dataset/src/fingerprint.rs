//! What makes two games duplicates: equal starts and moves, under some symmetry.

use kifuforge_game::{Game, Record};
use kifuforge_store::Digest;

/// 128 bits of a hash, so that not even billions of games have two alike by chance.
pub(crate) type Fingerprint = [u8; 16];

/// Hashes the least of the game's images.
pub(crate) fn fingerprint<G: Game>(record: &Record<G>) -> Fingerprint {
    let least = least_image(record);
    let start = G::from_position(G::mirror_position(record.start(), least));
    let mut bytes = Vec::with_capacity(9 + 2 * record.turns().len());
    bytes.extend(start.key().to_le_bytes());
    bytes.push(start.side().index() as u8);
    bytes.extend(codes(record, least).flat_map(u16::to_le_bytes));
    let digest = Digest::of(&bytes);
    std::array::from_fn(|place| digest.as_bytes()[place])
}

/// The symmetry that turns the game `from` into its duplicate `to`.
pub(crate) fn symmetry_between<G: Game>(from: &Record<G>, to: &Record<G>) -> Option<usize> {
    (0..G::SYMMETRIES).find(|&symmetry| {
        G::mirror_position(from.start(), symmetry) == to.start()
            && codes(from, symmetry).eq(codes(to, 0))
    })
}

/// The symmetry that gives the least start, and then the least moves.
fn least_image<G: Game>(record: &Record<G>) -> usize {
    let (start, to_start) = G::canonical(record.start());
    (0..G::SYMMETRIES)
        .filter(|&symmetry| G::mirror_position(record.start(), symmetry) == start)
        .min_by(|&one, &other| Iterator::cmp(codes(record, one), codes(record, other)))
        .unwrap_or(to_start)
}

fn codes<G: Game>(record: &Record<G>, symmetry: usize) -> impl Iterator<Item = u16> {
    record.moves().map(move |mv| G::mirror_move(mv, symmetry).into())
}
