//! What is asked of each point, and the form of the answers.

use std::borrow::Cow;
use std::ops::Range;

use abreast::index::Found;
use abreast::prelude::*;
use abreast_geo::{Edges, Layer, Model, Nearby, OnFeature};
use abreast_io::{Points, Space};
use anyhow::{Result, bail};

use crate::row::Row;

#[derive(Clone, Debug)]
pub struct Question {
    pub engine: Engine,
    /// The space that distances are measured in.
    pub space: Space,
    pub edges: Edges,
    pub measure: Measure,
    /// The greatest distance that gets a row.
    pub reach: f64,
    /// How many features each point gets, if that is asked.
    pub k: Option<usize>,
    /// What messages call the target.
    pub target: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Plain,
    /// Negative inside.
    Signed,
    /// 0 inside.
    Solid,
    /// Negative behind the faces.
    Side,
}

impl Measure {
    pub fn option(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Signed => "--signed",
            Self::Solid => "--solid",
            Self::Side => "--side",
        }
    }

    /// Refuses what needs faces, or an inside if there is a reason that the target has none.
    pub fn check(self, why_no_inside: Option<&str>) -> Result<()> {
        match (self, why_no_inside) {
            (Self::Side, _) => bail!("--side needs the faces of a mesh"),
            (Self::Signed | Self::Solid, Some(reason)) => {
                bail!("{} needs an inside, but {reason}", self.option())
            }
            _ => Ok(()),
        }
    }
}

/// A target, ready for queries. It gives the rows of a range of the points, in order.
pub type Search = Box<dyn Fn(&Points, Range<usize>) -> Result<Vec<Row>>>;

/// Makes a search of `answer`, whose rows count the points from the first that it is given.
pub fn search<V: PlainVector<Float = f64>>(answer: impl Fn(&[V]) -> Result<Vec<Row>> + 'static) -> Search {
    Box::new(move |points, range| {
        let mut rows = answer(&vectors(points, range.clone()))?;
        rows.iter_mut().for_each(|row| row.point += range.start as u32);
        Ok(rows)
    })
}

/// Some of the points as vectors, without any coordinate that `V` lacks.
pub fn vectors<V: PlainVector<Float = f64>>(points: &Points, range: Range<usize>) -> Cow<'_, [V]> {
    let width = points.space().dimensions();
    let numbers = &points.coordinates()[range.start * width..range.end * width];
    match size_of::<V>() == width * size_of::<f64>() {
        true => Cow::Borrowed(bytemuck::cast_slice(numbers)),
        false => numbers.chunks_exact(width).map(|row| V::from_fn(|axis| row[axis])).collect(),
    }
}

/// The row of a point's nearest element, which is its own feature.
pub fn row(point: usize, element: u32, distance: f64, nearest: impl Vector<Float = f64>) -> Row {
    let nearest = [0, 1, 2].map(|axis| nearest.component(axis));
    Row { point: point as u32, rank: 0, distance, nearest, element, feature: element, along: 0.0 }
}

fn row_on_feature<V: PlainVector<Float = f64>>(point: usize, rank: u32, found: &Found<OnFeature<V>>) -> Row {
    let OnFeature { distance, feature, along, .. } = found.result;
    Row { rank, feature, along, ..row(point, found.element, distance, found.point) }
}

/// The row of each point that has found something.
fn rows<V: PlainVector<Float = f64>>(found: Vec<Found<OnFeature<V>>>) -> Vec<Row> {
    let found = found.into_iter().enumerate().filter(|(_, found)| found.is_some());
    found.map(|(point, found)| row_on_feature(point, 0, &found)).collect()
}

/// The rows of a list for each point.
fn ranked_rows<V: PlainVector<Float = f64>>(nearby: &Nearby<V>) -> Vec<Row> {
    let mut rows = Vec::with_capacity(nearby.items().len());
    for (point, list) in nearby.iter().enumerate() {
        rows.extend(list.iter().zip(0..).map(|(found, rank)| row_on_feature(point, rank, found)));
    }
    rows
}

impl Question {
    pub fn ask_layer(&self, layer: &Layer, points: &[DVec2]) -> Result<Vec<Row>> {
        let Self { engine, reach, .. } = *self;
        Ok(rows(match (self.k, self.measure) {
            (Some(k), _) => {
                let mut nearby = Nearby::new();
                layer.k_nearest_within(points, k, reach, &mut nearby, engine)?;
                return Ok(ranked_rows(&nearby));
            }
            (_, Measure::Signed) => layer.signed_nearest_within(points, reach).on(engine).to_vec()?,
            _ => layer.nearest_within(points, reach).on(engine).to_vec()?,
        }))
    }

    pub fn ask_model(&self, model: &Model, points: &[DVec3]) -> Result<Vec<Row>> {
        let Self { engine, reach, .. } = *self;
        Ok(rows(match (self.k, self.measure) {
            (Some(k), _) => {
                let mut nearby = Nearby::new();
                model.k_nearest_within(points, k, reach, &mut nearby, engine)?;
                return Ok(ranked_rows(&nearby));
            }
            (_, Measure::Signed) => model.signed_nearest_within(points, reach).on(engine).to_vec()?,
            (_, Measure::Side) => model.side_nearest_within(points, reach).on(engine).to_vec()?,
            _ => model.nearest_within(points, reach).on(engine).to_vec()?,
        }))
    }
}
