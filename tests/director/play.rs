//! The play test, on fixed seeds. `PLAYS=0..5000` runs others.

use std::panic::catch_unwind;

use properties::play::{Repertoire, Tally, check};
use viewrig::selftest::kit::FuzzRng;

/// Plays with an overlay that turns or partly covers, inertia round a camera that opts out of the
/// level's effects, and a combat camera above its target. Then, with a zone whose blend is a cut,
/// far or opposed cameras in an average, inertia into a fast camera or a zoom, and a full tree.
const RARE: [u32; 14] =
    [145, 233, 278, 289, 752, 1146, 1715, 900, 2180, 773, 1531, 907, 1601, 1805];

/// Plays of the whole repertoire, with a blend through a camera that is pulled in beside its hero, the
/// end of a blend of one with its own collision, and inertia: into a camera that passes over its
/// target, from a picture that is closing fast or looks straight down, and over a camera that opts
/// out of the level's collision. Then a combat camera that comes in over its target,
/// inertia from a picture that is beside the hero, and a shoulder that two collisions move.
const ONCE_FAULTY: [u32; 12] =
    [5189, 12879, 510, 535, 3351, 21143, 21850, 30144, 31148, 22329, 104106, 108948];

/// Plays with a combat camera: under inertia, at the vertical, in a blend that holds the size, right
/// by its target, over a lock-on camera that sets off, twisted at a cut, and zooming too fast to coast.
const OVERLAID: [u32; 10] = [53401, 53938, 54911, 1316, 3766, 8304, 11748, 5438, 102631, 512];

/// Plays with a view that scrolls into a wall, is pushed by one, meets its limits as it scrolls,
/// settles against a wall, and trails a target that is off screen.
const IN_ROOMS: [u32; 6] = [22345, 42113, 58487, 458, 37, 107875];

fn plays(seeds: impl Iterator<Item = u32>, repertoire: Repertoire) -> Tally {
    let (mut all, mut failed) = (Tally::default(), Vec::new());
    for seed in seeds {
        match catch_unwind(|| check(&mut FuzzRng::new(seed), repertoire)) {
            Ok(one) => {
                all.pulled_in += one.pulled_in;
                all.blending += one.blending;
                all.rollbacks += one.rollbacks;
                all.kinks += one.kinks;
                all.frames += one.frames;
                all.smooth_among_walls += one.smooth_among_walls;
                all.parted += one.parted;
            }
            Err(_) => {
                eprintln!("that was seed {seed}");
                failed.push(seed);
            }
        }
    }
    println!("{all:?}");
    assert!(failed.is_empty(), "seeds {failed:?}");
    assert!(all.pulled_in > 1000 && all.blending > 1000 && all.rollbacks > 100, "{all:?}");
    all
}

#[test]
fn the_whole_stack_keeps_its_promises_in_random_levels() {
    let range = std::env::var("PLAYS").unwrap_or("0..24".into());
    let (first, end) = range.split_once("..").unwrap();
    let known = ONCE_FAULTY.into_iter().chain(OVERLAID).chain(IN_ROOMS);
    let all = plays((first.parse().unwrap()..end.parse().unwrap()).chain(known), Repertoire::Whole);
    assert!(all.smooth_among_walls > 5000 && all.parted > 500, "{all:?}");
}

#[test]
fn the_fixed_plays_have_no_kink_at_all_in_the_open() {
    assert_eq!(plays((0..24).chain(RARE), Repertoire::Fixed).kinks, 0);
}
