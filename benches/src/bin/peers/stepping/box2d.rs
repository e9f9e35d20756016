//! The scenes in Box2D, through its C interface.

#![allow(unsafe_code)]

use abreast::prelude::*;
use boxdd_sys::ffi;

use super::scene::{FRICTION, GRAVITY, HALF_SIZE, STEP, SUB_STEPS, Scene, Shape, Simulation};

/// Its ids are valid until it is dropped. Box2D keeps its worlds in a table that has no lock, so this is
/// for one thread only.
pub struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

impl Box2d {
    fn add(&mut self, kind: ffi::b2BodyType, shape: Shape, center: Vec2, half_size: Vec2) -> ffi::b2BodyId {
        // SAFETY: the world is alive, the definitions start from Box2D's defaults as it demands, and it
        // copies what the pointers point to before it returns.
        unsafe {
            let mut body = ffi::b2DefaultBodyDef();
            (body.type_, body.position.x, body.position.y) = (kind, center.x, center.y);
            let body = ffi::b2CreateBody(self.world, &body);
            let mut surface = ffi::b2DefaultShapeDef();
            surface.material.friction = FRICTION;
            match shape {
                Shape::Circle => {
                    let circle =
                        ffi::b2Circle { center: ffi::b2Vec2 { x: 0.0, y: 0.0 }, radius: half_size.x };
                    ffi::b2CreateCircleShape(body, &surface, &circle)
                }
                Shape::Square => {
                    ffi::b2CreatePolygonShape(body, &surface, &ffi::b2MakeBox(half_size.x, half_size.y))
                }
            };
            body
        }
    }
}

impl Simulation for Box2d {
    fn new(scene: &Scene) -> Self {
        // SAFETY: the definition starts from Box2D's default, and is copied before the call returns.
        let world = unsafe {
            let mut world = ffi::b2DefaultWorldDef();
            world.gravity = ffi::b2Vec2 { x: 0.0, y: -GRAVITY };
            world.workerCount = 1;
            world.enableSleep = false;
            // Nothing here is fast, so it is spared continuous detection.
            world.enableContinuous = false;
            ffi::b2CreateWorld(&world)
        };
        let mut this = Self { world, bodies: Vec::new() };
        for &(center, half_size) in &scene.walls {
            this.add(ffi::b2BodyType_b2_staticBody, Shape::Square, center, half_size);
        }
        for &center in &scene.centers {
            let body = this.add(ffi::b2BodyType_b2_dynamicBody, scene.shape, center, Vec2::splat(HALF_SIZE));
            this.bodies.push(body);
        }
        this
    }

    fn step(&mut self) {
        // SAFETY: the world is alive, and nothing else uses it.
        unsafe { ffi::b2World_Step(self.world, STEP, SUB_STEPS as i32) }
    }

    fn heights(&self) -> Vec<f32> {
        // SAFETY: a body lives as long as its world.
        self.bodies.iter().map(|&body| unsafe { ffi::b2Body_GetPosition(body) }.y).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and no id of it is used again.
        unsafe { ffi::b2DestroyWorld(self.world) }
    }
}
