//! The options that our engine offers, under the names that other shogi engines have for them.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use kifuforge_search::{Book, Engine, Limits};
use kifuforge_shogi::{EnteringKingRule, Shogi};

use crate::line::{excerpt, first_word};
use crate::serving::Server;

/// An option whose value is a whole number.
struct Spin {
    name: &'static str,
    range: RangeInclusive<usize>,
}

const HASH: Spin = Spin { name: "USI_Hash", range: 1..=1 << 20 };
const THREADS: Spin = Spin { name: "Threads", range: 1..=Limits::MAX_THREADS };
/// No position has more moves than this.
const MULTI_PV: Spin = Spin { name: "MultiPV", range: 1..=600 };
const NETWORK_DELAY: Spin = Spin { name: "NetworkDelay", range: 0..=10_000 };
const MAX_MOVES: Spin = Spin { name: "MaxMovesToDraw", range: 0..=100_000 };
const RESIGN_VALUE: Spin = Spin { name: "ResignValue", range: 0..=NEVER_RESIGN };

const MEGABYTE: usize = 1 << 20;
/// What a searcher's table grows to unless its size is set.
const USUAL_MEGABYTES: usize = 64;
/// No score is as low as minus this.
const NEVER_RESIGN: usize = 99_999;

/// The default comes first.
const RULES: [(&str, EnteringKingRule); 6] = [
    ("CSARule27", EnteringKingRule::Points27),
    ("CSARule27H", EnteringKingRule::Points27Handicap),
    ("CSARule24", EnteringKingRule::Points24),
    ("CSARule24H", EnteringKingRule::Points24Handicap),
    ("TryRule", EnteringKingRule::Try),
    ("NoEnteringKing", EnteringKingRule::None),
];

impl Spin {
    fn offer(&self, default: usize) -> String {
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        format!("option name {name} type spin default {default} min {least} max {most}")
    }

    fn read(&self, value: &str) -> Result<usize, String> {
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        let number = value.parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| format!("{name} is from {least} to {most}, not {value:?}"))
    }
}

/// The options that the server itself has no place for.
pub(super) struct Options {
    pub(super) lines: usize,
    pub(super) uses_book: bool,
    pub(super) entering_king_rule: EnteringKingRule,
    /// The plies after which a game is drawn.
    pub(super) max_moves: Option<usize>,
    /// It resigns at this many hundredths of a pawn below zero.
    pub(super) resign_value: i32,
}

impl Options {
    pub(super) fn new() -> Options {
        Options {
            lines: 1,
            uses_book: true,
            entering_king_rule: RULES[0].1,
            max_moves: None,
            resign_value: NEVER_RESIGN as i32,
        }
    }

    /// The `option` lines. A GUI sends back every value in this order, so `EvalFile` follows `Model`.
    pub(super) fn offers(server: &Server<Shogi>) -> Vec<String> {
        let Limits { table_bytes, overhead, .. } = server.limits;
        let rules = String::from_iter(RULES.map(|(name, _)| format!(" var {name}")));
        let mut offers = vec![
            "option name USI_Ponder type check default false".to_owned(),
            HASH.offer(table_bytes.map_or(USUAL_MEGABYTES, |bytes| bytes.div_ceil(MEGABYTE))),
            THREADS.offer(server.limits.thread_count()),
            MULTI_PV.offer(1),
            "option name USI_OwnBook type check default true".to_owned(),
            "option name BookFile type filename default <empty>".to_owned(),
            NETWORK_DELAY.offer(overhead.unwrap_or(Limits::DEFAULT_OVERHEAD).as_millis() as usize),
            format!("option name EnteringKingRule type combo default {}{rules}", RULES[0].0),
            MAX_MOVES.offer(0),
            RESIGN_VALUE.offer(NEVER_RESIGN),
        ];
        if let Some((model, _)) = &server.loader {
            offers.push(format!("option name Model type filename default {}", excerpt(model)));
            offers.push("option name EvalFile type filename default <empty>".to_owned());
        }
        offers
    }

    /// Carries out `setoption` with these arguments. After an error all is as it was.
    ///
    /// Controllers send options that an engine never offered, so an unknown one is no error.
    pub(super) fn set(&mut self, server: &mut Server<Shogi>, text: &str) -> Result<(), String> {
        let ("name", rest) = first_word(text) else {
            return Err("setoption: name must come first".into());
        };
        let (name, rest) = first_word(rest);
        let (value, rules) = (first_word(rest).1, (self.entering_king_rule, self.max_moves));
        // This is how USI writes a field that was left blank.
        let is_blank = ["", "<empty>"].contains(&value);
        match name.to_ascii_lowercase().as_str() {
            "usi_hash" | "hash" => set_hash(server, HASH.read(value)?)?,
            "threads" | "usi_threads" => server.limits.threads = Some(THREADS.read(value)?),
            "multipv" | "usi_multipv" => self.lines = MULTI_PV.read(value)?,
            "usi_ownbook" | "ownbook" => self.uses_book = switch("USI_OwnBook", value)?,
            "usi_ponder" => _ = switch("USI_Ponder", value)?,
            "bookfile" | "model" | "evalfile" if is_blank => {}
            "bookfile" if value == "no_book" => server.engine.book = Arc::default(),
            "bookfile" => {
                let book =
                    Book::load(Path::new(value)).map_err(|cause| format!("BookFile: {cause}"))?;
                server.engine.book = Arc::new(book);
            }
            "model" | "evalfile" => server.load_model(value)?,
            "networkdelay" => {
                server.limits.overhead =
                    Some(Duration::from_millis(NETWORK_DELAY.read(value)? as u64))
            }
            "enteringkingrule" => self.entering_king_rule = rule(value)?,
            "maxmovestodraw" => {
                self.max_moves = Some(MAX_MOVES.read(value)?).filter(|&plies| plies > 0)
            }
            "resignvalue" => self.resign_value = RESIGN_VALUE.read(value)? as i32,
            _ => {}
        }
        // What the search remembers holds only under the old rules.
        if rules != (self.entering_king_rule, self.max_moves) {
            server.new_game();
        }
        Ok(())
    }
}

fn set_hash(server: &mut Server<Shogi>, megabytes: usize) -> Result<(), String> {
    let mut limits = server.limits.clone();
    limits.table_bytes = Some(megabytes.saturating_mul(MEGABYTE));
    let refusal = |_| format!("USI_Hash: the system cannot give {megabytes} MB");
    server.engine.allocate(&limits).map_err(refusal)?;
    server.limits = limits;
    Ok(())
}

fn switch(name: &str, value: &str) -> Result<bool, String> {
    value
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| format!("{name} is true or false, not {value:?}"))
}

fn rule(value: &str) -> Result<EnteringKingRule, String> {
    let found = RULES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    let names = || RULES.map(|(name, _)| name).join(", ");
    found
        .map(|(_, rule)| rule)
        .ok_or_else(|| format!("EnteringKingRule is one of {}, not {value:?}", names()))
}
