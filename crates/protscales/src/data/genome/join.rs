//! The one place where the proteins of one file are matched with those of another.

use itertools::Itertools;

use super::{GeneOrder, Genome, Protein};
use crate::data::names::{Names, Rank, is_gene_name};
use crate::data::sets::Sets;
use crate::text::{examples, quoted, share};
use crate::{Error, Result, Run};

/// A file of the same assembly has at least this share of an annotation's proteins. That of another
/// strain can have half of its accessions.
const LEAST_MATCHED: f64 = 0.85;
/// Ids that only count the genes of each contig, as Prodigal's do, match those of any genome whose
/// contigs are named alike. So nearly all must match, and reach this close to the contig's end.
const LEAST_ORDINALS_MATCHED: f64 = 0.99;
const LONGEST_UNMATCHED_END: usize = 200;
/// Where this many proteins have a gene name in both files, a fifth must agree.
const NAMES_TO_JUDGE: usize = 50;

/// Whether a name could be that of a gene in any species, as `recA` or `trpB2` could.
fn is_symbol(name: &str) -> bool {
    name.len() <= 6 && name.chars().filter(|letter| !letter.is_alphabetic()).count() <= 1
}

impl Protein {
    /// The protein of `names` that this is, by its id or else by an alias.
    fn find_in(&self, names: &Names) -> Option<u32> {
        names.find_any(self.id(), &self.aliases, &self.name)
    }
}

impl Genome {
    /// For each protein, the one of `names` that it is.
    pub fn indices_in(&self, names: &Names) -> Vec<Option<u32>> {
        self.proteins.iter().map(|protein| protein.find_in(names)).collect()
    }

    /// The proteins of each term that the annotation gave, as indices of `names`.
    pub fn term_sets_among(&self, names: &Names) -> Sets {
        let places =
            self.proteins.iter().map(|protein| names.find(protein.id()).one()).collect_vec();
        let mut sets = self.term_sets();
        for set in sets.values_mut() {
            let proteins = set.proteins.iter().filter_map(|&protein| places[protein as usize]);
            set.proteins = proteins.sorted().dedup().collect();
        }
        sets
    }

    /// Takes ids, gene names, descriptions and aliases from a table of names, and sorts by the new ids.
    pub fn adopt_names(&mut self, table: &Names, run: &Run) -> Result<()> {
        let rows =
            table.match_all(&self.origin, self.ids().iter())?.noted(&self.origin, table, run);
        self.adopt_rows(table, &rows);
        Ok(())
    }

    fn adopt_rows(&mut self, table: &Names, rows: &[Option<u32>]) {
        let claims = rows.iter().flatten().counts();
        for (protein, row) in self.proteins.iter_mut().zip(rows) {
            let Some(row) = row else { continue };
            let entry = table.entry(*row);
            protein.aliases.extend(
                entry.aliases.iter().cloned().chain([protein.id().into(), protein.name.clone()]),
            );
            // The table names this organism's gene; an annotator names a relative's.
            for (own, theirs) in
                [(&mut protein.name, &entry.name), (&mut protein.description, &entry.description)]
            {
                if !theirs.is_empty() {
                    own.clone_from(theirs);
                }
            }
            if claims[row] == 1 {
                protein.full_id = table.id(*row).into();
            }
        }
        self.proteins.sort_by(|a, b| a.id().cmp(b.id()));
    }

    /// Finds proteins by what only this genome calls them, and so not by gene names.
    fn identifiers(&self) -> Names {
        let mut names = Names::default();
        self.proteins.iter().for_each(|protein| _ = names.add(protein.id()));
        for (protein, index) in self.proteins.iter().zip(0..) {
            let own = protein.aliases.iter().filter(|alias| !is_symbol(alias));
            own.for_each(|alias| names.alias(index, alias, Rank::Synonym));
        }
        names
    }

    /// For each protein of `other`, the one of these that it is. `ours` are their identifiers.
    fn counterparts(&self, ours: &Names, other: &Self) -> Vec<Option<u32>> {
        let mut found = other.indices_in(ours);
        // `PA0852.1` is a version of `PA0852`, unless the file has both, and so means two genes.
        let ids: crate::Set<&str> = other.proteins.iter().map(Protein::id).collect();
        for (theirs, own) in other.proteins.iter().zip(&mut found) {
            let bare =
                theirs.id().rsplit_once('.').map(|parts| parts.0).filter(|bare| ids.contains(bare));
            own.take_if(|own| bare == Some(self.proteins[*own as usize].id()));
        }
        // Our ids may be longer spellings of theirs, which only a search from this side finds.
        if (found.iter().flatten().count() as f64) < LEAST_MATCHED * self.proteins.len() as f64 {
            let theirs = other.identifiers();
            for (protein, index) in self.proteins.iter().zip(0..) {
                if let Some(own) = theirs.find(protein.id()).one() {
                    found[own as usize].get_or_insert(index);
                }
            }
        }
        found
    }

    /// Fails unless the two share most ids, and mean the same genes by them.
    fn ensure_same_assembly(
        &self,
        other: &Self,
        found: &[Option<u32>],
        broken: &[u32],
    ) -> Result<()> {
        let refuse = |cause: String, theirs: String, ours: String| {
            let origin = &self.origin;
            Err(Error::input(
                &other.origin,
                format!(
                    "{cause}: it has {theirs}, and {origin} has {ours}; give complete files of the same assembly, or a table that links their ids with `names`"
                ),
            ))
        };
        let matched: crate::Set<u32> = found.iter().flatten().chain(broken).copied().collect();
        let contigs = other.gene_orders();
        let counts_from_one = |contig: &GeneOrder| {
            other.proteins[contig.genes[0].protein as usize].id().ends_with("_1")
        };
        let are_ordinals = !contigs.is_empty() && contigs.iter().all(counts_from_one);
        let least = if are_ordinals { LEAST_ORDINALS_MATCHED } else { LEAST_MATCHED };
        if (matched.len() as f64) < least * self.proteins.len() as f64 {
            let theirs = other.proteins.iter().zip(found).sorted_by_key(|own| own.1.is_some());
            let ours = self.proteins.iter().zip(0..).filter(|own| !matched.contains(&own.1));
            return refuse(
                format!(
                    "it lists only {} of the annotation's proteins",
                    share(matched.len(), self.proteins.len())
                ),
                examples(theirs.map(|own| own.0.id())),
                examples(ours.map(|own| own.0.id())),
            );
        }
        for genes in contigs.iter().map(|contig| &contig.genes).filter(|_| are_ordinals) {
            let id = |place: usize| other.proteins[genes[place].protein as usize].id();
            let last = genes.iter().rposition(|gene| found[gene.protein as usize].is_some());
            if let Some(last) = last.filter(|&last| {
                last > LONGEST_UNMATCHED_END && genes.len() - last > LONGEST_UNMATCHED_END
            }) {
                let [theirs, ours] =
                    [genes.len() - 1, last].map(|place| format!("ids up to {}", quoted(id(place))));
                return refuse(
                    "its contig has more genes than the annotated one".into(),
                    theirs,
                    ours,
                );
            }
        }
        let pairs = other.proteins.iter().zip(found);
        let named = pairs
            .filter_map(|(theirs, own)| Some([theirs, &self.proteins[(*own)? as usize]]))
            .filter(|pair| pair.iter().all(|own| own.is_named() && is_gene_name(&own.name)));
        let (agreeing, differing): (Vec<_>, Vec<_>) =
            named.partition(|[theirs, ours]| theirs.name[..3] == ours.name[..3]);
        if differing.len() >= NAMES_TO_JUDGE && differing.len() > 4 * agreeing.len() {
            let [theirs, ours] = [0, 1].map(|side| {
                let genes = differing.iter().map(|pair| pair[side]);
                examples(genes.map(|own| format!("{} = {}", own.id(), own.name)))
            });
            return refuse("its ids stand for other genes".into(), theirs, ours);
        }
        Ok(())
    }

    /// Adds the sequences of another file. Where the coordinates have settled which genes there are
    /// and what they are called, that is all; or else the two are joined.
    pub fn add_sequences(&mut self, other: Self, table: Option<&Names>) -> Result<()> {
        if !self.has_coordinates() {
            return self.join(other, table);
        }
        let found = self.counterparts(&self.identifiers(), &other);
        self.ensure_same_assembly(&other, &found, &[])?;
        for (theirs, own) in other.proteins.iter().zip(found) {
            match own {
                Some(own) => self.proteins[own as usize].sequence.clone_from(&theirs.sequence),
                None => self.pseudogenes.push(theirs.clone()),
            }
        }
        // One protein of a FASTA file stands for all identical genes, which share its accession.
        let theirs = other.identifiers();
        for protein in self.proteins.iter_mut().filter(|own| own.sequence.is_empty()) {
            let own =
                protein.find_in(&theirs).map(|own| other.proteins[own as usize].sequence.clone());
            protein.sequence = own.unwrap_or_default();
        }
        Ok(())
    }

    /// Adds the places, sequences and names that another file of the same genome has, and the
    /// proteins that only it lists, as those without a family often are. Drops what it calls
    /// pseudogenes. The ids and names of `table` go before those of both.
    pub fn join(&mut self, other: Self, table: Option<&Names>) -> Result<()> {
        let identifiers = self.identifiers();
        let found = self.counterparts(&identifiers, &other);
        let broken =
            other.pseudogenes.iter().filter_map(|own| own.find_in(&identifiers)).collect_vec();
        self.ensure_same_assembly(&other, &found, &broken)?;
        let mut is_broken = vec![false; self.proteins.len()];
        broken.into_iter().for_each(|own| is_broken[own as usize] = true);
        if self.organism.is_empty() {
            (self.organism, self.lineage) = (other.organism.clone(), other.lineage.clone());
        }
        if other.has_coordinates() {
            self.proteins.iter_mut().for_each(|protein| protein.loci.clear());
            self.contigs = other.contigs;
        }
        for (theirs, known) in other.proteins.into_iter().zip(found) {
            match known {
                Some(known) => {
                    is_broken[known as usize] = false;
                    self.proteins[known as usize].absorb(theirs);
                }
                None => self.proteins.push(Protein {
                    families: Vec::new(),
                    terms: Vec::new(),
                    ..theirs
                }),
            }
        }
        let mut is_broken = is_broken.into_iter();
        self.pseudogenes.extend(self.proteins.extract_if(.., |_| is_broken.next() == Some(true)));
        match table {
            Some(table) => self.adopt_rows(table, &self.indices_in(table)),
            None => self.proteins.sort_by(|a, b| a.id().cmp(b.id())),
        }
        Ok(())
    }
}

impl Protein {
    /// The other file names this organism's gene, where an annotator names a relative's.
    fn absorb(&mut self, other: Self) {
        self.aliases.extend([other.id().into(), self.name.clone()]);
        if other.is_described() || self.description.is_empty() {
            self.description = other.description;
        }
        if !other.name.is_empty() {
            self.name = other.name;
        }
        self.aliases.extend(other.aliases);
        self.loci.extend(other.loci);
        if self.sequence.is_empty() {
            self.sequence = other.sequence;
        }
    }
}
