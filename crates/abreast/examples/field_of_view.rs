//! Which intruders does a guard see, and how far must he turn to face the nearest?

use abreast::prelude::*;

fn main() -> Result<(), abreast::Error> {
    let intruders: Soa<Vec3> = (0..1000)
        .map(|i| {
            let (sin, cos) = (i as f32 * 2.4).sin_cos();
            Vec3::new(cos, 0.0, sin) * (3.0 + i as f32 * 0.05)
        })
        .collect();
    let (eye, forward) = (Vec3::new(0.0, 1.7, 0.0), -Vec3::Z);
    let view = Cone::new(eye, forward, 100f32.to_radians()).with_range(30.0);

    let seen = batch::in_cone(&intruders, view).indices()?;
    println!("{} of {} intruders are in view", seen.len(), intruders.len());

    let turns =
        batch::yaw_toward(eye, forward, batch::gather(&intruders, &seen), Vec3::Y).degrees().to_vec()?;
    if let Some((nearest, squared)) =
        jobs::nearest_point(eye, batch::gather(&intruders, &seen), Engine::new())?
    {
        println!(
            "the nearest is number {}, {:.1} m away, {:+.0} degrees to the left",
            seen[nearest],
            squared.sqrt(),
            turns[nearest]
        );
    }
    Ok(())
}
