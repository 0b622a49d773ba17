//! What every command that plays a match needs: its settings and its progress bar.

use kifuforge_arena::{MatchLog, MatchOptions};

use super::results;
use crate::interrupt::on_ctrl_c;
use crate::options::Options;
use crate::output::{count, note};
use crate::progress::Progress;

/// The depth of a player that is given no limit.
pub(super) const DEFAULT_DEPTH: u32 = 4;

/// So many games with the common options, which Ctrl-C stops in good order.
pub(crate) fn settings(games: u64, options: &Options) -> MatchOptions {
    let mut settings = MatchOptions::games(games);
    (settings.seed, settings.threads) = (options.seed, options.threads());
    settings.stop = on_ctrl_c();
    settings
}

/// Shows a progress bar for the match whose log it is given, until it is dropped.
pub(crate) fn watcher() -> impl FnMut(&MatchLog) {
    let mut bar = None;
    move |log| {
        let begin = || {
            if log.games() > 0 {
                note(format!("resuming after {} games", count(log.games())));
            }
            Progress::new("playing", log.plan().scheduled_games())
        };
        bar.get_or_insert_with(begin).show(log.games(), results::status(log));
    }
}
