//! Picking the pairs that are asked for from the forests' calls of profiles.

use rayon::prelude::*;

use crate::Result;
use crate::spectral::Profiles;
use crate::spectral::classify::prediction::{Grounds, Interaction, Room, involves};
use crate::spectral::labels::Class;

/// What the forests say of two profiles.
#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub profiles: (u32, u32),
    pub direct: f32,
    pub indirect: f32,
    pub class: Class,
}

/// Sorts the most probable first.
fn order(call: &Call) -> impl Ord + Copy + use<> {
    (
        std::cmp::Reverse(((call.direct + call.indirect).to_bits(), call.direct.to_bits())),
        call.profiles,
    )
}

/// Keeps the calls of one profile. Returns how many better pairs each protein loses by that.
fn narrow(calls: &mut Vec<Call>, own: u32, profiles: &Profiles) -> Vec<u32> {
    let partner = |call: &Call| {
        let (a, b) = call.profiles;
        (a == own || b == own).then_some((a + b - own) as usize)
    };
    let (mut with_own, mut better) = (vec![None; profiles.len()], vec![0; profiles.len()]);
    calls.iter().for_each(|call| {
        partner(call).into_iter().for_each(|other| with_own[other] = Some(order(call)))
    });
    for call in &*calls {
        let (a, b) = (call.profiles.0 as usize, call.profiles.1 as usize);
        for (this, other) in [(a, b), (b, a)] {
            if with_own[this].is_some_and(|own| order(call) < own) {
                better[this] += profiles.members[other].len() as u32;
            }
        }
    }
    calls.retain(|call| partner(call).is_some());
    profiles
        .of_protein
        .iter()
        .map(|profile| profile.map_or(0, |profile| better[profile as usize]))
        .collect()
}

/// The `top` most probable pairs of proteins, and how many better pairs a query hides from each.
pub(in crate::spectral::classify) fn list(
    mut calls: Vec<Call>,
    profiles: &Profiles,
    query: Option<u32>,
    top: usize,
    room: &Room,
) -> Result<(Vec<Interaction>, Vec<u32>)> {
    let better = match query.and_then(|query| profiles.of_protein[query as usize]) {
        Some(own) => narrow(&mut calls, own, profiles),
        None => vec![0; profiles.of_protein.len()],
    };
    if top < calls.len() {
        calls.select_nth_unstable_by_key(top, order);
        calls.truncate(top);
        calls.shrink_to_fit();
    }
    calls.par_sort_unstable_by_key(order);
    let pairs = calls.iter().map(|call| profiles.count_pairs(call.profiles.0, call.profiles.1));
    room.ensure(pairs.sum::<usize>().min(top))?;
    let found = calls.iter().flat_map(|&Call { profiles: (a, b), direct, indirect, class }| {
        let grounds = Grounds { cooccurrence: direct + indirect, ..Grounds::NONE };
        let pairs = profiles.protein_pairs(a, b).filter(|&pair| involves(query, pair));
        pairs.map(move |pair| Interaction::new(pair, class, direct, indirect, grounds))
    });
    Ok((found.take(top).collect(), better))
}
