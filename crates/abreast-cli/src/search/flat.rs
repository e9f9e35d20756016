//! Searches in plain coordinates.

use abreast::index::Found;
use abreast::prelude::*;
use abreast_io::{Mesh, Points, Polylines};
use anyhow::Result;

use super::{Hit, Search, Settings};

pub fn mesh(mesh: Mesh, Settings { engine, reach, signed, .. }: Settings) -> Result<Search> {
    let (index, faces) = (MeshIndex::new(&mesh.vertices, &mesh.triangles)?, mesh.faces);
    Ok(search(move |points: &[DVec3]| {
        let found = if signed {
            index.signed_nearest_within(points, reach).on(engine).to_vec()?
        } else {
            index.nearest_within(points, reach).on(engine).to_vec()?
        };
        Ok(hits(found, |f| Hit::new(f.distance, f.point, faces[f.element as usize])))
    }))
}

pub fn lines<V: PlainVector<Float = f64>>(lines: &Polylines, settings: Settings) -> Result<Search> {
    let vertices = vectors::<V>(&lines.vertices);
    let index = SegmentIndex::<V>::from_polylines(lines.lines.iter().map(|line| &vertices[line.clone()]))?;
    Ok(search(move |points: &[V]| {
        let found = index.nearest_within(points, settings.reach).on(settings.engine).to_vec()?;
        Ok(hits(found, |f| Hit::new(f.distance, f.point, f.element)))
    }))
}

/// A signed search of polygons or, if the file declares none, of closed lines.
pub fn polygons(lines: &Polylines, settings: Settings) -> Result<Search> {
    let vertices = vectors::<DVec2>(&lines.vertices);
    let rings: Vec<_> = lines.lines.iter().map(|line| &vertices[line.clone()]).collect();
    let index = if lines.is_polygons() {
        PolygonIndex::from_polygons(lines.polygons.iter().map(|polygon| &rings[polygon.clone()]))?
    } else {
        PolygonIndex::new(rings)?
    };
    Ok(search(move |points: &[DVec2]| {
        let found = index.signed_nearest_within(points, settings.reach).on(settings.engine).to_vec()?;
        Ok(hits(found, |f| Hit::new(f.distance, f.point, f.element)))
    }))
}

pub fn cloud<V: PlainVector<Float = f64>>(cloud: &Points, settings: Settings) -> Result<Search> {
    let index = PointIndex::<V>::new(&vectors::<V>(cloud))?;
    Ok(search(move |points: &[V]| {
        let found = index.nearest_within(points, settings.reach).on(settings.engine).to_vec()?;
        Ok(hits(found, |f| Hit::new(f.distance, f.point, f.element)))
    }))
}

fn search<V: Vector<Float = f64>>(nearest: impl Fn(&[V]) -> Result<Vec<Hit>> + 'static) -> Search {
    Box::new(move |points| nearest(&vectors(points)))
}

/// The points as vectors, without any coordinate that `V` lacks.
fn vectors<V: Vector<Float = f64>>(points: &Points) -> Vec<V> {
    let rows = points.coordinates().chunks_exact(points.space().dimensions());
    rows.map(|row| V::from_fn(|axis| row[axis])).collect()
}

fn hits<R>(found: Vec<Found<R>>, hit: impl Fn(Found<R>) -> Hit) -> Vec<Hit> {
    found.into_iter().map(|found| if found.is_some() { hit(found) } else { Hit::MISS }).collect()
}
