//! The play test, on fixed seeds. `PLAYS=0..5000` runs others.

use std::panic::catch_unwind;

use properties::play::{Repertoire, Tally, check};
use viewrig::selftest::kit::FuzzRng;

/// Plays with an overlay that turns or partly covers, inertia round a camera that opts out of the
/// level's effects, and a combat camera above its target. Then, with a zone whose blend is a cut,
/// far or opposed cameras in an average, inertia into a fast camera or a zoom, and a full tree.
const RARE: [u32; 14] =
    [145, 233, 278, 289, 752, 1146, 1715, 900, 2180, 773, 1531, 907, 1601, 1805];

#[test]
fn the_whole_stack_keeps_its_promises_in_random_levels() {
    let range = std::env::var("PLAYS").unwrap_or("0..24".into());
    let [first, end] = <[_; 2]>::try_from(Vec::from_iter(range.split("..")))
        .unwrap()
        .map(|it| it.parse().unwrap());
    let (mut all, mut failed) = (Tally::default(), Vec::new());
    let rare = RARE.map(|seed| (seed, Repertoire::Fixed));
    for (seed, repertoire) in (first..end).map(|seed| (seed, Repertoire::Whole)).chain(rare) {
        match catch_unwind(|| check(&mut FuzzRng::new(seed), repertoire)) {
            Ok(one) => {
                all.pulled_in += one.pulled_in;
                all.blending += one.blending;
                all.rollbacks += one.rollbacks;
                all.kinks += one.kinks;
                all.frames += one.frames;
                all.smooth_among_walls += one.smooth_among_walls;
            }
            Err(_) => {
                eprintln!("that was seed {seed}, {repertoire:?}");
                failed.push(seed);
            }
        }
    }
    println!("{all:?}");
    assert!(failed.is_empty(), "seeds {failed:?}");
    assert!(all.pulled_in > 1000 && all.blending > 1000 && all.rollbacks > 100, "{all:?}");
    assert!(all.smooth_among_walls > 5000, "{all:?}");
    assert!(all.kinks == 0 || range != "0..24", "{all:?}");
}
