use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use kifuforge_game::{Game, Score};

use super::positions::Entry;
use super::successors::{key_of, successors};
use crate::analysis::backed_up;

/// Values settle in a sweep or two, unless a game can repeat a position.
const MAX_SWEEPS: usize = 200;

/// The played positions of a book, with the moves between them that its file leaves out.
pub(super) struct Tree<G: Game> {
    /// Breadth first, so that most positions come after all that lead to them.
    nodes: Vec<Node<G>>,
    keys: HashSet<u64>,
}

pub(super) struct Node<G: Game> {
    pub(super) key: u64,
    pub(super) position: G::Position,
    /// The key after each legal move.
    pub(super) children: Vec<u64>,
    outcome: Option<Score>,
}

impl<G: Game> Tree<G> {
    /// All positions that can be reached from `starts` through positions that belong.
    pub(super) fn grow(starts: &BTreeSet<G::Position>, belongs: impl Fn(u64) -> bool) -> Self {
        let mut tree = Tree { nodes: Vec::new(), keys: HashSet::new() };
        let mut waiting: VecDeque<G::Position> = starts.iter().copied().collect();
        while let Some(position) = waiting.pop_front() {
            let game = G::from_position(position);
            let key = key_of(&game);
            if !tree.keys.insert(key) {
                continue;
            }
            let mut children = Vec::new();
            for (_, next) in successors(&game) {
                if belongs(*children.push_mut(key_of(&next))) {
                    waiting.push_back(G::canonical(next.position()).0);
                }
            }
            tree.nodes.push(Node { key, position, children, outcome: game.outcome() });
        }
        tree
    }

    pub(super) fn nodes(&self) -> &[Node<G>] {
        &self.nodes
    }

    pub(super) fn contains(&self, key: u64) -> bool {
        self.keys.contains(&key)
    }

    /// The children of `node` that are in the tree.
    pub(super) fn played<'a>(&self, node: &'a Node<G>) -> impl Iterator<Item = &'a u64> {
        node.children.iter().filter(|&&key| self.contains(key))
    }

    /// Gives each position the value of its best move among `entries`.
    pub(super) fn negamax(&self, entries: &mut BTreeMap<u64, Entry>) {
        for _ in 0..MAX_SWEEPS {
            let mut is_settled = true;
            for node in self.nodes.iter().rev() {
                let known = node.children.iter().filter_map(|key| entries.get(key));
                let best = known.map(|child| backed_up(child.value)).max();
                let value = node.outcome.or(best).unwrap_or_default();
                let entry = entries.entry(node.key).or_default();
                is_settled &= std::mem::replace(&mut entry.value, value) == value;
            }
            if is_settled {
                break;
            }
        }
    }
}
