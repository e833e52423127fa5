//! The proteins of a proteome, grouped by which of a model's families they have.

use itertools::Itertools;

use protscales_numerics::random::{Stream, random_pairs};

use super::Model;
use super::sequences::Homologs;
use crate::data::family::FamilyKind;
use crate::data::genome::Genome;
use crate::data::genome::sequence::digest;
use crate::text::{examples, share};
use crate::{Error, Map, Result};

/// The share of a genome's families that its own row of the model may lack.
const TOLERATED_ABSENCE: f64 = 0.05;

/// The share of a model's sequences that its own genome has, even if its genes are called again.
const LEAST_OWN: f64 = 0.5;

/// Proteins with the same families have the same vector, so each such *profile* is computed once.
#[derive(Debug, Clone, PartialEq)]
pub struct Profiles {
    /// Each profile's families, as ascending indices of the model's. Profiles are sorted by them.
    pub families: Vec<Vec<u32>>,
    /// Each profile's proteins.
    pub members: Vec<Vec<u32>>,
    /// Each protein's profile; `None` if the model does not cover it.
    pub of_protein: Vec<Option<u32>>,
    /// Where families are sequences, those that are alike. Close ones count as one family.
    pub(crate) homologs: Homologs,
}

impl Profiles {
    /// Fails if the model covers fewer than two proteins.
    pub(crate) fn new(model: &Model, proteome: &Genome) -> Result<Self> {
        let mut groups = Map::<Vec<u32>, Vec<u32>>::default();
        for (index, protein) in proteome.proteins.iter().enumerate() {
            let own = model.is_of_sequences().then(|| [digest(&protein.sequence)]);
            let families = own.as_ref().map_or(&protein.families[..], |own| own);
            let known = families.iter().filter_map(|family| model.families().get_index_of(family));
            groups
                .entry(known.map(|family| family as u32).sorted().collect())
                .or_default()
                .push(index as u32);
        }
        groups.swap_remove(&Vec::new());
        groups.sort_unstable_keys();
        let profiles = Self::of_groups(groups, proteome.proteins.len(), &model.homologs);
        if model.is_of_sequences()
            && (profiles.len() as f64) < LEAST_OWN * model.families().len() as f64
        {
            let found = share(profiles.len(), model.families().len());
            let remedy = match proteome.has_sequences() {
                true => {
                    "a model of sequence profiles serves only its own genome, so give `references`"
                }
                false => "give the sequences with `proteins`",
            };
            return Err(Error::input(
                &proteome.origin,
                format!("it has {found} of the model's sequences; {remedy}"),
            ));
        }
        if profiles.covered() < 2 {
            let theirs =
                examples(proteome.proteins.iter().flat_map(|protein| &protein.families).unique());
            let message = format!(
                "the model knows the families of {} proteins: it has {} such as {}, and the file has {}; \
                 annotate the proteome as the model's genomes were, or fit a model with `scales fit`",
                share(profiles.covered(), proteome.proteins.len()),
                model.family_kind(),
                examples(model.families()),
                if theirs.is_empty() { "none" } else { &theirs },
            );
            return Err(Error::input(&proteome.origin, message));
        }
        profiles.check_numbering(model, proteome)?;
        Ok(profiles)
    }

    /// Each family of the model as a protein of its own.
    pub(crate) fn of_families(model: &Model) -> Self {
        let families = model.families().len();
        Self::of_groups(
            (0..families as u32).map(|family| (vec![family], vec![family])),
            families,
            &model.homologs,
        )
    }

    fn of_groups(
        groups: impl IntoIterator<Item = (Vec<u32>, Vec<u32>)>,
        proteins: usize,
        homologs: &Homologs,
    ) -> Self {
        let (families, members): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        let mut of_protein = vec![None; proteins];
        for (members, profile) in members.iter().zip(0..) {
            members.iter().for_each(|&protein| of_protein[protein as usize] = Some(profile));
        }
        Self { families, members, of_protein, homologs: homologs.clone() }
    }

    /// Pangenome tools number families anew in each run, so equal ids can mean other families.
    fn check_numbering(&self, model: &Model, proteome: &Genome) -> Result<()> {
        let own_row = model
            .genomes()
            .get_index_of(&proteome.name)
            .filter(|_| *model.family_kind() == FamilyKind::Other);
        let Some(genome) = own_row else { return Ok(()) };
        let families: Vec<u32> = self.distinct_families();
        let absent = families
            .iter()
            .filter(|&&family| model.counts.capped(family as usize)[genome] == 0)
            .count();
        if absent as f64 <= TOLERATED_ABSENCE * families.len() as f64 {
            return Ok(());
        }
        let (absent, genome) = (share(absent, families.len()), &proteome.name);
        let message = format!(
            "{absent} of its families are absent from genome {genome} in the model; give \
             the table that the model was fitted on"
        );
        Err(Error::input(&proteome.origin, message))
    }

    /// Only these profiles, which must ascend.
    #[must_use]
    pub fn select(&self, kept: &[u32]) -> Self {
        let group = |&profile: &u32| {
            (self.families[profile as usize].clone(), self.members[profile as usize].clone())
        };
        Self::of_groups(kept.iter().map(group), self.of_protein.len(), &self.homologs)
    }

    /// The proteins that pass a test.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(u32) -> bool) -> Self {
        let members = self
            .members
            .iter()
            .map(|members| members.iter().copied().filter(|&protein| keep(protein)).collect_vec());
        Self::of_groups(
            self.families.iter().cloned().zip(members).filter(|group| !group.1.is_empty()),
            self.of_protein.len(),
            &self.homologs,
        )
    }

    /// The families of all profiles, ascending.
    pub fn distinct_families(&self) -> Vec<u32> {
        self.families.iter().flatten().copied().sorted_unstable().dedup().collect()
    }

    /// A protein's families in the model, if it has any.
    pub fn families_of(&self, protein: u32) -> Option<&[u32]> {
        Some(&self.families[self.of_protein[protein as usize]? as usize])
    }

    /// The profiles of two proteins, if both have one.
    #[inline]
    pub fn of_pair(&self, (a, b): (u32, u32)) -> Option<(usize, usize)> {
        Some((self.of_protein[a as usize]? as usize, self.of_protein[b as usize]? as usize))
    }

    /// Whether two proteins have profiles that share no family.
    pub fn can_score(&self, pair: (u32, u32)) -> bool {
        self.of_pair(pair).is_some_and(|(a, b)| !self.share_family(a, b))
    }

    /// All pairs of proteins that can be scored.
    pub fn all_pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        let unrelated =
            (0..self.len()).tuple_combinations().filter(|&(a, b)| !self.share_family(a, b));
        unrelated.flat_map(|(a, b)| self.protein_pairs(a as u32, b as u32))
    }

    /// Up to `count` different pairs of proteins, in random order, that can be scored and pass a test.
    pub fn draw_pairs(
        &self,
        count: usize,
        keep: impl Fn((u32, u32)) -> bool,
        random: &mut Stream,
    ) -> Vec<(u32, u32)> {
        let proteins = self.members.iter().flatten().copied().sorted_unstable().collect_vec();
        let pairs = random_pairs(proteins.len(), random).map(|(a, b)| (proteins[a], proteins[b]));
        pairs.filter(|&pair| self.can_score(pair) && keep(pair)).take(count).collect()
    }

    /// The number of profiles.
    pub fn len(&self) -> usize {
        self.families.len()
    }

    /// Whether there is no profile.
    pub fn is_empty(&self) -> bool {
        self.families.is_empty()
    }

    /// The number of proteins that have a profile.
    pub fn covered(&self) -> usize {
        self.members.iter().map(Vec::len).sum()
    }

    /// Whether two profiles have a family in common, and so correlate by construction.
    #[inline]
    pub fn share_family(&self, a: usize, b: usize) -> bool {
        self.kindred(&self.families[a]).any(|family| self.families[b].contains(&family))
    }

    /// Some families and their paralogs.
    #[inline]
    pub(crate) fn kindred(&self, families: &[u32]) -> impl Iterator<Item = u32> {
        families
            .iter()
            .flat_map(|&family| [family].into_iter().chain(self.homologs.paralogs(family)))
    }

    /// The proteins whose sequences are like a protein's, and how much; none unless families are sequences.
    pub(crate) fn homologs_of(&self, protein: u32) -> impl Iterator<Item = (u32, f32)> {
        let families = self.of_protein[protein as usize].map(|own| &self.families[own as usize]);
        let homologs = families.into_iter().flatten().flat_map(|&family| self.homologs.of(family));
        homologs.flat_map(|(family, homology)| {
            let profile = self.families.binary_search_by(|own| own[..].cmp(&[family])).ok();
            profile
                .into_iter()
                .flat_map(|own| &self.members[own])
                .map(move |&other| (other, homology))
        })
    }

    /// For each profile, the profiles that share a family with it, itself among them.
    pub fn relatives(&self) -> Vec<Vec<u32>> {
        let holders =
            self.families.iter().zip(0..).flat_map(|(families, profile)| {
                families.iter().map(move |&family| (family, profile))
            });
        let holders = holders.into_group_map();
        let relatives = |families: &Vec<u32>| {
            let own = self.kindred(families).filter_map(|family| holders.get(&family));
            own.flatten().copied().sorted().dedup().collect()
        };
        self.families.iter().map(relatives).collect()
    }

    /// The pairs of proteins of two profiles, or within one, the lower protein first.
    pub fn protein_pairs(&self, a: u32, b: u32) -> impl Iterator<Item = (u32, u32)> {
        let pairs = self.members[a as usize].iter().cartesian_product(&self.members[b as usize]);
        pairs.filter(move |(x, y)| a != b || x < y).map(|(&x, &y)| (x.min(y), x.max(y)))
    }

    /// The number of those pairs.
    pub fn count_pairs(&self, a: u32, b: u32) -> usize {
        let [first, second] = [a, b].map(|profile| self.members[profile as usize].len());
        if a == b { first * (first - 1) / 2 } else { first * second }
    }

    /// Whether chains of shared families join all of these profiles, which must ascend.
    pub fn is_one_family_group(&self, profiles: &[u32]) -> bool {
        let families =
            profiles.iter().map(|&profile| self.families[profile as usize].clone()).collect();
        Self {
            families,
            members: Vec::new(),
            of_protein: Vec::new(),
            homologs: self.homologs.clone(),
        }
        .family_groups()
        .iter()
        .all_equal()
    }

    /// The connected component of each profile, in the graph that links profiles with a common family.
    fn family_groups(&self) -> Vec<u32> {
        let links = self
            .relatives()
            .into_iter()
            .zip(0..)
            .flat_map(|(relatives, a)| relatives.into_iter().map(move |b| (a, b)));
        protscales_numerics::graph::components(self.len(), links)
    }
}
