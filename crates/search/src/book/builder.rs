use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use kifuforge_game::{Game, Record, Score};

use super::census::{Census, Frequent};
use super::options::BookOptions;
use super::positions::{Book, Entry};
use super::successors::{after, key_of};
use super::tree::{Node, Tree};
use crate::{Engine, Limits};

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
    census: Census<G>,
    /// The count of the games so far, once it has been asked for.
    frequent: OnceLock<Frequent>,
}

impl<G: Game> BookBuilder<G> {
    /// Begins a new book.
    pub fn new(options: BookOptions) -> Self {
        BookBuilder::extending(Book::default(), options)
    }

    /// Goes on with `book`, which keeps all its positions. Only what changes is searched.
    pub fn extending(book: Book<G>, options: BookOptions) -> Self {
        let starts = book.starts.iter().copied().collect();
        BookBuilder { book, options, starts, census: Census::new(), frequent: OnceLock::new() }
    }

    /// Counts the opening of a game.
    pub fn add(&mut self, record: &Record<G>) {
        self.starts.insert(G::canonical(record.start()).0);
        self.census.add(record, self.options.plies);
        self.frequent.take();
    }

    /// How many games a position needs, given the games so far and the most positions allowed.
    pub fn min_games(&self) -> u32 {
        self.frequent.get_or_init(|| self.count()).min_games
    }

    fn count(&self) -> Frequent {
        self.census.count(self.options, |key| self.book.has_played(key))
    }

    /// Searches each position for its best move that leaves the book, and backs the values up.
    ///
    /// Each thread of the current rayon pool takes one `engine`, and tells `progress` how many of
    /// how many searches are done. The book does not depend on the number of threads.
    pub fn build(
        mut self,
        engine: impl Fn() -> Box<dyn Engine<G>> + Sync,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Book<G> {
        let counted = self.frequent.take().unwrap_or_else(|| self.count()).results;
        let BookBuilder { mut book, options, mut starts, census, .. } = self;
        drop(census);
        let belongs = |key| book.has_played(key) || counted.contains_key(&key);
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
