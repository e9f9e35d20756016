//! Reduces rings to their corners.

use alloc::vec::Vec;

use abreast::prelude::*;
use robust::Coord;
use spade::{HasPosition, Point2};

use super::error::{OutlineError, Ring};

/// The largest coordinate is scaled to about 2 to this power, near the top of the range in which
/// the triangulation is exact. Only a coordinate under 1e-100 of it then counts as zero.
const TOP_EXPONENT: i64 = 195;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner<T> {
    pub(super) given: Vector2<T>,
    /// Its position in the ring as it was given.
    pub(super) index: usize,
    pub(super) scaled: Point2<f64>,
}

impl<T> HasPosition for Corner<T> {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.scaled
    }
}

/// Positive if the path turns left at `b`, and zero if the three are exactly in line.
pub(super) fn turn<T>(a: &Corner<T>, b: &Corner<T>, c: &Corner<T>) -> f64 {
    let [a, b, c] = [a, b, c].map(|corner| Coord { x: corner.scaled.x, y: corner.scaled.y });
    robust::orient2d(a, b, c)
}

/// The corners of each ring: three or more, with no repeats and none on a straight stretch.
pub(super) fn corners<T: Scalar>(rings: &[&[Vector2<T>]]) -> Result<Vec<Vec<Corner<T>>>, OutlineError> {
    for (at, ring) in rings.iter().enumerate() {
        if let Some(vertex) = ring.iter().position(|vertex| !vertex.is_finite()) {
            return Err(OutlineError::NotFinite { ring: Ring::at(at), vertex });
        }
    }
    let largest = rings.iter().copied().flatten().map(|vertex| vertex.abs().max_element().to_f64());
    let exponent = (largest.fold(0.0, f64::max).to_bits() >> 52) as i64 - 1023;
    // A power of two changes no digit. It is applied in two halves, as the whole may be out of range.
    let half = f64::from_bits(((1023 + (TOP_EXPONENT - exponent) / 2) as u64) << 52);
    let corner = |(index, &given): (usize, &Vector2<T>)| {
        let [x, y] = [given.x, given.y].map(|coordinate| coordinate.to_f64() * half * half);
        Corner { given, index, scaled: spade::mitigate_underflow(Point2::new(x, y)) }
    };
    let reduce = |(at, ring): (usize, &&[_])| {
        without_filler(ring.iter().enumerate().map(corner).collect())
            .ok_or(OutlineError::NoArea { ring: Ring::at(at) })
    };
    rings.iter().enumerate().map(reduce).collect()
}

/// `None` if all are in line.
fn without_filler<T: Scalar>(mut ring: Vec<Corner<T>>) -> Option<Vec<Corner<T>>> {
    ring.dedup_by_key(|corner| corner.scaled);
    if ring.first()?.scaled == ring.last()?.scaled {
        ring.pop();
    }
    ring.iter().skip(2).find(|corner| turn(&ring[0], &ring[1], corner) != 0.0)?;
    let is_corner = |&at: &usize| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| &ring[(at + step) % ring.len()]);
        // The tip of a spike is in line too, but must stay to be reported.
        turn(a, b, c) != 0.0 || (a.scaled < b.scaled) != (b.scaled < c.scaled)
    };
    Some((0..ring.len()).filter(is_corner).map(|at| ring[at]).collect())
}
