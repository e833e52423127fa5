//! Scoring features, predictions and modules against references.

mod features;
mod modules;
mod prediction;

pub use self::features::EvaluateFeaturesRequest;
pub use self::modules::EvaluateModulesRequest;
pub use self::prediction::EvaluatePredictionRequest;
use crate::report::{Page, View};

fn page(title: &str) -> Page {
    Page { view: View::Evaluation, ..Page::titled(title) }
}
