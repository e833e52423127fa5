//! The ways to score a pair that are built in.

use std::str::FromStr;

use protscales_numerics::Matrix;
use protscales_numerics::forest::{Forest, Screen, Votes};
use protscales_numerics::progress::Nested;
use protscales_numerics::stats::mean;
use protscales_numerics::window::{Window, standardise};
use rayon::prelude::*;

use crate::data::network::Edge;
use crate::error::require;
use crate::spectral::classify::forests::TREES;
use crate::spectral::context::Omitted;
use crate::spectral::labels::{Class, LabelledGenome, Pair};
use crate::spectral::{Model, Profiles};
use crate::{Map, Result, Run};

/// A way to score a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Comparator {
    /// The default predictor, on co-occurrence and gene order.
    Predictor,
    /// The predictor with existing knowledge too, which benchmarks partly restate.
    WithKnowledge,
    /// The predictor on co-occurrence alone.
    Cooccurrence,
    /// Gene order alone: the chance of one operon, and then the distance in genes.
    Order,
    /// The paper's forest on three bands.
    Bands,
    /// The correlation in one window.
    #[strum(to_string = "window:{0}")]
    Window(Window),
    /// The correlation over the first components, as in SVD-phy (Franceschini et al. 2016).
    #[strum(to_string = "svd-phy:{0}")]
    SvdPhy(usize),
    /// The Jaccard index of the genomes that have each protein.
    Jaccard,
    /// The correlation of the counts.
    Pearson,
    /// The covariance of the counts.
    Covariance,
    /// The mutual information of presence and absence.
    MutualInformation,
    /// A control: a forest on each protein's prevalence and copy number alone.
    Prevalence,
}

/// The comparators that take no argument.
const PLAIN: [Comparator; 10] = {
    use Comparator::*;
    [
        Predictor,
        WithKnowledge,
        Cooccurrence,
        Order,
        Bands,
        Jaccard,
        Pearson,
        Covariance,
        MutualInformation,
        Prevalence,
    ]
};
/// The components of SVD-phy unless others are asked for.
const USUAL_SVD_PHY: usize = 100;

impl FromStr for Comparator {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let found = match text.to_lowercase().split_once(':') {
            Some(("window", window)) => window.parse().ok().map(Self::Window),
            Some(("svd-phy", components)) => components.parse().ok().map(Self::SvdPhy),
            _ => PLAIN.into_iter().find(|plain| text.eq_ignore_ascii_case(&plain.to_string())),
        };
        found.ok_or_else(|| {
            format!(
                "choose {}, svd-phy:K or window:FIRST-LAST",
                PLAIN.map(|plain| plain.to_string()).join(", ")
            )
        })
    }
}

impl serde::Serialize for Comparator {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

enum Layer {
    Profiles(Box<dyn Fn(usize, usize) -> f32 + Send + Sync>),
    /// Pairs that are not listed get the second value.
    Proteins(Map<Pair, f32>, f32),
}

impl Layer {
    fn of(value: impl Fn(usize, usize) -> f32 + Send + Sync + 'static) -> Self {
        Self::Profiles(Box::new(value))
    }

    fn of_products(rows: &Matrix) -> Self {
        let products = rows.gram();
        Self::of(move |a, b| products.row(a)[b])
    }
}

/// Some numbers for each pair. The predictor has none, since it makes its own.
pub(super) struct Feature {
    pub name: String,
    /// What the predictor leaves out, if this is the predictor.
    pub omitted: Option<&'static [Omitted]>,
    layers: Vec<Layer>,
}

impl Comparator {
    /// What it leaves out, if it is the predictor.
    pub(super) fn omitted(self) -> Option<&'static [Omitted]> {
        match self {
            Self::Predictor => Some(&[Omitted::Knowledge]),
            Self::WithKnowledge => Some(&[]),
            Self::Cooccurrence => Some(&[Omitted::Knowledge, Omitted::Order]),
            _ => None,
        }
    }

    pub(super) fn usual(LabelledGenome { model, order, .. }: &LabelledGenome) -> Vec<Self> {
        let mut all = PLAIN.to_vec();
        all.splice(
            5..5,
            [
                Self::Window(model.settings().bands[1]),
                Self::SvdPhy(USUAL_SVD_PHY.min(model.rank())),
            ],
        );
        all.retain(|own| order.is_known() || ![Self::Cooccurrence, Self::Order].contains(own));
        all
    }

    fn windows(self, model: &Model) -> Vec<Window> {
        match self {
            Self::Bands => model.settings().bands.into(),
            Self::Window(window) => vec![window],
            Self::SvdPhy(components) => vec![Window::new(1, components)],
            _ => Vec::new(),
        }
    }

    pub(super) fn check(self, LabelledGenome { model, order, .. }: &LabelledGenome) -> Result<()> {
        let rank = model.rank();
        require!(
            self != Self::Order || order.is_known(),
            "the genome's gene order is unknown; give `gff`"
        );
        require!(
            self.windows(model).iter().all(|window| window.fits(rank)),
            "{self} does not fit the model's components 1-{rank}; choose two or more of them"
        );
        Ok(())
    }

    pub(super) fn feature(
        self,
        LabelledGenome { model, profiles, order, .. }: &LabelledGenome,
    ) -> Feature {
        let (n, genomes) = (profiles.len(), model.genomes().len());
        let counts = || {
            Matrix::from_rows(n, genomes, |profile, row| {
                let (families, mut own) = (&profiles.families[profile], vec![0.0; genomes]);
                for &family in families {
                    model.counts.fill(family as usize, 0..genomes, &mut own, |count| {
                        count as f32 / families.len() as f32
                    });
                    row.iter_mut().zip(&own).for_each(|(sum, count)| *sum += count);
                }
            })
        };
        let presence = || {
            Matrix::from_rows(n, genomes, |profile, row| {
                let has = model.presence_of_any(&profiles.families[profile]);
                row.iter_mut().zip(has).for_each(|(x, has)| *x = has.into());
            })
        };
        let means = |rows: &Matrix| {
            (0..n)
                .map(|row| mean(rows.row(row).iter().map(|&x| x.into())) as f32)
                .collect::<Vec<_>>()
        };
        // Of the mean product of two rows, and of their two means.
        let of_moments = |rows: Matrix, value: fn(f32, f32, f32) -> f32| {
            let (products, means) = (rows.gram(), means(&rows));
            vec![Layer::of(move |a, b| {
                value(products.row(a)[b] / genomes as f32, means[a], means[b])
            })]
        };
        let layers = match self {
            Self::Predictor | Self::WithKnowledge | Self::Cooccurrence => Vec::new(),
            Self::Order => {
                let pairs = (0..profiles.of_protein.len() as u32).flat_map(|own| {
                    order.neighbours(own).iter().map(move |other| {
                        ((own, other.protein), other.operon + 1e-4 / other.genes_apart as f32)
                    })
                });
                vec![Layer::Proteins(pairs.collect(), 0.0)]
            }
            Self::Bands | Self::Window(_) | Self::SvdPhy(_) => {
                let vectors = model.vectors(&profiles.families);
                self.windows(model)
                    .into_iter()
                    .map(|window| Layer::of_products(&standardise(&vectors, window)))
                    .collect()
            }
            Self::Jaccard => of_moments(presence(), |both, a, b| both / (a + b - both).max(1e-9)),
            Self::Pearson => {
                vec![Layer::of_products(&standardise(&counts(), Window::new(1, genomes)))]
            }
            Self::Covariance => of_moments(counts(), |product, a, b| product - a * b),
            Self::MutualInformation => of_moments(presence(), binary_information),
            Self::Prevalence => {
                let (prevalence, copies) = (means(&presence()), means(&counts()));
                let ends: [fn(f32, f32) -> f32; 2] = [f32::min, f32::max];
                itertools::iproduct!([prevalence, copies], ends)
                    .map(|(own, end)| Layer::of(move |a, b| end(own[a], own[b])))
                    .collect()
            }
        };
        Feature { name: self.to_string(), omitted: self.omitted(), layers }
    }
}

fn binary_information(both: f32, a: f32, b: f32) -> f32 {
    let entropy = |shares: &[f32]| {
        shares.iter().filter(|&&share| share > 1e-7).map(|share| -share * share.log2()).sum::<f32>()
    };
    entropy(&[a, 1.0 - a]) + entropy(&[b, 1.0 - b])
        - entropy(&[both, a - both, b - both, 1.0 - a - b + both])
}

impl Feature {
    /// A pair that the table lacks ranks below all that it has.
    pub fn outside(name: &str, edges: &[Edge]) -> Self {
        let least = edges.iter().map(|edge| edge.weight).fold(f32::MIN_POSITIVE, f32::min);
        let scores = edges.iter().map(|edge| ((edge.a, edge.b), edge.weight)).collect();
        Self {
            name: name.into(),
            omitted: None,
            layers: vec![Layer::Proteins(scores, least.next_down())],
        }
    }

    pub fn width(&self) -> usize {
        self.layers.len()
    }

    /// A row for each case.
    pub fn samples(&self, profiles: &Profiles, cases: &[(Pair, Class)]) -> Matrix {
        Matrix::from_rows(cases.len(), self.width(), |case, row| {
            let (pair, (a, b)) =
                (cases[case].0, profiles.of_pair(cases[case].0).unwrap_or_default());
            for (x, layer) in row.iter_mut().zip(&self.layers) {
                *x = match layer {
                    Layer::Profiles(value) => value(a, b),
                    Layer::Proteins(values, missing) => *values.get(&pair).unwrap_or(missing),
                };
            }
        })
    }

    pub fn forest(
        &self,
        profiles: &Profiles,
        cases: &[(Pair, Class)],
        seed: u64,
        run: &Run,
    ) -> Result<Forest> {
        let classes: Vec<u8> = cases.iter().map(|case| case.1 as u8).collect();
        Ok(Forest::grow(
            &self.samples(profiles, cases),
            &classes,
            TREES,
            seed,
            None,
            &Nested(run.progress),
        )?)
    }

    /// The votes for each case. Where no more than `needed` trees could vote for an interaction, none does.
    pub fn votes(
        &self,
        forest: &Forest,
        profiles: &Profiles,
        cases: &[(Pair, Class)],
        needed: usize,
    ) -> Vec<Votes> {
        let screen = Screen::new(forest);
        let chunk = |cases: &[(Pair, Class)]| {
            let samples = self.samples(profiles, cases);
            let open: Vec<u32> = (0..cases.len() as u32)
                .filter(|&case| screen.most_against(samples.row(case as usize)) > needed)
                .collect();
            let mut votes = vec![[TREES as u32, 0, 0]; cases.len()];
            open.iter()
                .zip(forest.votes(&screen, samples.select(&open).values()))
                .for_each(|(&case, own)| votes[case as usize] = own);
            votes
        };
        cases.par_chunks(1 << 16).flat_map_iter(chunk).collect()
    }
}
