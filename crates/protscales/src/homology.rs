//! From sequences to evidence, with the outside programs DIAMOND and Prodigal.
//!
//! [`ReferenceProteomes`] turns a genome into a model whose families are its own proteins: their
//! phylogenetic profiles (Pellegrini et al. 1999), in bit scores (Franceschini et al. 2016).

mod diamond;
mod hits;
mod orthologs;
mod prodigal;
mod profiles;
mod program;
mod references;
mod search;
mod sketch;

pub use self::orthologs::assign_kos;
pub use self::prodigal::call_genes;
pub use self::references::ReferenceProteomes;
