//! The functions that a protein can be said to have: its narrow terms, and the phrases of its description.

use super::Terms;

/// A function is narrow if at most one in so many proteins has it, or at most a few dozen do.
const BROADEST: usize = 30;
const ALWAYS_NARROW: usize = 40;

impl Terms {
    fn function_size(&self, function: u32) -> usize {
        match (function as usize).checked_sub(self.ids.len()) {
            Some(phrase) => self.phrases.get(phrase).1,
            None => self.members[function as usize].len(),
        }
    }

    /// The functions of a protein of the background.
    pub fn functions(&self, protein: u32) -> impl Iterator<Item = u32> {
        let terms = self.of_protein[protein as usize]
            .iter()
            .copied()
            .filter(|&own| self.informative[own as usize]);
        let phrases =
            self.phrases.of_protein[protein as usize].iter().map(|own| own + self.ids.len() as u32);
        let narrow = 2..=ALWAYS_NARROW.max(self.background / BROADEST);
        terms.chain(phrases).filter(move |&own| narrow.contains(&self.function_size(own)))
    }

    /// What a function is called.
    pub fn function_name(&self, function: u32) -> &str {
        match (function as usize).checked_sub(self.ids.len()) {
            Some(phrase) => self.phrases.get(phrase).0,
            None => &self.names[function as usize],
        }
    }

    /// How much a function says of a protein: its information content (Resnik 1995), and a trifle
    /// for each letter, so that the fuller of two phrases wins.
    pub fn specificity(&self, function: u32) -> f32 {
        let information = (self.background as f32 / self.function_size(function) as f32).ln();
        information + 1e-3 * self.function_name(function).len() as f32
    }
}
