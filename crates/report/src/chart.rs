//! Line charts in SVG.

use maud::{Markup, html};

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 200.0;
/// The room for labels: left, right, above and below.
const MARGINS: [f64; 4] = [52.0, 20.0, 8.0, 38.0];

/// The number of series colours in the style sheet.
pub(crate) const COLOURS: usize = 6;

/// How values map to one direction of a chart.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    /// Where `low` and `high` are drawn.
    ends: [f64; 2],
}

impl Axis {
    /// An axis that holds all `values` between round numbers.
    pub(crate) fn holding(values: impl Iterator<Item = f64> + Clone, ends: [f64; 2]) -> Axis {
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.reduce(f64::max).unwrap_or(1.0);
        let span = (most - least).max(most.abs() / 100.0).max(1e-3);
        let power = 10_f64.powf((span / 5.0).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = steps.find(|step| span / step <= 5.0).unwrap_or(10.0 * power);
        let low = (least / step).floor() * step;
        Axis { low, high: ((most / step).ceil() * step).max(low + step), step, ends }
    }

    /// An axis of whole numbers that ends just at `high`.
    pub(crate) fn between(low: f64, high: f64, ends: [f64; 2]) -> Axis {
        let step = Axis::holding([low, high].into_iter(), ends).step.max(1.0);
        Axis { low, high, step, ends }
    }

    /// Where `value` is drawn.
    pub(crate) fn at(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        ((self.ends[0] + share * (self.ends[1] - self.ends[0])) * 10.0).round() / 10.0
    }

    pub(crate) fn ticks(&self) -> impl Iterator<Item = f64> {
        let steps = ((self.high - self.low) / self.step + 1e-6).min(12.0) as u32;
        (0..=steps).map(|number| self.low + f64::from(number) * self.step)
    }
}

/// Some series over the same axes. The nth has the nth colour.
pub(crate) struct Chart<'a> {
    pub(crate) title: &'a str,
    /// How to read it, as in `higher is better`.
    pub(crate) reading: &'a str,
    pub(crate) x_name: &'a str,
    pub(crate) x_text: fn(f64) -> String,
    pub(crate) y_text: fn(f64) -> String,
    pub(crate) series: Vec<Vec<(f64, f64)>>,
    /// The outline of an interval round the first series, if it has one.
    pub(crate) band: Vec<(f64, f64)>,
}

impl Chart<'_> {
    /// Nothing if it has no point.
    pub(crate) fn figure(&self) -> Markup {
        let [left, right, above, below] = MARGINS;
        let points = self.series.iter().flatten().chain(&self.band);
        let x = Axis::holding(points.clone().map(|p| p.0).chain([0.0]), [left, WIDTH - right]);
        let y = Axis::holding(points.clone().map(|p| p.1), [HEIGHT - below, above]);
        html! {
            @if points.count() > 0 {
                figure {
                    figcaption { (self.title) br; span.note { (self.reading) } }
                    svg.chart role="img" aria-label=(self.title) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } {
                        @for tick in y.ticks() {
                            path.rule d={ "M" (left) " " (y.at(tick)) "H" (WIDTH - right) } {}
                            text.end x=(left - 6.0) y=(y.at(tick)) { ((self.y_text)(tick)) }
                        }
                        @for tick in x.ticks() {
                            text x=(x.at(tick)) y=(HEIGHT - below + 12.0) { ((self.x_text)(tick)) }
                        }
                        text x=((left + WIDTH - right) / 2.0) y=(HEIGHT - 8.0) { (self.x_name) }
                        @if !self.band.is_empty() { polygon.series-0 points=(polyline(&self.band, x, y)) {} }
                        @for (number, series) in self.series.iter().enumerate() {
                            g.{ "series-" (number % COLOURS) } { (self.line(series, x, y)) }
                        }
                    }
                }
            }
        }
    }

    fn line(&self, series: &[(f64, f64)], x: Axis, y: Axis) -> Markup {
        let radius = if series.len() > 30 { 1.0 } else { 2.5 };
        html! {
            polyline points=(polyline(series, x, y)) {}
            @for &(across, up) in series {
                circle cx=(x.at(across)) cy=(y.at(up)) r=(radius) {
                    title { ((self.y_text)(up)) " at " ((self.x_text)(across)) }
                }
            }
        }
    }
}

/// The `points` attribute of a line through `series`.
pub(crate) fn polyline(series: &[(f64, f64)], x: Axis, y: Axis) -> String {
    series.iter().map(|&(across, up)| format!("{},{} ", x.at(across), y.at(up))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_ends_and_some_length_whatever_its_values() {
        let axis = |values: &[f64]| Axis::holding(values.iter().copied(), [0.0, 100.0]);
        assert!(axis(&[3.0, 47.0]).ticks().eq([0.0, 10.0, 20.0, 30.0, 40.0, 50.0]));
        for values in [&[][..], &[0.0], &[7.0, 7.0]] {
            assert!(axis(values).at(7.0).is_finite() && axis(values).ticks().count() >= 2);
        }
    }
}
