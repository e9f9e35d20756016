//! Runs the first scenes that a game has on abreast and on Box2D, and prints how each fares.

#[path = "peers/stepping/box2d.rs"]
mod box2d;
#[path = "../../../tests/tests/scenes/simulation.rs"]
mod simulation;
#[path = "../../../tests/tests/scenes/trials.rs"]
mod trials;

use abreast_physics::world::World;

use self::box2d::Box2d;
use self::simulation::{Kind, Simulation};
use self::trials::Figures;

/// The name, the bound and the figures of each scene.
fn scenes<S: Simulation>() -> [(&'static str, f32, Figures); 7] {
    [
        ("top speed in a column, m/s", 1e-3, trials::column_speeds::<S>(1)),
        ("lean of a tall column, boxes", 0.05, trials::column_leans::<S>(1)),
        ("kick from a ledge, m/s", 0.0, trials::ledge_kicks::<S>(1)),
        ("error over tiles, m", 0.05, trials::tile_errors::<S>(1)),
        ("balls behind a flipper", 0.0, trials::flipper_misses::<S>(1)),
        ("bullets past a kinematic wall", 0.0, trials::bullet_passes::<S>(Kind::Kinematic, 1000, 1)),
        ("bullets past a dynamic wall", 0.0, trials::bullet_passes::<S>(Kind::Dynamic, 1000, 1)),
    ]
}

fn main() {
    println!(
        "{:30} {:>6} {:>6} {:>24} {:>24}",
        "scene", "cases", "bound", "abreast: beyond, worst", "Box2D: beyond, worst"
    );
    for ((name, bound, ours), (.., theirs)) in scenes::<World>().into_iter().zip(scenes::<Box2d>()) {
        let summary =
            |figures: &Figures| format!("{:>13} {:>10.2e}", figures.beyond(bound).len(), figures.worst());
        println!("{name:30} {:6} {bound:6} {} {}", ours.0.len(), summary(&ours), summary(&theirs));
    }
}
