//! A player's losses, added up by phase, by opening and by time.

use std::collections::BTreeMap;
use std::ops::Range;

use kifuforge_arena::Estimate;
use kifuforge_game::Date;

use super::{Played, Studied};

/// The most rows of a table.
const ROWS: usize = 12;

/// Some moves of some games.
pub(super) struct Group {
    pub(super) name: String,
    pub(super) games: usize,
    /// The player's share of the points, in those games that have a result.
    pub(super) score: Option<f64>,
    /// What is lost in one game.
    pub(super) loss: Option<Estimate>,
    pub(super) mistakes: usize,
}

impl Group {
    fn of(name: String, games: &[&Played], numbers: Range<usize>, study: &Studied) -> Group {
        let own = |game: &Played| {
            Vec::from_iter(
                game.costs
                    .iter()
                    .filter(|it| numbers.contains(&it.number))
                    .map(|it| (it.loss, it.is_mistake)),
            )
        };
        let costs = Vec::from_iter(games.iter().map(|game| own(game)).filter(|it| !it.is_empty()));
        let losses = costs.iter().map(|costs| costs.iter().map(|it| f64::from(it.0)).sum());
        let points = Vec::from_iter(games.iter().filter_map(|game| game.points));
        // No move loses more than the whole range of scores.
        let most =
            costs.iter().map(Vec::len).max().unwrap_or(0) as f32 * 2.0 * study.standard.decisive;
        Group {
            name,
            games: costs.len(),
            score: (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64),
            loss: Estimate::of(losses, 0.0, most.into()),
            mistakes: costs.iter().flatten().filter(|it| it.1).count(),
        }
    }

    fn of_games(name: String, games: &[&Played], study: &Studied) -> Group {
        Group::of(name, games, 0..usize::MAX, study)
    }
}

pub(super) fn whole(study: &Studied) -> Group {
    Group::of_games(String::new(), &Vec::from_iter(&study.games), study)
}

pub(super) fn by_phase(study: &Studied) -> Vec<Group> {
    let games = Vec::from_iter(&study.games);
    let last = games.iter().flat_map(|game| &game.costs).map(|cost| cost.number).max().unwrap_or(0);
    let step = study.game.plies_per_phase;
    let phase = |first: usize| {
        let name = format!("moves {first} to {}", first + step - 1);
        Group { score: None, ..Group::of(name, &games, first..first + step, study) }
    };
    (1..=last).step_by(step).map(phase).filter(|group| group.games > 0).collect()
}

/// The most played first. The same opening with the other colour is another.
pub(super) fn by_opening(study: &Studied) -> Vec<Group> {
    let mut openings =
        Vec::from_iter(sorted(study, |game| format!("{}, as {}", game.opening, game.side)));
    openings.sort_by_key(|(_, games)| std::cmp::Reverse(games.len()));
    if openings.len() > ROWS {
        let rest = openings.drain(ROWS - 1..).flat_map(|(_, games)| games).collect();
        openings.push(("all others".to_owned(), rest));
    }
    openings.into_iter().map(|(name, games)| Group::of_games(name, &games, study)).collect()
}

/// By month if that gives few rows, or else by year. Dates that tell too little give way to order.
pub(super) fn by_time(study: &Studied) -> Vec<Group> {
    let month = |date: Date| Date::new(date.year(), date.month(), None).unwrap_or(date).to_string();
    let period = |name_of: &dyn Fn(Date) -> String| {
        sorted(study, |game| game.date.map_or("undated".to_owned(), name_of))
    };
    let months = period(&month);
    let periods =
        if months.len() <= ROWS { months } else { period(&|date| date.year().to_string()) };
    if periods.len() > 1 {
        return periods
            .into_iter()
            .map(|(name, games)| Group::of_games(name, &games, study))
            .collect();
    }
    let (games, size) = (Vec::from_iter(&study.games), study.games.len().div_ceil(5).max(1));
    let part = |(number, games): (usize, &[&Played])| {
        let (first, last) = (number * size + 1, number * size + games.len());
        let name = if first == last {
            format!("game {first}")
        } else {
            format!("games {first} to {last}")
        };
        Group::of_games(name, games, study)
    };
    games.chunks(size).enumerate().map(part).collect()
}

fn sorted(study: &Studied, name_of: impl Fn(&Played) -> String) -> BTreeMap<String, Vec<&Played>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    study.games.iter().for_each(|game| groups.entry(name_of(game)).or_default().push(game));
    groups
}
