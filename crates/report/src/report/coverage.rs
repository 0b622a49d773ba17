//! How much of each table the games reached.

use kifuforge_learn::Coverage;
use maud::{Markup, html};

use crate::numbers::{count, percent};
use crate::page::{bar, table};

pub(super) fn part(coverage: &[Coverage]) -> Markup {
    let tables: Vec<&Coverage> = coverage.iter().filter(|table| table.entries > 1).collect();
    let rows = html! {
        @for one in &tables {
            @let [touched, settled] = [one.touched, one.settled].map(|n| n as f64 / one.entries as f64);
            tr {
                th { (one.table) }
                td { (count(one.entries)) }
                td { (percent(touched)) }
                td { (percent(settled)) }
                td.wide { (bar(&[touched, settled])) }
            }
        }
    };
    html! {
        @if !tables.is_empty() {
            h3 { "How much of each table the games covered" }
            p.note {
                "An entry is touched if the training moved it at all, and settled once its gradients "
                "outweigh the recipe's damping. Some entries occur in no game. Many touched and few "
                "settled ones call for more games."
            }
            (table(&["table", "entries", "touched", "settled", ""], rows))
        }
    }
}
