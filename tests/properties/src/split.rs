//! Each of two players is in reach and on their own side of the line, and a joined screen is one.

use glam::{DVec2, dvec2};
use viewrig::selftest::kit::FuzzRng;
use viewrig::solve::{SplitLimits, split};
use viewrig::{Status, vec2};

use super::oracle::{extent, slack, view};
use super::{accepted, assert_sound_shot, bits, flushing};

pub fn check(rng: &mut FuzzRng<'_>) {
    let (middle, half) = (rng.place(), rng.offset(8.0));
    let reach = vec2(rng.between(0.01, 1.0), rng.between(0.01, 1.0));
    let limits = SplitLimits::default().reach(reach).ease(rng.between(0.0, 1.0));
    let case = (rng.shot(middle), [middle - half, middle + half]);
    let case = (rng.corrupted(case, 8), limits);
    let ((shared, players), _) = case;
    let (screen, status) = split(&shared, players, &limits);
    let again = flushing(|| split(&shared, players, &limits));
    assert_eq!(bits(&(screen, status)), bits(&again), "flush-to-zero changes {case:?}");
    screen.shots.iter().for_each(|shot| assert_sound_shot(shot, &case));
    assert!((0.0..=1.0).contains(&screen.amount), "{screen:?} for {case:?}");
    assert!(screen.side(vec2(1.0, 1.0)).is_finite(), "{screen:?} for {case:?}");
    assert_eq!(status == Status::INPUT_REJECTED, accepted(case).is_none(), "{case:?}");
    if screen.amount == 0.0 {
        assert_eq!(bits(&screen.shots[0]), bits(&screen.shots[1]), "a seam, for {case:?}");
    }
    if !status.is_ok() || screen.point.x.abs() == 4.0 || screen.point.y.abs() == 4.0 {
        return;
    }
    let lens = shared.lens;
    let size = extent(&lens, vec2(1.0, 1.0)) - extent(&lens, vec2(0.0, 0.0));
    let normal = dvec2(screen.normal.x.into(), screen.normal.y.into());
    for (index, sign) in [(0, -1.0), (1, 1.0)] {
        let seen = view(&screen.shots[index].pose, players[index]);
        let spread = if lens.orthographic { 1.0 } else { seen.z };
        let rounding: f64 = players.iter().map(|&at| slack(&shared.pose, &lens, at)).sum();
        if spread < 10.0 * rounding {
            continue;
        }
        let from_line: DVec2 = (seen.truncate() / spread - extent(&lens, screen.point)) / size;
        let allowed = rounding / (spread * size.min_element()) + 1e-4;
        let reach = dvec2(reach.x.into(), reach.y.into());
        let out = (from_line / reach).length() - 1.0;
        assert!(out <= allowed / reach.min_element(), "{out} out of reach, for {case:?}");
        let side = from_line.dot(normal.normalize()) * sign;
        assert!(side >= -allowed, "player {index} is {side} over the line, for {case:?}");
    }
}
