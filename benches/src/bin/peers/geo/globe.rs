//! What metres on WGS84 cost: beside plain degrees, and on input that defeats a search by chords.

use std::cell::LazyCell;

use abreast::index::Found;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, one_thread, sized};
use abreast_geo::{Edges, Feature, Layer, OnFeature};
use geographiclib_rs::{Geodesic, InverseGeodesic};

use super::map::{self, Line};

pub fn run(bench: &mut Bench) {
    let coast = LazyCell::new(map::coast);
    let layer =
        |lines: &[Line], edges| Layer::wgs84(lines.iter().cloned().map(Feature::line), edges).unwrap();
    let on_earth = LazyCell::new(|| layer(&coast, Edges::Straight));
    let near_coast = |count| {
        let vertices = coast.concat();
        Random::new(4).many(sized(count), |random| {
            let vertex = vertices[random.index(vertices.len()) as usize];
            moved(vertex, 0.35, random)
        })
    };
    let worldwide = |count| Random::new(5).many(sized(count), map::anywhere);

    for name in ["coast_wgs84", "coast_wgs84_far"] {
        bench.job(name, |job| {
            let points = if name == "coast_wgs84" { near_coast(1_000_000) } else { worldwide(1_000_000) };
            let planar = Layer::planar(coast.iter().cloned().map(Feature::line)).unwrap();
            let (mut ours, mut planar) = (nearest(&on_earth, &points), nearest(&planar, &points));
            job.race(
                Peer::new("planar").target(0.33),
                points.len(),
                &mut ours,
                &mut planar,
                |ours, planar| check(&points, ours, |row| vec![planar[row].point.to_array()]),
            );
        });
    }

    let cliff = |job: &mut Job, track: Line, points: Line| {
        let (target, usual_points) =
            (layer(std::slice::from_ref(&track), Edges::Geodesic), near_coast(50_000));
        let (mut ours, mut usual) = (nearest(&target, &points), nearest(&on_earth, &usual_points));
        job.race(Peer::new("usual").target(0.05), points.len(), &mut ours, &mut usual, |ours, _| {
            check(&points, ours, |_| track.iter().step_by(track.len() / 20).copied().collect())
        });
    };
    let around = |center| Random::new(6).many(sized(50_000), |random| moved(center, 0.5, random));
    let track = || {
        let fix = |step: f64| [14.0 + step * 1e-5, 46.0 + step * 5e-6 + 0.01 * (step * 1e-3).sin()];
        (0..sized(100_000)).map(|step| fix(step as f64)).collect()
    };
    bench.job("repeated_fix", |job| cliff(job, vec![[14.0, 46.0]; sized(100_000)], around([14.0, 46.0])));
    bench.job("antipode", |job| cliff(job, track(), around([-165.5, -46.25])));
    bench.job("far_track", |job| cliff(job, track(), worldwide(50_000)));
    bench.job("far_line", |job| {
        let line = (0..=20).map(|step| [f64::from(step) * 3.0, f64::from(step) * 2.0]);
        cliff(job, line.collect(), worldwide(50_000));
    });
}

fn moved([lon, lat]: [f64; 2], most: f64, random: &mut Random) -> [f64; 2] {
    [lon + most * f64::from(random.number()), (lat + most * f64::from(random.number())).clamp(-90.0, 90.0)]
}

fn nearest<'a>(layer: &'a Layer, points: &'a Line) -> Side<'a, Vec<Found<OnFeature>>> {
    Side::new(Vec::new(), move |out| *out = layer.nearest(points).on(one_thread()).to_vec().unwrap())
}

/// By GeographicLib, on a sample: each distance is that to its point, and no rival point of the target is nearer.
fn check(points: &Line, found: &[Found<OnFeature>], rivals: impl Fn(usize) -> Line) -> Verdict {
    let wgs84 = Geodesic::wgs84();
    for row in (0..points.len()).step_by(50) {
        let ([lon, lat], distance) = (points[row], found[row].distance);
        let metres = |[x, y]: [f64; 2]| -> f64 { wgs84.inverse(lat, lon, y, x) };
        let is_right = (metres(found[row].point.to_array()) - distance).abs() < 1e-6;
        if !is_right || rivals(row).into_iter().any(|rival| metres(rival) < distance - 1e-6) {
            return Err(format!("{distance} m from {lon}, {lat} is not the least"));
        }
    }
    Ok(())
}
