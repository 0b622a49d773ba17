//! What the mate search knows of positions.
//!
//! The entries of one board lie together. A mate holds for every hand of the attacker that includes
//! its proof pieces, and a failure for every hand that the failed one includes.

use kifuforge_game::cpu::prefetch;

use super::hand::Hand;

/// The plies within which a position without any mate has none.
pub(super) const NEVER: u16 = u16::MAX;

/// How many entries from its first a board may use.
const WINDOW: usize = 48;
const FIRST_ENTRIES: usize = 1 << 12;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Undecided: at least `proof` more positions must be solved to prove a mate, and `disproof`
    /// to refute it.
    Open { proof: u32, disproof: u32 },
    /// There is a mate in at most `plies`, if the attacker holds `pieces`.
    Mate { plies: u16, pieces: Hand },
    /// There is none within `plies`.
    NoMate { plies: u16 },
    /// There is none within `plies` on this path, as the position at `height` would be repeated.
    Repeats { plies: u16, height: u16 },
}

/// A position: its board, and the attacker's hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) board: u64,
    pub(super) hand: Hand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tag {
    #[default]
    Free,
    Open,
    Mate,
    NoMate,
    Repeats,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    key: Key,
    /// A repetition has its height here.
    proof: u32,
    disproof: u32,
    /// The nodes spent on it. The entry with the fewest is replaced.
    work: u32,
    /// Those of its status. An open entry has the least height at which it was searched.
    plies: u16,
    tag: Tag,
    /// Whether it has failed by repetition on some path.
    has_repeated: bool,
}

/// The answer to a look-up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub(super) status: Status,
    /// The least height at which an open position was searched.
    pub(super) height: u16,
}

/// Starts small and doubles as it fills, so that an easy problem does not pay for a large table.
#[derive(Debug)]
pub(super) struct Table {
    entries: Vec<Entry>,
    used: usize,
    most: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Table {
        let entries = vec![Entry::default(); FIRST_ENTRIES + WINDOW];
        Table { entries, used: 0, most: bytes / size_of::<Entry>() }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.entries[self.first_of(key.board)]);
    }

    /// What is known of a mate within `plies` in the position at the end of `path`.
    pub(super) fn find(&self, key: Key, path: u64, plies: u16) -> Option<Found> {
        let (mut open, mut mate) = (None, None::<&Entry>);
        for entry in self.entries_of(key.board) {
            match entry.tag {
                Tag::Mate if entry.plies <= plies && key.hand.includes(entry.key.hand) => {
                    mate = mate.filter(|best| best.plies <= entry.plies).or(Some(entry));
                }
                Tag::NoMate if entry.plies >= plies && entry.key.hand.includes(key.hand) => {
                    return Some(Found {
                        status: Status::NoMate { plies: entry.plies },
                        height: 0,
                    });
                }
                Tag::Open if entry.key.hand == key.hand => open = Some(entry),
                _ => {}
            }
        }
        if let Some(&Entry { plies, key, .. }) = mate {
            return Some(Found { status: Status::Mate { plies, pieces: key.hand }, height: 0 });
        }
        let &Entry { proof, disproof, plies: height, has_repeated, .. } = open?;
        let repeated = has_repeated.then(|| self.entries_of(path).next()).flatten();
        let status = repeated.map_or(Status::Open { proof, disproof }, |entry| Status::Repeats {
            plies: entry.plies,
            height: entry.proof as u16,
        });
        Some(Found { status, height })
    }

    /// Notes what `work` nodes have shown of the position at the end of `path`, at `height`.
    pub(super) fn store(&mut self, key: Key, path: u64, height: u16, status: Status, work: u64) {
        let work = u32::try_from(work).unwrap_or(u32::MAX);
        let open = Entry {
            key,
            proof: 1,
            disproof: 1,
            work,
            plies: height,
            tag: Tag::Open,
            has_repeated: false,
        };
        self.insert(match status {
            Status::Open { proof, disproof } => Entry { proof, disproof, ..open },
            Status::Mate { plies, pieces } => {
                Entry { key: Key { hand: pieces, ..key }, plies, tag: Tag::Mate, ..open }
            }
            Status::NoMate { plies } => Entry { plies, tag: Tag::NoMate, ..open },
            Status::Repeats { .. } => Entry { has_repeated: true, ..open },
        });
        if let Status::Repeats { plies, height } = status {
            self.insert(Entry {
                key: Key { board: path, ..key },
                proof: height.into(),
                plies,
                tag: Tag::Repeats,
                ..open
            });
        }
        if 3 * self.used > self.size() && 2 * self.size() <= self.most {
            self.grow();
        }
    }

    fn insert(&mut self, mut new: Entry) {
        let first = self.first_of(new.key.board);
        let window = &mut self.entries[first..first + WINDOW];
        let place = window.iter().position(|old| old.tag == Tag::Free || new.supersedes(old));
        let cheapest = || (0..WINDOW).min_by_key(|&place| window[place].work).unwrap_or_default();
        let old = &mut window[place.unwrap_or_else(cheapest)];
        self.used += usize::from(old.tag == Tag::Free);
        if old.tag != Tag::Free && place.is_some() {
            new.work = new.work.saturating_add(old.work);
            if new.tag == Tag::Open {
                new.plies = new.plies.min(old.plies);
                new.has_repeated |= old.has_repeated;
            }
        }
        *old = new;
    }

    /// If the system has no more memory, the table stays as it is.
    fn grow(&mut self) {
        let (mut larger, length) = (Vec::new(), 2 * self.size() + WINDOW);
        if larger.try_reserve_exact(length).is_err() {
            self.most = self.size();
            return;
        }
        larger.resize(length, Entry::default());
        self.used = 0;
        let old = std::mem::replace(&mut self.entries, larger);
        old.into_iter().filter(|entry| entry.tag != Tag::Free).for_each(|entry| self.insert(entry));
    }

    #[inline]
    fn entries_of(&self, board: u64) -> impl Iterator<Item = &Entry> {
        let window = self.entries[self.first_of(board)..][..WINDOW].iter();
        window
            .take_while(|entry| entry.tag != Tag::Free)
            .filter(move |entry| entry.key.board == board)
    }

    #[inline]
    fn first_of(&self, board: u64) -> usize {
        (board >> 16) as usize & (self.size() - 1)
    }

    #[inline]
    fn size(&self) -> usize {
        self.entries.len() - WINDOW
    }
}

impl Entry {
    /// Whether nothing is lost if this takes the place of `old`.
    #[inline]
    fn supersedes(&self, old: &Entry) -> bool {
        let (hand, old_hand) = (self.key.hand, old.key.hand);
        self.key.board == old.key.board
            && match (self.tag, old.tag) {
                (Tag::Mate, Tag::Mate) => self.plies <= old.plies && old_hand.includes(hand),
                (Tag::NoMate, Tag::NoMate) => self.plies >= old.plies && hand.includes(old_hand),
                (Tag::Mate, Tag::Open) => old_hand.includes(hand),
                (_, Tag::Open) | (Tag::Repeats, Tag::Repeats) => hand == old_hand,
                _ => false,
            }
    }
}
