//! The contacts of a step, and what each takes over from the step before.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::WorldSettings;
use super::body::Kind;
use super::columns::Columns;
use super::pieces::Owner;

/// Stands for any fixed body among [`Touch::movers`].
pub(super) const FIXED: u32 = u32::MAX;

/// The gap of a point that a contact lacks. The solver tracks it if another contact of the block has two,
/// and it must never become an overlap. Over the shortest sub-step it is still a finite speed.
const MISSING_GAP: f64 = 1e18;

/// Two pieces that touch, or may within the step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touch<T> {
    /// The serials of both pieces, and for a field which of the piece's probes it is.
    key: [u32; 3],
    /// The rows of the bodies, and the same with [`FIXED`] for one that is.
    pub(super) bodies: [u32; 2],
    pub(super) movers: [u32; 2],
    /// From the first to the second.
    pub(super) normal: Vector2<T>,
    pub(super) friction: T,
    pub(super) restitution: T,
    /// The normal impulse of the whole step.
    pub(super) total_impulse: T,
    pub(super) point_count: u8,
    pub(super) points: [TouchPoint<T>; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TouchPoint<T> {
    /// The way to the point from each body's centre.
    pub(super) arms: [Vector2<T>; 2],
    pub(super) gap: T,
    /// Along the normal and along the tangent, in the last sub-step.
    pub(super) impulse: Vector2<T>,
    pub(super) id: u32,
}

impl<T: Scalar> Touch<T> {
    /// What fills a lane that has no contact.
    pub(super) fn none() -> Self {
        Self { movers: [FIXED; 2], ..Self::default() }
    }

    /// A touch with no points yet.
    #[inline]
    pub(super) fn new(
        owners: [Owner; 2],
        probe: u32,
        normal: Vector2<T>,
        bodies: &Columns<T>,
        settings: &WorldSettings<T>,
    ) -> Self {
        let [a, b] = owners.map(|owner| &bodies.natures[owner.row as usize]);
        let mover = |kind, owner: Owner| if kind == Kind::Fixed { FIXED } else { owner.row };
        Self {
            key: [owners[0].serial, owners[1].serial, probe],
            bodies: [owners[0].row, owners[1].row],
            movers: [mover(a.kind, owners[0]), mover(b.kind, owners[1])],
            normal,
            friction: (a.friction * b.friction).sqrt(),
            restitution: a.restitution.max(b.restitution).min(settings.max_restitution),
            points: [TouchPoint { gap: T::constant(MISSING_GAP), ..TouchPoint::default() }; 2],
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn add_point(&mut self, arms: [Vector2<T>; 2], gap: T, id: u32) {
        self.points[usize::from(self.point_count)] = TouchPoint { arms, gap, impulse: Vector2::ZERO, id };
        self.point_count += 1;
    }

    #[inline]
    pub(super) fn points(&self) -> &[TouchPoint<T>] {
        &self.points[..self.point_count.into()]
    }

    /// How much a point's gap grows if the bodies travel so.
    pub(super) fn opening(&self, arms: [Vector2<T>; 2], travels: [Vector4<T>; 2]) -> T {
        let [a, b] = [0, 1].map(|side| super::linear(travels[side]) + arms[side].perp() * travels[side].z);
        self.normal.dot(b - a)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches<T> {
    pub(super) now: Vec<Touch<T>>,
    before: Vec<Touch<T>>,
    /// An open hash table of places in `before`.
    table: Vec<u32>,
}

const VACANT: u32 = u32::MAX;

impl<T: Scalar> Touches<T> {
    /// Starts a step, and gives its empty list.
    pub(super) fn begin(&mut self) -> &mut Vec<Touch<T>> {
        core::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        &mut self.now
    }

    /// Gives each point the impulse that it had in the last step.
    pub(super) fn warm(&mut self) {
        let Self { now, before, table } = self;
        table.clear();
        // Contacts come in much the same order each step, so the table is often not needed.
        let mut next = 0;
        for touch in now {
            if before.get(next).is_none_or(|old| old.key != touch.key) {
                let Some(place) = find(table, before, touch.key) else { continue };
                next = place;
            }
            let old = &before[next];
            for point in &mut touch.points[..touch.point_count.into()] {
                point.impulse = old
                    .points()
                    .iter()
                    .find(|old| old.id == point.id)
                    .map_or(Vector2::ZERO, |old| old.impulse);
            }
            next += 1;
        }
    }
}

/// The place of `key` among `touches`. It fills `table` if that is empty.
fn find<T>(table: &mut Vec<u32>, touches: &[Touch<T>], key: [u32; 3]) -> Option<usize> {
    let mask = (2 * touches.len() + 1).next_power_of_two() - 1;
    let probe = |[a, b, c]: [u32; 3]| {
        let hash =
            (u64::from(a) << 32 | u64::from(b ^ c.rotate_right(8))).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 32) as usize..).map(move |cell| cell & mask)
    };
    if table.is_empty() {
        table.resize(mask + 1, VACANT);
        for (place, touch) in (0..).zip(touches) {
            if let Some(cell) = probe(touch.key).find(|&cell| table[cell] == VACANT) {
                table[cell] = place;
            }
        }
    }
    let places = probe(key).map(|cell| table[cell]).take_while(|&place| place != VACANT);
    places.map(|place| place as usize).find(|&place| touches[place].key == key)
}
