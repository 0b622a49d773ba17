//! The frame of every page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::numbers::percent;

/// The style sheets and the scripts, by name. No script imports another, so each can be inlined.
pub const ASSETS: [(&str, &str); 6] = [
    ("board.css", crate::board::STYLE),
    ("page.css", include_str!("../assets/page.css")),
    ("review.css", include_str!("../assets/review.css")),
    ("board.js", include_str!("../assets/board.js")),
    ("puzzles.js", include_str!("../assets/puzzles.js")),
    ("review.js", include_str!("../assets/review.js")),
];

/// With this a browser refuses every request, whatever the page holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole page. Its `kind` comes first, so that a later command can tell what it would replace.
pub(crate) fn page(kind: &str, title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html data-kifuforge=(kind) lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (assets(|name| name.ends_with(".css"))) }
            }
            body {
                main { (body) }
                footer { "Made by kifuforge " (env!("CARGO_PKG_VERSION")) "." }
            }
        }
    };
    page.into_string()
}

/// The scripts of these `names`, and then the `call` that starts them.
pub(crate) fn script(names: &[&str], call: &'static str) -> Markup {
    html! { script type="module" { (assets(|name| names.contains(&name))) (PreEscaped(call)) } }
}

fn assets(is_wanted: impl Fn(&str) -> bool) -> Markup {
    PreEscaped(ASSETS.iter().filter(|(name, _)| is_wanted(name)).map(|&(_, text)| text).collect())
}

/// A table under these headings, which scrolls sideways where the screen is too narrow.
pub(crate) fn table(headings: &[&str], rows: Markup) -> Markup {
    html! {
        .scrolling {
            table {
                thead { tr { @for heading in headings { th { (heading) } } } }
                tbody { (rows) }
            }
        }
    }
}

/// Bars of these `shares` of the width, each lighter than the one that it lies behind.
pub(crate) fn bar(shares: &[f64]) -> Markup {
    html! {
        .bar { @for share in shares { i style={ "width:" (percent(share.clamp(0.0, 1.0))) } {} } }
    }
}
