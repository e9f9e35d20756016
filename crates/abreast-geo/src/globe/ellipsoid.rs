//! The WGS84 ellipsoid, and three ways to name a point of it.
//!
//! | Name | Is |
//! |---|---|
//! | position | Longitude and latitude, in degrees |
//! | place | A unit vector: the ellipsoid scaled to a sphere, on which the latitude is the reduced one |
//! | point in space | Metres from the Earth's centre, with z to the north pole and x to longitude 0 |

use std::f64::consts::PI;

use abreast::prelude::*;

pub const FLATTENING: f64 = 1.0 / 298.257_223_563;
pub const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);
pub const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
pub const POLAR_RADIUS: f64 = EQUATORIAL_RADIUS * (1.0 - FLATTENING);

/// The least and greatest radii of curvature: along a meridian at the equator, and at a pole.
pub const TIGHTEST_RADIUS: f64 = POLAR_RADIUS * POLAR_RADIUS / EQUATORIAL_RADIUS;
const WIDEST_RADIUS: f64 = EQUATORIAL_RADIUS * EQUATORIAL_RADIUS / POLAR_RADIUS;

/// It covers the error of a distance, in metres.
pub const ROUNDING: f64 = 2e-6;

/// All positions.
pub const EARTH: DAabb2 = Aabb::new(DVec2::new(-360.0, -90.0), DVec2::new(360.0, 90.0));

/// All positions that [`on_map`] gives.
pub const MAP: DAabb2 = Aabb::new(DVec2::new(-180.0, -90.0), DVec2::new(180.0, 90.0));

const RADII: DVec3 = DVec3::new(EQUATORIAL_RADIUS, EQUATORIAL_RADIUS, POLAR_RADIUS);

#[cfg_attr(optimized, inline(always))]
pub fn is_on_earth<F: Float>(position: Vector2<F>) -> F::Mask {
    position.x.abs().less_eq(F::constant(360.0)) & position.y.abs().less_eq(F::constant(90.0))
}

/// The same meridian, from -180 to 180. It is exact up to 720.
pub fn wrap(lon: f64) -> f64 {
    if lon.abs() <= 180.0 { lon } else { lon - 360.0 * Float::round_ties_even(lon / 360.0) }
}

/// The position with one name, -180, for the antimeridian. It is NaN if it is not on the Earth.
pub fn on_map(position: DVec2) -> DVec2 {
    match wrap(position.x) {
        _ if !is_on_earth(position) => DVec2::splat(f64::NAN),
        180.0 => DVec2::new(-180.0, position.y),
        lon => DVec2::new(lon, position.y),
    }
}

/// The place at a position. All names of the poles and of the antimeridian give the same one.
#[cfg_attr(optimized, inline(always))]
pub fn place<F: Float>(position: Vector2<F>) -> Vector3<F> {
    let ((sin_lon, cos_lon), (sin_lat, cos_lat)) = (sin_cos(position.x), sin_cos(position.y));
    let rise = sin_lat * F::constant(1.0 - FLATTENING);
    let length = (cos_lat * cos_lat + rise * rise).sqrt();
    let run = cos_lat / length;
    Vector3::new(run * cos_lon, run * sin_lon, rise / length)
}

/// The sine and cosine of degrees. Quarter turns are taken off exactly.
#[cfg_attr(optimized, inline(always))]
fn sin_cos<F: Float>(degrees: F) -> (F, F) {
    let half_turns = (degrees * F::constant(1.0 / 180.0)).round_ties_even();
    let rest = degrees - half_turns * F::constant(180.0);
    let is_steep = rest.abs().greater(F::constant(45.0));
    let small = F::select(is_steep, F::constant(90.0) - rest.abs(), rest.abs());
    let (sin, cos) = (small * F::constant(PI / 180.0)).sin_cos();
    let sign = F::select(half_turns.abs().equals(F::one()), -F::one(), F::one());
    (F::select(is_steep, cos, sin).times_sign(rest) * sign, F::select(is_steep, sin, cos) * sign)
}

pub fn position(place: DVec3) -> DVec2 {
    let run = place.truncate().length() * (1.0 - FLATTENING);
    DVec2::new(Float::atan2(place.y, place.x), Float::atan2(place.z, run)) * (180.0 / PI)
}

/// The point in space at a place, or the vector in space for a change of place.
pub fn in_space(place: DVec3) -> DVec3 {
    DVec3::new(place.x * RADII.x, place.y * RADII.y, place.z * RADII.z)
}

pub fn from_space(point: DVec3) -> DVec3 {
    DVec3::new(point.x * (1.0 / RADII.x), point.y * (1.0 / RADII.y), point.z * (1.0 / RADII.z))
}

/// No two points within `distance` over the surface are further apart than this in space.
pub fn longest_chord(distance: f64) -> f64 {
    let square = distance * distance * (1.0 / (WIDEST_RADIUS * WIDEST_RADIUS));
    distance * (1.0 - square * (1.0 / 24.0 - square * (1.0 / 1920.0))) + ROUNDING
}

/// No two points that are `chord` apart in space are nearer than this over the surface.
pub fn shortest_arc(chord: f64) -> f64 {
    let square = chord * chord * (1.0 / (WIDEST_RADIUS * WIDEST_RADIUS));
    chord * (1.0 + square * (1.0 / 24.0 + square * (3.0 / 640.0 + square * (5.0 / 7168.0)))) - ROUNDING
}

/// No two points within `chord` in space are further apart than this over the surface.
pub fn longest_arc(chord: f64) -> f64 {
    let square = chord * chord * (1.0 / (TIGHTEST_RADIUS * TIGHTEST_RADIUS));
    if square > 1.0 { f64::INFINITY } else { chord * (1.0 + square * (1.0 / 24.0 + square * (1.0 / 150.0))) }
}
