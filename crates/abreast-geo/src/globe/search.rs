//! Searches on the ellipsoid.
//!
//! An index of the pieces' chords finds the few that are nearest in space, and geodesics choose among them. That
//! settles most points. But the surface bends more to the north than to the east, so from afar many chords could
//! still win. Those points search a tree whose bounds are geodesics too.

use std::sync::OnceLock;

use abreast::__private::{NARROW_LANES, dispatch_narrow};
use abreast::batch::{Kernel, Task};
use abreast::index::{Neighbor, Neighbors, SegmentIndex};
use abreast::prelude::*;

use super::curve::{Curve, Foot};
use super::edges::Edges;
use super::ellipsoid::{
    EARTH, ROUNDING, TIGHTEST_RADIUS, from_space, in_space, is_on_earth, longest_arc, longest_chord, place,
    shortest_arc,
};
use super::geodesic::course;
use super::pieces::Pieces;
use super::polygons::polygons;
use crate::boundary::Polygon;
use crate::error::Error;
use crate::found::{Hit, NONE, miss};
use crate::outline::Outline;
use crate::tree::{Items, Probe, Search, Tree};
use crate::volume::{Volume, WIDTH};
use crate::{locality, threads};

/// The nearest chords that each point gets. At a vertex two tie, and a third shows if more could.
const CHORDS: usize = 3;

/// Chords are not searched beyond so many metres, where they would settle few points.
const CHORD_REACH: f64 = 3e6;

#[derive(Clone)]
pub struct Globe {
    pieces: Pieces,
    chords: SegmentIndex<DVec3>,
    /// The most that any piece departs from its chord.
    sag: f64,
    features: usize,
    tree: OnceLock<Tree>,
}

impl Globe {
    pub fn new(outline: &Outline, edges: Edges, engine: Engine) -> Result<Self, Error> {
        for part in &outline.parts {
            if let Some(vertex) = outline.vertices(part).iter().find(|&&vertex| !is_on_earth(vertex)) {
                return Err(Error::NotOnEarth {
                    feature: part.feature as usize,
                    position: vertex.to_array(),
                });
            }
        }
        let pieces = Pieces::new(outline, edges, engine);
        let chords = SegmentIndex::new_on(
            &Vec::from_iter(pieces.all.iter().map(|piece| piece.curve.chord())),
            engine,
        )?;
        let sag = pieces.all.iter().map(|piece| piece.curve.sag()).fold(0.0, f64::max);
        Ok(Self { pieces, chords, sag, features: outline.features, tree: OnceLock::new() })
    }

    pub fn shortened_edges(&self) -> usize {
        self.pieces.shortened_edges
    }

    pub fn polygons(&self, outline: &Outline) -> Vec<Polygon> {
        polygons(outline, self.pieces.cutter)
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::new(self.pieces.all.len(), self.features, &self.pieces))
    }

    pub fn probe(&self, position: DVec2, engine: Engine) -> impl Probe<Point = DVec2> {
        FromPlace { pieces: &self.pieces, place: place(position), engine }
    }

    pub fn nearest(&self, positions: &[DVec2], reach: f64, engine: Engine) -> Vec<Hit> {
        const RUN: usize = 1 << 14;
        let search = |positions: &[DVec2]| {
            let run = positions.len().div_ceil(engine.threads()).clamp(RUN / 16, RUN);
            threads::fill(engine, positions.len(), run, miss(), &|rows, hits| {
                self.search_run(&positions[rows], reach, engine.single_threaded(), hits);
            })
        };
        if positions.len() <= RUN {
            return search(positions);
        }
        let (sorted, places) = locality::sort(positions, EARTH);
        let hits = search(&sorted);
        places.iter().map(|&place| hits[place]).collect()
    }

    fn search_run(&self, positions: &[DVec2], reach: f64, engine: Engine, hits: &mut [Hit]) {
        const ROWS: usize = 256;
        let places = batch::map(ToPlace, positions).on(engine).to_vec().expect("a slice is a sound batch");
        let radius = if reach >= 0.0 { longest_chord(reach.min(CHORD_REACH)) + self.sag } else { -1.0 };
        let (points, mut lists) = (Vec::from_iter(places.iter().copied().map(in_space)), Neighbors::new());
        self.chords
            .k_nearest_within(&points[..], CHORDS, radius, &mut lists, engine)
            .expect("a slice is a sound batch");
        let lists = Vec::from_iter(lists.iter());
        for ((places, lists), hits) in places.chunks(ROWS).zip(lists.chunks(ROWS)).zip(hits.chunks_mut(ROWS))
        {
            self.choose(places, lists, reach, engine, hits);
        }
    }

    /// Finds each place's hit, given its nearest chords.
    fn choose(
        &self,
        places: &[DVec3],
        lists: &[&[Neighbor<f64>]],
        reach: f64,
        engine: Engine,
        hits: &mut [Hit],
    ) {
        let mut best = vec![(Foot { distance: f64::INFINITY, t: 0.0 }, NONE); places.len()];
        // Whether the piece of a chord could be as near as a foot.
        let could_win = |chord: &Neighbor<f64>, foot: Foot<f64>| {
            chord.distance <= longest_chord(foot.distance.min(reach).min(CHORD_REACH)) + self.sag
        };
        for rank in 0..CHORDS - 1 {
            let rival = |row: usize| lists[row].get(rank).filter(|chord| could_win(chord, best[row].0));
            let pairs = Vec::from_iter((0..places.len()).filter_map(|row| Some((row, rival(row)?.element))));
            for (&(row, piece), foot) in pairs.iter().zip(self.feet(places, &pairs, engine)) {
                if (foot.distance, piece) < (best[row].0.distance, best[row].1) {
                    best[row] = (foot, piece);
                }
            }
        }

        let (mut search, mut list) = (None, Vec::new());
        for (((hit, &place), chords), (foot, piece)) in hits.iter_mut().zip(places).zip(lists).zip(best) {
            let limit = foot.distance.min(reach);
            let is_open =
                limit > CHORD_REACH || chords.get(CHORDS - 1).is_some_and(|last| could_win(last, foot));
            if is_open && place.is_finite() && reach >= 0.0 {
                let probe = FromPlace { pieces: &self.pieces, place, engine };
                search.get_or_insert_with(|| Search::new(self.tree())).extend(&probe, 1, limit, &mut list);
            }
            if let Some(found) = list.pop() {
                *hit = found;
            } else if piece != NONE && foot.distance <= reach {
                *hit = self.pieces.hit(piece, foot);
            }
        }
    }

    /// The foot for each pair of a row of `places` and a piece.
    fn feet(&self, places: &[DVec3], pairs: &[(usize, u32)], engine: Engine) -> Vec<Foot<f64>> {
        // A loop that only copies waits on many cache misses at once.
        let curves = Vec::from_iter(pairs.iter().map(|&(_, piece)| self.pieces.all[piece as usize].curve));
        feet(&curves, &Vec::from_iter(pairs.iter().map(|&(row, _)| places[row])), engine)
    }
}

fn feet(curves: &[Curve<f64>], places: &[DVec3], engine: Engine) -> Vec<Foot<f64>> {
    let mut feet = batch::map(ToFoot, (curves, places)).on(engine).to_vec().expect("each curve has a place");
    for ((foot, curve), &place) in feet.iter_mut().zip(curves).zip(places) {
        *foot = curve.settle(place, *foot);
    }
    feet
}

struct FromPlace<'a> {
    pieces: &'a Pieces,
    place: DVec3,
    engine: Engine,
}

impl Items for FromPlace<'_> {
    fn volume(&self, item: u32) -> Volume {
        self.pieces.volume(item)
    }
}

impl Probe for FromPlace<'_> {
    type Point = DVec2;

    fn least_distances(&self, volumes: &[Volume]) -> [f64; WIDTH] {
        let mut least =
            Volume::least_distances(volumes, in_space(self.place)).map(|chord| shortest_arc(chord).max(0.0));
        // Chords leave a doubt that grows with the cube of the distance. Volumes under this size are lost in it.
        let nearest = least.into_iter().fold(f64::INFINITY, f64::min);
        if volumes[0].bounds.size().max_element() < 2.5e-8 * nearest * nearest {
            let mut ends = [self.place; 2 * WIDTH];
            for (ends, volume) in ends.as_chunks_mut().0.iter_mut().zip(volumes) {
                *ends = [volume.spine.start, volume.spine.end].map(from_space);
            }
            let distances = dispatch_narrow(self.engine.backend(), ToEnds { ends: &ends, place: self.place });
            for ((least, volume), &distances) in least.iter_mut().zip(volumes).zip(distances.as_chunks().0) {
                *least = least.max(least_over_surface(volume, distances));
            }
        }
        least
    }

    fn measure(&self, item: u32) -> (Hit, f64) {
        let curve = self.pieces.all[item as usize].curve;
        let foot = if curve.is_far(self.place) {
            curve.foot_from_ends(self.place)
        } else {
            feet(&[curve], &[self.place], self.engine)[0]
        };
        (self.pieces.hit(item, foot), 0.0)
    }

    fn twin(&self, found: &Hit) -> Option<Hit> {
        self.pieces.twin(found)
    }
}

/// A distance that nothing in a volume is under, given those to the ends of its spine.
///
/// On a convex surface, no point of a triangle's side is nearer to the opposite corner than it is in the flat
/// triangle with the same sides (Toponogov). That holds at any distance, the antipode included.
fn least_over_surface(volume: &Volume, [to_start, to_end]: [f64; 2]) -> f64 {
    let length = longest_arc(volume.spine.direction().length());
    let margin = longest_arc(volume.radius + length * length / (8.0 * TIGHTEST_RADIUS)) + ROUNDING;
    if margin == f64::INFINITY {
        return 0.0;
    }
    let (square, rise) = (length * length, (to_end - to_start) * (to_end + to_start));
    let t = if square > 0.0 { ((square - rise) / (2.0 * square)).clamp(0.0, 1.0) } else { 0.0 };
    (to_start * to_start + t * (rise - (1.0 - t) * square)).max(0.0).sqrt() - margin
}

/// It gives NaN for a position that is not on the Earth.
struct ToPlace;

impl Kernel<DVec2> for ToPlace {
    type Output = DVec3;
    const COST: usize = 120;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = f64>>(&self, position: Vector2<F>) -> Vector3<F> {
        Vector::select(is_on_earth(position), place(position), Vector::splat(F::constant(f64::NAN)))
    }
}

struct ToFoot;

impl Kernel<(Curve<f64>, DVec3)> for ToFoot {
    type Output = Foot<f64>;
    const LATENCY_BOUND: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = f64>>(&self, (curve, place): (Curve<F>, Vector3<F>)) -> Foot<F> {
        curve.foot(place)
    }
}

/// The distances from a place to the ends of a node's spines.
struct ToEnds<'a> {
    ends: &'a [DVec3; 2 * WIDTH],
    place: DVec3,
}

impl Task<f64> for ToEnds<'_> {
    type Output = [f64; 2 * WIDTH];

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = f64>>(self) -> Self::Output {
        const { assert!(NARROW_LANES <= 2 * WIDTH) };
        let DVec3 { x, y, z } = self.place;
        let place = Vector3::new(F::splat(x), F::splat(y), F::splat(z));
        let (mut columns, mut distances) = ([[0.0; 2 * WIDTH]; 3], [0.0; 2 * WIDTH]);
        for (at, end) in self.ends.iter().enumerate() {
            [columns[0][at], columns[1][at], columns[2][at]] = end.to_array();
        }
        let [x, y, z] = &columns;
        for at in (0..2 * WIDTH).step_by(F::LANES) {
            let ends = Vector3::new(F::load(&x[at..]), F::load(&y[at..]), F::load(&z[at..]));
            course(ends, place).distance.store(&mut distances[at..]);
        }
        distances
    }
}
