//! Answers the calls about one game.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kifuforge_report::parts::{Scene, Scored, Token};
use kifuforge_search::Book;
use serde_json::{Value, json};

use super::analysis::{analyse, compare};
use super::collection::Collection;
use super::given::Given;
use super::opponent::{LEVELS, Opponent};
use super::request::Ask;
use super::roster::Roster;
use super::sheet::{Line, Sheet};
use super::view::View;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::saving;
use crate::games::{GameName, Kit};
use crate::inputs::{Dataset, Inputs, TypedDataset};
use crate::measuring::setup;
use crate::pages::{OpeningNames, Review, Study};
use crate::players::game_of_book_file;

/// An older upload is forgotten. The collection that was given, number 0, stays.
const UPLOADS: usize = 4;

/// A [`Table`], whatever its game.
pub(super) trait Desk: Send + Sync {
    /// What the page needs to know of the game.
    fn about(&self) -> Value;

    /// The game of an upload, or the number of its collection if it has several.
    fn read(&self, upload: &Inputs, context: &Context) -> Result<Value>;

    fn answer(&self, ask: Ask, context: &Context, tell: &dyn Fn(Value)) -> Result<Value>;
}

pub(super) struct Table<K: Kit> {
    players: Roster<K>,
    books: Vec<Book<K>>,
    openings: OpeningNames<K>,
    collections: Mutex<BTreeMap<usize, Arc<Collection<K>>>>,
}

impl<K: Kit> Table<K> {
    /// Opens what is `given` of this game.
    pub(super) fn open(given: &Given, usual: GameName, context: &Context) -> Result<Self> {
        let (game, openings) = (GameName::of::<K>(), OpeningNames::new());
        let books =
            given.books.iter().filter(|book| game_of_book_file(book).unwrap_or(usual) == game);
        let mut collections = BTreeMap::new();
        if let Some((_, inputs)) = given.collections.iter().find(|(own, _)| *own == game) {
            collections.insert(0, Arc::new(Collection::read(inputs, &openings, context)?));
        }
        Ok(Table {
            players: Roster::open(given, usual, context)?,
            books: books.map(|book| Book::load(book)).collect::<Result<_, _>>()?,
            openings,
            collections: Mutex::new(collections),
        })
    }

    fn collections(&self) -> MutexGuard<'_, BTreeMap<usize, Arc<Collection<K>>>> {
        self.collections.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn collection(&self, number: usize) -> Result<Arc<Collection<K>>> {
        let gone = || Error::new("these games are no longer loaded: open their file again");
        self.collections().get(&number).cloned().ok_or_else(gone)
    }

    /// Each move of `game` that a book has or that somebody played.
    fn explore(&self, game: &K) -> Value {
        let collections = Vec::from_iter(self.collections().values().cloned());
        let in_books = Vec::from_iter(self.books.iter().flat_map(|book| book.moves(game)));
        let known = |mv: K::Move| {
            let each = collections.iter().map(|collection| collection.results(game, mv));
            let results = each.fold([0; 4], |sum, more| [0, 1, 2, 3].map(|it| sum[it] + more[it]));
            let book = in_books.iter().find(|known| known.mv == mv);
            let book = book.map(|known| Scored::new(mv, known.value, false, K::UNIT));
            (results[0] > 0 || book.is_some()).then(|| {
                json!({ "id": mv.to_string(), "name": game.printed(mv), "results": results, "book": book })
            })
        };
        game.moves().filter_map(known).collect()
    }
}

impl<K: Kit> Desk for Table<K> {
    fn about(&self) -> Value {
        let player =
            |it: Arc<Opponent<K>>| json!({ "name": it.player.name(), "judges": it.is_judge() });
        let format = |name| json!({ "name": name, "extension": saving::extension_of(name) });
        let collections = self.collections();
        let collection = |(number, it): (_, &Arc<Collection<K>>)| json!({ "number": number, "name": it.name, "games": it.len() });
        json!({
            "name": K::NAME,
            "unit": K::UNIT.name(),
            "points": K::UNIT.points(),
            "hands": K::HAS_HANDS,
            "promoted": K::PROMOTED,
            "pieces": Vec::from_iter(K::piece_set().into_iter().map(Token::from)),
            "players": Vec::from_iter(self.players.current().into_iter().map(player)),
            "levels": LEVELS.map(|level| level.name),
            "formats": Vec::from_iter(K::formats().writable().into_iter().map(format)),
            "book": !self.books.is_empty(),
            "collections": Vec::from_iter(collections.iter().map(collection)),
        })
    }

    fn read(&self, upload: &Inputs, context: &Context) -> Result<Value> {
        let collection = Collection::<K>::read(upload, &self.openings, context)?;
        if collection.len() == 1 {
            return Ok(json!({ "game": K::NAME, "sheet": Sheet::of(&collection.record(0)?) }));
        }
        let mut collections = self.collections();
        let number = collections.keys().next_back().map_or(1, |last| last + 1);
        collections.insert(number, Arc::new(collection));
        collections.retain(|&other, _| other == 0 || other + UPLOADS > number);
        Ok(json!({ "game": K::NAME, "collection": number }))
    }

    fn answer(&self, ask: Ask, context: &Context, tell: &dyn Fn(Value)) -> Result<Value> {
        Ok(match ask {
            Ask::Show { line, at, turned } => json!(View::of(&line, at, turned, &self.openings)?),
            Ask::Arrange { pieces } => {
                let position =
                    pieces.position::<K>().and_then(|it| match K::from_position(it).outcome() {
                        None => Ok(it.to_string()),
                        Some(_) => Err("no move is left to play here".to_owned()),
                    });
                let scene = Scene::arranged::<K>(&pieces);
                json!({ "scene": scene, "position": position.as_ref().ok(), "fault": position.as_ref().err() })
            }
            Ask::Opening { luck } => {
                let suite = setup::openings::<K>(None, setup::DEFAULT_GAMES, context)?;
                let place = (luck * suite.records().len() as f64) as usize;
                json!(suite.records().get(place).map(Line::of))
            }
            Ask::Move { line, player, level, luck } => {
                let level =
                    LEVELS.get(level).ok_or_else(|| Error::new("there is no such level"))?;
                let mv =
                    self.players.get(player)?.choose(&line.end()?, level, luck, &context.stop)?;
                json!(mv.map(|mv| mv.to_string()))
            }
            Ask::Analyse { line, player, hint } => {
                analyse(&*self.players.get(player)?, line.end()?.game(), hint, context, tell)?
            }
            Ask::Compare { line, players } => {
                let (history, first, second) =
                    (line.end()?, self.players.get(players[0])?, self.players.get(players[1])?);
                json!(first.with_engine(|one| second.with_engine(|other| compare(
                    [one, other],
                    history,
                    context
                )))???)
            }
            Ask::Explore { line } => self.explore(line.end()?.game()),
            Ask::Games { search, skip } => {
                self.collection(search.collection)?.list(&search, skip, &self.openings)?
            }
            Ask::Game { collection, number } => {
                json!(Sheet::of(&self.collection(collection)?.record(number)?))
            }
            Ask::Save { sheet, format } => {
                let mut bytes = Vec::new();
                saving::write(&[sheet.record::<K>()?], &format, &mut bytes)?;
                json!(bytes)
            }
            Ask::Review { sheet, player } => {
                let games = Dataset::new::<K>(TypedDataset::from_iter([sheet.record()?]));
                let review = Review::new(games).judge(self.players.get(player)?.player.clone());
                json!(review.context(context).run()?.html)
            }
            Ask::Study { search, name, games, player } => {
                let own = self.collection(search.collection)?.of_player(&search, &name)?;
                let study = Study::new(Dataset::new::<K>(own), &name).games(games);
                json!(
                    study
                        .judge(self.players.get(player)?.player.clone())
                        .context(context)
                        .run()?
                        .html
                )
            }
        })
    }
}
