//! Depth-first proof-number search.
//!
//! It always goes on where the fewest positions are left to solve, and stays below a node until
//! that node's proof or disproof number passes its threshold.

use std::ops::Range;

use kifuforge_game::{Budget, Side, Tactics};

use super::hand::Hand;
use super::table::{Found, Key, NEVER, Status, Table};

/// No mate is looked for beyond this. The longest problem known has 1,525 plies.
pub(super) const MAX_PLIES: u16 = 2001;

const NODES_PER_CHECK: u64 = 2048;

/// No proof or disproof number is greater.
const LARGE: u32 = 1 << 30;

/// A proof number and a disproof number, or the thresholds for them.
#[derive(Clone, Copy)]
struct Numbers {
    /// What the side to move needs to succeed: the least of its moves'.
    own: u32,
    /// What the other side needs: the sum over the moves.
    other: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Child<M> {
    pub(super) mv: M,
    pub(super) status: Status,
    key: Key,
    /// The square of a defender's drop.
    drop_target: Option<u16>,
    /// Whether it has been searched nearer to the root, so that it may be part of a cycle.
    is_old: bool,
}

pub(super) struct Prover<G: Tactics> {
    pub(super) game: G,
    pub(super) budget: Budget,
    /// The moves played.
    pub(super) nodes: u64,
    /// Once this is set, no search goes on.
    aborted: bool,
    attacker: Side,
    table: Table,
    /// The positions from the root to the current one, each with a hash of the path to it.
    path: Vec<(Key, u64)>,
    /// The children of the nodes on the path, end to end.
    children: Vec<Child<G::Move>>,
    moves: Vec<G::Move>,
    next_check: u64,
    /// Changes with each proof, as paths begin at its root.
    round: u64,
}

impl<G: Tactics> Prover<G> {
    pub(super) fn new(game: &G, budget: &Budget, table_bytes: usize) -> Self {
        let attacker = game.side();
        Prover {
            game: game.clone(),
            budget: budget.clone(),
            nodes: 0,
            aborted: false,
            attacker,
            table: Table::new(table_bytes),
            path: Vec::new(),
            children: Vec::new(),
            moves: Vec::new(),
            next_check: 0,
            round: 0,
        }
    }

    /// Whether the current position has a mate within `plies`. It stays open if the budget runs out.
    pub(super) fn prove(&mut self, plies: u16) -> Status {
        (self.round, self.aborted, self.next_check) = (self.round + 1, false, 0);
        self.path.push((self.key(), self.round));
        let status = self.search(plies, Numbers { own: u32::MAX, other: u32::MAX }, false);
        self.path.clear();
        status
    }

    /// The moves of the current position, with what is known of a mate within `plies` from here.
    pub(super) fn known_children(&mut self, plies: u16) -> Vec<Child<G::Move>> {
        self.path.push((self.key(), self.round));
        self.expand(plies);
        self.path.clear();
        std::mem::take(&mut self.children)
    }

    pub(super) fn attacks(&self) -> bool {
        self.game.side() == self.attacker
    }

    /// Searches the last position of the path until it is solved or reaches a `threshold`.
    ///
    /// In a cycle a node counts itself, and would pass every threshold without any search. So
    /// below a node with an old child the search `insists` on reaching one new position.
    fn search(&mut self, plies: u16, threshold: Numbers, mut insists: bool) -> Status {
        let (nodes_before, height) = (self.nodes, self.height());
        let children = self.expand(plies);
        insists |= self.children[children.clone()].iter().any(|child| child.is_old);
        let (key, path) = self.path[usize::from(height)];
        insists &= self.table.find(key, path, plies).is_some();

        let status = loop {
            let (numbers, best, second) = match self.survey(children.clone()) {
                Ok(open) => open,
                Err(solved) => break solved,
            };
            let is_past = numbers.own >= threshold.own || numbers.other >= threshold.other;
            if is_past && !insists || self.must_abort() {
                let (proof, disproof) = self.ordered(numbers.own, numbers.other);
                break Status::Open { proof, disproof };
            }

            // Staying a little beyond the second best move spares many returns to this one.
            let Child { mv, key, status, .. } = self.children[best];
            let (_, share) = self.numbers_of(status).unwrap_or_default();
            let below = Numbers {
                own: threshold.other.saturating_sub(numbers.other - share.min(numbers.other)),
                other: threshold.own.min(second.saturating_add(1 + second / 4)),
            };
            let played = self.game.play(mv);
            self.path.push((key, self.path_after(mv)));
            let status = self.search(plies - 1, below, std::mem::take(&mut insists));
            self.path.pop();
            self.game.undo(played);
            self.nodes += 1;
            self.children[best].status = status;
            if self.numbers_of(status).is_none() {
                self.refresh_drops(children.clone(), plies - 1);
            }
        };
        self.children.truncate(children.start);
        self.table.store(key, path, height, status, self.nodes - nodes_before);
        status
    }

    /// Lists the checks or the answers to one, each with what is known or guessed of its result.
    fn expand(&mut self, plies: u16) -> Range<usize> {
        let (first, attacks, height) = (self.children.len(), self.attacks(), self.height());
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        if attacks {
            self.game.checks(|mv| moves.push(mv));
        } else {
            moves.extend(self.game.moves());
        }
        // All keys come first, so that their entries are fetched together.
        for &mv in &moves {
            let drop_target = self.game.drop_target(mv).filter(|_| !attacks);
            let key = self.after(mv, Self::key);
            self.table.prefetch(key);
            let status = Status::NoMate { plies: 0 };
            self.children.push(Child { mv, status, key, drop_target, is_old: false });
        }
        self.nodes += moves.len() as u64;
        self.moves = moves;
        let children = first..self.children.len();
        for place in children.clone().filter(|_| plies > 0) {
            let Child { mv, key, .. } = self.children[place];
            let (status, is_old) = match self.look_up(key, mv, plies - 1) {
                Some(Found { status: open @ Status::Open { .. }, height: then }) => {
                    (open, then <= height)
                }
                Some(found) => (found.status, false),
                None if attacks => (self.after(mv, |own| own.guess(plies - 1)), false),
                None => (Status::Open { proof: 1, disproof: 1 }, false),
            };
            (self.children[place].status, self.children[place].is_old) = (status, is_old);
        }
        children
    }

    #[inline(always)]
    fn after<T>(&mut self, mv: G::Move, look: impl FnOnce(&Self) -> T) -> T {
        let played = self.game.play(mv);
        let seen = look(self);
        self.game.undo(played);
        seen
    }

    /// What is known of the position `key`, to which `mv` leads.
    fn look_up(&self, key: Key, mv: G::Move, plies: u16) -> Option<Found> {
        // Perpetual check loses, and coming back to a board with less in hand gains nothing.
        let repeats =
            |(then, _): &(Key, _)| then.board == key.board && then.hand.includes(key.hand);
        if let Some(height) = self.path.iter().position(repeats) {
            return Some(Found {
                status: Status::Repeats { plies: NEVER, height: height as u16 },
                height: 0,
            });
        }
        self.table.find(key, self.path_after(mv), plies)
    }

    /// The status of the current position, in which the defender is to move, without a search.
    fn guess(&self, plies: u16) -> Status {
        let (mut answers, mut drops) = (0, 0_u128);
        self.game.candidates(|mv| match self.game.drop_target(mv) {
            Some(target) => drops |= 1 << (target % 128),
            None => answers += 1,
        });
        match answers + drops.count_ones() {
            0 => Status::Mate { plies: 0, pieces: self.monopoly() },
            _ if plies < 2 => Status::NoMate { plies: 1 },
            proof => Status::Open { proof, disproof: 1 },
        }
    }

    /// One drop's solution often holds for others, with the piece that it gave away not needed.
    fn refresh_drops(&mut self, children: Range<usize>, plies: u16) {
        for place in children {
            let Child { mv, key, status, drop_target, .. } = self.children[place];
            if drop_target.is_some()
                && self.numbers_of(status).is_some()
                && let Some(found) = self.look_up(key, mv, plies)
            {
                self.children[place].status = found.status;
            }
        }
    }

    /// The node's numbers, its most promising child and the own number of the next best. If the
    /// node is solved, its status instead.
    fn survey(&self, children: Range<usize>) -> Result<(Numbers, usize, u32), Status> {
        let (mut best, mut least, mut second) = (None, u32::MAX, u32::MAX);
        let (mut sum, mut drops) = (0_u64, 0_u128);
        for place in children.clone() {
            let Child { status, drop_target, .. } = self.children[place];
            let Some((own, other)) = self.numbers_of(status) else {
                if matches!(status, Status::Mate { .. }) == self.attacks() {
                    return Err(self.success(children));
                }
                continue;
            };
            // Of the drops on one square, only the first open one counts.
            let square = drop_target.map_or(0, |target| 1 << (target % 128));
            if drops & square != 0 {
                continue;
            }
            (sum, drops) = (sum + u64::from(other), drops | square);
            if own < least {
                (best, least, second) = (Some(place), own, least);
            } else {
                second = second.min(own);
            }
        }
        let numbers = Numbers { own: least, other: sum.min(LARGE.into()) as u32 };
        best.map(|best| (numbers, best, second)).ok_or_else(|| self.failure(children))
    }

    /// The status of a node in which the side to move has a move that succeeds.
    fn success(&self, children: Range<usize>) -> Status {
        let children = self.children[children].iter();
        if !self.attacks() {
            // A failure that holds on every path is worth more, and so is one for more plies.
            let worth = |child: &&Child<_>| match child.status {
                Status::NoMate { plies } => (2, plies),
                Status::Repeats { height, .. } => (1, height),
                _ => (0, 0),
            };
            return self.failed_by(children.max_by_key(worth).into_iter());
        }
        let mates = children.filter_map(|child| match child.status {
            Status::Mate { plies, pieces } => Some((plies, pieces, child.key.hand)),
            _ => None,
        });
        let (plies, pieces, after) = mates.min_by_key(|&(plies, ..)| plies).unwrap_or_default();
        Status::Mate { plies: plies + 1, pieces: pieces.needed_before(self.key().hand, after) }
    }

    /// The status of a node in which every move of the side to move fails.
    fn failure(&self, children: Range<usize>) -> Status {
        let children = self.children[children].iter();
        if self.attacks() {
            return self.failed_by(children);
        }
        let (mut longest, mut needed) = (0, self.monopoly());
        for child in children {
            if let Status::Mate { plies, pieces } = child.status {
                (longest, needed) = (longest.max(plies + 1), needed.union(pieces));
            }
        }
        Status::Mate { plies: longest, pieces: needed }
    }

    /// The status of a node that has no mate, as those `children` have none.
    fn failed_by<'a>(&self, children: impl Iterator<Item = &'a Child<G::Move>>) -> Status {
        let (mut within, mut repeated) = (NEVER, self.height());
        for child in children {
            match child.status {
                Status::NoMate { plies } => within = within.min(plies.saturating_add(1)),
                Status::Repeats { plies, height } => {
                    (within, repeated) =
                        (within.min(plies.saturating_add(1)), repeated.min(height));
                }
                _ => {}
            }
        }
        match repeated < self.height() {
            true => Status::Repeats { plies: within, height: repeated },
            false => Status::NoMate { plies: within },
        }
    }

    /// The attacker's pieces of the kinds that the defender lacks. A mate needs them all, as the
    /// defender could drop any that it had.
    fn monopoly(&self) -> Hand {
        self.key().hand.lacking_in(Hand(self.game.hand(!self.attacker)))
    }

    /// An open child's numbers for the side to move here: its own, and the other side's.
    fn numbers_of(&self, status: Status) -> Option<(u32, u32)> {
        let Status::Open { proof, disproof } = status else { return None };
        Some(self.ordered(proof, disproof))
    }

    /// The two as they are if the attacker is to move, and else swapped.
    fn ordered(&self, first: u32, second: u32) -> (u32, u32) {
        if self.attacks() { (first, second) } else { (second, first) }
    }

    fn key(&self) -> Key {
        Key { board: self.game.board_key(), hand: Hand(self.game.hand(self.attacker)) }
    }

    fn height(&self) -> u16 {
        self.path.len() as u16 - 1
    }

    fn path_after(&self, mv: G::Move) -> u64 {
        let path = self.path.last().map_or(0, |&(_, path)| path);
        (path.rotate_left(29) ^ u64::from(mv.into())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.aborted |= self.budget.is_spent(self.nodes);
            self.next_check = self.nodes + NODES_PER_CHECK;
        }
        self.aborted
    }
}
