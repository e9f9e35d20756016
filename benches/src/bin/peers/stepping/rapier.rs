//! The scenes in rapier.

use abreast::prelude::Vec2;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::simulation::{Actor, FRICTION, Kind, STEP, SUB_STEPS, Shape, Simulation, State};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Simulation for Rapier {
    fn of(gravity: f32, actors: &[Actor]) -> Self {
        let theirs = |vector: Vec2| Vector::new(vector.x, vector.y);
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -gravity);
        world.integration_parameters.dt = STEP;
        world.integration_parameters.num_solver_iterations = SUB_STEPS as usize;
        // A scene with nothing fast is spared continuous detection.
        world.integration_parameters.max_ccd_substeps = actors.iter().any(|actor| actor.is_bullet).into();
        let add = |actor: &Actor| {
            let body = match actor.kind {
                Kind::Dynamic => RigidBodyBuilder::dynamic(),
                Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
                Kind::Fixed => RigidBodyBuilder::fixed(),
            };
            let body =
                body.translation(theirs(actor.position)).linvel(theirs(actor.velocity)).angvel(actor.spin);
            let collider = match actor.shape {
                Shape::Ball { radius } => ColliderBuilder::ball(radius),
                Shape::Block { size, offset } => {
                    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).translation(theirs(offset))
                }
            };
            let body = body.ccd_enabled(actor.is_bullet).can_sleep(false);
            world.insert(body, collider.friction(FRICTION).density(actor.density)).0
        };
        let bodies = actors.iter().map(add).collect();
        Self { world, bodies }
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.world.step());
    }

    fn actor(&self, index: usize) -> State {
        let body = &self.world.bodies[self.bodies[index]];
        State {
            position: Vec2::new(body.translation().x, body.translation().y),
            rotation: Vec2::new(body.rotation().cos(), body.rotation().sin()),
            velocity: Vec2::new(body.linvel().x, body.linvel().y),
        }
    }
}
