//! Precision and recall of a score, and of yes-or-no calls.

/// The counts behind precision and recall, at one threshold.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ConfusionCounts {
    /// The predicted positives that are true.
    pub true_positives: f64,
    /// All cases that are called positive.
    pub predicted_positives: f64,
    /// All cases that are positive.
    pub actual_positives: f64,
}

impl ConfusionCounts {
    /// Tallies `(is called, should be called)`.
    pub fn tally(cases: impl IntoIterator<Item = (bool, bool)>) -> Self {
        cases.into_iter().fold(Self::default(), |calls, (is_called, is_positive)| Self {
            true_positives: calls.true_positives + f64::from(is_called && is_positive),
            predicted_positives: calls.predicted_positives + f64::from(is_called),
            actual_positives: calls.actual_positives + f64::from(is_positive),
        })
    }

    /// The share of calls that are right; NaN without calls.
    pub fn precision(self) -> f64 {
        self.true_positives / self.predicted_positives
    }

    /// The share of the actual positives that are called; NaN without any.
    pub fn recall(self) -> f64 {
        self.true_positives / self.actual_positives
    }

    /// The harmonic mean of precision and recall.
    pub fn f_score(self) -> f64 {
        if self.true_positives > 0.0 {
            2.0 * self.true_positives / (self.predicted_positives + self.actual_positives)
        } else {
            0.0
        }
    }
}

const BUCKETS: usize = 1 << 16;

/// The leading bits of a score, such that higher scores come first.
fn bucket(score: f32) -> usize {
    // Adding zero makes one number of the two zeros.
    let bits = (score + 0.0).to_bits();
    (if bits >> 31 == 1 { bits } else { !bits & (u32::MAX >> 1) }) as usize >> 16
}

/// The calls at each distinct score of a positive, from the highest down.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve(pub Vec<(f32, ConfusionCounts)>);

impl Curve {
    /// Only the positives are sorted, since they are few.
    ///
    /// ```
    /// # use protscales_numerics::ranking::Curve;
    /// assert_eq!(Curve::new(vec![0.9, 0.2], [0.5, 0.5]).average_precision(), 0.75);
    /// ```
    pub fn new(mut positives: Vec<f32>, negatives: impl IntoIterator<Item = f32>) -> Self {
        positives.sort_unstable_by(|a, b| b.total_cmp(a));
        let ties: Vec<&[f32]> = positives.chunk_by(|a, b| a == b).collect();
        let thresholds: Vec<f32> = ties.iter().map(|tied| tied[0]).collect();
        // Most negatives fall into a bucket that holds no threshold, and so need no search.
        let starts: Vec<u32> = (0..=BUCKETS)
            .map(|own| thresholds.partition_point(|&score| bucket(score) < own) as u32)
            .collect();
        let mut wrong = vec![0_u64; ties.len() + 1];
        negatives.into_iter().for_each(|score| {
            let [start, end] = [0, 1].map(|step| starts[bucket(score) + step] as usize);
            wrong[start + thresholds[start..end].partition_point(|&own| own > score)] += 1;
        });
        let mut calls = ConfusionCounts {
            true_positives: 0.0,
            predicted_positives: 0.0,
            actual_positives: positives.len() as f64,
        };
        let step = |(tied, wrong): (&[f32], u64)| {
            calls.predicted_positives += tied.len() as f64 + wrong as f64;
            calls.true_positives += tied.len() as f64;
            (tied[0], calls)
        };
        Self(ties.into_iter().zip(wrong).map(step).collect())
    }

    /// The mean, over the positives, of the precision at their score; NaN without positives.
    pub fn average_precision(&self) -> f64 {
        let (sum, found) = self.0.iter().fold((0.0, 0.0), |(sum, found), (_, calls)| {
            (sum + (calls.true_positives - found) * calls.precision(), calls.true_positives)
        });
        sum / found
    }

    /// The threshold with the highest F-score.
    pub fn best(&self) -> Option<(f32, ConfusionCounts)> {
        self.0.iter().copied().max_by(|a, b| a.1.f_score().total_cmp(&b.1.f_score()))
    }

    /// The precision where this recall is first reached.
    pub fn precision_at(&self, recall: f64) -> f64 {
        self.0
            .iter()
            .find(|(_, calls)| calls.recall() >= recall)
            .map_or(f64::NAN, |(_, calls)| calls.precision())
    }
}
