//! The features of a map, and their queries.

use std::fmt;

use abreast::__private::{replace_lists, staged};
use abreast::batch::{Batch, Input, Lazy};
use abreast::index::Found;
use abreast::prelude::*;
use abreast::soa::Id;

use crate::error::Error;
use crate::feature::Feature;
use crate::found::{Hit, Nearby, OnFeature, hit};
use crate::globe::Edges;
use crate::map::Map;

/// Features of points, lines and polygons, ready for queries. It is `Send` and `Sync`.
///
/// Queries are [batches](abreast::batch) of points in `f32` or `f64`. They are computed in `f64`, and rounded to
/// the points' precision. Results are those of brute force, with the lowest element among equals, and do not
/// depend on the CPU, the backend, the threads or the rest of the batch. A point that is not finite, or not on
/// the Earth, finds nothing.
///
/// Distances are to a polygon's rings, from inside too, unless the layer is [`solid`](Self::solid). The first
/// query that needs the inside of polygons, and the first for several features, each build a tree of their own.
///
/// See the [crate](crate) for an example.
#[derive(Clone)]
pub struct Layer {
    map: Map,
}

impl Layer {
    /// Indexes features in plain x and y. Distances have the bounds of [`query::point_segment`], and
    /// [`containing`](Self::containing) is exact.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first feature that is not.
    pub fn planar(features: impl IntoIterator<Item: Into<Feature>>) -> Result<Self, Error> {
        Self::planar_on(features, Engine::new())
    }

    /// Indexes features in degrees of longitude and latitude. Distances are in metres along the shortest way
    /// over the WGS84 ellipsoid, within 0.001 mm.
    ///
    /// Where polygons are cut along the antimeridian or through a pole to suit a flat map, the cut is no boundary.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::NotOnEarth`] names the first feature that is not.
    pub fn wgs84(features: impl IntoIterator<Item: Into<Feature>>, edges: Edges) -> Result<Self, Error> {
        Self::wgs84_on(features, edges, Engine::new())
    }

    /// [`planar`](Self::planar), built with the threads of `engine`.
    ///
    /// # Errors
    /// As for [`planar`](Self::planar).
    pub fn planar_on(
        features: impl IntoIterator<Item: Into<Feature>>,
        engine: Engine,
    ) -> Result<Self, Error> {
        Ok(Self { map: Map::new(&mut features.into_iter().map(Into::into), None, engine)? })
    }

    /// [`wgs84`](Self::wgs84), built with the threads of `engine`.
    ///
    /// # Errors
    /// As for [`wgs84`](Self::wgs84).
    pub fn wgs84_on(
        features: impl IntoIterator<Item: Into<Feature>>,
        edges: Edges,
        engine: Engine,
    ) -> Result<Self, Error> {
        Ok(Self { map: Map::new(&mut features.into_iter().map(Into::into), Some(edges), engine)? })
    }

    /// This layer, with its polygons filled. A feature that holds a point is then at distance 0: the nearest
    /// point is the point itself, the element is the feature's first, and `along` is 0. Signed distances stay
    /// as they are.
    ///
    /// ```
    /// use abreast_geo::{Feature, Layer};
    ///
    /// let field = Feature::polygon([[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]]]);
    /// let fields = Layer::planar([field])?.solid();
    /// assert_eq!(fields.nearest(&[[4.0, 4.0], [9.0, 4.0]]).distance().to_vec()?, [0.0, 1.0]);
    /// # Ok::<(), abreast_geo::Error>(())
    /// ```
    #[must_use]
    pub fn solid(self) -> Self {
        Self { map: self.map.solid() }
    }

    /// How many features there are, with the empty ones.
    #[must_use]
    pub fn len(&self) -> usize {
        self.map.features()
    }

    /// Whether there are no features.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many edges [`Edges::StraightShortWay`] took across the antimeridian, where [`Edges::Straight`] would
    /// have run the long way round. See [`Edges`] for an example.
    #[must_use]
    pub fn shortened_edges(&self) -> usize {
        self.map.shortened_edges()
    }

    /// Finds the feature nearest to each point, and the place on it. See [`OnFeature`] for an example.
    pub fn nearest<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<Vector2<T>>>>> {
        self.nearest_within(points, f64::INFINITY)
    }

    /// [`nearest`](Self::nearest), for the points at most `max_distance` away. The others find nothing. A small
    /// limit makes the search faster.
    pub fn nearest_within<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        max_distance: f64,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<Vector2<T>>>>> {
        self.lazy(points, max_distance, Map::nearest)
    }

    /// The distance from each point to the nearest element, negative inside any polygon.
    pub fn signed_distance<T: Scalar>(&self, points: impl Input<Vector2<T>>) -> Lazy<impl Batch<Item = T>> {
        self.signed_nearest_within(points, f64::INFINITY).distance()
    }

    /// The nearest element, if it is at most `max_distance` away on either side, with the
    /// [`signed_distance`](Self::signed_distance) as its `distance`. On a shared border, its feature need not be
    /// the one [`containing`](Self::containing) the point.
    pub fn signed_nearest_within<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        max_distance: f64,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<Vector2<T>>>>> {
        self.lazy(points, max_distance, Map::signed_nearest)
    }

    /// The lowest feature that has a polygon with the point inside it or on its edge, or `u32::MAX` for none.
    ///
    /// Within 1 cm of an [`Edges::Geodesic`], a point may get either side.
    pub fn containing<T: Scalar>(&self, points: impl Input<Vector2<T>>) -> Lazy<impl Batch<Item = Id<T>>> {
        batch::map(self.map.holder(), points)
    }

    /// Finds the `k` features nearest to each point, or all if there are fewer, and the nearest place on each.
    ///
    /// ```
    /// use abreast::Engine;
    /// use abreast_geo::{Feature, Layer, Nearby};
    ///
    /// let streets = Layer::planar([1.0, 5.0, 2.0].map(|y| Feature::line([[0.0, y], [1.0, y], [2.0, y]])))?;
    /// let mut nearby = Nearby::new();
    /// streets.k_nearest(&[[1.0, 0.0]], 2, &mut nearby, Engine::new())?;
    /// assert!(nearby.items().iter().map(|found| (found.feature, found.distance)).eq([(0, 1.0), (2, 2.0)]));
    ///
    /// streets.within_radius(&[[1.0, 0.0], [1.0, 3.0]], 2.0, &mut nearby, Engine::new())?;
    /// assert!(nearby.iter().map(<[_]>::len).eq([2, 3]));
    /// # Ok::<(), abreast_geo::Error>(())
    /// ```
    ///
    /// # Errors
    /// The error of `points`, if it is a batch that has one. `nearby` is then unchanged.
    pub fn k_nearest<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        k: usize,
        nearby: &mut Nearby<Vector2<T>>,
        engine: Engine,
    ) -> Result<(), abreast::Error> {
        self.k_nearest_within(points, k, f64::INFINITY, nearby, engine)
    }

    /// Finds the features that are at most `radius` from each point.
    ///
    /// # Errors
    /// As for [`k_nearest`](Self::k_nearest).
    pub fn within_radius<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        radius: f64,
        nearby: &mut Nearby<Vector2<T>>,
        engine: Engine,
    ) -> Result<(), abreast::Error> {
        self.k_nearest_within(points, usize::MAX, radius, nearby, engine)
    }

    /// Finds the `k` nearest of the features that are at most `radius` from each point.
    ///
    /// # Errors
    /// As for [`k_nearest`](Self::k_nearest).
    pub fn k_nearest_within<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        k: usize,
        radius: f64,
        nearby: &mut Nearby<Vector2<T>>,
        engine: Engine,
    ) -> Result<(), abreast::Error> {
        let points = widen(batch::of(points).on(engine).to_vec()?);
        replace_lists(
            nearby,
            &Vec::from_iter(self.map.lists(&points, k, radius, engine).into_iter().map(narrow)),
        );
        Ok(())
    }

    /// With one type for all searches, a caller compiles one loop.
    fn lazy<T: Scalar>(
        &self,
        points: impl Input<Vector2<T>>,
        reach: f64,
        search: Search,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<Vector2<T>>>>> {
        staged(points, move |points, engine| search(&self.map, &widen(points), reach, engine).map(narrow))
    }
}

type Search = fn(&Map, &[DVec2], f64, Engine) -> Result<Vec<Hit>, abreast::Error>;

impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layer").field("len", &self.len()).finish_non_exhaustive()
    }
}

fn widen<T: Scalar>(points: Vec<Vector2<T>>) -> Vec<DVec2> {
    points.into_iter().map(|point| point.cast()).collect()
}

fn narrow<T: Scalar>(hits: Vec<Hit>) -> Vec<Hit<Vector2<T>>> {
    let narrow = |found: Hit| {
        let (distance, along) = (T::from_f64(found.distance), T::from_f64(found.along));
        hit(found.element, OnFeature { distance, point: found.point.cast(), along, feature: found.feature })
    };
    hits.into_iter().map(narrow).collect()
}
