//! The features of a map, as they are read.

use std::mem::{replace, take};
use std::ops::Range;

use crate::cells::Cells;
use crate::crs::Crs;
use crate::dataset::{About, Dataset};
use crate::error::{Error, Result};
use crate::features::Features;
use crate::options::{Options, ReadAs};
use crate::points::{Points, Space};
use crate::polylines::Polylines;
use crate::stream::{BLOCK_BYTES, BLOCK_POINTS, Blocks, Loaded, Stream};
use crate::target::Target;
use crate::warning::Warning;

/// Each position gets its own copy of the kept attributes, so a small file could fill any memory with them.
/// They may take this many bytes, or [`KEPT_PER_BYTE`] times what the features take if that is more.
const MOST_KEPT: usize = 256 << 20;
const KEPT_PER_BYTE: usize = 64;

/// Every position of some features, in order, and the lines drawn through some of them.
pub(crate) struct Drawing {
    pub about: About,
    /// The kept values of each feature.
    pub attributes: Cells,
    points: Points,
    lines: Vec<Range<usize>>,
    polygons: Vec<Range<usize>>,
    /// Where each feature ends among the points.
    ends: Vec<usize>,
    /// How many rows, skipped ones too, the ended features have.
    rows: u64,
    /// Whether there has been a position, so that the space cannot change.
    is_settled: bool,
    planar: bool,
    skips: bool,
    #[cfg(any(feature = "shapefile", feature = "wkt"))]
    is_target: bool,
}

/// A file of features.
pub(crate) trait Records: Send {
    /// Adds some more to `drawing`. Returns `false` once all have been added.
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool>;
}

impl Drawing {
    /// For a file whose positions are in `space`.
    pub fn new(space: Space, options: &Options) -> Self {
        Self {
            about: About::default(),
            attributes: Cells::default(),
            points: Points::new(space),
            lines: Vec::new(),
            polygons: Vec::new(),
            ends: Vec::new(),
            rows: 0,
            is_settled: false,
            planar: options.planar,
            skips: options.skips,
            #[cfg(any(feature = "shapefile", feature = "wkt"))]
            is_target: options.is_target,
        }
    }

    /// For a map, which is in degrees or does not say, unless it goes on to [`declare`](Self::declare).
    pub fn map(in_degrees: bool, options: &Options) -> Self {
        let may_be_degrees = !in_degrees && !options.planar;
        let about = About { is_map: true, has_straight_edges: true, may_be_degrees, ..About::default() };
        Self { about, ..Self::new(if in_degrees { options.geographic_space() } else { Space::Xy }, options) }
    }

    /// Takes note of the coordinate system of the positions to come.
    pub fn declare(&mut self, crs: Crs) -> Result<()> {
        let space = if crs.is_geographic() && !self.planar { Space::LonLat } else { Space::Xy };
        let changes = self.is_settled && space.is_geographic() != self.points.space().is_geographic();
        match &self.about.crs {
            Some(first) if first.differs_from(&crs) => {
                return Err(Error::new(format!("the file is in both {first} and {crs}")));
            }
            _ if changes => return Err(Error::new(format!("only some of the features declare {crs}"))),
            _ if !self.is_settled => self.points.set_space(space),
            _ => {}
        }
        self.about.may_be_degrees = false;
        self.about.crs.get_or_insert(crs);
        Ok(())
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Adds a position, or skips one that is missing.
    pub fn push(&mut self, position: Result<[f64; 3]>) -> Result<()> {
        self.points.push_or_skip(position, self.skips).map(|is_added| self.is_settled |= is_added)
    }

    /// Adds a position whose numbers are unchecked, and whose z is NaN if it has none. Heights count if the very
    /// first position has one, in plain coordinates. If a later one lacks it, a dataset drops them all.
    #[cfg(any(feature = "shapefile", feature = "wkt"))]
    pub fn push_raw(&mut self, [x, y, z]: [f64; 3]) -> Result<()> {
        use crate::error::ErrorKind;
        use crate::number;

        match (self.points.space(), z.is_nan()) {
            _ if x.is_nan() || y.is_nan() => {}
            (Space::Xy, false) if !self.is_settled && !self.planar => self.points.set_space(Space::Xyz),
            (Space::Xyz, true) if self.is_target => self.points.drop_z(),
            (Space::Xyz, true) => {
                return Err(Error::new("this position has no z, but the first has one")
                    .of_kind(ErrorKind::NotGeographic));
            }
            _ => {}
        }
        self.push(number::position([x, y, if self.points.space() == Space::Xyz { z } else { 0.0 }]))
    }

    /// Joins some positions into a line, if there are any.
    pub fn add_line(&mut self, points: Range<usize>) {
        if !points.is_empty() {
            self.lines.push(points);
        }
    }

    /// Adds an outer ring and its holes.
    pub fn add_polygon(&mut self, mut rings: Vec<Range<usize>>) -> Result<()> {
        let has_no_outline = rings.first().is_some_and(Range::is_empty);
        rings.retain(|ring| !ring.is_empty());
        if !rings.is_empty() {
            if has_no_outline {
                return Err(Error::new("the polygon has holes but no outer ring"));
            }
            self.polygons.push(self.lines.len()..self.lines.len() + rings.len());
            self.lines.extend(rings);
        }
        Ok(())
    }

    /// Makes a feature of all that has been added since the last. If that is nothing, it is a skipped row.
    pub fn end_feature(&mut self) {
        if self.skips && self.points.rows() == self.rows {
            self.points.skip(1);
        }
        self.rows = self.points.rows();
        self.ends.push(self.points.len());
    }

    pub fn into_dataset(mut self, read_as: Option<ReadAs>) -> Dataset {
        self.about.warnings.extend(Warning::no_position(self.points.skipped()));
        let owner = |point: usize| self.ends.partition_point(|&end| end <= point) as u32;
        let (owners, target) = if self.lines.is_empty() || read_as == Some(ReadAs::Points) {
            ((0..self.points.len()).map(owner).collect(), Target::Cloud(self.points))
        } else {
            (self.lines.iter().map(|line| owner(line.start)).collect(), Target::Polylines(self.polylines()))
        };
        Dataset::new(target, Features::new(self.ends.len(), owners, self.attributes), self.about)
    }

    fn polylines(&self) -> Polylines {
        let mut polylines = Polylines::new(Points::new(self.points.space()));
        polylines.skipped_points = self.points.len() - self.lines.iter().map(Range::len).sum::<usize>();
        let mut is_ring = vec![false; self.lines.len()];
        self.polygons.iter().for_each(|rings| is_ring[rings.clone()].fill(true));
        for (line, is_ring) in self.lines.iter().zip(is_ring) {
            let is_open = is_ring && self.points.point(line.start) != self.points.point(line.end - 1);
            polylines.add_line(&self.points, line.clone().chain(is_open.then_some(line.start)));
        }
        Polylines { polygons: self.polygons.clone(), ..polylines }
    }

    /// Takes out every position so far, each with the attributes of its feature.
    fn take_points(&mut self) -> Result<Points> {
        let space = self.points.space();
        let mut points = replace(&mut self.points, Points::new(space));
        let (ends, attributes) = (take(&mut self.ends), take(&mut self.attributes));
        (self.lines, self.polygons, self.rows) = (Vec::new(), Vec::new(), 0);

        let held = attributes.bytes() + size_of_val(points.coordinates());
        let (mut room, mut start) = (MOST_KEPT.max(held.saturating_mul(KEPT_PER_BYTE)), 0);
        for (feature, &end) in ends.iter().enumerate() {
            let cells = || attributes.row(feature, ends.len());
            let size = cells().map(str::len).sum::<usize>().saturating_mul(end - start);
            room = room.checked_sub(size).ok_or_else(|| {
                Error::new("the kept properties are too long to repeat for each position; keep shorter ones")
            })?;
            (start..end).flat_map(|_| cells()).for_each(|cell| points.push_text(cell));
            start = end;
        }
        Ok(points)
    }
}

/// A file of features, and what has been read of it.
pub(crate) struct Map<'a> {
    drawing: Drawing,
    /// `None` once all have been read.
    records: Option<Box<dyn Records + 'a>>,
}

impl<'a> Map<'a> {
    pub fn new(drawing: Drawing, records: impl Records + 'a) -> Self {
        Self { drawing, records: Some(Box::new(records)) }
    }

    pub fn whole(drawing: Drawing) -> Self {
        Self { drawing, records: None }
    }

    pub fn into_dataset(mut self, read_as: Option<ReadAs>) -> Result<Dataset> {
        self.read_until(|_| false).map(|()| self.drawing.into_dataset(read_as))
    }

    pub fn into_stream(mut self) -> Result<Stream<'a>> {
        self.read_until(|drawing| drawing.is_settled)?;
        let (about, block) = (self.drawing.about.clone(), self.drawing.take_points()?);
        Ok(Stream { about, ..Stream::new(block.space(), Positions { map: self, ready: Loaded::new(block) }) })
    }

    fn read_until(&mut self, is_enough: fn(&Drawing) -> bool) -> Result<()> {
        while let Some(records) = self.records.as_mut().filter(|_| !is_enough(&self.drawing)) {
            if !records.read_more(&mut self.drawing)? {
                self.records = None;
            }
        }
        Ok(())
    }
}

/// The positions of a map, as points.
struct Positions<'a> {
    map: Map<'a>,
    ready: Loaded,
}

impl Blocks for Positions<'_> {
    fn next_block(&mut self) -> Result<Option<Points>> {
        let block = self.ready.next_block()?;
        if block.is_some() || self.map.records.is_none() {
            return Ok(block);
        }
        self.map.read_until(|read| {
            read.points.rows() >= BLOCK_POINTS as u64 || read.attributes.bytes() >= BLOCK_BYTES
        })?;
        self.ready = Loaded::new(self.map.drawing.take_points()?);
        self.ready.next_block()
    }
}
