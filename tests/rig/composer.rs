//! The composer without rooms.

use common::{DT, Rng, Shapes, assert_near, distance, narrow, pixels_off, project, widen};
use viewrig::debug::Kind;
use viewrig::director::{Director, Frame, Settings};
use viewrig::rig::{Composer, ComposerInput, Follow};
use viewrig::solve::snap_to_pixels;
use viewrig::view::View;
use viewrig::{Camera, Lens, Quat, Rect, Shot, Status, Vec2, Vec3, vec2, vec3};

use super::{configs, step, walk};

/// Both show 16 m by 8 m at the default distance.
const LENSES: [Lens; 2] = [Lens::from_tangents(-0.8, 0.8, -0.4, 0.4), Lens::orthographic(8.0, 2.0)];

fn stiff(lens: Lens) -> Composer {
    Composer::default().damping(Vec3::ZERO).lens(lens)
}

fn rested(config: &Composer) -> Camera<Composer> {
    let mut camera = Camera::new(config).unwrap();
    step(&mut camera, DT, Vec3::ZERO);
    camera
}

fn after(camera: &mut Camera<Composer>, frames: usize, input: ComposerInput) -> Shot {
    (0..frames).fold(Shot::default(), |_, _| camera.step(DT, &input).0)
}

#[test]
fn it_rests_at_its_screen_position_and_distance_and_never_turns() {
    for config in configs::<Composer>(40) {
        let config = config.over_ground(config.pitch < -1.2).look_ahead_facing(0.0);
        let mut camera = rested(&config);
        let first = camera.shot();
        assert!(pixels_off(first.pose, &first.lens, Vec3::ZERO, config.screen) < 0.05);
        assert_near(project(first.pose, &first.lens, Vec3::ZERO).depth, 10.0, 1e-4);
        for frame in 0..60 {
            assert_eq!(step(&mut camera, DT, walk(frame)).pose.rotation, first.pose.rotation);
        }
    }
}

#[test]
fn sticky_zone_with_no_damping_is_a_plain_clamp() {
    let lopsided = Rect::new(vec2(-0.1, -0.3), vec2(0.4, 0.0));
    for (lens, zone) in
        LENSES.into_iter().flat_map(|it| [(it, Rect::centered(0.3, 0.3)), (it, lopsided)])
    {
        let (mut camera, mut eye) = (rested(&stiff(lens).dead_zone(zone)), [0.0_f64; 2]);
        let tour = [
            (0.0, 0.0),
            (2.0, 1.0),
            (-2.0, 1.0),
            (-5.0, -3.0),
            (5.0, -3.0),
            (5.0, 3.0),
            (1.0, 2.0),
        ];
        for leg in tour.map(|(x, y)| vec3(x, y, 0.0)).windows(2) {
            for hero in (0..=30).map(|frame| leg[0].lerp(leg[1], frame as f32 / 30.0)) {
                let kept = |eye: f64, hero: f32, low: f32, high: f32| {
                    eye.clamp(f64::from(hero - high), f64::from(hero - low))
                };
                eye[0] = kept(eye[0], hero.x, zone.min.x * 8.0, zone.max.x * 8.0);
                eye[1] = kept(eye[1], hero.y, zone.min.y * 4.0, zone.max.y * 4.0);
                let expected = vec3(eye[0] as f32, eye[1] as f32, 10.0);
                assert!(distance(step(&mut camera, DT, hero).pose.position, expected) < 2e-5);
            }
        }
    }
}

#[test]
fn each_axis_trails_by_its_own_damping() {
    let config = Composer::default().yaw(1.0).pitch(-0.5).damping(vec3(0.1, 0.2, 0.4));
    let mut camera = rested(&config);
    let (turn, rest) = (camera.shot().pose.rotation, camera.shot().pose.position);
    let velocity = (turn.right() + turn.up() + turn.forward()) * 2.0;
    let last = (1..=360).map(|frame| step(&mut camera, DT, velocity * (frame as f32 * DT))).last();
    let lag = velocity * 6.0 + rest - last.unwrap().pose.position;
    for (axis, expected) in [(turn.right(), 0.2), (turn.up(), 0.4), (turn.forward(), 0.8)] {
        assert_near(lag.dot(axis), expected, 1e-3);
    }
}

#[test]
fn hard_limits_keep_a_fast_hero_on_screen() {
    let mut rng = Rng::new(3);
    for config in configs::<Composer>(40) {
        let config = config.damping(Vec3::from([2.0; 3])).over_ground(config.pitch < -1.3);
        let config = config.screen(Vec2::ZERO).hard_limits(Rect::centered(0.7, 0.5));
        let (mut camera, velocity, mut flags) =
            (rested(&config), rng.direction() * 90.0, Status::OK);
        for frame in 1..60 {
            let hero = velocity * (frame as f32 * DT);
            let (shot, status) = camera.step(DT, &ComposerInput::new(hero));
            let seen = project(shot.pose, &shot.lens, hero);
            assert!(seen.x.abs() < 0.701 && seen.y.abs() < 0.501 && seen.depth > 1.0, "{seen:?}");
            flags |= status;
        }
        assert!(flags.is_ok() || flags == Status::SAFE_ZONE);
    }
}

#[test]
fn over_the_ground_it_keeps_its_height_and_rests_in_its_dead_zone() {
    for lens in LENSES {
        let config = Composer::default().yaw(0.8).pitch(-0.7).over_ground(true).lens(lens);
        let mut camera = rested(&config.dead_zone(Rect::centered(0.3, 0.3)));
        let rest = camera.shot().pose.position;
        assert!(distance(step(&mut camera, DT, vec3(-0.5, 0.0, -0.5)).pose.position, rest) < 1e-5);
        let far = vec3(-30.0, 0.0, -30.0);
        let shot = after(&mut camera, 200, ComposerInput::new(far));
        assert_near(shot.pose.position.y, rest.y.into(), 1e-4);
        assert_near(project(shot.pose, &lens, far).y, 0.3, 1e-4);
    }
}

#[test]
fn it_looks_ahead_by_velocity_up_to_a_limit_and_not_of_a_fall() {
    for (speed, lead) in [(4.0, 1.2), (-20.0, -2.0)] {
        let mut camera = rested(&stiff(LENSES[0]).look_ahead(0.3));
        let hero = |frame: u16| vec3(speed, -3.0, 0.0) * (f32::from(frame) * DT);
        let last = (1..=300).map(|frame| step(&mut camera, DT, hero(frame))).last().unwrap();
        assert!(distance(last.pose.position, hero(300) + vec3(lead, 0.0, 10.0)) < 1e-3);
    }
}

#[test]
fn it_looks_the_way_the_hero_faces_or_last_went() {
    let mut camera = rested(&stiff(LENSES[1]).look_ahead_facing(3.0));
    let still = ComposerInput::new(Vec3::ZERO);
    assert_near(after(&mut camera, 300, still.facing(Vec3::X * -7.0)).pose.position.x, -3.0, 1e-3);
    assert_near(after(&mut camera, 300, still).pose.position.x, -3.0, 1e-3);
    let stepped_right = ComposerInput::new(Vec3::X * 0.1);
    assert_near(after(&mut camera, 300, stepped_right).pose.position.x, 3.1, 1e-3);
}

/// A jump of 0.75 s from the origin to a height of `landing`, that peaks near 2 m above its middle.
fn jump(time: f32, landing: f32) -> ComposerInput {
    let t = time / 0.75;
    let height = if t < 1.0 { landing * t + 8.0 * t * (1.0 - t) } else { landing };
    ComposerInput::new(Vec3::Y * height).airborne(t < 1.0)
}

#[test]
fn the_height_holds_through_a_jump_and_eases_to_its_landing() {
    for (lens, landing) in [(LENSES[0], 0.0), (LENSES[1], 1.5)] {
        let mut camera = rested(&stiff(lens).platform_snap(true));
        let height =
            |frame: u8| camera.step(DT, &jump(f32::from(frame) * DT, landing)).0.pose.position.y;
        let heights: Vec<f32> = (1..200).map(height).collect();
        assert!(heights[..44].iter().all(|height| height.abs() < 1e-5));
        for three in heights.windows(3) {
            assert!(
                three[1] > three[0] - 1e-5 && (three[0] + three[2] - 2.0 * three[1]).abs() < 0.03
            );
        }
        assert_near(heights[198], landing.into(), 1e-3);
    }
}

#[test]
fn a_fall_and_a_jump_to_the_limit_are_followed() {
    let mut camera = rested(&stiff(LENSES[1]).platform_snap(true));
    let mut fly = |y: f32| camera.step(DT, &ComposerInput::new(Vec3::Y * y).airborne(true));
    assert_near(fly(-3.0).0.pose.position.y, -3.0, 1e-5);
    let (shot, status) = fly(7.0);
    assert_near(shot.pose.position.y, 7.0 - 0.9 * 4.0, 1e-5);
    assert_eq!(status, Status::SAFE_ZONE);
}

#[test]
fn the_frame_rate_does_not_change_a_run_with_a_jump() {
    let config =
        Composer::default().dead_zone(Rect::centered(0.1, 0.0)).look_ahead(0.3).platform_snap(true);
    let end = |hz: u16| {
        let mut camera = rested(&config);
        for time in (1..=hz * 3 / 2).map(|frame| f32::from(frame) / f32::from(hz)) {
            let mut input = jump(time, 1.5);
            input.target.x = 6.0 * time;
            camera.step(1.0 / f32::from(hz), &input);
        }
        camera.shot().pose.position
    };
    // A landing is known only to the nearest frame.
    assert!(distance(end(32), end(240)) < 0.04 && distance(end(60), end(240)) < 0.02);
}

#[test]
fn the_point_under_the_pointer_stays_within_a_pixel_through_a_zoom() {
    let mut rng = Rng::new(8);
    for config in configs::<Composer>(60) {
        let config = config.over_ground(config.pitch < -1.2).roam(rng.below(2) == 0);
        let (mut camera, pointer) = (rested(&config), rng.screen(0.95));
        let first = camera.shot();
        let ray = View::new(first.pose, first.lens).unwrap().screen_to_ray(pointer).unwrap();
        let point = narrow(widen(ray.origin) + widen(ray.direction) * 60.0);
        for frame in 0..90 {
            let notch = if frame % 15 == 0 && frame < 50 { rng.range(-0.7, 0.5) } else { 0.0 };
            let input = ComposerInput::new(Vec3::ZERO).zoom_at(notch, pointer);
            let (shot, _) = camera.step(rng.range(0.004, 0.04), &input);
            let off = pixels_off(shot.pose, &shot.lens, point, pointer);
            assert!(off < 1.0, "{off} for {config:?}");
        }
        assert_ne!(camera.zoom(), 1.0);
    }
}

#[test]
fn a_zoom_stops_at_its_limits_and_leaves_the_target_in_place() {
    for lens in LENSES {
        let mut camera = rested(&Composer::default().screen(vec2(0.4, -0.2)).lens(lens));
        let out = ComposerInput::new(Vec3::ZERO).zoom(0.1);
        let shot = after(&mut camera, 200, out);
        assert_eq!((camera.zoom(), camera.step(DT, &out).1), (4.0, Status::DISTANCE_LIMITED));
        assert!(pixels_off(shot.pose, &shot.lens, Vec3::ZERO, vec2(0.4, -0.2)) < 0.1);
        assert_near(project(shot.pose, &shot.lens, Vec3::X * 8.0).x, 0.65, 1e-4);
    }
}

#[test]
fn a_pan_goes_by_the_screen_and_recentring_undoes_it() {
    for lens in LENSES {
        let (mut camera, still) = (rested(&stiff(lens)), ComposerInput::new(Vec3::ZERO));
        let shot = after(&mut camera, 10, still.pan(vec2(0.25, -0.05)));
        assert!(pixels_off(shot.pose, &lens, Vec3::ZERO, vec2(-2.5, 0.5)) < 0.1);
        assert!(
            distance(after(&mut camera, 1, still.recenter(true)).pose.position, Vec3::Z * 10.0)
                < 1e-5
        );
    }
}

#[test]
fn it_stands_on_whole_pixels_and_the_remainder_is_the_rest() {
    let smooth = Composer::default().lens(LENSES[1]);
    let (mut free, mut snapped) = (rested(&smooth), rested(&smooth.pixel_size(0.0625)));
    let mut origin = Vec3::ZERO;
    for frame in 0..120 {
        if frame == 60 {
            // The grid is the level's, so it goes along.
            origin = vec3(3.0 + 1.0 / 128.0, 0.0, 0.0);
            snapped.shift_origin(origin).unwrap();
        }
        let exact = step(&mut free, DT, walk(frame)).pose;
        let eye = (step(&mut snapped, DT, walk(frame) - origin).pose.position + origin) * 16.0;
        let remainder = snapped.pixel_remainder();
        assert_eq!((eye.x % 1.0, eye.y % 1.0), (0.0, 0.0));
        assert!(remainder.x.abs() <= 0.5 && remainder.y.abs() <= 0.5);
        assert!(distance(eye + vec3(remainder.x, remainder.y, 0.0), exact.position * 16.0) < 1e-3);
        let ((alone, left), status) = snap_to_pixels(exact, 0.0625);
        assert!(
            status.is_ok() && (alone.position.x * 16.0 + left.x - eye.x - remainder.x).abs() < 1e-3
        );
    }
    assert_eq!(snap_to_pixels(free.shot().pose, 0.0).1, Status::INPUT_REJECTED);
}

#[test]
fn it_inherits_where_the_hero_is_on_screen_and_a_roaming_one_the_view() {
    let mut other = Camera::new(&Follow::default().arm(Vec3::Z * 20.0).lens(LENSES[0])).unwrap();
    let mut shot = other.step(DT, &Vec3::ZERO).0;
    shot.pose.position.x -= 3.2;
    let mut camera = rested(&stiff(LENSES[0]).dead_zone(Rect::centered(0.3, 0.3)));
    camera.inherit(&shot).unwrap();
    let taken = step(&mut camera, DT, Vec3::ZERO);
    assert!(pixels_off(taken.pose, &taken.lens, Vec3::ZERO, vec2(0.2, 0.0)) < 0.1);

    let mut camera = rested(&stiff(LENSES[0]).roam(true));
    camera.inherit(&other.shot()).unwrap();
    assert!(distance(step(&mut camera, DT, Vec3::X * 50.0).pose.position, Vec3::Z * 20.0) < 1e-4);
}

#[test]
fn a_director_tells_it_of_jumps_and_facing() {
    let config = stiff(LENSES[1]).platform_snap(true).look_ahead_facing(2.0);
    let mut director = Director::new();
    director.add_camera("side", &config, Settings::default()).unwrap();
    director.start("side").unwrap();
    let left = Quat::from_axis_angle(Vec3::Y, std::f32::consts::FRAC_PI_2);
    director.step(&Frame::new(DT, Vec3::ZERO).rotation(left));
    let (shot, _) = director.step(&Frame::new(DT, Vec3::Y).rotation(left).airborne(true));
    assert!(distance(shot.pose.position, vec3(-2.0, 0.0, 10.0)) < 1e-4);
}

#[test]
fn it_draws_its_dead_zone_and_its_limits() {
    let (zone, mut shapes) = (Rect::centered(0.25, 0.5), Shapes::default());
    rested(&stiff(LENSES[1]).dead_zone(zone)).draw(&(), &mut shapes);
    assert_eq!(shapes.rects, [(Kind::SafeZone, zone), (Kind::BoomLimit, Rect::centered(0.9, 0.9))]);
}

#[test]
fn a_bad_config_is_named() {
    let usual = Composer::default();
    let cases = [
        ("dead_zone", usual.dead_zone(Rect::new(vec2(0.1, 0.0), vec2(0.2, 0.0)))),
        ("pitch", usual.over_ground(true)),
        ("screen", usual.over_ground(true).pitch(-0.3).screen(vec2(0.0, 0.9))),
        ("zoom", usual.lens(Lens::orthographic(0.002, 1.0))),
        ("distance", usual.distance(0.0)),
    ];
    for (field, config) in cases {
        assert_eq!(Camera::new(&config).unwrap_err().field(), field);
    }
}
