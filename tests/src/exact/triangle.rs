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

/// The distance between two filled triangles: 0 if a side of one passes through the other, and otherwise
/// the least from a corner to the other triangle, or from side to side.
pub fn triangle_distance(first: [Dd3; 3], second: [Dd3; 3]) -> Dd {
    let sides = |[a, b, c]: [Dd3; 3]| [[a, b], [b, c], [c, a]];
    let to_face =
        |point: Dd3, face: [Dd3; 3]| (closest_on_triangle(Dd3::ZERO, face.map(|at| at - point))).length();
    let mut least = to_face(first[0], second);
    for (own, face) in [(first, second), (second, first)] {
        let normal = (face[1] - face[0]).cross(face[2] - face[0]).unit();
        for [start, end] in sides(own) {
            least = least.min(to_face(start, face));
            let [from, to] = [start, end].map(|point| (point - face[0]).dot(normal));
            if (from > Dd::ZERO) != (to > Dd::ZERO) {
                let share = from / (from - to);
                least = least.min(to_face((end - start) * share, face.map(|at| at - start)));
            }
        }
    }
    let segment = |ends| Linear::new(Reach::Segment, ends);
    let pairs =
        sides(first).into_iter().flat_map(|a| sides(second).map(|b| segment(a).closest_pair(segment(b)).0));
    pairs.fold(least, Dd::min)
}
