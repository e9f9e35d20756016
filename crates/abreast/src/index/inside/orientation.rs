//! Which way each face should point, and how often it counts.
//!
//! The faces of a patch are made to agree. The patch then points as most of its area does, so that a whole part that
//! faces inward stays a cavity. Where patches meet, they are turned or left out until they bound a solid.

use alloc::vec;
use alloc::vec::Vec;

use super::faces::Faces;
use super::patches::{Patch, Patches, Seam, sign};
use super::sets::Sets;
use super::topology::Topology;

#[derive(Clone)]
pub(super) struct Orientation {
    /// How often each face counts, negative if it is reversed. It is 0 for a duplicate, and for a wall between two solids.
    pub(super) weights: Vec<i8>,
    /// Whether each face is wound the wrong way, even if it does not count.
    pub(super) reversed: Vec<bool>,
}

impl Orientation {
    pub(super) fn new(faces: &dyn Faces, topology: &Topology) -> Self {
        let mut patches = Patches::new(faces, topology);
        let largest = patches.patches.iter().max_by(|a, b| a.area.total_cmp(&b.area));
        let turned: Vec<_> =
            patches.patches.iter().map(|patch| is_turned(patch, largest.unwrap_or(patch))).collect();
        let mut of_patches = first_weights(&patches, &turned);
        balance(&patches.patches, &mut patches.seams, &mut of_patches);

        let (mut weights, mut reversed) = (vec![0; faces.count()], vec![false; faces.count()]);
        for face in 0..faces.count() {
            let Some((patch, is_opposed)) = patches.of(face) else { continue };
            let weight = of_patches[patch];
            weights[face] = (weight * sign(is_opposed)) as i8;
            reversed[face] = is_opposed ^ if weight == 0 { turned[patch] } else { weight < 0 };
        }
        for duplicate in patches.duplicates.iter().rev() {
            reversed[duplicate.face as usize] = reversed[duplicate.original as usize] ^ duplicate.is_opposed;
        }
        Self { weights, reversed }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.weights[..]) + size_of_val(&self.reversed[..])
    }
}

/// Whether a patch should point against its lowest face. Without a clear vote, a shell faces outward.
fn is_turned(patch: &Patch, largest: &Patch) -> bool {
    // A mirrored half ties. The largest patch is hardly a cavity, so it takes nine tenths of it to face inward.
    let clear_lead = if core::ptr::eq(patch, largest) { 0.8 } else { 0.2 };
    // Among one-sided faces, a two-sided shell is the border between two solids, and no cavity.
    let has_say = !patch.is_two_sided() || largest.is_two_sided();
    let is_clear = has_say && patch.vote.lead.abs() > clear_lead * patch.vote.total;
    if patch.is_shell() && !is_clear { patch.volume < 0.0 } else { patch.vote.lead < 0.0 }
}

/// Each patch counts once. But where one-sided patches meet others, all count as they are stored: that is right for
/// solids that touch or overlap, and their shared walls cancel.
fn first_weights(patches: &Patches, turned: &[bool]) -> Vec<i32> {
    let mut clusters = Sets::new(turned.len());
    for pair in patches.seams.windows(2).filter(|pair| pair[0].junction == pair[1].junction) {
        clusters.join(pair[0].patch, pair[1].patch, false);
    }
    let mut as_stored = vec![false; turned.len()];
    for seam in patches.seams.iter().filter(|seam| !patches.patches[seam.patch].is_two_sided()) {
        as_stored[clusters.find(seam.patch).0] = true;
    }
    let weight = |(at, patch): (usize, &Patch)| {
        sign(turned[at]) * if as_stored[clusters.find(at).0] { patch.layers.into() } else { 1 }
    };
    patches.patches.iter().enumerate().map(weight).collect()
}

/// On a closed surface, the half-edges at each junction cancel. This changes one patch at a time, the smallest first,
/// while that makes more of them do so. Only stacks are ever left out, and never a shell: a scan has a few
/// junctions that nothing else would balance.
fn balance(patches: &[Patch], seams: &mut [Seam], weights: &mut [i32]) {
    const MOST_ROUNDS: usize = 8;
    let mut excess = vec![0i64; seams.last().map_or(0, |seam| seam.junction + 1)];
    let share = |seam: &Seam, weight: i32| i64::from(seam.direction) * i64::from(weight);
    seams.iter().for_each(|seam| excess[seam.junction] += share(seam, weights[seam.patch]));
    seams.sort_by(|a, b| patches[a.patch].area.total_cmp(&patches[b.patch].area).then(a.patch.cmp(&b.patch)));

    for _ in 0..MOST_ROUNDS {
        let mut is_settled = true;
        for seams in seams.chunk_by(|a, b| a.patch == b.patch) {
            let (patch, old) = (&patches[seams[0].patch], weights[seams[0].patch]);
            let changes = &[-old, 0, 1, -1][..if patch.stacks > 0 { 4 } else { 1 }];
            let unbalanced = |new: &i32| {
                seams.iter().filter(|seam| excess[seam.junction] + share(seam, new - old) != 0).count()
            };
            let may_vanish = patch.is_mostly_stacks() && !patch.is_shell();
            let changes = changes.iter().copied().filter(|&new| new != 0 || may_vanish);
            let new = core::iter::once(old).chain(changes).min_by_key(unbalanced).unwrap_or(old);
            seams.iter().for_each(|seam| excess[seam.junction] += share(seam, new - old));
            weights[seams[0].patch] = new;
            is_settled &= new == old;
        }
        if is_settled {
            break;
        }
    }
}
