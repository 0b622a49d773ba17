use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Whole numbers from one to another, both included. Either end may be left open.
///
/// ```
/// use kifuforge_dataset::Span;
/// assert!("2000-2010".parse::<Span>()?.contains(2010));
/// assert!("2000-".parse::<Span>()?.contains(2024));
/// assert!(!"2005".parse::<Span>()?.contains(2006));
/// # Ok::<(), kifuforge_dataset::SpanError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    first: usize,
    last: Option<usize>,
}

/// Why a text is no [`Span`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no range: write 10-20, 10-, -20 or 15, with the lower end first")]
pub struct SpanError(String);

impl Span {
    /// Whether `number` lies within.
    pub fn contains(self, number: usize) -> bool {
        self.first <= number && self.last.is_none_or(|last| number <= last)
    }
}

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Span, SpanError> {
        let error = || SpanError(text.to_owned());
        let end = |end: &str| match end.trim() {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| error()),
        };
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (end(first)?, end(last)?) {
            (None, None) => Err(error()),
            (Some(first), Some(last)) if last < first => Err(error()),
            (first, last) => Ok(Span { first: first.unwrap_or(0), last }),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-", self.first)?;
        self.last.map_or(Ok(()), |last| write!(f, "{last}"))
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Span, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a number, or a range such as \"10-20\"")]
        enum Written {
            One(usize),
            Range(String),
        }
        match Written::deserialize(deserializer)? {
            Written::One(number) => Ok(Span { first: number, last: Some(number) }),
            Written::Range(text) => text.parse().map_err(de::Error::custom),
        }
    }
}
