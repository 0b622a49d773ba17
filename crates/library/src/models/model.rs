use std::any::Any;
use std::fmt::{self, Debug, Formatter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifuforge_game::{Evaluator, FeatureSet, Game};
use kifuforge_learn::Metrics;
use kifuforge_store::Digest;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Companions, Destination, Kind};
use crate::games::{GameName, Kit, ModelOf, with_game};

/// An evaluator's features and weights, whichever game it is for. Clones are cheap.
#[derive(Clone)]
pub struct Model {
    /// What results call it.
    pub(crate) name: String,
    /// Where it was read from or written to.
    pub(crate) file: Option<PathBuf>,
    game: GameName,
    typed: Arc<dyn Any + Send + Sync>,
}

impl Model {
    pub(crate) fn new<K: Kit>(name: &str, typed: ModelOf<K>) -> Model {
        Model {
            name: name.to_owned(),
            file: None,
            game: GameName::of::<K>(),
            typed: Arc::new(typed),
        }
    }

    /// The model that is built in for `game`, which players know as `default`.
    pub fn shipped(game: GameName) -> Result<Model> {
        with_game!(game, K => {
            let none = || Error::new(format!("{game} has no default model"));
            let file = K::shipped_model().ok_or_else(|| none().hint("name a model file instead"))?;
            Ok(Model::new::<K>("default", ModelOf::<K>::from_bytes(file)?))
        })
    }

    /// The model of `game` in the content of a `.kfm` file.
    pub fn from_bytes(game: GameName, file: &[u8]) -> Result<Model> {
        with_game!(game, K => Ok(Model::new::<K>("model", ModelOf::<K>::from_bytes(file)?)))
    }

    /// The content of its `.kfm` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        with_game!(self.game, K => self.own::<K>().to_bytes())
    }

    /// The game that it is for.
    pub fn game(&self) -> GameName {
        self.game
    }

    /// The hash of its content, which tells it from every other model.
    pub fn digest(&self) -> Digest {
        with_game!(self.game, K => self.own::<K>().digest())
    }

    /// Writes it as a `.kfm` file. A different file of that name is kept as `NAME.~1~`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(&Destination::claim(path.as_ref(), Some(Kind::Model), &[], &Context::new())?)
    }

    /// What its training measured, if that is in the file beside its own.
    pub fn metrics(&self) -> Option<Metrics> {
        let (metrics, own) = Metrics::load(&Companions::of(self.file.as_ref()?).metrics).ok()?;
        (own == self.digest()).then_some(metrics)
    }

    /// The same model, which results call `name`.
    #[must_use]
    pub fn named(self, name: &str) -> Model {
        Model { name: name.to_owned(), ..self }
    }

    /// A function that gives the model's own score of a position, for the side to move and
    /// without any search. Make it once: it holds the weights worked out for play.
    pub fn scorer<G: Game>(&self) -> Result<Scorer<G>> {
        self.game.require::<G>(&self.name)?;
        let scorer = self.any_scorer().downcast().expect("a model is of its own game");
        Ok(*scorer)
    }

    /// The model with the types of its features `F`, for its weights and its evaluator.
    pub fn typed<F: FeatureSet>(&self) -> Result<&kifuforge_model::Model<F>> {
        self.game.require::<F::Game>(&self.name)?;
        self.typed.downcast_ref().ok_or_else(|| Error::new("it has other features").at(&self.name))
    }

    pub(crate) fn save_to(&self, destination: &Destination) -> Result<()> {
        destination.replace(|path| Ok(with_game!(self.game, K => self.own::<K>().save(path))?))
    }

    fn any_scorer(&self) -> Box<dyn Any> {
        with_game!(self.game, K => {
            let evaluator = self.own::<K>().evaluator();
            Box::new(Box::new(move |game: &K| evaluator.evaluate(game)) as Scorer<K>)
        })
    }

    fn own<K: Kit>(&self) -> &ModelOf<K> {
        self.typed.downcast_ref().expect("a model is of its own game")
    }
}

type Scorer<G> = Box<dyn Fn(&G) -> kifuforge_game::Score + Send + Sync>;

impl Debug for Model {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Model").field("name", &self.name).field("game", &self.game).finish()
    }
}
