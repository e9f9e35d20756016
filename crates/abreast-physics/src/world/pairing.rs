//! Finds the pairs of pieces whose fat boxes have come to overlap.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::pieces::Pieces;
use super::plane::Bounds;
use crate::Error;
use crate::broad::{BroadPhase, Layered, Layers};

/// Searching the tree for one piece takes as long as putting this many through the grid.
const GRID_GAIN: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Pairing<T: Scalar> {
    grid: BroadPhase<Vector2<T>>,
    /// For each piece in the grid.
    ids: Vec<u32>,
    boxes: Vec<Bounds<T>>,
    layers: Vec<Layers>,
    pairs: Vec<[u32; 2]>,
}

impl<T: Scalar> Pairing<T> {
    pub(super) fn on(engine: Engine) -> Self {
        Self { grid: BroadPhase::new().on(engine), ..Self::default() }
    }

    /// The pairs that may collide, and whose boxes did not overlap at the last call, in order. A field comes first in
    /// its pair.
    pub(super) fn find_new(&mut self, pieces: &mut Pieces<T>) -> Result<&[[u32; 2]], Error> {
        let Self { grid, ids, boxes, layers, pairs } = self;
        let Pieces { list, placed, paired, fixed, moving, refitted, .. } = pieces;
        pairs.clear();
        let mut offer = |a: u32, b: u32| {
            let [i, j] = [a.min(b) as usize, a.max(b) as usize];
            if !paired[i].overlaps(paired[j])
                && placed[i].fat.overlaps(placed[j].fat)
                && list[i].row != list[j].row
                && list[i].layers.allows(list[j].layers)
                && (list[i].kind == Kind::Dynamic || list[j].kind == Kind::Dynamic)
            {
                pairs.push(if list[j].field().is_some() {
                    [j as u32, i as u32]
                } else {
                    [i as u32, j as u32]
                });
            }
        };

        let uses_grid = refitted.len() * GRID_GAIN > moving.len().max(16 * GRID_GAIN);
        if uses_grid {
            ids.clear();
            ids.extend(moving.items());
            boxes.clear();
            boxes.extend(ids.iter().map(|&id| placed[id as usize].fat));
            layers.clear();
            layers.extend(ids.iter().map(|&id| list[id as usize].layers));
            for &[a, b] in grid.within(Layered::new(&*boxes, layers))?.pairs {
                offer(ids[a as usize], ids[b as usize]);
            }
        }
        for &id in refitted.iter().filter(|&&id| !list[id as usize].is_sensor) {
            let (kind, fat) = (placed[id as usize].kind, placed[id as usize].fat);
            if kind == Kind::Dynamic {
                fixed.overlapping(fat, |other| offer(id, other));
            }
            if kind == Kind::Fixed || !uses_grid {
                moving.overlapping(fat, |other| offer(id, other));
            }
        }
        refitted.iter().for_each(|&id| paired[id as usize] = placed[id as usize].fat);
        pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        pairs.dedup();
        Ok(pairs)
    }
}
