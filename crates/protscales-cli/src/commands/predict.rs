use clap::Args;
use protscales::data::names::Names;
use protscales::data::proteome::Proteome;
use protscales::io::Source;
use protscales::report::{Page, View};
use protscales::spectral::classify::{Classifier, Predictor};
use protscales::spectral::labels::Class;
use protscales::spectral::{Model, Profiles};
use protscales::text::thousands;
use protscales::{Result, Run};
use serde_json::{Value, json};

use super::hierarchy::coverage;
use crate::arguments::{Folder, ProteomeOptions, read_proteome};
use crate::batch::{self, Job};
use crate::context::Context;
use crate::outcome::Outcome;

/// From this many proteomes on, scoring all of a model's families once is the quicker way.
const SHARING_PAYS: usize = 5;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome's annotation (eggNOG-mapper, KofamScan, Bakta, a protein-to-family table); or many
    #[arg(required = true, value_name = "PROTEOME")]
    proteomes: Vec<Source>,
    #[command(flatten)]
    folder: Folder,
    /// A classifier from `scales train` [default: built in, for the built-in model]
    #[arg(long, value_name = "FILE")]
    classifier: Option<Source>,
    /// List the N most probable pairs, whatever their class [default: those called direct or indirect]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50_000_000))]
    top: Option<u32>,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.folder.fill(Predictions::COMMAND, &context.run, || {
            let classifier = context.classifier(self.classifier.as_ref())?;
            let (model, names) = self.options.load(Some(classifier.preset()), context)?;
            classifier.check(&model)?;
            let job = Predictions {
                model: &model,
                classifier: &classifier,
                names,
                top: self.top.map(|top| top as usize),
            };
            batch::run(
                &job,
                &self.options.sources(&self.proteomes, context),
                &self.folder,
                &context.run,
            )
        })
    }
}

struct Predictions<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    names: Option<Names>,
    top: Option<usize>,
}

impl<'a> Job for Predictions<'a> {
    type Shared = Option<Predictor<'a>>;
    const COMMAND: &'static str = "predict";

    fn request(&self) -> Value {
        json!({"top": self.top, "classifier": self.classifier.describe(), "settings": self.model.settings()})
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Proteome> {
        read_proteome(source, Some(self.model.namespace()), self.names.as_ref(), run)
    }

    fn share(&self, proteomes: usize, run: &Run) -> Result<Self::Shared> {
        let all =
            || Predictor::new(self.model, self.classifier, &Profiles::of_families(self.model), run);
        (proteomes >= SHARING_PAYS).then(all).transpose()
    }

    fn work(&self, shared: &Self::Shared, proteome: &Proteome, run: &Run) -> Result<Outcome> {
        let profiles = Profiles::new(self.model, proteome)?;
        let found = match shared {
            Some(predictor) => predictor.predict(proteome, &profiles, self.top, run),
            None => Predictor::new(self.model, self.classifier, &profiles, run)?
                .predict(proteome, &profiles, self.top, run),
        }?;
        let ([direct, indirect], tables) =
            ([Class::Direct, Class::Indirect].map(|class| found.count(class)), found.tables());
        let listed = self.top.map_or("Called".into(), |_| {
            format!("The {} most probable pairs hold", thousands(found.interactions.len()))
        });
        Ok(Outcome {
            summary: format!(
                "{}\n{listed} {} direct and {} indirect interactions; {} pairs of paralogs are listed apart.",
                coverage(&profiles, proteome),
                thousands(direct),
                thousands(indirect),
                thousands(tables[1].rows),
            ),
            graph: Some(found.graph(&tables)),
            page: Page {
                view: View::Prediction,
                ..Page::titled(format!("Predicted interactions in {}", proteome.genome))
            },
            tables,
            parameters: self.request(),
            results: json!({"proteins": proteome.proteins.len(), "covered": profiles.covered(), "direct": direct, "indirect": indirect}),
            ..Outcome::default()
        })
    }
}
