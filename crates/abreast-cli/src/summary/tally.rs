//! Percentiles and histograms of any number of values, in bounded memory.

/// So many values are kept as they are.
const MOST_KEPT: usize = 1 << 20;

/// A bucket holds the floats that share a sign, an exponent and ten bits of mantissa.
const DROPPED_BITS: u32 = 42;

/// Finite values: all of them at first, and then counts in narrow buckets.
#[derive(Default)]
pub struct Tally {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
    range: Option<(f64, f64)>,
    kept: Vec<f64>,
    buckets: Option<Buckets>,
}

/// Counts by offset from a typical value. Buckets widen with the offset, so they resolve a narrow band
/// far from zero, and an outlier costs the rest no precision.
struct Buckets {
    pivot: f64,
    /// Few of its pages are ever written, so few take memory.
    counts: Vec<u64>,
}

impl Buckets {
    fn new(values: &mut [f64]) -> Self {
        let pivot = *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1;
        let mut buckets = Self { pivot, counts: vec![0; 1 << (64 - DROPPED_BITS)] };
        values.iter().for_each(|&value| buckets.add(value));
        buckets
    }

    fn add(&mut self, value: f64) {
        self.counts[((value - self.pivot).to_bits() >> DROPPED_BITS) as usize] += 1;
    }

    /// The middle and the count of each bucket in use.
    fn groups(&self) -> impl Iterator<Item = (f64, u64)> {
        let middle = |bucket: u64| self.pivot + f64::from_bits((2 * bucket + 1) << (DROPPED_BITS - 1));
        (0..).zip(&self.counts).filter(|&(_, &count)| count > 0).map(move |(i, &count)| (middle(i), count))
    }
}

impl Tally {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
        let (min, max) = self.range.unwrap_or((value, value));
        self.range = Some((min.min(value), max.max(value)));
        if let Some(buckets) = &mut self.buckets {
            return buckets.add(value);
        }
        self.kept.push(value);
        if self.kept.len() == MOST_KEPT {
            self.buckets = Some(Buckets::new(&mut std::mem::take(&mut self.kept)));
        }
    }

    /// `None` if there were no values.
    pub fn finish(self) -> Option<Distribution> {
        let (min, max) = self.range?;
        let mut groups: Vec<_> = match &self.buckets {
            Some(buckets) => buckets.groups().map(|(value, count)| (value.clamp(min, max), count)).collect(),
            None => self.kept.iter().map(|&value| (value, 1)).collect(),
        };
        groups.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mean, rms) = (self.sum / self.count as f64, (self.sum_of_squares / self.count as f64).sqrt());
        Some(Distribution {
            count: self.count,
            min,
            mean,
            rms,
            max,
            is_exact: self.buckets.is_none(),
            groups,
        })
    }
}

/// One value or more.
pub struct Distribution {
    pub count: u64,
    pub min: f64,
    pub mean: f64,
    /// The root of the mean square.
    pub rms: f64,
    pub max: f64,
    /// If not, percentiles and histograms take each value as up to 0.05% of the range away from its place.
    pub is_exact: bool,
    /// Values in rising order, and how often each occurs.
    groups: Vec<(f64, u64)>,
}

impl Distribution {
    /// The least value that `percent` of all are at or below.
    pub fn percentile(&self, percent: u64) -> f64 {
        let (rank, mut seen) = ((self.count * percent).div_ceil(100), 0);
        let reached = self.groups.iter().find(|(_, count)| {
            seen += count;
            seen >= rank
        });
        reached.map_or(self.max, |&(value, _)| value)
    }

    /// The counts in `N` equal steps from the minimum to the maximum.
    pub fn histogram<const N: usize>(&self) -> [u64; N] {
        let mut counts = [0; N];
        for &(value, count) in &self.groups {
            let step = (value - self.min) / (self.max - self.min) * N as f64;
            counts[(step as usize).min(N - 1)] += count;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distribution(values: impl IntoIterator<Item = f64>) -> Distribution {
        let mut tally = Tally::default();
        values.into_iter().for_each(|value| tally.add(value));
        tally.finish().unwrap()
    }

    #[test]
    fn few_values_are_exact() {
        let all = distribution((1..=200).rev().map(f64::from));
        assert_eq!((all.min, all.mean, all.percentile(95), all.max), (1.0, 100.5, 190.0, 200.0));
        assert_eq!(all.histogram(), [50; 4]);
        assert!(all.is_exact);
    }

    #[test]
    fn many_values_are_resolved_in_a_narrow_band_far_from_zero() {
        let all = distribution((0..1_200_000).map(|i| -5e6 + f64::from(i) / 1.2e6));
        assert!(!all.is_exact);
        assert!((all.percentile(95) - (-5e6 + 0.95)).abs() < 5e-4);
        assert!(all.histogram::<4>().iter().all(|count| count.abs_diff(300_000) < 600));
    }

    #[test]
    fn an_outlier_does_not_blur_the_percentile() {
        let all = distribution([1e30].into_iter().chain((0..1_200_000).map(|i| f64::from(i % 1000))));
        assert!((all.percentile(95) - 950.0).abs() < 0.5);
    }
}
