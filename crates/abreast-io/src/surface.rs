//! The vertices, faces and lines of a mesh file, as they are read.

use std::collections::HashMap;
use std::mem::take;

use crate::cells::Cells;
use crate::dataset::{About, Dataset};
use crate::error::{Error, Result};
use crate::features::Features;
use crate::mesh::{Mesh, triangulate};
use crate::number;
use crate::options::Options;
use crate::points::{Points, Space};
use crate::polylines::Polylines;
use crate::stream::Stream;
use crate::target::Target;

/// Ear clipping takes quadratic time, so the size of a face is capped.
const MOST_CORNERS: usize = 10_000;

/// What can be kept of a group. Its name is that of the group or, if that is empty, of the object.
const ATTRIBUTES: [&str; 3] = ["name", "object", "group"];

#[derive(Default)]
pub(crate) struct Surface {
    /// One with no position is NaN.
    pub vertices: Vec<[f64; 3]>,
    pub about: About,
    corners: Vec<u32>,
    /// The number of corners of each face.
    sizes: Vec<u32>,
    /// The group of each face.
    owners: Vec<u32>,
    /// The vertices and the group of each line. They count only if there are no faces.
    lines: Vec<(Vec<usize>, u32)>,
    groups: Groups,
}

/// The names of an object, and of a group within it.
type Names = [String; 2];

/// Groups get their numbers as they are first used.
#[derive(Default)]
struct Groups {
    names: Vec<Names>,
    numbers: HashMap<Names, u32>,
    current: Names,
    number: Option<u32>,
}

impl Groups {
    fn number(&mut self) -> u32 {
        *self.number.get_or_insert_with(|| {
            *self.numbers.entry(self.current.clone()).or_insert_with(|| {
                self.names.push(self.current.clone());
                self.names.len() as u32 - 1
            })
        })
    }

    fn into_features(self, owners: Vec<u32>, options: &Options) -> Result<Features> {
        let (kept, mut attributes) = (options.kept_columns(&ATTRIBUTES)?, Cells::default());
        for [object, group] in &self.names {
            let values = [if group.is_empty() { object } else { group }, object, group];
            kept.iter().for_each(|&column| attributes.push(values[column]));
        }
        Ok(Features::new(self.names.len(), owners, attributes))
    }
}

impl Surface {
    /// Begins a new object, even if an earlier one has its name.
    pub fn begin_object(&mut self, name: &str) {
        self.groups = Groups {
            current: [shortened(name), String::new()],
            names: take(&mut self.groups.names),
            ..Groups::default()
        };
    }

    /// Begins a group of the current object, or goes back to one.
    pub fn enter_group(&mut self, name: &str) {
        (self.groups.current[1], self.groups.number) = (shortened(name), None);
    }

    /// Adds a vertex. With `skips`, it may have no position, if no face or line uses it.
    pub fn add_vertex(&mut self, position: Result<[f64; 3]>, skips: bool) -> Result<()> {
        self.vertices
            .push(position.or_else(|e| if skips && e.is_missing() { Ok([f64::NAN; 3]) } else { Err(e) })?);
        Ok(())
    }

    /// Adds a face. The caller sees to it that its corners are among the vertices in the end.
    pub fn add_face(&mut self, corners: &[usize]) -> Result<()> {
        let size = corners.len();
        if !(2..=MOST_CORNERS).contains(&size) {
            return Err(Error::new(format!("a face needs 2 to {MOST_CORNERS} corners, and this has {size}")));
        }
        let narrow =
            |n| u32::try_from(n).map_err(|_| Error::new("a mesh holds at most 2^32 vertices and faces"));
        narrow(self.sizes.len())?;
        self.sizes.push(narrow(size)?);
        self.owners.push(self.groups.number());
        for &corner in corners {
            self.corners.push(narrow(corner)?);
        }
        Ok(())
    }

    /// Adds a line, likewise. One that is in no named group is a feature by itself.
    pub fn add_line(&mut self, corners: Vec<usize>) {
        if !corners.is_empty() && self.sizes.is_empty() {
            if self.groups.current.iter().all(String::is_empty) {
                self.begin_object("");
            }
            self.lines.push((corners, self.groups.number()));
        }
    }

    /// The vertices. They have no columns, so anything to keep is unknown.
    pub fn into_stream<'a>(self, options: &Options) -> Result<Stream<'a>> {
        options.kept_columns(&[""; 0])?;
        let mut points = Points::new(Space::Xyz);
        for vertex in self.vertices {
            points.push_or_skip(number::position(vertex), true)?;
        }
        Ok(Stream::loaded(points, self.about))
    }

    pub fn into_dataset(mut self, options: &Options) -> Result<Dataset> {
        if self.sizes.is_empty() && self.lines.is_empty() {
            return self.into_stream(options)?.into_cloud();
        }
        self.fill_gaps()?;
        let (target, owners) = if self.sizes.is_empty() {
            let (vertices, mut polylines) =
                (Points::from_3d(self.vertices), Polylines::new(Points::new(Space::Xyz)));
            self.lines.iter().for_each(|(line, _)| polylines.add_line(&vertices, line.iter().copied()));
            (Target::Polylines(polylines), self.lines.iter().map(|&(_, group)| group).collect())
        } else {
            let (mut triangles, mut faces, mut rest) = (Vec::new(), Vec::new(), &self.corners[..]);
            for (&size, face) in self.sizes.iter().zip(0..=u32::MAX) {
                let corners;
                (corners, rest) = rest.split_at(size as usize);
                triangulate(&self.vertices, corners, &mut triangles);
                faces.resize(triangles.len(), face);
            }
            self.forget_groups_of_lines();
            (Target::Mesh(Mesh { vertices: self.vertices, triangles, faces }), self.owners)
        };
        Ok(Dataset::new(target, self.groups.into_features(owners, options)?, self.about))
    }

    /// Puts each unused vertex that has no position on a used one, so that the others keep their numbers.
    fn fill_gaps(&mut self) -> Result<()> {
        let of_lines =
            self.lines.iter().filter(|_| self.sizes.is_empty()).flat_map(|(line, _)| line).copied();
        let mut stand_in = [0.0; 3];
        for corner in self.corners.iter().map(|&corner| corner as usize).chain(of_lines) {
            stand_in = self.vertices[corner];
            if stand_in[0].is_nan() {
                return Err(Error::new(format!(
                    "vertex {corner}, counted from 0, is used but is not finite"
                )));
            }
        }
        self.vertices.iter_mut().filter(|vertex| vertex[0].is_nan()).for_each(|vertex| *vertex = stand_in);
        Ok(())
    }

    /// Numbers the groups again, without those that have no face.
    fn forget_groups_of_lines(&mut self) {
        let (mut all, names) = (take(&mut self.groups.names), &mut self.groups.names);
        let mut numbers = vec![None; all.len()];
        for owner in &mut self.owners {
            *owner = *numbers[*owner as usize].get_or_insert_with(|| {
                names.push(take(&mut all[*owner as usize]));
                names.len() as u32 - 1
            });
        }
    }
}

/// An object's name is copied for each of its groups, so its length is capped.
fn shortened(name: &str) -> String {
    name.trim().chars().take(256).collect()
}
