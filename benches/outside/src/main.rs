//! Ten different batch calls, to time their compilation and to try them on a small stack.

use abreast::prelude::*;

/// Long enough for the costlier calls to reach rayon's threads too.
const LEN: usize = 200_000;

fn main() -> Result<(), abreast::Error> {
    // A spawned thread has Rust's default stack of 2 MiB, which is less than the main thread's.
    std::thread::spawn(|| Backend::available().try_for_each(ten_calls)).join().expect("no call panics")
}

fn ten_calls(backend: Backend) -> Result<(), abreast::Error> {
    let engine = Engine::new().with_backend(backend)?;
    let points: Soa<Vec3> = (0..LEN).map(|i| Vec3::new(0.5, i as f32, 0.0)).collect();
    let wall = Segment3::new(Vec3::ZERO, Vec3::X);

    let distances = batch::point_segment(&points, wall).distance().on(engine).to_vec()?;
    assert_eq!(distances[7], 7.0);

    let walls: Soa<Segment3> = points.iter().map(|point| Segment3::new(point, point + Vec3::Z)).collect();
    let nearest = batch::point_segment(Vec3::new(0.5, 9.25, 0.0), &walls).distance().on(engine).argmin()?;
    assert_eq!(nearest, Some((9, 0.25)));

    let near = batch::point_segment(&points, wall).distance().less_than(2.5).on(engine).indices()?;
    assert_eq!(near, [0, 1, 2]);

    let feet = batch::point_segment(batch::gather(&points, &near), wall).point().on(engine).to_soa()?;
    assert_eq!(feet.get(2), Some(Vec3::new(0.5, 0.0, 0.0)));

    let rays: Soa<Ray3> = points.iter().map(|point| Ray3::new(point, -Vec3::Y)).collect();
    let mut times = vec![0.0; LEN];
    batch::ray_plane(&rays, Plane::new(Vec3::ZERO, Vec3::Y)).on(engine).write(&mut times)?;
    assert_eq!(times, distances);

    let mut velocities = vec![[1.0f32, -2.0, 0.0]; LEN];
    batch::update(&mut velocities, |velocity| batch::reflect(velocity, Vec3::Y).on(engine))?;
    assert_eq!(velocities[LEN - 1], [1.0, 2.0, 0.0]);

    batch::point_segment(batch::reflect(&points, Vec3::Y), wall).distance().on(engine).write(&mut times)?;
    assert_eq!(times, distances);

    let (poses, half_turn) = (vec![Quat::IDENTITY; LEN], Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    let turned = batch::slerp(&poses, half_turn, &distances).on(engine).to_vec()?;
    assert_eq!(turned[..2], [Quat::IDENTITY, half_turn]);

    let (x, y) = (vec![0.5; LEN], vec![3.0; LEN]);
    let (fixes, road) = (Columns::<DVec2>::new([&x, &y])?, DSegment2::new(DVec2::ZERO, DVec2::X));
    assert_eq!(batch::point_segment(fixes, road).t().on(engine).to_vec()?[0], 0.5);

    let balls = vec![("cue", Vec2::ONE); LEN];
    let bounced = batch::reflect(batch::field(&balls, |ball| ball.1), Vec2::X).on(engine).to_vec()?;
    assert_eq!(bounced[0], Vec2::new(-1.0, 1.0));

    println!("{backend}: ten calls gave the right answers");
    Ok(())
}
