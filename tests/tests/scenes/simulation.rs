//! Scenes in terms that any engine can build. The benchmarks share this file, and build them in the peers too.

use abreast::prelude::*;
use abreast_physics::shape::{Convex, Pose};
use abreast_physics::world::{Body, World};

pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.5;
pub const STEP: f32 = 1.0 / 60.0;
pub const SUB_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dynamic,
    Kinematic,
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Ball {
        radius: f32,
    },
    /// `offset` leads from the body's origin to the center.
    Block {
        size: Vec2,
        offset: Vec2,
    },
}

impl Shape {
    pub fn block(width: f32, height: f32) -> Self {
        Self::Block { size: Vec2::new(width, height), offset: Vec2::ZERO }
    }
}

/// A body as it starts.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub kind: Kind,
    pub shape: Shape,
    pub position: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
    pub density: f32,
    /// Whether an engine that sweeps only on request must sweep it.
    #[allow(dead_code, reason = "abreast sweeps whatever is fast")]
    pub is_bullet: bool,
}

impl Actor {
    pub fn new(kind: Kind, shape: Shape, position: Vec2) -> Self {
        Self { kind, shape, position, velocity: Vec2::ZERO, spin: 0.0, density: 1.0, is_bullet: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub position: Vec2,
    /// The cosine and sine of the angle.
    pub rotation: Vec2,
    pub velocity: Vec2,
}

/// A scene in some engine, with nothing asleep.
pub trait Simulation {
    fn of(gravity: f32, actors: &[Actor]) -> Self;

    fn run(&mut self, steps: usize);

    fn actor(&self, index: usize) -> State;
}

impl Simulation for World {
    fn of(gravity: f32, actors: &[Actor]) -> Self {
        let mut world = World::new();
        world.configure(|it| (it.gravity, it.sub_steps) = (Vec2::Y * -gravity, SUB_STEPS)).unwrap();
        for actor in actors {
            let shape = match actor.shape {
                Shape::Ball { radius } => Convex::sphere(radius),
                Shape::Block { size, offset } => Convex::cuboid(size / 2.0).unwrap().placed(Pose::at(offset)),
            };
            let body = match actor.kind {
                Kind::Dynamic => Body::dynamic(shape.unwrap()),
                Kind::Kinematic => Body::kinematic(shape.unwrap()),
                Kind::Fixed => Body::fixed(shape.unwrap()),
            };
            let body = body.at(actor.position).with_velocity(actor.velocity).with_spin(actor.spin);
            world.add(body.with_density(actor.density).with_friction(FRICTION)).unwrap();
        }
        world
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step(STEP).unwrap());
    }

    fn actor(&self, index: usize) -> State {
        let (sin, cos) = self.angles()[index].sin_cos();
        let (position, velocity) = (self.positions()[index], self.velocities()[index]);
        State { position, rotation: Vec2::new(cos, sin), velocity }
    }
}
