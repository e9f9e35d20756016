//! What a step reports.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::columns::{Columns, Handle};
use super::touch::Touch;

/// Something that happened in a step. Contacts are reported where either body was made
/// [`with_events`](super::Body::with_events).
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::Convex;
/// use abreast_physics::world::{Body, Event, World};
///
/// let mut world = World::new();
/// let floor = world.add(Body::polyline(&[-Vec2::X, Vec2::X]))?;
/// let ball = world.add(Body::dynamic(Convex::sphere(0.5)?).at(Vec2::Y).with_events())?;
/// while world.events().is_empty() {
///     world.step(1.0 / 60.0)?;
/// }
/// let [Event::Began { bodies, normal, .. }] = world.events() else { panic!() };
/// assert_eq!((*bodies, *normal), ([floor, ball], Vec2::Y));
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<T = f32> {
    /// Two bodies that were apart have touched.
    #[non_exhaustive]
    Began {
        /// The bodies, with the lesser handle first.
        bodies: [Handle; 2],
        /// Where they pressed hardest, as a point of the second at the end of the step.
        point: Vector2<T>,
        /// The direction from the first to the second there.
        normal: Vector2<T>,
        /// The impulse along the normal there, over the whole step.
        impulse: T,
    },
    /// Two bodies that touched are apart, or one of them was removed.
    #[non_exhaustive]
    Ended {
        /// The bodies, with the lesser handle first.
        bodies: [Handle; 2],
    },
    /// The centre of a body that can move has left the [bounds](super::WorldSettings::bounds). The body goes
    /// on until it is removed.
    #[non_exhaustive]
    LeftBounds {
        /// The body.
        body: Handle,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Events<T> {
    pub(super) list: Vec<Event<T>>,
    /// The pairs that touch, in order, each with the place of its strongest touch.
    touching: Vec<([Handle; 2], usize)>,
    before: Vec<([Handle; 2], usize)>,
}

impl<T: Scalar> Events<T> {
    /// Starts the list of a step, before the bodies have travelled.
    pub(super) fn report_touches(&mut self, bodies: &Columns<T>, touches: &[Touch<T>]) {
        let Self { list, touching, before } = self;
        list.clear();
        core::mem::swap(touching, before);
        touching.clear();
        if bodies.natures.iter().any(|nature| nature.has_events) {
            for (place, touch) in touches.iter().enumerate() {
                let is_wanted = touch.bodies.iter().any(|&row| bodies.natures[row as usize].has_events);
                if is_wanted
                    && (touch.total_impulse > T::ZERO
                        || touch.points().iter().any(|point| point.gap <= T::ZERO))
                {
                    let [a, b] = touch.bodies.map(|row| bodies.handles[row as usize]);
                    touching.push(([a.min(b), a.max(b)], place));
                }
            }
        }
        // `abs` drops the sign of a NaN, which differs among CPUs.
        let strength = |place: usize| touches[place].total_impulse.to_f64().abs();
        touching.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then(strength(b.1).total_cmp(&strength(a.1))).then(a.1.cmp(&b.1))
        });
        touching.dedup_by_key(|(pair, _)| *pair);

        let lacks = |pairs: &[([Handle; 2], usize)], pair| {
            pairs.binary_search_by_key(&pair, |entry| entry.0).is_err()
        };
        list.extend(
            before
                .iter()
                .filter(|entry| lacks(touching, entry.0))
                .map(|&(bodies, _)| Event::Ended { bodies }),
        );
        for &(pair, place) in touching.iter().filter(|entry| lacks(before, entry.0)) {
            let touch = &touches[place];
            let second = usize::from(bodies.handles[touch.bodies[1] as usize] == pair[1]);
            let row = touch.bodies[second] as usize;
            list.push(Event::Began {
                bodies: pair,
                point: bodies.centers[row]
                    + super::linear(bodies.travels[row])
                    + touch.points[0].arms[second],
                normal: if second == 1 { touch.normal } else { -touch.normal },
                impulse: touch.total_impulse,
            });
        }
    }

    pub(super) fn report_leavers(&mut self, bodies: &mut Columns<T>, bounds: Aabb<Vector2<T>>) {
        for (row, was_outside) in bodies.is_outside.iter_mut().enumerate() {
            let is_outside =
                !bounds.contains(bodies.centers[row]) && bodies.natures[row].kind != super::body::Kind::Fixed;
            if is_outside && !*was_outside {
                self.list.push(Event::LeftBounds { body: bodies.handles[row] });
            }
            *was_outside = is_outside;
        }
    }
}
