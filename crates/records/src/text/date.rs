use kifuforge_game::Date;

use super::{known, narrow};
use crate::fault::quoted;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Days from the day 0 of spreadsheets to 1 January 1970.
const SPREADSHEET_EPOCH: u64 = 25_569;
const DAY_SECONDS: u64 = 86_400;

/// A date in any usual spelling, as far as it is certain. What is not gives a doubt.
pub(crate) fn date(text: &str, doubts: &mut Vec<String>) -> Option<Date> {
    let spelled = narrow(known(text)?).to_lowercase();
    if !spelled.contains(|letter: char| matches!(letter, '1'..='9')) {
        return None;
    }
    let (date, problem) = match parse(&spelled) {
        Some(Parsed::Certain(date)) => return Some(date),
        Some(Parsed::Ambiguous(year)) => {
            (Some(year), "is ambiguous: day or month may come first, so only its year is kept")
        }
        None => (None, "cannot be read for certain, and is left out"),
    };
    doubts.push(format!("the date {} {problem}\n  hint: write it as 2024-12-31", quoted(text)));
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
    let number: u64 = text.parse().ok()?;
    let digits = |from: u64, count: u64| (number / from % count) as u8;
    match text.len() {
        5 => from_unix_days(number.checked_sub(SPREADSHEET_EPOCH)?),
        8 => Date::new((number / 10_000) as u16, Some(digits(100, 100)), Some(digits(1, 100))),
        9 | 10 => from_unix_days(number / DAY_SECONDS),
        12 | 13 => from_unix_days(number / 1000 / DAY_SECONDS),
        _ => None,
    }
}

fn from_unix_days(mut days: u64) -> Option<Date> {
    for year in 1970_u16..2100 {
        let february = if year.is_multiple_of(4) { 29 } else { 28 };
        for (month, length) in (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            if days < length {
                return Date::new(year, Some(month), Some(days as u8 + 1));
            }
            days -= length;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, usize) {
        let mut doubts = Vec::new();
        (date(text, &mut doubts).map(|date| date.to_string()).unwrap_or_default(), doubts.len())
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
    fn unknown_parts_are_left_out_without_a_doubt() {
        assert_eq!(read("2026.??.??"), ("2026".to_owned(), 0));
        assert_eq!(read("October 1977"), ("1977-10".to_owned(), 0));
        assert_eq!(read("????.??.??"), (String::new(), 0));
        assert_eq!(read("0.0.0"), (String::new(), 0));
    }

    #[test]
    fn what_is_uncertain_is_doubted_and_not_guessed() {
        assert_eq!(read("01/02/2024"), ("2024".to_owned(), 1));
        assert_eq!(read("01/02/03"), (String::new(), 1));
        assert_eq!(read("2024-13-01"), (String::new(), 1));
    }
}
