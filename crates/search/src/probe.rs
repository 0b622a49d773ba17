use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Game, Score, Tactics};

use crate::tree::{MAX_DEPTH, Tree};
use crate::window::Window;

/// Searches below one move at a time, and gives the position behind each score.
pub struct Probe<'a, G: Tactics, E: Evaluator<G>> {
    tree: Tree<'a, G, E>,
    state: E::State,
}

/// The end of a move's principal variation: the position whose estimate is the move's score.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leaf<G: Game> {
    /// The score for the side that played the move.
    pub score: Score,
    /// The position, or `None` if the score is no estimate: a bound, or the end of the game.
    pub position: Option<G::Position>,
    /// Whether the side that played the move is also to move in the leaf.
    pub same_side: bool,
}

impl<'a, G: Tactics, E: Evaluator<G>> Probe<'a, G, E> {
    pub(crate) fn new(mut tree: Tree<'a, G, E>) -> Self {
        tree.is_probe = true;
        Probe { state: tree.evaluator.state(tree.game), tree }
    }

    /// Notes beside each of some legal `moves` the static evaluation after it, if that is known
    /// without playing it.
    #[doc(hidden)]
    pub fn preview<'b>(&mut self, moves: impl Iterator<Item = (G::Move, &'b mut Option<Score>)>) {
        let tree = &mut self.tree;
        if !G::QUIESCENCE || !tree.evaluator.previews_exactly() {
            return;
        }
        let game = &*tree.game;
        let mut quiet = Vec::from_iter(moves.filter(|&(mv, _)| game.gain(mv) == Score::ZERO));
        let Some(&(first, _)) = quiet.first() else { return };
        let after_first = tree.static_eval_after(&self.state, first);
        let mut preview = tree.evaluator.previewer(tree.game);
        let offset = after_first - preview(first);
        quiet.iter_mut().for_each(|(mv, known)| **known = Some(offset + preview(*mv)));
    }

    /// Whether the [`Probe::leaf`] of `mv` would fail low, by its `preview`. That is far quicker
    /// than its search.
    #[doc(hidden)]
    pub fn is_hopeless(&self, mv: G::Move, preview: Score, depth: u32, alpha: Score) -> bool {
        let lead = preview - alpha;
        let stands_pat = depth == 0 && lead <= Score::ZERO && !self.tree.game.gives_check(mv);
        stands_pat || self.tree.sure_loss(mv) >= lead.max(Score::POINT)
    }

    /// Plays the legal move `mv`, searches `depth` plies below it, and gives the leaf of the
    /// best line. If the score is not strictly between `alpha` and `beta`, it is only a bound
    /// and the leaf means nothing. In a game with a quiescence search, a move that clearly loses
    /// material by SEE is scored `alpha` without a search.
    pub fn leaf(&mut self, mv: G::Move, depth: u32, alpha: Score, beta: Score) -> Leaf<G> {
        accelerated(
            #[inline(always)]
            || {
                if G::QUIESCENCE
                    && alpha > -Score::MAX_ESTIMATE
                    && self.tree.is_blunder(&self.state, mv, alpha)
                {
                    return Leaf { score: alpha, position: None, same_side: false };
                }
                let (depth, window) = ((depth + 1).min(MAX_DEPTH), Window { alpha, beta });
                let score = self.tree.search_move::<true>(&self.state, mv, depth, window);
                if score <= alpha || score >= beta {
                    return Leaf { score, position: None, same_side: false };
                }
                let played = self.tree.game.play(mv);
                let (line, game) = self.tree.child_pv();
                let (position, same_side) = (end_of(game, line, 1), !line.len().is_multiple_of(2));
                game.undo(played);
                Leaf { score, position, same_side }
            },
        )
    }
}

fn end_of<G: Tactics>(game: &mut G, line: &[G::Move], height: usize) -> Option<G::Position> {
    let Some((&mv, rest)) = line.split_first() else {
        return game.decided(height).or_else(|| game.outcome()).is_none().then(|| game.position());
    };
    let played = game.play(mv);
    let end = end_of(game, rest, height + 1);
    game.undo(played);
    end
}
