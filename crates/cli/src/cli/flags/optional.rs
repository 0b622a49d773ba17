//! Flags that need not be given.

/// Lets a flag that was not given leave a job's default as it is.
pub trait Maybe: Sized {
    /// Calls `set` with the `flag`, if there is one.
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
