//! Reads the numbers that flags take. Each refusal says what was expected.

use std::ops::RangeBounds;
use std::str::FromStr;
use std::time::Duration;

use kifuforge_library::{Clock, Limits};

type Parsed<T> = Result<T, &'static str>;

/// A count or a limit, of which 0 would make no sense.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FromOne<T>(pub(crate) T);

impl<T: FromStr + PartialOrd + From<u8>> FromStr for FromOne<T> {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        from_one(text).map(FromOne)
    }
}

/// The threads of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads(pub(crate) usize);

impl FromStr for Threads {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        within(text, 1..=Limits::MAX_THREADS)
            .map(Threads)
            .ok_or("expected a whole number from 1 to 1024")
    }
}

/// A time above zero, in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seconds(pub(crate) Duration);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let time = seconds(text).ok().filter(|time| !time.is_zero());
        time.map(Seconds).ok_or("expected seconds above 0")
    }
}

/// A clock as `MAIN`, `MAIN+INCREMENT` or `MAIN/BYOYOMI`, in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeControl(pub(crate) Clock);

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let (rest, byoyomi) = text.split_once('/').unwrap_or((text, "0"));
        let (main, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let read = || {
            let mut clock = Clock::new(seconds(main).ok()?, seconds(increment).ok()?);
            clock.byoyomi = seconds(byoyomi).ok()?;
            (!(clock.remaining + clock.byoyomi).is_zero()).then_some(TimeControl(clock))
        };
        read().ok_or("expected seconds, as in 60, 10+0.1 (increment) or 0/1 (byoyomi)")
    }
}

pub(crate) fn from_one<T: FromStr + PartialOrd + From<u8>>(text: &str) -> Parsed<T> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && text.parse::<T>().is_err() {
        return Err("that is too large");
    }
    within(text, T::from(1)..).ok_or("expected a whole number from 1 up")
}

pub(crate) fn from_two(text: &str) -> Parsed<u32> {
    within(text, 2..).ok_or("expected a whole number from 2 up")
}

pub(crate) fn from_zero(text: &str) -> Parsed<f32> {
    within(text, 0.0..).ok_or("expected a number from 0 up")
}

pub(crate) fn above_zero(text: &str) -> Parsed<f32> {
    within(text, 1e-3..1e6).ok_or("expected a number above 0")
}

pub(crate) fn chance(text: &str) -> Parsed<f64> {
    within(text, 0.0..=1.0).ok_or("expected a number from 0 to 1")
}

pub(crate) fn seconds(text: &str) -> Parsed<Duration> {
    within(text, 0.0..1e9).map(Duration::from_secs_f64).ok_or("expected seconds from 0 up")
}

pub(crate) fn minutes(text: &str) -> Parsed<Duration> {
    text.parse().map(|Seconds(time)| 60 * time).map_err(|_| "expected minutes above 0")
}

/// `LEAST-MOST`, or one count for both.
pub(crate) fn least_to_most(text: &str) -> Parsed<(usize, usize)> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = within(least, ..).and_then(|least| Some((least, within(most, least..=1000)?)));
    range.ok_or("expected a count up to 1000, or a range such as 2-14")
}

/// `MARGIN,MOVES`.
pub(crate) fn margin_and_moves(text: &str) -> Parsed<(f32, u32)> {
    let read = |(margin, moves): (&str, &str)| {
        Some((within(margin.trim(), 0.0..1e6)?, within(moves.trim(), 1..)?))
    };
    text.split_once(',').and_then(read).ok_or("expected a margin and a number of moves, as in 20,3")
}

fn within<T: FromStr + PartialOrd>(text: &str, range: impl RangeBounds<T>) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_whole_and_above_zero() {
        assert_eq!(from_one::<u16>("12"), Ok(12));
        assert_eq!(from_one::<u16>("70000"), Err("that is too large"));
        for text in ["0", "-1", "1.5", "many", ""] {
            assert_eq!(from_one::<u16>(text), Err("expected a whole number from 1 up"));
        }
    }

    #[test]
    fn a_range_rises() {
        let ranges = ["2-14", "3", "14-2", "0-1001"].map(|text| least_to_most(text).ok());
        assert_eq!(ranges, [Some((2, 14)), Some((3, 3)), None, None]);
    }

    #[test]
    fn a_clock_has_an_increment_or_a_byoyomi_and_some_time() {
        let clock = |text: &str| text.parse().map(|TimeControl(clock)| clock).ok();
        assert_eq!(clock("10+0.5").unwrap().increment, Duration::from_millis(500));
        assert_eq!(clock("0/1").unwrap().byoyomi, Duration::from_secs(1));
        assert_eq!(["0", "0+1", "-1", "nan", "1e30", "1+"].map(clock), [None; 6]);
    }
}
