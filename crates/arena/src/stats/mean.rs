use serde::{Deserialize, Serialize};

use super::formulas::{Z_95, unseen_chance};

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
    /// How many values went into it.
    pub count: u64,
}

impl Estimate {
    /// The mean of independent `values`, which lie from `least` to `most`, unless there are none.
    pub fn of(values: impl IntoIterator<Item = f64>, least: f64, most: f64) -> Option<Estimate> {
        let mut mean = ClusteredMean::default();
        values.into_iter().for_each(|value| mean.add_cluster([value]));
        mean.estimate(least, most)
    }
}

/// The mean of values that come in clusters, such as the positions of a game. Clusters are
/// independent of each other; the values within one need not be.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClusteredMean {
    clusters: f64,
    count: f64,
    sum: f64,
    count_squared: f64,
    count_times_sum: f64,
    sum_squared: f64,
}

impl ClusteredMean {
    pub(crate) fn add_cluster(&mut self, values: impl IntoIterator<Item = f64>) {
        let (count, sum) = values.into_iter().fold((0.0, 0.0), |(n, sum), x| (n + 1.0, sum + x));
        if count > 0.0 {
            self.clusters += 1.0;
            self.count += count;
            self.sum += sum;
            self.count_squared += count * count;
            self.count_times_sum += count * sum;
            self.sum_squared += sum * sum;
        }
    }

    /// The mean of values from `least` to `most`, unless there were none.
    pub(crate) fn estimate(&self, least: f64, most: f64) -> Option<Estimate> {
        let mean = (self.count > 0.0).then(|| self.sum / self.count)?;
        // The sum over all clusters of (sum - mean × count)².
        let scatter =
            self.sum_squared - 2.0 * mean * self.count_times_sum + mean * mean * self.count_squared;
        let (low, high) = if self.clusters > 1.0 && scatter > 1e-9 {
            let error = (scatter * self.clusters / (self.clusters - 1.0)).sqrt() / self.count;
            let reach = student_95(self.clusters - 1.0) * error;
            (mean - reach, mean + reach)
        } else {
            let unseen = unseen_chance(self.clusters);
            (mean - unseen * (mean - least), mean + unseen * (most - mean))
        };
        Some(Estimate { mean, low: low.max(least), high: high.min(most), count: self.count as u64 })
    }
}

/// Student's t: the half-width of a 95% interval, in standard errors.
fn student_95(degrees_of_freedom: f64) -> f64 {
    const FEWEST: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    let n = degrees_of_freedom;
    // From there on, three terms of the series in 1 / n are right to 0.2%.
    let series = || Z_95 + (2.372 + (2.823 + 2.556 / n) / n) / n;
    FEWEST.get(n as usize - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(clusters: impl IntoIterator<Item = Vec<f64>>) -> Option<Estimate> {
        let mut mean = ClusteredMean::default();
        clusters.into_iter().for_each(|cluster| mean.add_cluster(cluster));
        mean.estimate(0.0, 1.0)
    }

    #[test]
    fn copies_within_a_cluster_do_not_narrow_the_interval() {
        let with_copies = |copies| share((0..100).map(|i| vec![f64::from(i % 2); copies])).unwrap();
        let (single, copied) = (with_copies(1), with_copies(30));
        assert!((single.high - 0.5997).abs() < 1e-4);
        assert!((copied.high - single.high).abs() < 1e-12);
        assert_eq!(copied.count, 3000);
    }

    #[test]
    fn few_clusters_widen_the_interval_as_students_table_says() {
        for (degrees, expected) in [(2.0, 4.303), (5.0, 2.571), (10.0, 2.228), (100.0, 1.984)] {
            assert!((student_95(degrees) - expected).abs() < 0.005);
        }
    }

    #[test]
    fn values_that_never_vary_still_give_an_interval() {
        let all_hits = share(vec![vec![1.0]; 100]).unwrap();
        assert!((all_hits.low - 0.9638).abs() < 1e-4 && all_hits.high == 1.0);
        assert_eq!(share([vec![]]), None);
    }
}
