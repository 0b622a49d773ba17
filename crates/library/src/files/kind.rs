//! Tells what a file is, so that a slip can be named and costs nothing.

use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use kifuforge_records::{Glance, Input};

use crate::error::Error;
use crate::games::{GameName, Kit, with_game};

/// The number of bytes that tell what kind of file they begin.
pub(crate) const MAGIC_LEN: u64 = 64;

/// What a file holds, by its content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Model,
    Dataset,
    Book,
    Checkpoint,
    MatchLog,
    Metrics,
    Journal,
    Report,
    Review,
    Program,
    /// An `nn.bin`.
    Network,
    Records(GameName),
}

const BEGINNINGS: [(&[u8], Kind); 14] = [
    (b"KIFUMODL", Kind::Model),
    (b"KIFUDATA", Kind::Dataset),
    (b"KIFUBOOK", Kind::Book),
    (b"KIFUCKPT", Kind::Checkpoint),
    (br#"{"format":"kifuforge-match""#, Kind::MatchLog),
    (br#"{"format":"kifuforge-metrics""#, Kind::Metrics),
    (br#"{"format":"kifuforge-improve""#, Kind::Journal),
    (br#"<!DOCTYPEhtml><htmldata-kifuforge="report""#, Kind::Report),
    (br#"<!DOCTYPEhtml><htmldata-kifuforge="review""#, Kind::Review),
    (b"\x16\x2f\xf3\x7a", Kind::Network),
    (b"\x7fELF", Kind::Program),
    (b"MZ\x90", Kind::Program),
    (b"\xcf\xfa\xed\xfe", Kind::Program),
    (b"#!/", Kind::Program),
];

impl Kind {
    /// The kind of the file at `path`, if it is one of these.
    pub(crate) fn at(path: &Path) -> Option<Kind> {
        Kind::by_magic(path).or_else(|| game_of_records(path).map(Kind::Records))
    }

    /// Like [`Kind::at`], but blind to records, which take longer to tell.
    pub(crate) fn by_magic(path: &Path) -> Option<Kind> {
        // A pipe is left alone, as looking would use its bytes up.
        let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
        let mut head = Vec::new();
        file.take(MAGIC_LEN).read_to_end(&mut head).ok()?;
        Kind::of_head(&head)
    }

    /// The same for a file that begins with `head`.
    pub(crate) fn of_head(head: &[u8]) -> Option<Kind> {
        let head = head.iter().copied().take(MAGIC_LEN as usize);
        let magic = Vec::from_iter(head.filter(|byte| !byte.is_ascii_whitespace()));
        BEGINNINGS.iter().find(|(beginning, _)| magic.starts_with(beginning)).map(|&(_, kind)| kind)
    }

    /// The error of finding such a file at `path` in the place of what is `wanted`.
    pub(crate) fn in_place_of(self, wanted: &str, path: &Path) -> Error {
        Error::new(format!("{} is {self}, not {wanted}", path.display())).hint(self.purpose())
    }

    /// What such a file is for.
    pub(crate) fn purpose(self) -> &'static str {
        match self {
            Kind::Model => "a model is named as a PLAYER or with --model; --help shows where",
            Kind::Dataset | Kind::Records(_) => {
                "games are an INPUT, as of `train`, `eval` and `review`; --help shows where"
            }
            Kind::Book => "`kifuforge book` shows it, and --book plays from it",
            Kind::Checkpoint => "the `train` command that left it resumes from it",
            Kind::MatchLog => "`kifuforge report` shows it, and so does the command that wrote it",
            Kind::Metrics => "`kifuforge report` reads it if you name the model beside it",
            Kind::Journal => "`kifuforge report` reads it if you name its folder",
            Kind::Report | Kind::Review => "open it in a browser",
            Kind::Network => "`kifuforge import` makes a model of it",
            Kind::Program => "an outside engine is named as nboard:FILE, gtp:FILE or usi:FILE",
        }
    }
}

/// The game of which the plain file at `path` has a legal record, if of any.
fn game_of_records(path: &Path) -> Option<GameName> {
    let input = Input::open(Some(path).filter(|path| path.is_file())?).ok()?;
    GameName::find(|game| {
        with_game!(game, K => K::formats().glance(&input, |_| false)) == Glance::Game
    })
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Kind::Model => "a model",
            Kind::Dataset => "a dataset",
            Kind::Book => "an opening book",
            Kind::Checkpoint => "a checkpoint",
            Kind::MatchLog => "the log of a match",
            Kind::Metrics => "the metrics of a training",
            Kind::Journal => "the journal of `improve`",
            Kind::Report => "a report",
            Kind::Review => "the review of a game",
            Kind::Program => "a program",
            Kind::Network => "a network for YaneuraOu",
            Kind::Records(game) => return write!(f, "a file of {game} records"),
        })
    }
}
