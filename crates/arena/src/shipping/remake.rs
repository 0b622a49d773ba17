//! The command that makes a model again. Names in it are users' text, and stay text.

use kifuforge_model::{Provenance, TrainingFiles};

/// Lines for a POSIX shell that write the recipe and train `NAME.kfm`, if the model says enough.
pub(super) fn command(
    name: &str,
    game: &str,
    provenance: &Provenance,
    files: &TrainingFiles,
) -> Option<String> {
    let (recipe, seed) = (provenance.recipe.as_ref()?.trim_end(), provenance.seed?);
    let mut end = "END".to_owned();
    while recipe.lines().any(|line| line == end) {
        end.push('_');
    }
    let inputs = files.inputs.iter().map(|(path, _)| word(path)).collect::<Option<Vec<_>>>()?;
    let inputs = if inputs.is_empty() { "INPUTS".to_owned() } else { inputs.join(" ") };
    let mut train = format!("kifuforge train {inputs} --game {game} --seed {seed}");
    if provenance.init.is_some() {
        train += &format!(" --init {}", word(files.init.as_deref().unwrap_or("MODEL"))?);
    }
    Some(format!(
        "cat > {name}.toml <<'{end}'\n{recipe}\n{end}\n{train} --recipe {name}.toml -o {name}.kfm"
    ))
}

/// `path` as one word that is no flag.
fn word(path: &str) -> Option<String> {
    let folder = if path.starts_with('-') && path != "-" { "./" } else { "" };
    shlex::try_quote(&format!("{folder}{path}")).ok().map(String::from)
}

/// A block of Markdown that nothing in `code` can end.
pub(super) fn fenced(language: &str, code: &str) -> String {
    let mut fence = "```".to_owned();
    while code.contains(&fence) {
        fence.push('`');
    }
    format!("{fence}{language}\n{code}\n{fence}")
}
