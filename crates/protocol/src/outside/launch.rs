use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use kifuforge_search::Limits;

/// How to start an outside engine, and how long to wait for it.
///
/// ```
/// let mut launch = kifuforge_protocol::Launch::parse("'./my engine' --level 4")?;
/// launch.folder = Some("engines".into());
/// launch.options.push("set contempt 0".into());
/// # Ok::<(), kifuforge_protocol::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    program: String,
    arguments: Vec<String>,
    /// Its working folder. A relative program is looked for here first.
    pub folder: Option<PathBuf>,
    /// Lines of its protocol to send after each start.
    pub options: Vec<String>,
    /// How long a move may take before the engine counts as hung. By default that follows from
    /// the limits of the move.
    pub move_timeout: Option<Duration>,
    /// How long it may take to start, or to get ready for a game.
    pub start_timeout: Duration,
    /// How many threads it is to search on. Only a USI engine that has such an option is told.
    pub threads: Option<usize>,
}

/// Why a text is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It names no program.
    #[error("the engine's command is empty")]
    Empty,
    /// It ends inside quotes or in a backslash.
    #[error("the engine's command has an unclosed quote or ends in a backslash: {0}")]
    Unclosed(String),
}

impl Launch {
    /// Runs `program` with `arguments`.
    pub fn new(
        program: impl Into<String>,
        arguments: impl IntoIterator<Item = impl Into<String>>,
    ) -> Launch {
        Launch {
            program: program.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            folder: None,
            options: Vec::new(),
            move_timeout: None,
            start_timeout: Duration::from_secs(20),
            threads: None,
        }
    }

    /// Splits `command` into words as a shell does, but expands nothing. On Windows a backslash
    /// stands for itself.
    pub fn parse(command: &str) -> Result<Launch, CommandError> {
        let words = if cfg!(windows) { split_literally(command) } else { shlex::split(command) };
        let words = words.ok_or_else(|| CommandError::Unclosed(command.to_owned()))?;
        let (program, arguments) = words.split_first().ok_or(CommandError::Empty)?;
        Ok(Launch::new(program, arguments))
    }

    /// The program, as it was written.
    pub(crate) fn program(&self) -> &str {
        &self.program
    }

    pub(crate) fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.locate()?);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            if !folder.is_dir() {
                return Err(io::Error::other(format!("there is no folder {}", folder.display())));
            }
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// Systems differ on where a relative path starts once the folder changes, so none is left.
    fn locate(&self) -> io::Result<PathBuf> {
        let program = Path::new(&self.program);
        let is_there = |path: &PathBuf| {
            path.is_file() || cfg!(windows) && path.with_added_extension("exe").is_file()
        };
        match self.folder.as_ref().map(|folder| folder.join(program)).filter(is_there) {
            Some(in_folder) => path::absolute(in_folder),
            None if program.components().count() > 1 => path::absolute(program),
            None => Ok(program.to_owned()),
        }
    }

    /// How long to wait for a move: far longer than any sound engine needs.
    pub(crate) fn timeout(&self, limits: &Limits) -> Duration {
        const GRACE: Duration = Duration::from_secs(10);
        let on_clock = limits.clock.map(|clock| clock.remaining.saturating_add(clock.byoyomi));
        let per_move = limits.time.map(|time| time.saturating_mul(2));
        let by_time = on_clock.or(per_move).map(|time| time.saturating_add(GRACE));
        let by_depth = limits.depth.map(|depth| GRACE * (1 << (depth.clamp(4, 24) / 2 - 2)));
        let by_nodes = limits.nodes.map(|nodes| GRACE + Duration::from_secs(nodes / 10_000));
        self.move_timeout.or(by_time).or(by_depth).or(by_nodes).unwrap_or(6 * GRACE)
    }
}

/// Splits with backslashes as plain letters. No command can hold a NUL, so that stands in.
fn split_literally(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use kifuforge_search::Clock;

    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_literally(r#""C:\Program Files\e.exe" \\host\book 'data\'"#).unwrap();
        assert_eq!(words, [r"C:\Program Files\e.exe", r"\\host\book", r"data\"]);
    }

    #[test]
    fn an_empty_or_unclosed_command_is_refused() {
        assert_eq!(Launch::parse("  "), Err(CommandError::Empty));
        assert!(matches!(Launch::parse("edax 'book"), Err(CommandError::Unclosed(_))));
    }

    #[test]
    fn timeout_follows_from_the_limits_unless_it_is_set() {
        let mut launch = Launch::parse("engine").unwrap();
        let mut timed = Limits::depth(20);
        timed.clock = Some(Clock::new(Duration::from_secs(60), Duration::ZERO));
        let all = [Limits::depth(1), Limits::depth(10), Limits::nodes(50_000), timed];
        assert_eq!(all.each_ref().map(|limits| launch.timeout(limits).as_secs()), [10, 80, 15, 70]);
        launch.move_timeout = Some(Duration::from_secs(3));
        assert_eq!(all.map(|limits| launch.timeout(&limits).as_secs()), [3; 4]);
    }
}
