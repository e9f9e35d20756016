//! The scenes in abreast.

use abreast::prelude::*;
use abreast_benches::one_thread;
use abreast_physics::shape::Convex;
use abreast_physics::world::{Body, Handle, World};

use super::scene::{FRICTION, GRAVITY, HALF_SIZE, STEP, SUB_STEPS, Scene, Shape, Simulation};

#[derive(Clone)]
pub struct Ours {
    world: World,
    bodies: Vec<Handle>,
}

impl Ours {
    pub fn on(self, engine: Engine) -> Self {
        Self { world: self.world.on(engine), ..self }
    }

    pub fn with_sub_steps(mut self, sub_steps: u32) -> Self {
        self.world.configure(|settings| settings.sub_steps = sub_steps).unwrap();
        self
    }
}

impl Simulation for Ours {
    fn new(scene: &Scene) -> Self {
        let mut world = World::new().on(one_thread());
        world.configure(|settings| settings.gravity = Vec2::Y * -GRAVITY).unwrap();
        let mut add = |body: Body, center| world.add(body.at(center).with_friction(FRICTION)).unwrap();
        for &(center, half_size) in &scene.walls {
            add(Body::fixed(Convex::cuboid(half_size).unwrap()), center);
        }
        let shape = match scene.shape {
            Shape::Circle => Convex::sphere(HALF_SIZE).unwrap(),
            Shape::Square => Convex::cuboid(Vec2::splat(HALF_SIZE)).unwrap(),
        };
        let bodies = scene.centers.iter().map(|&center| add(Body::dynamic(shape.clone()), center)).collect();
        Self { world, bodies }.with_sub_steps(SUB_STEPS)
    }

    fn step(&mut self) {
        self.world.step(STEP).unwrap();
    }

    fn heights(&self) -> Vec<f32> {
        self.bodies.iter().map(|&body| self.world.state(body).unwrap().position.y).collect()
    }
}
