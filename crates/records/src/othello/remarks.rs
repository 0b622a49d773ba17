//! Takes the remarks out of a line of moves.

use super::words::words;

const ARROWS: [&str; 4] = ["->", "=>", "→", "⇒"];

/// Text that is no part of the moves.
pub(super) struct Remark<'a> {
    pub(super) text: &'a str,
    pub(super) is_in_braces: bool,
}

/// `line` without what stands in braces or parentheses, or after `#`, `%`, `//`, an arrow to the
/// left, a lone semicolon or a lone arrow after joined moves, and then those remarks.
pub(super) fn split(line: &str) -> (String, Vec<Remark<'_>>) {
    let (mut kept, mut remarks) = (String::with_capacity(line.len()), Vec::new());
    let (mut opened, mut depth) = (0, 0_usize);
    let has_lone_semicolon = line.matches(';').count() == 1;
    let has_lone_arrow = ARROWS.iter().map(|arrow| line.matches(arrow).count()).sum::<usize>() == 1;
    for (place, sign) in line.char_indices() {
        let rest = &line[place + sign.len_utf8()..];
        let begins_remark = || {
            let is_first = kept.trim_end().is_empty();
            let is_number = rest.starts_with(|digit: char| digit.is_ascii_digit());
            match sign {
                '#' | '%' => (is_first || kept.ends_with(' ')) && !is_number,
                '/' => rest.starts_with('/') && !kept.ends_with(':'),
                ';' => {
                    is_first || (has_lone_semicolon && rest.starts_with(' ') && kept.contains(' '))
                }
                '<' => rest.starts_with(['-', '=', '<']),
                _ => true,
            }
        };
        let arrow = ARROWS.iter().find(|arrow| has_lone_arrow && line[place..].starts_with(*arrow));
        if let Some(arrow) = arrow
            && depth == 0
            && words(&kept).last().is_some_and(|word| word.squares() > 2)
        {
            remarks.push(Remark { text: &line[place + arrow.len()..], is_in_braces: false });
            break;
        }
        match sign {
            '#' | '%' | '/' | ';' | '<' | '←' | '⇐' | '※' if depth == 0 && begins_remark() => {
                remarks.push(Remark { text: rest, is_in_braces: false });
                break;
            }
            '{' | '(' => {
                opened = if depth == 0 { place + 1 } else { opened };
                depth += 1;
            }
            '}' | ')' if depth > 0 => {
                depth -= 1;
                kept.push(' ');
                let remark = Remark { text: &line[opened..place], is_in_braces: sign == '}' };
                remarks.extend((depth == 0).then_some(remark));
            }
            _ if depth == 0 => kept.push(sign),
            _ => {}
        }
    }
    remarks.extend((depth > 0).then(|| Remark { text: &line[opened..], is_in_braces: false }));
    (kept, remarks)
}
