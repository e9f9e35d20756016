//! Finds the contacts of a step: those that are there, and those that fast bodies are heading for.
//!
//! A slow piece gets a margin as wide as its travel. For a fast one that would make it strike things that
//! it only passes by, so its contacts are taken at its time of impact, with the gap that it has yet to close.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::columns::Columns;
use super::pieces::{Piece, Pieces};
use super::touch::Touch;
use super::{WorldSettings, fields, linear, rotation_by, turned};
use crate::Error;
use crate::broad::{BroadPhase, Layered, Layers};
use crate::contact::{Manifold, Motion, NarrowPhase};
use crate::shape::{Collider, Pose};

/// A piece is fast if a step moves it by more than this part of its inner radius.
pub(super) const FAST: f64 = 0.5;

/// The sine of the angle by which a normal may lean over a polyline's joint. Rounding makes it lean a little.
const LEAN: f64 = 1e-3;

#[derive(Clone, Debug, Default)]
pub(super) struct Detector<T: Scalar> {
    grid: BroadPhase<Vector2<T>>,
    narrow: NarrowPhase<Vector2<T>>,
    /// For each piece.
    colliders: Vec<Collider<Vector2<T>>>,
    boxes: Vec<Aabb<Vector2<T>>>,
    layers: Vec<Layers>,
    travels: Vec<Vector4<T>>,
    is_fast: Vec<bool>,
    /// The pairs to test where they are, and those to sweep.
    near: Vec<[u32; 2]>,
    swept: Vec<[u32; 2]>,
    motions: Vec<Motion<Vector2<T>>>,
    /// The swept pairs that meet, and when; their colliders then; and when each body first meets a wall.
    meetings: Vec<([u32; 2], T)>,
    met: Vec<Collider<Vector2<T>>>,
    stops: Vec<T>,
}

/// What the parts of a detection share.
pub(super) struct Scene<'a, T: Scalar> {
    pub(super) bodies: &'a Columns<T>,
    pub(super) pieces: &'a Pieces<T>,
    pub(super) settings: &'a WorldSettings<T>,
}

impl<T: Scalar> Detector<T> {
    pub(super) fn on(engine: Engine) -> Self {
        Self { grid: BroadPhase::new().on(engine), narrow: NarrowPhase::new().on(engine), ..Self::default() }
    }

    pub(super) fn find(
        &mut self,
        bodies: &Columns<T>,
        pieces: &Pieces<T>,
        settings: &WorldSettings<T>,
        seconds: T,
        touches: &mut Vec<Touch<T>>,
    ) -> Result<(), Error> {
        let scene = Scene { bodies, pieces, settings };
        self.place(&scene, seconds);
        self.sort_pairs(&scene)?;

        for manifold in self.narrow.contacts(&pieces.shapes, &self.colliders, &self.near)? {
            let pair = manifold.colliders;
            if pair.iter().any(|&piece| self.is_fast[piece as usize])
                && manifold.separation() > settings.contact_margin
            {
                continue;
            }
            scene.add_touch(pair, manifold, pair.map(|piece| self.colliders[piece as usize].pose), touches);
        }
        if !self.swept.is_empty() {
            self.sweep(&scene)?;
            self.touch_at_impacts(&scene, touches)?;
        }
        for (place, piece) in pieces
            .list
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.kind == Kind::Dynamic && !pieces.fields.is_empty())
        {
            fields::touch(&scene, piece, self.travels[place], self.is_fast[place], touches);
        }
        Ok(())
    }

    /// Works out where each piece is, and where it would go unhindered.
    fn place(&mut self, &Scene { bodies, pieces, settings }: &Scene<'_, T>, seconds: T) {
        let fall =
            (settings.gravity * (seconds * seconds * T::constant(0.5))).extend(T::ZERO).extend(T::ZERO);
        let rest = settings.contact_margin * T::constant(0.5);
        self.colliders.clear();
        self.boxes.clear();
        self.layers.clear();
        self.travels.clear();
        self.is_fast.clear();
        for piece in &pieces.list {
            let row = piece.owner.row as usize;
            let (center, rotation, is_dynamic) =
                (bodies.centers[row], bodies.rotations[row], piece.kind == Kind::Dynamic);
            let travel = bodies.motion(row) * seconds + if is_dynamic { fall } else { Vector4::ZERO };
            let distance = piece.distance_in(travel);
            let is_fast = distance > (piece.inner * T::constant(FAST)).max(rest);
            let margin = if is_fast { rest } else { rest + distance };

            let mut bounds = piece.bounds(rotation);
            let mut slack = margin;
            if is_fast {
                bounds = bounds.union(Aabb::new(bounds.min + linear(travel), bounds.max + linear(travel)));
                slack += piece.distance_in(Vector4::Z * travel.z);
            }
            self.boxes.push(Aabb::new(
                center + (bounds.min - Vector2::splat(slack)),
                center + (bounds.max + Vector2::splat(slack)),
            ));
            self.colliders.push(Collider::new(piece.shape, Pose::new(center, rotation)).with_margin(margin));
            self.layers.push(if is_dynamic { Layers::new(1, 3) } else { Layers::new(2, 1) });
            self.travels.push(travel);
            self.is_fast.push(is_fast);
        }
    }

    /// Fills `near` and `swept` from the pairs whose boxes overlap.
    fn sort_pairs(&mut self, scene: &Scene<'_, T>) -> Result<(), Error> {
        let list = &scene.pieces.list;
        self.near.clear();
        self.swept.clear();
        for &pair in self.grid.within(Layered::new(&self.boxes, &self.layers))?.pairs {
            let [a, b] = pair.map(|piece| piece as usize);
            if list[a].owner.row == list[b].owner.row {
                continue;
            }
            // Circles around both turn away most pairs whose boxes only meet at a corner, or along a sweep.
            let [first, second] = [a, b].map(|piece| &self.colliders[piece]);
            let heart =
                |piece: usize, collider: &Collider<_>| turned(list[piece].heart, collider.pose.rotation);
            let apart = (second.pose.position - first.pose.position) + (heart(b, second) - heart(a, first));
            let reach = (list[a].outer + list[b].outer) + (first.margin + second.margin);
            if apart.length_squared() <= reach * reach {
                self.near.push(pair);
            }
            if self.is_fast[a] | self.is_fast[b] {
                let swing = |piece: usize| list[piece].distance_in(Vector4::Z * self.travels[piece].z);
                let path = Segment::new(apart, apart + linear(self.travels[b] - self.travels[a]));
                if query::point_segment(Vector2::ZERO, path).distance <= reach + swing(a) + swing(b) {
                    self.swept.push(pair);
                }
            }
        }
        Ok(())
    }

    /// Fills `meetings` and `stops`.
    fn sweep(&mut self, scene: &Scene<'_, T>) -> Result<(), Error> {
        self.colliders.iter_mut().for_each(|collider| collider.margin = T::ZERO);
        self.motions.clear();
        self.motions.extend(self.travels.iter().map(|&travel| Motion::new(linear(travel), travel.z)));
        self.stops.clear();
        self.stops.resize(scene.bodies.handles.len(), T::ONE);
        self.meetings.clear();

        let impacts =
            self.narrow.impacts(&scene.pieces.shapes, &self.colliders, &self.motions, &self.swept)?;
        for (&pair, impact) in
            self.swept.iter().zip(impacts).filter(|(_, impact)| impact.t > T::ZERO && impact.t <= T::ONE)
        {
            self.meetings.push((pair, impact.t));
            for [moving, other] in [pair, [pair[1], pair[0]]] {
                let way = self.motions[moving as usize].translation;
                let is_head_on = way.dot(impact.normal).abs() * T::constant(2.0) > way.length();
                if is_head_on && scene.pieces.list[other as usize].kind == Kind::Fixed {
                    let stop = &mut self.stops[scene.pieces.list[moving as usize].owner.row as usize];
                    *stop = impact.t.min(*stop);
                }
            }
        }
        Ok(())
    }

    fn touch_at_impacts(&mut self, scene: &Scene<'_, T>, touches: &mut Vec<Touch<T>>) -> Result<(), Error> {
        let list = &scene.pieces.list;
        // A bullet must not strike what lies behind the wall that stops it.
        self.meetings.retain(|(pair, t)| {
            let pieces = pair.map(|piece| &list[piece as usize]);
            pieces.iter().any(|piece| piece.kind == Kind::Fixed)
                || pieces.iter().all(|piece| *t <= self.stops[piece.owner.row as usize])
        });
        self.met.clear();
        self.met.extend(self.meetings.iter().flat_map(|&(pair, t)| {
            pair.map(|piece| {
                let (Collider { shape, pose, .. }, travel) =
                    (self.colliders[piece as usize], self.travels[piece as usize] * t);
                let pose =
                    Pose::new(pose.position + linear(travel), turned(pose.rotation, rotation_by(travel.z)));
                // Far from the origin, rounding can leave the two a little apart.
                let rounding = pose.position.abs().max_element() * T::EPSILON * T::constant(4.0);
                Collider::new(shape, pose)
                    .with_margin(scene.settings.contact_margin * T::constant(0.5) + rounding)
            })
        }));
        self.near.clear();
        self.near.extend((0..self.meetings.len() as u32).map(|meeting| [2 * meeting, 2 * meeting + 1]));

        for manifold in self.narrow.contacts(&scene.pieces.shapes, &self.met, &self.near)? {
            let (pair, t) = self.meetings[manifold.pair as usize];
            let Some(touch) = scene.add_touch(
                pair,
                manifold,
                manifold.colliders.map(|met| self.met[met as usize].pose),
                touches,
            ) else {
                continue;
            };
            let travels = pair.map(|piece| self.travels[piece as usize] * t);
            for place in 0..touch.point_count.into() {
                let point = touch.points[place];
                touch.points[place].gap = (point.gap - touch.opening(point.arms, travels)).max(T::ZERO);
            }
            // Nearer than that, the pair has its contact already.
            if !touch
                .points()
                .iter()
                .all(|point| point.gap > scene.settings.contact_margin * T::constant(0.5))
            {
                touches.pop();
            }
        }
        Ok(())
    }
}

impl<T: Scalar> Scene<'_, T> {
    /// Adds the touch of two pieces in these poses, unless it is against the side of a polyline's joint.
    #[inline(always)]
    fn add_touch<'t>(
        &self,
        pair: [u32; 2],
        manifold: &Manifold<Vector2<T>>,
        poses: [Pose<Vector2<T>>; 2],
        touches: &'t mut Vec<Touch<T>>,
    ) -> Option<&'t mut Touch<T>> {
        let [a, b] = pair.map(|piece| &self.pieces.list[piece as usize]);
        if is_covered(a, poses[0].rotation, manifold.normal)
            || is_covered(b, poses[1].rotation, -manifold.normal)
        {
            return None;
        }
        // Filled in where it stays: a copy would wait for each of the small stores below.
        touches.push(Touch::new([a.owner, b.owner], 0, manifold.normal, self.bodies, self.settings));
        let touch = touches.last_mut()?;
        for point in manifold.points() {
            touch.add_point(
                [point.offset, point.offset - (poses[1].position - poses[0].position)],
                point.separation,
                point.id,
            );
        }
        Some(touch)
    }
}

/// Whether a normal leans off an end of a polyline's piece and over its neighbour, which then has the true contact.
#[inline]
fn is_covered<T: Scalar>(piece: &Piece<T>, rotation: Vector2<T>, normal: Vector2<T>) -> bool {
    piece.joints.iter().flatten().any(|&[own, neighbour]| {
        let lean = |direction| normal.dot(turned(direction, rotation));
        lean(own) < T::constant(-LEAN) && lean(neighbour) > T::constant(LEAN)
    })
}
