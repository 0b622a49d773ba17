use std::fmt;

use crate::Side;

/// What a record says about a game besides its moves and its result.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// Who played Black.
    pub black: Participant,
    /// Who played White.
    pub white: Participant,
    /// The tournament or server.
    pub event: Option<String>,
    /// When the game was played.
    pub date: Option<Date>,
    /// Remarks on the game, in the order of its turns.
    pub comments: Vec<Comment>,
    /// Further facts, by name, that a format may write out again.
    pub tags: Vec<(String, String)>,
}

impl Info {
    /// Who played `side`.
    pub fn player(&self, side: Side) -> &Participant {
        match side {
            Side::Black => &self.black,
            Side::White => &self.white,
        }
    }

    /// Who played `side`, to fill in.
    pub fn player_mut(&mut self, side: Side) -> &mut Participant {
        match side {
            Side::Black => &mut self.black,
            Side::White => &mut self.white,
        }
    }
}

/// A player as a record names them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Participant {
    /// The name, as written.
    pub name: Option<String>,
    /// The rating at the time of the game.
    pub rating: Option<f32>,
}

/// A remark in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment {
    /// How many turns, passes included, come before it.
    pub after_turns: usize,
    /// The remark.
    pub text: String,
}

impl Comment {
    /// A comment that follows the first `after_turns` turns.
    pub fn new(after_turns: usize, text: impl Into<String>) -> Comment {
        Comment { after_turns, text: text.into() }
    }
}

/// A date, as exact as the record had it.
///
/// ```
/// use kifuforge_game::Date;
/// assert_eq!(Date::new(1977, Some(10), None).unwrap().to_string(), "1977-10");
/// assert_eq!(Date::new(1977, Some(13), None), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The date, unless a part is out of range or a day comes without its month.
    ///
    /// Any month may have 31 days here, because stored datasets can hold such dates.
    pub fn new(year: u16, month: Option<u8>, day: Option<u8>) -> Option<Date> {
        let valid = (1..=9999).contains(&year)
            && month.is_none_or(|month| (1..=12).contains(&month))
            && day.is_none_or(|day| month.is_some() && (1..=31).contains(&day));
        valid.then_some(Date { year, month, day })
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        self.day
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}
