//! The coding genes of a GFF3 file.

use itertools::Itertools;
use noodles_gff::feature::record::Strand;
use noodles_gff::record::attributes::field::Value;
use noodles_gff::{Line, Record};

use super::row::Row;
use super::rows::{Fate, Rows};
use super::signature::is_gff_feature;
use crate::data::genome::sequence::{are_nucleotides, letters};
use crate::data::genome::{CodingSequence, Contig, Genome};
use crate::data::names::is_gene_name;
use crate::text::quoted;
use crate::{Map, Result};

/// The attributes that give a gene further names, in lower case.
const ALIASES: [&str; 7] =
    ["id", "name", "gene_id", "protein_id", "old_locus_tag", "gene_synonym", "dbxref"];

/// Those that give its families and terms.
const REFERENCES: [&str; 4] = ["dbxref", "db_xref", "note", "ontology_term"];

/// One row.
struct Feature {
    contig: String,
    kind: String,
    start: i64,
    end: i64,
    forward: bool,
    /// Each attribute's name in lower case, with one of its values.
    attributes: Vec<(String, String)>,
}

impl Feature {
    fn parse(row: &Row, line: &mut Line) -> Result<Self> {
        row.require(9)?;
        // Saving with spaces or semicolons between the cells may have cut the attributes apart.
        let attributes = row.iter().take(row.width()).skip(8).join(" ");
        // A spreadsheet may have turned a position into `4.7E+01`.
        let [start, end] =
            [row.number(3, "start")?, row.number(4, "end")?].map(|own| own.to_string());
        let cells =
            [row.get(0), row.get(1), row.get(2), &start, &end, ".", row.get(6), ".", &attributes];
        let text = cells.join("\t");
        let parsed = noodles_gff::io::Reader::new(text.as_bytes()).read_line(line).and_then(|_| {
            Self::of(
                &line.as_record().unwrap_or_else(|| Err(std::io::ErrorKind::InvalidData.into()))?,
            )
        });
        parsed.map_err(|error| {
            let shown = quoted(&row.iter().skip(2).join(" "));
            row.error(format!(
                "{shown} is not a GFF3 feature ({error}); correct it or remove the row"
            ))
        })
    }

    fn of(record: &Record) -> std::io::Result<Self> {
        let mut attributes = Vec::new();
        // What follows the last `name=value`, as the rest of an unescaped product does, is no attribute.
        for (name, value) in record.attributes().iter().map_while(std::io::Result::ok) {
            let name =
                name.to_string().rsplit(';').next().unwrap_or_default().trim().to_lowercase();
            match value {
                Value::String(value) => attributes.push((name, value.to_string())),
                Value::Array(values) => {
                    attributes.extend(values.iter().map(|value| (name.clone(), value.to_string())));
                }
            }
        }
        Ok(Self {
            contig: record.reference_sequence_name().to_string(),
            kind: record.ty().to_string().to_lowercase(),
            start: record.start()?.get() as i64,
            end: record.end()?.get() as i64,
            forward: record.strand()? != Strand::Reverse,
            attributes,
        })
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.attributes.iter().filter(move |own| own.0 == name).map(|own| own.1.as_str())
    }

    fn is(&self, name: &str) -> bool {
        self.values(name).any(|value| !value.eq_ignore_ascii_case("false"))
    }

    fn is_pseudogene(&self) -> bool {
        self.kind == "pseudogene"
            || self.is("pseudo")
            || self.is("pseudogene")
            || self.values("gene_biotype").any(|kind| kind == "pseudogene")
    }

    /// Prodigal calls the third gene of the second contig `2_3`, but its protein `CONTIG_3`.
    fn prodigal_protein(&self) -> Option<String> {
        let (contig, gene) = self.values("id").next()?.split_once('_')?;
        let is_ordinal = contig.parse::<u32>().is_ok() && gene.parse::<u32>().is_ok();
        is_ordinal.then(|| format!("{}_{gene}", self.contig))
    }

    /// `None` if it has no id. `parents` are its transcript and its gene, as far as it has them.
    fn coding_sequence(&self, parents: &[&Self], is_prodigal: bool) -> Option<CodingSequence> {
        let all =
            |name| self.values(name).chain(parents.iter().flat_map(move |own| own.values(name)));
        // Ensembl calls the product a description, and it and RAST put gene names or products in `Name`.
        let product = match self.values("product").join(",") {
            product if !product.is_empty() => product,
            _ => all("description")
                .chain(all("name").filter(|name| name.contains(' ')))
                .next()
                .unwrap_or_default()
                .into(),
        };
        let name = all("gene").chain(all("name").filter(|name| is_gene_name(name))).next();
        let tagged = ["locus_tag", "protein_id"].into_iter().flat_map(all).next().map(String::from);
        let id = tagged.or_else(|| self.prodigal_protein().filter(|_| is_prodigal));
        let aliases =
            ALIASES.into_iter().flat_map(all).filter_map(|alias| alias.rsplit(':').next());
        Some(CodingSequence {
            id: id.or_else(|| all("id").next().map(String::from))?,
            name: name.unwrap_or_default().into(),
            product,
            aliases: aliases.map(String::from).collect(),
            references: REFERENCES.into_iter().flat_map(all).map(String::from).collect(),
            sequence: Vec::new(),
            contig: self.contig.clone(),
            start: self.start,
            end: self.end,
            forward: self.forward,
        })
    }
}

pub(super) fn read(mut rows: Rows) -> Result<Genome> {
    let (mut coding, mut parents) = (Vec::new(), Map::<String, Feature>::default());
    let (mut contigs, mut line, mut in_sequences) = (Map::default(), Line::default(), false);
    let mut bases = Map::<String, Vec<u8>>::default();
    rows.skip_title(is_gff_feature);
    rows.pass(|row| {
        // Files that were joined have features again after the first one's sequences.
        in_sequences = row.get(0).starts_with('>') || in_sequences && !is_gff_feature(row);
        if in_sequences {
            if let Some(header) = row.get(0).strip_prefix('>') {
                let name = header.split_whitespace().next().unwrap_or_default();
                bases.shift_remove(name);
                bases.insert(name.into(), Vec::new());
            } else if let Some((_, own)) = bases.last_mut() {
                own.extend(letters(row.get(0).as_bytes()));
            }
            return Ok(Fate::Skipped);
        }
        row.require(9)?;
        let kind = row.get(2).to_ascii_lowercase();
        if !["cds", "gene", "pseudogene", "mrna", "transcript", "region", "contig", "chromosome"]
            .contains(&kind.as_str())
        {
            return Ok(Fate::Skipped);
        }
        let feature = Feature::parse(row, &mut line)?;
        if kind == "cds" {
            let is_prodigal =
                row.get(1).to_ascii_lowercase().contains("rodigal") || feature.is("start_type");
            coding.push((feature, is_prodigal));
            return Ok(Fate::Used);
        }
        if feature.is("is_circular") {
            contigs.insert(feature.contig.clone(), Contig { circumference: Some(feature.end) });
        }
        let id = feature.values("id").next().map(String::from);
        parents.extend(id.map(|id| (id, feature)));
        Ok(Fate::Skipped)
    })?;
    let mut sequences = Vec::new();
    let broken = parents.values().filter(|gene| gene.is_pseudogene());
    let mut pseudogenes = broken.filter_map(|gene| gene.coding_sequence(&[], false)).collect_vec();
    for (feature, is_prodigal) in &coding {
        let parent = |own: &&Feature| own.values("parent").find_map(|id| parents.get(id));
        let parents = std::iter::successors(parent(&feature), parent).take(2).collect_vec();
        if feature.is_pseudogene() || parents.iter().any(|own| own.is_pseudogene()) {
            rows.tally.drop_used_rows("pseudogene", 1);
            pseudogenes.extend(feature.coding_sequence(&parents, *is_prodigal));
        } else if let Some(sequence) = feature.coding_sequence(&parents, *is_prodigal) {
            sequences.push(sequence);
        } else {
            rows.tally.drop_used_rows("no id", 1);
        }
    }
    if !coding.is_empty() && sequences.is_empty() && pseudogenes.is_empty() {
        return Err(rows
            .error("its CDS rows have no ID= or locus_tag=; if this is GTF, give the GFF3 file"));
    }
    if are_nucleotides(bases.values().map(Vec::as_slice)) {
        for part in &mut sequences {
            bases.get(&part.contig).into_iter().for_each(|contig| part.translate(contig));
        }
    }
    let (origin, name) = (rows.source.to_string(), rows.source.stem());
    rows.finish()?;
    let pseudogenes = pseudogenes.iter().map(CodingSequence::protein).collect();
    Ok(Genome { name, pseudogenes, ..Genome::of_coding_sequences(origin, sequences, &contigs) })
}
