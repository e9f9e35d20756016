//! Geometry to measure against.

use crate::mesh::Mesh;
use crate::points::{Points, Space};
use crate::polylines::Polylines;

/// The geometry that a file holds. It is never empty.
///
/// To take any file as a cloud, use [`Points::open`] instead.
///
/// ```
/// use abreast_io::{Options, Target};
///
/// let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
/// let Target::Mesh(mesh) = Target::from_reader(square.as_bytes(), "square.obj", &Options::new())? else {
///     panic!("the file has a face");
/// };
/// assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3]]);
/// assert_eq!(mesh.faces, [0, 0]);
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The faces of an OBJ, PLY, STL or OFF file.
    Mesh(Mesh),
    /// The lines and polygons of a map, GPX tracks and routes, the rows of a table, or the lines of an OBJ or
    /// PLY file with no faces.
    Polylines(Polylines),
    /// The points of a file that has neither faces nor lines.
    Cloud(Points),
}

impl Target {
    /// What the coordinates mean.
    pub fn space(&self) -> Space {
        match self {
            Self::Mesh(_) => Space::Xyz,
            Self::Polylines(polylines) => polylines.vertices.space(),
            Self::Cloud(points) => points.space(),
        }
    }
}
