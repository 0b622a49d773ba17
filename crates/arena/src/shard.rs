use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ArenaError;

/// One of several parts of a job, written `I/N` with `I` from 0. Of a match it has every `N`th pair.
///
/// ```
/// use kifuforge_arena::Shard;
/// assert_eq!("1/4".parse::<Shard>()?.to_string(), "1/4");
/// assert!("4/4".parse::<Shard>().is_err());
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// The one part that is all of the job.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Which part this is, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u64 {
        self.count
    }

    pub(crate) fn has(self, pair: u64) -> bool {
        pair % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Shard, ArenaError> {
        let parse = |(index, count): (&str, &str)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.index < shard.count);
        let reason = || format!("{text:?} is no shard: write I/N, with I from 0 to N - 1");
        shard.ok_or_else(|| ArenaError::settings(reason()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = ArenaError;

    fn try_from(text: String) -> Result<Shard, ArenaError> {
        text.parse()
    }
}
