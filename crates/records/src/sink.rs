use kifuforge_game::{Game, ScoredPosition};

use crate::draft::Draft;
use crate::error::{Halt, Reading};
use crate::walk::Companions;
use crate::{Collector, Fault, Place, Reject, Warning};

/// Where the reader of one file puts its games and scored positions. It numbers them.
pub(crate) struct Sink<'a, G: Game> {
    collector: &'a mut dyn Collector<G>,
    pub(crate) companions: Companions<'a>,
    place: Place,
    games: usize,
    scored: usize,
    has_unfinished: bool,
}

impl<'a, G: Game> Sink<'a, G> {
    pub(crate) fn new(
        file: &str,
        collector: &'a mut dyn Collector<G>,
        companions: Companions<'a>,
    ) -> Self {
        Sink {
            collector,
            companions,
            place: Place::file(file),
            games: 0,
            scored: 0,
            has_unfinished: false,
        }
    }

    /// The next game of the file, good or bad, and the line on which it begins.
    pub(crate) fn game(&mut self, line: Option<usize>, game: Result<Draft<G>, Fault>) -> Reading {
        self.games += 1;
        (self.place.game, self.place.line) = (Some(self.games), line);
        let mut warnings = Vec::new();
        let record = game.and_then(|mut draft| {
            warnings = draft.take_warnings();
            draft.finish()
        });
        for message in warnings {
            let place = self.place.clone();
            Halt::unless_continued(self.collector.warn(Warning { place, message }))?;
        }
        Halt::unless_continued(match record {
            Ok(record) => {
                self.has_unfinished |= !record.is_finished();
                self.collector.game(record, &self.place)
            }
            Err(fault) => self.collector.reject(Reject { place: self.place.clone(), fault }),
        })
    }

    /// The next scored position of the file, good or bad, and its line if the file is text.
    pub(crate) fn scored(
        &mut self,
        line: Option<usize>,
        scored: Result<ScoredPosition<G>, Fault>,
    ) -> Reading {
        self.scored += 1;
        (self.place.game, self.place.line) = (None, line);
        self.place.record = line.is_none().then_some(self.scored);
        Halt::unless_continued(match scored {
            Ok(scored) => self.collector.scored(scored, &self.place),
            Err(fault) => self.collector.reject(Reject { place: self.place.clone(), fault }),
        })
    }

    /// The next game of a file of training data, and its `positions`. The collector gets either.
    pub(crate) fn scored_game(
        &mut self,
        game: Draft<G>,
        positions: Vec<ScoredPosition<G>>,
    ) -> Reading {
        if self.collector.wants_games() {
            return self.game(None, Ok(game));
        }
        self.games += 1;
        self.place.game = Some(self.games);
        let mut positions = positions.into_iter();
        Halt::unless_continued(
            positions.try_for_each(|one| self.collector.scored(one, &self.place)),
        )
    }

    /// Whether the file has had neither a game nor a scored position yet, good or bad.
    pub(crate) fn is_unused(&self) -> bool {
        self.games + self.scored == 0
    }

    /// Like [`Sink::game`], for a game with no mark of its end, in which the file ends mid-line.
    ///
    /// If it is the only unfinished game of several, the file was cut.
    pub(crate) fn open_ended_game(
        &mut self,
        line: usize,
        game: Result<Draft<G>, Fault>,
    ) -> Reading {
        let stands_out = self.games >= 2 && !self.has_unfinished;
        let is_cut = stands_out && game.as_ref().is_ok_and(|draft| !draft.is_over());
        self.game(Some(line), if is_cut { Err(Fault::cut()) } else { game })
    }

    /// Whether the file has had a game yet, good or bad.
    pub(crate) fn has_games(&self) -> bool {
        self.games > 0
    }

    pub(crate) fn warn(&mut self, line: Option<usize>, message: impl ToString) -> Reading {
        let place = Place { game: None, line, record: None, ..self.place.clone() };
        Halt::unless_continued(self.collector.warn(Warning { place, message: message.to_string() }))
    }
}
