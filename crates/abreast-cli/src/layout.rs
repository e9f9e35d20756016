//! The columns of the output, for every format.

use abreast_io::{Crs, Features, Space};

use crate::args::{Distance, Extra};
use crate::row::{PointChunk, Row};

pub struct Layout {
    /// That of the nearest points.
    pub space: Space,
    /// What either file declares.
    pub crs: Option<Crs>,
    /// Whether a point can have several rows, and so there is a column `rank`.
    pub is_ranked: bool,
    /// Those that options ask for, under the names that were asked.
    asked: Vec<Named>,
    features: Features,
}

pub type Named = (String, Column);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Index,
    Distance,
    /// An axis of the nearest point.
    Nearest(usize),
    Element,
    Rank,
    Feature,
    Along,
    /// One of the nearest feature's attributes.
    Attribute(usize),
    /// One of the point's own columns.
    Kept(usize),
}

pub enum Cell<'a> {
    Whole(u64),
    Real(f64),
    Text(&'a str),
}

impl Layout {
    pub fn new(args: &Distance, space: Space, crs: Option<Crs>, features: Features) -> Self {
        let is_ranked = args.k.is_some();
        let mut asked = Vec::from_iter(is_ranked.then(|| ("rank".to_owned(), Column::Rank)));
        let mut attributes = 0;
        asked.extend(args.with.iter().map(|extra| match extra {
            Extra::Feature => ("feature".to_owned(), Column::Feature),
            Extra::Along => ("along".to_owned(), Column::Along),
            Extra::Attribute(name) => {
                attributes += 1;
                (name.clone(), Column::Attribute(attributes - 1))
            }
        }));
        asked.extend(
            args.keep.iter().enumerate().map(|(at, name)| (name.trim().to_owned(), Column::Kept(at))),
        );
        Self { space, crs, is_ranked, asked, features }
    }

    /// The columns that every table has.
    pub fn usual(&self) -> Vec<Named> {
        let nearest = ["nearest_x", "nearest_y", "nearest_z"].into_iter().zip((0..).map(Column::Nearest));
        let columns = [("index", Column::Index), ("distance", Column::Distance)].into_iter();
        let columns =
            columns.chain(nearest.take(self.space.dimensions())).chain([("element", Column::Element)]);
        columns.map(|(name, column)| (name.to_owned(), column)).collect()
    }

    /// The columns that options ask for, with each name as `spell` has it. One that is `taken`, or comes
    /// twice, gets a prefix.
    pub fn asked(&self, taken: &[impl AsRef<str>], spell: fn(&str) -> String) -> Vec<Named> {
        let mut columns = Vec::<Named>::new();
        for (name, column) in &self.asked {
            let mut name = spell(name);
            while taken.iter().any(|taken| taken.as_ref() == name) || columns.iter().any(|old| old.0 == name)
            {
                name.insert_str(0, if let Column::Kept(_) = column { "input_" } else { "target_" });
            }
            columns.push((name, *column));
        }
        columns
    }

    /// The columns of a table.
    pub fn all(&self) -> Vec<Named> {
        let usual = self.usual();
        let asked = self.asked(&Vec::from_iter(usual.iter().map(|(name, _)| name)), str::to_owned);
        [usual, asked].concat()
    }

    #[inline]
    pub fn cell<'a>(&'a self, column: Column, chunk: &'a PointChunk, row: &Row) -> Cell<'a> {
        match column {
            Column::Index => Cell::Whole(chunk.index(row)),
            Column::Distance => Cell::Real(row.distance),
            Column::Nearest(axis) => Cell::Real(row.nearest[axis]),
            Column::Element => Cell::Whole(row.element.into()),
            Column::Rank => Cell::Whole(row.rank.into()),
            Column::Feature => Cell::Whole(row.feature.into()),
            Column::Along => Cell::Real(row.along),
            Column::Attribute(at) => Cell::Text(self.features.attributes(row.feature).nth(at).unwrap_or("")),
            Column::Kept(at) => Cell::Text(chunk.points.kept(row.point as usize).nth(at).unwrap_or("")),
        }
    }
}
