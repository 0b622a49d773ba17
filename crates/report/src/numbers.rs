//! Numbers as the pages write them.

use kifuforge_game::Unit;

/// `131,737`.
pub(crate) fn count(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

/// `1 game`, `2,000 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A `number` with the name of its unit, which is in the singular after a plain 1.
pub(crate) fn amount(number: f32, unit: Unit) -> String {
    let singular = unit.name().strip_suffix('s').filter(|_| number == 1.0);
    format!("{number} {}", singular.unwrap_or(unit.name()))
}

/// `1.5M`, for an axis.
pub(crate) fn brief(number: f64) -> String {
    let (size, letter) = match number {
        1e6.. => (1e6, "M"),
        1e3.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    format!("{}{letter}", plain(number / size))
}

/// Up to three decimals, without trailing zeros.
pub(crate) fn plain(number: f64) -> String {
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// A share as `52.9%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A share as `50%` or `52.5%`, for an axis.
pub(crate) fn plain_percent(share: f64) -> String {
    percent(share).replace(".0%", "%")
}

/// With a true minus or a plus, and no sign where it rounds to zero.
pub(crate) fn signed(number: f32, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs());
    let is_zero = size.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    let sign = if number < 0.0 { "−" } else { "+" };
    if is_zero { size } else { format!("{sign}{size}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_people_read_them() {
        assert_eq!([count(0), count(1_002_003)], ["0", "1,002,003"]);
        assert_eq!([brief(500.0), brief(1500.0), brief(2e7)], ["500", "1.5k", "20M"]);
        assert_eq!([signed(-0.04, 1), signed(-1.26, 1), signed(2.0, 0)], ["0.0", "−1.3", "+2"]);
        assert_eq!([plain(-0.0), plain(0.1 + 0.2), percent(0.5294)], ["0", "0.3", "52.9%"]);
    }

    #[test]
    fn a_count_agrees_with_its_noun() {
        assert_eq!([counted(1, "game"), counted(1000, "game")], ["1 game", "1,000 games"]);
        let points = Unit::new("points", 1);
        assert_eq!([amount(1.0, points), amount(0.5, points)], ["1 point", "0.5 points"]);
    }
}
