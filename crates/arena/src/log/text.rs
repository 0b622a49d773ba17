//! A log as JSON lines: the plan, and then a line for each pair.

use std::io::{self, Write};
use std::path::Path;

use kifuforge_store::{FileError, FormatError};
use serde::{Deserialize, Serialize};

use super::match_log::MatchLog;
use super::pair::Pair;
use crate::Plan;

const FORMAT: &str = "kifuforge-match";
const VERSION: u32 = 1;

/// How the first line of every log begins.
pub(super) const MAGIC: &[u8] = br#"{"format":"kifuforge-match","#;

#[derive(Serialize)]
struct Header<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    plan: &'a Plan,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl MatchLog {
    /// Whether a file that begins with `bytes` is a match log.
    fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads a log, also that of a match that is running or was killed.
    pub fn load(path: &Path) -> Result<MatchLog, FileError> {
        MatchLog::parse(&kifuforge_store::read(path)?).map_err(|cause| cause.in_file(path))
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, &Header { format: FORMAT, version: VERSION, plan: &self.plan })?;
        self.pairs().try_for_each(|pair| write_line(out, pair))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<MatchLog, FormatError> {
        if !MatchLog::recognises(bytes) {
            return Err(FormatError::Magic("match log"));
        }
        let mut lines = whole_lines(bytes).split_inclusive(|&byte| byte == b'\n');
        let mut log = MatchLog::new(parse_plan(lines.next().unwrap_or(bytes))?);
        for (number, line) in (2..).zip(lines) {
            let pair: Pair = serde_json::from_slice(line).map_err(|_| at(number, "is damaged"))?;
            if log.plan.pair(pair.index).is_none_or(|scheduled| scheduled.players != pair.players) {
                return Err(at(number, "has a pair that is not on the schedule"));
            }
            if log.has(pair.index) {
                return Err(at(number, "repeats an earlier pair"));
            }
            log.insert(pair);
        }
        Ok(log)
    }
}

fn parse_plan(line: &[u8]) -> Result<Plan, FormatError> {
    let damaged = |_| at(1, "is damaged");
    let Versioned { version } = serde_json::from_slice(line).map_err(damaged)?;
    if version > VERSION {
        return Err(FormatError::Newer { found: version, known: VERSION });
    }
    let plan: Plan = serde_json::from_slice(line).map_err(damaged)?;
    plan.check().map_err(FormatError::content)?;
    Ok(plan)
}

fn at(line: usize, complaint: &str) -> FormatError {
    FormatError::content(format!("line {line} {complaint}"))
}

/// `bytes` without a last line that a kill or a full disk has torn.
pub(super) fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

pub(super) fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}
