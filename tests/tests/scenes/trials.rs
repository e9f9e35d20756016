//! The first scenes that a game has, each over a range of sizes and speeds. The benchmarks run them on Box2D too.
//!
//! Each gives a figure for every `stride`th of its cases, where less is better.

use std::fmt::Debug;

use abreast::prelude::*;

use super::simulation::{Actor, GRAVITY, Kind, Shape, Simulation, State};

/// The figure of each case, and its parameters.
pub struct Figures(pub Vec<(f32, String)>);

impl Figures {
    fn of<C: Copy + Debug>(cases: Vec<C>, stride: usize, figure: impl Fn(C) -> f32) -> Self {
        Self(cases.into_iter().step_by(stride).map(|case| (figure(case), format!("{case:?}"))).collect())
    }

    /// The cases that are not within `bound`.
    pub fn beyond(&self, bound: f32) -> Vec<&(f32, String)> {
        self.0.iter().filter(|(figure, _)| !figure.less_eq(bound)).collect()
    }

    pub fn worst(&self) -> f32 {
        self.0.iter().fold(0.0, |worst, case| case.0.max(worst))
    }
}

fn each<A: Copy, B: Copy, C: Copy>(a: &[A], b: &[B], c: &[C]) -> Vec<(A, B, C)> {
    a.iter().flat_map(|&a| b.iter().flat_map(move |&b| c.iter().map(move |&c| (a, b, c)))).collect()
}

fn ground() -> Actor {
    Actor::new(Kind::Fixed, Shape::block(100.0, 2.0), -Vec2::Y)
}

/// The boxes of a column after 10 s. Every other one starts aside by the part `stagger` of its size.
fn column<S: Simulation>((count, size, stagger): (u8, f32, f32)) -> Vec<State> {
    let place = |row: u8| Vec2::new(f32::from(row % 2) * stagger, f32::from(row) + 0.5) * size;
    let boxes = (0..count).map(|row| Actor::new(Kind::Dynamic, Shape::block(size, size), place(row)));
    let mut simulation = S::of(GRAVITY, &[ground()].into_iter().chain(boxes).collect::<Vec<_>>());
    simulation.run(600);
    (1..=count).map(|index| simulation.actor(index.into())).collect()
}

/// The top speed in a column of up to 20 boxes.
pub fn column_speeds<S: Simulation>(stride: usize) -> Figures {
    Figures::of(each(&[2, 3, 5, 8, 10, 13, 16, 20], &[0.5, 1.0, 2.0], &[0.0, 0.01]), stride, |case| {
        column::<S>(case).iter().fold(0.0, |top, state| state.velocity.length().max(top))
    })
}

/// How far aside a box of a column of 25 or 30 gets, in boxes.
pub fn column_leans<S: Simulation>(stride: usize) -> Figures {
    Figures::of(each(&[30, 25], &[1.0, 2.0], &[0.01, 0.0]), stride, |case| {
        column::<S>(case).iter().fold(0.0, |most, state| (state.position.x.abs() / case.1).max(most))
    })
}

/// The sideways speed of a ball that has dropped past a ledge.
pub fn ledge_kicks<S: Simulation>(stride: usize) -> Figures {
    let heights: Vec<_> = (0..=32u8).map(|at| 3.0 + f32::from(at) * 0.25).collect();
    Figures::of(
        each(&[0.5, 0.1, 2.0], &[0.03, 0.01, 0.1], &heights),
        stride,
        |(radius, clearance, height)| {
            let ledge = Actor::new(Kind::Fixed, Shape::block(4.0, 1.0), Vec2::new(-2.0, -0.5));
            let ball =
                Actor::new(Kind::Dynamic, Shape::Ball { radius }, Vec2::new(radius + clearance, height));
            let mut simulation = S::of(GRAVITY, &[ledge, ball]);
            simulation.run(110);
            simulation.actor(1).velocity.x.abs()
        },
    )
}

/// How far a crate that slides over flush tiles stops from where it does on one slab.
pub fn tile_errors<S: Simulation>(stride: usize) -> Figures {
    let speeds: Vec<_> = (0..=24u8).map(|at| 2.0 + f32::from(at) * 0.25).collect();
    Figures::of(each(&[0.8, 0.3, 2.0], &[1.0, 0.25], &speeds), stride, |(width, tile, speed)| {
        let slider = Actor::new(Kind::Dynamic, Shape::block(width, width), Vec2::Y * (width / 2.0));
        let stop = |floor: Vec<Actor>| {
            let slider = Actor { velocity: Vec2::X * speed, ..slider };
            let mut simulation = S::of(GRAVITY, &[vec![slider], floor].concat());
            simulation.run(120);
            simulation.actor(0).position
        };
        let center = |at: u8| Vec2::new(f32::from(at) * tile - 2.0, -tile / 2.0);
        let tiles =
            (0..(12.0 / tile) as u8).map(|at| Actor::new(Kind::Fixed, Shape::block(tile, tile), center(at)));
        stop(tiles.collect()).distance(stop(vec![ground()]))
    })
}

/// 1 where a ball ends up behind the arm that strikes it. The arm is 3 m by 0.1 m, and turns about its middle or its end.
pub fn flipper_misses<S: Simulation>(stride: usize) -> Figures {
    let arms = each(&[0.0, 1.5], &[15.0, 25.0, 35.0, 45.0, 55.0], &[0.0, GRAVITY]);
    let balls = each(&[0.1, 0.05, 0.25], &[0.2, 0.4, 0.6, 0.8, 0.95], &[0.0, 0.01, 0.1]);
    Figures::of(each(&arms, &balls, &[()]), stride, |((offset, spin, gravity), (radius, along, gap), ())| {
        let (shape, reach) =
            (Shape::Block { size: Vec2::new(3.0, 0.1), offset: Vec2::X * offset }, 1.5 + offset);
        let arm = Actor { spin, ..Actor::new(Kind::Kinematic, shape, Vec2::ZERO) };
        let ball =
            Actor::new(Kind::Dynamic, Shape::Ball { radius }, Vec2::new(along * reach, 0.05 + radius + gap));
        let mut simulation = S::of(gravity, &[arm, Actor { is_bullet: true, ..ball }]);
        for _ in 0..30 {
            simulation.run(1);
            let (arm, ball) = (simulation.actor(0), simulation.actor(1));
            if ball.position.length() > reach {
                break;
            } else if arm.rotation.perp_dot(ball.position) < 0.0 {
                return 1.0;
            }
        }
        0.0
    })
}

/// How many of a crowd of bullets at 200 to 1,000 m/s pass through a wall 5 cm thick. They also strike each other.
/// A dynamic wall weighs 100 kg or 10 t, and a bullet 2 g to 30 g.
pub fn bullet_passes<S: Simulation>(kind: Kind, bullets: u16, stride: usize) -> Figures {
    let walls = if kind == Kind::Dynamic { [(10.0, 0.0), (1000.0, 0.0)] } else { [(1.0, 0.0), (1.0, -20.0)] };
    Figures::of(each(&[0.05, 0.025, 0.09], &walls, &[0, 1, 2]), stride, |(radius, (density, speed), seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let wall = Actor::new(kind, Shape::block(0.05, 200.0), Vec2::X * 10.0);
        let mut actors = vec![Actor { density, velocity: Vec2::X * speed, ..wall }];
        actors.extend((0..bullets).map(|at| {
            let (sin, cos) = (random.f32() * 80.0 - 40.0).to_radians().sin_cos();
            let place = Vec2::new(f32::from(at % 25), f32::from(at / 25)) * 0.2;
            let bullet = Actor::new(Kind::Dynamic, Shape::Ball { radius }, place);
            Actor {
                velocity: Vec2::new(cos, sin) * (200.0 + 800.0 * random.f32()),
                is_bullet: true,
                ..bullet
            }
        }));
        let (mut simulation, mut passed) = (S::of(0.0, &actors), 0.0);
        let mut watched: Vec<_> = (1..actors.len()).collect();
        for _ in 0..30 {
            simulation.run(1);
            let wall = simulation.actor(0);
            watched.retain(|&index| {
                let offset = simulation.actor(index).position - wall.position;
                // Further along, it may have gone round the end.
                let (is_facing, is_behind) =
                    (wall.rotation.perp_dot(offset).abs() < 70.0, wall.rotation.dot(offset) > 0.0);
                passed += f32::from(is_facing && is_behind);
                is_facing && !is_behind
            });
        }
        passed
    })
}
