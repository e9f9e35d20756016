//! Searches in plain coordinates.

use abreast::index::{Found, MeshIndex, PointIndex, PolygonIndex, SegmentIndex};
use abreast::prelude::*;
use abreast_io::{Mesh, Points, Polylines};
use anyhow::Result;

use super::{Hit, Search, Settings};

pub fn mesh(mesh: Mesh, Settings { engine, reach, signed, .. }: Settings) -> Result<Search> {
    let (index, faces) = (MeshIndex::new(&mesh.vertices, &mesh.triangles)?, mesh.faces);
    Ok(search(move |points: &[DVec3]| {
        let found = index.nearest_within(points, reach).on(engine).to_vec()?;
        let mut hits = hits(found, |f| Hit::new(f.distance, f.point, faces[f.element as usize]));
        if signed {
            sign(&mut hits, points, |points| index.contains(points).on(engine).to_vec())?;
        }
        Ok(hits)
    }))
}

pub fn lines<V: PlainVector<Float = f64>>(lines: &Polylines, settings: Settings) -> Result<Search> {
    let vertices = vectors::<V>(&lines.vertices);
    let index = SegmentIndex::<V>::from_polylines(lines.lines.iter().map(|line| &vertices[line.clone()]))?;
    Ok(search(move |points| nearest_segments(&index, points, settings)))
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
    Ok(search(move |points| {
        let mut hits = nearest_segments(&index, points, settings)?;
        sign(&mut hits, points, |points| index.contains(points).on(settings.engine).to_vec())?;
        Ok(hits)
    }))
}

pub fn cloud<V: PlainVector<Float = f64>>(cloud: &Points, settings: Settings) -> Result<Search> {
    let index = PointIndex::<V>::new(&vectors::<V>(cloud))?;
    Ok(search(move |points: &[V]| {
        let found = index.nearest_within(points, settings.reach).on(settings.engine).to_vec()?;
        Ok(hits(found, |f| Hit::new(f.distance, f.point, f.element)))
    }))
}

fn nearest_segments<V: PlainVector<Float = f64>>(
    index: &SegmentIndex<V>,
    points: &[V],
    settings: Settings,
) -> Result<Vec<Hit>> {
    let found = index.nearest_within(points, settings.reach).on(settings.engine).to_vec()?;
    Ok(hits(found, |f| Hit::new(f.distance, f.point, f.element)))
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

/// Signs the hits. Points that have none are spared the test.
fn sign<V: Copy>(
    hits: &mut [Hit],
    points: &[V],
    contains: impl FnOnce(&[V]) -> Result<Vec<bool>, abreast::Error>,
) -> Result<()> {
    let near: Vec<_> = points.iter().zip(&*hits).filter(|(_, hit)| hit.is_found()).map(|(&p, _)| p).collect();
    for (hit, is_inside) in hits.iter_mut().filter(|hit| hit.is_found()).zip(contains(&near)?) {
        *hit = hit.signed(is_inside);
    }
    Ok(())
}
