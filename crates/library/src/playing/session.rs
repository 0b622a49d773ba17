//! A [`LiveGame`] in the types of its game.

use std::path::{Path, PathBuf};

use kifuforge_arena::{Choice, Player};
use kifuforge_game::{Record, Recorder, Side, Turn, Verdict};
use kifuforge_search::{Certainty, Engine, Limits, Line};

use super::live_game::{Board, GameSummary, LiveGame, Sealed};
use super::notation::{moves_text, score_text, verdict_text};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{lies_in, saving};
use crate::games::{GameName, Kit};

/// The most moves of a line that are worth showing.
const LINE_PLIES: usize = 10;

pub(super) struct Computer<K: Kit> {
    pub(super) name: String,
    pub(super) player: Box<dyn Player<K>>,
    pub(super) limits: Limits,
}

pub(super) struct Session<K: Kit> {
    /// Who plays each side, unless a person does.
    pub(super) computers: [Option<Computer<K>>; 2],
    pub(super) history: Recorder<K>,
    /// The record that the game was loaded from, whose facts are kept.
    pub(super) loaded: Option<Record<K>>,
    /// It is no player's engine, so asking it changes no game.
    pub(super) adviser: Box<dyn Engine<K>>,
    pub(super) adviser_limits: Limits,
    /// The file that the game came from.
    pub(super) source: Option<PathBuf>,
    /// The files that it has been saved to.
    pub(super) saved: Vec<PathBuf>,
    pub(super) resigned: Option<Side>,
    pub(super) context: Context,
}

impl<K: Kit> Session<K> {
    fn outcome(&self) -> Option<Verdict> {
        let is_too_long = self.history.game().ply() >= K::PLY_LIMIT;
        let given_up = self.resigned.map(|side| Verdict::Win(!side));
        Verdict::of(self.history.game()).or(given_up).or(is_too_long.then_some(Verdict::DRAW))
    }

    fn check_goes_on(&self) -> Result<()> {
        self.outcome().map_or(Ok(()), |_| Err(Error::usage("the game is over")))
    }

    fn record(&self) -> Record<K> {
        let moves = || self.history.turns().iter().map(Turn::played);
        let mut record = match &self.loaded {
            Some(loaded) if self.resigned.is_none() && loaded.moves().eq(moves()) => loaded.clone(),
            _ => self.history.clone().finish(self.outcome()),
        };
        if let Some(loaded) = &self.loaded {
            record.info = loaded.info.clone();
        }
        for side in Side::BOTH {
            record.info.player_mut(side).name.get_or_insert_with(|| self.name(side).to_owned());
        }
        record
    }
}

impl<K: Kit> Sealed for Session<K> {}

impl<K: Kit> LiveGame for Session<K> {
    fn name(&self, side: Side) -> &str {
        self.computers[side.index()].as_ref().map_or("human", |computer| &computer.name)
    }

    fn is_human(&self, side: Side) -> bool {
        self.computers[side.index()].is_none()
    }

    fn side(&self) -> Side {
        self.history.game().side()
    }

    fn board(&self) -> Board {
        let game = self.history.game();
        let legal = game.moves().filter(|_| K::MARKS_LEGAL_MOVES).filter_map(K::target).collect();
        let last = self.history.turns().iter().map(Turn::played).rfind(|&mv| Some(mv) != K::PASS);
        Board {
            columns: K::COLUMNS,
            rows: K::ROWS,
            grid: game.grid(),
            legal,
            last: last.and_then(K::target),
        }
    }

    fn legal_moves(&self) -> Vec<String> {
        let moves = self.history.game().moves().filter(|&mv| Some(mv) != K::PASS);
        moves.map(|mv| mv.to_string()).collect()
    }

    fn pass_if_forced(&mut self) -> bool {
        K::PASS.is_some_and(|pass| self.history.must_pass() && self.history.play(pass).is_ok())
    }

    fn play(&mut self, text: &str) -> Result<()> {
        self.check_goes_on()?;
        let mv: K::Move = text.parse()?;
        self.history.play(mv).map(drop).map_err(|error| Error::new(format!("{mv} {}", error.cause)))
    }

    fn think(&mut self) -> Result<String> {
        self.check_goes_on()?;
        let side = self.side();
        if self.pass_if_forced() {
            return Ok(format!("{side} has no move and passes."));
        }
        let Some(Computer { name, player, limits }) = &mut self.computers[side.index()] else {
            return Err(Error::usage(format!("a person plays {side}")));
        };
        let choice =
            player.choose(&self.history, limits).map_err(|fault| Error::new(fault).at(name))?;
        let Choice::Move(mv, score) = choice else {
            self.resign();
            return Ok(format!("{side} resigns."));
        };
        self.history.play(mv)?;
        let score = score.map(|score| format!(" ({})", score_text::<K>(score)));
        Ok(format!("{side} plays {mv}{}", score.unwrap_or_default()))
    }

    fn resign(&mut self) {
        self.resigned = Some(self.side());
    }

    fn undo(&mut self) -> Result<()> {
        let first = K::from_position(self.history.start()).side();
        let own = self.history.turns().iter().enumerate().rposition(|(index, turn)| {
            Some(turn.played()) != K::PASS
                && self.is_human(if index % 2 == 0 { first } else { !first })
        });
        self.history
            .rewind(own.ok_or_else(|| Error::usage("there is no move of yours to take back"))?);
        self.resigned = None;
        Ok(())
    }

    fn analyse(&mut self, lines: usize) -> String {
        let game = self.history.game();
        if game.outcome().is_some() {
            return "The game is over.".into();
        }
        self.adviser_limits.lines = Some(lines.min(game.moves().len()));
        let analysis = self.adviser.analyse(game, &self.adviser_limits);
        let basis = match analysis.certainty {
            Certainty::Exact => "with perfect play".into(),
            Certainty::WinDrawLoss => "solved for the winner".into(),
            Certainty::Unscored => "at random".into(),
            _ => format!("at depth {}", analysis.depth),
        };
        let row = |line: &Line<K::Move>| {
            let rest = moves_text::<K>(line.moves().iter().copied().take(LINE_PLIES).skip(1));
            let row =
                format!("\n  {:<5} {:>7}  {rest}", line.first(), score_text::<K>(line.score()));
            row.trim_end().to_owned()
        };
        format!(
            "For {}, {basis}:{}",
            game.side(),
            String::from_iter(analysis.lines.iter().map(row))
        )
    }

    fn verdict(&self) -> Option<String> {
        Some(verdict_text(self.outcome()?, self.history.game()))
    }

    fn save(&mut self, file: &Path) -> Result<&'static str> {
        let (game, save) =
            (GameName::of::<K>(), |file: &Path| saving::save(&[self.record()], file));
        if self.saved.iter().any(|own| lies_in(own, file)) {
            return save(file).map(|()| saving::format_of(file, game));
        }
        let is_source = self.source.as_ref().is_some_and(|source| lies_in(source, file));
        if !is_source && file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            let refusal = Error::new(format!("{} exists already", file.display()));
            return Err(refusal.hint("choose another name, or --load it"));
        }
        // The source may hold more than the game, such as variations.
        saving::claim(file, game, &[], &self.context)?.replace(save)?;
        self.saved.push(file.to_owned());
        Ok(saving::format_of(file, game))
    }

    fn summary(&self) -> GameSummary {
        let record = self.record();
        GameSummary {
            moves: record.moves().map(|mv| mv.to_string()).collect(),
            position: record.end().position().to_string(),
            finished: record.verdict().is_some(),
            winner: record.verdict().and_then(Verdict::winner),
            margin: match record.verdict() {
                Some(Verdict::Margin(for_black)) => Some(K::UNIT.of(for_black)),
                _ => None,
            },
        }
    }
}
