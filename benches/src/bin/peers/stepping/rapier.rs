//! The scenes in rapier.

use abreast::prelude::Vec2;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::scene::{FRICTION, GRAVITY, HALF_SIZE, STEP, SUB_STEPS, Scene, Shape, Simulation};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Simulation for Rapier {
    fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -GRAVITY);
        world.integration_parameters.dt = STEP;
        world.integration_parameters.num_solver_iterations = SUB_STEPS as usize;
        // Nothing here is fast, so it is spared continuous detection.
        world.integration_parameters.max_ccd_substeps = 0;
        let mut add = |body: RigidBodyBuilder, collider: ColliderBuilder, center: &Vec2| {
            let body = body.translation(Vector::new(center.x, center.y)).can_sleep(false);
            world.insert(body, collider.friction(FRICTION)).0
        };
        for (center, half_size) in &scene.walls {
            add(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(half_size.x, half_size.y), center);
        }
        let shape = match scene.shape {
            Shape::Circle => ColliderBuilder::ball(HALF_SIZE),
            Shape::Square => ColliderBuilder::cuboid(HALF_SIZE, HALF_SIZE),
        };
        let bodies = scene
            .centers
            .iter()
            .map(|center| add(RigidBodyBuilder::dynamic(), shape.clone(), center))
            .collect();
        Self { world, bodies }
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn heights(&self) -> Vec<f32> {
        self.bodies.iter().map(|&body| self.world.bodies[body].translation().y).collect()
    }
}
