//! An index of segments.

use alloc::vec::Vec;

use super::base::{Index, finite};
use super::kind::Segments;
use crate::batch::Input;
use crate::math::{PlainVector, Vec3};
use crate::shape::Segment;
use crate::soa::Element;
use crate::{Engine, Error};

/// An index of segments or polylines, in 2D or 3D. Its queries are those of [`Index`].
///
/// ```
/// use abreast::prelude::*;
///
/// let roads = vec![vec![[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]], vec![[9.0, 0.0], [9.0, 4.0]]];
/// let index = SegmentIndex::from_polylines(&roads)?;
/// assert_eq!(index.nearest(&[[8.0, 1.0], [2.0, -3.0]]).element().to_vec()?, [2, 0]);
/// # Ok::<(), abreast::Error>(())
/// ```
pub type SegmentIndex<V = Vec3> = Index<Segments<V>>;

impl<V: PlainVector> SegmentIndex<V> {
    /// Indexes `segments`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first segment that is not.
    pub fn new(segments: impl Input<Segment<V>>) -> Result<Self, Error> {
        Self::new_on(segments, Engine::new())
    }

    /// [`new`](Self::new), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_on(segments: impl Input<Segment<V>>, engine: Engine) -> Result<Self, Error> {
        Self::build(finite::<Segments<V>>(segments, engine)?, engine)
    }

    /// Indexes the segments of each line in turn. No segment joins one line to the next, and a line
    /// of one vertex is a segment of no length.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first vertex that is not, counting through all lines.
    pub fn from_polylines<E: Element<Record = V>>(
        lines: impl IntoIterator<Item: AsRef<[E]>>,
    ) -> Result<Self, Error> {
        Self::from_polylines_on(lines, Engine::new())
    }

    /// [`from_polylines`](Self::from_polylines), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`from_polylines`](Self::from_polylines).
    pub fn from_polylines_on<E: Element<Record = V>>(
        lines: impl IntoIterator<Item: AsRef<[E]>>,
        engine: Engine,
    ) -> Result<Self, Error> {
        Self::build(polyline_segments(lines)?, engine)
    }

    /// Moves the segments, faster than building anew. Results stay exact, but searches slow down as
    /// neighbours drift apart.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`]. The index is then unchanged.
    pub fn refit(&mut self, segments: impl Input<Segment<V>>) -> Result<(), Error> {
        self.refit_on(segments, Engine::new())
    }

    /// [`refit`](Self::refit), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`refit`](Self::refit).
    pub fn refit_on(&mut self, segments: impl Input<Segment<V>>, engine: Engine) -> Result<(), Error> {
        self.move_to(finite::<Segments<V>>(segments, engine)?, engine)
    }

    /// [`refit`](Self::refit), from the moved vertices of the lines.
    ///
    /// # Errors
    /// As for [`from_polylines`](Self::from_polylines), and [`Error::LengthMismatch`] with the counts of segments.
    pub fn refit_polylines<E: Element<Record = V>>(
        &mut self,
        lines: impl IntoIterator<Item: AsRef<[E]>>,
    ) -> Result<(), Error> {
        self.refit_polylines_on(lines, Engine::new())
    }

    /// [`refit_polylines`](Self::refit_polylines), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`refit_polylines`](Self::refit_polylines).
    pub fn refit_polylines_on<E: Element<Record = V>>(
        &mut self,
        lines: impl IntoIterator<Item: AsRef<[E]>>,
        engine: Engine,
    ) -> Result<(), Error> {
        self.move_to(polyline_segments(lines)?, engine)
    }
}

pub(crate) fn polyline_segments<V: PlainVector, E: Element<Record = V>>(
    lines: impl IntoIterator<Item: AsRef<[E]>>,
) -> Result<Vec<Segment<V>>, Error> {
    let (mut segments, mut vertices) = (Vec::new(), 0);
    for line in lines {
        append_line(line.as_ref(), &mut segments, &mut vertices)?;
    }
    Ok(segments)
}

/// `vertices` counts those of the lines before.
pub(super) fn append_line<V: PlainVector, E: Element<Record = V>>(
    line: &[E],
    segments: &mut Vec<Segment<V>>,
    vertices: &mut usize,
) -> Result<(), Error> {
    if let Some(at) = line.iter().position(|vertex| !vertex.to_record().is_finite()) {
        return Err(Error::NotFinite { index: *vertices + at });
    }
    *vertices += line.len();
    let ends = line.iter().skip(usize::from(line.len() > 1));
    segments
        .extend(line.iter().zip(ends).map(|(start, end)| Segment::new(start.to_record(), end.to_record())));
    Ok(())
}
