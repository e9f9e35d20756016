//! Ordinary scenes in which boxes say little.

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, one_thread, sized};

use super::mesh::{ours, parry_distance, parry_mesh};
use super::scene::{Mesh, mostly_agree};

pub fn run(bench: &mut Bench) {
    bench.job("sheet_far", |job| above_a_sheet(job, 3.0, sized(20_000), Peer::new("parry").target(1.0)));
    bench.job("sheet_very_far", |job| above_a_sheet(job, 100.0, sized(1000), Peer::new("parry")));
    bench.job("segments_diagonal", |job| among_diagonals(job, |_| Vec3::ONE));
    bench.job("segments_crossing", |job| {
        among_diagonals(job, |random| Vec3::from_fn(|_| random.number().signum()));
    });
}

/// Points at about `height` above a flat unit square of 320,000 triangles.
fn above_a_sheet(job: &mut Job, height: f32, len: usize, peer: Peer) {
    let sheet = Mesh::sheet(320_000, |_, _| 0.0);
    let points = Random::new(10).many(len, |random| {
        Vec3::new(random.fraction(), random.fraction(), height * (1.0 + 0.1 * random.number()))
    });

    let parry = parry_mesh(&sheet);
    let mut theirs = Side::new(vec![0.0; len], |out| {
        out.iter_mut().zip(&points).for_each(|(out, &point)| *out = parry_distance(&parry, point));
    });
    job.race(peer, len, &mut ours(&sheet.index, &points, one_thread()), &mut theirs, |ours, theirs| {
        mostly_agree(ours, theirs.iter().copied(), 1e-5 * height, 0.0)
    });
}

/// Points among 100,000 segments, each about as long as the scene is wide and near to a `diagonal`. The peer
/// is our own batch over all of them, since a tree of plain boxes takes a hundred times as long.
fn among_diagonals(job: &mut Job, diagonal: fn(&mut Random) -> Vec3) {
    let mut random = Random::new(11);
    let segments = random.many(sized(100_000), |random| {
        let (middle, half) = (random.vector() * 0.5, diagonal(random) * 0.5 + random.vector() * 0.01);
        Segment::new(middle - half, middle + half)
    });
    let points = random.many(sized(1000), |random| random.vector() * 0.5);
    let index = SegmentIndex::new(&segments).unwrap();
    let columns: Soa<Segment3> = segments.iter().copied().collect();

    let mut ours = Side::new(vec![0.0; points.len()], |out| {
        index.nearest(&points).distance().on(one_thread()).write(out).unwrap();
    });
    let mut every = Side::new(vec![0.0; points.len()], |out| {
        for (out, &point) in out.iter_mut().zip(&points) {
            let squares =
                batch::point_segment(point, &columns).distance_squared().on(one_thread()).to_vec().unwrap();
            // Squares order as their bits do, and the compiler vectorises a minimum of integers.
            *out = f32::from_bits(squares.iter().map(|square| square.to_bits()).min().unwrap()).sqrt();
        }
    });
    job.race(Peer::new("brute_force").target(5.0), points.len(), &mut ours, &mut every, |ours, every| {
        mostly_agree(ours, every.iter().copied(), 0.0, 0.0)
    });
}
