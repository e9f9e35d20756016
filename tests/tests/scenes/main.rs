//! Whole scenes in the stepper: gravity 10, friction 0.5, 60 Hz and 4 sub-steps unless a test says
//! otherwise. The large ones are `#[ignore]`d, and are meant for `--release`.

mod bodies;
mod controls;
mod fast;
mod games;
mod ghosts;
mod queries;
mod rest;
mod same;
mod sensors;
mod simulation;
mod sleep;
mod terrain;
mod trials;

use abreast::prelude::*;
use abreast_physics::shape::Convex;
use abreast_physics::world::{Body, Handle, World};

use self::simulation::STEP;

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(STEP).unwrap());
}

/// The stride through a test's cases: an optimised build takes them all.
fn sampled(stride: usize) -> usize {
    if cfg!(debug_assertions) { stride } else { 1 }
}

fn ball(radius: f32) -> Convex<Vec2> {
    Convex::sphere(radius).unwrap()
}

fn block(width: f32, height: f32) -> Convex<Vec2> {
    Convex::cuboid(Vec2::new(width, height) / 2.0).unwrap()
}

/// A world whose ground is at y = 0.
fn on_ground() -> World {
    let mut world = World::new();
    world.add(Body::fixed(block(400.0, 2.0)).at(-Vec2::Y)).unwrap();
    world
}

fn weightless() -> World {
    let mut world = World::new();
    world.configure(|settings| settings.gravity = Vec2::ZERO).unwrap();
    world
}

fn position(world: &World, body: Handle) -> Vec2 {
    world.state(body).unwrap().position
}

fn velocity(world: &World, body: Handle) -> Vec2 {
    world.state(body).unwrap().velocity
}

fn top_speed(world: &World) -> f32 {
    world.velocities().iter().fold(0.0, |top, velocity| velocity.length().max(top))
}
