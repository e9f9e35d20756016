//! Searches on the ellipsoid: chords find the candidates, and geodesics choose among them.

use std::ops::Range;

use abreast::index::{Neighbor, Neighbors, SegmentIndex};
use abreast::prelude::*;
use abreast_io::{Points, Polylines};
use anyhow::Result;

use super::{Hit, Search, Settings};
use crate::geodesy::{Arc, Place, Regions, Rivals, longest_chord};
use crate::threads;

/// An arc of this length stays within 2 m of its chord.
const PIECE_LENGTH: f64 = 1e4;

/// Pieces grow longer if cutting would add more of them than this.
const MOST_CUTS: f64 = 2e6;

/// The nearest chords that each point gets at first. At a vertex two tie, and a third shows if more could.
const FIRST_CHORDS: usize = 3;

/// The points that are searched together. Their lists of chords are held meanwhile.
const ROUND: usize = 1 << 17;

/// The points or segments in one thread's task.
const TASK: usize = 256;

struct Globe {
    /// The target's segments in pieces, or its points as arcs of no length.
    arcs: Vec<Arc>,
    /// The file's own element for each arc, in rising order.
    elements: Vec<u32>,
    chords: SegmentIndex<DVec3>,
    /// The most that any arc departs from its chord.
    sag: f64,
    /// No two points of the target are further apart in a straight line.
    span: f64,
    regions: Option<Regions>,
    settings: Settings,
}

fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(usize, &T) -> U + Sync) -> Vec<U> {
    let task = |range: Range<usize>| range.map(|index| work(index, &items[index])).collect::<Vec<_>>();
    threads::map_pieces(0..items.len(), TASK, task).into_iter().flatten().collect()
}

fn places(coordinates: &[f64]) -> Vec<Place> {
    map(coordinates.as_chunks().0, |_, &point| Place::new(point))
}

pub fn cloud(points: &Points, settings: Settings) -> Result<Search> {
    let globe =
        Globe::new(&map(&places(points.coordinates()), |_, &place| Arc::new(place, place)), settings)?;
    Ok(Box::new(move |points| globe.nearest(points)))
}

pub fn lines(lines: &Polylines, settings: Settings) -> Result<Search> {
    let (vertices, segments) = (places(lines.vertices.coordinates()), Vec::from_iter(lines.segments()));
    let mut globe = Globe::new(&map(&segments, |_, &[a, b]| Arc::new(vertices[a], vertices[b])), settings)?;
    if settings.signed {
        let first_arc =
            |vertex| globe.elements.partition_point(|&element| segments[element as usize][0] < vertex);
        let is_declared = lines.is_polygons();
        // Closed lines that are not all declared as polygons bound a single one.
        let polygon =
            |line| if is_declared { lines.polygons.partition_point(|rings| rings.end <= line) } else { 0 };
        let rings = lines.lines.iter().enumerate().map(|(line, vertices)| {
            (polygon(line) as u32, &globe.arcs[first_arc(vertices.start)..first_arc(vertices.end)])
        });
        globe.regions = Some(Regions::new(rings));
    }
    Ok(Box::new(move |points| globe.nearest(points)))
}

impl Globe {
    fn new(whole: &[Arc], settings: Settings) -> Result<Self> {
        let longest = PIECE_LENGTH.max(whole.iter().map(|arc| arc.length).sum::<f64>() / MOST_CUTS);
        let pieces = whole
            .iter()
            .zip(0..)
            .flat_map(|(arc, element)| arc.pieces(longest).zip(std::iter::repeat(element)));
        let (arcs, elements): (Vec<_>, Vec<u32>) = pieces.unzip();
        let chords = SegmentIndex::new(&Vec::from_iter(arcs.iter().map(Arc::chord)))?;
        let sag = arcs.iter().map(Arc::sag).fold(0.0, f64::max);
        let span = chords.bounds().map_or(0.0, |bounds| (bounds.max - bounds.min).length()) + 2.0 * sag;
        Ok(Self { arcs, elements, chords, sag, span, regions: None, settings })
    }

    /// How far away the chord can be of an arc that is within `distance`.
    fn radius(&self, distance: f64) -> f64 {
        longest_chord(distance) + self.sag
    }

    fn nearest(&self, points: &Points) -> Result<Vec<Hit>> {
        let (mut hits, mut lists) = (Vec::with_capacity(points.len()), Neighbors::default());
        let Settings { engine, reach, .. } = self.settings;
        for places in points.coordinates().chunks(2 * ROUND).map(places) {
            let positions = Vec::from_iter(places.iter().map(|place| place.position));
            self.chords.k_nearest_within(&positions, FIRST_CHORDS, self.radius(reach), &mut lists, engine)?;
            for hit in map(&places, |row, &place| self.refine(place, lists.get(row).unwrap_or_default())) {
                hits.push(hit?);
            }
        }
        Ok(hits)
    }

    /// The hit for `place`, given its first chords, nearest first.
    fn refine(&self, place: Place, chords: &[Neighbor<f64>]) -> Result<Hit> {
        let Some(first) = chords.first().map(|chord| chord.element as usize) else { return Ok(Hit::MISS) };
        let (mut best, mut foot) = (first, self.arcs[first].foot(place));
        let radius = self.radius(foot.distance.min(self.settings.reach));
        let mut chords = &chords[..chords.partition_point(|chord| chord.distance <= radius)];
        if chords.len() > 1 {
            let (mut rivals, mut all) = (Rivals::of(foot), None);
            if chords.len() == FIRST_CHORDS {
                // Far from a small target, the rivals' own ball holds far fewer chords.
                let slack = rivals.slack(self.span) + self.sag;
                let is_tighter = slack < radius - chords[0].distance;
                let (centre, radius) = if is_tighter {
                    (rivals.centre, rivals.radius + slack)
                } else {
                    (place.position, radius)
                };
                let all = all.insert(Neighbors::default());
                self.chords.within_radius(centre, radius, all, self.settings.engine.single_threaded())?;
                chords = all.items();
            }
            for other in chords.iter().map(|chord| chord.element as usize).filter(|&other| other != first) {
                if rivals.may_include(&self.arcs[other]) {
                    let rival = self.arcs[other].foot(place);
                    if (rival.distance, other) < (foot.distance, best) {
                        (best, foot, rivals) = (other, rival, Rivals::of(rival));
                    }
                }
            }
        }
        if foot.distance > self.settings.reach {
            return Ok(Hit::MISS);
        }
        let hit = Hit::new(foot.distance, DVec2::new(foot.place.lon, foot.place.lat), self.elements[best]);
        Ok(hit.signed(self.regions.as_ref().is_some_and(|regions| regions.contains(place))))
    }
}
