//! From a proof to a line: the quickest attack against the longest defence.
//!
//! A proof gives only a bound on the length of a mate. A shorter one is looked for until there is
//! none, or until the nodes that are spared for that have run out.

use kifuforge_game::{Budget, Tactics};

use super::prover::Prover;
use super::table::Status;

/// Shortening may take this many nodes, and as many again as the proof took.
const SHORTENING_NODES: u64 = 4_000_000;

pub(super) struct LineFinder<'a, G: Tactics> {
    prover: &'a mut Prover<G>,
    /// What each shortening may spend of.
    spare: Budget,
    /// For proving again what the table has lost, which goes on even after the deadline.
    needed: Budget,
}

impl<'a, G: Tactics> LineFinder<'a, G> {
    pub(super) fn new(prover: &'a mut Prover<G>) -> Self {
        let (mut spare, mut needed) = (prover.budget.clone(), Budget::default());
        let nodes = 2 * prover.nodes + SHORTENING_NODES;
        spare.nodes = Some(spare.nodes.map_or(nodes, |limit| limit.min(nodes)));
        needed.nodes = Some(nodes + SHORTENING_NODES);
        LineFinder { prover, spare, needed }
    }

    /// The line of the mate of at most `plies` that the current position has.
    ///
    /// A defence may turn out shorter than its bound, and another is then the longest. So the line
    /// is played again until it is as long as the mate is known to be.
    pub(super) fn line(&mut self, plies: u16) -> Option<Vec<G::Move>> {
        let (mut plies, mut line) = (self.shortened(plies), Vec::new());
        loop {
            line.clear();
            plies = self.play_out(plies, &mut line)?;
            if line.len() >= plies.into() || self.needed.is_spent(self.prover.nodes) {
                return Some(line);
            }
        }
    }

    /// Adds the moves of a mate of at most `plies` to `line`, and gives the bound that is then known.
    fn play_out(&mut self, plies: u16, line: &mut Vec<G::Move>) -> Option<u16> {
        if plies == 0 {
            return Some(0);
        }
        let (mv, left) =
            if self.prover.attacks() { self.attack(plies)? } else { self.defence(plies)? };
        line.push(mv);
        self.after(mv, |own| own.play_out(left, line))?;
        Some(self.proven(plies).unwrap_or(plies))
    }

    /// The check that is known to mate soonest, and the plies after it.
    fn attack(&mut self, plies: u16) -> Option<(G::Move, u16)> {
        self.proven(plies)?;
        let children = self.prover.known_children(plies).into_iter();
        let mates = children.filter_map(|child| Some((child.mv, length(child.status)?)));
        mates.min_by_key(|&(_, plies)| plies)
    }

    /// The answer that holds out longest, and the plies after it.
    fn defence(&mut self, plies: u16) -> Option<(G::Move, u16)> {
        let mut answers = Vec::new();
        for child in self.prover.known_children(plies) {
            let known = length(child.status);
            answers.push((
                child.mv,
                known.or_else(|| self.after(child.mv, |own| own.proven(plies - 1)))?,
            ));
        }
        // Among equals a move on the board comes first, as a drop is often just taken.
        let game = &self.prover.game;
        answers
            .sort_by_key(|&(mv, plies)| (std::cmp::Reverse(plies), game.drop_target(mv).is_some()));
        let mut longest = None;
        for (mv, bound) in answers {
            if longest.is_none_or(|(_, plies)| bound > plies) {
                let plies = self.after(mv, |own| own.shortened(bound));
                longest = longest.filter(|&(_, longest)| longest >= plies).or(Some((mv, plies)));
            }
        }
        longest
    }

    fn after<T>(&mut self, mv: G::Move, work: impl FnOnce(&mut Self) -> T) -> T {
        let played = self.prover.game.play(mv);
        let result = work(self);
        self.prover.game.undo(played);
        result
    }

    /// The length of the shortest mate that is found, given one of `plies`.
    fn shortened(&mut self, mut plies: u16) -> u16 {
        self.prover.budget = self.spare.clone();
        while let Some(shorter) =
            plies.checked_sub(2).and_then(|plies| length(self.prover.prove(plies)))
        {
            plies = shorter;
        }
        plies
    }

    fn proven(&mut self, plies: u16) -> Option<u16> {
        self.prover.budget = self.needed.clone();
        length(self.prover.prove(plies))
    }
}

fn length(status: Status) -> Option<u16> {
    if let Status::Mate { plies, .. } = status { Some(plies) } else { None }
}
