//! The combinations of a sweep.

use std::fmt::{self, Display, Formatter};

use kifuforge_store::Digest;

use super::recipe::Recipe;
use super::setting::Setting;
use crate::error::{Error, Result};
use crate::text::count;

/// A round robin of more would take far longer than the trainings.
const MAX_COMBINATIONS: usize = 50;

/// The most letters of a file's name that tell its settings.
const NAME_LEN: usize = 60;

/// One value for each key.
pub(super) struct Combination {
    pub(super) settings: Vec<Setting>,
    pub(super) recipe: Recipe,
    /// That recipe with all its keys.
    toml: String,
}

impl Combination {
    /// All those of `grid`, the last key changing fastest. `spell` checks and prints a recipe.
    pub(super) fn all(
        base: &Recipe,
        grid: &[(String, Vec<Setting>)],
        spell: &dyn Fn(&Recipe) -> Result<String>,
    ) -> Result<Vec<Combination>> {
        if let Some((key, _)) = grid.iter().find(|(_, values)| values.is_empty()) {
            return Err(Error::usage(format!("--set {key} has no value")));
        }
        let size = grid.iter().fold(1_usize, |size, (_, values)| size.saturating_mul(values.len()));
        if !(2..=MAX_COMBINATIONS).contains(&size) {
            let size = count(size);
            let refusal = format!("a sweep has 2 to {MAX_COMBINATIONS} combinations, not {size}");
            return Err(
                Error::usage(refusal).hint("list values, as in --set optimiser.rate=0.5,1,2")
            );
        }

        let mut all: Vec<Combination> = Vec::new();
        for mut number in 0..size {
            let mut settings = Vec::new();
            for (_, values) in grid.iter().rev() {
                settings.insert(0, values[number % values.len()].clone());
                number /= values.len();
            }
            let recipe = settings.iter().fold(base.clone(), |own, it| own.set(&it.key, &it.text));
            let new = Combination { toml: spell(&recipe)?, settings, recipe };
            if let Some(twin) = all.iter().find(|old| old.toml == new.toml) {
                return Err(Error::usage(format!("{twin} and {new} give the same recipe")));
            }
            all.push(new);
        }
        Ok(all)
    }

    /// The name of its model, such as `rate=0.5,epochs=2-1c9f3a0b.kfm`. The hash covers the recipe
    /// and the rest of the `job`, so a file of this name is the wanted model.
    pub(super) fn file_name(&self, job: Digest) -> String {
        let short =
            |it: &Setting| format!("{}={}", it.key.rsplit('.').next().unwrap_or(""), it.text);
        let name = Vec::from_iter(self.settings.iter().map(short)).join(",");
        let is_safe = |letter: &char| letter.is_ascii_alphanumeric() || "=,.-".contains(*letter);
        let name = String::from_iter(name.chars().filter(is_safe).take(NAME_LEN));
        let hash = Digest::of_parts([self.toml.as_bytes(), job.as_bytes()]).short();
        format!("{name}-{hash:.8}.kfm")
    }
}

impl Display for Combination {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.settings.iter().map(Setting::to_string)).join(" "))
    }
}
