//! Learning interaction classes from benchmarks, and calling them for every pair of a proteome.

pub(crate) mod classifier;
pub(crate) mod forests;
mod held_out;
pub(crate) mod joint;
pub(crate) mod neural;
mod prediction;
mod predictor;
mod training_genome;

use serde::Serialize;

pub use self::classifier::{Classifier, Score};
use self::classifier::{Header, Method};
use self::forests::Forests;
pub(super) use self::held_out::HeldOut;
use self::joint::Joint;
pub(super) use self::neural::Background;
use self::neural::NeuralClassifier;
pub use self::prediction::{Grounds, Interaction, Prediction};
pub use self::predictor::{PredictOptions, Predictor, predict};
pub use self::training_genome::TrainingGenome;
pub use super::context::Omitted;
use super::labels::LabelledGenome;
use crate::error::require;
use crate::preset::Learner;
use crate::{Procedure, Result, Run};

/// How a classifier is trained.
#[derive(Debug, Clone, Serialize)]
pub struct TrainOptions {
    /// The paper's forest or the default predictor; `None` follows the model.
    #[serde(rename = "preset")]
    pub procedure: Option<Procedure>,
    /// Under the paper preset, the forests whose majority decides.
    pub forests: usize,
    /// What summaries call the genome; by default its own name.
    pub organism: Option<String>,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self { procedure: None, forests: 1, organism: None, seed: 0 }
    }
}

/// Learns the classes of a genome's known pairs. Given the genome as several models see it, the
/// classifier works with any model of enough genomes; or else only with its own.
pub fn train(views: &[LabelledGenome], options: &TrainOptions, run: &Run) -> Result<Classifier> {
    let &TrainOptions { procedure, forests, seed, .. } = options;
    require!(!views.is_empty(), "there is no genome to learn from; give one");
    let LabelledGenome { model, genome, profiles, labels, .. } = &views[0];
    let procedure = procedure.unwrap_or(model.settings().procedure);
    require!(
        (1..=200).contains(&forests),
        "the number of forests, {forests}, is out of range; choose 1 to 200"
    );
    require!(
        forests == 1 || procedure.learner == Learner::Forests,
        "the default predictor has no forests; drop `forests`, or add `preset=paper`"
    );
    require!(
        views.len() == 1 || procedure.learner == Learner::Neural,
        "the paper's forest is tied to one model; drop `also_model`, or add `preset=default`"
    );
    require!(
        views.iter().all(|view| view.genome.ids() == genome.ids()),
        "the genome's file lists different proteins for the families of each model; give one annotation that has all kinds of family"
    );
    let bands =
        |view: &LabelledGenome| view.model.settings_of(Some(procedure)).map(|own| own.bands);
    let (method, scores) = match procedure.learner {
        Learner::Forests => {
            let (forests, scores) =
                Forests::train(model, bands(&views[0])?, profiles, labels, forests, seed, run)?;
            (Method::Forests(forests), scores)
        }
        Learner::Neural => {
            let background = |view: &LabelledGenome| Background::new(view.model, bands(view)?, run);
            let backgrounds = views.iter().map(background).collect::<Result<Vec<_>>>()?;
            let views: Vec<_> = views.iter().zip(&backgrounds).collect();
            let (neural, held_out) = NeuralClassifier::train(&views, seed, run)?;
            (Method::Neural(Box::new(neural)), Joint::cross_validate(&held_out, run)?)
        }
    };
    // Sequence profiles have networks of their own, and teach nothing of other models of families.
    let of_families = views.iter().filter(|view| !view.model.is_of_sequences()).count();
    let name = options.organism.as_ref().unwrap_or(&genome.name);
    let header = Header {
        procedure,
        model: model.fingerprint().into(),
        family_kind: model.family_kind().clone(),
        shape: [model.genomes().len(), model.families().len()],
        bands: bands(&views[0])?,
        other_models: of_families.saturating_sub(1),
        genome: Some(TrainingGenome::new(name, views.iter().map(|view| view.genome))),
        seed,
        proteins: profiles.covered(),
        pairs: [labels.direct.len(), labels.indirect.len()],
        scores,
        format_version: None,
    };
    Ok(Classifier { header, method })
}
