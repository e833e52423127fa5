//! The predicted interactions of one genome, or of many.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Request;
use super::batch::{self, Genomes, Job};
use super::comparison::Comparison;
use super::destination::OutputFolder;
use super::genomes::{GenomeInputs, GenomeReader};
use super::inputs::StoredInput;
use super::outcome::{Outcome, called_proteins};
use super::summary::{coverage, provenance, query_warning};
use crate::error::require;
use crate::io::Source;
use crate::report::{Page, View};
use crate::spectral::classify::{
    Classifier, Grounds, PredictOptions, Prediction, Predictor, predict,
};
use crate::spectral::labels::Class;
use crate::text::{clip, counted, thousands};
use crate::{Genome, Reference, Result, Run, Table};

const OUTPUTS: [&str; 4] = ["interactions", "paralogs", "proteins", "network.graphml"];
const MOST_LISTED: usize = 50_000_000;

/// Classifies every pair of a genome as a direct, an indirect or no interaction.
#[derive(Debug, Clone, Default)]
pub struct PredictRequest {
    /// A genome's annotation or sequences. Several, or a folder, get a subfolder each.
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
        let genomes = Genomes::find(&self.genomes, &self.inputs, run)?;
        self.output.fill(Predictions::COMMAND, genomes.outputs(&OUTPUTS), run, || {
            let reader = self.inputs.reader(genomes.is_batch, run)?;
            let classifier = self.classifier.as_ref();
            let comparison =
                &Comparison::with_classifier(&self.inputs, &genomes.files, classifier, run)?;
            let job = Predictions { reader, comparison, request: &self };
            batch::run(&job, &OUTPUTS, &genomes, &self.output, run)
        })
    }
}

struct Predictions<'a> {
    request: &'a PredictRequest,
    reader: GenomeReader<'a>,
    comparison: &'a Comparison,
}

impl<'a> Job for Predictions<'a> {
    type Shared = Option<Predictor<'a>>;
    const COMMAND: &'static str = "predict";

    fn request(&self) -> Value {
        let PredictOptions { query, top, without } = &self.request.options;
        let reference = self.comparison.shared();
        let classifier =
            reference.and_then(|own| own.classifier().ok()).or(self.comparison.classifier.as_ref());
        json!({
            "query": query,
            "top": top,
            "without": without,
            "classifier": classifier.map(Classifier::describe),
            "settings": self.comparison.settings(),
        })
    }

    fn searches(&self) -> bool {
        self.request.inputs.names_sequence_route()
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        self.reader.read(source, self.comparison.needs(), run)
    }

    fn share(&self, genomes: usize, run: &Run) -> Result<Self::Shared> {
        self.comparison
            .shared()
            .map(|reference| Predictor::new(reference, genomes, run))
            .transpose()
    }

    fn work(&self, shared: &Self::Shared, proteome: &Genome, run: &Run) -> Result<Outcome> {
        let (options, reference) =
            (&self.request.options, &self.comparison.reference(proteome, run)?);
        let found = match shared {
            Some(predictor) => predictor.predict(proteome, options, run)?,
            None => predict(reference, proteome, options, run)?,
        };
        let ([direct, indirect], tables) =
            ([Class::Direct, Class::Indirect].map(|class| found.count(class)), found.tables());
        let models =
            [Some(reference), reference.sequences()].into_iter().flatten().map(Reference::model);
        let covered = models
            .zip([found.family_profiles(), found.sequence_profiles()].into_iter().flatten())
            .collect_vec();
        let warning = found.query.and_then(|query| query_warning(query, &covered));
        let classifier = reference.classifier()?;
        let provenance = provenance(classifier, proteome);
        let summary = covered.iter().map(|&(model, profiles)| coverage(model, profiles, proteome));
        let summary = summary.chain([self.listed(&found, [direct, indirect], &tables)]);
        Ok(Outcome {
            summary: summary
                .chain(warning.clone())
                .chain(provenance.clone())
                .chain([trust(classifier)])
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
            texts: called_proteins(proteome).into_iter().collect(),
            parameters: self.request(),
            results: json!({
                "proteins": proteome.proteins.len(),
                "covered": (0..proteome.proteins.len() as u32).filter(|&own| found.covers(own)).count(),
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
        let opening = match (found.query, self.request.options.top) {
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
}

fn trust(classifier: &Classifier) -> String {
    let (scores, pairs) = classifier.scores();
    let shares = scores.iter().map(|score| {
        format!("{:.0}% of {} calls", 100.0 * score.precision, score.class.replace("any", "all"))
    });
    let shares = shares.collect::<Vec<_>>().join(" and ");
    format!(
        "A predicted pair is a candidate to test, and many have a probability below 0.5. In a test on \
             {pairs}, the benchmarks confirmed {shares}."
    )
}

/// The lines of evidence that speak clearly for a pair.
fn reasons(grounds: &Grounds) -> String {
    let reasons = [
        ("co-occurrence", grounds.cooccurrence.max(grounds.sequence_cooccurrence) >= 0.05),
        ("gene order", grounds.gene_order >= 0.2 || grounds.genes_apart <= 2.0),
        ("known binding", grounds.known_binding > 0.0),
        ("shared terms", grounds.shared_terms >= 0.2),
        ("shared names", grounds.shared_names >= 0.2),
        ("similar sequences", grounds.homology > 0.0),
    ];
    reasons.iter().filter(|reason| reason.1).map(|reason| reason.0).join(", ")
}
