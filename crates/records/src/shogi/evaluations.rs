//! The scores that engines leave in comments. All are for Black, in hundredths of a pawn.

use kifuforge_game::{Label, Score, Side};

/// Who gave a score. Of two for one position, the earlier kind here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// The player of the last move, in floodgate's form. Labels are written in it too.
    Floodgate,
    /// An analysis of the position after the last move.
    Analysis,
    /// The player of the last move, in the form of a GUI.
    Player,
}

/// A score in a comment.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    origin: Origin,
    for_black: Score,
    /// Whether the engine's line follows it.
    has_line: bool,
}

impl Evaluation {
    /// Floodgate's `30 -3334FU +2726FU`, from after its stars.
    pub(super) fn of_floodgate(text: &str) -> Option<Evaluation> {
        let mut words = text.split([' ', '\t']).filter(|word| !word.is_empty());
        let for_black = estimate(words.next()?)?;
        let next = words.next();
        // A remark may begin with a number too.
        let is_line = |word: &str| word.is_ascii() || word.starts_with(['▲', '△', '☗', '☖']);
        let has_line = next.is_some_and(|word| !word.starts_with('#'));
        next.is_none_or(is_line).then_some(Evaluation {
            origin: Origin::Floodgate,
            for_black,
            has_line,
        })
    }

    /// The score in a comment of KIF or JKF, from after the star that makes it a comment.
    pub(super) fn of_comment(text: &str) -> Option<Evaluation> {
        let bare = text.trim_start_matches('*').trim();
        let of = |origin, for_black| Some(Evaluation { origin, for_black, has_line: true });
        let (origin, rest) =
            bare.strip_prefix('#').map_or((Origin::Player, bare), |rest| (Origin::Analysis, rest));
        // ShogiHome.
        if let Some(number) = rest.strip_prefix("評価値=") {
            return of(origin, estimate(number)?);
        }
        if let Some((winner, plies)) = rest.strip_prefix("詰み=").and_then(|s| s.split_once("勝ち"))
        {
            let side = [("先手", Side::Black), ("後手", Side::White)];
            let (_, side) = side.into_iter().find(|&(name, _)| name == winner)?;
            return of(origin, mate(plies.trim_matches([':', '手'])).for_side(side));
        }
        // K-Shogi and Piyo Shogi.
        if let Some(("#形勢" | "#指し手", rest)) = bare.split_once('[') {
            return of(Origin::Analysis, estimate(rest.split_once(']')?.0)?);
        }
        // ShogiGUI and Kishin Analytics, which may give several candidates.
        if let Some((before, after)) = bare.split_once(" 評価値 ") {
            let origin = match before.split(' ').next()? {
                "対局" => Origin::Player,
                "解析" | "Engine" => Origin::Analysis,
                _ => return None,
            };
            if before.split(' ').any(|word| word.starts_with("候補") && word != "候補1") {
                return None;
            }
            let mut words = after.split_whitespace();
            return match words.next()? {
                "+詰" => of(origin, mate(words.next().unwrap_or_default())),
                "-詰" => of(origin, -mate(words.next().unwrap_or_default())),
                number => of(origin, estimate(number.trim_end_matches(['↑', '↓']))?),
            };
        }
        Evaluation::of_floodgate(bare).filter(|_| text.starts_with('*'))
    }

    /// Whether the comment has nothing but the score, as ours do.
    pub(super) fn is_bare(self) -> bool {
        !self.has_line
    }

    /// Whether it is of the position after the last move, and not of the one before.
    pub(super) fn is_analysis(self) -> bool {
        self.origin == Origin::Analysis
    }
}

/// Engines write a mate as 30000, 32000 less its plies, 100000 and more. All that is a sure win.
fn estimate(text: &str) -> Option<Score> {
    let is_plain = text.bytes().all(|sign| sign.is_ascii_digit() || b"+-.".contains(&sign));
    let points = text.parse::<f64>().ok().filter(|_| is_plain)?.round() as i32;
    Some(Score::new(points).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE))
}

fn mate(plies: &str) -> Score {
    let mate = plies.parse::<u16>().ok().map(|plies| Score::MATE - Score::new(plies.into()));
    mate.unwrap_or(Score::MAX_ESTIMATE).max(Score::MAX_ESTIMATE)
}

/// The comment that keeps `label` of a position with `mover` to move, from after its stars.
pub(super) fn written(label: Label, mover: Side) -> i32 {
    label.score().for_side(mover).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE).points()
}

/// The scores of one game, each with the index of the turn whose position it is of.
#[derive(Default)]
pub(super) struct Evaluations(Vec<(usize, Evaluation)>);

impl Evaluations {
    pub(super) fn add(&mut self, turn: usize, evaluation: Evaluation) {
        self.0.push((turn, evaluation));
    }

    /// The label of each of `turns` turns, of which `first` has the first.
    pub(super) fn labels(
        mut self,
        turns: usize,
        first: Side,
        warnings: &mut Vec<String>,
    ) -> Vec<(usize, Label)> {
        let mover = |turn: usize| if turn.is_multiple_of(2) { first } else { !first };
        self.0.retain(|&(turn, _)| turn < turns);
        self.drop_unsearched();
        self.0.sort_by_key(|&(turn, evaluation)| (turn, evaluation.origin));
        self.0.dedup_by_key(|&mut (turn, _)| turn);
        if self.are_opposed() {
            warnings.push(
                "White's scores are left out, as they seem to be its own and not Black's".into(),
            );
            self.0.retain(|&(turn, _)| mover(turn) == Side::Black);
        }
        let label = |(turn, evaluation): (usize, Evaluation)| {
            (turn, Label::Estimate(evaluation.for_black.for_side(mover(turn))))
        };
        self.0.into_iter().map(label).collect()
    }

    /// Players write 0 for a move that they did not search: before their first other score, as in
    /// the book, and later without the line that they otherwise give.
    fn drop_unsearched(&mut self) {
        let mut last_searches: [Option<Evaluation>; 2] = [None; 2];
        self.0.retain(|&(turn, evaluation)| {
            let last = &mut last_searches[turn % 2];
            if evaluation.is_analysis() {
                true
            } else if evaluation.for_black == Score::ZERO {
                last.is_some_and(|last| evaluation.has_line || !last.has_line)
            } else {
                *last = Some(evaluation);
                true
            }
        });
    }

    /// Whether the players name different sides as ahead, whenever both see a clear lead.
    fn are_opposed(&self) -> bool {
        const CLEAR: i32 = 500;
        const FEWEST: usize = 10;
        let pairs = self.0.array_windows().filter(|[one, next]| one.0 + 1 == next.0);
        let points = pairs.map(|pair| pair.map(|(_, evaluation)| evaluation.for_black.points()));
        let clear = points.filter(|pair| pair.iter().all(|points| points.abs() >= CLEAR));
        let opposed = Vec::from_iter(clear.map(|[one, next]| (one > 0) != (next > 0)));
        opposed.len() >= FEWEST && opposed.iter().all(|&is_opposed| is_opposed)
    }
}
