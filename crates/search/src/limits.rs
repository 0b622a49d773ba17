use std::fmt;
use std::time::Duration;

use kifuforge_game::Game;
use serde::{Deserialize, Serialize};

/// How far to search. The first limit to be reached ends the search. With none it goes on until
/// it is stopped or has nothing left to learn.
///
/// ```
/// use kifuforge_search::Limits;
/// let mut limits = Limits::depth(8);
/// assert_eq!(limits.solves_from(), Some(16));
/// limits.solve = Some(0);
/// assert_eq!(limits.solves_from(), Some(0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Plies to look ahead. A pass costs none.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time for this move.
    pub time: Option<Duration>,
    /// Time for the rest of the game, of which the search takes its share.
    pub clock: Option<Clock>,
    /// Play perfectly when this many squares or fewer are empty. See [`Limits::solves_from`].
    pub solve: Option<u32>,
    /// How many of the best moves to give a line and a true score. The default is one.
    #[doc(alias = "MultiPV")]
    pub lines: Option<usize>,
    /// Whether the search may prune lines that look hopeless. By default it may, except to a depth
    /// up to the game's [`FULL_WIDTH_DEPTH`](kifuforge_game::Tactics::FULL_WIDTH_DEPTH).
    pub selective: Option<bool>,
    /// The threads that search, up to [`Limits::MAX_THREADS`]. The default is one. With more,
    /// the nodes of all count together, and two runs differ.
    #[doc(alias("Lazy SMP", "parallel search"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<usize>,
    /// The size of the transposition table, which is rounded down to a power of two. By default
    /// the table grows as searches need it.
    #[doc(alias = "hash")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_bytes: Option<usize>,
    /// What each move keeps back on a clock for delays outside the search, such as a busy
    /// machine or a network. The default is [`Limits::DEFAULT_OVERHEAD`].
    #[doc(alias("move overhead", "network delay"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overhead: Option<Duration>,
    /// The codes of the moves to choose among. If none of them is legal, all moves are searched.
    #[doc(alias = "searchmoves")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub root_moves: Vec<u16>,
}

impl Limits {
    /// No search uses more threads than this.
    pub const MAX_THREADS: usize = 1024;

    /// The usual [`Limits::overhead`].
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(120);

    /// A search to a fixed depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of a fixed number of positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search for a fixed time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// The most empty squares at which play is perfect: as set, or else twice the depth.
    /// Without either, the search solves when it can afford to.
    pub fn solves_from(&self) -> Option<u32> {
        self.solve.or(self.depth.map(|depth| depth.saturating_mul(2)))
    }

    /// Whether the same position always gets the same answer, on any machine.
    pub fn is_repeatable(&self) -> bool {
        !self.is_timed() && self.thread_count() == 1
    }

    /// Whether there is a time for the move or a clock.
    pub fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }

    /// How many threads search.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or(1).clamp(1, Limits::MAX_THREADS)
    }

    /// The legal moves of `game` that [`Limits::root_moves`] allows.
    pub(crate) fn moves_of<G: Game>(&self, game: &G) -> Vec<G::Move> {
        let chosen =
            Vec::from_iter(game.moves().filter(|&mv| self.root_moves.contains(&mv.into())));
        if chosen.is_empty() { game.moves().collect() } else { chosen }
    }
}

/// In words, as in `depth 4, solving from 12`.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limits { depth, nodes, time, clock, solve, selective, .. } = *self;
        let some = |time: Duration| Some(time).filter(|time| !time.is_zero());
        let facts = [
            depth.map(|depth| format!("depth {depth}")),
            nodes.map(|nodes| format!("{nodes} nodes")),
            time.map(|time| format!("{time:?} a move")),
            clock.map(|clock| format!("{:?} a game", clock.remaining)),
            clock.and_then(|clock| some(clock.increment)).map(|time| format!("{time:?} increment")),
            clock.and_then(|clock| some(clock.byoyomi)).map(|time| format!("{time:?} byoyomi")),
            solve.map(|empties| format!("solving from {empties}")),
            selective.map(|on| if on { "selective" } else { "full width" }.to_owned()),
            (self.thread_count() > 1).then(|| format!("{} threads", self.thread_count())),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        f.pad(&if facts.is_empty() { "no limits".to_owned() } else { facts.join(", ") })
    }
}

/// One side's time for the rest of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clock {
    /// What is left of the main time.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
    /// What each move may take once the main time is used up.
    pub byoyomi: Duration,
}

impl Clock {
    /// A clock with a main time and an increment.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, byoyomi: Duration::ZERO }
    }

    /// The clock after a move that took `spent`, or `None` if that move lost on time.
    ///
    /// ```
    /// use std::time::Duration;
    /// use kifuforge_search::Clock;
    /// let [one, two, nine, ten] = [1, 2, 9, 10].map(Duration::from_secs);
    /// assert_eq!(Clock::new(ten, one).after(two), Some(Clock::new(nine, one)));
    /// assert_eq!(Clock::new(one, ten).after(two), None);
    /// ```
    pub fn after(self, spent: Duration) -> Option<Clock> {
        let remaining = self.remaining.saturating_sub(spent).saturating_add(self.increment);
        (spent <= self.remaining.saturating_add(self.byoyomi))
            .then_some(Clock { remaining, ..self })
    }
}
