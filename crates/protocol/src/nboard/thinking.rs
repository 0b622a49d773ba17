//! The commands that search: `go`, `hint` and `analyze`.

use std::io;

use kifuforge_game::{Game, Recorder, Score};
use kifuforge_othello::{Move, Othello};
use kifuforge_search::{Analysis, BookMove, Certainty, Clock};

use super::notation::{write_move, write_score};
use crate::serving::{Command, Replies, Server};

/// The engine at work on one command.
pub(super) struct Thinker<'a, 'o> {
    pub(super) server: &'a mut Server<Othello>,
    pub(super) command: &'a Command,
    pub(super) out: &'a mut Replies<'o>,
}

impl Thinker<'_, '_> {
    pub(super) fn go(&mut self, game: &Othello, clock: Option<Clock>) -> io::Result<()> {
        let analysis = self.search(game, 1, clock, &[])?;
        let Some(best) = analysis.best() else {
            self.out.say("=== PA")?;
            return self.out.say("status the game is over");
        };
        if analysis.certainty == Certainty::Book {
            self.quote(
                self.server.book().moves(game).iter().filter(|known| known.mv == best.first()),
            )?;
        }
        let score = (analysis.certainty != Certainty::Unscored).then(|| write_score(best.score()));
        let (mv, seconds) = (write_move(best.first()), analysis.elapsed.as_secs_f64());
        self.out.say(format_args!("=== {mv}/{}/{seconds:.3}", score.unwrap_or_default()))
    }

    /// The book's moves, and a search for others if those are too few.
    pub(super) fn hint(&mut self, game: &Othello, lines: usize) -> io::Result<()> {
        if game.outcome().is_some() {
            return self.out.say("status the game is over");
        }
        let (known, lines) = (self.server.book().moves(game), lines.min(game.moves().len()));
        self.out.say("status thinking")?;
        self.quote(known.iter().take(lines))?;
        if known.len() < lines {
            self.search(game, lines, None, &known)?;
        }
        self.out.say("status")
    }

    /// Scores every position of the game, from the last to the first. The score of the later
    /// position replaces the search's opinion of the move that was played.
    ///
    /// The scores are for Black: the GUI plots them unchanged on a graph of Black's lead.
    pub(super) fn analyze(&mut self, history: &Recorder<Othello>) -> io::Result<()> {
        self.out.say("status analysing the game")?;
        let (mut earlier, mut later) = (history.clone(), None::<Score>);
        for turns in (0..=history.turns().len()).rev() {
            earlier.rewind(turns);
            let (game, played) =
                (earlier.game(), history.turns().get(turns).map(|turn| turn.played()));
            let analysis = self.server.think(game, 2, None, self.command, |_| Ok(()))?;
            if self.command.stop.is_requested() {
                break;
            }
            let other = analysis.lines.iter().find(|line| Some(line.first()) != played);
            let best = other.map(|line| line.score()).max(later.map(|score| -score));
            let score = best.or(game.outcome()).unwrap_or_default();
            let for_black = write_score(score.for_side(game.side()));
            self.out.say(format_args!("analysis {turns} {for_black}"))?;
            later = Some(score);
        }
        self.out.say("status")
    }

    /// Searches, and shows each result on the way except for the moves that are `known`.
    fn search(
        &mut self,
        game: &Othello,
        lines: usize,
        clock: Option<Clock>,
        known: &[BookMove<Move>],
    ) -> io::Result<Analysis<Move>> {
        let mut shown = None;
        let analysis = self.server.think(game, lines, clock, self.command, |analysis| {
            show(shown.insert(analysis.clone()), known, self.out)
        })?;
        // An engine need not report its last result, and a search that was cut short may have moved on.
        if analysis.certainty != Certainty::Book
            && shown.is_none_or(|shown| shown.lines != analysis.lines)
        {
            show(&analysis, known, self.out)?;
        }
        Ok(analysis)
    }

    fn quote<'m>(&mut self, mut moves: impl Iterator<Item = &'m BookMove<Move>>) -> io::Result<()> {
        let depth = self.server.book().depth();
        moves.try_for_each(|known| {
            let (mv, value) = (write_move(known.mv), write_score(known.value));
            self.out.say(format_args!("book {mv} {value} {} {depth}", known.results.games))
        })
    }
}

fn show(analysis: &Analysis<Move>, known: &[BookMove<Move>], out: &mut Replies) -> io::Result<()> {
    let depth = match analysis.certainty {
        Certainty::Exact => "100%".into(),
        Certainty::WinDrawLoss => "100%W".into(),
        _ => analysis.depth.to_string(),
    };
    for line in
        analysis.lines.iter().filter(|line| known.iter().all(|known| known.mv != line.first()))
    {
        let moves = String::from_iter(line.moves().iter().copied().map(write_move));
        out.say(format_args!("search {moves} {} 0 {depth}", write_score(line.score())))?;
    }
    out.say(format_args!("nodestats {} {:.3}", analysis.nodes, analysis.elapsed.as_secs_f64()))
}
