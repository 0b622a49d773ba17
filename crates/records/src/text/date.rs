use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use kifuforge_game::Date;

use super::values::{known, narrow};
use crate::fault::quoted;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Days from the day 0 of spreadsheets to 1 January 1970.
const SPREADSHEET_EPOCH: i64 = 25_569;
const DAY_SECONDS: i64 = 86_400;

/// A date in any usual spelling, as far as it is certain. The rest gives a warning.
pub(crate) fn date(text: &str, warnings: &mut Vec<String>) -> Option<Date> {
    let spelled = narrow(known(text)?).to_lowercase();
    if !spelled.contains(|letter: char| matches!(letter, '1'..='9')) {
        return None;
    }
    let (date, problem) = match parse(&spelled) {
        Some(Parsed::Certain(date)) if exists(date) => return Some(date),
        Some(Parsed::Certain(_)) => (None, "does not exist, and is left out"),
        Some(Parsed::Ambiguous(year)) => {
            (Some(year), "is ambiguous: day or month may come first, so only its year is kept")
        }
        None => (None, "cannot be read for certain, and is left out"),
    };
    warnings.push(format!("the date {} {problem}\n  hint: write it as 2024-12-31", quoted(text)));
    date
}

enum Parsed {
    Certain(Date),
    /// Just the year.
    Ambiguous(Date),
}

fn parse(text: &str) -> Option<Parsed> {
    if let Some(date) = from_one_number(text) {
        return Some(Parsed::Certain(date));
    }
    let parts = parts(text);
    let year_place = parts.iter().position(|part| part.len() == 4)?;
    let year = parts[year_place].parse().ok()?;
    let part = |place: usize| parts.get(place)?.parse::<u8>().ok().filter(|&part| part != 0);
    let (month, day) = match (named_month(text), year_place) {
        (Some(month), _) => (Some(month), part(usize::from(year_place == 0))),
        (None, 0) => (part(1), part(1).and(part(2))),
        (None, 1) => (part(0), None),
        (None, 2) => match (part(0), part(1)) {
            (Some(one), Some(other)) if one != other && one.max(other) <= 12 => {
                return Date::new(year, None, None).map(Parsed::Ambiguous);
            }
            (Some(one), Some(other)) => (Some(one.min(other)), Some(one.max(other))),
            _ => (None, None),
        },
        _ => return None,
    };
    Date::new(year, month, day).map(Parsed::Certain)
}

/// The runs of digits or question marks, without those of a time of day or a time zone.
fn parts(text: &str) -> Vec<&str> {
    let words = text.split([' ', '_', 't']).filter(|word| !word.contains([':', '+']));
    let runs =
        words.flat_map(|word| word.split(|sign: char| !sign.is_ascii_digit() && sign != '?'));
    runs.filter(|run| !run.is_empty()).collect()
}

fn named_month(text: &str) -> Option<u8> {
    let month = |word: &str| (1..).zip(MONTHS).find(|(_, name)| word.starts_with(name));
    text.split(|letter: char| !letter.is_alphabetic()).find_map(month).map(|(number, _)| number)
}

/// `20241231`, a spreadsheet's count of days, or Unix time in seconds or milliseconds.
fn from_one_number(text: &str) -> Option<Date> {
    let number: i64 = text.parse().ok().filter(|&number| number >= 0)?;
    let digits = |from: i64, count: i64| (number / from % count) as u8;
    match text.len() {
        5 => from_unix_seconds((number - SPREADSHEET_EPOCH) * DAY_SECONDS),
        8 => Date::new((number / 10_000) as u16, Some(digits(100, 100)), Some(digits(1, 100))),
        9 | 10 => from_unix_seconds(number),
        12 | 13 => from_unix_seconds(number / 1000),
        _ => None,
    }
}

fn from_unix_seconds(seconds: i64) -> Option<Date> {
    let date = Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?).date();
    let known = Date::new(date.year() as u16, Some(date.month() as u8), Some(date.day() as u8));
    known.filter(|_| (1970..2100).contains(&date.year()))
}

/// Whether the calendar has `date`. [`Date`] itself allows any day up to the 31st.
fn exists(date: Date) -> bool {
    let (month, day) = (date.month().unwrap_or(1), date.day().unwrap_or(1));
    civil::Date::new(date.year() as i16, month as i8, day as i8).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, usize) {
        let mut warnings = Vec::new();
        (date(text, &mut warnings).map(|date| date.to_string()).unwrap_or_default(), warnings.len())
    }

    #[test]
    fn the_usual_spellings_give_one_date() {
        let spellings = "2019.03.14|2019/3/14|14.03.2019|3/14/2019 9:12 PM|20190314|14-Mar-2019|\
            March 14th, 2019|2019年3月14日|２０１９－０３－１４|2019-03-14T09:12:40.000Z|43538|\
            2019.03.14_09:16:41.MDT|Thu Mar 14 09:12:40 GMT+01:00 2019|1552554760|1552554760000";
        for text in spellings.split('|') {
            assert_eq!(read(text), ("2019-03-14".to_owned(), 0), "{text}");
        }
    }

    #[test]
    fn unknown_parts_are_left_out_without_a_warning() {
        assert_eq!(read("2026.??.??"), ("2026".to_owned(), 0));
        assert_eq!(read("October 1977"), ("1977-10".to_owned(), 0));
        assert_eq!(read("????.??.??"), (String::new(), 0));
        assert_eq!(read("0.0.0"), (String::new(), 0));
    }

    #[test]
    fn a_day_that_the_calendar_lacks_is_refused() {
        for text in
            ["2024-02-31", "31.02.2024", "31 Feb 2024", "20230229", "1900/2/29", "4/31/2020"]
        {
            assert_eq!(read(text), (String::new(), 1), "{text}");
        }
        assert_eq!(read("2000-02-29"), ("2000-02-29".to_owned(), 0));
    }

    #[test]
    fn what_is_uncertain_is_warned_of_and_not_guessed() {
        assert_eq!(read("01/02/2024"), ("2024".to_owned(), 1));
        assert_eq!(read("01/02/03"), (String::new(), 1));
        assert_eq!(read("2024-13-01"), (String::new(), 1));
    }
}
