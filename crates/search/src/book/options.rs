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
