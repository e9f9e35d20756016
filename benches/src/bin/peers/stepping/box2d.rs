//! The scenes in Box2D, through its C interface.

#![allow(unsafe_code)]

use abreast::prelude::*;
use boxdd_sys::ffi;

use super::simulation::{Actor, FRICTION, Kind, STEP, SUB_STEPS, Shape, Simulation, State};

/// Its ids are valid until it is dropped. Box2D keeps its worlds in a table that has no lock, so this is
/// for one thread only.
pub struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

fn theirs(vector: Vec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: vector.x, y: vector.y }
}

impl Box2d {
    fn add(&mut self, actor: &Actor) {
        // SAFETY: the world is alive, the definitions start from Box2D's defaults as it demands, and it
        // copies what the pointers point to before it returns.
        unsafe {
            let mut body = ffi::b2DefaultBodyDef();
            body.type_ = match actor.kind {
                Kind::Dynamic => ffi::b2BodyType_b2_dynamicBody,
                Kind::Kinematic => ffi::b2BodyType_b2_kinematicBody,
                Kind::Fixed => ffi::b2BodyType_b2_staticBody,
            };
            (body.position.x, body.position.y) = (actor.position.x, actor.position.y);
            (body.linearVelocity, body.angularVelocity) = (theirs(actor.velocity), actor.spin);
            (body.isBullet, body.allowFastRotation) = (actor.is_bullet, actor.spin != 0.0);
            let body = ffi::b2CreateBody(self.world, &body);
            let mut surface = ffi::b2DefaultShapeDef();
            (surface.material.friction, surface.density) = (FRICTION, actor.density);
            match actor.shape {
                Shape::Ball { radius } => ffi::b2CreateCircleShape(
                    body,
                    &surface,
                    &ffi::b2Circle { center: theirs(Vec2::ZERO), radius },
                ),
                Shape::Block { size, offset } => {
                    let upright = ffi::b2Rot { c: 1.0, s: 0.0 };
                    let block = ffi::b2MakeOffsetBox(size.x / 2.0, size.y / 2.0, theirs(offset), upright);
                    ffi::b2CreatePolygonShape(body, &surface, &block)
                }
            };
            self.bodies.push(body);
        }
    }
}

impl Simulation for Box2d {
    fn of(gravity: f32, actors: &[Actor]) -> Self {
        // SAFETY: the definition starts from Box2D's default, and is copied before the call returns.
        let world = unsafe {
            let mut world = ffi::b2DefaultWorldDef();
            (world.gravity, world.workerCount, world.enableSleep) = (theirs(Vec2::Y * -gravity), 1, false);
            // A scene with nothing fast is spared continuous detection.
            world.enableContinuous = actors.iter().any(|actor| actor.is_bullet);
            // Its default of 400 m/s would slow the bullets.
            world.maximumLinearSpeed = 1e4;
            ffi::b2CreateWorld(&world)
        };
        let mut this = Self { world, bodies: Vec::new() };
        actors.iter().for_each(|actor| this.add(actor));
        this
    }

    fn run(&mut self, steps: usize) {
        // SAFETY: the world is alive, and nothing else uses it.
        (0..steps).for_each(|_| unsafe { ffi::b2World_Step(self.world, STEP, SUB_STEPS as i32) });
    }

    fn actor(&self, index: usize) -> State {
        let body = self.bodies[index];
        // SAFETY: a body lives as long as its world.
        let (position, rotation, velocity) = unsafe {
            (
                ffi::b2Body_GetPosition(body),
                ffi::b2Body_GetRotation(body),
                ffi::b2Body_GetLinearVelocity(body),
            )
        };
        State {
            position: Vec2::new(position.x, position.y),
            rotation: Vec2::new(rotation.c, rotation.s),
            velocity: Vec2::new(velocity.x, velocity.y),
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and no id of it is used again.
        unsafe { ffi::b2DestroyWorld(self.world) }
    }
}
