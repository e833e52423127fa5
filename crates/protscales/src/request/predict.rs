//! The predicted interactions of one genome, or of many.

use itertools::Itertools;
use serde_json::{Value, json};

use super::batch::{self, Genomes, Job};
use super::comparison::Comparison;
use super::destination::OutputFolder;
use super::genomes::{GenomeInputs, GenomeReader, Needs};
use super::inputs::StoredInput;
use super::outcome::{Outcome, called_proteins};
use super::summary::{coverage, provenance};
use super::{Request, evidence, methods};
use crate::error::require;
use crate::io::Source;
use crate::report::{self, Page, View};
use crate::spectral::census::Census;
use crate::spectral::classify::{
    Classifier, Grounds, PredictOptions, Prediction, Predictor, predict,
};
use crate::spectral::labels::Class;
use crate::spectral::{Model, Profiles};
use crate::text::{clip, counted, thousands};
use crate::{Genome, Reference, Result, Run, Table};

const OUTPUTS: [&str; 4] = ["interactions", "paralogs", "proteins", "network.graphml"];
/// The queries whose partners the summary lists.
const MOST_QUERIES: usize = 5;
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
    fn run(mut self, run: &Run) -> Result<Outcome> {
        require!(
            self.options.top.is_none_or(|top| (1..=MOST_LISTED).contains(&top)),
            "`top` is out of range; choose 1 to {}",
            thousands(MOST_LISTED)
        );
        let genomes = Genomes::find(&self.genomes, &self.inputs, run)?;
        self.options.query.may_vary = genomes.is_batch;
        let (mut outputs, query) = (OUTPUTS.to_vec(), &self.options.query);
        outputs.extend(evidence::OUTPUTS.into_iter().filter(|_| !query.is_empty()));
        self.output.fill(Predictions::COMMAND, genomes.outputs(&outputs, query), run, || {
            let reader = self.inputs.reader(genomes.is_batch, run)?;
            let classifier = self.classifier.as_ref();
            let comparison =
                &Comparison::with_classifier(&self.inputs, &genomes.files, classifier, run)?;
            let job = Predictions { reader, comparison, request: &self };
            batch::run(&job, &outputs, &genomes, &self.output, run)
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

    fn census(&self) -> Option<Census<'_>> {
        self.comparison.census(&self.request.options.query, &Default::default())
    }

    fn searches(&self) -> bool {
        self.request.inputs.names_sequence_route()
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        let queries = Some(&self.request.options.query);
        self.reader.read_named(source, Needs { queries, ..self.comparison.needs() }, run)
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
        let ([direct, indirect], mut tables) =
            ([Class::Direct, Class::Indirect].map(|class| found.count(class)), found.tables());
        let models =
            [Some(reference), reference.sequences()].into_iter().flatten().map(Reference::model);
        let covered = models
            .zip([found.family_profiles(), found.sequence_profiles()].into_iter().flatten())
            .collect_vec();
        let (classifier, asked) = (reference.classifier()?, found.query_proteins());
        let provenance = provenance(classifier, proteome);
        let remarks = evidence::remarks(&found.queries, proteome, &covered);
        // Sequence profiles reach more partners, and their genomes have names.
        let covers_queries = |own: &&(&Model, &Profiles)| {
            asked.iter().all(|&query| own.1.families_of(query).is_some())
        };
        let &(model, profiles) = covered.iter().rfind(covers_queries).unwrap_or(&covered[0]);
        let pairs = asked
            .iter()
            .flat_map(|&query| found.partners_of(query).map(move |own| (query, own.0)))
            .collect_vec();
        if !found.queries.is_empty() {
            tables.extend(evidence::tables(proteome, model, profiles, &asked, &pairs));
        }
        let mut page = Page::default();
        if !self.request.output.no_report {
            let listed: crate::Set<u32> =
                pairs.iter().map(|own| own.1).chain(asked.iter().copied()).collect();
            let shown = profiles.filter(|own| found.queries.is_empty() || listed.contains(&own));
            let (facts, tables) =
                report::evidence(proteome, |own| found.covers(own), model, &shown);
            page = Page { view: View::Prediction, title: title(&found), facts, tables };
            page.facts["provenance"] = json!(provenance);
            evidence::add_queries(&mut page, &found.queries, proteome, &remarks);
        }
        let summary = covered.iter().map(|&(model, profiles)| coverage(model, profiles, proteome));
        let summary = summary.chain([self.listed(&found, [direct, indirect], &tables)]);
        let sentences =
            [methods::genome(proteome, run), methods::prediction(reference, classifier, &found)];
        Ok(Outcome {
            summary: summary.chain(remarks).chain(provenance).chain([trust(classifier)]).join("\n"),
            methods: sentences.into_iter().flatten().chain(methods::events(model)).collect(),
            graph: Some(found.graph(&tables)),
            page,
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
        let opening = match (&found.queries[..], self.request.options.top) {
            ([], None) => "Predicted".into(),
            _ => format!("The {} most probable pairs include", thousands(found.interactions.len())),
        };
        let paralogs = match Table::named(tables, "paralogs").rows {
            0 => String::new(),
            pairs => format!("; {} of paralogs could not be scored", counted(pairs, "pair")),
        };
        let (asked, proteins) = (found.query_proteins(), &found.proteome.proteins);
        let partners = asked.iter().take(MOST_QUERIES).flat_map(|&query| {
            let heading = format!("\nPartners of {}:", proteins[query as usize].introduction());
            let lines = found.partners_of(query).take(10).map(|(partner, row)| {
                let (partner, class) = (&proteins[partner as usize], row.class.name());
                format!(
                    "\n  {:14} {class:9} probability {:.2}, of binding {:.2}  {:38}  {}",
                    clip(partner.display(), 40),
                    row.direct + row.indirect,
                    row.direct,
                    reasons(&row.grounds),
                    clip(&partner.description, 50)
                )
                .trim_end()
                .to_string()
            });
            [heading].into_iter().chain(lines)
        });
        let rest = asked.len().saturating_sub(MOST_QUERIES);
        let rest =
            (rest > 0).then(|| format!("\nThe partners of {rest} more are in interactions.tsv."));
        let partners: String = partners.chain(rest).collect();
        format!(
            "{opening} {direct} direct and {indirect} indirect interactions{paralogs}.{partners}"
        )
    }
}

fn title(found: &Prediction) -> String {
    match found.queries.iter().map(|query| &query.name).join(", ").as_str() {
        "" => format!("Predicted interactions in {}", found.proteome.name),
        names => format!("Predicted partners of {names} in {}", found.proteome.name),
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
        ("co-occurrence", grounds.cooccurrence.max(grounds.sequence_cooccurrence) >= 0.02),
        ("gene order", grounds.gene_order >= 0.2 || grounds.genes_apart <= 2.0),
        ("known binding", grounds.known_binding > 0.0),
        ("shared terms", grounds.shared_terms >= 0.1),
        ("shared names", grounds.shared_names >= 0.1),
        ("similar sequences", grounds.homology > 0.0),
    ];
    reasons.iter().filter(|reason| reason.1).map(|reason| reason.0).join(", ")
}
