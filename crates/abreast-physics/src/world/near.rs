//! Two convex pieces that are near each other, and the rules that tell a true contact from a ghost.

use abreast::prelude::*;

use super::body::Kind;
use super::joints::Approach;
use super::piece::Piece;
use super::pieces::Placed;
use super::plane::{linear, swing_in, turned, unturned};
use super::touch::{Scene, Touch, Upkeep};
use crate::contact::Manifold;
use crate::shape::{Collider, Pose};

/// A round piece passes what reaches less than this part of its radius into its path. A ball sinks less than that
/// into a tile, and such a touch would deflect it by 4 degrees.
const GRAZE: f64 = 0.002;

/// The slop of a pair is at most this part of the inner radius of a dynamic piece, which then fits into no seam.
const SLOP_OF_INNER: f64 = 0.25;

type Poses<T> = [Pose<Vector2<T>>; 2];

pub(super) struct Near<'a, T: Scalar> {
    scene: &'a Scene<'a, T>,
    ids: [u32; 2],
    pieces: [&'a Piece<T>; 2],
    pub(super) placed: [&'a Placed<T>; 2],
    /// [`Scene::range`] and [`Scene::slop`], for these two.
    pub(super) range: T,
    pub(super) slop: T,
}

impl<'a, T: Scalar> Near<'a, T> {
    #[inline]
    pub(super) fn new(scene: &'a Scene<'a, T>, ids: [u32; 2]) -> Self {
        let (pieces, placed) = (ids.map(|id| &scene.pieces.list[id as usize]), scene.placed(ids));
        let dynamic = pieces.iter().filter(|piece| piece.kind == Kind::Dynamic);
        let slop =
            dynamic.fold(scene.slop(), |slop, piece| slop.min(piece.inner * T::constant(SLOP_OF_INNER)));
        Self { scene, ids, pieces, placed, range: scene.range(placed), slop }
    }

    /// How far the two move against each other in the step, at most.
    #[inline]
    pub(super) fn distance(&self) -> T {
        self.way().length_squared().sqrt() + self.swing()
    }

    /// A gap that the two have at least, from circles around them, and whether they could touch in the step.
    #[inline]
    pub(super) fn bound(&self) -> (T, bool) {
        let ([a, b], [on_a, on_b]) = (self.pieces, self.placed.map(|placed| placed.pose));
        let middles = turned(b.middle, on_b.rotation) - turned(a.middle, on_a.rotation);
        let (apart, radii) = ((on_b.position - on_a.position) + middles, a.outer + b.outer);
        let gap = apart.length_squared().sqrt() - radii;
        let could_sweep_in = || {
            let nearest = query::point_segment(Vector2::ZERO, Segment::new(apart, apart + self.way()));
            nearest.distance <= radii + self.range + self.swing()
        };
        (gap, gap <= self.range || (self.placed[0].is_fast | self.placed[1].is_fast) && could_sweep_in())
    }

    #[inline]
    pub(super) fn colliders(&self, poses: Poses<T>, range: T) -> [Collider<Vector2<T>>; 2] {
        [
            Collider::new(self.pieces[0].shape(), poses[0]).with_margin(range),
            Collider::new(self.pieces[1].shape(), poses[1]),
        ]
    }

    /// The travels up to where an impact at `time` is tested. Sharp pieces go on by twice the slop, so that the
    /// axis of least overlap tells a blow from a graze.
    pub(super) fn travels_to(&self, time: T) -> [Vector4<T>; 2] {
        let further =
            if self.is_sharp() { (self.slop + self.slop).div_or_zero(self.distance()) } else { T::ZERO };
        self.placed.map(|placed| placed.travel * (time + further.min(T::ONE)))
    }

    /// The contact that follows `old`, from a manifold in these poses, and the arms of its points.
    #[inline]
    pub(super) fn touch(
        &self,
        manifold: &Manifold<Vector2<T>>,
        poses: Poses<T>,
        old: &Touch<T>,
    ) -> (Touch<T>, [[Vector2<T>; 2]; 2]) {
        let Touch { pieces, has_events, friction, restitution, .. } = *old;
        let mut touch = Touch::none();
        (touch.pieces, touch.has_events, touch.friction, touch.restitution) =
            (pieces, has_events, friction, restitution);
        (touch.upkeep, touch.normal, touch.point_count) =
            (Upkeep::Tested, manifold.normal, manifold.points().len() as u8);
        let mut arms = [[Vector2::ZERO; 2]; 2];
        for (place, point) in manifold.points().iter().enumerate() {
            arms[place] = [point.offset, point.offset - (poses[1].position - poses[0].position)];
            touch.set_point(place, arms[place], point.separation);
            touch.points[place].id = point.id;
        }
        touch.warm_from(old);
        (touch, arms)
    }

    /// Whether a manifold in these poses is a ghost at a [joint](super::joints) of the terrain.
    #[inline]
    pub(super) fn is_covered(&self, manifold: &Manifold<Vector2<T>>, poses: Poses<T>) -> bool {
        let is_terrain = |piece: &&Piece<T>| piece.kind != Kind::Dynamic && piece.is_sharp();
        let Some(side) = self.pieces.iter().position(is_terrain) else { return false };
        let (ground, mover) = (poses[side], poses[1 - side]);
        let outward = if side == 0 { manifold.normal } else { -manifold.normal };
        let middle =
            (mover.position - ground.position) + turned(self.pieces[1 - side].middle, mover.rotation);
        manifold.points().iter().any(|point| {
            let midway = point.offset + (poses[0].position - ground.position);
            let [point, normal, middle] =
                [midway - outward * (point.separation * T::constant(0.5)), outward, middle]
                    .map(|vector| unturned(vector, ground.rotation));
            let pieces = [self.ids[side], self.ids[1 - side]];
            Approach { pieces, point, normal, middle }.is_at_joint(self.scene, self.slop)
        })
    }

    /// Sharp pieces that a slide of less than the slop would part do not touch. That lets a box cross a row of
    /// loose ones, into which it has sunk by a hair. This is how far they can then move before they do.
    #[inline]
    pub(super) fn room_at_corner(&self, touch: &Touch<T>, poses: Poses<T>) -> Option<T> {
        if !self.is_sharp() || touch.width() >= self.slop {
            return None;
        }
        let overlap = self.overlap_along(touch.normal.perp(), poses);
        (overlap < self.slop).then(|| self.slop - overlap.max(T::ZERO))
    }

    /// Whether a round piece is heading for a corner that hardly reaches into its path.
    #[inline]
    pub(super) fn grazes(&self, touch: &Touch<T>) -> bool {
        if self.is_sharp() || touch.gap() <= T::ZERO {
            return false;
        }
        let (path, radii) = (self.way().normalize(), self.pieces[0].radius + self.pieces[1].radius);
        // The ground that it rolls on is along its path.
        path.dot(touch.normal) < T::constant(-1e-3)
            && self.overlap_along(path.perp(), self.placed.map(|placed| placed.pose)) + self.swing()
                < self.slop.min(radii * T::constant(GRAZE))
    }

    #[inline]
    fn is_sharp(&self) -> bool {
        self.pieces[0].is_sharp() & self.pieces[1].is_sharp()
    }

    #[inline]
    fn way(&self) -> Vector2<T> {
        linear(self.placed[1].travel - self.placed[0].travel)
    }

    #[inline]
    fn swing(&self) -> T {
        swing_in(self.placed[0].travel, self.pieces[0].swing)
            + swing_in(self.placed[1].travel, self.pieces[1].swing)
    }

    /// How far one piece must move along a unit axis, either way, for their shadows on it to part.
    fn overlap_along(&self, axis: Vector2<T>, poses: Poses<T>) -> T {
        let [(low_a, high_a), (low_b, high_b)] = [0, 1].map(|side| {
            let (local, vertices) = (
                unturned(axis, poses[side].rotation),
                self.scene.pieces.convex(self.pieces[side]).vertices(),
            );
            let places = vertices.iter().map(|vertex| vertex.dot(local));
            places
                .fold((T::infinity(), -T::infinity()), |(low, high), place| (low.min(place), high.max(place)))
        });
        let apart = axis.dot(poses[1].position - poses[0].position);
        (high_a - low_b - apart).min(high_b - low_a + apart) + (self.pieces[0].radius + self.pieces[1].radius)
    }
}
