//! Clocks as GGF writes them: `MAIN/INCREMENT/EXTENSION`, each as `[[HOURS:]MINUTES:]SECONDS`.

use std::time::Duration;

use kifuforge_search::Clock;

/// The clock in a `TI` tag, if it sets a limit. The extension is left unused: a game that needs
/// it counts as lost.
pub(super) fn parse(text: &str) -> Option<Clock> {
    // What follows a comma counts moves.
    let mut parts = text.split('/').map(|part| part.split(',').next().and_then(parse_time));
    let (main, increment) = (parts.next()??, parts.next().flatten().unwrap_or_default());
    (!main.is_zero()).then(|| Clock::new(main, increment))
}

pub(super) fn parse_time(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?);
    let seconds = text.split(':').try_fold(0.0, add)?;
    (0.0..1e9).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

/// The text of a `TI` tag, rounded down to whole seconds: to NTest a point separates days from
/// hours. The main time is at least a second, since zero means no clock.
pub(super) fn write(main: Duration, increment: Duration) -> String {
    let time = |seconds: u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    let main = time(main.as_secs().max(1));
    match increment.as_secs() {
        0 => main,
        seconds => format!("{main}/{}", time(seconds)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_written_in_whole_seconds_and_never_as_zero() {
        let tag = |main, more| write(Duration::from_millis(main), Duration::from_millis(more));
        assert_eq!(tag(61_999, 2_500), "1:01/0:02");
        assert_eq!(tag(300, 100), "0:01");
    }

    #[test]
    fn clocks_are_read_in_every_form_and_nonsense_sets_no_limit() {
        let seconds = |text| parse(text).map(|c| (c.remaining.as_secs(), c.increment.as_secs()));
        assert_eq!(seconds("15:00"), Some((900, 0)));
        assert_eq!(seconds("1:00:30//02:00"), Some((3630, 0)));
        assert_eq!(seconds("300,N0/0:05,1/0"), Some((300, 5)));
        assert_eq!(["", "0", "0:00/0:00", "-5", "inf", "nan", "soon"].map(seconds), [None; 7]);
    }
}
