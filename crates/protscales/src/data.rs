//! What files hold, once read.

pub(crate) mod array;
pub mod counts;
pub mod expression;
pub mod family;
pub mod genome;
pub mod glossary;
pub mod names;
pub mod network;
pub mod ontology;
pub mod sets;
pub mod taxonomy;
