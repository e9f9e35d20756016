//! Features in space: the objects of a mesh, or lines in 3D.

use std::fmt;

use abreast::__private::{replace_lists, staged};
use abreast::batch::{Batch, Input, Lazy};
use abreast::index::Found;
use abreast::prelude::*;

use crate::error::Error;
use crate::found::{Hit, Nearby, OnFeature};
use crate::lines::Lines;
use crate::objects::{Negative, Objects};
use crate::threads;
use crate::tree::Search;

/// What a [`Layer`](crate::Layer) is to a map, for features in 3D: pipes and tracks, or the objects of a mesh.
///
/// Its queries mean what a layer's do. On a mesh, the element is a triangle and `along` is 0.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_geo::{Model, Nearby};
///
/// let pipes = [(0, [[0.0, 0.0, 0.0], [0.0, 0.0, 8.0]]), (1, [[9.0, 0.0, 0.0], [9.0, 0.0, 8.0]])];
/// let pipes = Model::from_lines(pipes, Engine::new())?;
/// let found = pipes.nearest_within(&[[8.0, 0.0, 3.0]], f64::INFINITY).to_vec()?[0];
/// assert_eq!((found.feature, found.along, found.distance), (1, 3.0, 1.0));
///
/// let corners = [DVec3::ZERO, DVec3::X * 9.0, DVec3::Y * 9.0, DVec3::Z * 9.0];
/// let mesh = MeshIndex::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
/// let (floor_and_walls, mut nearby) = (Model::from_mesh(mesh, vec![0, 1, 1, 1])?, Nearby::new());
/// floor_and_walls.k_nearest_within(&[[1.0, 1.0, 2.0]], 2, f64::INFINITY, &mut nearby, Engine::new())?;
/// assert!(nearby.items().iter().map(|found| (found.feature, found.distance)).eq([(1, 1.0), (0, 2.0)]));
/// assert_eq!(floor_and_walls.signed_nearest_within(DVec3::ONE, 5.0).distance().to_vec()?, [-1.0]);
/// assert_eq!(floor_and_walls.side_nearest_within(DVec3::ONE, 5.0).distance().to_vec()?, [-1.0]);
/// assert_eq!(floor_and_walls.solid().nearest_within(DVec3::ONE, 0.0).distance().to_vec()?, [0.0]);
/// # Ok::<(), abreast_geo::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    shape: Shape,
    is_solid: bool,
}

#[derive(Clone)]
enum Shape {
    Lines(Box<Lines<DVec3>>),
    Mesh(Box<Objects>),
}

impl Model {
    /// Indexes lines, each with the number of its feature, on the threads of `engine`. The lines of one feature
    /// are its parts, in the order in which they come.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first feature that is not.
    pub fn from_lines(
        lines: impl IntoIterator<Item = (u32, impl AsRef<[[f64; 3]]>)>,
        engine: Engine,
    ) -> Result<Self, Error> {
        let mut segments = Vec::new();
        for (feature, vertices) in lines {
            let vertices = vertices.as_ref();
            if !vertices.as_flattened().iter().all(|number| number.is_finite()) {
                return Err(Error::NotFinite { feature: feature as usize });
            }
            let ends = vertices.iter().skip(usize::from(vertices.len() > 1));
            segments.extend(
                vertices
                    .iter()
                    .zip(ends)
                    .map(|(&start, &end)| (Segment::new(start.into(), end.into()), feature)),
            );
        }
        Ok(Self::new(Shape::Lines(Box::new(Lines::new(&mut segments.into_iter(), engine)?))))
    }

    /// Takes a mesh, and the number of each triangle's feature.
    ///
    /// # Errors
    /// [`Error::Unnumbered`] if there is not one number for each triangle.
    pub fn from_mesh(mesh: MeshIndex<f64>, features: Vec<u32>) -> Result<Self, Error> {
        if mesh.len() != features.len() {
            return Err(Error::Unnumbered { elements: mesh.len(), numbers: features.len() });
        }
        Ok(Self::new(Shape::Mesh(Box::new(Objects::new(mesh, features)))))
    }

    fn new(shape: Shape) -> Self {
        Self { shape, is_solid: false }
    }

    /// This model, with its mesh filled. A point inside is then at distance 0, and is its own nearest point.
    ///
    /// Its feature is the lowest that holds it by itself, with that feature's first triangle. If none does, as
    /// where the features are patches of one surface, they are the nearest feature and triangle.
    #[must_use]
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    /// Finds the feature nearest to each point, if it is at most `max_distance` away.
    pub fn nearest_within(
        &self,
        points: impl Input<DVec3>,
        max_distance: f64,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<DVec3>>>> {
        self.lazy(points, max_distance, Negative::Nowhere)
    }

    /// The nearest feature, if it is at most `max_distance` away on either side, with a distance that is negative
    /// [inside](MeshIndex::contains) a mesh, solid or not. Lines have no inside.
    pub fn signed_nearest_within(
        &self,
        points: impl Input<DVec3>,
        max_distance: f64,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<DVec3>>>> {
        self.lazy(points, max_distance, Negative::Inside)
    }

    /// The same, with a distance that is negative [behind](MeshIndex::side_distance) a mesh's nearest faces.
    pub fn side_nearest_within(
        &self,
        points: impl Input<DVec3>,
        max_distance: f64,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<DVec3>>>> {
        self.lazy(points, max_distance, Negative::Behind)
    }

    /// Finds the `k` nearest of the features that are at most `radius` from each point.
    ///
    /// # Errors
    /// The error of `points`, if it is a batch that has one. `nearby` is then unchanged.
    pub fn k_nearest_within(
        &self,
        points: impl Input<DVec3>,
        k: usize,
        radius: f64,
        nearby: &mut Nearby<DVec3>,
        engine: Engine,
    ) -> Result<(), abreast::Error> {
        replace_lists(nearby, &self.lists(&batch::of(points).on(engine).to_vec()?, k, radius, engine)?);
        Ok(())
    }

    /// With one type for all signs, a caller compiles one loop.
    fn lazy(
        &self,
        points: impl Input<DVec3>,
        reach: f64,
        negative: Negative,
    ) -> Lazy<impl Batch<Item = Found<OnFeature<DVec3>>>> {
        staged(points, move |points, engine| self.search(&points, reach, negative, engine))
    }

    fn search(
        &self,
        points: &[DVec3],
        reach: f64,
        negative: Negative,
        engine: Engine,
    ) -> Result<Vec<Hit<DVec3>>, abreast::Error> {
        let objects = match &self.shape {
            Shape::Lines(lines) => return lines.nearest(points, reach, engine),
            Shape::Mesh(objects) => objects,
        };
        let mut hits = objects.nearest(points, reach, negative, engine)?;
        if negative == Negative::Nowhere {
            // Of several for one point, the first is written last.
            self.held(points, reach, engine)?.into_iter().rev().for_each(|(row, hit)| hits[row] = hit);
        }
        Ok(hits)
    }

    fn lists(
        &self,
        points: &[DVec3],
        k: usize,
        radius: f64,
        engine: Engine,
    ) -> Result<Vec<Vec<Hit<DVec3>>>, abreast::Error> {
        let held = self.held(points, radius, engine)?;
        let tree = match &self.shape {
            Shape::Lines(lines) => lines.tree(),
            Shape::Mesh(objects) => objects.tree(),
        };
        Ok(threads::fill(engine, points.len(), 64, Vec::new(), &|rows, lists| {
            let mut search = Search::new(tree);
            for (row, list) in rows.zip(lists).filter(|&(row, _)| points[row].is_finite()) {
                let holders =
                    held[held.partition_point(|held| held.0 < row)..].iter().take_while(|held| held.0 == row);
                list.extend(holders.take(k).map(|&(_, hit)| hit));
                match &self.shape {
                    Shape::Lines(lines) => search.extend(&lines.probe(points[row]), k, radius, list),
                    Shape::Mesh(objects) => search.extend(&objects.probe(points[row]), k, radius, list),
                }
            }
        }))
    }

    /// What the points inside a solid mesh find there, in order of row and then of feature.
    fn held(
        &self,
        points: &[DVec3],
        reach: f64,
        engine: Engine,
    ) -> Result<Vec<(usize, Hit<DVec3>)>, abreast::Error> {
        match &self.shape {
            Shape::Mesh(objects) if self.is_solid && reach >= 0.0 => objects.held(points, engine),
            _ => Ok(Vec::new()),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}
