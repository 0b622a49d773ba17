//! The recursive search: fail-soft alpha-beta, as principal variation search (PVS).
//!
//! Start at [`node`], which lists the steps. A game's [`Tactics`](kifuforge_game::Tactics)
//! constants say which of them it takes, and the others are not compiled for it.
//!
//! | module | techniques |
//! |---|---|
//! | [`node`] | the steps of a node, the transposition table, internal iterative reduction |
//! | [`descent`] | playing a move, null-window searches and re-searches |
//! | [`picker`] | staged move generation |
//! | [`ordering`] | shallow searches and mobility, or SEE, killer moves and history |
//! | [`history`] | the tables of the history heuristic |
//! | [`by_history`] | the order of the moves near the leaves |
//! | [`feedback`] | what they learn, and the correction history |
//! | [`singular`] | singular extensions and multi-cut |
//! | [`pruning`] | null move, futility pruning, late move reductions (LMR), check extensions |
//! | [`probcut`] | ProbCut |
//! | [`mates`] | mate distance, and mates in one |
//! | [`quiescence`] | the quiescence search past the horizon |
//! | [`frontier`] | the last two plies of a game without a quiescence search |

mod by_history;
mod descent;
mod feedback;
mod frontier;
mod history;
mod mates;
mod memory;
mod node;
mod ordering;
mod picker;
mod probcut;
mod pruning;
mod quiescence;
mod singular;
mod state;

pub(crate) use memory::{MAX_DEPTH, Memory};
pub(crate) use state::Tree;
