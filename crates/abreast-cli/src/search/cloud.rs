//! Targets that are points.

use abreast::index::{Neighbor, Neighbors};
use abreast::prelude::*;
use abreast_geo::{Feature, Layer};
use abreast_io::{Features, Points, Space};
use anyhow::Result;

use super::numbers::Numbers;
use super::question::{self, Question, Search, row, vectors};
use crate::row::Row;

pub fn search(cloud: Points, features: &Features, question: Question) -> Result<Search> {
    question.measure.check(Some("a cloud of points has none"))?;
    let elements = Numbers::new(cloud.len(), |point| cloud.row(point) as u32);
    let features = Numbers::new(cloud.len(), |point| features.of(point));
    let search = match question.space {
        Space::LonLat => on_earth(&cloud, question),
        Space::Xy => plain::<DVec2>(cloud, question),
        _ => plain::<DVec3>(cloud, question),
    }?;
    Ok(Box::new(move |points, range| {
        let mut rows = search(points, range)?;
        for row in &mut rows {
            (row.element, row.feature) = (elements.of(row.element), features.of(row.element));
        }
        Ok(rows)
    }))
}

fn plain<V: PlainVector<Float = f64>>(cloud: Points, question: Question) -> Result<Search> {
    let Question { engine, reach, k, .. } = question;
    let vertices = vectors::<V>(&cloud, 0..cloud.len()).into_owned();
    drop(cloud);
    let index = PointIndex::from_points(vertices, engine)?;
    Ok(question::search(move |points: &[V]| {
        let Some(k) = k else {
            let found = index.nearest_within(points, reach).on(engine).to_vec()?;
            let mut rows = Vec::with_capacity(found.len());
            let found = found.iter().enumerate().filter(|(_, found)| found.is_some());
            rows.extend(found.map(|(point, found)| row(point, found.element, found.distance, found.point)));
            return Ok(rows);
        };
        let (mut lists, mut rows) = (Neighbors::new(), Vec::new());
        index.k_nearest_within(points, k, reach, &mut lists, engine)?;
        for (point, list) in lists.iter().enumerate() {
            rows.extend(list.iter().zip(0..).map(|(&Neighbor { element, distance, .. }, rank)| Row {
                rank,
                ..row(point, element, distance, index.elements()[element as usize])
            }));
        }
        Ok(rows)
    }))
}

fn on_earth(cloud: &Points, question: Question) -> Result<Search> {
    let features = cloud.coordinates().as_chunks::<2>().0.iter().copied().map(Feature::point);
    let layer = Layer::wgs84_on(features, question.edges, question.engine)?;
    Ok(question::search(move |points| question.ask_layer(&layer, points)))
}
