//! Tumbles bodies over terrain, shoots at them, and writes it all as an animated SVG.
//!
//! ```sh
//! cargo run --release -p abreast-physics --example tumble > tumble.svg
//! ```

mod film;

use std::error::Error;
use std::f32::consts::TAU;
use std::io::{self, Write};
use std::time::Duration;

use abreast_physics::prelude::*;

use film::Film;

const SIZE: Vec2 = Vec2::new(16.0, 10.0);
const FRAME: Duration = Duration::from_millis(50);
const FRAMES: usize = 180;
const COLORS: [&str; 5] = ["#e9a23b", "#3f9b8f", "#5b84c4", "#9a77b8", "#d9735b"];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, mut film) = (World::new(), Film::new(SIZE, FRAME));
    world.enclose(Aabb::new(Vec2::ZERO, SIZE))?;

    let ramp = [[0.0, 6.6], [1.5, 5.6], [3.0, 5.1], [4.5, 4.3], [6.0, 4.0]].map(Vec2::from);
    world.add(Body::polyline(&ramp).with_friction(0.1))?;
    film.line(&ramp);

    let hills = [Sphere::new(Vec2::new(15.5, 0.0), 4.0), Sphere::new(Vec2::new(11.5, -0.8), 2.4)];
    world.add(Body::field(Field::sphere(hills[0])?.union(Field::sphere(hills[1])?)))?;
    hills.into_iter().for_each(|hill| film.hill(hill));

    let paddle = Convex::capsule(Vec2::X * -1.3, Vec2::X * 1.3, 0.14)?;
    let body = world.add(Body::kinematic(paddle).at(Vec2::new(7.3, 1.7)).with_spin(2.0))?;
    film.follow(&world, body, "#39424e");

    let shapes = shapes()?;
    for at in 0..42_u8 {
        let kind = usize::from(at) % shapes.len();
        let place = Vec2::new(1.0 + 1.07 * f32::from(at % 14), 7.2 + 1.05 * f32::from(at / 14));
        let body = Body::dynamic(shapes[kind].clone()).at(place).with_angle(at.into()).with_restitution(0.3);
        let body = world.add(body)?;
        film.follow(&world, body, COLORS[kind]);
    }

    let (bullet, mut clock) = (Convex::sphere(0.09)?, Clock::default());
    for frame in 0..FRAMES {
        if [80, 100, 120, 140].contains(&frame) {
            let body = Body::dynamic(bullet.clone()).at(Vec2::new(0.3, 3.5)).with_mass(0.15);
            let body = world.add(body.with_velocity(Vec2::new(80.0, -45.0)))?;
            film.follow(&world, body, "#d1182b");
        }
        film.shoot(&world);
        for _ in 0..clock.advance(FRAME) {
            world.step(clock.step())?;
        }
    }
    Ok(write!(io::stdout().lock(), "{film}")?)
}

/// A circle, a capsule, a box, a pentagon, and a cross of two parts.
fn shapes() -> Result<[Vec<Convex<Vec2>>; 5], abreast_physics::Error> {
    let corner = |at: u8| {
        let angle = TAU * f32::from(at) / 5.0;
        Vec2::new(Float::cos(angle), Float::sin(angle)) * 0.42
    };
    Ok([
        vec![Convex::sphere(0.36)?],
        vec![Convex::capsule(Vec2::X * -0.28, Vec2::X * 0.28, 0.2)?],
        vec![Convex::cuboid(Vec2::new(0.36, 0.28))?],
        vec![Convex::polygon(&[0, 1, 2, 3, 4].map(corner))?],
        vec![Convex::cuboid(Vec2::new(0.48, 0.12))?, Convex::cuboid(Vec2::new(0.12, 0.48))?],
    ])
}
