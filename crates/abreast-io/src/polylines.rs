//! Polylines and polygons in memory.

use std::ops::Range;

use crate::points::Points;

/// Lines through a list of vertices, some or all of which may be the rings of polygons.
///
/// ```
/// use abreast_io::{Options, Target};
///
/// let file = "line,x,y\na,0,0\na,1,0\na,1,1\nb,5,5\n";
/// let Target::Polylines(roads) = Target::from_reader(file.as_bytes(), "roads.csv", &Options::new())? else {
///     panic!("a table is read as polylines");
/// };
/// assert_eq!(roads.lines, [0..3, 3..4]);
/// assert!(roads.segments().eq([[0, 1], [1, 2], [3, 3]]));
/// assert!(!roads.is_closed() && !roads.is_polygons());
/// # Ok::<(), abreast_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polylines {
    /// The vertices of all lines, in file order. They also tell the [`Space`](crate::Space).
    pub vertices: Points,
    /// Each line as a range of `vertices`, never empty. A ring ends with a copy of its first vertex.
    pub lines: Vec<Range<usize>>,
    /// Each polygon as a range of `lines`: its outer ring, then its holes. Rings wind as in the file, which
    /// may be either way. Only maps have polygons.
    pub polygons: Vec<Range<usize>>,
    /// How many lone points (GeoJSON points, GPX waypoints) the file holds besides. They are left out.
    pub skipped_points: usize,
}

impl Polylines {
    /// The two vertices of each segment. The nth item is the file's own segment n, counted from 0 through
    /// all lines. A line of one vertex has one segment, from that vertex to itself.
    pub fn segments(&self) -> impl Iterator<Item = [usize; 2]> {
        self.lines.iter().flat_map(|line| {
            let step = usize::from(line.len() > 1);
            (line.start..line.end - step).map(move |start| [start, start + step])
        })
    }

    /// Whether every line is a ring of one of the [`polygons`](Self::polygons), so that the file itself
    /// says what is inside.
    pub fn is_polygons(&self) -> bool {
        self.polygons.iter().map(Range::len).sum::<usize>() == self.lines.len()
    }

    /// Whether every line has three segments or more and ends where it starts. Such lines, an outline in a
    /// table for one, have an inside by the even-odd rule even where the file declares no polygons.
    pub fn is_closed(&self) -> bool {
        let vertex = |index| self.vertices.point(index);
        self.lines.iter().all(|line| line.len() > 3 && vertex(line.start) == vertex(line.end - 1))
    }

    pub(crate) fn new(vertices: Points) -> Self {
        Self { vertices, lines: Vec::new(), polygons: Vec::new(), skipped_points: 0 }
    }

    /// Adds a line through some of `points`, at least one.
    pub(crate) fn add_line(&mut self, points: &Points, indices: impl Iterator<Item = usize>) {
        let start = self.vertices.len();
        indices.for_each(|index| self.vertices.copy_point(points, index));
        self.lines.push(start..self.vertices.len());
    }
}
