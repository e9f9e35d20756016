//! Sorting a record's rings into polygons. The file gives them in any order, and holes differ only in winding.

use crate::error::{Error, Result};

/// How many times the edges of a record may be tested against its rings, beyond [`TESTS_PER_VERTEX`].
const MOST_TESTS: usize = 1 << 28;
const TESTS_PER_VERTEX: usize = 1000;

type Ring = Vec<[f64; 3]>;

/// Each polygon as the numbers of its outer ring and its holes.
///
/// A hole is a ring that lies right within an outer one, and winds the other way. Outer rings should run
/// clockwise, but many programs do not see to that, so it is not relied on.
pub(super) fn polygons(rings: &[Ring]) -> Result<Vec<Vec<usize>>> {
    let areas: Vec<_> = rings.iter().map(twice_area).collect();
    let mut polygons: Vec<_> = (0..rings.len()).map(|ring| vec![ring]).collect();
    if areas.iter().any(|&area| area < 0.0) && areas.iter().any(|&area| area > 0.0) {
        let mut by_size = Vec::from_iter(0..rings.len());
        by_size.sort_by(|&a, &b| areas[b].abs().total_cmp(&areas[a].abs()));
        let parents = parents(rings, &by_size)?;
        for ring in by_size {
            let is_outer = |&parent: &usize| !polygons[parent].is_empty();
            let is_opposite = |&parent: &usize| (areas[parent] < 0.0) != (areas[ring] < 0.0);
            if let Some(outer) = parents[ring].filter(is_outer).filter(is_opposite) {
                polygons[ring].clear();
                polygons[outer].push(ring);
            }
        }
        polygons.retain(|rings| !rings.is_empty());
        polygons.iter_mut().for_each(|rings| rings[1..].sort_unstable());
    }
    Ok(polygons)
}

/// For each ring, the smallest larger one that holds a point of it. `by_size` has the largest first.
fn parents(rings: &[Ring], by_size: &[usize]) -> Result<Vec<Option<usize>>> {
    // Rings may touch at a vertex, but not along an edge, so the middle of one is tested.
    let middle = |ring: &Ring| {
        let (a, b) = edges(ring).find(|(a, b)| a[..2] != b[..2])?;
        Some([a[0].midpoint(b[0]), a[1].midpoint(b[1])])
    };
    let mut probes: Vec<_> =
        (0..rings.len()).filter_map(|ring| Some((middle(&rings[ring])?, ring))).collect();
    probes.sort_by(|a, b| a.0[1].total_cmp(&b.0[1]));

    let mut budget =
        MOST_TESTS.saturating_add(TESTS_PER_VERTEX.saturating_mul(rings.iter().map(Vec::len).sum()));
    let (mut parents, mut crossed) = (vec![None; rings.len()], Vec::new());
    let (mut is_done, mut is_inside) = (vec![false; rings.len()], vec![false; rings.len()]);
    for &outer in by_size {
        is_done[outer] = true;
        for (a, b) in edges(&rings[outer]) {
            let [from, to] = [a[1], b[1]].map(|level| probes.partition_point(|([_, y], _)| *y < level));
            let level = &probes[from.min(to)..from.max(to)];
            budget = budget
                .checked_sub(level.len())
                .ok_or_else(|| Error::new("it has too many rings side by side"))?;
            for &([x, y], ring) in level {
                if !is_done[ring] && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) {
                    is_inside[ring] ^= true;
                    crossed.push(ring);
                }
            }
            // A ring that is crossed again and again need be listed only once.
            if crossed.len() > 2 * rings.len() {
                crossed.sort_unstable();
                crossed.dedup();
            }
        }
        for ring in crossed.drain(..) {
            if std::mem::take(&mut is_inside[ring]) {
                parents[ring] = Some(outer);
            }
        }
    }
    Ok(parents)
}

fn edges(ring: &Ring) -> impl Iterator<Item = (&[f64; 3], &[f64; 3])> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

fn twice_area(ring: &Ring) -> f64 {
    edges(ring).map(|(a, b)| (a[0] - b[0]) * (a[1] - ring[0][1] + (b[1] - ring[0][1]))).sum()
}
