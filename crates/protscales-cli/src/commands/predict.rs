use clap::Args;
use protscales::data::genome::Genome;
use protscales::data::names::Names;
use protscales::io::Source;
use protscales::report::{Page, View};
use protscales::spectral::classify::{Classifier, Listing, Prediction, Predictor};
use protscales::spectral::labels::Class;
use protscales::spectral::{Model, Profiles};
use protscales::text::{clip, counted, thousands};
use protscales::{Error, Result, Run, Table};
use serde_json::{Value, json};

use crate::arguments::{Folder, ProteomeOptions, read_annotation};
use crate::batch::{self, Job};
use crate::context::Context;
use crate::outcome::Outcome;
use crate::summary::coverage;

/// About as many of a model's families as one proteome has.
const USUAL_FAMILIES: usize = 3000;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome's annotation (eggNOG-mapper, KofamScan, Bakta, a protein-to-family table); or many
    #[arg(required = true, value_name = "PROTEOME")]
    proteomes: Vec<Source>,
    /// List the likeliest partners of this protein, by id, accession or gene name
    #[arg(short, long, value_name = "ID")]
    query: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// A classifier from `scales train` [default: built in, for the built-in model]
    #[arg(long, value_name = "FILE")]
    classifier: Option<Source>,
    /// List the N most probable pairs, whatever their class [default: those called direct or
    /// indirect; 25 for a query]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50_000_000))]
    top: Option<u32>,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let own = ["interactions", "paralogs", "proteins", "network.graphml"];
        self.folder.fill(
            Predictions::COMMAND,
            batch::outputs(&self.proteomes, &own),
            &context.run,
            || {
                let classifier = context.classifier(self.classifier.as_ref())?;
                let (model, names) = self.options.load(Some(classifier.preset()), context)?;
                classifier.check(&model)?;
                let job = Predictions {
                    model: &model,
                    classifier: &classifier,
                    names,
                    listing: Listing {
                        query: self.query.clone(),
                        top: self.top.map(|top| top as usize),
                    },
                };
                batch::run(
                    &job,
                    &own,
                    &self.options.sources(&self.proteomes, context),
                    &self.folder,
                    &context.run,
                )
            },
        )
    }
}

struct Predictions<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    names: Option<Names>,
    listing: Listing,
}

impl<'a> Job for Predictions<'a> {
    type Shared = Option<Predictor<'a>>;
    const COMMAND: &'static str = "predict";

    fn request(&self) -> Value {
        json!({
            "query": self.listing.query,
            "top": self.listing.top,
            "classifier": self.classifier.describe(),
            "settings": self.model.settings(),
        })
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        read_annotation(source, Some(self.model.family_kind()), self.names.as_ref(), run)
    }

    fn share(&self, proteomes: usize, run: &Run) -> Result<Self::Shared> {
        // Scoring all of a model's families once pays for many proteomes, if memory allows it.
        if proteomes < 2 || proteomes * USUAL_FAMILIES.pow(2) < self.model.families().len().pow(2) {
            return Ok(None);
        }
        match Predictor::new(self.model, self.classifier, &Profiles::of_families(self.model), run) {
            Err(Error::Limit(_)) => Ok(None),
            all => all.map(Some),
        }
    }

    fn work(&self, shared: &Self::Shared, proteome: &Genome, run: &Run) -> Result<Outcome> {
        let profiles = Profiles::new(self.model, proteome)?;
        let found = match shared {
            Some(predictor) => predictor.predict(proteome, &profiles, &self.listing, run),
            None => Predictor::new(self.model, self.classifier, &profiles, run)?.predict(
                proteome,
                &profiles,
                &self.listing,
                run,
            ),
        }?;
        let ([direct, indirect], tables) =
            ([Class::Direct, Class::Indirect].map(|class| found.count(class)), found.tables());
        Ok(Outcome {
            summary: [
                coverage(&profiles, proteome),
                self.listed(&found, [direct, indirect], &tables),
                self.trust(),
            ]
            .join("\n"),
            graph: Some(found.graph(&tables)),
            page: Page {
                view: View::Prediction,
                facts: json!({
                    "query": found.query.map(|query| proteome.proteins[query as usize].id()),
                }),
                ..Page::titled(format!("Predicted interactions in {}", proteome.name))
            },
            tables,
            parameters: self.request(),
            results: json!({
                "proteins": proteome.proteins.len(),
                "covered": profiles.covered(),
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
        let opening = match (found.query, self.listing.top) {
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
                    "\n  {name:14} {class:9} probability {:.2}, of binding {:.2}",
                    row.direct + row.indirect,
                    row.direct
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
        format!("Calls are leads: benchmarks held {shares}, on {pairs}.")
    }
}
