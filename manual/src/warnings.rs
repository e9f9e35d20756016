//! Mistakes that compile with a warning. Each comment is a part of the message for the line below it.

use abreast::prelude::*;

/// Throws results away.
pub fn unused(points: &Soa<Vec3>, mesh: &MeshIndex, rotation: Quat, out: &mut [f32]) {
    // does nothing until a sink
    batch::reflect(points, Vec3::X);
    // does nothing until a sink
    mesh.nearest(points).distance();
    // `Result` that must be used
    batch::length(points).write(out);
    // leaves the old one as it is
    rotation.normalize();
    // leaves the old one as it is
    rotation.xyz().normalize();
}
