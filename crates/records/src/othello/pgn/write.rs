use kifuforge_game::{Game, Record, Side, Verdict};
use kifuforge_othello::Othello;

use crate::othello::{facts, results};

const LINE_WIDTH: usize = 79;

/// A game and the blank line after it, but for the last line end.
pub(crate) fn write(record: &Record<Othello>) -> String {
    let result = result(record);
    let mut text = String::new();
    for (name, value) in tags(record, &result) {
        text += &format!("[{name} \"{}\"]\n", facts::escaped(&value, &['"']));
    }
    let mut width = LINE_WIDTH;
    for word in movetext(record).into_iter().chain([result]) {
        let fits = width + word.len() < LINE_WIDTH;
        width = word.len() + if fits { width + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n"
}

fn tags(record: &Record<Othello>, result: &str) -> Vec<(String, String)> {
    let info = &record.info;
    let or_unknown = |text: &Option<String>| Some(text.as_deref().unwrap_or("?").to_owned());
    let date = info.date.map_or("????".to_owned(), |date| date.to_string().replace('-', "."));
    let dealt = facts::dealt_list(record);
    let is_xot = dealt.as_deref() == Some("1 2 3 4 5 6 7 8") && record.start() == Othello::start();
    let own = [
        ("Event", or_unknown(&info.event)),
        ("Date", Some(format!("{:.10}", date + ".??.??"))),
        ("Black", or_unknown(&info.black.name)),
        ("White", or_unknown(&info.white.name)),
        ("Result", Some(result.to_owned())),
        ("BlackElo", info.black.rating.map(|rating| rating.to_string())),
        ("WhiteElo", info.white.rating.map(|rating| rating.to_string())),
        ("FEN", (record.start() != Othello::start()).then(|| record.start().to_string())),
        ("Variant", is_xot.then(|| "xot".to_owned())),
        ("Dealt", dealt.filter(|_| !is_xot)),
    ];
    let is_word = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.bytes().all(|sign| sign.is_ascii_alphanumeric())
    };
    let is_free = |name: &str| !own.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
    let further = info.tags.iter().filter(|(name, _)| is_word(name) && is_free(name)).cloned();
    let given = own.iter().filter_map(|(name, value)| Some(((*name).to_owned(), value.clone()?)));
    given.chain(further).collect()
}

/// Moves, their numbers and comments, in the pieces between which a line may break.
fn movetext(record: &Record<Othello>) -> Vec<String> {
    let comments = |turns| {
        let safe = |text: &str| text.replace(['}', '｝'], ")").replace(char::is_control, " ");
        record.comments_after(turns).map(move |text| format!("{{{}}}", safe(text)))
    };
    let mut words: Vec<String> = comments(0).collect();
    let skipped = record.start().side().index();
    for (turn, mv) in record.moves().enumerate() {
        let (number, is_black) = ((turn + skipped) / 2 + 1, (turn + skipped).is_multiple_of(2));
        let mv = mv.square().map_or("--".to_owned(), |square| square.to_string());
        words.push(match turn {
            _ if is_black => format!("{number}. {mv}"),
            0 => format!("1... {mv}"),
            _ => mv,
        });
        words.extend(comments(turn + 1));
    }
    words
}

/// Discs with the empty squares given to the winner, or just who won.
fn result(record: &Record<Othello>) -> String {
    match record.verdict() {
        None => "*".to_owned(),
        Some(Verdict::Win(Side::Black)) => "1-0".to_owned(),
        Some(Verdict::Win(Side::White)) => "0-1".to_owned(),
        Some(Verdict::Margin(margin)) => {
            let lead = results::discs(margin);
            format!("{}-{}", (64 + lead) / 2, (64 - lead) / 2)
        }
    }
}
