use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use kifuforge_game::{Game, Record, Score};

use super::tree::{Node, Tree};
use super::{Book, Entry, Results, after, key_of};
use crate::{Engine, Limits};

/// Which positions a book takes, and how well it searches them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookOptions {
    /// How many moves of each game to take, without passes.
    pub plies: u32,
    /// How many games must have reached a position.
    pub min_games: u32,
    /// The most positions to add. `min_games` is raised until they fit.
    pub max_positions: usize,
    /// The depth of the searches.
    pub depth: u32,
}

impl Default for BookOptions {
    fn default() -> Self {
        BookOptions { plies: 30, min_games: 1, max_positions: 20_000, depth: 8 }
    }
}

/// Counts games, and then searches their positions to make a [`Book`].
///
/// ```
/// use kifuforge_game::{Game, Recorder, Score};
/// use kifuforge_search::{BookBuilder, BookOptions, Engine, RandomMover};
/// use kifuforge_tictactoe::TicTacToe;
///
/// let mut game = Recorder::<TicTacToe>::default();
/// game.play("a1".parse()?)?;
/// let mut builder = BookBuilder::new(BookOptions::default());
/// builder.add(&game.finish(None));
/// let book = builder.build(|| Box::new(RandomMover::new(0)), |_done, _all| {});
///
/// let moves = book.moves(&TicTacToe::start());
/// assert_eq!(moves.iter().filter(|corner| corner.results.games == 1).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookBuilder<G: Game> {
    book: Book<G>,
    options: BookOptions,
    starts: BTreeSet<G::Position>,
    counted: HashMap<u64, Results>,
}

impl<G: Game> BookBuilder<G> {
    /// Begins a new book.
    pub fn new(options: BookOptions) -> Self {
        BookBuilder::extending(Book::default(), options)
    }

    /// Goes on with `book`, which keeps all its positions. Only what changes is searched.
    pub fn extending(book: Book<G>, options: BookOptions) -> Self {
        let starts = book.starts.iter().copied().collect();
        BookBuilder { book, options, starts, counted: HashMap::new() }
    }

    /// Counts the opening of a game.
    pub fn add(&mut self, record: &Record<G>) {
        self.starts.insert(G::canonical(record.start()).0);
        let mut game = G::from_position(record.start());
        let mut reached = vec![(key_of(&game), game.side())];
        let mut plies = 0;
        for mv in record.moves() {
            plies += u32::from(Some(mv) != G::PASS);
            if plies > self.options.plies {
                break;
            }
            game.play(mv);
            reached.push((key_of(&game), game.side()));
        }
        // A game that repeats a position is still one game.
        reached.sort_unstable();
        reached.dedup();
        for (key, side) in reached {
            self.counted.entry(key).or_default().add(Results::of(record.verdict(), side));
        }
    }

    /// How many games a position needs, given the games so far and the most positions allowed.
    pub fn min_games(&self) -> u32 {
        let new = self.counted.iter().filter(|(key, _)| !self.book.has_played(**key));
        let mut games: Vec<u32> = new.map(|(_, results)| results.games).collect();
        games.sort_unstable_by(|a, b| b.cmp(a));
        let too_few = games.get(self.options.max_positions).copied().unwrap_or(0);
        self.options.min_games.max(too_few.saturating_add(1))
    }

    /// Searches each position for its best move that leaves the book, and backs the values up.
    ///
    /// Each thread of the current rayon pool takes one `engine`, and tells `progress` how many of
    /// how many searches are done. The book does not depend on the number of threads.
    pub fn build(
        self,
        engine: impl Fn() -> Box<dyn Engine<G>> + Sync,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Book<G> {
        let min_games = self.min_games();
        let BookBuilder { mut book, options, mut starts, counted } = self;
        let belongs = |key| {
            book.has_played(key) || counted.get(&key).is_some_and(|new| new.games >= min_games)
        };
        starts.retain(|&start| belongs(key_of(&G::from_position(start))));
        let tree = Tree::<G>::grow(&starts, belongs);

        let is_new = |key: &u64| !book.has_played(*key);
        let has_changed = |node: &&Node<G>| is_new(&node.key) || tree.played(node).any(is_new);
        let changed: Vec<_> = tree.nodes().iter().filter(has_changed).collect();
        let deviations = in_parallel(&changed, engine, progress, |engine, node| {
            deviation(engine, &tree, node, options.depth)
        });

        for node in tree.nodes() {
            let entry = book.entries.entry(node.key).or_default();
            entry.results.add(counted.get(&node.key).copied().unwrap_or_default());
        }
        for (key, entry) in deviations.into_iter().flatten() {
            book.entries.entry(key).or_insert(entry);
        }
        tree.negamax(&mut book.entries);
        let starts = starts.into_iter().collect();
        // Positions of a book that was extended may keep their values.
        let depth = if book.depth > 0 { book.depth.min(options.depth) } else { options.depth };
        Book { starts, plies: options.plies, depth, ..book }
    }
}

impl<G: Game> Book<G> {
    fn has_played(&self, key: u64) -> bool {
        self.entries.get(&key).is_some_and(Entry::is_played)
    }
}

/// The position after the best move from `node` that leaves the tree, if any move does.
fn deviation<G: Game>(
    engine: &mut dyn Engine<G>,
    tree: &Tree<G>,
    node: &Node<G>,
    depth: u32,
) -> Option<(u64, Entry)> {
    let played = tree.played(node).count();
    if played == node.children.len() {
        return None;
    }
    let game = G::from_position(node.position);
    let limits = Limits { lines: Some(played + 1), ..Limits::depth(depth) };
    engine.new_game(0);
    engine.analyse(&game, &limits).lines.iter().find_map(|line| {
        let key = key_of(&after(&game, line.first()));
        // A mate is a ply nearer from there.
        let nearer = Score::new(line.score().plies_to_mate().map_or(0, i32::signum));
        let value = -(line.score() + nearer);
        (!tree.contains(key)).then_some((key, Entry { value, ..Entry::default() }))
    })
}

/// The results of `search` for all `tasks`, in their order. An engine is costly to make, so each
/// thread keeps one.
fn in_parallel<G: Game, T: Sync, R: Send>(
    tasks: &[T],
    engine: impl Fn() -> Box<dyn Engine<G>> + Sync,
    progress: impl Fn(usize, usize) + Sync,
    search: impl Fn(&mut dyn Engine<G>, &T) -> R + Sync,
) -> Vec<R> {
    let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let shares = rayon::broadcast(|_| {
        let mut engine = engine();
        let next = || {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let result = search(&mut *engine, tasks.get(index)?);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            Some((index, result))
        };
        std::iter::from_fn(next).collect::<Vec<_>>()
    });
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
