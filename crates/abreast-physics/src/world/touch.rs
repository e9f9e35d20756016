//! A contact between two pieces, which lasts from step to step.

use abreast::prelude::*;

use super::body::Kind;
use super::columns::Columns;
use super::pieces::{Pieces, Placed};
use super::plane::{linear, turned, unturned};
use super::settings::WorldSettings;

/// The gap of a point that a contact lacks. The solver tracks it if another contact of its packet has two,
/// and it must never become an overlap. Over the shortest sub-step it is still a finite speed.
const MISSING_GAP: f64 = 1e18;

/// Pieces within this part of the slop count as touching, and anchors may slip as far.
pub(super) const TOLERANCE: f64 = 0.125;

/// What finding contacts reads.
pub(super) struct Scene<'a, T: Scalar> {
    pub(super) bodies: &'a Columns<T>,
    pub(super) pieces: &'a Pieces<T>,
    pub(super) settings: &'a WorldSettings<T>,
}

impl<T: Scalar> Scene<'_, T> {
    #[inline]
    pub(super) fn placed(&self, [a, b]: [u32; 2]) -> [&Placed<T>; 2] {
        [&self.pieces.placed[a as usize], &self.pieces.placed[b as usize]]
    }

    /// The widest gap at which two pieces are in contact.
    #[inline]
    pub(super) fn range(&self, [a, b]: [&Placed<T>; 2]) -> T {
        let rest = self.settings.contact_margin * T::constant(0.5);
        a.margin.max(rest) + b.margin.max(rest)
    }

    /// A contact across a gap acts if so many steps' travel would close it. The last sub-step already brakes for the
    /// one after it, which in free fall adds up to three sub-steps' worth.
    #[inline]
    pub(super) fn foresight(&self) -> T {
        T::ONE + T::constant(3.0) / T::constant(self.settings.sub_steps.into())
    }

    /// A length that is too short to see.
    #[inline]
    pub(super) fn slop(&self) -> T {
        self.settings.contact_margin * T::constant(0.25)
    }
}

/// Two pieces whose fat boxes overlap, and that have no contact. A field keeps its pair beside its contacts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<T> {
    pub(super) pieces: [u32; 2],
    /// They count as at least this far apart. It shrinks as they move, and spares them a test until it runs out.
    pub(super) clearance: T,
}

/// How a contact is brought up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Upkeep {
    /// By the narrow phase.
    #[default]
    Tested,
    /// From the centers of two circles.
    Circles,
    /// From its anchors, for as long as the bodies hardly move against each other.
    Anchored,
    /// By sampling a field. The id of the point tells which probe of the piece it is.
    Sampled,
}

/// Two pieces that touch, or may within the step. Each array of two is for the first body and the second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touch<T> {
    pub(super) pieces: [u32; 2],
    /// The bodies' slots as the touch's group counts them, and whether an impulse moves each.
    pub(super) slots: [u32; 2],
    pub(super) yields: [bool; 2],
    pub(super) upkeep: Upkeep,
    pub(super) has_events: bool,
    pub(super) point_count: u8,
    /// From the first to the second.
    pub(super) normal: Vector2<T>,
    pub(super) friction: T,
    pub(super) restitution: T,
    /// The part of the step after which the pieces meet, if a sweep found the contact, and otherwise 0.
    pub(super) time: T,
    /// The normal impulse of the whole step.
    pub(super) total_impulse: T,
    /// The points lie on one tangent, so they share their friction.
    pub(super) friction_levers: [T; 2],
    pub(super) friction_impulse: T,
    pub(super) points: [TouchPoint<T>; 2],
    anchors: Anchors<T>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TouchPoint<T> {
    /// The cross product of the way from each body's center to the point with the normal.
    pub(super) levers: [T; 2],
    pub(super) gap: T,
    /// Along the normal, in the last sub-step.
    pub(super) impulse: T,
    pub(super) id: u32,
}

/// A manifold of two points as it was found, in the frame of each body.
#[derive(Clone, Copy, Debug, Default)]
struct Anchors<T> {
    normals: [Vector2<T>; 2],
    arms: [[Vector2<T>; 2]; 2],
    gaps: [T; 2],
    /// How far the bodies may slip against each other before it is found anew.
    tolerance: T,
}

impl<T: Scalar> Touch<T> {
    /// What fills a lane that has no contact.
    pub(super) fn none() -> Self {
        Self {
            points: [TouchPoint { gap: T::constant(MISSING_GAP), ..TouchPoint::default() }; 2],
            ..Self::default()
        }
    }

    /// A touch with no points yet.
    #[inline]
    pub(super) fn new(pieces: [u32; 2], upkeep: Upkeep, scene: &Scene<'_, T>) -> Self {
        let [a, b] =
            pieces.map(|piece| &scene.bodies.natures[scene.pieces.list[piece as usize].row as usize]);
        Self {
            pieces,
            upkeep,
            has_events: a.has_events | b.has_events,
            friction: (a.friction * b.friction).sqrt(),
            restitution: a.restitution.max(b.restitution),
            ..Self::none()
        }
    }

    /// Takes the slots of the bodies, counted from that of a group's fixed body.
    #[inline]
    pub(super) fn seat(&mut self, placed: [&Placed<T>; 2], first_slot: u32) {
        self.slots = placed.map(|placed| placed.slot.saturating_sub(first_slot));
        self.yields = placed.map(|placed| placed.slot != 0 && placed.kind == Kind::Dynamic);
    }

    /// The slots that no other contact of its color may have.
    #[inline]
    pub(super) fn ends(&self) -> [Option<u32>; 2] {
        [self.yields[0].then_some(self.slots[0]), self.yields[1].then_some(self.slots[1])]
    }

    #[inline]
    pub(super) fn points(&self) -> &[TouchPoint<T>] {
        &self.points[..self.point_count.into()]
    }

    #[inline]
    pub(super) fn gap(&self) -> T {
        self.points[0].gap.min(self.points[1].gap)
    }

    /// Sets a point from the way to it from each body's center. The normal is set already.
    #[inline]
    pub(super) fn set_point(&mut self, place: usize, arms: [Vector2<T>; 2], gap: T) {
        if place == 0 || gap < self.points[0].gap {
            self.friction_levers = [arms[0].dot(self.normal), arms[1].dot(self.normal)];
        }
        self.points[place].levers = [arms[0].perp_dot(self.normal), arms[1].perp_dot(self.normal)];
        self.points[place].gap = gap;
    }

    /// The way from a body's center to the deepest point.
    pub(super) fn arm(&self, side: usize) -> Vector2<T> {
        let point = &self.points[usize::from(self.points[1].gap < self.points[0].gap)];
        self.normal * self.friction_levers[side] - self.normal.perp() * point.levers[side]
    }

    /// The distance between its points, if it has two.
    #[inline]
    pub(super) fn width(&self) -> T {
        if self.point_count == 2 {
            (self.points[0].levers[0] - self.points[1].levers[0]).abs()
        } else {
            T::ZERO
        }
    }

    /// How much a point's gap grows if the bodies travel so.
    #[inline]
    pub(super) fn opening(&self, place: usize, [a, b]: [Vector4<T>; 2]) -> T {
        let levers = self.points[place].levers;
        self.normal.dot(linear(b - a)) + (b.z * levers[1] - a.z * levers[0])
    }

    /// Takes over the impulses of the same points in the last step.
    #[inline]
    pub(super) fn warm_from(&mut self, old: &Self) {
        for point in &mut self.points[..self.point_count.into()] {
            if let Some(same) = old.points().iter().find(|old| old.id == point.id) {
                (point.impulse, self.friction_impulse) = (same.impulse, old.friction_impulse);
            }
        }
    }

    /// Fixes two points, given by their arms, to the bodies.
    pub(super) fn anchor(&mut self, arms: [[Vector2<T>; 2]; 2], [a, b]: [&Placed<T>; 2], tolerance: T) {
        let local = |[on_a, on_b]: [Vector2<T>; 2]| {
            [unturned(on_a, a.pose.rotation), unturned(on_b, b.pose.rotation)]
        };
        let gaps = self.points.map(|point| point.gap);
        self.anchors = Anchors { normals: local([self.normal; 2]), arms: arms.map(local), gaps, tolerance };
        self.upkeep = Upkeep::Anchored;
    }

    /// Moves the points with their anchors, and tells whether that is still the contact.
    #[inline]
    pub(super) fn follow_anchors(&mut self, [a, b]: [&Placed<T>; 2], range: T) -> bool {
        let Anchors { normals, arms, gaps, tolerance } = self.anchors;
        let placed =
            |[on_a, on_b]: [Vector2<T>; 2]| [turned(on_a, a.pose.rotation), turned(on_b, b.pose.rotation)];
        let ([on_a, on_b], apart) = (placed(normals), b.pose.position - a.pose.position);
        self.normal = (on_a + on_b) * T::constant(0.5);
        // Points that are close together would hide a turn.
        let mut holds = (on_a - on_b).length_squared() < T::constant(1e-5);
        for place in 0..2 {
            let arms = placed(arms[place]);
            let slip = apart + (arms[1] - arms[0]);
            holds &= slip.length_squared() <= tolerance * tolerance;
            self.set_point(place, arms, gaps[place] + slip.dot(self.normal));
        }
        holds & (self.gap() <= range) & !(a.is_fast | b.is_fast)
    }

    /// Sets the contact of two circles, and tells whether they have one.
    #[inline]
    pub(super) fn meet_circles(
        &mut self,
        [a, b]: [&Placed<T>; 2],
        range: T,
        [slop, foresight]: [T; 2],
    ) -> bool {
        let (apart, way) = (b.pose.position - a.pose.position, linear(b.travel - a.travel));
        let (distance, radii) = (apart.length_squared().sqrt(), a.circle + b.circle);
        let mut gap = distance - radii;
        self.normal = if distance > T::ZERO { apart * (T::ONE / distance) } else { Vector2::Y };
        self.time = T::ZERO;
        // Circles that only pass each other close in along the present normal too.
        if way.length_squared() > slop * slop
            && gap > T::ZERO
            && gap + way.dot(self.normal) * foresight < T::ZERO
        {
            self.time = query::ray_sphere(Ray::new(apart, way), Sphere::new(Vector2::ZERO, radii)).t;
            self.normal = (apart + way * self.time).try_normalize().unwrap_or(self.normal);
            gap = (-way.dot(self.normal) * self.time).max(T::ZERO);
        } else if !gap.less_eq(range) {
            return false;
        }
        (self.point_count, self.points[0].gap, self.friction_levers) = (1, gap, [a.circle, -b.circle]);
        self.time <= foresight
    }
}
