//! The rows of a table of positions: each position before a turn, and each lone or scored one.

use kifuforge_dataset::Ingester;
use kifuforge_game::{Record, ScoredPosition};

use crate::context::Context;
use crate::error::Result;
use crate::games::Kit;
use crate::inputs::{Entry, Inputs, note_duplicates};

/// Takes the game as it stands, what is known of its position, and the number of its record from 0.
type Take<'a, K> = &'a mut dyn FnMut(&K, ScoredPosition<K>, Option<usize>) -> Result<()>;

/// Gives `take` the rows in the order of the `inputs`. Duplicate games are merged, but positions
/// never are.
pub(crate) fn each_row<K: Kit>(inputs: &Inputs, context: &Context, take: Take<K>) -> Result<()> {
    let (mut rows, merges) = (Rows { take, context, games: 0 }, !inputs.are_one_dataset());
    // The games since the last position, which wait for their duplicates.
    let (mut waiting, mut duplicates) = (None::<Ingester<K>>, 0);
    inputs.each_entry::<K>(context, &mut |entry, _| match entry {
        Entry::Game(record) if merges && !record.turns().is_empty() => {
            duplicates +=
                usize::from(!(K::stages().ingest)(waiting.get_or_insert_default(), record));
            Ok(())
        }
        Entry::Game(record) => rows.flush(waiting.take()).and_then(|()| rows.of_game(&record)),
        Entry::Scored(scored) => {
            context.check_cancelled()?;
            rows.flush(waiting.take()).and_then(|()| (rows.take)(&scored.game(), scored, None))
        }
    })?;
    note_duplicates(duplicates, context);
    rows.flush(waiting)
}

struct Rows<'a, K: Kit> {
    take: Take<'a, K>,
    context: &'a Context,
    games: usize,
}

impl<K: Kit> Rows<'_, K> {
    fn flush(&mut self, waiting: Option<Ingester<K>>) -> Result<()> {
        let Some(games) = waiting.map(Ingester::finish) else { return Ok(()) };
        games.records().try_for_each(|record| self.of_game(&record))
    }

    fn of_game(&mut self, record: &Record<K>) -> Result<()> {
        self.context.check_cancelled()?;
        let (number, mut game) = (Some(self.games), K::from_position(record.start()));
        self.games += 1;
        // A suite has positions and no moves.
        if record.turns().is_empty() {
            return (self.take)(&game, ScoredPosition::all_of(record)[0], number);
        }
        for turn in record.turns() {
            let mut scored = ScoredPosition::of_game(&game, record.verdict());
            (scored.taught, scored.label) = (turn.taught(), turn.label);
            (self.take)(&game, scored, number)?;
            game.play(turn.played());
        }
        Ok(())
    }
}
