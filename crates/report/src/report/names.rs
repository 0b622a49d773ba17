//! The one name that each player has on a page.

use kifuforge_arena::{MatchLog, Profile};

use super::training::Training;

/// Each identity with its name. A model goes by its checksum, since its file may have been renamed
/// or replaced since a match.
pub(super) struct Names(Vec<(String, String)>);

impl Names {
    /// A run keeps its name, and any other player has the first that a log gives it.
    pub(super) fn new(runs: &[Training], logs: &[MatchLog]) -> Names {
        let mut names =
            Names(runs.iter().map(|run| (run.digest.to_string(), run.name.into())).collect());
        for Profile { name, identity, .. } in logs.iter().flat_map(|log| &log.plan().players) {
            if names.known(identity).is_some() {
                continue;
            }
            // After a checksum may come what else the player had, such as a book.
            let (first, rest) = identity.split_once(' ').unwrap_or((identity, ""));
            let is_taken = names.0.iter().any(|(_, other)| other == name);
            let is_checksum = first.len() == 64 && first.bytes().all(|it| it.is_ascii_hexdigit());
            let name = match names.known(first) {
                Some(model) if is_checksum && !rest.is_empty() => format!("{model} with a book"),
                _ if is_checksum && is_taken => {
                    format!("another model ({}, then named {name})", &first[..12])
                }
                _ => name.clone(),
            };
            names.0.push((identity.clone(), name));
        }
        names
    }

    pub(super) fn of<'a>(&'a self, player: &'a Profile) -> &'a str {
        self.known(&player.identity).unwrap_or(&player.name)
    }

    pub(super) fn all(&self) -> Vec<&str> {
        self.0.iter().map(|(_, name)| &**name).collect()
    }

    fn known(&self, identity: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == identity).map(|(_, name)| &**name)
    }
}
