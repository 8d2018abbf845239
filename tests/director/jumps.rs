//! Jump correction for cameras of any rig.

use common::{DT, KINK, assert_near, bits, distance, worst_jolt};
use viewrig::director::{Director, Feed, Frame, Settings};
use viewrig::effect::{Collision, Effects};
use viewrig::rig::{Aim, Chase, Combat, CombatInput, Composer, Dynamic, Fit, Follow, Leash};
use viewrig::rig::{LeashInput, LockOn, LockOnInput, Orbit, Reference};
use viewrig::view::Axes;
use viewrig::{Pose, Quat, Rig, Shot, Sphere, Spheres, Vec3, vec3};

fn corrected() -> Settings {
    Settings::default().jump_correction(true)
}

fn showing<R: Rig + Clone + Send + 'static>(config: R, settings: Settings) -> Director {
    let mut director = Director::new();
    director.add_camera("main", &config, settings).unwrap();
    director.start("main").unwrap();
    director
}

/// The height of the feet in a jump of 2 m from frame 10 to frame 70, which ends `higher`.
fn leap(frame: u16, higher: f32) -> (f32, bool) {
    let t = f32::from(frame.clamp(10, 70) - 10) / 60.0;
    (8.0 * t * (1.0 - t) + higher * t, t > 0.0 && t < 1.0)
}

/// A frame of a walk along X, with every feed that a rig may need.
fn walk(director: &mut Director, frame: u16, (height, airborne): (f32, bool)) -> Shot {
    let feet = vec3(f32::from(frame) * 0.05, height, 0.0);
    let (hero, enemy) = (feet + Vec3::Y * 1.5, vec3(4.0, 1.5, -9.0));
    let (duel, close) = (LockOnInput::new(hero, enemy, 0), CombatInput::rigless(hero, 4.0));
    let group = Spheres::<8>::from([Sphere::new(hero, 1.0), Sphere::new(enemy, 1.0)]);
    let steered = LeashInput::new(hero, 0.01).tilt(-0.002);
    let feeds = [Feed::all(&duel), Feed::all(&close), Feed::all(&group), Feed::all(&steered)];
    let frame = Frame::new(DT, hero).feet(feet).airborne(airborne).rotation(Quat::IDENTITY);
    director.step(&frame.feeds(&feeds)).0
}

#[test]
fn every_rig_shows_a_jump_as_it_shows_a_walk() {
    let rigs: [fn(Settings) -> Director; 10] = [
        |it| showing(Follow::default(), it),
        |it| showing(Aim::default(), it),
        |it| showing(Leash::default(), it),
        |it| showing(Orbit::default(), it),
        |it| showing(LockOn::default(), it),
        |it| showing(Chase::default(), it),
        |it| showing(Composer::default(), it),
        |it| showing(Fit::<8>::default(), it),
        |it| showing(<Dynamic>::default(), it),
        |it| showing(Combat::default(), it),
    ];
    for (index, rig) in rigs.into_iter().enumerate() {
        let mut all = [corrected(), Settings::default(), Settings::default()].map(rig);
        let ([held, walking, plain], mut bounced) = (&mut all, false);
        for frame in 0..100 {
            let wanted = walk(walking, frame, (0.0, leap(frame, 0.0).1));
            let differs = |shot: Shot| {
                distance(shot.pose.position, wanted.pose.position) > 1e-3
                    || distance(shot.target, wanted.target) > 1e-3
            };
            assert!(!differs(walk(held, frame, leap(frame, 0.0))), "rig {index}, frame {frame}");
            bounced |= differs(walk(plain, frame, leap(frame, 0.0)));
        }
        assert!(bounced, "rig {index}");
    }
}

#[test]
fn it_eases_up_to_a_ledge_follows_a_fall_and_is_dragged_by_a_high_jump() {
    let heights = |settings: Settings, higher: f32| -> Vec<f64> {
        let mut director = showing(Leash::default(), settings);
        let step =
            |frame| f64::from(walk(&mut director, frame, leap(frame, higher)).target.y) - 1.5;
        (0..120).map(step).collect()
    };
    let ledge = heights(corrected(), 1.0);
    // The tween's 30 frames start with that of the landing.
    for (frame, height) in [(69, 0.0), (84, 0.5), (99, 1.0), (119, 1.0)] {
        assert_near(ledge[frame], height, 1e-4);
    }
    for (frame, height) in (0..).zip(heights(corrected(), -3.0)) {
        assert_near(height, f64::from(leap(frame, -3.0).0).min(0.0), 1e-4);
    }
    let limited = heights(corrected().max_jump(Some(1.25)), 0.0);
    assert_near(limited[40], 0.75, 1e-4);
    assert_near(limited[70], 0.0, 1e-4);
}

#[test]
fn it_goes_by_the_ground_on_a_lift_that_tilts_and_on_a_planet() {
    let lift = |time: f32, height: f32| {
        let deck =
            Pose::new(vec3(0.0, 3.0 * time, 0.0), Quat::from_yaw_pitch_roll(time, 0.0, 0.3 * time));
        (deck * vec3(2.0 + time, height, 0.0), Reference::WORLD.platform(deck, 1))
    };
    let planet = |time: f32, height: f32| {
        let up = Quat::from_axis_angle(Vec3::Z, 1.5 * time) * Vec3::Y;
        (up * (5.0 + height), Reference::WORLD.up(up))
    };
    for ground in [lift, planet] {
        let mut director = showing(Leash::default(), corrected());
        for frame in 0..100 {
            let (time, (height, airborne)) = (f32::from(frame) * DT, leap(frame, 0.0));
            let (hero, reference) = ground(time, height);
            let (shot, _) =
                director.step(&Frame::new(DT, hero).airborne(airborne).reference(reference));
            assert!(distance(shot.target, ground(time, 0.0).0) < 1e-3, "frame {frame}");
        }
    }
}

#[test]
fn a_flip_of_gravity_or_a_change_of_the_setting_in_the_air_makes_no_pop() {
    for flips in [false, true] {
        let mut director = showing(Follow::default().damping(0.0), corrected());
        let step = |frame: u16| {
            if frame == 40 && !flips {
                director.set_settings("main", Settings::default()).unwrap();
            }
            let up = if frame >= 40 && flips { -Vec3::Y } else { Vec3::Y };
            let (height, airborne) = leap(frame.min(40), 0.0);
            let frame = Frame::new(DT, Vec3::Y * height).airborne(airborne);
            director.step(&frame.reference(Reference::WORLD.up(up))).0
        };
        let shots: Vec<_> = (0..90).map(step).collect();
        assert!(worst_jolt(&shots).0 < KINK, "{:?}", worst_jolt(&shots));
        assert!(flips || shots[89].target.y == 2.0);
    }
}

#[test]
fn collision_starts_from_the_real_hero_over_a_ledge() {
    for rig in
        [|| showing(Leash::default(), corrected()), || showing(Follow::default(), corrected())]
    {
        let mut director: Director = rig();
        director.set_effects(&Effects::new().collision(&Collision::default()).unwrap());
        for frame in 0..100 {
            let ((height, airborne), mut first) = (leap(frame, 2.0), None);
            let hero = vec3(0.0, 1.5 + height, 0.0);
            director.step_swept(&Frame::new(DT, hero).airborne(airborne), |sweep| {
                first.get_or_insert(sweep.origin);
                None
            });
            assert!(distance(first.unwrap(), hero) < 1e-4, "frame {frame}: {first:?}");
        }
    }
}

#[test]
fn it_survives_rollback_teleports_and_shifts_in_a_games_axes() {
    let level = || {
        let mut director = Director::new().in_axes(Axes::UNREAL);
        director.add_camera("main", &director.defaults::<Leash>(), Settings::default()).unwrap();
        director.set_settings("main", corrected().max_jump(Some(150.0))).unwrap();
        director.start("main").unwrap();
        director
    };
    let (mut director, mut peer, mut offset) = (level(), level(), 0.0);
    assert_eq!(director.settings("main").unwrap().max_jump, Some(150.0));
    let mut bytes = vec![0; director.max_snapshot_size()];
    for frame in 0..110 {
        match frame {
            20 => (director.shift_origin(Vec3::Z * -300.0).unwrap(), offset += 300.0).0,
            30 => (director.teleport(Vec3::Z * 500.0).unwrap(), offset += 500.0).0,
            _ => {}
        }
        director.save(&mut bytes).unwrap();
        peer.restore(&bytes).unwrap();
        let (height, airborne) = leap(frame, 0.0);
        let input = Frame::new(DT, Vec3::Z * (height * 100.0 + offset)).airborne(airborne);
        let output = director.step(&input);
        assert_eq!(
            (bits(&peer.step(&input)), peer.state_hash()),
            (bits(&output), director.state_hash())
        );
        if let Some((_, wanted)) =
            [(19, 0.0), (25, 0.0), (40, 50.0), (90, 0.0)].into_iter().find(|it| it.0 == frame)
        {
            assert_near(output.0.target.z - offset, wanted, 0.01);
        }
    }
}
