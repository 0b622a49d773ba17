//! Finds the text of a recipe, and those of the files that it extends.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::Kind;
use crate::games::GameName;

/// One recipe as it was written.
pub(super) struct Text {
    /// What messages call it.
    pub(super) name: String,
    /// What the next one's `extends` calls it.
    pub(super) called: String,
    pub(super) toml: String,
    pub(super) file: Option<PathBuf>,
}

/// The files that the recipe `name` extends, the most basic first, and then that recipe itself.
pub(super) fn of(name: &str, toml: Option<&str>, game: GameName) -> Result<Vec<Text>> {
    let built_in = game.recipes().contains(&name).then(|| format!("extends = '{name}'"));
    let mut texts = vec![match toml.or(built_in.as_deref()) {
        Some(toml) => {
            Text { name: name.into(), called: String::new(), toml: toml.into(), file: None }
        }
        None => read(Path::new(name), String::new(), game)?,
    }];
    while let Some((line, parent)) = parent_of(&texts[0].toml, game) {
        let place = format!("{}, line {line}", texts[0].name);
        let folder = texts[0].file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let path = folder.join(&parent);
        let is_same = |file: &PathBuf| file.canonicalize().ok() == path.canonicalize().ok();
        if texts.iter().filter_map(|text| text.file.as_ref()).any(is_same) {
            return Err(Error::new(format!("`extends` leads back to {parent}")).at(place));
        }
        texts.insert(0, read(&path, parent, game).map_err(|error| error.at(place))?);
    }
    Ok(texts)
}

/// The line and the value of `extends`, unless that names a built-in recipe.
fn parent_of(toml: &str, game: GameName) -> Option<(usize, String)> {
    let table = toml::de::DeTable::parse(toml).ok()?;
    let value = table.get_ref().get("extends")?;
    let name = value.get_ref().as_str().filter(|name| !game.recipes().contains(name))?;
    Some((toml[..value.span().start].matches('\n').count() + 1, name.to_owned()))
}

fn read(path: &Path, called: String, game: GameName) -> Result<Text> {
    let name = path.display().to_string();
    if Kind::by_magic(path) == Some(Kind::Model) {
        let refusal = Error::new(format!("{name} is a model, not a recipe"));
        return Err(
            refusal.hint("`kifuforge inspect` prints its recipe, and --init trains on from it")
        );
    }
    if !path.exists() {
        let refusal = Error::new(format!("{name} is no file and no built-in recipe of {game}"));
        return Err(
            refusal.hint(format!("name a TOML file, or one of {}", game.recipes().join(", ")))
        );
    }
    let toml = decode(&kifuforge_store::read(path)?).map_err(|cause| cause.at(&name))?;
    Ok(Text { name, called, toml, file: Some(path.to_owned()) })
}

/// TOML is UTF-8, but `>` in Windows PowerShell writes UTF-16 with a byte order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").split('\n').count();
        let fault = Error::new(format!("line {line} is not valid {}", encoding.name()));
        return Err(fault.hint("save the recipe as UTF-8"));
    }
    Ok(text.into_owned())
}
