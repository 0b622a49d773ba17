use std::io;
use std::str::FromStr;

use kifuforge_game::Side;

use crate::line::excerpt;
use crate::serving::Replies;

pub(super) const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    "list_games",
    "set_game",
];

/// The text of a success, or the reason for a failure.
pub(super) type Answer = Result<String, String>;

/// A command line: perhaps a number, then the command and its arguments.
pub(super) struct Request {
    id: String,
    words: Vec<String>,
}

impl Request {
    /// The request in `line`, unless it holds no more than a comment.
    pub(super) fn parse(line: &str) -> Option<Request> {
        let kept = line.chars().filter(|&symbol| symbol == '\t' || !symbol.is_control());
        let text: String = kept.take_while(|&symbol| symbol != '#').collect();
        let mut words = text.split_whitespace().map(str::to_owned).peekable();
        words.peek()?;
        let id = words.next_if(|word| word.parse::<u64>().is_ok()).unwrap_or_default();
        Some(Request { id, words: words.collect() })
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).collect()
    }

    pub(super) fn answer(&self, answer: Answer, out: &mut Replies) -> io::Result<()> {
        match answer {
            Ok(text) => out.say(format_args!("={} {text}\n", self.id)),
            Err(reason) => out.say(format_args!("?{} {}\n", self.id, excerpt(&reason))),
        }
    }
}

/// Whether `line` is a command of GTP.
pub(crate) fn knows(line: &str) -> bool {
    let is_known = |name: &String| COMMANDS.contains(&name.as_str());
    Request::parse(line).is_some_and(|request| request.words.first().is_some_and(is_known))
}

/// Answers that `line` is an unknown command, unless it needs no answer.
pub(crate) fn refuse(line: &str, out: &mut Replies) -> io::Result<()> {
    Request::parse(line)
        .map_or(Ok(()), |request| request.answer(Err("unknown command".into()), out))
}

pub(super) fn colour(word: &str) -> Result<Side, String> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Side::Black),
        "w" | "white" => Ok(Side::White),
        _ => Err(format!("syntax error: {word:?} is neither black nor white")),
    }
}

pub(super) fn number<N: FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| format!("syntax error: {word:?} is no number that fits here"))
}
