use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Adjudication, Match, Shard, Sprt};

use crate::cli::failure::Result;
use crate::cli::flags::limits::LimitFlags;
use crate::cli::flags::numbers::{from_one, margin_and_moves};
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::per_player::Letter;
use crate::cli::flags::setup::SetupFlags;
use crate::cli::flags::sprt::{TestFlags, parse_sprt};
use crate::cli::options::Options;
use crate::cli::output::Printer;

const AFTER_HELP: &str = "\
A PLAYER is a model file, a folder that `ship` wrote, default, random, a built-in player (squares,
classic, material, minimax), or an outside engine: nboard:COMMAND, gtp:COMMAND, usi:COMMAND. Without
a limit it searches to depth 4. A limit or a setting is for all players, or for the one whose
letter precedes it.

Examples:
  kifuforge match my.kfm classic --depth 4 --games 1000
  kifuforge match new.kfm old.kfm --sprt 0,20 --log new-old.jsonl
  kifuforge match default default --depth a=6 --depth b=4
  kifuforge match default 'nboard:./engine' --folder b=engines/other --save games.ggf
  kifuforge match default default --time 0.1 --search-threads a=2
  kifuforge match classic random squares default";

/// Play players against each other, and say how sure the result is
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct MatchArgs {
    /// A and B, or three or more for a round robin
    #[arg(value_name = "PLAYER", required = true, num_args = 2..=26)]
    players: Vec<String>,
    /// Games between each two players [default: 1000; under --sprt, at most 40000]
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    games: Option<u64>,
    /// Play each of these openings with both colours [default: the game's own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Write each finished pair here. The same command then resumes, and so does one with more players
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the games here, in the format that the extension names, or else as transcripts
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play only part I of N, counted from 0; `merge` joins the logs
    #[arg(long, value_name = "I/N", requires = "log", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Stop once it is clear whether A leads by LO or by HI normalised Elo
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// End a game once both players give one side a lead of MARGIN, in the game's unit, for MOVES moves each
    #[arg(long, value_name = "MARGIN,MOVES", value_parser = margin_and_moves)]
    adjudicate_win: Option<(f32, u32)>,
    /// Call a game drawn once both players' scores are within MARGIN of 0 for MOVES moves each
    #[arg(long, value_name = "MARGIN,MOVES", value_parser = margin_and_moves)]
    adjudicate_draw: Option<(f32, u32)>,
    /// Adjudicate no draw before this ply [default: 0]
    #[arg(long, value_name = "PLY", requires = "adjudicate_draw")]
    draw_from: Option<usize>,
    /// This player's --time follows what its opponent really uses, so that both use the same
    #[arg(long, value_name = "LETTER")]
    equal_time: Option<Letter>,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

impl MatchArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let mut players =
            self.setup.players(&self.players, self.limits.limits(self.players.len())?)?;
        if let Some(letter) = self.equal_time {
            let place = letter.place_among(players.len())?;
            players[place] = players[place].clone().equal_time(true);
        }
        let from_ply = self.draw_from.unwrap_or(0);
        let adjudication = Adjudication::default()
            .maybe(self.adjudicate_win, |rules, (margin, moves)| rules.win(margin, moves))
            .maybe(self.adjudicate_draw, |rules, (margin, moves)| {
                rules.draw(margin, moves, from_ply)
            });
        let games = Match::round_robin(players)
            .adjudication(adjudication)
            .maybe(self.games, Match::games)
            .maybe(self.openings, Match::openings)
            .maybe(self.test.refine(self.sprt)?, Match::sprt)
            .maybe(self.log, Match::log)
            .maybe(self.shard, Match::shard)
            .maybe(self.save.as_ref(), Match::save)
            .context(options.context());
        options.printer().maybe(self.save.as_deref(), Printer::beside).show(games.play())
    }
}
