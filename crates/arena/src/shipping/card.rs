use std::fmt::{self, Display, Formatter};

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::{Digest, Model, Provenance, TrainingFiles};

use super::remake::{command, fenced};
use crate::{MatchLog, Pairing};

/// A model card in Markdown. Like the model, it has no dates.
pub(super) struct Card<'a> {
    name: &'a str,
    game: &'static str,
    unit: &'static str,
    /// What it is made of.
    parts: String,
    digest: Digest,
    provenance: &'a Provenance,
    files: &'a TrainingFiles,
    notes: &'a [String],
    gate: Option<&'a MatchLog>,
}

impl Display for Card<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Card { game, unit, parts, .. } = self;
        writeln!(f, "# {}\n", self.name)?;
        writeln!(f, "A model for {game} with {parts}. It scores in {unit}.")?;
        writeln!(f, "Its BLAKE3 checksum is `{}`.", self.digest)?;
        self.data(f)?;
        self.recipe(f)?;
        self.metrics(f)?;
        self.contest(f)
    }
}

impl<'a> Card<'a> {
    pub(super) fn new<F: FeatureSet>(
        name: &'a str,
        model: &'a Model<F>,
        files: &'a TrainingFiles,
        notes: &'a [String],
        gate: Option<&'a MatchLog>,
    ) -> Self {
        Card {
            name,
            game: F::Game::NAME,
            unit: F::Game::UNIT.name(),
            parts: parts_of(model),
            digest: model.digest(),
            provenance: &model.provenance,
            files,
            notes,
            gate,
        }
    }

    fn data(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let provenance = self.provenance;
        writeln!(f, "\n## Data\n")?;
        if provenance.inputs.is_empty() {
            writeln!(f, "The model names no training data.")?;
        } else {
            writeln!(f, "| dataset | games | positions |\n|---|---|---|")?;
        }
        for input in &provenance.inputs {
            writeln!(f, "| `{}` | {} | {} |", input.digest.short(), input.games, input.positions)?;
        }
        let hashed = self.files.inputs.iter().filter_map(|(path, hash)| Some((path, (*hash)?)));
        let lines =
            Vec::from_iter(hashed.map(|(path, hash)| format!("{hash}  {}", path.escape_debug())));
        if !lines.is_empty() {
            let lines = fenced("", &lines.join("\n"));
            writeln!(f, "\nIt was read from inputs with these BLAKE3 hashes:\n\n{lines}")?;
        }
        if let Some(init) = provenance.init {
            writeln!(f, "\nTraining began from the model `{}`.", init.short())?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{note}"))
    }

    fn recipe(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Recipe\n")?;
        let Provenance { recipe, version, .. } = self.provenance;
        let Some(recipe) = recipe else { return writeln!(f, "The model names no recipe.") };
        match version.as_ref().zip(command(self.name, self.game, self.provenance, self.files)) {
            Some((version, command)) => {
                write!(
                    f,
                    "With kifuforge {}, this makes the same file again.",
                    version.escape_debug()
                )?;
                if self.files.inputs.is_empty() {
                    write!(f, " Put the names of its inputs in place of the capitals.")?;
                }
                writeln!(f, "\n\n{}", fenced("sh", &command))
            }
            None => writeln!(f, "{}", fenced("toml", recipe.trim_end())),
        }
    }

    fn metrics(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let metrics = &self.provenance.metrics;
        writeln!(f, "\n## Metrics\n")?;
        if metrics.is_empty() {
            return writeln!(f, "The model has no metrics from its training.");
        }
        writeln!(f, "| at the end of training | |\n|---|---|")?;
        metrics.iter().try_for_each(|(name, value)| writeln!(f, "| {name} | {value:.4} |"))
    }

    fn contest(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Match\n")?;
        let Some(log) = self.gate else {
            return writeln!(f, "None: it was the first model in its folder.");
        };
        let (plan, standings) = (log.plan(), log.standings());
        let Pairing { strength, wins, draws, losses, forfeits, .. } = &standings.pairings[0];
        let (openings, hash) = (plan.openings, plan.openings_digest.short());
        writeln!(f, "| against | `{}` |\n|---|---|", plan.players[1].name)?;
        writeln!(f, "| limits | {} |", plan.players[0].limits)?;
        writeln!(f, "| openings | {openings} with the hash `{hash}`, seed {} |", plan.seed)?;
        writeln!(f, "| games | {wins} won, {draws} drawn, {losses} lost; {forfeits} forfeited |")?;
        writeln!(f, "| distinct games | {} |", strength.pairs.distinct_games())?;
        writeln!(f, "| pairs | {:?} |", strength.pairs.counts())?;
        writeln!(f, "| score | {} |\n| Elo | {} |", strength.score_text(), strength.elo_text())?;
        standings.sprt.iter().try_for_each(|state| writeln!(f, "| SPRT | {state} |"))?;
        writeln!(
            f,
            "\nThe intervals are 95%. A test that stops at a pass tends to overstate the lead."
        )
    }
}

fn parts_of<F: FeatureSet>(model: &Model<F>) -> String {
    let counted =
        |count: usize, one, many| format!("{count} {}", if count == 1 { one } else { many });
    let (entries, tables) = (model.weights().entries(), model.features().tables().len());
    let linear = (entries > 0).then(|| {
        format!(
            "{} in {}",
            counted(entries, "entry", "entries"),
            counted(tables, "table", "tables")
        )
    });
    let network = model.network().map(|network| {
        format!("a network of {} → {}", counted(network.rows(), "row", "rows"), network.shape())
    });
    Vec::from_iter(linear.into_iter().chain(network)).join(", and ")
}
