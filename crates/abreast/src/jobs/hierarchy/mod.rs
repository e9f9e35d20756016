//! World matrices from local ones.

mod instances;

use alloc::vec;
use alloc::vec::Vec;

use crate::batch::{self, Input};
use crate::math::{Matrix4, Scalar};
use crate::soa::Element;
use crate::{Engine, Error};

/// The parent of each node of a scene or a skeleton, checked once and then used for every frame.
///
/// A node's world matrix is its parent's times its own local one. The matrices are affine: the bottom
/// row is taken to be 0 0 0 1. Shear, as from a rotated child of an unevenly scaled parent, is kept.
///
/// ```
/// use abreast::{jobs::Hierarchy, prelude::*};
///
/// let arm = Hierarchy::new(&[None, Some(0), Some(1)])?;
/// let mut world = [Mat4::IDENTITY; 3];
/// arm.propagate(batch::trs_matrix(&[Vec3::X; 3], Quat::IDENTITY, Vec3::ONE), &mut world, Engine::new())?;
/// assert_eq!(world[2], Mat4::from_translation(Vec3::X * 3.0));
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    /// Every node, after its parent.
    order: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    node: u32,
    parent: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    OnPath,
    Placed,
}

impl Hierarchy {
    /// Takes the parent of each node, or `None` for a root. Nodes may come in any order, and there may
    /// be any number of roots.
    ///
    /// # Errors
    /// [`Error::ParentOutOfRange`] or [`Error::Cycle`], which name the node, or [`Error::TooLong`].
    pub fn new(parents: &[Option<u32>]) -> Result<Self, Error> {
        let len = parents.len();
        Error::check_u32(len)?;
        let (mut order, mut visits) = (Vec::with_capacity(len), vec![Visit::Unseen; len]);
        for first in 0..len {
            // Climb to a root or to a node that is placed, and then place the path from its top down.
            let (placed, mut next) = (order.len(), Some(first));
            while let Some(node) = next.filter(|&node| visits[node] != Visit::Placed) {
                if visits[node] == Visit::OnPath {
                    return Err(Error::Cycle { node });
                }
                visits[node] = Visit::OnPath;
                order.push(Link { node: node as u32, parent: parents[node] });
                next = parents[node].map(|parent| parent as usize);
                if let Some(parent) = next.filter(|&parent| parent >= len) {
                    return Err(Error::ParentOutOfRange { node, parent, len });
                }
            }
            order[placed..].reverse();
            order[placed..].iter().for_each(|link| visits[link.node as usize] = Visit::Placed);
        }
        Ok(Self { order })
    }

    /// How many nodes there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Writes the world matrix of each node, given the local matrix of each. It allocates nothing.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless both have an element for each node, or the error of `locals`.
    /// `world` is then unchanged.
    pub fn propagate<T: Scalar>(
        &self,
        locals: impl Input<Matrix4<T>>,
        world: &mut [impl Element<Record = Matrix4<T>>],
        engine: Engine,
    ) -> Result<(), Error> {
        Error::check_lengths(self.len(), world.len())?;
        batch::of(locals).on(engine).write(world)?;
        for &Link { node, parent } in &self.order {
            let local = world[node as usize].to_record();
            let placed = match parent {
                Some(parent) => world[parent as usize].to_record().mul_affine(local),
                None => local.to_affine(),
            };
            world[node as usize].set_record(placed);
        }
        Ok(())
    }
}
