//! One record of a map.

use std::ops::Range;

use abreast::math::DVec2;

/// Any number of points, lines and polygons that count as one. The default has none: it keeps its number in a
/// [`Layer`](crate::Layer), and is never found.
///
/// A position is x and y, or longitude and latitude.
///
/// ```
/// use abreast_geo::{Feature, Layer};
///
/// let square = |half: f64| [[-half, -half], [half, -half], [half, half], [-half, half]];
/// let atoll = Feature::polygon([square(4.0), square(3.0)]).with_polygon([square(1.0)]).with_point([9.0, 0.0]);
/// let layer = Layer::planar([Feature::default(), atoll])?;
/// assert_eq!(layer.containing(&[[0.0, 0.0], [2.0, 0.0], [3.5, 0.0]]).to_vec()?, [1, u32::MAX, 1]);
/// # Ok::<(), abreast_geo::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feature {
    pub(crate) vertices: Vec<DVec2>,
    /// None is empty, and a ring ends where it starts.
    pub(crate) parts: Vec<(Range<usize>, Role)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A line, or with one vertex a point.
    Line,
    /// The first ring of a polygon.
    Shell,
    /// A further ring of the last polygon.
    Hole,
}

impl Feature {
    /// One point.
    #[must_use]
    pub fn point(position: impl Into<DVec2>) -> Self {
        Self::default().with_point(position)
    }

    /// One line. A line of one vertex is a point.
    #[must_use]
    pub fn line(vertices: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        Self::default().with_line(vertices)
    }

    /// One polygon, which holds what an odd number of its rings surround: so give the outer ring and its
    /// holes. A ring may run either way, and gets a closing edge if it does not end where it starts.
    #[must_use]
    pub fn polygon(rings: impl IntoIterator<Item: IntoIterator<Item: Into<DVec2>>>) -> Self {
        Self::default().with_polygon(rings)
    }

    /// This feature, and a [`point`](Self::point).
    #[must_use]
    pub fn with_point(self, position: impl Into<DVec2>) -> Self {
        self.with_line([position])
    }

    /// This feature, and a [`line`](Self::line).
    #[must_use]
    pub fn with_line(mut self, vertices: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        self.add(vertices.into_iter().map(Into::into), Role::Line);
        self
    }

    /// This feature, and a [`polygon`](Self::polygon).
    #[must_use]
    pub fn with_polygon(mut self, rings: impl IntoIterator<Item: IntoIterator<Item: Into<DVec2>>>) -> Self {
        let first = self.parts.len();
        for ring in rings {
            let role = if self.parts.len() == first { Role::Shell } else { Role::Hole };
            self.add(ring.into_iter().map(Into::into), role);
        }
        self
    }

    fn add(&mut self, vertices: impl Iterator<Item = DVec2>, role: Role) {
        let start = self.vertices.len();
        self.vertices.extend(vertices);
        let Some(&first) = self.vertices.get(start) else { return };
        if role != Role::Line && self.vertices.last() != Some(&first) {
            self.vertices.push(first);
        }
        self.parts.push((start..self.vertices.len(), role));
    }
}

impl From<&Self> for Feature {
    fn from(feature: &Self) -> Self {
        feature.clone()
    }
}
