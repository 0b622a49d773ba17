//! Puts a study's parts together.

use kifuforge_arena::Estimate;
use maud::{Markup, html};

use super::Studied;
use super::groups::{self, Group};
use super::puzzle::DEEPER;
use crate::numbers::{amount, count, counted};
use crate::page::{bar, page, script, table};

pub(super) fn html(study: &Studied, judge: &str) -> String {
    let (unit, standard, phases) = (study.game.unit, &study.standard, groups::by_phase(study));
    let body = html! {
        header {
            p.kind { "kifuforge study · " (study.game.name) }
            h1 { (study.player) }
            p.note { (record(study)) }
            (conclusion(study, &phases))
        }
        .breakdowns {
            (breakdown(study, "By phase", &phases))
            (breakdown(study, "Over time, the oldest first", &groups::by_time(study)))
            (breakdown(study, "By opening", &groups::by_opening(study)))
        }
        (puzzles(study))
        p.note {
            "Judged by " (judge) " at " (standard.limits) ", and the puzzles " (DEEPER) " plies deeper. "
            "A move loses its gap to the best one, and a mistake loses at least "
            (amount(standard.mistake, unit)) ". A lead counts as " (amount(standard.decisive, unit))
            " at most. In brackets is the 95% interval of a mean. The judge errs too, so even perfect "
            "play would seem to lose a little."
        }
        (script(&["board.js", "puzzles.js"], "startPuzzles(document, createBoard);"))
    };
    page("review", &study.player, body)
}

/// The games, their dates and their results.
fn record(study: &Studied) -> String {
    let with = |points| study.games.iter().filter(|game| game.points == Some(points)).count();
    let dates = || study.games.iter().filter_map(|game| game.date);
    let span = dates().min().zip(dates().max()).map(|(first, last)| match first == last {
        true => format!(" of {first}"),
        false => format!(" from {first} to {last}"),
    });
    let (games, span) = (counted(study.games.len() as u64, "game"), span.unwrap_or_default());
    format!("{games}{span} · won {}, drew {}, lost {}", with(1.0), with(0.5), with(0.0))
}

fn conclusion(study: &Studied, phases: &[Group]) -> Markup {
    let whole = groups::whole(study);
    let in_all = |group: &Group| group.loss.map_or(0.0, |loss| loss.mean * group.games as f64);
    let costliest = phases.iter().max_by(|a, b| in_all(a).total_cmp(&in_all(b)));
    html! {
        p.conclusion {
            @if let Some((loss, phase)) = whole.loss.zip(costliest) {
                "Loses " b { (format!("{:.1} {} a game", loss.mean, study.game.unit.name())) } (interval(loss))
                ", and made " (counted(whole.mistakes as u64, "mistake")) ". "
                @if loss.mean > 0.0 { "Most is lost in " b { (phase.name) } "." }
            } @else {
                "No move was judged: the records mark them all as dealt."
            }
        }
    }
}

fn interval(Estimate { low, high, count, .. }: Estimate) -> String {
    if count > 1 { format!(" ({low:.1} to {high:.1})") } else { String::new() }
}

fn breakdown(study: &Studied, title: &str, groups: &[Group]) -> Markup {
    let most = groups.iter().filter_map(|group| Some(group.loss?.mean)).fold(1e-3, f64::max);
    let has_scores = groups.iter().any(|group| group.score.is_some());
    let lost = format!("{} lost a game", study.game.unit.name());
    let mut headings = vec!["", "games"];
    headings.extend(has_scores.then_some("score"));
    headings.extend(["mistakes", &*lost]);
    let rows = html! {
        @for Group { name, games, score, loss, mistakes } in groups {
            tr {
                th { (name) }
                td { (count(*games as u64)) }
                @if has_scores { td { @if let Some(score) = score { (format!("{:.0}%", 100.0 * score)) } } }
                td { (count(*mistakes as u64)) }
                td.lost {
                    @if let Some(loss) = loss {
                        (format!("{:.1}", loss.mean)) small { (interval(*loss)) } (bar(&[loss.mean / most]))
                    }
                }
            }
        }
    };
    html! { section { h2 { (title) } (table(&headings, rows)) } }
}

fn puzzles(study: &Studied) -> Markup {
    let unit = study.game.unit.name();
    html! {
        h2 { "The worst mistakes, to try again" }
        @if study.puzzles.is_empty() {
            p { "There is none that a deeper search confirms." }
        } @else {
            .layout.puzzles data-unit=(unit) data-mistake=(study.standard.mistake) {
                .stage {
                    .boards {}
                    .panel {
                        nav.buttons aria-label="Puzzle" {
                            button data-do="answer" { "Show the answer" }
                            button data-do="next" { "Next puzzle" }
                        }
                        .verdicts aria-live="polite" { h2 {} p {} }
                    }
                }
                ol.side.ranking {
                    @for puzzle in &study.puzzles {
                        @let game = &study.games[puzzle.game];
                        li {
                            button data-puzzle=(serde_json::to_string(puzzle).expect("a puzzle is plain data")) {
                                b { "move " (puzzle.number) }
                                span {
                                    "as " (game.side.to_string())
                                    @if let Some(opponent) = &game.opponent { " against " (opponent) }
                                    @if let Some(date) = game.date { ", " (date) }
                                }
                                span { (format!("loses {:.1} {unit}", puzzle.loss)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
