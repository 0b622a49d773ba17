use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::log::{Ending, Pair, Played, Tally};
use crate::stats::{ClusteredMean, Meeting, rate};
use crate::{Cause, Estimate, MatchLog, Pentanomial, Rating, SprtState, Strength};

/// The results of a match or a round robin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standings {
    /// The result of each pairing. A match of two has one entry.
    pub pairings: Vec<Pairing>,
    /// The rating of each player, in the order of the plan.
    pub ratings: Vec<Rating>,
    /// Where the test stands, if there is one.
    pub sprt: Option<SprtState>,
}

/// The games between two players, counted for the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    /// Their places in the plan.
    pub between: [usize; 2],
    /// The score and the Elo difference, in which a forfeit is a lost game.
    #[serde(flatten)]
    pub strength: Strength,
    /// The games that repeat no other. Intervals and tests rest on this number.
    #[serde(default)]
    pub distinct_games: u64,
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The mean margin of a game, over the pairs that were played out, if the game has margins.
    pub margin: Option<Estimate>,
    /// The games that either player resigned.
    #[serde(default)]
    pub resignations: u64,
    /// The games that were ended by the players' scores.
    #[serde(default)]
    pub adjudications: u64,
    /// The games by how they ended.
    #[serde(default)]
    pub endings: Endings,
    /// The games that either player forfeited.
    pub forfeits: u64,
    /// Who forfeited them, and why.
    pub forfeits_by_cause: Vec<Forfeits>,
    /// The strength by the other pairs alone, if some pairs had a forfeit and some had none.
    pub without_forfeits: Option<Strength>,
}

/// The games between two players, by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Endings {
    /// On the board, as by mate or by repetition.
    pub rules: Outcomes,
    /// A player gave up.
    pub resignation: Outcomes,
    /// By the players' scores.
    pub adjudication: Outcomes,
    /// At the game's limit on plies.
    pub ply_limit: Outcomes,
    /// By a player's fault.
    pub forfeit: Outcomes,
}

/// Some games between two players, counted for the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
}

impl Outcomes {
    /// All of them.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

impl Endings {
    fn of(&mut self, ending: &Ending) -> &mut Outcomes {
        match ending {
            Ending::Rules => &mut self.rules,
            Ending::Resignation => &mut self.resignation,
            Ending::Adjudication => &mut self.adjudication,
            Ending::PlyLimit => &mut self.ply_limit,
            Ending::Forfeit { .. } => &mut self.forfeit,
        }
    }
}

/// The games that one player forfeited for one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// The player's place in the plan.
    pub player: usize,
    /// The cause.
    pub cause: Cause,
    /// How many games.
    pub games: u64,
    /// What happened in the first of them.
    pub first: String,
}

impl MatchLog {
    /// The results.
    pub fn standings(&self) -> Standings {
        let pairing = |between| {
            let pairs: Vec<&Pair> = self.pairs().filter(|pair| pair.players == between).collect();
            Pairing::of(between, &pairs, self.pentanomial(between))
        };
        let pairings: Vec<Pairing> = self.plan().pairings().map(pairing).collect();
        Standings { pairings, ratings: self.ratings(1), sprt: self.sprt() }
    }

    /// Each player's Elo above the mean of all, in the order of the plan.
    pub fn ratings_over_mean(&self) -> Vec<Rating> {
        self.ratings(self.plan().players.len())
    }

    fn ratings(&self, anchors: usize) -> Vec<Rating> {
        let meeting = |players| Meeting { players, pairs: self.pentanomial(players) };
        let meetings = Vec::from_iter(self.plan().pairings().map(meeting));
        rate(self.plan().players.len(), &meetings, anchors)
    }
}

impl Pairing {
    fn of(between: [usize; 2], pairs: &[&Pair], all: Pentanomial) -> Pairing {
        let mut clean = Tally::default();
        let (mut games, mut endings) = (Outcomes::default(), Endings::default());
        for pair in pairs {
            if !pair.games.iter().any(Played::is_forfeit) {
                clean.add(pair);
            }
            for (side, game) in pair.sides() {
                games.add(game.half_points(side));
                endings.of(&game.ending).add(game.half_points(side));
            }
        }
        let (Outcomes { wins, draws, losses }, clean) = (games, clean.pairs);
        let forfeits_by_cause = forfeits(pairs);
        Pairing {
            between,
            strength: all.strength(),
            distinct_games: all.distinct_games(),
            wins,
            draws,
            losses,
            margin: margin(pairs),
            resignations: endings.resignation.games(),
            adjudications: endings.adjudication.games(),
            endings,
            forfeits: forfeits_by_cause.iter().map(|forfeits| forfeits.games).sum(),
            forfeits_by_cause,
            without_forfeits: (clean != all && clean.total() > 0).then(|| clean.strength()),
        }
    }
}

fn margin(pairs: &[&Pair]) -> Option<Estimate> {
    // Pairs that repeat each other make one cluster.
    let (mut clusters, mut widest) = (BTreeMap::<_, Vec<f64>>::new(), 0.0_f64);
    for pair in pairs.iter().filter(|pair| pair.games.iter().all(|g| g.ending == Ending::Rules)) {
        // A game that the rules end without a margin, as by mate, has no margins to average.
        let margins = [pair.games[0].margin?, -pair.games[1].margin?].map(f64::from);
        widest = widest.max(margins[0].abs()).max(margins[1].abs());
        clusters.entry(pair.game_keys()).or_default().extend(margins);
    }
    let mut mean = ClusteredMean::default();
    clusters.into_values().for_each(|margins| mean.add_cluster(margins));
    mean.estimate(-widest, widest)
}

fn forfeits(pairs: &[&Pair]) -> Vec<Forfeits> {
    let mut found = BTreeMap::new();
    for pair in pairs {
        for (side, game) in pair.sides() {
            if let Ending::Forfeit { cause, detail } = &game.ending {
                let player = pair.players[usize::from(game.winner == Some(side))];
                let none = || Forfeits { player, cause: *cause, games: 0, first: detail.clone() };
                found.entry((player, *cause)).or_insert_with(none).games += 1;
            }
        }
    }
    found.into_values().collect()
}
