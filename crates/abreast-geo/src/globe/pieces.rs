//! The edges of a layer, cut into short curves.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use abreast::prelude::*;

use super::curve::{Curve, Foot};
use super::edges::{Edge, Edges, plain_course};
use super::ellipsoid::{on_map, place, position, wrap};
use super::seams;
use crate::found::{Hit, NONE, OnFeature, hit};
use crate::outline::Outline;
use crate::threads;
use crate::tree::Items;
use crate::volume::{MIXED, Volume};

/// An edge that comes again, as a shared border or a repeated fix does, has pieces only the first time.
#[derive(Clone)]
pub struct Pieces {
    /// In the order of their elements.
    pub all: Vec<Piece>,
    elements: Vec<Element>,
    pub cutter: Cutter,
    pub shortened_edges: usize,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub curve: Curve<f64>,
    /// The positions of its ends.
    ends: [DVec2; 2],
    /// Where it starts in its feature.
    along: f64,
    element: u32,
    feature: u32,
}

#[derive(Clone, Copy)]
struct Element {
    along: f64,
    length: f64,
    feature: u32,
    /// The next element with the same edge, in another feature.
    twin: u32,
    /// Whether it runs against the order in which its ends sort.
    is_reversed: bool,
}

/// Tells how many pieces an edge gets.
#[derive(Clone, Copy)]
pub struct Cutter {
    pub edges: Edges,
    /// 1, unless pieces are longer than usual to keep their number down.
    stretch: f64,
}

impl Cutter {
    fn new(all: &[Edge], edges: Edges) -> Self {
        const MOST_CUTS: f64 = 2e6;
        Self { edges, stretch: (all.iter().map(|edge| edge.pieces(edges)).sum::<f64>() / MOST_CUTS).max(1.0) }
    }

    pub fn count(self, edge: &Edge) -> usize {
        ((edge.pieces(self.edges) / self.stretch).ceil() as usize).max(1)
    }

    /// Adds the pieces of an edge that starts `along` its element, and gives where it ends.
    fn cut(self, edge: Edge, mut along: f64, pieces: &mut Vec<Piece>) -> f64 {
        let (path, count) = (edge.path(self.edges), self.count(&edge));
        pieces.reserve_exact(count);
        for piece in 0..count {
            let curve = path.curve(piece, count);
            let ends = [piece, piece + 1].map(|end| path.position(end as f64 / count as f64));
            pieces.push(Piece { curve, ends, along, element: NONE, feature: NONE });
            along += curve.length_to(1.0);
        }
        along
    }
}

impl Pieces {
    pub fn new(outline: &Outline, kind: Edges, engine: Engine) -> Self {
        let (mut edges, mut elements) = (Vec::new(), Vec::new());
        for part in &outline.parts {
            edges.extend(kind.through(outline.vertices(part)));
            let blank =
                Element { along: 0.0, length: 0.0, feature: part.feature, twin: NONE, is_reversed: false };
            elements.resize(edges.len(), blank);
        }
        let (cutter, uncut) = (Cutter::new(&edges, kind), seams::uncut(outline, kind));
        let originals = link_twins(&edges, &mut elements, &uncut);

        let cut = threads::fill(engine, edges.len(), 256, (Vec::new(), 0.0), &|rows, cut| {
            for (at, (pieces, length)) in rows.zip(cut) {
                let edge = edges[at];
                if let Some(stretches) = uncut.get(&(at as u32)) {
                    // These follow a meridian, which is the shortest way.
                    let length_to = |position| plain_course(place(edge.start), place(position)).distance;
                    for &stretch in stretches {
                        cutter.cut(stretch, length_to(stretch.start), pieces);
                    }
                    *length = length_to(edge.end);
                } else if originals[at] == at as u32 {
                    *length = cutter.cut(edge, 0.0, pieces);
                }
            }
        });

        let mut all = Vec::with_capacity(cut.iter().map(|(pieces, _)| pieces.len()).sum());
        for (at, (pieces, length)) in cut.into_iter().enumerate() {
            let feature = elements[at].feature;
            let before = elements[..at].last().filter(|before| before.feature == feature);
            let along = before.map_or(0.0, |before| before.along + before.length);
            let length =
                elements[..at].get(originals[at] as usize).map_or(length, |original| original.length);
            elements[at] = Element { along, length, ..elements[at] };
            let placed =
                |piece: Piece| Piece { along: along + piece.along, element: at as u32, feature, ..piece };
            all.extend(pieces.into_iter().map(placed));
        }
        let shortened = edges.iter().filter(|edge| kind == Edges::StraightShortWay && edge.is_shortened());
        Self { all, elements, cutter, shortened_edges: shortened.count() }
    }

    pub fn hit(&self, piece: u32, Foot { distance, t }: Foot<f64>) -> Hit {
        let &Piece { ref curve, ends: [start, end], along, element, feature } = &self.all[piece as usize];
        let point = match t {
            0.0 => start,
            1.0 => end,
            _ if self.cutter.edges == Edges::Geodesic => position(curve.at(t)),
            _ => DVec2::new(wrap(start.x + wrap(end.x - start.x) * t), start.y + (end.y - start.y) * t),
        };
        hit(element, OnFeature { distance, point, along: along + curve.length_to(t), feature })
    }

    /// The same point on the next feature that has this element's edge.
    pub fn twin(&self, found: &Hit) -> Option<Hit> {
        let this = self.elements[found.element as usize];
        let (twin, offset) = (self.elements.get(this.twin as usize)?, found.along - this.along);
        let offset =
            if twin.is_reversed == this.is_reversed { offset } else { (this.length - offset).max(0.0) };
        Some(hit(this.twin, OnFeature { along: twin.along + offset, feature: twin.feature, ..found.result }))
    }
}

impl Items for Pieces {
    fn volume(&self, item: u32) -> Volume {
        let Piece { curve, element, feature, .. } = &self.all[item as usize];
        let is_shared = self.elements[*element as usize].twin != NONE;
        Volume::capsule(curve.chord(), curve.sag(), if is_shared { MIXED } else { *feature })
    }
}

/// Gives the first element with the same edge as each, or `NONE` for one that only stays at the last one's end.
fn link_twins(edges: &[Edge], elements: &mut [Element], uncut: &HashMap<u32, Vec<Edge>>) -> Vec<u32> {
    // Adding 0 gives the two zeros one name.
    let bits = |position: DVec2| on_map(position).to_array().map(|number| (number + 0.0).to_bits());
    let mut first_and_last = HashMap::with_capacity(edges.len());
    let mut original = |at: u32| {
        let (Edge { start, end, eastward }, feature) = (edges[at as usize], elements[at as usize].feature);
        let before = (at as usize).checked_sub(1).filter(|&before| elements[before].feature == feature);
        if uncut.contains_key(&at)
            || (start == end && before.is_some_and(|before| edges[before].end == start))
        {
            return NONE;
        }
        let (start, end) = (bits(start), bits(end));
        let is_reversed = (end, eastward) < (start, 0.0);
        elements[at as usize].is_reversed = is_reversed;
        let (ends, eastward) = if is_reversed { ([end, start], -eastward) } else { ([start, end], eastward) };
        match first_and_last.entry((ends, (eastward + 0.0).to_bits())) {
            Entry::Vacant(entry) => entry.insert((at, at)).0,
            Entry::Occupied(entry) => {
                let (first, last) = entry.into_mut();
                if elements[*last as usize].feature != feature {
                    (elements[*last as usize].twin, *last) = (at, at);
                }
                *first
            }
        }
    };
    (0..edges.len() as u32).map(&mut original).collect()
}
