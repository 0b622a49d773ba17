//! Splits a row by itself. A reader of whole files would let one lost quote swallow the games
//! that follow.

/// The cells of `row`, and whether it ends inside quotes.
pub(super) fn split(row: &str, delimiter: char) -> (Vec<String>, bool) {
    let (mut cells, mut cell, mut in_quotes) = (Vec::new(), String::new(), false);
    let mut signs = row.chars().peekable();
    while let Some(sign) = signs.next() {
        match sign {
            '"' if in_quotes && signs.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if in_quotes => in_quotes = false,
            '"' if cell.is_empty() => in_quotes = true,
            _ if sign == delimiter && !in_quotes => cells.push(std::mem::take(&mut cell)),
            _ if sign.is_whitespace() && cell.is_empty() => {}
            _ => cell.push(sign),
        }
    }
    cells.push(cell);
    cells.iter_mut().for_each(|cell| cell.truncate(cell.trim_end().len()));
    (cells, in_quotes)
}

/// The cells of the row that begins on each of `lines`: none where a quoted cell runs on.
pub(super) fn rows(lines: &[&str], delimiter: char) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    while rows.len() < lines.len() {
        let rest = &lines[rows.len()..];
        let attempt = |count: usize| (count, split(&rest[..count].join("\n"), delimiter));
        let closed = (1..=rest.len().min(10)).map(attempt).find(|(_, (_, is_open))| !is_open);
        let (count, (cells, _)) = closed.unwrap_or_else(|| attempt(1));
        rows.push(cells);
        rows.resize(rows.len() + count - 1, Vec::new());
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_delimiters_and_doubled_quotes() {
        let (cells, is_open) = split(r#" 1, "a, ""b""" ,c"d,"#, ',');
        assert_eq!(cells, ["1", r#"a, "b""#, r#"c"d"#, ""]);
        assert!(!is_open);
        assert!(split(r#"1,"a"#, ',').1);
    }
}
