use crate::Game;
use crate::cpu::accelerated;

/// Counts the lines of play that are `depth` plies long, a pass being a ply.
///
/// Published counts make this the standard test of a move generator.
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => leaves(game),
        _ => count(&mut game.clone(), depth),
    }
}

fn count<G: Game>(game: &mut G, depth: u32) -> u64 {
    accelerated(
        #[inline(always)]
        || {
            let mut lines = 0;
            for mv in game.moves() {
                let undo = game.play(mv);
                lines += if depth == 2 { leaves(game) } else { count(game, depth - 1) };
                game.undo(undo);
            }
            lines.max(G::PERFT_COUNTS_ENDINGS.into())
        },
    )
}

#[inline(always)]
fn leaves<G: Game>(game: &G) -> u64 {
    (game.moves().len() as u64).max(G::PERFT_COUNTS_ENDINGS.into())
}
