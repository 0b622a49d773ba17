use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use kifuforge_arena::Estimate;
use kifuforge_dataset::Teachers;
use kifuforge_game::{Record, Side};
use serde::Serialize;

use super::judge::Judge;
use super::opening_names::OpeningNames;
use super::verdicts::Output;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::players::Player;
use crate::setters::setters;
use crate::text::{count, counted};

const DEFAULT_GAMES: usize = 100;

/// The most names that an error suggests.
const SUGGESTIONS: usize = 8;

/// A game, with the side that the studied player had.
type OwnGame<K> = (Record<K>, Side);

/// Judges the games of one player: a page of where the points go, with the worst moves as puzzles.
#[derive(Clone, Default)]
pub struct Study {
    inputs: Inputs,
    player: String,
    games: Option<usize>,
    judge: Player,
    mistake: Option<f32>,
    output: Option<PathBuf>,
    context: Context,
}

/// What a [`Study`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Studied {
    /// The player's name, as the records have it.
    pub player: String,
    /// The games that were judged.
    pub games: usize,
    /// The player's mistakes in them.
    pub mistakes: usize,
    /// What the player loses in a game, in the game's unit. Absent if all moves were dealt.
    pub loss: Option<Estimate>,
    /// The page, which needs no other file.
    #[serde(skip)]
    pub html: String,
    #[serde(skip)]
    unit: &'static str,
}

impl Study {
    /// A study of the one `player` in `inputs` who has that name, or those words in the name.
    pub fn new(inputs: impl Into<Inputs>, player: &str) -> Study {
        Study { inputs: inputs.into(), player: player.to_owned(), ..Study::default() }
    }

    setters! {
        /// How many of the player's latest games are judged. The default is 100.
        games: usize,
        /// Who judges. The default is the shipped model, at depth 8 in Othello and 6 in shogi.
        judge: impl Into<Player>,
        /// The smallest loss that is a mistake, as in a [`Review`](crate::Review).
        mistake: f32,
        /// The page to write, or a file for the annotated records, as in a [`Review`](crate::Review).
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Searches every position of the games.
    pub fn run(&self) -> Result<Studied> {
        let read = [self.inputs.paths(), &self.judge.files()].concat();
        let game = self.context.game_from([self.inputs.game(), self.judge.game()]);
        let claim = |path: &PathBuf| Output::claim(path, game, &read, &self.context);
        let output = self.output.as_ref().map(claim).transpose()?;
        self.context.on_threads(|| with_game!(game, K => self.study::<K>(output)))
    }

    fn study<K: Kit>(&self, output: Option<Output>) -> Result<Studied> {
        let context = &self.context;
        let judge = Judge::<K>::new(&self.judge, K::JUDGING.quick_depth, self.mistake, context)?;
        let (player, games) = self.chosen::<K>()?;
        let mut study = kifuforge_report::Study::new(&player, judge.standard.clone());
        let (names, mut annotated) = (OpeningNames::new(), Vec::new());
        // The puzzles are one step more.
        let steps = games.len() as u64 + 1;
        for (record, side) in games {
            context.progress("judging", annotated.len() as u64, steps, String::new());
            let opening = names.describe(&record);
            let review = judge.review(record, &|| {})?;
            study.add(&review, side, opening);
            annotated.push(review.annotated(&judge.name()));
        }
        context.progress("judging", steps - 1, steps, "puzzles".to_owned());
        study.find_puzzles(&|| judge.engine());
        context.check_cancelled()?;

        let html = study.html(&judge.name());
        if let Some(output) = output {
            output.write(&html, &annotated)?;
        }
        let (mistakes, loss, unit) = (study.mistakes(), study.loss(), K::UNIT.name());
        Ok(Studied { player, games: annotated.len(), mistakes, loss, html, unit })
    }

    /// The player's name, and the latest games in the order of their dates.
    fn chosen<K: Kit>(&self) -> Result<(String, Vec<OwnGame<K>>)> {
        let dataset = self.inputs.load::<K>(&self.context)?;
        let mut players = BTreeMap::<String, Vec<_>>::new();
        for (number, Record { info, .. }) in dataset.records().enumerate() {
            let [black, white] = Side::BOTH.map(|side| info.player(side).name.as_ref());
            for (name, side) in
                [(black, Side::Black), (white.filter(|_| white != black), Side::White)]
            {
                let games = name.map(|name| players.entry(name.clone()).or_default());
                games.into_iter().for_each(|games| games.push((info.date, number, side)));
            }
        }
        let counts = Vec::from_iter(players.iter().map(|(name, games)| (&**name, games.len())));
        let spellings = pick(&self.player, counts).map_err(|error| error.at(self.inputs.name()))?;
        let mut games = Vec::from_iter(spellings.iter().flat_map(|&name| &players[name]));
        games.sort_unstable();
        let (name, most) = (spellings[0], self.games.unwrap_or(DEFAULT_GAMES).max(1));
        if games.len() > most {
            let (all, latest) = (counted(games.len(), "game"), count(most));
            self.context.note(format_args!(
                "{name} has {all}: these are the latest {latest}, and --games takes more"
            ));
        }
        let latest = &games[games.len().saturating_sub(most)..];
        Ok((name.to_owned(), latest.iter().map(|it| (dataset.record(it.1), it.2)).collect()))
    }
}

/// The spellings of the one player whom `words` name, the most used first. Case and the order of
/// words make no other player.
fn pick<'a>(words: &str, mut players: Vec<(&'a str, usize)>) -> Result<Vec<&'a str>> {
    let parts = |name: &str| {
        let mut parts = Vec::from_iter(
            name.split([' ', '\u{3000}', ',']).filter(|it| !it.is_empty()).map(str::to_lowercase),
        );
        parts.sort();
        parts
    };
    players.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let wanted = parts(words);
    let those = |holds: &dyn Fn(&str) -> bool| {
        Vec::from_iter(players.iter().copied().filter(|it| holds(it.0)))
    };
    let mut found = those(&|name| parts(name) == wanted);
    if found.is_empty() && !wanted.is_empty() {
        found = those(&|name| wanted.iter().all(|word| Teachers::names(word, name)));
    }
    let list = |players: &[(&str, usize)]| {
        let shown = players.iter().take(SUGGESTIONS);
        Vec::from_iter(shown.map(|(name, games)| format!("{name} ({})", count(*games)))).join(", ")
    };
    match found.first() {
        None if players.is_empty() => Err(Error::new("the records name no players")),
        None => Err(Error::new(format!("no player matches {words:?}"))
            .hint(format!("most games are by {}", list(&players)))),
        Some(first) if found.iter().any(|other| parts(other.0) != parts(first.0)) => {
            Err(Error::new(format!("{words:?} matches {}", counted(found.len(), "name")))
                .hint(format!("give all of one: {}", list(&found))))
        }
        Some(_) => Ok(found.into_iter().map(|(name, _)| name).collect()),
    }
}

impl Display for Studied {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (mistakes, games) = (counted(self.mistakes, "mistake"), counted(self.games, "game"));
        write!(f, "{} made {mistakes} in {games}", self.player)?;
        self.loss.iter().try_for_each(|Estimate { mean, low, high, .. }| {
            write!(f, ", and loses {mean:.1} {} a game ({low:.1} to {high:.1})", self.unit)
        })
    }
}
