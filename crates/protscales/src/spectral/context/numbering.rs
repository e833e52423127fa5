//! Gene order from numbered ids, such as locus tags and Prodigal's, where there are no coordinates.

use itertools::Itertools;
use protscales_numerics::stats::quantiles;
use protscales_numerics::window::standardise;

use super::order::REACH;
use crate::Run;
use crate::data::genome::Genome;
use crate::spectral::{Model, Profiles};

/// The adjacent pairs that the test needs, and that it looks at.
const FEWEST_PAIRS: usize = 30;
const MOST_PAIRS: usize = 400;
/// A pair co-occurs if it correlates more than all but this share of distant pairs.
const CHANCE: f64 = 0.05;
/// Adjacent pairs must co-occur this much more often, and this many binomial deviations more.
const LEAST_ENRICHMENT: f64 = 3.0;
const LEAST_Z_SCORE: f64 = 5.0;

/// UniProt and RefSeq's `WP_` number proteins as they were entered, and not as they lie.
fn is_accession(id: &str) -> bool {
    let bytes = id.as_bytes();
    let is_uniprot = matches!(bytes, [b'A'..=b'Z', b'0'..=b'9', ..])
        && matches!(bytes.len(), 6 | 10)
        && bytes.iter().all(u8::is_ascii_alphanumeric);
    is_uniprot || id.starts_with("WP_")
}

/// The prefix and number of `PA0005`, `Rv0014c`, `contig_7_12` or `NP_414542.1`.
fn split(id: &str) -> Option<(&str, u64)> {
    let unversioned =
        id.strip_suffix(".1").filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    let id =
        unversioned.unwrap_or(id).trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let prefix = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((prefix, id[prefix.len()..].parse().ok()?))
}

/// Each pair of proteins within reach by their numbers, and how many genes apart they are.
fn neighbours(genome: &Genome) -> Vec<(u32, u32, u32)> {
    let ids = genome.proteins.iter().map(|protein| protein.id()).zip(0_u32..);
    let numbered = ids.filter(|id| !is_accession(id.0));
    let numbered =
        numbered.filter_map(|(id, protein)| Some((split(id)?, protein))).sorted().collect_vec();
    let difference = |a: &(&str, u64), b: &(&str, u64)| (a.0 == b.0).then(|| b.1 - a.1);
    // Many annotators count in fives or tens.
    let steps = numbered.iter().tuple_windows().filter_map(|(a, b)| difference(&a.0, &b.0));
    let steps = steps.filter(|&step| step > 0).counts();
    let Some((step, _)) = steps.into_iter().max_by_key(|&(step, count)| (count, !step)) else {
        return Vec::new();
    };
    let following = |place: usize| {
        let (own, protein) = numbered[place];
        numbered[place + 1..].iter().take(REACH).map_while(move |(other, neighbour)| {
            let apart = difference(&own, other)?.div_ceil(step).max(1);
            (apart <= REACH as u64).then_some((protein, *neighbour, apart as u32))
        })
    };
    (0..numbered.len()).flat_map(following).collect()
}

/// The share of these pairs of profiles that co-occur, against pairs of distant ones among them.
fn cooccurring_share(pairs: &[(usize, usize)], model: &Model, profiles: &Profiles) -> f64 {
    let families =
        pairs.iter().flat_map(|&(a, b)| [a, b]).map(|own| profiles.families[own].clone());
    let window = model.settings().neighbours;
    let rows = standardise(&model.leading_vectors(&families.collect_vec(), window.last), window);
    let count = pairs.len();
    let correlations = |shift: usize| {
        let rows = &rows;
        (0..count).map(move |own| f64::from(rows.dot(2 * own, 2 * ((own + shift) % count) + 1)))
    };
    let distant = (1..=5).flat_map(|sixth| correlations(sixth * count / 6));
    let [least] = quantiles(distant.collect(), [1.0 - CHANCE]);
    correlations(0).filter(|&correlation| correlation > least).count() as f64 / count as f64
}

/// The neighbours by number, if adjacent ones co-occur across genomes as adjacent genes do.
pub(super) fn supported_neighbours(
    genome: &Genome,
    model: &Model,
    profiles: &Profiles,
    run: &Run,
) -> Vec<(u32, u32, u32)> {
    let neighbours = neighbours(genome);
    let adjacent =
        neighbours.iter().filter(|&&(a, b, apart)| apart == 1 && profiles.can_score((a, b)));
    let adjacent = adjacent.filter_map(|&(a, b, _)| profiles.of_pair((a, b))).collect_vec();
    if adjacent.len() < FEWEST_PAIRS {
        return Vec::new();
    }
    let tested =
        adjacent.iter().copied().step_by(adjacent.len().div_ceil(MOST_PAIRS)).collect_vec();
    let share = cooccurring_share(&tested, model, profiles);
    let deviation = (CHANCE * (1.0 - CHANCE) / tested.len() as f64).sqrt();
    let is_supported = share >= (LEAST_ENRICHMENT * CHANCE).max(CHANCE + LEAST_Z_SCORE * deviation);
    let verdict = if is_supported { "was taken" } else { "could not be taken" };
    run.note(format!(
        "{}: gene order {verdict} from the numbers of its ids, since {:.0}% of neighbours by number \
         co-occur across genomes, and chance would give {:.0}%; `gff` gives the true order, and all genes",
        genome.origin,
        100.0 * share,
        100.0 * CHANCE
    ));
    if is_supported { neighbours } else { Vec::new() }
}
