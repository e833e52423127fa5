//! The interactions of a proteome, with the evidence for each.

use itertools::Itertools;
use protscales_numerics::forest::Screen;
use rayon::prelude::*;

use super::classifier::{Classifier, Method};
use super::forests::{Forests, band_rows};
use super::learned::{FamilyScores, Learned};
use super::{Call, Wanted};
use crate::data::network::{Edge, Network};
use crate::data::proteome::Proteome;
use crate::io::graphml::{Graph, MOST_EDGES};
use crate::spectral::labels::{Class, Pair};
use crate::spectral::{Model, Profiles};
use crate::table::Levels;
use crate::text::thousands;
use crate::{Result, Run, Table, limits};

enum Prepared<'a> {
    Forests(&'a Forests, Vec<Screen>),
    Learned(&'a Learned, FamilyScores),
}

/// A classifier that has done the work that many proteomes share.
pub struct Predictor<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    prepared: Prepared<'a>,
}

/// One pair of proteins that share no family.
#[derive(Debug, Clone, Copy)]
pub struct Interaction {
    /// The proteins.
    pub pair: Pair,
    /// What it is called.
    pub class: Class,
    /// The probability that they bind.
    pub direct: f32,
    /// The probability that they work together without binding.
    pub indirect: f32,
    /// Their correlation in the bands of phylogeny, pathways and complexes.
    pub correlations: [f32; 3],
    /// Their spectral depth.
    pub depth: u32,
    /// Where this pair stands among the listed pairs of either protein, from 1.
    pub ranks: [u32; 2],
}

/// The interactions of one proteome.
#[derive(Debug)]
pub struct Prediction<'a> {
    /// The proteome.
    pub proteome: &'a Proteome,
    /// The proteins that the model covers.
    pub profiles: &'a Profiles,
    /// The pairs, the most probable first.
    pub interactions: Vec<Interaction>,
}

impl<'a> Predictor<'a> {
    /// Gets ready for proteomes whose families are all among those of `profiles`.
    pub fn new(
        model: &'a Model,
        classifier: &'a Classifier,
        profiles: &Profiles,
        run: &Run,
    ) -> Result<Self> {
        classifier.check(model)?;
        let prepared = match &classifier.method {
            Method::Forests(forests) => Prepared::Forests(forests, forests.screens()),
            Method::Learned(learned) => Prepared::Learned(
                learned,
                learned.score_families(model, &profiles.distinct_families(), run)?,
            ),
        };
        Ok(Self { model, classifier, prepared })
    }

    pub(in crate::spectral) fn calls(
        &self,
        profiles: &Profiles,
        wanted: Wanted,
        run: &Run,
    ) -> Result<Vec<Call>> {
        if wanted == Wanted::All {
            let job = format!("ranking all pairs of {} proteins", thousands(profiles.covered()));
            limits::ensure_memory(&job, size_of::<Call>() * profiles.len().pow(2), "drop --top")?;
        }
        match &self.prepared {
            Prepared::Forests(forests, screens) => forests.calls(
                screens,
                &self.model.vectors(&profiles.families),
                profiles,
                wanted,
                run,
            ),
            Prepared::Learned(learned, scores) => Ok(learned.calls(scores, profiles, wanted)),
        }
    }

    /// The pairs that are called direct or indirect, or else the `top` most probable of any class.
    pub fn predict<'p>(
        &self,
        proteome: &'p Proteome,
        profiles: &'p Profiles,
        top: Option<usize>,
        run: &Run,
    ) -> Result<Prediction<'p>> {
        let mut calls =
            self.calls(profiles, top.map_or(Wanted::Interacting, |_| Wanted::All), run)?;
        let order = |call: &Call| {
            (std::cmp::Reverse((call.any().to_bits(), call.direct.to_bits())), call.profiles)
        };
        let top = top.unwrap_or(usize::MAX);
        if top < calls.len() {
            calls.select_nth_unstable_by_key(top, order);
            calls.truncate(top);
            calls.shrink_to_fit();
        }
        run.progress.begin("Gathering evidence", 0);
        calls.par_sort_unstable_by_key(|call| call.profiles);
        let used: Vec<u32> = calls
            .iter()
            .flat_map(|call| [call.profiles.0, call.profiles.1])
            .sorted_unstable()
            .dedup()
            .collect();
        let vectors = self.model.vectors(&profiles.select(&used).families);
        let (rows, settings) =
            (band_rows(&vectors, self.classifier.header.bands), self.model.settings());
        let explain = |call: Call| {
            let [a, b] = [call.profiles.0, call.profiles.1]
                .map(|profile| used.partition_point(|&other| other < profile));
            (
                call,
                rows.each_ref().map(|rows| rows.dot(a, b).clamp(-1.0, 1.0)),
                settings.slide.depth(vectors.row(a), vectors.row(b)).unwrap_or(settings.floor()),
            )
        };
        let mut explained: Vec<_> = calls.into_par_iter().map(explain).collect();
        explained.par_sort_unstable_by_key(|found| order(&found.0));
        run.progress.advance(0)?;

        let (mut listed, mut interactions) = (vec![0; proteome.proteins.len()], Vec::new());
        for (Call { profiles: (a, b), direct, indirect, class }, correlations, depth) in explained {
            for pair in profiles.protein_pairs(a, b).take(top - interactions.len()) {
                let ranks = [pair.0, pair.1].map(|protein| {
                    listed[protein as usize] += 1;
                    listed[protein as usize]
                });
                interactions.push(Interaction {
                    pair,
                    class,
                    direct,
                    indirect,
                    correlations,
                    depth,
                    ranks,
                });
            }
        }
        Ok(Prediction { proteome, profiles, interactions })
    }
}

impl Prediction<'_> {
    /// The number of listed pairs of a class.
    pub fn count(&self, class: Class) -> usize {
        self.interactions.iter().filter(|found| found.class == class).count()
    }

    /// The listed pairs, weighted by the probability that they bind.
    pub fn network(&self, origin: &str) -> Result<Network> {
        if self.interactions.is_empty() {
            return Err(crate::Error::input(
                origin,
                "no interaction is predicted in it; give a whole proteome, or add --no-prediction",
            ));
        }
        let edges = self.interactions.iter().map(|found| Edge {
            a: found.pair.0,
            b: found.pair.1,
            weight: found.direct,
        });
        Ok(Network::of_used(
            origin,
            &self.proteome.ids(),
            edges.filter(|edge| edge.weight.is_normal()).collect(),
        ))
    }

    /// The proteins and the most probable pairs. `tables` are its own.
    pub fn graph(&self, tables: &[Table]) -> Graph {
        let listed = self.interactions.iter().take(MOST_EDGES);
        let proteins = listed
            .clone()
            .flat_map(|found| [found.pair.0, found.pair.1])
            .sorted_unstable()
            .dedup()
            .collect_vec();
        Graph {
            nodes: self.proteome.table("proteins", &proteins).build(),
            edges: tables[0].select(&(0..listed.len()).collect_vec()),
        }
    }

    /// The interactions, the pairs that share a family, and all proteins.
    pub fn tables(&self) -> Vec<Table> {
        let (ids, names) = (self.proteome.ids(), self.proteome.gene_names());
        let classes: Levels = Class::ALL.map(|class| class.name().into()).into();
        let interactions = Table::of("interactions", &self.interactions)
            .label("protein_a", &ids, |row| row.pair.0)
            .label("protein_b", &ids, |row| row.pair.1)
            .label("name_a", &names, |row| row.pair.0)
            .label("name_b", &names, |row| row.pair.1)
            .label("class", &classes, |row| row.class as u32)
            .number("p_direct", |row| row.direct)
            .number("p_indirect", |row| row.indirect)
            .number("probability", |row| row.direct + row.indirect)
            .each(
                ["r_phylogeny", "r_pathway", "r_complex"].into_iter().enumerate(),
                |table, (band, name)| {
                    table.number(name, |row| (row.correlations[band] * 1e3).round() / 1e3)
                },
            )
            .integer("depth", |row| row.depth)
            .integer("rank_a", |row| row.ranks[0])
            .integer("rank_b", |row| row.ranks[1]);

        let related = self.profiles.relatives().into_iter().zip(0..).flat_map(|(relatives, a)| {
            relatives.into_iter().filter(move |&b| a <= b).map(move |b| (a, b))
        });
        let paralogs = related
            .flat_map(|(a, b)| self.profiles.protein_pairs(a, b))
            .sorted_unstable()
            .collect_vec();
        let paralogs = Table::of("paralogs", &paralogs)
            .label("protein_a", &ids, |pair| pair.0)
            .label("protein_b", &ids, |pair| pair.1)
            .label("name_a", &names, |pair| pair.0)
            .label("name_b", &names, |pair| pair.1);

        let all = (0..ids.len() as u32).collect_vec();
        let proteins = self
            .proteome
            .table("proteins", &all)
            .flag("covered", |&protein| self.profiles.of_protein[protein as usize].is_some());
        vec![interactions.build(), paralogs.build(), proteins.build()]
    }
}
