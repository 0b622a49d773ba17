use kifuforge_game::Side;

/// How some games ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// All games, also those without a result.
    pub games: u32,
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

impl Results {
    /// The share of the points, from 0 to 1, if any game has a result.
    pub fn share(self) -> Option<f64> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        let decided = wins + draws + losses;
        (decided > 0.0).then(|| (wins + draws / 2.0) / decided)
    }

    /// One game, seen by `side`. Its `result`, if it has one, is its winner or nobody.
    pub(super) fn of(result: Option<Option<Side>>, side: Side) -> Results {
        let count = |winner| u32::from(result == Some(winner));
        Results {
            games: 1,
            wins: count(Some(side)),
            draws: count(None),
            losses: count(Some(!side)),
        }
    }

    pub(super) fn add(&mut self, more: Results) {
        self.games = self.games.saturating_add(more.games);
        self.wins = self.wins.saturating_add(more.wins);
        self.draws = self.draws.saturating_add(more.draws);
        self.losses = self.losses.saturating_add(more.losses);
    }

    /// The same games, seen by the other side.
    pub(super) fn reversed(self) -> Results {
        Results { wins: self.losses, losses: self.wins, ..self }
    }
}
