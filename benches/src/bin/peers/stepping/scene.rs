//! The scenes that are timed. Every dynamic body is 1 m across.

use abreast::prelude::*;

use super::simulation::{Actor, GRAVITY, Kind, Shape, Simulation};

pub struct Scene {
    actors: Vec<Actor>,
    /// How many steps it gets to settle.
    settling: usize,
}

impl Scene {
    /// Circles in a box, 100 to a row. They start a little out of line, so that the pile is no crystal.
    pub fn circles(count: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let circle = |at: usize| {
            let (row, column) = ((at / 100) as f32, (at % 100) as f32);
            let across = (column - 49.75 + 0.5 * (row % 2.0)) * 1.05 + (random.f32() - 0.5) * 0.04;
            Actor::new(Kind::Dynamic, Shape::Ball { radius: 0.5 }, Vec2::new(across, 0.5 + row * 0.9))
        };
        let side = |x| Actor::new(Kind::Fixed, Shape::block(2.0, 120.0), Vec2::new(x, 60.0));
        let walls = [floor(), side(-53.8), side(53.8)];
        Self { actors: walls.into_iter().chain((0..count).map(circle)).collect(), settling: 400 }
    }

    /// Squares, in rows that each have one less.
    pub fn pyramid(base: u8) -> Self {
        let row = |row: u8| {
            let y = f32::from(row);
            (0..base - row).map(move |column| Vec2::new(f32::from(column) + 0.5 * y - 24.5, y + 0.5))
        };
        let squares = (0..base).flat_map(row).map(|at| Actor::new(Kind::Dynamic, Shape::block(1.0, 1.0), at));
        Self { actors: [floor()].into_iter().chain(squares).collect(), settling: 300 }
    }

    /// This scene, with fixed tiles that go on from the floor and that nothing comes near.
    pub fn with_tiles(mut self, count: usize) -> Self {
        let place = |at: usize| Vec2::new(56.0 + (at / 10) as f32, -0.5 - (at % 10) as f32);
        self.actors.extend((0..count).map(|at| Actor::new(Kind::Fixed, Shape::block(1.0, 1.0), place(at))));
        self
    }

    pub fn settled<S: Simulation>(&self) -> S {
        let mut simulation = S::of(GRAVITY, &self.actors);
        simulation.run(self.settling);
        simulation
    }

    /// The height of each dynamic body.
    pub fn heights(&self, simulation: &impl Simulation) -> Vec<f32> {
        let dynamic = (0..self.actors.len()).filter(|&index| self.actors[index].kind == Kind::Dynamic);
        dynamic.map(|index| simulation.actor(index).position.y).collect()
    }
}

fn floor() -> Actor {
    Actor::new(Kind::Fixed, Shape::block(110.0, 2.0), -Vec2::Y)
}
