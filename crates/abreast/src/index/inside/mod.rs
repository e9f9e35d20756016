//! Which points a surface winds around.
//!
//! For a closed surface, that is the signed count of its crossings with any ray. A mesh with holes is
//! closed with a fan of triangles over each: its winding number is then the count for both, less the
//! winding number of the fans alone, which are few. The result is that of summing solid angles over
//! the whole mesh (Jacobson, Kavan and Sorkine-Hornung, 2013), at about the cost of one ray.

mod caps;
mod crossings;
mod winding;

use abreast_lanes::{Backend, Task, dispatch};

pub(super) use crossings::crossings;

use self::winding::Dipoles;
use super::Triangles;
use super::search::{INSIDE, Stack, load_some};
use super::tree::Tree;
use crate::Engine;
use crate::math::{Float, Mask, PlainVector, Scalar, Vector3};
use crate::shape::Triangle;

/// Sets [`INSIDE`] in the answer of each point for which `inside` holds.
#[inline(always)]
pub(super) fn mark_inside<V: PlainVector, F: Float<Scalar = V::Float>>(
    points: &[V],
    answers: &mut [u32],
    inside: impl Fn(V::With<F>, &mut Stack<F::Mask>) -> F::Mask,
) {
    let mut stack = Stack::new(Mask::splat(true));
    for (points, answers) in points.chunks(F::LANES).zip(answers.chunks_mut(F::LANES)) {
        let inside = inside(load_some::<V, F>(points), &mut stack).bits();
        for (lane, answer) in answers.iter_mut().enumerate() {
            *answer |= (inside >> lane & 1) * INSIDE;
        }
    }
}

/// What a mesh needs to tell its inside.
#[derive(Clone)]
pub(super) struct Solid<T: Scalar> {
    /// The triangles that close the holes. A soup of loose triangles is all holes, and has none.
    caps: Option<Tree<Triangles<T>>>,
    /// Of the caps, or of the soup itself.
    dipoles: Dipoles<T>,
}

impl<T: Scalar> Solid<T> {
    pub(super) fn new(
        triangles: &[Triangle<Vector3<T>>],
        corners: &[[u32; 3]],
        vertices: usize,
        mesh: &Tree<Triangles<T>>,
    ) -> Self {
        let caps = caps::over_holes(triangles, corners, vertices);
        // A thread that waits for this must not be handed a task that waits for it too.
        let caps =
            (caps.len() <= triangles.len() / 8).then(|| Tree::new(&caps, Engine::new().single_threaded()));
        Self { dipoles: Dipoles::new(caps.as_ref().unwrap_or(mesh)), caps }
    }

    pub(super) fn mark(
        &self,
        backend: Backend,
        mesh: &Tree<Triangles<T>>,
        points: &[Vector3<T>],
        answers: &mut [u32],
    ) {
        dispatch(backend, Inside { solid: self, mesh, points, answers });
    }

    pub(super) fn memory(&self) -> usize {
        self.caps.as_ref().map_or(0, Tree::memory) + self.dipoles.memory()
    }
}

struct Inside<'a, T: Scalar> {
    solid: &'a Solid<T>,
    mesh: &'a Tree<Triangles<T>>,
    points: &'a [Vector3<T>],
    answers: &'a mut [u32],
}

impl<T: Scalar> Task<T> for Inside<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = T>>(self) {
        let Solid { caps, dipoles } = self.solid;
        mark_inside::<Vector3<T>, F>(
            self.points,
            self.answers,
            #[inline(always)]
            |points, stack| {
                let (mut whole, mut on_mesh) = (F::zero(), F::Mask::splat(false));
                for tree in caps.iter().chain([self.mesh]) {
                    let count;
                    (count, on_mesh) = crossings::<_, F>(tree, points, None, stack);
                    whole += if caps.is_some() { count } else { F::zero() };
                }
                let (loose, half) = (caps.as_ref().unwrap_or(self.mesh), F::constant(0.5));
                let (part, grazing) = dipoles.winding(loose, points, stack);
                let mut turns = whole - part;

                // Where the estimate comes near a half, every loose triangle is summed. On a cap, the
                // count and the solid angle can disagree on the side, so the mesh itself is.
                let unsure = (turns.abs() - half).abs().less(F::constant(winding::ERROR));
                let on_cap = grazing & Mask::splat(caps.is_some());
                for (lanes, tree, whole) in [(unsure, loose, whole), (on_cap, self.mesh, F::zero())] {
                    if (lanes & !on_mesh).any() {
                        turns = F::select(lanes, whole - winding::summed(tree, points), turns);
                    }
                }
                on_mesh | turns.abs().greater(half)
            },
        );
    }
}
