//! Ray casts, shape casts and overlap tests against the bodies of a world.

use alloc::vec;
use alloc::vec::Vec;

use abreast::__private::{share, share_each};
use abreast::prelude::*;

use super::bvh::Bvh;
use super::cast::{Cast, Landing};
use super::piece::Piece;
use super::plane::{Bounds, grown};
use super::state::World;
use crate::broad::Layers;
use crate::error::{Error, require_length};
use crate::handle::Handle;
use crate::shape::{Convex, Pose};

/// Fewer queries than this take less time than waking a thread does.
const QUERIES_FOR_A_THREAD: usize = 256;

/// Asks about the bodies of a [`World`] as they are now, asleep or not. [`World::query`] makes one.
///
/// Shapes are solid, and touching counts. A query that is not finite finds nothing. Batches run on the world's threads.
///
/// ```
/// use abreast_physics::prelude::*;
///
/// let mut world = World::new();
/// let player = world.add(Body::dynamic(Convex::sphere(0.5)?))?;
/// let wall = world.add(Body::fixed(Convex::cuboid(Vec2::ONE)?).at(Vec2::X * 5.0))?;
///
/// let sight = world.query().ignoring(player);
/// let hits = sight.cast_rays(&[Ray::new(Vec2::ZERO, Vec2::X), Ray::new(Vec2::ZERO, Vec2::Y)], 100.0);
/// let [Some(hit), None] = hits[..] else { panic!() };
/// assert_eq!((hit.body, hit.t, hit.point, hit.normal), (wall, 4.0, Vec2::X * 4.0, Vec2::X));
///
/// let dash = sight.cast_shape(&Convex::sphere(0.5)?, Pose::at(Vec2::ZERO), Vec2::X * 7.0);
/// assert_eq!(dash.map(|hit| hit.t), Some(0.5));
///
/// assert_eq!(world.query().overlap_points(&[Vec2::Y * 9.0, Vec2::ZERO]), [(1, player)]);
/// assert_eq!(world.query().overlap_boxes(&[Aabb::new(Vec2::ZERO, Vec2::splat(4.0))]), [(0, player), (0, wall)]);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WorldQuery<'a, T: Scalar = f32> {
    world: &'a World<T>,
    layers: Option<Layers>,
    ignored: Option<Handle>,
    has_sensors: bool,
}

/// The first body that a cast touches. See [`WorldQuery`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<T = f32> {
    /// The body. Of several that are touched at once, it has the least handle.
    pub body: Handle,
    /// How far the cast got, in units of its direction or motion. It is 0 if it starts in the body.
    pub t: T,
    /// The point on the body's surface, or the cast's own position if `t` is 0.
    pub point: Vector2<T>,
    /// The unit normal there, from the cast into the body: negate it for the way that the surface faces. It is zero if
    /// `t` is 0.
    pub normal: Vector2<T>,
}

impl<T: Scalar> World<T> {
    /// Starts a query of all bodies but sensors. See [`WorldQuery`] for an example.
    pub fn query(&self) -> WorldQuery<'_, T> {
        WorldQuery { world: self, layers: None, ignored: None, has_sensors: false }
    }
}

impl<T: Scalar> WorldQuery<'_, T> {
    /// Finding only the bodies that a body with these [layers](super::Body::with_layers) would meet.
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Finding sensors too.
    pub fn with_sensors(self) -> Self {
        Self { has_sensors: true, ..self }
    }

    /// Passing over one body, such as the one that casts.
    pub fn ignoring(self, body: Handle) -> Self {
        Self { ignored: Some(body), ..self }
    }

    /// The first body on a ray, up to `max_t` times its direction. That may be infinite.
    #[must_use]
    pub fn cast_ray(&self, ray: Ray<Vector2<T>>, max_t: T) -> Option<BodyHit<T>> {
        let pose = Pose::at(ray.origin);
        self.first(Cast { vertices: &[Vector2::ZERO], radius: T::ZERO, pose, way: ray.direction }, max_t)
    }

    /// [`cast_ray`](Self::cast_ray) for each ray.
    #[must_use]
    pub fn cast_rays(&self, rays: &[Ray<Vector2<T>>], max_t: T) -> Vec<Option<BodyHit<T>>> {
        self.each(rays.len(), &|at| self.cast_ray(rays[at], max_t))
    }

    /// The first body that a shape touches as it moves by `motion` from a pose, without turning.
    #[must_use]
    pub fn cast_shape(
        &self,
        shape: &Convex<Vector2<T>>,
        pose: Pose<Vector2<T>>,
        motion: Vector2<T>,
    ) -> Option<BodyHit<T>> {
        let pose = Pose::new(pose.position, pose.rotation.try_normalize()?);
        self.first(Cast { vertices: shape.vertices(), radius: shape.radius(), pose, way: motion }, T::ONE)
    }

    /// [`cast_shape`](Self::cast_shape) for each pose and its motion.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if there are not as many motions as poses.
    pub fn cast_shapes(
        &self,
        shape: &Convex<Vector2<T>>,
        poses: &[Pose<Vector2<T>>],
        motions: &[Vector2<T>],
    ) -> Result<Vec<Option<BodyHit<T>>>, Error> {
        require_length(motions.len(), "motions", poses.len())?;
        Ok(self.each(poses.len(), &|at| self.cast_shape(shape, poses[at], motions[at])))
    }

    /// The index of each point, with each body that holds it. They are in order of both.
    #[must_use]
    pub fn overlap_points(&self, points: &[Vector2<T>]) -> Vec<(usize, Handle)> {
        self.overlaps(points.len(), &|at| Aabb::new(points[at], points[at]))
    }

    /// The index of each box, with each body whose shape overlaps it. They are in order of both.
    #[must_use]
    pub fn overlap_boxes(&self, boxes: &[Aabb<Vector2<T>>]) -> Vec<(usize, Handle)> {
        self.overlaps(boxes.len(), &|at| boxes[at])
    }

    fn each(
        &self,
        len: usize,
        cast: &(dyn Fn(usize) -> Option<BodyHit<T>> + Sync),
    ) -> Vec<Option<BodyHit<T>>> {
        let mut hits = vec![None; len];
        share_each(self.world.engine, (0..len, &mut hits[..]), QUERIES_FOR_A_THREAD, |(places, hits)| {
            places.zip(hits).for_each(|(at, hit)| *hit = cast(at));
        });
        hits
    }

    fn overlaps(&self, len: usize, bounds: &(dyn Fn(usize) -> Bounds<T> + Sync)) -> Vec<(usize, Handle)> {
        let run = |places: core::ops::Range<usize>| {
            let mut found = Vec::new();
            for (at, whole) in places.map(|at| (at, bounds(at))) {
                if !(whole.min.is_finite() && whole.max.is_finite() && whole.overlaps(whole)) {
                    continue;
                }
                for tree in self.trees() {
                    tree.overlapping(as_cast(whole, |cast| cast.bounds()), |id| {
                        // The far corners of a huge box would swamp the piece's digits, or overflow.
                        let near = grown(tree.get(id), tree.get(id).size().max_element());
                        let part = Aabb::new(whole.min.max(near.min), whole.max.min(near.max));
                        if part.overlaps(part) {
                            found.extend(
                                as_cast(part, |cast| self.test(cast, id, T::ZERO))
                                    .map(|(body, _)| (at, body)),
                            );
                        }
                    });
                }
            }
            found.sort_unstable();
            found.dedup();
            found
        };
        share(self.world.engine, 0..len, QUERIES_FOR_A_THREAD, &run, &|mut early, late| {
            early.extend(late);
            early
        })
    }

    fn first(&self, cast: Cast<'_, T>, mut limit: T) -> Option<BodyHit<T>> {
        if !(cast.pose.position.is_finite() && cast.way.is_finite()) {
            return None;
        }
        let (start, mut first) = (cast.bounds(), None::<BodyHit<T>>);
        for tree in self.trees() {
            tree.along(&mut limit, &|bounds| entry(start, cast.way, bounds), &mut |id, limit| {
                if let Some((body, (t, point, normal))) = self.test(&cast, id, *limit) {
                    // Among the pieces of one body the normal decides, so that the order of the tree does not.
                    let key =
                        |hit: &BodyHit<T>| (hit.t, hit.body, hit.normal.to_array(), hit.point.to_array());
                    let hit = BodyHit { body, t, point, normal };
                    if first.is_none_or(|first| key(&hit) < key(&first)) {
                        (first, *limit) = (Some(hit), t);
                    }
                }
            });
        }
        first
    }

    fn trees(&self) -> impl Iterator<Item = &Bvh<T>> {
        let pieces = &self.world.pieces;
        [&pieces.fixed, &pieces.moving].into_iter().chain(self.has_sensors.then_some(&pieces.sensors))
    }

    fn test(&self, cast: &Cast<'_, T>, id: u32, limit: T) -> Option<(Handle, Landing<T>)> {
        let World { bodies, pieces, .. } = self.world;
        let piece @ Piece { row, layers, .. } = &pieces.list[id as usize];
        let body = bodies.handles[*row as usize];
        if self.ignored == Some(body) || self.layers.is_some_and(|own| !own.allows(*layers)) {
            return None;
        }
        Some((body, cast.against(piece, bodies.tracks[*row as usize].pose, pieces, limit)?))
    }
}

/// Lends a box as a cast that goes nowhere.
fn as_cast<T: Scalar, R>(Aabb { min, max }: Bounds<T>, ask: impl FnOnce(&Cast<'_, T>) -> R) -> R {
    let corners = [min, Vector2::new(max.x, min.y), max, Vector2::new(min.x, max.y)];
    let vertices = &corners[..if min == max { 1 } else { 4 }];
    ask(&Cast { vertices, radius: T::ZERO, pose: Pose::default(), way: Vector2::ZERO })
}

/// When a box that moves along `way` first overlaps another, a few roundings early, or infinity.
#[inline]
fn entry<T: Scalar>(start: Bounds<T>, way: Vector2<T>, other: Bounds<T>) -> T {
    let (low, high) = (other.min - start.max, other.max - start.min);
    let (mut enters, mut leaves) = (T::ZERO, T::infinity());
    for axis in 0..2 {
        let (low, high, speed) = (low.component(axis), high.component(axis), way.component(axis));
        if speed != T::ZERO {
            let (a, b) = (low / speed, high / speed);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if low > T::ZERO || high < T::ZERO {
            return T::infinity();
        }
    }
    let enters = enters * (T::ONE - T::EPSILON * T::constant(16.0));
    if enters <= leaves { enters } else { T::infinity() }
}
