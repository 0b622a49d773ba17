//! How a book names a position, and finds the positions after it.

use kifuforge_game::Game;

/// The key that a position shares with its mirror images.
pub(super) fn key_of<G: Game>(game: &G) -> u64 {
    G::from_position(G::canonical(game.position()).0).key()
}

/// Each legal move, with the game after it.
pub(super) fn successors<G: Game>(game: &G) -> impl Iterator<Item = (G::Move, G)> {
    let is_over = game.outcome().is_some();
    game.moves().filter(move |_| !is_over).map(|mv| (mv, after(game, mv)))
}

pub(super) fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}
