//! The contact graph: each pair and contact, in the group of its strip or parked while its bodies sleep.

use alloc::vec::Vec;

use abreast::__private::share;
use abreast::prelude::*;

use super::columns::Columns;
use super::group::Group;
use super::layout::Layout;
use super::pieces::{Pieces, Placed};
use super::touch::{Pair, Scene, Touch};
use crate::Error;
use crate::coloring::REUSED_COLORS;

#[derive(Clone, Debug, Default)]
pub(super) struct Graph<T: Scalar> {
    pub(super) layout: Layout,
    /// One for each strip, and last the seam.
    pub(super) groups: Vec<Group<T>>,
    parked: Lists<T>,
    /// What is on its way from one group to another.
    loose: Lists<T>,
    /// The [`Self::disorder`] just after the last arrangement.
    least_disorder: Option<usize>,
    /// When the body in each slot first runs into a wall.
    stops: Vec<T>,
}

#[derive(Clone, Debug, Default)]
struct Lists<T> {
    touches: Vec<Touch<T>>,
    pairs: Vec<Pair<T>>,
}

impl<T: Scalar> Graph<T> {
    pub(super) fn set_engine(&mut self, engine: Engine) {
        self.groups.iter_mut().for_each(|group| group.detector.set_engine(engine));
    }

    /// The contacts of the bodies that are awake, each with the first slot of its group.
    pub(super) fn touches(&self) -> impl Iterator<Item = (&Touch<T>, u32)> {
        self.groups.iter().flat_map(|Group { touches, .. }| {
            touches.colors.iter().flatten().map(|touch| (touch, touches.first_slot))
        })
    }

    pub(super) fn touch_count(&self) -> usize {
        self.groups.iter().map(|group| group.touches.len()).sum()
    }

    /// Lays everything out anew if bodies have come, gone, woken or slept, or if the strips have mixed.
    pub(super) fn arrange(&mut self, bodies: &mut Columns<T>, pieces: &mut Pieces<T>, engine: Engine) {
        let disorder = self.disorder();
        let has_mixed = disorder > 2 * *self.least_disorder.get_or_insert(disorder) + 256;
        if !(bodies.is_awake_stale || has_mixed || !pieces.unpaired.is_empty() || self.groups.is_empty()) {
            return;
        }
        self.least_disorder = None;
        self.seat_bodies(bodies, pieces);

        let Self { layout, groups, parked, loose, .. } = self;
        let placed = |ids: [u32; 2]| ids.map(|id| &pieces.placed[id as usize]);
        let is_unparked = |ids| placed(ids).iter().any(|it| it.slot != 0 || it.is_unpaired);
        for group in &mut *groups {
            group.touches.colors.iter_mut().for_each(|touches| loose.touches.append(touches));
            loose.pairs.append(&mut group.pairs);
        }
        loose.touches.extend(parked.touches.extract_if(.., |touch| is_unparked(touch.pieces)));
        loose.pairs.extend(parked.pairs.extract_if(.., |pair| is_unparked(pair.pieces)));

        let (strips, end) = (layout.first_slots.len(), layout.rows.len() as u32);
        groups.resize_with(strips + 1, Group::default);
        for (strip, group) in groups.iter_mut().enumerate() {
            let first = layout.first_slots.get(strip).copied().unwrap_or(0);
            let next = layout.first_slots.get(strip + 1).copied().unwrap_or(end);
            // A lone strip has no seam.
            group.touches.reset(first, if strip == 1 && strips == 1 { 0 } else { (next - first) as usize });
            group.detector.set_engine(engine);
        }
        let is_kept = |ids| placed(ids).iter().all(|it| !it.is_unpaired);
        for touch in loose.touches.drain(..).filter(|touch| is_kept(touch.pieces)) {
            match group_of(groups, placed(touch.pieces)) {
                Some(group) => _ = group.touches.insert(touch, placed(touch.pieces)),
                None => parked.touches.push(touch),
            }
        }
        for pair in loose.pairs.drain(..).filter(|pair| is_kept(pair.pieces)) {
            group_of(groups, placed(pair.pieces))
                .map_or(&mut parked.pairs, |group| &mut group.pairs)
                .push(pair);
        }
        pieces.finish_unpairing();
    }

    pub(super) fn add_pairs(&mut self, pairs: &[[u32; 2]], pieces: &Pieces<T>) {
        for &ids in pairs {
            let group = group_of(&mut self.groups, ids.map(|id| &pieces.placed[id as usize]));
            let list = group.map_or(&mut self.parked.pairs, |group| &mut group.pairs);
            list.push(Pair { pieces: ids, clearance: T::ZERO });
        }
    }

    /// Finds the contacts of a step.
    pub(super) fn update(&mut self, scene: &Scene<'_, T>, engine: Engine) -> Result<(), Error> {
        let strips = self.groups.len() - 1;
        let (groups, seam) = self.groups.split_at_mut(strips);
        let update = |groups: &mut [Group<T>]| groups[0].update(scene);
        if strips == 1 {
            update(groups)?;
        } else {
            let (within, between) =
                engine.join(|| share(engine, groups, 1, &update, &Result::and), || update(seam));
            within.and(between)?;
        }
        if self.groups.iter().any(|group| !group.notes.stops.is_empty()) {
            self.drop_impacts_behind_walls();
        }
        Ok(())
    }

    /// A bullet must not strike what lies behind the wall that stops it.
    fn drop_impacts_behind_walls(&mut self) {
        let Self { layout, groups, stops, .. } = self;
        stops.clear();
        stops.resize(layout.rows.len(), T::infinity());
        for group in &*groups {
            for &(slot, time) in &group.notes.stops {
                let stop = &mut stops[(group.touches.first_slot + slot) as usize];
                *stop = time.min(*stop);
            }
        }
        for Group { touches, pairs, .. } in groups {
            let stops = &stops[touches.first_slot as usize..];
            touches.retain(|touch| {
                let is_late = touch.yields == [true; 2]
                    && touch.slots.iter().any(|&slot| touch.time > stops[slot as usize]);
                if is_late {
                    pairs.push(Pair { pieces: touch.pieces, clearance: T::ZERO });
                }
                !is_late
            });
        }
    }

    fn seat_bodies(&mut self, bodies: &mut Columns<T>, pieces: &mut Pieces<T>) {
        bodies.list_awake();
        self.layout.arrange(bodies);
        pieces.awake.clear();
        for ((&row, &slot), &strip) in bodies.awake.iter().zip(&self.layout.slots).zip(&self.layout.strips) {
            for &id in &bodies.pieces[row as usize] {
                (pieces.placed[id as usize].slot, pieces.placed[id as usize].strip) = (slot, strip);
                pieces.awake.push(id);
            }
        }
        pieces.awake.sort_unstable();
    }

    /// What grows with time unless all is laid out anew: the seam, and the colors of a hub that are not used again.
    fn disorder(&self) -> usize {
        let spent = self.groups.iter().map(|group| group.touches.colors.len().saturating_sub(REUSED_COLORS));
        self.groups.last().map_or(0, |seam| seam.touches.len() + seam.pairs.len()) + spent.sum::<usize>()
    }
}

/// The group of a pair, or `None` if neither body is awake.
#[inline]
fn group_of<'g, T: Scalar>(groups: &'g mut [Group<T>], placed: [&Placed<T>; 2]) -> Option<&'g mut Group<T>> {
    match placed.map(|placed| (placed.slot != 0).then_some(usize::from(placed.strip))) {
        [Some(a), Some(b)] if a != b => groups.last_mut(),
        [a, b] => groups.get_mut(a.or(b)?),
    }
}
