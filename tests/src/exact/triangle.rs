//! Triangles.

use super::{Dd, Dd3, Linear, Reach};

/// The point of a filled triangle that is closest to `point`: its foot on the face if that is inside
/// all three sides, and otherwise the best of the sides.
pub fn closest_on_triangle(point: Dd3, [a, b, c]: [Dd3; 3]) -> Dd3 {
    let sides = [[a, b], [b, c], [c, a]].map(|ends| Linear::new(Reach::Segment, ends.map(|end| end - point)));
    let normal = sides[0].direction.cross(sides[1].direction).unit();
    if sides.iter().all(|side| side.origin.cross(side.direction).dot(normal) > Dd::ZERO) {
        return point + sides[0].origin.along(normal);
    }
    let ways = sides.map(|side| side.at(side.closest(Dd3::ZERO)));
    // Subtracting the two squared lengths would lose the difference between nearly equal ways.
    let shorter = |a: Dd3, b: Dd3| if (a - b).dot(a + b) > Dd::ZERO { b } else { a };
    point + shorter(shorter(ways[0], ways[1]), ways[2])
}
