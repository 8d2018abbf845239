use common::{assert_near, bits, distance, project};
use viewrig::math::sin_cos;
use viewrig::solve::{Split, SplitLimits, split};
use viewrig::{Lens, Pose, Quat, Shot, Status, Vec3, vec2, vec3};

const LENSES: [Lens; 2] =
    [Lens::from_tangents(-1.0, 1.0, -0.5, 0.5), Lens::orthographic(16.0, 2.0)];

/// Looks at the origin from 16 m.
fn shared(lens: Lens, pitch: f32) -> Shot {
    let rotation = Quat::from_yaw_pitch_roll(0.0, pitch, 0.0);
    Shot::new(Pose::new(rotation.forward() * -16.0, rotation), lens, Vec3::ZERO)
}

fn parted(shot: &Shot, half: Vec3) -> Split {
    let (screen, status) = split(shot, [-half, half], &SplitLimits::default());
    assert!(status.is_ok(), "{status} for {half:?}");
    screen
}

#[test]
fn near_players_have_the_shared_shot_bit_for_bit() {
    for lens in LENSES {
        let shot = shared(lens, -0.9);
        let screen = parted(&shot, vec3(3.0, 0.0, 2.0));
        assert_eq!((bits(&screen.shots), screen.amount), (bits(&[shot; 2]), 0.0));
    }
}

#[test]
fn far_players_are_each_in_the_middle_of_their_half() {
    for lens in LENSES {
        let half = vec3(500.0, 0.0, 0.0);
        let screen = parted(&shared(lens, -0.9), half);
        assert_eq!((screen.amount, screen.normal), (1.0, vec2(2.0, 0.0)));
        assert_near(project(screen.shots[0].pose, &lens, -half).x, -0.5, 1e-4);
        assert_near(project(screen.shots[1].pose, &lens, half).x, 0.5, 1e-4);
    }
}

#[test]
fn the_line_is_square_to_the_players_in_pixels() {
    for lens in LENSES {
        let half = vec3(30.0, 0.0, -20.0);
        let screen = parted(&shared(lens, -0.9), half);
        let seen = project(screen.shots[1].pose, &lens, half);
        let from_line = screen.side(vec2(seen.x as f32, seen.y as f32));
        assert_near(from_line, (seen.x * 2.0).hypot(seen.y), 1e-5);
    }
}

#[test]
fn players_cross_circle_and_pass_along_the_line_of_sight_with_no_pop() {
    let paths: [fn(f32) -> Vec3; 4] = [
        |time| vec3(time * 5.0, 0.0, 0.0),
        |time| vec3(0.01, 0.0, time * 5.0),
        |time| vec3(time * 3.0, 0.0, 30.0),
        |time| vec3(sin_cos(time).0, 0.0, sin_cos(time).1) * 9.0,
    ];
    for (lens, pitch) in LENSES.into_iter().flat_map(|lens| [(lens, 0.0), (lens, -0.9)]) {
        let shot = shared(lens.clipped(0.1, 1e3), pitch);
        for path in paths {
            let at = |frame: i32| {
                let half = path(frame as f32 / 60.0);
                split(&shot, [-half, half], &SplitLimits::default()).0
            };
            let screens: Vec<Split> = (-480..480).map(at).collect();
            for frames in screens.windows(3) {
                let eyes = [0, 1, 2].map(|frame| frames[frame].shots[0].pose.position);
                // A kink is 2% of the screen's height, or 0.32 m.
                assert!(distance(eyes[0] + eyes[2], eyes[1] + eyes[1]) < 0.1, "{frames:?}");
                assert!((frames[1].amount - frames[0].amount).abs() < 0.2, "{frames:?}");
                let [before, after] =
                    [0, 1].map(|frame| frames[frame].normal.direction_or(vec2(0.0, 0.0)));
                assert!(frames[1].amount == 0.0 || before.dot(after) > 0.99, "{frames:?}");
            }
        }
    }
}

#[test]
fn a_shot_that_has_lost_the_midpoint_says_so() {
    let players = [vec3(40.0, 0.0, 0.0), vec3(42.0, 0.0, 0.0)];
    let (_, status) = split(&shared(LENSES[0], 0.0), players, &SplitLimits::default());
    assert_eq!(status, Status::OUT_OF_FRAME);
}

#[test]
fn bad_arguments_leave_the_screen_whole() {
    let (shot, far, usual) = (shared(LENSES[0], 0.0), Vec3::X * 90.0, SplitLimits::default());
    let cases =
        [(far * f32::NAN, usual), (far, usual.ease(1.5)), (far, usual.reach(vec2(0.0, 1.0)))];
    for (player, limits) in cases {
        let (screen, status) = split(&shot, [-far, player], &limits);
        assert_eq!((screen.shots, screen.amount, status), ([shot; 2], 0.0, Status::INPUT_REJECTED));
    }
}
