//! A character controller: a crowd of capsules that fall, walk and slide along what they meet.

use abreast::prelude::*;

/// The gap that a walker keeps. A shape that touches at the start of its motion gets nowhere.
const SKIN: f32 = 0.01;
const RADIUS: f32 = 0.5;

fn body(feet: Vec3) -> Capsule3 {
    Capsule::new(Segment::new(feet + Vec3::Y * RADIUS, feet + Vec3::Y * 1.3), RADIUS)
}

/// Moves each walker as far as it can go. What is left of its motion runs along the surface that stopped it.
fn move_and_slide(
    level: &MeshIndex,
    walkers: &mut [Vec3],
    mut motions: Vec<Vec3>,
) -> Result<(), abreast::Error> {
    // A floor and two walls can stop a walker in turn.
    for _ in 0..3 {
        let bodies: Vec<_> = walkers.iter().map(|&feet| body(feet)).collect();
        let touches = level.first_touch(&bodies, &motions).to_vec()?;
        for ((feet, motion), touch) in walkers.iter_mut().zip(&mut motions).zip(touches) {
            if touch.is_some() {
                *feet += *motion * touch.t + touch.normal * SKIN;
                *motion *= 1.0 - touch.t;
                *motion -= touch.normal * motion.dot(touch.normal).min(0.0);
            } else {
                *feet += std::mem::take(motion);
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), abreast::Error> {
    // A floor, and a wall at x = 5.
    let floor = [[-20.0f32, 0.0, -20.0], [-20.0, 0.0, 20.0], [5.0, 0.0, 20.0], [5.0, 0.0, -20.0]];
    let vertices = [&floor[..], &[[5.0, 4.0, 20.0], [5.0, 4.0, -20.0]]].concat();
    let level = MeshIndex::new(&vertices, &[[0, 1, 2], [0, 2, 3], [3, 2, 4], [3, 4, 5]])?;

    let mut walkers: Vec<_> = (0..20).map(|n| Vec3::new(n as f32 * 0.2, 1.0, 0.0)).collect();
    for _ in 0..40 {
        let motions = vec![Vec3::new(0.2, -0.1, 0.1); walkers.len()];
        move_and_slide(&level, &mut walkers, motions)?;
    }
    println!("the first walker ends at {:?}", walkers[0]);

    // Each stands on the floor at the wall, and has lost none of its way along it.
    assert!(walkers.iter().all(|feet| feet.distance(Vec3::new(5.0 - RADIUS, 0.0, 4.0)) < 3.0 * SKIN));
    let bodies: Vec<_> = walkers.iter().map(|&feet| body(feet)).collect();
    assert!(!level.nearest_to(&bodies).separation().less_than(0.0).any()?);
    Ok(())
}
