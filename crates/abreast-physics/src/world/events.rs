//! What a step reports.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::columns::Columns;
use super::graph::Graph;
use super::pieces::Pieces;
use super::plane::Bounds;
use crate::handle::Handle;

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
    /// The center of a body that can move has left the [bounds](super::WorldSettings::bounds). The body goes
    /// on until it is removed.
    #[non_exhaustive]
    LeftBounds {
        /// The body.
        body: Handle,
    },
    /// A body has come to overlap a [sensor](super::Body::sensor). One that has passed right through it exits in the
    /// next step.
    #[non_exhaustive]
    Entered {
        /// The sensor.
        sensor: Handle,
        /// The body.
        body: Handle,
    },
    /// A body that had entered a sensor is out of it, or one of them was removed.
    #[non_exhaustive]
    Exited {
        /// The sensor.
        sensor: Handle,
        /// The body.
        body: Handle,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Events<T> {
    pub(super) list: Vec<Event<T>>,
    /// How many bodies want events for their contacts.
    pub(super) listeners: usize,
    /// The pairs that touch, in order, each with its strongest contact.
    touching: Vec<Touching<T>>,
    before: Vec<Touching<T>>,
}

#[derive(Clone, Copy, Debug)]
struct Touching<T> {
    bodies: [Handle; 2],
    point: Vector2<T>,
    normal: Vector2<T>,
    impulse: T,
    /// Its place among the contacts, which breaks ties.
    place: usize,
}

impl<T: Scalar> Events<T> {
    /// Starts the list of a step, once the bodies have travelled.
    pub(super) fn report_touches(&mut self, bodies: &Columns<T>, pieces: &Pieces<T>, graph: &Graph<T>) {
        let Self { list, listeners, touching, before } = self;
        list.clear();
        core::mem::swap(touching, before);
        touching.clear();
        touching.extend(before.iter().filter(|old| bodies.are_resting(old.bodies)));
        for (place, (touch, _)) in graph.touches().take_while(|_| *listeners > 0).enumerate() {
            if touch.has_events && (touch.total_impulse > T::ZERO || touch.gap() <= T::ZERO) {
                let rows = touch.pieces.map(|id| pieces.list[id as usize].row as usize);
                let [a, b] = rows.map(|row| bodies.handles[row]);
                let second = usize::from(a < b);
                touching.push(Touching {
                    bodies: [a.min(b), a.max(b)],
                    point: bodies.tracks[rows[second]].pose.position + touch.arm(second),
                    normal: if a < b { touch.normal } else { -touch.normal },
                    impulse: touch.total_impulse,
                    place,
                });
            }
        }
        // `abs` drops the sign of a NaN, which differs among CPUs.
        let strength = |it: &Touching<T>| it.impulse.to_f64().abs();
        touching.sort_unstable_by(|a, b| {
            a.bodies.cmp(&b.bodies).then(strength(b).total_cmp(&strength(a))).then(a.place.cmp(&b.place))
        });
        touching.dedup_by_key(|it| it.bodies);

        list.extend(only_in(before, touching, |it| it.bodies).map(|it| Event::Ended { bodies: it.bodies }));
        for &Touching { bodies, point, normal, impulse, .. } in only_in(touching, before, |it| it.bodies) {
            list.push(Event::Began { bodies, point, normal, impulse });
        }
    }

    pub(super) fn report_leavers(&mut self, bodies: &mut Columns<T>, bounds: Bounds<T>) {
        for &row in &bodies.awake {
            let track = &mut bodies.tracks[row as usize];
            let is_outside = !bounds.contains(track.pose.position);
            if is_outside && !track.is_outside {
                self.list.push(Event::LeftBounds { body: bodies.handles[row as usize] });
            }
            track.is_outside = is_outside;
        }
    }
}

/// The entries of one list whose pair is not in another. Both are in the order of their pairs.
pub(super) fn only_in<'a, E>(
    list: &'a [E],
    other: &'a [E],
    pair: impl Fn(&E) -> [Handle; 2] + 'a,
) -> impl Iterator<Item = &'a E> {
    list.iter().filter(move |entry| other.binary_search_by_key(&pair(entry), &pair).is_err())
}
