use std::ops::ControlFlow;

use kifuforge_game::{Game, Record, Recorder, Score};

use super::suite::Openings;
use crate::workers::{cores, share_out_in_order};
use crate::{ArenaError, Choice, Entrant, Player};

/// Picks openings that leave both sides a chance. A lopsided one is won once by each player, and
/// so tells nothing.
///
/// ```
/// use std::sync::Arc;
/// use kifuforge_arena::{Balance, Entrant, random_openings};
/// use kifuforge_game::{Indifferent, Score};
/// use kifuforge_search::Searcher;
/// use kifuforge_tictactoe::TicTacToe;
///
/// let minimax = || Box::new(Searcher::new(Arc::new(Indifferent))) as _;
/// let judge = Entrant::<TicTacToe>::engine("minimax", minimax);
/// let drawn = Balance::new(100, Score::ZERO).pick(&judge, random_openings(2, 0), |_, _| {})?;
/// assert_eq!(drawn.records().len(), 5);
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// How many openings to pick.
    pub count: usize,
    /// How far from even an opening's score may be.
    pub margin: Score,
    /// How many candidates are searched at once. The choice does not depend on it.
    pub threads: usize,
}

impl Balance {
    /// Picks on all cores.
    pub fn new(count: usize, margin: Score) -> Balance {
        Balance { count, margin, threads: cores() }
    }

    /// The first `candidates` that `judge` finds even enough. `progress` is told how many have
    /// been picked, and how many searched.
    pub fn pick<G: Game>(
        &self,
        judge: &Entrant<G>,
        candidates: impl Iterator<Item = Record<G>> + Send,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Openings<G>, ArenaError> {
        let new_worker = || {
            let mut seat = None;
            move |_, opening: Record<G>| {
                Ok((score(judge, judge.seated(&mut seat)?, &opening)?, opening))
            }
        };
        let (mut picked, mut searched) = (Openings::new([]), 0);
        let candidates = candidates.filter(|opening| !opening.is_finished());
        share_out_in_order(self.threads, candidates, new_worker, |(score, opening)| {
            if picked.records().len() < self.count && (-self.margin..=self.margin).contains(&score)
            {
                picked.insert(opening);
            }
            searched += 1;
            progress(picked.records().len(), searched);
            if picked.records().len() < self.count {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(picked)
    }
}

fn score<G: Game>(
    judge: &Entrant<G>,
    player: &mut dyn Player<G>,
    opening: &Record<G>,
) -> Result<Score, ArenaError> {
    let mut history = Recorder::after(opening);
    if let Some(pass) = G::PASS {
        // A player is never asked to pass. Where no pass is due this changes nothing.
        let _ = history.play(pass);
    }
    let choice = player.new_game(0).and_then(|()| player.choose(&history, &judge.profile().limits));
    match choice.map_err(|fault| judge.failure(fault))? {
        Choice::Move(_, Some(score)) => Ok(score),
        Choice::Resign => Ok(-Score::MATE),
        Choice::Move(_, None) => Err(ArenaError::settings(format!(
            "{} gives no scores, so it cannot tell whether an opening is balanced",
            judge.profile().name
        ))),
    }
}
