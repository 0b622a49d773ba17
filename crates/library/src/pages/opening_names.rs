//! What a game's opening is called.

use std::collections::HashMap;

use kifuforge_game::Record;
use kifuforge_report::parts::printed;

use crate::games::Kit;
use crate::playing::set_up;

/// An opening without a name goes by this many moves.
const UNNAMED_PLIES: usize = 4;

/// The named positions of a game, in any symmetry and after any order of moves.
pub(crate) struct OpeningNames<K: Kit> {
    names: HashMap<K::Position, &'static str>,
    /// The plies of the longest opening.
    plies: usize,
}

impl<K: Kit> OpeningNames<K> {
    pub(crate) fn new() -> Self {
        let (mut names, mut plies) = (HashMap::new(), 0);
        for (moves, name) in K::OPENING_NAMES.lines().filter_map(|line| line.split_once(' ')) {
            let opening = set_up::<K>(None, moves).expect("a named opening is legal");
            plies = plies.max(opening.turns().len());
            names.insert(K::canonical(opening.game().position()).0, name);
        }
        OpeningNames { names, plies }
    }

    /// The name of the last named position that `moves` reach from `start`.
    pub(crate) fn find(
        &self,
        start: K::Position,
        moves: impl Iterator<Item = K::Move>,
    ) -> Option<&'static str> {
        let mut game = (self.plies > 0).then(|| K::from_position(start))?;
        let name_after = |mv| {
            game.play(mv);
            self.names.get(&K::canonical(game.position()).0).copied()
        };
        moves.take(self.plies).filter_map(name_after).last()
    }

    /// That name, or else the first moves.
    pub(crate) fn describe(&self, record: &Record<K>) -> String {
        match self.find(record.start(), record.moves()) {
            Some(name) => name.to_owned(),
            None if record.start() != K::start().position() => "another start".to_owned(),
            None => {
                printed(&K::start(), &Vec::from_iter(record.moves().take(UNNAMED_PLIES))).join(" ")
            }
        }
    }
}
