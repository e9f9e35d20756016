//! All features of a layer, as one list of lines and rings.

use std::ops::Range;

use abreast::prelude::*;

use crate::error::Error;
use crate::feature::{Feature, Role};

#[derive(Clone, Default)]
pub struct Outline {
    vertices: Vec<DVec2>,
    pub parts: Vec<Part>,
    /// How many there are, with the empty ones.
    pub features: usize,
}

/// A line or a ring.
#[derive(Clone)]
pub struct Part {
    vertices: Range<usize>,
    pub role: Role,
    pub feature: u32,
    pub first_element: u32,
}

impl Outline {
    pub fn new(features: &mut dyn Iterator<Item = Feature>) -> Result<Self, Error> {
        let (mut outline, mut elements) = (Self::default(), 0);
        for Feature { vertices, parts } in features {
            let (feature, first) = (outline.features, outline.vertices.len());
            if vertices.iter().any(|vertex| !vertex.is_finite()) {
                return Err(Error::NotFinite { feature });
            }
            for (range, role) in parts {
                let vertices = first + range.start..first + range.end;
                // The index refuses more elements than these numbers can count.
                outline.parts.push(Part {
                    vertices,
                    role,
                    feature: feature as u32,
                    first_element: elements as u32,
                });
                elements += (range.len() - 1).max(1);
            }
            outline.vertices.extend(vertices);
            outline.features += 1;
        }
        Ok(outline)
    }

    pub fn vertices(&self, part: &Part) -> &[DVec2] {
        &self.vertices[part.vertices.clone()]
    }

    /// The elements of a part. A point has one, of no length.
    pub fn edges(&self, part: &Part) -> impl Iterator<Item = DSegment2> {
        let vertices = self.vertices(part);
        let ends = &vertices[usize::from(vertices.len() > 1)..];
        vertices.iter().zip(ends).map(|(&start, &end)| Segment::new(start, end))
    }

    /// The rings of each polygon.
    pub fn polygons(&self) -> impl Iterator<Item = &[Part]> {
        self.parts.chunk_by(|_, next| next.role == Role::Hole).filter(|rings| rings[0].role == Role::Shell)
    }

    /// The first element of a feature that has one.
    pub fn first_element(&self, feature: u32) -> u32 {
        self.parts[self.parts.partition_point(|part| part.feature < feature)].first_element
    }
}
