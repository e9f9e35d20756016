//! The scenes, in terms that every engine can build.

use abreast::prelude::*;

pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.5;
pub const STEP: f32 = 1.0 / 60.0;
pub const SUB_STEPS: u32 = 4;
/// Every dynamic body is 1 m across.
pub const HALF_SIZE: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Shape {
    Circle,
    Square,
}

pub struct Scene {
    /// The centre and the half size of each fixed box.
    pub walls: Vec<(Vec2, Vec2)>,
    pub shape: Shape,
    pub centers: Vec<Vec2>,
    /// How many steps it gets to settle.
    pub settling: usize,
}

impl Scene {
    /// 10,000 circles, 100 deep in a box. They start a little out of line, so that the pile is no crystal.
    pub fn circles() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut place = |at: u16| {
            let (row, column) = (at / 100, at % 100);
            let across = f32::from(column) - 49.75 + 0.5 * f32::from(row % 2);
            Vec2::new(across * 1.05 + (random.f32() - 0.5) * 0.04, HALF_SIZE + f32::from(row) * 0.9)
        };
        let side = |x| (Vec2::new(x, 60.0), Vec2::new(1.0, 60.0));
        Self {
            walls: vec![floor(), side(-53.8), side(53.8)],
            shape: Shape::Circle,
            centers: (0..10_000).map(&mut place).collect(),
            settling: 400,
        }
    }

    /// 1,275 squares, with 50 at the base.
    pub fn pyramid() -> Self {
        let row = |row: u8| {
            let y = f32::from(row);
            (0..50 - row).map(move |column| Vec2::new(f32::from(column) + 0.5 * y - 24.5, y + HALF_SIZE))
        };
        let centers = (0..50).flat_map(row).collect();
        Self { walls: vec![floor()], shape: Shape::Square, centers, settling: 300 }
    }
}

fn floor() -> (Vec2, Vec2) {
    (-Vec2::Y, Vec2::new(55.0, 1.0))
}

/// A scene in some engine, with nothing asleep.
pub trait Simulation: Sized {
    fn new(scene: &Scene) -> Self;

    fn step(&mut self);

    /// The height of each dynamic body.
    fn heights(&self) -> Vec<f32>;

    fn settled(scene: &Scene) -> Self {
        let mut simulation = Self::new(scene);
        simulation.run(scene.settling);
        simulation
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step());
    }
}
