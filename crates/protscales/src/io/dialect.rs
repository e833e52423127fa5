//! Which character separates the cells of a table.

use itertools::Itertools;

use super::row::opens_comment;

const CANDIDATES: [u8; 4] = *b"\t;, ";
/// The lines with a separator that are looked at.
const SAMPLED_LINES: usize = 300;

/// The separator of the table that begins with `start`: tab, semicolon, comma or space.
pub(super) fn separator(start: &str) -> u8 {
    // A GFF3 file may end with sequences.
    let start = start.split("##FASTA").next().unwrap_or(start);
    let lines = || {
        start.split(['\n', '\r']).map(|line| line.trim_matches(' ')).filter(|line| !line.is_empty())
    };
    // FASTA and OBO files are no tables; with tabs, each line stays one cell.
    if lines().take(SAMPLED_LINES).any(|line| {
        line.starts_with('>') || line == "[Term]" || line.starts_with("format-version:")
    }) {
        return b'\t';
    }
    let sample = |with_comments: bool| -> Vec<[usize; 4]> {
        let tallies = lines().filter(|line| with_comments || !opens_comment(line)).map(tally);
        tallies.filter(|tally| *tally != [0; 4]).take(SAMPLED_LINES).collect()
    };
    let counts = sample(lines().all(opens_comment));
    let having = |kind: usize| counts.iter().filter(|line| line[kind] > 0).count();
    // The number of lines that have the most usual number of this separator.
    let steady = |kind: usize| {
        let numbers = counts.iter().map(|line| line[kind]).filter(|&number| number > 0);
        numbers.counts().into_values().max().unwrap_or(0)
    };
    let [tabs, semicolons, commas, spaces] = [0, 1, 2, 3];
    // Decimal commas and lists of families come with semicolons, so semicolons win a tie.
    // The exception is a lineage, which has them inside one cell.
    let has_lineages = having(commas) > 0
        && ["Bacteria;", "Archaea;"]
            .iter()
            .flat_map(|domain| start.match_indices(domain))
            .any(|(place, _)| start[..place].ends_with(['_', ',', ' ']));
    let punctuation =
        if steady(semicolons) >= steady(commas) && !has_lineages { semicolons } else { commas };
    let rivals = having(punctuation).max(having(spaces));
    let kind = match () {
        () if having(tabs) > 0 && 4 * having(tabs) >= rivals => tabs,
        () if having(punctuation) > 0 && 5 * having(punctuation) >= 4 * having(spaces) => {
            punctuation
        }
        () if having(spaces) > 0 => spaces,
        () => tabs,
    };
    CANDIDATES[kind]
}

/// How often each candidate occurs outside quotes.
fn tally(line: &str) -> [usize; 4] {
    let outside: Vec<&str> = line.split('"').step_by(2).collect();
    CANDIDATES.map(|candidate| {
        outside.iter().map(|part| part.bytes().filter(|&byte| byte == candidate).count()).sum()
    })
}
