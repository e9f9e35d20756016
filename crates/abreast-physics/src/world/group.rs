//! The contacts that one thread keeps: those within a strip, or those between strips.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::detect::{Detector, Verdict};
use super::fields;
use super::near::Near;
use super::pieces::Placed;
use super::plane::linear;
use super::touch::{Pair, Scene, Touch, Upkeep};
use crate::Error;
use crate::coloring::{Palette, REUSED_COLORS, release_color, take_color};

#[derive(Clone, Debug, Default)]
pub(super) struct Group<T: Scalar> {
    pub(super) touches: Colored<T>,
    pub(super) pairs: Vec<Pair<T>>,
    pub(super) notes: Notes<T>,
    pub(super) detector: Detector<T>,
    /// The last step's contacts with fields.
    sampled: Vec<Touch<T>>,
}

/// Contacts in colors, no two of which move the same body. Each keeps its color until it has to be found anew.
#[derive(Clone, Debug, Default)]
pub(super) struct Colored<T> {
    /// The slot that stands for all that is fixed. The group counts its slots from there.
    pub(super) first_slot: u32,
    pub(super) colors: Vec<Vec<Touch<T>>>,
    palettes: Vec<Palette>,
}

/// What the contacts of a step say of their bodies.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes<T> {
    /// For each slot: the angular impulse that it would take to lift an edge of the body off its neighbors, in a
    /// sub-step. It is minus infinity for a body that is being struck.
    pub(super) holds: Vec<T>,
    /// The slots of bodies that run into a wall, and when.
    pub(super) stops: Vec<(u32, T)>,
    /// The pieces that are asleep, and touched.
    pub(super) disturbed: Vec<u32>,
}

impl<T: Scalar> Colored<T> {
    /// Empties it, for a group with these slots.
    pub(super) fn reset(&mut self, first_slot: u32, slots: usize) {
        self.first_slot = first_slot;
        self.colors.truncate(REUSED_COLORS);
        self.colors.iter_mut().for_each(Vec::clear);
        self.palettes.clear();
        self.palettes.resize(slots, Palette::default());
    }

    pub(super) fn len(&self) -> usize {
        self.colors.iter().map(Vec::len).sum()
    }

    #[inline]
    pub(super) fn insert(&mut self, mut touch: Touch<T>, placed: [&Placed<T>; 2]) -> &Touch<T> {
        touch.seat(placed, self.first_slot);
        let color = take_color(&mut self.palettes, touch.ends());
        if color >= self.colors.len() {
            self.colors.resize(color + 1, Vec::new());
        }
        let touches = &mut self.colors[color];
        touches.push(touch);
        &touches[touches.len() - 1]
    }

    /// Drops each contact for which `keep` is false.
    #[inline]
    pub(super) fn retain(&mut self, mut keep: impl FnMut(&mut Touch<T>) -> bool) {
        for (color, touches) in self.colors.iter_mut().enumerate() {
            let mut place = 0;
            while let Some(touch) = touches.get_mut(place) {
                if keep(touch) {
                    place += 1;
                } else {
                    release_color(&mut self.palettes, touch.ends(), color);
                    touches.swap_remove(place);
                }
            }
        }
    }
}

impl<T: Scalar> Notes<T> {
    #[inline]
    fn take(&mut self, touch: &Touch<T>, [a, b]: [&Placed<T>; 2], slop: T) {
        let way = linear(b.travel - a.travel);
        let closing = -way.dot(touch.normal);
        if closing > slop {
            touch.slots.iter().for_each(|&slot| self.holds[slot as usize] = -T::infinity());
        } else if touch.point_count == 2 {
            let hold = touch.points[0].impulse.min(touch.points[1].impulse) * touch.width();
            touch.slots.iter().for_each(|&slot| self.holds[slot as usize] += hold);
        }
        if touch.yields != [true; 2] {
            let is_head_on = closing + closing > way.length();
            if touch.time > T::ZERO && is_head_on {
                self.stops.push((touch.slots[usize::from(touch.yields[1])], touch.time));
            }
            let sleepers = [a, b]
                .into_iter()
                .zip(touch.pieces)
                .filter(|(it, _)| it.slot == 0 && it.kind == Kind::Dynamic);
            self.disturbed.extend(sleepers.map(|(_, piece)| piece));
        }
    }
}

impl<T: Scalar> Group<T> {
    /// Brings the contacts up to date, and promotes the pairs that have come to touch.
    pub(super) fn update(&mut self, scene: &Scene<'_, T>) -> Result<(), Error> {
        let Self { touches, pairs, notes, detector, sampled } = self;
        notes.holds.clear();
        notes.holds.resize(touches.palettes.len(), T::ZERO);
        notes.stops.clear();
        sampled.clear();
        let (slop, foresight) = (scene.slop(), scene.foresight());
        let is_refitted = |[a, b]: [&Placed<T>; 2]| a.is_refitted | b.is_refitted;
        let have_parted =
            |placed: [&Placed<T>; 2]| is_refitted(placed) && !placed[0].fat.overlaps(placed[1].fat);

        touches.retain(|touch| {
            let placed = scene.placed(touch.pieces);
            if have_parted(placed) {
                return false;
            }
            let holds = match touch.upkeep {
                Upkeep::Circles => touch.meet_circles(placed, scene.range(placed), [slop, foresight]),
                Upkeep::Anchored => touch.follow_anchors(placed, scene.range(placed)),
                Upkeep::Tested | Upkeep::Sampled => false,
            };
            match touch.upkeep {
                _ if holds => notes.take(touch, placed, slop),
                Upkeep::Circles => pairs.push(Pair { pieces: touch.pieces, clearance: T::ZERO }),
                Upkeep::Sampled => sampled.push(*touch),
                Upkeep::Anchored | Upkeep::Tested => detector.trials.push(*touch),
            }
            holds
        });

        let mut admit = |touch: Touch<T>| {
            let placed = scene.placed(touch.pieces);
            notes.take(touches.insert(touch, placed), placed, slop);
        };
        let key = |touch: &Touch<T>| (touch.pieces, touch.points[0].id);
        sampled.sort_unstable_by_key(key);
        pairs.retain_mut(|pair| {
            let placed @ [a, b] = scene.placed(pair.pieces);
            if have_parted(placed) {
                return false;
            }
            pair.clearance -= a.moved_by + b.moved_by;
            if pair.clearance > scene.range(placed) && !(is_refitted(placed) | a.is_fast | b.is_fast) {
                return true;
            }
            if scene.pieces.list[pair.pieces[0] as usize].field().is_some() {
                pair.clearance = fields::touch(scene, pair.pieces, |mut touch| {
                    if let Ok(old) = sampled.binary_search_by_key(&key(&touch), key) {
                        touch.warm_from(&sampled[old]);
                    }
                    admit(touch);
                });
                return true;
            }
            let could_touch;
            (pair.clearance, could_touch) = Near::new(scene, pair.pieces).bound();
            if !could_touch {
                return true;
            }
            if a.circle.min(b.circle) < T::ZERO {
                detector.trials.push(Touch::new(pair.pieces, Upkeep::Tested, scene));
                return false;
            }
            let mut touch = Touch::new(pair.pieces, Upkeep::Circles, scene);
            let meets = touch.meet_circles(placed, scene.range(placed), [slop, foresight]);
            if meets {
                admit(touch);
            }
            !meets
        });
        detector.judge(scene, |verdict| match verdict {
            Verdict::Touching(touch) => admit(touch),
            Verdict::Apart(pair) => pairs.push(pair),
        })
    }
}
