//! The predicted interactions of one genome, or of many.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Request;
use super::batch::{self, Job};
use super::destination::OutputFolder;
use super::inputs::{GenomeInputs, GenomeReader, StoredInput};
use super::outcome::Outcome;
use super::summary::{coverage, prevalence_warning, provenance};
use crate::error::require;
use crate::io::Source;
use crate::report::{Page, View};
use crate::spectral::classify::{Classifier, Grounds, PredictOptions, Prediction, Predictor};
use crate::spectral::labels::Class;
use crate::text::{clip, counted, thousands};
use crate::{Genome, Reference, Result, Run, Table};

const OUTPUTS: [&str; 4] = ["interactions", "paralogs", "proteins", "network.graphml"];
const MOST_LISTED: usize = 50_000_000;

/// Classifies every pair of a genome as a direct, an indirect or no interaction.
#[derive(Debug, Clone, Default)]
pub struct PredictRequest {
    /// A genome's annotation. Several, or a folder, get a subfolder each.
    pub genomes: Vec<Source>,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// The classifier; by default the built-in one.
    pub classifier: Option<StoredInput>,
    /// Which pairs are listed.
    pub options: PredictOptions,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for PredictRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        require!(
            self.options.top.is_none_or(|top| (1..=MOST_LISTED).contains(&top)),
            "`top` is out of range; choose 1 to {}",
            thousands(MOST_LISTED)
        );
        self.output.fill(Predictions::COMMAND, batch::outputs(&self.genomes, &OUTPUTS), run, || {
            let reader = self.inputs.reader_of_many(batch::is_batch(&self.genomes), run)?;
            let reference = &self.inputs.reference_with(self.classifier.as_ref(), run)?;
            let job = Predictions {
                reader,
                reference,
                classifier: reference.classifier()?,
                options: &self.options,
            };
            let genomes: Vec<Source> =
                self.genomes.iter().map(|own| self.inputs.apply(own)).collect();
            batch::run(&job, &OUTPUTS, &genomes, &self.output, run)
        })
    }
}

struct Predictions<'a> {
    reader: GenomeReader<'a>,
    reference: &'a Reference,
    classifier: &'a Classifier,
    options: &'a PredictOptions,
}

impl<'a> Job for Predictions<'a> {
    type Shared = Predictor<'a>;
    const COMMAND: &'static str = "predict";

    fn request(&self) -> Value {
        json!({
            "query": self.options.query,
            "top": self.options.top,
        "without": self.options.without,
            "classifier": self.classifier.describe(),
            "settings": self.reference.model().settings(),
        })
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        self.reader.read(source, Some(self.reference.family_kind()), run)
    }

    fn share(&self, genomes: usize, run: &Run) -> Result<Self::Shared> {
        Predictor::new(self.reference, genomes, run)
    }

    fn work(&self, predictor: &Self::Shared, proteome: &Genome, run: &Run) -> Result<Outcome> {
        let found = predictor.predict(proteome, self.options, run)?;
        let ([direct, indirect], tables) =
            ([Class::Direct, Class::Indirect].map(|class| found.count(class)), found.tables());
        let profile = found.query.and_then(|query| found.profiles.of_protein[query as usize]);
        let prevalence = profile
            .map(|own| self.reference.model().prevalence(&found.profiles.families[own as usize]));
        let warning = prevalence.and_then(prevalence_warning);
        let provenance = provenance(self.classifier, proteome);
        Ok(Outcome {
            summary: [
                coverage(&found.profiles, proteome),
                self.listed(&found, [direct, indirect], &tables),
            ]
            .into_iter()
            .chain(warning.clone())
            .chain(provenance.clone())
            .chain([self.trust()])
            .join("\n"),
            graph: Some(found.graph(&tables)),
            page: Page {
                view: View::Prediction,
                facts: json!({
                "queryWarning": warning,
                "provenance": provenance,
                    "query": found.query.map(|query| proteome.proteins[query as usize].id()),
                }),
                ..Page::titled(format!("Predicted interactions in {}", proteome.name))
            },
            tables,
            parameters: self.request(),
            results: json!({
                "proteins": proteome.proteins.len(),
                "covered": found.profiles.covered(),
            "uses_order": found.uses_order,
                "direct": direct,
                "indirect": indirect,
            }),
            ..Outcome::default()
        })
    }
}

impl Predictions<'_> {
    fn listed(&self, found: &Prediction, counts: [usize; 2], tables: &[Table]) -> String {
        let [direct, indirect] = counts.map(thousands);
        let opening = match (found.query, self.options.top) {
            (None, None) => "Called".into(),
            _ => format!("The {} most probable pairs hold", thousands(found.interactions.len())),
        };
        let paralogs = match Table::named(tables, "paralogs").rows {
            0 => String::new(),
            pairs => format!("; {} of paralogs cannot be scored", counted(pairs, "pair")),
        };
        let partners = found.query.into_iter().flat_map(|query| {
            found.interactions.iter().take(10).map(move |row| {
                let partner = &found.proteome.proteins[(row.pair.0 + row.pair.1 - query) as usize];
                let (name, class) = (clip(partner.display(), 40), row.class.name());
                format!(
                    "\n  {name:14} {class:9} probability {:.2}, of binding {:.2}  {}",
                    row.direct + row.indirect,
                    row.direct,
                    reasons(&row.grounds)
                )
            })
        });
        let partners: String = partners.collect();
        format!(
            "{opening} {direct} direct and {indirect} indirect interactions{paralogs}.{partners}"
        )
    }

    fn trust(&self) -> String {
        let (scores, pairs) = self.classifier.scores();
        let shares = scores.iter().map(|score| {
            format!(
                "{:.0}% of {} calls",
                100.0 * score.precision,
                score.class.replace("any", "all")
            )
        });
        let shares = shares.collect::<Vec<_>>().join(" and ");
        format!(
            "A predicted pair is a candidate to test, and many have a probability below 0.5. In a test on \
             {pairs}, the benchmarks confirmed {shares}."
        )
    }
}

/// The lines of evidence that speak clearly for a pair.
fn reasons(grounds: &Grounds) -> String {
    let reasons = [
        ("co-occurrence", grounds.cooccurrence >= 0.05),
        ("gene order", grounds.gene_order >= 0.2 || grounds.genes_apart <= 2.0),
        ("known binding", grounds.known_binding > 0.0),
        ("shared terms", grounds.shared_terms >= 0.2),
        ("shared names", grounds.shared_names >= 0.2),
    ];
    reasons.iter().filter(|reason| reason.1).map(|reason| reason.0).join(", ")
}
