//! The bounds on the [trials](super::trials). An unoptimised build samples their cases.

use super::simulation::Kind;
use super::trials::*;
use super::*;

fn assert_within(figures: Figures, bound: f32) {
    println!("the worst of {} cases gives {}", figures.0.len(), figures.worst());
    assert!(figures.beyond(bound).is_empty(), "{:?}", figures.beyond(bound));
}

#[test]
fn a_column_of_up_to_20_boxes_rests() {
    assert_within(column_speeds::<World>(sampled(15)), 1e-4);
}

#[test]
fn a_column_of_30_boxes_stands() {
    assert_within(column_leans::<World>(sampled(8)), 0.012);
}

#[test]
fn a_ball_that_clears_a_ledge_is_untouched() {
    assert_within(ledge_kicks::<World>(sampled(13)), 0.0);
}

#[test]
fn a_crate_slides_over_tiles_as_over_a_slab() {
    assert_within(tile_errors::<World>(sampled(31)), 0.002);
}

#[test]
fn no_ball_ends_up_behind_a_flipper() {
    assert_within(flipper_misses::<World>(sampled(17)), 0.0);
}

#[test]
fn no_bullet_of_a_crowd_passes_a_wall_that_can_move() {
    for kind in [Kind::Kinematic, Kind::Dynamic] {
        let bullets = if cfg!(debug_assertions) { 40 } else { 1000 };
        assert_within(bullet_passes::<World>(kind, bullets, sampled(9)), 0.0);
    }
}
