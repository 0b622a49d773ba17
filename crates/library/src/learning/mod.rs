//! Jobs that train models, and make the games to train them on.

mod batches;
mod demo;
mod generating;
mod grid;
mod improvement;
mod labelling;
mod lineage;
mod merging;
mod recipe;
mod selfplay;
mod setting;
mod sweep;
mod swept;
mod trained;
mod trainer;
mod trial;
mod warnings;

pub use batches::{Batch, Batches};
pub use demo::{Demo, DemoResult};
pub use generating::Generated;
pub use improvement::{Improved, Improvement};
pub use labelling::Labelling;
pub use merging::{Merged, merge};
pub use recipe::{FullRecipe, Recipe};
pub use selfplay::{SelfPlay, Variety};
pub use sweep::Sweep;
pub use swept::{SweepRun, Swept};
pub use trained::Trained;
pub use trainer::Trainer;
pub(crate) use trainer::training;
pub use trial::Trial;
