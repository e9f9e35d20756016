//! Searches on the ellipsoid: chords find the candidates, and geodesics choose among them.

use std::ops::Range;

use abreast::prelude::*;
use abreast_io::{Points, Polylines};
use anyhow::Result;

use super::{Hit, Search, Settings};
use crate::geodesy::{Arc, Place, Regions, longest_chord};
use crate::threads;

/// An arc of this length stays within 2 m of its chord.
const PIECE_LENGTH: f64 = 1e4;

/// Pieces grow longer if cutting would add more of them than this.
const MOST_CUTS: f64 = 2e6;

/// The points or segments in one thread's task.
const TASK: usize = 256;

pub struct Globe {
    /// The target's segments in pieces, or its points as arcs of no length.
    arcs: Vec<Arc>,
    /// The file's own element for each arc, in rising order.
    elements: Vec<u32>,
    chords: Soa<DSegment3>,
    /// The most that any arc departs from its chord.
    sag: f64,
    regions: Option<Regions>,
    settings: Settings,
}

fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(usize, &T) -> U + Sync) -> Vec<U> {
    let task = |range: Range<usize>| range.map(|index| work(index, &items[index])).collect::<Vec<_>>();
    threads::map_pieces(0..items.len(), TASK, task).into_iter().flatten().collect()
}

fn places(points: &Points) -> Vec<Place> {
    map(points.coordinates().as_chunks().0, |_, &point| Place::new(point))
}

impl Globe {
    pub fn of_cloud(points: &Points, settings: Settings) -> Result<Self> {
        Self::new(&map(&places(points), |_, &place| Arc::new(place, place)), settings)
    }

    /// With `polygons`, as ranges of lines, distances inside them are negative.
    pub fn of_lines(
        lines: &Polylines,
        polygons: Option<&[Range<usize>]>,
        settings: Settings,
    ) -> Result<Self> {
        let (vertices, segments) = (places(&lines.vertices), Vec::from_iter(lines.segments()));
        let globe = Self::new(&map(&segments, |_, &[a, b]| Arc::new(vertices[a], vertices[b])), settings)?;
        let first_arc =
            |vertex| globe.elements.partition_point(|&element| segments[element as usize][0] < vertex);
        let ring = |line: &Range<usize>| &globe.arcs[first_arc(line.start)..first_arc(line.end)];
        let regions = polygons.map(|polygons| {
            Regions::new((0..).zip(polygons).flat_map(|(polygon, rings)| {
                lines.lines[rings.clone()].iter().map(move |line| (polygon, ring(line)))
            }))
        });
        Ok(Self { regions, ..globe })
    }

    fn new(whole: &[Arc], settings: Settings) -> Result<Self> {
        let longest = PIECE_LENGTH.max(whole.iter().map(|arc| arc.length).sum::<f64>() / MOST_CUTS);
        let pieces = whole
            .iter()
            .zip(0..)
            .flat_map(|(arc, element)| arc.pieces(longest).zip(std::iter::repeat(element)));
        let (arcs, elements): (Vec<_>, Vec<u32>) = pieces.unzip();
        let chords = arcs.iter().map(Arc::chord).collect();
        let sag = arcs.iter().map(Arc::sag).fold(0.0, f64::max);
        Ok(Self { arcs, elements, chords, sag, regions: None, settings })
    }

    /// How far away the chord can be of an arc that is within `distance`.
    fn radius(&self, distance: f64) -> f64 {
        longest_chord(distance) + self.sag
    }

    /// The hit for `place`, given the arc with the nearest chord.
    fn refine(&self, place: Place, first: usize) -> Result<Hit> {
        let (mut best, mut foot) = (first, self.arcs[first].foot(place));
        let radius = self.radius(foot.distance.min(self.settings.reach));
        let near = batch::point_segment(place.position, &self.chords)
            .distance()
            .less_than(radius)
            .on(self.settings.engine.single_threaded())
            .indices()?;
        let mut rivals = None;
        for other in near.into_iter().map(|other| other as usize).filter(|&other| other != first) {
            if rivals.get_or_insert_with(|| foot.rivals())(&self.arcs[other]) {
                let rival = self.arcs[other].foot(place);
                if (rival.distance, other) < (foot.distance, best) {
                    (best, foot, rivals) = (other, rival, None);
                }
            }
        }
        if foot.distance > self.settings.reach {
            return Ok(Hit::MISS);
        }
        let hit = Hit {
            distance: foot.distance,
            point: [foot.place.lon, foot.place.lat, 0.0],
            element: self.elements[best],
        };
        Ok(hit.signed(self.regions.as_ref().is_some_and(|regions| regions.contains(place))))
    }
}

impl Search for Globe {
    fn nearest(&self, points: &Points) -> Result<Vec<Hit>> {
        let hit = |_, place: &Place| {
            let squares = batch::point_segment(place.position, &self.chords).distance_squared();
            let first = squares.on(self.settings.engine.single_threaded()).argmin()?;
            first.map_or(Ok(Hit::MISS), |(first, _)| self.refine(*place, first))
        };
        map(&places(points), hit).into_iter().collect()
    }
}
