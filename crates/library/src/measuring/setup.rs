//! What every job that plays a match needs: openings, settings and progress.

use kifuforge_arena::{MatchLog, MatchOptions, Openings};
use kifuforge_game::Game;
use kifuforge_records::Input;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Kit;
use crate::inputs::Inputs;
use crate::text::{count, counted};

/// The depth of a player that is given no limit.
pub(crate) const DEFAULT_DEPTH: u32 = 4;

/// The games between two players.
pub(crate) const DEFAULT_GAMES: u64 = 1000;

/// The most games of a match with an SPRT, which is meant to end by itself.
pub(super) const DEFAULT_TEST_GAMES: u64 = 40_000;

/// No more random openings are drawn than this, however long a match may become.
const MOST_RANDOM: u64 = 20_000;

/// Short enough to leave a game to play, even the shortest of games.
pub(super) fn default_plies<G: Game>() -> usize {
    (G::PLIES_PER_PHASE + 1).min(8)
}

/// The `given` openings, else the game's own suite, else enough random ones for `games` games.
pub(crate) fn openings<K: Kit>(
    given: Option<&Inputs>,
    games: u64,
    context: &Context,
) -> Result<Openings<K>> {
    match (given, K::OPENINGS) {
        (Some(inputs), _) => read(inputs, context),
        (None, Some(embedded)) => {
            let input = Input::bytes("the embedded openings", embedded.as_bytes());
            Ok(Openings::new(K::formats().read_all(input)?.games))
        }
        (None, None) => {
            let wanted = games.div_ceil(2).min(MOST_RANDOM) as usize;
            Ok(Openings::random(wanted, default_plies::<K>(), context.seed))
        }
    }
}

fn read<K: Kit>(inputs: &Inputs, context: &Context) -> Result<Openings<K>> {
    let mut lines = Vec::new();
    inputs.each(context, &mut |line, _| {
        lines.push(line);
        Ok(())
    })?;
    let openings = Openings::new(lines);
    let file = inputs.name();
    if openings.records().is_empty() {
        let refusal = Error::new(format!("{file} has only finished games"));
        return Err(refusal.hint(format!("`kifuforge openings {file}` cuts them short")));
    }
    for (left_out, reason) in [
        (openings.repeated(), "repeat the position of an earlier one, up to symmetry"),
        (openings.finished(), "are finished games"),
    ] {
        if left_out > 0 {
            context
                .warn(format!("{file}: openings left out as they {reason}: {}", count(left_out)));
        }
    }
    Ok(openings)
}

/// Refuses a match without games, for a job that would come to it only after other work.
pub(crate) fn check_games(games: Option<u64>) -> Result<()> {
    if games == Some(0) { Err(Error::usage("a match needs at least one game")) } else { Ok(()) }
}

/// A match of `games` games, with the seed, the threads and the switch of `context`.
pub(super) fn options(games: u64, context: &Context) -> MatchOptions {
    let mut options = MatchOptions::games(games);
    (options.seed, options.threads) = (context.seed, context.thread_count());
    options.stop = context.stop.clone();
    options
}

/// Tells `context` how the match stands whose log it is given.
pub(super) fn watcher(context: &Context) -> impl FnMut(&MatchLog) {
    let mut scheduled = None;
    move |log| {
        let mut status = counted(log.games(), "game");
        if scheduled.is_none() && log.games() > 0 {
            context.note(format_args!("resuming after {status}"));
        }
        if log.plan().players.len() == 2 && log.games() > 0 {
            status += &format!(", {} Elo", log.pentanomial([0, 1]).strength().elo_text());
        }
        status.extend(log.sprt().map(|state| format!(", LLR {:.2}", state.llr)));
        let total = *scheduled.get_or_insert_with(|| log.plan().scheduled_games());
        context.progress("playing", log.games(), total, status);
    }
}
