//! Many instances of one hierarchy, each in a lane of its own.

use alloc::vec::Vec;

use abreast_lanes::{MAX_LANES, dispatch};

use super::{Hierarchy, Link};
use crate::batch::share::{InPackets, InRows, share_each};
use crate::batch::{Batch, Packet, Packets, Plan, Task, fitting, reader};
use crate::math::{Float, Matrix4, Scalar};
use crate::soa::{Element, load_spaced, store_spaced};
use crate::{Engine, Error};

/// How many instances go through all the nodes together. Fewer would keep the parents in a nearer
/// cache, and more would read the input in longer runs.
const TILE: usize = 256;

/// Fewer matrices than this take less time than waking a thread.
const MATRICES_FOR_THREADS: usize = 1 << 15;

impl Hierarchy {
    /// Writes the world matrices of many instances, with the bits that [`propagate`](Self::propagate)
    /// gives for each.
    ///
    /// `locals` is called once for each node, and gives that node's local matrix in every instance.
    /// `world` holds all the nodes of the first instance, then all those of the second, and so on, so its
    /// length tells how many instances there are. Blending, composing and propagating are one pass.
    ///
    /// ```
    /// use abreast::{jobs::Hierarchy, prelude::*};
    ///
    /// let leg = Hierarchy::new(&[None, Some(0)])?;
    /// let (stand, stretch) = ([Transform::IDENTITY; 2], [Transform { position: Vec3::Y, ..Transform::IDENTITY }; 2]);
    /// let effort: Vec<f32> = (0..=100).map(|instance| instance as f32 / 100.0).collect();
    ///
    /// let mut world = vec![Mat4::IDENTITY; effort.len() * leg.len()];
    /// let pose = |joint: usize| batch::transform_to_mat4(batch::blend(stand[joint], stretch[joint], &effort));
    /// leg.propagate_instances(pose, &mut world, Engine::new())?;
    /// assert_eq!(world[50 * leg.len() + 1], Mat4::from_translation(Vec3::Y));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::PartialInstance`] if `world` does not hold whole instances, [`Error::LengthMismatch`]
    /// unless each batch has an element for each instance, or the error of a batch. `world` is then
    /// unchanged.
    pub fn propagate_instances<T: Scalar, B: Batch<Item = Matrix4<T>>>(
        &self,
        locals: impl FnMut(usize) -> B,
        world: &mut [impl Element<Record = Matrix4<T>>],
        engine: Engine,
    ) -> Result<(), Error> {
        let (len, nodes) = (world.len(), self.len());
        if !len.is_multiple_of(nodes) {
            return Err(Error::PartialInstance { len, nodes });
        }
        let Some(count) = len.checked_div(nodes) else { return Ok(()) };
        let mut locals: Vec<B> = (0..nodes).map(locals).collect();
        for batch in &mut locals {
            Error::check_lengths(count, batch.prepare(Plan::new(engine))?.unwrap_or(count))?;
        }
        // Two threads share even one tile.
        let (engine, longest) = match engine.threads() {
            threads if threads > 1 && len >= MATRICES_FOR_THREADS => {
                (engine, TILE.min(count / threads).max(2 * MAX_LANES))
            }
            _ => (engine.single_threaded(), TILE),
        };
        share_each(
            engine,
            InPackets((0..count, InRows(world, nodes))),
            longest,
            |InPackets((range, InRows(world, _)))| {
                let instances = Instances { order: &self.order, locals: &locals, first: range.start, world };
                dispatch(fitting(engine.backend(), range.len()), instances);
            },
        );
        Ok(())
    }
}

/// The instances that `world` has room for, from `first` on.
struct Instances<'a, B, E> {
    order: &'a [Link],
    locals: &'a [B],
    first: usize,
    world: &'a mut [E],
}

impl<T: Scalar, B: Batch<Item = Matrix4<T>>, E: Element<Record = Matrix4<T>>> Task<T>
    for Instances<'_, B, E>
{
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        let Self { order, locals, first, world } = self;
        let (nodes, count) = (order.len(), world.len() / order.len());
        for &Link { node, parent } in order {
            let read = reader::<B, F>(&locals[node as usize], first..first + count);
            for Packet { at, .. } in Packets::new::<F>(count) {
                let (mut placed, world) = (read(at).to_affine(), &mut world[at * nodes..]);
                if let Some(parent) = parent {
                    placed = load_spaced::<E, F>(&world[parent as usize..], nodes).mul_affine(placed);
                }
                store_spaced::<E, F>(&mut world[node as usize..], nodes, placed);
            }
        }
    }
}
