//! Groups of flags that several commands share, and the parsers of their values.

pub(crate) mod limits;
pub(crate) mod numbers;
mod per_player;
pub(crate) mod search;
pub(crate) mod setup;
pub(crate) mod sprt;
pub(crate) mod teachers;
pub(crate) mod teaching;

/// Lets a flag that was not given leave a job's default as it is.
pub(crate) trait Maybe: Sized {
    fn maybe<T>(self, flag: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match flag {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Job> Maybe for Job {}

/// The values of a repeatable flag, if it was given.
pub(crate) fn given<T>(values: Vec<T>) -> Option<Vec<T>> {
    (!values.is_empty()).then_some(values)
}
