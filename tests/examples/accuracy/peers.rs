//! The errors of glam and parry, in `f32` and 3D, before the same judges.

use abreast_tests::exact::Dd3;
use abreast_tests::harness::{Bound, Mode, Precision, Query};
use glam::{Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;
use parry3d::query::details::{closest_points_line_line, closest_points_segment_segment_with_locations_nD};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{Ball, HalfSpace, Segment, Triangle};
use rayon::prelude::*;

/// Gives the numbers of the first field that the query has a bound on.
type Call = fn(&[f32]) -> Vec<f32>;

/// The vectors at the start of a row.
fn take<V: From<[f32; 3]>, const N: usize>(row: &[f32]) -> [V; N] {
    std::array::from_fn(|at| V::from([row[3 * at], row[3 * at + 1], row[3 * at + 2]]))
}

fn glam_call(query: &str) -> Option<Call> {
    fn on_pair<const N: usize>(row: &[f32], call: fn(Vec3, Vec3) -> [f32; N]) -> Vec<f32> {
        let [a, b] = take(row);
        call(a, b).into()
    }

    Some(match query {
        "length" => |row| vec![Vec3::from_slice(row).length()],
        "normalize" => |row| Vec3::from_slice(row).normalize_or_zero().to_array().into(),
        "distance" => |row| on_pair(row, |a, b| [a.distance(b)]),
        "project" => |row| on_pair(row, |a, b| a.project_onto(b).into()),
        "reject" => |row| on_pair(row, |a, b| a.reject_from(b).into()),
        "reflect" => |row| on_pair(row, |a, b| a.reflect(b.normalize_or_zero()).into()),
        "angle" => |row| on_pair(row, |a, b| [a.angle_between(b)]),
        "slerp" => |row| {
            let (from, to) = (Quat::from_slice(row), Quat::from_slice(&row[4..]));
            from.slerp(to, row[8].clamp(0.0, 1.0)).to_array().into()
        },
        _ => return None,
    })
}

fn parry_call(query: &str) -> Option<Call> {
    fn cast(shape: impl RayCast, origin: Vector, direction: Vector) -> Vec<f32> {
        vec![shape.cast_local_ray(&Ray::new(origin, direction), f32::MAX, true).unwrap_or(f32::INFINITY)]
    }

    Some(match query {
        "point_segment" => |row| {
            let [point, a, b] = take(row);
            vec![Segment::new(a, b).distance_to_local_point(point, true)]
        },
        "point_plane" => |row| {
            let [point, anchor, normal]: [Vector; 3] = take(row);
            vec![HalfSpace::new(normal.normalize_or_zero()).distance_to_local_point(point - anchor, false)]
        },
        "point_triangle" => |row| {
            let [point, a, b, c] = take(row);
            vec![Triangle::new(a, b, c).distance_to_local_point(point, true)]
        },
        "point_aabb" => |row| {
            let [point, min, max] = take(row);
            vec![Aabb::new(min, max).distance_to_local_point(point, true)]
        },
        "point_sphere" => |row| {
            let [point, center]: [Vector; 2] = take(row);
            vec![Ball::new(row[6]).distance_to_local_point(point - center, true)]
        },
        "line_line" => |row| {
            let [a, along_a, b, along_b]: [Vector; 4] = take(row);
            let (on_a, on_b) = closest_points_line_line(Vector::ZERO, along_a, b - a, along_b);
            vec![on_a.distance(on_b)]
        },
        "segment_segment" => |row| {
            let [a, b, c, d] = take(row);
            let (on_a, on_b) = closest_points_segment_segment_with_locations_nD((&a, &b), (&c, &d));
            vec![Segment::new(a, b).point_at(&on_a).distance(Segment::new(c, d).point_at(&on_b))]
        },
        "ray_sphere" => |row| {
            let [origin, direction, center]: [Vector; 3] = take(row);
            cast(Ball::new(row[9]), origin - center, direction)
        },
        "ray_aabb" => |row| {
            let [origin, direction, min, max] = take(row);
            cast(Aabb::new(min, max), origin, direction)
        },
        "ray_triangle" => |row| {
            let [origin, direction, a, b, c] = take(row);
            cast(Triangle::new(a, b, c), origin, direction)
        },
        _ => return None,
    })
}

/// On the inputs of ordinary size, a peer's error against the first of the query's bounds: the worst of its finite errors, and
/// the share of all its answers that are beyond the bound.
pub fn errors(peer: &str, query: &Query, bounds: &[Bound]) -> String {
    let call = if peer == "glam" { glam_call(query.name()) } else { parry_call(query.name()) };
    let form = query.forms().iter().find(|form| (form.precision, form.dimensions) == (Precision::F32, 3));
    let (Some(call), Some(form)) = (call, form) else { return String::new() };

    let judge = |mut rows: Vec<Vec<f64>>| {
        rows.retain(|row| row.chunks_exact(3).all(|vector| (1e-3..1e4).contains(&Dd3::new(vector).size())));
        let mut answers = (form.run)(&rows, Mode::Single);
        for (at, row) in rows.iter().enumerate() {
            let theirs = call(&row.iter().map(|&x| x as f32).collect::<Vec<_>>());
            answers.replace(at, bounds[0].0, &theirs.into_iter().map(f64::from).collect::<Vec<_>>());
        }
        query.judge(form, &rows, &answers).into_iter().map(|findings| {
            // The other findings would compare the peer's field with our own.
            let counts = |bound: Bound| {
                bound == bounds[0] || bound.0.starts_with("a clear") || bound.0.ends_with("NaN")
            };
            findings
                .iter()
                .filter(|finding| counts(finding.bound))
                .map(|finding| finding.error)
                .fold(0.0, f64::max)
        })
    };
    let errors: Vec<_> = super::chunks(query, form).flat_map_iter(judge).collect();
    let worst = errors.iter().copied().filter(|error| error.is_finite()).fold(0.0, f64::max);
    let beyond = errors.iter().filter(|&&error| error > bounds[0].1).count();
    format!("{} ({:.1}%)", super::figure(worst), 100.0 * beyond as f64 / errors.len() as f64)
}
