//! Term names and relations from an OBO file.

use super::rows::{Fate, Rows};
use crate::Result;
use crate::data::ontology::Ontology;

/// Adds the file's terms to `ontology`. A term that is there is replaced.
pub(super) fn read(rows: Rows, ontology: &mut Ontology) -> Result<()> {
    let (mut in_term, mut current) = (false, None);
    rows.each(|row| {
        let line = row.get(0);
        if line.starts_with('[') {
            (in_term, current) = (line == "[Term]", None);
            return Ok(if in_term { Fate::Used } else { Fate::Skipped });
        }
        let (tag, value) =
            line.split_once(':').map_or((line, ""), |(tag, value)| (tag, value.trim()));
        let word = |n| value.split(' ').nth(n).unwrap_or("");
        match (tag, current) {
            ("id", None) if in_term => {
                let term = ontology.intern(word(0));
                *ontology.term_mut(term) = Default::default();
                current = Some(term);
            }
            ("name", Some(term)) => ontology.term_mut(term).name = value.into(),
            ("is_obsolete", Some(term)) => ontology.term_mut(term).obsolete = value == "true",
            ("is_a" | "relationship", Some(term)) if tag == "is_a" || word(0) == "part_of" => {
                let parent = ontology.intern(word(usize::from(tag != "is_a")));
                ontology.term_mut(term).parents.push(parent);
            }
            ("alt_id", Some(term)) => {
                let alternative = ontology.intern(word(0));
                ontology.term_mut(alternative).successor = Some(term);
            }
            ("replaced_by", Some(term)) => {
                ontology.term_mut(term).successor = Some(ontology.intern(word(0)))
            }
            _ => return Ok(Fate::Skipped),
        }
        Ok(Fate::Used)
    })?;
    Ok(())
}
