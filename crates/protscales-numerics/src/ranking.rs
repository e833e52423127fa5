//! Precision and recall of a score, and of yes-or-no calls.

/// The calls made at one threshold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Calls {
    /// The calls that are right.
    pub right: f64,
    /// All calls.
    pub made: f64,
    /// All that should be called.
    pub due: f64,
}

impl Calls {
    /// Tallies `(is called, should be called)`.
    pub fn tally(cases: impl IntoIterator<Item = (bool, bool)>) -> Self {
        cases.into_iter().fold(Self { right: 0.0, made: 0.0, due: 0.0 }, |calls, (made, due)| {
            Self {
                right: calls.right + f64::from(made && due),
                made: calls.made + f64::from(made),
                due: calls.due + f64::from(due),
            }
        })
    }

    /// The share of calls that are right; NaN without calls.
    pub fn precision(self) -> f64 {
        self.right / self.made
    }

    /// The share of what is due that is called; NaN if nothing is due.
    pub fn recall(self) -> f64 {
        self.right / self.due
    }

    /// The harmonic mean of precision and recall.
    pub fn f_score(self) -> f64 {
        if self.right > 0.0 { 2.0 * self.right / (self.made + self.due) } else { 0.0 }
    }
}

/// The calls at each distinct score of a positive, from the highest down.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve(pub Vec<(f32, Calls)>);

impl Curve {
    /// Only the positives are sorted, since they are few.
    ///
    /// ```
    /// # use protscales_numerics::ranking::Curve;
    /// assert_eq!(Curve::new(vec![0.9, 0.2], [0.5, 0.5]).average_precision(), 0.75);
    /// ```
    pub fn new(mut positives: Vec<f32>, negatives: impl IntoIterator<Item = f32>) -> Self {
        positives.sort_unstable_by(|a, b| b.total_cmp(a));
        let mut wrong = vec![0.0; positives.len() + 1];
        for score in negatives {
            wrong[positives.partition_point(|&positive| positive > score)] += 1.0;
        }
        let mut calls = Calls { right: 0.0, made: 0.0, due: positives.len() as f64 };
        let step = |tied: &[f32]| {
            calls.made += tied.len() as f64 + wrong[calls.right as usize];
            calls.right += tied.len() as f64;
            (tied[0], calls)
        };
        Self(positives.chunk_by(|a, b| a == b).map(step).collect())
    }

    /// The mean, over the positives, of the precision at their score; NaN without positives.
    pub fn average_precision(&self) -> f64 {
        let (sum, found) = self.0.iter().fold((0.0, 0.0), |(sum, found), (_, calls)| {
            (sum + (calls.right - found) * calls.precision(), calls.right)
        });
        sum / found
    }

    /// The threshold with the highest F-score.
    pub fn best(&self) -> Option<(f32, Calls)> {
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
