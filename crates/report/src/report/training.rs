//! What the report shows of a run's training, as plain data.

use kifuforge_learn::{Generation, Metrics};
use kifuforge_model::{Digest, Provenance};

pub(super) struct Training<'a> {
    pub(super) name: &'a str,
    pub(super) digest: Digest,
    pub(super) weights: usize,
    pub(super) provenance: &'a Provenance,
    pub(super) metrics: &'a Metrics,
    pub(super) generations: &'a [Generation],
    /// Whether its metrics are those of a generation that is yet to join the others.
    pub(super) is_running: bool,
}

impl Training<'_> {
    /// Whether the value error means something. It does not if the recipe has no value term: such
    /// a model was never fitted to the labels, though stored metrics may still have the figure.
    pub(super) fn fits_values(&self) -> bool {
        let weight = || {
            let recipe: toml::Table = self.provenance.recipe.as_ref()?.parse().ok()?;
            recipe.get("value")?.get("weight")?.as_float()
        };
        weight() != Some(0.0)
    }
}
