//! Distances to the world's coastline, in plain degrees, against parry.

use abreast::index::SegmentIndex;
use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, data_file, one_thread, sized};
use abreast_io::{Options, Target};
use parry2d::math::Vector as ParryVector;
use parry2d::query::PointQuery;
use parry2d::shape::Polyline;

use super::QUERIES;
use super::scene::mostly_agree;

struct Coast {
    vertices: Vec<[f32; 2]>,
    segments: Vec<[u32; 2]>,
}

pub fn run(bench: &mut Bench) {
    let coast = std::cell::LazyCell::new(load);
    bench.job("coast_near", |job| {
        race(job, &coast, |random| {
            let vertex = Vec2::from(coast.vertices[random.index(coast.vertices.len()) as usize]);
            vertex + random.vector().truncate().normalize() * (0.5 * random.fraction())
        });
    });
    bench.job("coast_far", |job| {
        race(job, &coast, |random| random.vector().truncate() * Vec2::new(180.0, 90.0));
    });
}

fn load() -> Coast {
    let file = data_file("data/ne_50m_coastline.geojson");
    if let Some(Target::Polylines(lines)) =
        file.map(|path| Target::open(path, &Options::new().with_planar(true)).unwrap())
    {
        return Coast {
            vertices: lines.vertices.coordinates().chunks(2).map(|xy| [xy[0] as f32, xy[1] as f32]).collect(),
            segments: lines.segments().map(|ends| ends.map(|end| end as u32)).collect(),
        };
    }
    // Random walks of 600 steps.
    let (mut random, mut at) = (Random::new(3), Vec2::ZERO);
    let vertices = (0..60_000).map(|step| {
        let jump = random.vector().truncate();
        at = if step % 600 == 0 { jump * Vec2::new(170.0, 80.0) } else { at + jump * 0.3 };
        at.to_array()
    });
    Coast {
        vertices: vertices.collect(),
        segments: (0..60_000).filter(|end| end % 600 != 0).map(|end| [end - 1, end]).collect(),
    }
}

fn race(job: &mut Job, coast: &Coast, point: impl FnMut(&mut Random) -> Vec2) {
    let points = Random::new(4).many(sized(QUERIES), point);
    let segments: Vec<_> =
        coast.segments.iter().map(|ends| ends.map(|end| coast.vertices[end as usize])).collect();
    let index = SegmentIndex::new(&segments).unwrap();
    let polyline = Polyline::new(
        coast.vertices.iter().map(|&vertex| vertex.into()).collect(),
        Some(coast.segments.clone()),
    );

    let mut ours = Side::new(vec![0.0; sized(QUERIES)], |out| {
        index.nearest(&points).distance().on(one_thread()).write(out).unwrap();
    });
    let mut parry = Side::new(vec![0.0; sized(QUERIES)], |out| {
        for (out, point) in out.iter_mut().zip(&points) {
            let point = ParryVector::from(point.to_array());
            *out = polyline.project_local_point(point, false).point.distance(point);
        }
    });
    job.race(Peer::new("parry").target(4.0), sized(QUERIES), &mut ours, &mut parry, |ours, parry| {
        mostly_agree(ours, parry.iter().copied(), 1e-4, 0.0)
    });
}
