//! Mutual information between two partitions of the same items: normalised, and adjusted for chance
//! (Vinh et al. 2010).

use std::collections::BTreeMap;

/// Mutual information and what it is measured against, in nats.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Agreement {
    mutual: f64,
    /// Its mean over all shuffles of the items (Vinh et al. 2010).
    expected: f64,
    /// The entropies of the reference and of the partition that was found.
    entropies: [f64; 2],
    /// The entropy of all items apart.
    most: f64,
}

/// For each size, the number of groups that have it.
fn sizes(labels: impl Iterator<Item = u64>) -> BTreeMap<usize, f64> {
    let (mut labels, mut sizes): (Vec<u64>, _) = (labels.collect(), BTreeMap::new());
    labels.sort_unstable();
    labels.chunk_by(|a, b| a == b).for_each(|group| *sizes.entry(group.len()).or_default() += 1.0);
    sizes
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 1e-12 { part / whole } else { 0.0 }
}

impl Agreement {
    /// Of each item's group in a reference and in a partition that was found.
    ///
    /// ```
    /// # use protscales_numerics::partition::Agreement;
    /// assert!((Agreement::of(&[(0, 5), (0, 5), (1, 2), (1, 2)]).adjusted() - 1.0).abs() < 1e-12);
    /// ```
    pub fn of(items: &[(u32, u32)]) -> Self {
        let n = items.len();
        let keys = [(1, 0), (0, 1), (1 << 32, 1)];
        let [reference, found, joint] = keys.map(|(first, second)| {
            sizes(items.iter().map(|item| first * u64::from(item.0) + second * u64::from(item.1)))
        });
        let (most, term) =
            ((n.max(1) as f64).ln(), |size: usize| size as f64 * (size as f64).ln() / n as f64);
        let entropy = |sizes: &BTreeMap<usize, f64>| {
            most - sizes.iter().map(|(&size, groups)| groups * term(size)).sum::<f64>()
        };

        let mut ln_factorial = vec![0.0; n + 1];
        (2..=n).for_each(|k| ln_factorial[k] = ln_factorial[k - 1] + (k as f64).ln());
        let ways = |all: usize, some: usize| {
            ln_factorial[all] - ln_factorial[some] - ln_factorial[all - some]
        };
        let mut by_chance = 0.0;
        for (&a, a_groups) in &reference {
            for (&b, b_groups) in &found {
                let chance =
                    |shared: usize| (ways(a, shared) + ways(n - a, b - shared) - ways(n, b)).exp();
                by_chance += a_groups
                    * b_groups
                    * ((a + b).saturating_sub(n).max(2)..=a.min(b))
                        .map(|shared| chance(shared) * term(shared))
                        .sum::<f64>();
            }
        }
        let entropies = [entropy(&reference), entropy(&found)];
        let apart = entropies[0] + entropies[1];
        Self {
            mutual: apart - entropy(&joint),
            expected: apart - most + by_chance,
            entropies,
            most,
        }
    }

    fn mean_entropy(self) -> f64 {
        self.entropies[0].midpoint(self.entropies[1])
    }

    /// Mutual information over the arithmetic mean of the entropies: NMI.
    pub fn normalised(self) -> f64 {
        ratio(self.mutual, self.mean_entropy())
    }

    /// The same with chance taken out: AMI.
    pub fn adjusted(self) -> f64 {
        ratio(self.mutual - self.expected, self.mean_entropy() - self.expected)
    }

    /// Information beyond chance, over the geometric mean of how much each partition groups its
    /// items. Like the geometric mean of precision and recall, it falls when weak groups are added.
    pub fn balanced(self) -> f64 {
        ratio(
            self.mutual - self.expected,
            ((self.most - self.entropies[0]) * (self.most - self.entropies[1])).max(0.0).sqrt(),
        )
    }
}
