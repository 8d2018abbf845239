//! A director in Unreal's axes, against a native one whose numbers are converted by hand.

use common::{allocations_during, assert_near};
use viewrig::director::{Director, Feed, Frame, InAxes, Settings};
use viewrig::effect::{Bounds, Collision, Effects, Impulse, Shake, Sweep, Volume};
use viewrig::keys::{Clip, Interpolation, Track};
use viewrig::rail::{Curve, Rail, Segment};
use viewrig::rig::{Animated, Dolly, Drive, Dynamic, Fit, Follow, Orbit, OrbitInput};
use viewrig::select::{Shape, Weight};
use viewrig::view::Axes;
use viewrig::{
    Camera, Interval, Lens, Pose, Quat, Shot, Sphere, Spheres, Status, Vec3, vec2, vec3,
};

const DT: f32 = 1.0 / 64.0;

fn unreal(Vec3 { x, y, z }: Vec3) -> Vec3 {
    vec3(-z, x, y) * 100.0
}

fn pair() -> (Director, InAxes) {
    (Director::new(), Director::new().in_axes(Axes::UNREAL))
}

#[track_caller]
fn assert_same((native, flags): (Shot, Status), (own, own_flags): (Shot, Status)) {
    let near = |a: Vec3, b: Vec3| assert!((a - b).length() < 0.02, "{a:?} {b:?}");
    near(unreal(native.pose.position), own.pose.position);
    near(unreal(native.target), own.target);
    near(unreal(native.up), own.up * 100.0);
    // Unreal's camera looks along its own +X, with +Y to its right.
    near(unreal(native.pose.rotation.forward()), own.pose.rotation * Vec3::X * 100.0);
    near(unreal(native.pose.rotation.right()), own.pose.rotation * Vec3::Y * 100.0);
    assert_near(own.lens.near, f64::from(native.lens.near) * 100.0, 1e-4);
    assert_eq!(flags, own_flags);
}

fn hero(frame: u16) -> Vec3 {
    vec3(f32::from(frame) / 16.0, 1.5, -f32::from(frame) / 32.0)
}

/// A wall across `back`, at this distance from the origin.
fn wall(sweep: &Sweep, back: Vec3, distance: f32) -> Option<f32> {
    let way = (distance - sweep.radius - sweep.origin.dot(back)) / sweep.direction.dot(back);
    (0.0..=sweep.length).contains(&way).then_some(way)
}

#[test]
fn feeds_sweeps_and_hits_are_in_the_games_axes_and_no_frame_allocates() {
    for late in [false, true] {
        let (mut native, mut own) = pair();
        let orbit = own.defaults::<Orbit>().shoulder(vec2(50.0, 25.0));
        own.add_camera("a", &orbit, Settings::default()).unwrap();
        assert_eq!(own.config("a"), Some(orbit));
        let orbit = Orbit::default().shoulder(vec2(0.5, 0.25));
        native.add_camera("a", &orbit, Settings::default()).unwrap();
        own.set_collision(None, Some(&own.defaults::<Collision>().feelers(true))).unwrap();
        own.set_shake(None, Some(&own.defaults())).unwrap();
        let effects = Effects::new().collision(&Collision::default().feelers(true)).unwrap();
        native.set_effects(&effects.shake(&Shake::default()).unwrap());
        native.start("a").and(own.start("a")).unwrap();
        native.add_impulse(&Impulse::default().position(vec3(8.0, 0.0, 1.0))).unwrap();
        own.add_impulse(&own.defaults::<Impulse>().position(vec3(-100.0, 800.0, 0.0))).unwrap();

        let mut seen = Status::OK;
        let allocations = allocations_during(|| {
            for hero in (0..40).map(hero) {
                let mut input = OrbitInput::default();
                (input.target, input.stick, input.zoom) = (hero, vec2(0.25, 0.0), 1.0 / 64.0);
                let mut own_input = input;
                (own_input.target, own_input.zoom) = (unreal(hero), 100.0 / 64.0);
                let (feeds, own_feeds) = ([Feed::all(&input)], [Feed::all(&own_input)]);
                let frame = Frame::new(DT, hero).feeds(&feeds);
                let own_frame = Frame::new(DT, unreal(hero)).feeds(&own_feeds);
                let cast = |sweep: &Sweep| wall(sweep, Vec3::Z, 3.0);
                let own_cast = |sweep: &Sweep| wall(sweep, -Vec3::X, 300.0);
                let outputs = match late {
                    false => {
                        (native.step_swept(&frame, cast), own.step_swept(&own_frame, own_cast))
                    }
                    true => (native.step_late(&frame), own.step_late(&own_frame)),
                };
                assert_same(outputs.0, outputs.1);
                seen |= outputs.1.1;
                if late {
                    let (mut hits, mut own_hits) = ([f32::MAX; 10], [1e6; 10]);
                    native
                        .sweeps()
                        .zip(&mut hits)
                        .for_each(|(it, hit)| *hit = cast(&it).unwrap_or(*hit));
                    own.sweeps()
                        .zip(&mut own_hits)
                        .for_each(|(it, hit)| *hit = own_cast(&it).unwrap_or(*hit));
                    native.answer(&hits).and(own.answer(&own_hits)).unwrap();
                }
            }
        });
        assert_eq!((seen, allocations), (Status::PULLED_IN, 0));
        let distance = native.view("a").unwrap().distance;
        assert_near(own.view("a").unwrap().distance, f64::from(distance) * 100.0, 1e-3);
    }
}

#[test]
fn zones_rails_tracks_boxes_and_shifts_are_too() {
    let (mut native, mut own) = pair();
    let points = [vec3(-9.0, 3.0, 8.0), vec3(0.0, 5.0, 9.0), vec3(9.0, 3.0, 4.0)];
    let rail = Rail::bake_into(vec![Segment::default(); 16], &Curve::through(&points).unwrap());
    native.set_rail("rail", rail.unwrap());
    own.set_rail("rail", &Curve::through(&points.map(unreal)).unwrap(), 16).unwrap();
    let track = |points: [Vec3; 3]| {
        let values = points.into_iter().flat_map(<[f32; 3]>::from).collect();
        Track::points(Interpolation::Linear, vec![0.0, 0.5, 1.0], values).unwrap()
    };
    native.set_track("track", track(points));
    own.set_track("track", &track(points.map(unreal))).unwrap();

    let (low, clip) = (Settings::default().priority(-1), Clip::default().position(0));
    native.add_camera("rail", &Dynamic::<7>::default().dolly(Dolly::Rail(0)), low).unwrap();
    own.add_camera("rail", &own.defaults::<Dynamic>().dolly(Dolly::Rail(0)), low).unwrap();
    native.add_camera("clip", &Animated::default().clip(clip), Settings::default()).unwrap();
    own.add_camera("clip", &own.defaults::<Animated>().clip(clip), Settings::default()).unwrap();
    native.start("rail").and(own.start("rail")).unwrap();

    let corners = [vec2(1.0, -4.0), vec2(9.0, -4.0), vec2(1.0, 4.0)];
    let prism = Shape::Prism { corners: &corners, heights: Interval::new(0.0, 2.0) };
    native.set_zone("zone", prism, &[("clip", Weight::Alone)]).unwrap();
    let corners = corners.map(|corner| vec2(-corner.y, corner.x) * 100.0);
    let prism = Shape::Prism { corners: &corners, heights: Interval::new(0.0, 200.0) };
    own.set_zone("zone", prism.with_margin(25.0), &[("clip", Weight::Alone)]).unwrap();

    let volume = Volume::Box { min: vec3(-5.0, 0.0, -1.0), max: vec3(5.0, 4.0, 7.0) };
    native.set_effects(&Effects::new().bounds(&Bounds::default().volume(volume)).unwrap());
    let volume = Volume::Box { min: vec3(-700.0, -500.0, 0.0), max: vec3(100.0, 500.0, 400.0) };
    own.set_bounds(None, Some(&own.defaults::<Bounds>().volume(volume))).unwrap();

    let (mut origin, mut seen) = (Vec3::ZERO, Status::OK);
    for frame in 0..60 {
        if frame == 30 {
            origin = vec3(64.0, 2.0, -32.0);
            native.shift_origin(origin).and(own.shift_origin(unreal(origin))).unwrap();
        }
        let hero = hero(frame) - origin;
        let output = own.step_late(&Frame::new(DT, unreal(hero)));
        assert_same(native.step_late(&Frame::new(DT, hero)), output);
        seen |= output.1;
    }
    assert!(seen.contains(Status::BOUNDED) && own.camera("clip").unwrap().weight() > 0.5);
    assert_eq!(own.origin(), [3200.0, 6400.0, 200.0]);
}

#[test]
fn another_capacity_and_an_orthographic_height_convert_and_a_nan_is_refused() {
    let (mut native, mut own) = pair();
    native.add_camera("fit", &Fit::<3>::default(), Settings::default()).unwrap();
    own.add_camera("fit", &own.defaults::<Fit<3>>(), Settings::default()).unwrap();
    native.start("fit").and(own.start("fit")).unwrap();
    let (mut group, mut own_group) = (Spheres::<3>::new(), Spheres::<3>::new());
    group.push(Sphere::new(hero(9), 8.0)).unwrap();
    own_group.push(Sphere::new(unreal(hero(9)), 800.0)).unwrap();
    let output = own.step(&Frame::new(DT, Vec3::ZERO).feeds(&[Feed::all(&own_group)]));
    assert_same(native.step(&Frame::new(DT, Vec3::ZERO).feeds(&[Feed::all(&group)])), output);

    let flat = Axes::UNREAL.export(Follow::default().lens(Lens::orthographic(4.0, 1.0)));
    let id = own.add_camera("flat", &flat, Settings::default()).unwrap();
    own.start(id).unwrap();
    own.step(&Frame::new(DT, Vec3::ZERO));
    let (shot, _) = own.step(&Frame::new(DT, Vec3::ZERO).feeds(&[Feed::field_of_view(id, &600.0)]));
    assert_eq!((flat.lens.top, shot.lens.top), (200.0, 300.0));
    assert_eq!(own.step(&Frame::new(DT, Vec3::X * f32::NAN)).1, Status::INPUT_REJECTED);
}

#[test]
fn a_camera_and_an_object_turn_differently_in_blender() {
    let turned = Pose::new(vec3(1.0, 2.0, 3.0), Quat::from_yaw_pitch_roll(0.7, -0.3, 0.2));
    let (axes, shot) = (Axes::BLENDER, Shot::new(turned, Lens::default(), Vec3::ZERO));
    let own = axes.export(shot).pose;
    let forward = axes.direction_to_engine(turned.rotation.forward());
    assert!((own.rotation * -Vec3::Z - forward).length() < 1e-6);
    assert!(axes.import(own).rotation.dot(turned.rotation) > 0.999_999);
    let anchor = axes.export(Animated::default().anchor(turned)).anchor;
    assert!((anchor.rotation * Vec3::Y - forward).length() < 1e-6);
}

#[test]
fn a_box_takes_corners_that_a_mirror_has_exchanged() {
    let [min, max] =
        [[-700.0, -500.0, 0.0], [100.0, 500.0, 400.0]].map(|it| Axes::UNREAL.point_from_engine(it));
    assert!(min.z > max.z);
    assert_eq!(Shape::between(min, max), Shape::between(min.min(max), min.max(max)));
    let mut bounds =
        Camera::new(&Bounds::default().volume(Volume::Box { min, max }).soft_edge(0.0)).unwrap();
    let far = Shot::new(Pose::new(Vec3::Z * 20.0, Quat::IDENTITY), Lens::default(), Vec3::ZERO);
    assert_eq!(bounds.step(DT, &far).0.pose.position.z, 7.0);
}

#[test]
fn a_clip_tells_its_time_and_ends_unless_it_loops() {
    for (drive, time, ended) in [(Drive::Once, 1.0, true), (Drive::Loop, 0.25, false)] {
        let mut director = Director::new();
        let track = Track::points(Interpolation::Linear, vec![0.0, 1.0], vec![0.0; 6]).unwrap();
        let clip = Clip::default().position(director.set_track("track", track));
        director
            .add_camera("a", &Animated::default().clip(clip).drive(drive), Settings::default())
            .unwrap();
        assert_eq!(director.camera("a").unwrap().progress(), None);
        director.start("a").unwrap();
        let progress = [0.0, 0.5, 0.75].map(|dt| {
            director.step(&Frame::new(dt, Vec3::ZERO));
            director.camera("a").unwrap().progress().map(|it| (it.time, it.duration, it.ended))
        });
        assert_eq!(progress[1..], [Some((0.5, 1.0, false)), Some((time, 1.0, ended))]);
    }
}

#[test]
fn a_heros_rotation_velocity_and_frame_of_reference_are_too() {
    use viewrig::rig::{Chase, Reference};
    use viewrig::{Pose, Quat};
    // Unreal is left-handed, which reverses a turn.
    let mirrored = |Quat { x, y, z, w }: Quat| Quat { x: z, y: -x, z: -y, w };
    let (mut native, mut own) = pair();
    let [chase, own_chase] = [Chase::default(), own.defaults()].map(|it| it.widen(0.3).drift(0.5));
    native.add_camera("a", &chase, Settings::default()).unwrap();
    own.add_camera("a", &own_chase, Settings::default()).unwrap();
    native.start("a").and(own.start("a")).unwrap();
    for hero in (0..60).map(hero) {
        let [car, deck] = [0.5, -0.2].map(|it| Quat::from_yaw_pitch_roll(hero.x * it, it, 0.3));
        let (up, velocity) = (hero + Vec3::Y * 9.0, vec3(20.0, 0.0, -9.0));
        let ground = Reference::WORLD.up(up).platform(Pose::new(hero * 0.5, deck), 1);
        let frame = Frame::new(DT, hero).rotation(car).velocity(velocity).reference(ground);
        let deck = Pose::new(unreal(hero * 0.5), mirrored(deck));
        let own_frame = Frame::new(DT, unreal(hero)).rotation(mirrored(car));
        let own_frame = own_frame.velocity(unreal(velocity));
        let own_frame = own_frame.reference(Reference::WORLD.up(unreal(up)).platform(deck, 1));
        assert_same(native.step(&frame), own.step(&own_frame));
    }
}
