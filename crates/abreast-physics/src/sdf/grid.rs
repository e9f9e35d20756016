//! Distances baked at the nodes of a grid.

use alloc::vec::Vec;
use core::fmt;

use abreast::batch::MAX_LANES;
use abreast::index::{MeshIndex, PolygonIndex};
use abreast::prelude::*;

use super::exact::splat;
use super::sample::Sample;
use crate::error::{Error, require, require_not_negative};

/// 1 GiB of `f32`.
const MOST_NODES: usize = 1 << 28;

/// An `f32` then still places a point to a sixteenth of a cell.
const MOST_CELLS_ALONG: f64 = (1 << 20) as f64;

/// Nodes baked at a time: enough for threads and for sorted searches, and small beside the grid.
const CHUNK: usize = 1 << 16;

/// Signed distances, baked at the corners of square cells and interpolated between them. It becomes a
/// [`Field`](super::Field) by `into`, and costs the same to sample whatever it was baked from.
///
/// **A grid loses features thinner than a cell, and must be baked again when the scene changes.** Its
/// distance is within half a cell's diagonal of the baked one, and far closer by a smooth surface.
///
/// Beyond its bounds it goes on from the nearest point within them. If the solid lies within the bounds,
/// the distance there errs on the short side.
///
/// ```
/// use abreast::{index::PolygonIndex, prelude::*};
/// use abreast_physics::sdf::{Field, DistanceGrid};
///
/// let island = PolygonIndex::new([[[0.0f32, 0.0], [8.0, 0.0], [8.0, 4.0], [0.0, 4.0]]])?;
/// let field = Field::from(DistanceGrid::from_polygons(&island, 0.5, 2.0)?);
///
/// let sample = field.sample(Vec2::new(3.25, 4.75));
/// assert_eq!((sample.distance, sample.gradient), (0.75, Vec2::Y));
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone)]
pub struct DistanceGrid<V: PlainVector> {
    origin: V,
    cell_size: V::Float,
    /// The cells along each axis, of which there is at least one.
    cells: V,
    /// How far apart neighbours along each axis lie in `values`.
    strides: [usize; 3],
    values: Vec<V::Float>,
    slope: V::Float,
}

impl<V: PlainVector> DistanceGrid<V> {
    /// Bakes any distances over `bounds`, which grow at their upper end to whole cells.
    ///
    /// `distances` is given some of the nodes at a time, and writes a number for each.
    ///
    /// ```
    /// use abreast::prelude::*;
    /// use abreast_physics::sdf::{self, Field, DistanceGrid};
    ///
    /// let ball = Field::sphere(Sphere::new(Vec3::ZERO, 1.0))?;
    /// let grid = DistanceGrid::bake(Aabb::around(Vec3::ZERO, Vec3::splat(2.0)), 0.25, |nodes, distances| {
    ///     sdf::batch::sample(&ball, nodes).distance().write(distances)
    /// })?;
    /// assert_eq!(Field::from(grid).sample(Vec3::X * 1.625).distance, 0.625);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// The error of `distances`, or [`Error::Invalid`] if a number is not finite, the cell size is not
    /// positive, or the grid would have more than 2^28 nodes, 2^20 cells along an axis, or the memory left.
    pub fn bake(
        bounds: Aabb<V>,
        cell_size: V::Float,
        mut distances: impl FnMut(&[V], &mut [V::Float]) -> Result<(), abreast::Error>,
    ) -> Result<Self, Error> {
        let is_valid =
            cell_size > Scalar::ZERO && cell_size.is_finite() && (V::Float::ONE / cell_size).is_finite();
        require(is_valid, "cell size", "positive and finite")?;
        let is_valid = bounds.size().is_finite() && bounds.overlaps(bounds);
        require(is_valid, "bounds of a grid", "finite, with min nowhere above max")?;

        let cells =
            V::from_fn(|axis| (-(-bounds.size().component(axis) / cell_size).floor()).max(Scalar::ONE));
        let is_short = cells.max_element() <= Float::constant(MOST_CELLS_ALONG);
        require(is_short, "cell size", "large enough for at most 2^20 cells along an axis")?;
        let nodes = [0, 1, 2].map(|axis| whole(cells.component(axis)) + 1);
        let len = nodes.iter().fold(1, |len: usize, &along| len.saturating_mul(along));
        require(len <= MOST_NODES, "cell size", "large enough for a grid of at most 2^28 nodes")?;
        let mut values = Vec::new();
        require(
            values.try_reserve_exact(len).is_ok(),
            "cell size",
            "large enough for the grid to fit in memory",
        )?;

        let strides = [1, nodes[0], nodes[0] * nodes[1]];
        let place = |node: usize, axis: usize| node / strides[axis] % nodes[axis];
        let mut points = Vec::new();
        for start in (0..len).step_by(CHUNK) {
            let end = len.min(start + CHUNK);
            points.clear();
            points.extend((start..end).map(|node| {
                bounds.min + V::from_fn(|axis| Float::constant(place(node, axis) as f64)) * cell_size
            }));
            values.resize(end, V::Float::constant(f64::NAN));
            distances(&points, &mut values[start..])?;
            require(values[start..].iter().all(|value| value.is_finite()), "baked distances", "finite")?;
        }

        // Measured, because the sign of a mesh with holes can jump. Beyond the bounds the slope is 1.
        let mut rise = cell_size;
        for axis in 0..V::DIMENSIONS {
            for run in values.chunks(strides[axis] * nodes[axis]) {
                rise = run
                    .iter()
                    .zip(&run[strides[axis]..])
                    .fold(rise, |rise, (&a, &b)| rise.max((b - a).abs()));
            }
        }
        let slope = rise / cell_size;
        require(slope.is_finite(), "slopes between baked distances", "finite")?;
        Ok(Self { origin: bounds.min, cell_size, cells, strides, values, slope })
    }

    fn around(bounds: Option<Aabb<V>>, margin: V::Float) -> Result<Aabb<V>, Error> {
        require_not_negative(margin, "margin")?;
        let bounds = bounds.ok_or(Error::Invalid { what: "shape to bake", must_be: "other than empty" })?;
        Ok(Aabb::new(bounds.min - V::splat(margin), bounds.max + V::splat(margin)))
    }

    /// The box that the nodes span.
    #[must_use]
    pub fn bounds(&self) -> Aabb<V> {
        Aabb::new(self.origin, self.origin + self.cells * self.cell_size)
    }

    /// The side of a cell.
    #[must_use]
    pub fn cell_size(&self) -> V::Float {
        self.cell_size
    }

    /// The steepest slope along any axis, which is at least 1.
    pub(super) fn slope(&self) -> V::Float {
        self.slope
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sample<W: Vector<Float: Float<Scalar = V::Float>>>(&self, point: W) -> Sample<W> {
        let (zero, one) = (W::Float::zero(), W::Float::one());
        let offset = point - splat(self.origin);
        // With the data first, a NaN gives way to the bound.
        let within = offset.max(W::zero()).min(splat(self.cells * self.cell_size));
        let inner = self.interpolate(within);

        let beyond = offset - within;
        let is_beyond = beyond.abs().max_element().greater(zero);
        if !is_beyond.any() {
            return inner;
        }
        // What lies within a box is no nearer than the hypotenuse over the box's nearest point.
        let clearance = inner.distance.max(zero);
        let hypotenuse = Vector2::new(beyond.length(), clearance).length();
        let weight = Float::select(inner.distance.greater(zero), clearance / hypotenuse, one);
        let gradient = W::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                let beyond = beyond.component(axis);
                Float::select(
                    beyond.equals(zero),
                    inner.gradient.component(axis) * weight,
                    beyond / hypotenuse,
                )
            },
        );
        Sample::select(is_beyond, Sample { distance: hypotenuse + inner.distance.min(zero), gradient }, inner)
    }

    /// `offset` counts from the origin, and is within the bounds.
    #[cfg_attr(optimized, inline(always))]
    fn interpolate<W: Vector<Float: Float<Scalar = V::Float>>>(&self, offset: W) -> Sample<W> {
        let per_cell = W::Float::splat(V::Float::ONE / self.cell_size);
        let (place, last) = (offset * per_cell, splat::<W, V>(self.cells - V::splat(Scalar::ONE)));
        let cell = W::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| place.component(axis).floor().min(last.component(axis)),
        );
        let corners = self.corners(cell);

        // Each pass blends pairs of corners along one axis, and so halves their number.
        let mut blends = [Sample { distance: Float::zero(), gradient: W::zero() }; 8];
        for corner in 0..1 << V::DIMENSIONS {
            blends[corner].distance = corners[corner];
        }
        for axis in 0..V::DIMENSIONS {
            let fraction = (place - cell).component(axis);
            for pair in 0..1 << (V::DIMENSIONS - 1 - axis) {
                let (low, high) = (blends[2 * pair], blends[2 * pair + 1]);
                let (rise, blended) =
                    (high.distance - low.distance, low.gradient.lerp(high.gradient, fraction));
                let gradient = W::from_fn(
                    #[cfg_attr(optimized, inline(always))]
                    |at| if at < axis { blended.component(at) } else { rise },
                );
                blends[pair] = Sample { distance: low.distance + rise * fraction, gradient };
            }
        }
        Sample { distance: blends[0].distance, gradient: blends[0].gradient * per_cell }
    }

    /// The values at the corners of each lane's cell. Bit `i` of a corner's number is its side along axis `i`.
    #[cfg_attr(optimized, inline(always))]
    fn corners<W: Vector<Float: Float<Scalar = V::Float>>>(&self, cell: W) -> [W::Float; 8] {
        let mut firsts = [0; MAX_LANES];
        for axis in 0..V::DIMENSIONS {
            let mut places = [V::Float::ZERO; MAX_LANES];
            cell.component(axis).store(&mut places);
            for lane in 0..W::Float::LANES {
                firsts[lane] += whole(places[lane]) * self.strides[axis];
            }
        }
        let mut corners = [W::Float::zero(); 8];
        for (corner, values) in corners[..1 << V::DIMENSIONS].iter_mut().enumerate() {
            let step = (corner & 1) + (corner >> 1 & 1) * self.strides[1] + (corner >> 2) * self.strides[2];
            *values = Float::from_fn(
                #[cfg_attr(optimized, inline(always))]
                |lane| self.values[firsts[lane] + step],
            );
        }
        corners
    }
}

/// A whole number that is not negative, as an integer.
#[cfg_attr(optimized, inline(always))]
fn whole<T: Scalar>(number: T) -> usize {
    number.to_f64() as u32 as usize
}

impl<T: Scalar> DistanceGrid<Vector3<T>> {
    /// Bakes the [signed distance](MeshIndex::signed_distance) of a mesh, out to `margin` around its bounds.
    /// Make the margin a cell more than the radius of what will collide with it.
    ///
    /// ```
    /// use abreast::{index::MeshIndex, prelude::*};
    /// use abreast_physics::sdf::{Field, DistanceGrid};
    ///
    /// let corners = [Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0];
    /// let mesh = MeshIndex::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// assert_eq!(Field::from(DistanceGrid::from_mesh(&mesh, 1.0, 2.0)?).sample(Vec3::ONE).distance, -1.0);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`bake`](Self::bake), and [`Error::Invalid`] for an empty mesh or a negative margin.
    pub fn from_mesh(mesh: &MeshIndex<T>, cell_size: T, margin: T) -> Result<Self, Error> {
        let bounds = Self::around(mesh.bounds(), margin)?;
        Self::bake(bounds, cell_size, |nodes, distances| mesh.signed_distance(nodes).write(distances))
    }
}

impl<T: Scalar> DistanceGrid<Vector2<T>> {
    /// Bakes the [signed distance](PolygonIndex::signed_distance) of polygons, out to `margin` around their
    /// bounds. Make the margin a cell more than the radius of what will collide with them.
    ///
    /// # Errors
    /// As for [`bake`](Self::bake), and [`Error::Invalid`] if there is no edge or the margin is negative.
    pub fn from_polygons(polygons: &PolygonIndex<T>, cell_size: T, margin: T) -> Result<Self, Error> {
        let bounds = Self::around(polygons.bounds(), margin)?;
        Self::bake(bounds, cell_size, |nodes, distances| polygons.signed_distance(nodes).write(distances))
    }
}

impl<V: PlainVector> fmt::Debug for DistanceGrid<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceGrid")
            .field("bounds", &self.bounds())
            .field("cell_size", &self.cell_size)
            .finish_non_exhaustive()
    }
}
