//! Ghost contacts at the joints of terrain: between flush tiles, the parts of a body, or the segments of a polyline.
//!
//! A body sinks a little into what carries it, and so meets the corner of the next piece, which is no corner of the
//! terrain. The normal there leans over the neighbor, and the neighbor has the true contact.

use abreast::prelude::*;

use super::body::Kind;
use super::plane::{edges, turned, unturned};
use super::touch::Scene;

/// The sine of the angle by which a normal may lean over a joint. Rounding makes it lean a little.
const LEAN: f64 = 1e-3;

/// The sine of the steepest rise at a joint. At the foot of a wall, the contact is true however it leans.
const STEEPEST_RISE: f64 = 0.5;

/// Pieces are flush if they meet within this part of the slop.
const FLUSH: f64 = 0.25;

/// A contact with a piece that no impulse moves, in the frame of that piece's body.
pub(super) struct Approach<T> {
    /// That piece and the dynamic one.
    pub(super) pieces: [u32; 2],
    /// A point of the contact on the first, the normal out of it, and the middle of the second.
    pub(super) point: Vector2<T>,
    pub(super) normal: Vector2<T>,
    pub(super) middle: Vector2<T>,
}

impl<T: Scalar> Approach<T> {
    /// Whether it is a ghost: at a corner from which another piece carries the surface on.
    pub(super) fn is_at_joint(&self, scene: &Scene<'_, T>, slop: T) -> bool {
        let (pieces, [placed, _]) = (scene.pieces, scene.placed(self.pieces));
        let [ground, mover] = self.pieces.map(|id| &pieces.list[id as usize]);
        let (vertices, flush) = (pieces.convex(ground).vertices(), slop * T::constant(FLUSH));
        let Some(at) = vertices.iter().position(|vertex| vertex.distance_squared(self.point) <= slop * slop)
        else {
            return false;
        };
        let (corner, len) = (vertices[at], vertices.len());
        let own = [at + 1, at + len - 1].map(|next| (vertices[next % len] - corner).normalize());

        let (pose, mut is_ghost) = (placed.pose, false);
        let tree = if ground.kind == Kind::Fixed { &pieces.fixed } else { &pieces.moving };
        let around = Aabb::around(pose.position + turned(corner, pose.rotation), Vector2::splat(flush));
        tree.overlapping(around, |id| {
            let (neighbor, other) = (&pieces.list[id as usize], &pieces.placed[id as usize]);
            let moves_along = neighbor.row == ground.row
                || neighbor.kind == ground.kind
                    && other.travel == placed.travel
                    && placed.travel.z == T::ZERO;
            if id == self.pieces[0]
                || !moves_along
                || !neighbor.is_sharp()
                || !neighbor.layers.allows(mover.layers)
            {
                return;
            }
            let from_corner = |vertex| {
                let offset = (other.pose.position - pose.position) + turned(vertex, other.pose.rotation);
                unturned(offset, pose.rotation) - corner
            };
            is_ghost |= edges(pieces.convex(neighbor).vertices()).any(|edge| {
                let face = Segment::new(from_corner(edge.start), from_corner(edge.end));
                query::point_segment(Vector2::ZERO, face).distance <= flush
                    && self.leans_over(face, corner, own, flush)
            });
        });
        is_ghost
    }

    /// `face` is a neighbor's edge as seen from the corner, and `own` has the directions of the corner's two edges.
    fn leans_over(
        &self,
        face: Segment<Vector2<T>>,
        corner: Vector2<T>,
        own: [Vector2<T>; 2],
        flush: T,
    ) -> bool {
        let (along, middle) = (face.direction().normalize(), self.middle - corner);
        let outward = -along.perp();
        let exposed = own[usize::from(own[1].dot(outward) > own[0].dot(outward))];
        // The middle is on one side only, so two pieces never both leave a body to the other.
        let (end, onward) =
            if middle.dot(along) > T::ZERO { (face.end, along) } else { (face.start, -along) };
        end.dot(onward) > flush
            && middle.dot(outward) > T::ZERO
            && exposed.dot(outward) < T::constant(STEEPEST_RISE)
            && self.normal.dot(onward) > T::constant(LEAN)
            && self.normal.dot(exposed) < T::constant(-LEAN)
    }
}
