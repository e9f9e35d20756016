//! Places and geodesics on the WGS84 ellipsoid. Angles are in degrees and lengths in metres.
//!
//! Searches run on straight chords through the Earth. The nearest by chord need not be the nearest over
//! the surface, since the surface bends more to the north than to the east. So this module also gives the
//! bounds that tell which other chords to try.

mod arc;
mod regions;

use std::sync::LazyLock;

use abreast::math::DVec3;
use geographiclib_rs::{DirectGeodesic, Geodesic, InverseGeodesic};

pub use self::arc::{Arc, Rivals};
pub use self::regions::Regions;

static WGS84: LazyLock<Geodesic> = LazyLock::new(Geodesic::wgs84);

const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const POLAR_RADIUS: f64 = EQUATORIAL_RADIUS * (1.0 - 1.0 / 298.257_223_563);

/// The least and greatest radii of curvature: along a meridian at the equator, and at a pole.
const TIGHTEST_RADIUS: f64 = POLAR_RADIUS * POLAR_RADIUS / EQUATORIAL_RADIUS;
const WIDEST_RADIUS: f64 = EQUATORIAL_RADIUS * EQUATORIAL_RADIUS / POLAR_RADIUS;

/// It covers the rounding of Earth-centred coordinates (1 nm) and of geodesics (15 nm).
const ROUNDING: f64 = 1e-7;

/// A point on the ellipsoid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// From -180 to 180.
    pub lon: f64,
    pub lat: f64,
    /// From the Earth's centre, with z to the north pole and x to longitude 0.
    pub position: DVec3,
}

/// The shortest way between two places.
struct Course {
    length: f64,
    /// Clockwise from north, on leaving and on arriving.
    headings: [f64; 2],
}

impl Place {
    /// The longitude may be from -360 to 360.
    pub fn new([lon, lat]: [f64; 2]) -> Self {
        let lon = if lon.abs() > 180.0 { lon - 360f64.copysign(lon) } else { lon };
        let (up, squash) = (up(lon, lat), (POLAR_RADIUS / EQUATORIAL_RADIUS).powi(2));
        let radius = EQUATORIAL_RADIUS / (1.0 - (1.0 - squash) * up.z * up.z).sqrt();
        Self { lon, lat, position: DVec3::new(up.x, up.y, up.z * squash) * radius }
    }

    fn course_to(self, other: Self) -> Course {
        let (length, leaving, arriving, _) = WGS84.inverse(self.lat, self.lon, other.lat, other.lon);
        Course { length, headings: [leaving, arriving] }
    }

    /// Where a geodesic from here leads, and its heading there.
    fn travel(self, heading: f64, length: f64) -> (Self, f64) {
        let (lat, lon, heading) = WGS84.direct(self.lat, self.lon, heading, length);
        (Self::new([lon, lat]), heading)
    }

    /// The unit vectors straight up, and level along `heading`.
    fn frame(self, heading: f64) -> (DVec3, DVec3) {
        let (up, east) = (up(self.lon, self.lat), up(self.lon + 90.0, 0.0));
        let (sin, cos) = heading.to_radians().sin_cos();
        (up, east * sin + up.cross(east) * cos)
    }
}

fn up(lon: f64, lat: f64) -> DVec3 {
    let ((sin_lon, cos_lon), (sin_lat, cos_lat)) = (lon.to_radians().sin_cos(), lat.to_radians().sin_cos());
    DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat)
}

/// No two places within `distance` over the surface are further apart than this in a straight line.
pub fn longest_chord(distance: f64) -> f64 {
    let half_angle = (distance / (2.0 * WIDEST_RADIUS)).min(std::f64::consts::FRAC_PI_2);
    2.0 * WIDEST_RADIUS * half_angle.sin() + ROUNDING
}

#[cfg(test)]
mod tests {
    use abreast::math::Vector;

    use super::*;

    pub fn anywhere(random: &mut fastrand::Rng) -> Place {
        Place::new([random.f64() * 360.0 - 180.0, random.f64() * 180.0 - 90.0])
    }

    #[test]
    fn no_chord_is_longer_than_its_bound() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let (start, length) = (anywhere(&mut random), 2e7 * random.f64().powi(4));
            let (end, _) = start.travel(random.f64() * 360.0, length);
            assert!((end.position - start.position).length() <= longest_chord(start.course_to(end).length));
        }
    }
}
