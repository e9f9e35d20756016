//! Gives each overlap to the search that suits it.

use alloc::vec::Vec;

use abreast::Engine;
use abreast::math::{DVec3, Float, Vector4};

use super::overlap::Overlap;
use super::polygon::{MOST_VERTICES, Polygons};
use super::polytope::Polytope;
use crate::contact::lanes::run_pairs;
use crate::contact::touch::Axis;
use crate::shape::Space;

/// The buffers of the searches.
#[derive(Clone, Debug, Default)]
pub(in crate::contact) struct Depths<V: Space> {
    axes: Vec<Axis<V>>,
    found: Vec<Option<Axis<DVec3>>>,
    polytope: Polytope,
}

impl<V: Space> Depths<V> {
    /// The axis of least overlap of each pair. `rows` are the vertices of all shapes.
    #[inline(never)]
    pub(in crate::contact) fn find(
        &mut self,
        engine: Engine,
        rows: &[Vector4<V::Float>],
        overlaps: &[Overlap<V>],
    ) -> &[Axis<V>] {
        let Self { axes, found, polytope } = self;
        found.clear();
        let mut cores = overlaps.iter().flat_map(|overlap| &overlap.cores);
        if const { V::DIMENSIONS == 2 } && cores.all(|core| core.vertices.len() <= MOST_VERTICES) {
            run_pairs(engine, overlaps.len(), Polygons { rows, overlaps, found });
        }
        found.resize(overlaps.len(), None);
        axes.clear();
        axes.extend(overlaps.iter().zip(found).map(|(overlap, found)| {
            let axis = found.unwrap_or_else(|| polytope.least_overlap(engine, rows, overlap));
            Axis {
                normal: V::from_fn(|index| Float::constant(axis.normal.to_array()[index])),
                separation: Float::constant(axis.separation),
            }
        }));
        axes
    }
}
