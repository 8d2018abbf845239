//! What version 1 means, against configs that are built by hand.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use common::assert_near;
use viewrig::blend::Blend;
use viewrig::director::{Director, External, Settings};
use viewrig::effect::{Bounds, Collision, Face, Hull, Impulse, Shake, Volume};
use viewrig::keys::Clip;
use viewrig::rig::*;
use viewrig::scene::Scene;
use viewrig::select::{PlayerState, Shape, Weight};
use viewrig::vr::{Display, Leveling, Player, Reference};
use viewrig::{Interval, Lens, Pose, Quat, Rect, Vec3, vec2, vec3};

use super::{VERSION_1, refusal, scene};

fn rad(degrees: f64) -> f32 {
    (degrees * std::f64::consts::PI / 180.0) as f32
}

fn range(min: f32, max: f32) -> Interval {
    Interval::new(min, max)
}

fn lens() -> Lens {
    Lens::perspective(rad(50.0), 2.0).clipped(0.2, 500.0)
}

fn frozen() -> (Scene, Director) {
    let scene = Scene::parse(VERSION_1).unwrap();
    let director = scene.director().unwrap();
    (scene, director)
}

#[track_caller]
fn config<R: Rig + Copy + 'static>(director: &Director, name: &str) -> R {
    *director.camera(name).unwrap().config::<R>().unwrap()
}

#[test]
#[rustfmt::skip]
fn the_frozen_file_gives_the_configs_that_it_spells_out() {
    let (_, director) = frozen();
    let follow = Follow::default().arm(vec3(1.0, 2.0, 6.0)).damping(0.3).look_ahead(0.5)
        .look_ahead_damping(0.6).look_ahead_limit(3.0).look_ahead_vertical(true).lens(lens());
    assert_eq!(follow, config(&director, "follow"));

    let shifted = Lens::from_tangents(-0.25, 0.25, -0.0625, 0.1875).clipped(0.2, 500.0);
    let aim = Aim::default().eye(AimEye::Fixed(vec3(4.0, 5.0, 6.0))).screen(vec2(0.1, -0.2))
        .dead_zone(vec2(0.3, 0.2)).damping(0.1).lens(shifted);
    assert_eq!(aim, config(&director, "aim"));
    let trailing: Aim = config(&director, "trailing");
    assert_eq!(trailing.eye, AimEye::Trailing { arm: vec3(0.0, 1.0, 4.0), damping: 0.2 });
    assert_near(trailing.lens.right, 1.0, 1e-6);
    assert_near(trailing.lens.top, 0.5, 1e-6);

    let leash = Leash::default().distance(7.0).pitch(rad(-30.0)).start_yaw(FRAC_PI_2)
        .screen(vec2(0.0, -0.25)).lens(lens());
    assert_eq!(leash, config(&director, "leash"));

    let fit = Fit::<8>::default().yaw(FRAC_PI_4).pitch(-FRAC_PI_2).method(FitMethod::PullBack)
        .safe_zone(Rect::new(vec2(-0.5, -0.6), vec2(0.7, 0.8))).distance(range(5.0, 50.0))
        .zoom(range(0.5, 3.0)).damping(0.2).guaranteed(2)
        .lens(Lens::orthographic(12.0, 2.0).clipped(0.2, 500.0));
    assert_eq!(fit, config(&director, "fit"));

    let dynamic = Dynamic::<7>::default().dolly(Dolly::Rail(director.rail_index("round").unwrap()))
        .dolly_damping(0.5).dolly_speed(20.0).boom_length(range(5.0, 12.0)).turn_speed(PI)
        .yaw(rad(10.0)).yaw_spread(rad(60.0)).pitch(rad(-20.0)).pitch_spread(rad(30.0))
        .rail_relative(true).move_dolly(false).fixed_yaw(Some(rad(15.0)))
        .fixed_pitch(Some(rad(-25.0))).distance(Distance::BoomRatio(0.8)).distance_damping(0.6)
        .from_dolly(range(-2.0, 4.0)).from_target(range(3.0, 30.0)).zoom(range(1.0, 2.0))
        .safe_zone(Rect::centered(0.5, 0.4)).center_on_hero(false).hero_height(1.2).hero_radius(0.4)
        .hero_weight(2.0).hero_priority(7).jump_correction(true).landing_time(0.3)
        .falloff(range(10.0, 20.0)).fade_time(2.0).creature_slack(range(0.1, 0.9))
        .creature_damping(0.7).on_platform(true).lens(lens());
    assert_eq!(dynamic, config(&director, "dynamic"));
    let tripod = Dynamic::<7>::default().dolly(Dolly::Fixed(vec3(0.0, 5.0, 10.0))).lens(lens());
    assert_eq!(tripod, config(&director, "tripod"));

    let orbit = Orbit::default().pivot(vec3(0.0, 1.6, 0.0)).shoulder(vec2(0.5, 0.1)).distance(4.0)
        .distance_limits(range(1.0, 9.0)).start_yaw(rad(30.0)).pitch(rad(-10.0))
        .yaw_limits(Some(range(-FRAC_PI_2, FRAC_PI_2))).pitch_limits(range(rad(-60.0), FRAC_PI_4))
        .stick_speed(vec2(PI, -FRAC_PI_2))
        .mouse_sensitivity(vec2(rad(0.1_f32.into()), rad(0.2_f32.into()))).damping(0.2)
        .turn_damping(0.05).zoom_damping(0.25).recenter(true).recenter_delay(2.0)
        .recenter_damping(0.5).recenter_speed(1.0).take_over_damping(0.4).lens(lens());
    assert_eq!(orbit, config(&director, "orbit"));

    let lock_on = LockOn::default().hero_screen(vec2(-0.3, -0.3)).enemy_screen(vec2(0.3, 0.1))
        .distance(range(3.0, 7.0)).pitch_limits(range(-FRAC_PI_4, rad(30.0))).turn_speed(2.0 * PI)
        .zoom_speed(12.0).close_range(0.75).switch_time(0.6).damping(0.05).lens(lens());
    assert_eq!(lock_on, config(&director, "lock-on"));

    let track = |name: &str| director.track_index(name).unwrap();
    let clip = Clip::default().position(track("rise")).rotation(track("cameras.animated.clip.rotation"))
        .field_of_view(track("cameras.animated.clip.field_of_view"));
    let anchor = Pose::new(Vec3::X, Quat::from_yaw_pitch_roll(FRAC_PI_2, 0.0, 0.0));
    let animated = Animated::default().clip(clip).drive(Drive::Loop).speed(2.0).anchor(anchor)
        .focus(8.0).lens(lens());
    assert_eq!(animated, config(&director, "animated"));

    let combat: Combat = config(&director, "combat");
    let expected = Combat::default().angles(combat.angles).lock(true).rotate(true).rotate_time(0.3)
        .max_field_of_view(FRAC_PI_2).lens(lens());
    assert_eq!(combat, expected);
    let position = |clip: Option<Clip>| director.assets().track(clip?.position?)?.sample::<Vec3>(0.0);
    assert_eq!(combat.angles.map(position), [Some(vec3(0.0, 2.0, 6.0)), Some(vec3(5.0, 2.0, 0.0)), None, None]);
    assert_eq!(External, config(&director, "external"));
}

#[test]
fn the_frozen_file_gives_its_rules_zones_and_rails() {
    let (scene, director) = frozen();
    let camera = |name: &str| director.camera(name).unwrap();
    let (id, settings) = (|name| camera(name).id(), Settings::default());
    assert_eq!((scene.name(), scene.state("gliding")), (Some("Version 1"), Some(PlayerState(4))));
    assert_eq!(camera("follow").settings(), settings.priority(-1).blend_in(Blend::CUT));
    assert_eq!(camera("aim").settings(), settings.when(PlayerState(6)).unless(PlayerState(1)));
    assert_eq!(camera("leash").settings().blend_in, Blend::hermite(2.0, 2.0, 0.0));
    let overlay = settings.overlay(true).blend_in(Blend::ease(0.5));
    assert_eq!(camera("combat").settings(), overlay.blend_out(Blend::hermite(0.75, 1.0, 3.0)));
    assert!(director.cameras().all(|it| it.is_started() == (it.name() == "follow")));
    assert_eq!(camera("follow").rule().ignore, [id("external")]);
    assert_eq!(camera("aim").rule().allow, Some(&[id("follow"), id("leash")][..]));
    let (follow, leash, linear) = (id("follow"), id("leash"), Blend::linear(3.0));
    assert!(director.blends().eq([(follow, leash, linear), (leash, follow, linear)]));

    let zones: Vec<_> = director.zones().map(|(_, zone)| zone).collect();
    let corners = [vec2(-40.0, 0.0), vec2(-30.0, 0.0), vec2(-30.0, 10.0)];
    let rotation = Quat::from_yaw_pitch_roll(FRAC_PI_4, 0.0, 0.0);
    assert!(zones.iter().map(|zone| zone.shape()).eq([
        Shape::between(vec3(-9.0, 0.0, -9.0), vec3(9.0, 4.0, 9.0)),
        Shape::Box { center: vec3(30.0, 2.0, 0.0), half_size: vec3(2.0, 2.0, 4.0), rotation },
        Shape::Sphere { center: vec3(0.0, 0.0, 30.0), radius: 5.0 },
        Shape::Prism { corners: &corners, heights: range(0.0, 3.0) },
    ]));
    assert_eq!((zones[0].margin(), zones[1].margin()), (0.5, 0.25));
    assert!(
        zones[0].cameras().eq([(leash, Weight::Along(Vec3::X)), (id("orbit"), Weight::Fixed(0.5))])
    );
    assert!(
        zones[2]
            .cameras()
            .eq([(id("dynamic"), Weight::Inward(2.0)), (id("tripod"), Weight::Alone)])
    );

    let rail = |name| director.assets().rail(director.rail_index(name).unwrap()).unwrap();
    assert_near(rail("straight").length(), 20.0, 1e-4);
    assert!(rail("round").is_closed() && !rail("straight").is_closed());
}

#[test]
#[rustfmt::skip]
fn the_frozen_file_gives_its_effects_and_headset() {
    let (scene, director) = frozen();
    let degrees = |x: f32, y: f32, z: f32| vec3(rad(x.into()), rad(y.into()), rad(z.into()));
    let floor = Hull::new(vec3(0.0, 5.0, 0.0), &[Face::new(vec3(0.0, 0.5, 0.0), -Vec3::Y)]).unwrap();
    let bounds = Bounds::default().volume(Volume::Convex(floor)).soft_edge(0.5).keep_aim(false);
    let shake = Shake::default().scale(0.5).seed(7).translation(vec3(0.01, 0.02, 0.0))
        .rotation(degrees(0.2, 0.3, 0.1)).frequency(0.6);
    let collision = Collision::default().radius(0.25).pivot(vec3(0.0, 0.1, 0.0)).hold(0.3).release_damping(0.7);
    let by_hand = viewrig::effect::Effects::new().bounds(&bounds).and_then(|it| it.shake(&shake));
    let mut both = [by_hand.unwrap().collision(&collision).unwrap(), scene.effects(&director).unwrap()];
    let shot = viewrig::Shot::new(Pose::new(vec3(0.0, 0.6, 6.0), Quat::IDENTITY), lens(), Vec3::Y);
    for frame in 0..60 {
        let [expected, read] = both.each_mut().map(|it| it.step(0.02, &shot, |_| (frame < 9).then_some(3.0)));
        assert_eq!(read, expected);
    }

    let blast = Impulse::default().position(vec3(1.0, 0.0, 2.0)).falloff(range(2.0, 20.0))
        .translation(vec3(0.0, -0.2, 0.0)).rotation(degrees(1.0, 2.0, 3.0)).frequency(9.0)
        .attack(0.01).sustain(0.1).decay(0.5);
    assert_eq!((scene.impulse("blast"), scene.impulse("other")), (Some(blast), None));

    let Some((Display::Headset { eyes }, player)) = scene.headset() else { panic!("no headset") };
    let expected = Player::default().reference(Reference::Eye).authored_height(1.6).real_height(1.5)
        .world_scale(2.0).level(Leveling::Roll).snap_angle(FRAC_PI_4);
    assert_eq!((*player, eyes.len(), eyes[0].pose.position.x), (expected, 2, -0.03));
    for (tangent, expected) in eyes[0].tangents.into_iter().zip([-1.0, 0.577_35, -1.0, 1.0]) {
        assert_near(tangent, expected, 1e-5);
    }
}

#[test]
fn a_rotation_is_pitch_yaw_and_roll_in_degrees() {
    let text = "cameras.a = { rig = 'animated', anchor.rotation = [-20, 130, 7] }";
    let read = config::<Animated>(&scene(text).director().unwrap(), "a").anchor.rotation;
    let expected = glam::Quat::from_euler(glam::EulerRot::YXZ, rad(130.0), rad(-20.0), rad(7.0));
    assert!(glam::Quat::from_array(read.into()).abs_diff_eq(expected, 1e-6));
}

#[test]
fn a_smooth_track_meets_its_keys_and_never_overshoots() {
    let text = "tracks.a = { times = [0, 1, 1.2, 4, 5], numbers = [0, 0.1, 9, 10, 2] }";
    let director = scene(text).director().unwrap();
    let at = |time| director.assets().track(0).unwrap().sample::<f32>(time).unwrap();
    assert_eq!([0.0, 1.0, 1.2, 4.0, 5.0].map(at), [0.0, 0.1, 9.0, 10.0, 2.0]);
    assert!((0..=400).map(|step| at(step as f32 * 0.01)).is_sorted());
    assert!(at(0.01) < 1e-3 && at(4.99) < 2.01, "it starts and ends at rest");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = format!("{:?}", Scene::parse(VERSION_1).unwrap());
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let respelt = VERSION_1
        .replace("look_ahead_limit", "Look-Ahead-Limit")
        .replace("[zones.", "[ZONES.")
        .replace("\"pull_back\"", "\"Pull back\"")
        .replace("rig = \"lock-on\"", "rig = \"lock_on\"");
    for saved in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        VERSION_1.replace('\n', "\r").into_bytes(),
        respelt.into_bytes(),
    ] {
        assert!(format!("{:?}", Scene::parse(saved).unwrap()) == clean);
    }
}

#[test]
fn every_key_of_every_config_can_be_read_and_is_in_the_manual() {
    let manual = concat!(include_str!("../../docs/scenes.md"), include_str!("../../docs/keys.md"));
    let choices = |text: &str| -> Vec<String> {
        refusal(text)
            .message()
            .split("choices")
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect()
    };
    let rigs = choices("cameras.a.rig = 'zzzzzzzz'");
    assert_eq!(rigs.len(), 12);
    let cameras = rigs.iter().map(|rig| format!("[cameras.a]\nrig = '{rig}'"));
    let others = "effects.bounds effects.confiner effects.shake effects.collision impulses.a \
                  headset lens director rails.a tracks.a zones.a preview actors.a [events] \
                  [blends] [preview.scenery]";
    for table in cameras.chain(others.split_whitespace().map(|name| format!("[{name}]"))) {
        for key in choices(&format!("{table}\nzzzzzzzz = 0")).iter().filter(|key| *key != "rig") {
            assert!(
                manual.contains(&format!("`{key}`")),
                "`{key}` of {table} is not in the manual"
            );
            let error = refusal(&format!("{table}\n{key} = 2000-01-01"));
            assert!(!error.message().contains("cannot be set"), "{error}");
        }
    }
}

#[test]
fn configs_go_through_serde_in_the_librarys_own_units() {
    let (_, director) = frozen();
    let dynamic: Dynamic = config(&director, "dynamic");
    assert_eq!(
        serde_json::from_str::<Dynamic>(&serde_json::to_string(&dynamic).unwrap()).unwrap(),
        dynamic
    );
    let leash: Leash = serde_json::from_str(r#"{ "pitch": -0.5 }"#).unwrap();
    assert_eq!(leash, Leash::default().pitch(-0.5));
    assert!(serde_json::from_str::<Leash>(r#"{ "pich": -0.5 }"#).is_err());

    let hull = Hull::new(Vec3::ZERO, &[Face::new(Vec3::X, Vec3::X); 12]).unwrap();
    let bounds = Bounds::default().volume(Volume::Convex(hull));
    let mut json = serde_json::to_value(bounds).unwrap();
    assert_eq!(serde_json::from_value::<Bounds>(json.clone()).unwrap(), bounds);
    let faces = json["volume"]["Convex"]["faces"].as_array_mut().unwrap();
    faces.push(faces[0].clone());
    assert!(serde_json::from_value::<Bounds>(json).unwrap_err().to_string().contains("at most 12"));
}
