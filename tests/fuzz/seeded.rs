//! The fuzz targets' properties, on fixed seeds.

use properties::{Check, batch, dynamic, fit, leash, rooms, screen, snapshot, split};
use viewrig::selftest::kit::FuzzRng;

fn on_seeds(count: u32, check: Check) {
    (0..count).for_each(|seed| check(&mut FuzzRng::new(seed)));
}

/// Goes on after a rig fails, to name them all.
fn on_each_rig(count: u32, mut checks: Vec<(&str, Check)>) {
    checks.retain(|&(_, check)| std::panic::catch_unwind(|| on_seeds(count, check)).is_err());
    assert!(checks.is_empty(), "{checks:?}");
}

#[test]
fn a_point_lands_where_asked_or_a_flag_says_why_not() {
    on_seeds(20_000, screen::check);
}

#[test]
fn every_fitted_sphere_is_inside() {
    on_seeds(20_000, fit::check);
}

#[test]
fn a_leash_keeps_its_length_pitch_and_screen_position() {
    on_seeds(20_000, leash::check);
}

#[test]
fn each_of_two_players_is_in_reach_on_their_own_side() {
    on_seeds(10_000, split::check);
}

#[test]
fn the_whole_view_is_in_its_room_at_any_zoom_and_aspect() {
    let plays = (0..60).map(|seed| rooms::check(&mut FuzzRng::typical(seed)));
    let [checked, held] = plays.fold([0; 2], |sum, play| [sum[0] + play[0], sum[1] + play[1]]);
    // Of 10,800 frames, so the flags excuse few.
    assert!(checked > 8_000 && held > 4_000, "{checked} frames, {held} of them at a wall");
}

#[test]
fn a_dynamic_camera_shows_its_top_priority_and_comes_to_rest() {
    on_seeds(3_000, dynamic::check);
}

#[test]
fn sight_agrees_with_brute_force() {
    on_seeds(1_000, properties::sight::check);
}

#[test]
fn a_batch_equals_single_cameras_through_calls_rewinds_and_bad_neighbours() {
    on_each_rig(100, batch::checks());
}

#[test]
fn a_damaged_snapshot_is_refused_or_sound() {
    on_each_rig(500, snapshot::checks());
}
