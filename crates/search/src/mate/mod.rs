//! The mate search: depth-first proof-number search (df-pn), in which the attacker only checks.
//!
//! | module | job |
//! |---|---|
//! | [`prover`] | proves or disproves a mate within a number of plies |
//! | [`table`] | what is known of positions, and of the same boards with other hands |
//! | [`hand`] | pieces in hand, compared and combined |
//! | [`line`] | the best play of both sides, once a mate is proven |

mod hand;
mod line;
mod prover;
mod search;
mod table;

pub use search::{MateResult, MateSearch};
