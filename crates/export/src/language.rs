//! The languages, with their templates and the models that they take.

use crate::flat::Flat;

/// The kinds of table that every language has code for.
const SIMPLE: [&str; 4] = ["discs", "bias", "moves", "move-counts"];

/// A language in which an evaluator can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C99, for every model of Othello or shogi.
    C,
    /// Python 3.10 or later.
    Python,
    /// Ruby 2.7 or later.
    Ruby,
    /// C# 7 or later.
    CSharp,
    /// A module for Node.js or a browser.
    JavaScript,
}

/// The name and the template of each of these files of a language.
macro_rules! templates {
    ($folder:literal: $($name:literal),*) => {
        vec![$(($name, include_str!(concat!("../templates/", $folder, "/", $name, ".jinja")))),*]
    };
}

impl Language {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Language::C => "C",
            Language::Python => "Python",
            Language::Ruby => "Ruby",
            Language::CSharp => "C#",
            Language::JavaScript => "JavaScript",
        }
    }

    /// The source files for a model of `game`.
    pub(crate) fn templates(self, game: &str) -> Vec<(&'static str, &'static str)> {
        match self {
            Language::C => {
                let own = match game {
                    "shogi" => templates!("c/shogi": "evaluator.c"),
                    _ => templates!("c/othello": "evaluator.c"),
                };
                [own, templates!("c": "evaluator.h", "check.c")].concat()
            }
            Language::Python => templates!("python": "evaluator.py", "check.py"),
            Language::Ruby => templates!("ruby": "evaluator.rb", "check.rb"),
            Language::CSharp => templates!("csharp": "Evaluator.cs", "Check.cs", "Check.csproj"),
            Language::JavaScript => templates!("javascript": "evaluator.mjs", "check.mjs"),
        }
    }

    /// Why its templates cannot score with `flat`, if they cannot.
    pub(crate) fn obstacle(self, flat: &Flat) -> Option<String> {
        let kinds = flat.linear.iter().map(|table| table.kind.as_str());
        let others = Vec::from_iter(kinds.filter(|kind| !SIMPLE.contains(kind))).join(", ");
        let cause = match (self, flat.game) {
            (Language::C, _) => return None,
            (_, "shogi") => "it is for shogi".to_owned(),
            _ if flat.network.is_some() => "it has a network".to_owned(),
            _ if !others.is_empty() => format!("it has {others}"),
            _ => return None,
        };
        let (name, terms) = (self.name(), SIMPLE[1..].join(", "));
        Some(format!("{cause}, and {name} gets only Othello's patterns and the terms {terms}"))
    }
}
