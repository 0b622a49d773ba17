//! A value for one key of a recipe, as people type it on a command line.

use std::fmt::{self, Display, Formatter};

use toml::{Table, Value};

use crate::error::{Error, Result};

type Check<'a> = &'a dyn Fn(&str) -> Result<(), String>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    pub(super) key: String,
    /// The value as it was typed.
    pub(super) text: String,
}

impl Setting {
    pub(super) fn new(key: &str, text: &str) -> Setting {
        Setting { key: key.trim().to_owned(), text: text.trim().to_owned() }
    }

    pub(super) fn value(&self) -> Value {
        value_of(&self.text)
    }

    /// The complete `recipe` with these `settings`, if that passes the `check`.
    pub(super) fn apply_all(settings: &[Setting], recipe: &str, check: Check) -> Result<String> {
        let apply = |settings: &[Setting]| {
            let mut table: Table = recipe.parse().expect("a printed recipe is TOML");
            settings.iter().try_for_each(|setting| setting.apply(&mut table))?;
            Ok(table.to_string()).and_then(|toml: String| check(&toml).map(|()| toml))
        };
        apply(settings).map_err(|cause: String| {
            // Some keys only work together, so the one to blame is the first with the same fault.
            let has_fault =
                |&last: &usize| apply(&settings[..=last]).err().as_ref() == Some(&cause);
            let culprit = &settings[(0..settings.len()).find(has_fault).unwrap_or(0)];
            let refusal = Error::usage(cause).at(format_args!("--set {culprit}"));
            refusal.hint("`kifuforge recipe` prints the keys; one is named as in optimiser.rate")
        })
    }

    fn apply(&self, recipe: &mut Table) -> Result<(), String> {
        let path = path_of(&self.key).ok_or("that is no key")?;
        let (last, mut table) = (&path[path.len() - 1], recipe);
        match path[0].as_str() {
            "extends" => return Err("--recipe names the recipe to extend".to_owned()),
            "network" if !table.contains_key("network") => {
                return Err("the recipe has no network; begin with --recipe network".to_owned());
            }
            _ => {}
        }
        for name in &path[..path.len() - 1] {
            let inner = table.entry(name).or_insert(Table::new().into()).as_table_mut();
            table = inner.ok_or_else(|| format!("`{name}` has no keys"))?;
        }
        // A list needs no brackets.
        let is_list = path[0] == "add-features" || table.get(last).is_some_and(Value::is_array);
        let value = Some(self.value()).filter(|value| value.is_array() || !is_list);
        table.insert(last.clone(), value.unwrap_or_else(|| list_of(&self.text)));
        Ok(())
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key, self.text)
    }
}

/// The parts of `text` between the commas that are outside of brackets and quotes.
pub(super) fn items(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_between = |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    };
    text.split(is_between).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// The names in a dotted key. A source's name may have dots of its own, and needs no quotes.
fn path_of(key: &str) -> Option<Vec<String>> {
    let own = key.strip_prefix("teachers.weights.").map(|name| name.trim_matches('"').to_owned());
    let key = own.as_ref().map_or(key, |_| "teachers.weights").to_lowercase().replace('_', "-");
    let path = Vec::from_iter(key.split('.').map(str::to_owned).chain(own));
    path.iter().all(|name| !name.is_empty()).then_some(path)
}

/// A shell takes the quotes off, so whatever is no value of TOML is a list or text.
fn value_of(text: &str) -> Value {
    let plain = || text.to_lowercase().parse().ok().or(text.parse().ok().map(Value::Float));
    let list = || Some(list_of(text.strip_prefix('[')?.strip_suffix(']')?));
    text.parse().ok().or_else(list).or_else(plain).unwrap_or_else(|| text.into())
}

fn list_of(text: &str) -> Value {
    Value::Array(items(text).into_iter().map(value_of).collect())
}
