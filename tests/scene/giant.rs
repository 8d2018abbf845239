//! The fight on a moving giant, and the keys that it shows.

use common::{KINK, assert_near, distance, worst_jolt};
use viewrig::rig::Dynamic;
use viewrig::scene::Scene;
use viewrig::scene::preview::{Preview, check};
use viewrig::{Shot, Vec3, vec3};

use super::{refusal, scene};

const GIANT: &str = include_str!("../../examples/scenes/giant.toml");

fn shots(scene: &Scene) -> Vec<Shot> {
    let mut preview = Preview::new(scene).unwrap();
    std::iter::from_fn(|| preview.step().map(|frame| frame.shot)).collect()
}

#[test]
fn the_fight_on_the_giant_is_smooth_and_tips_with_its_back() {
    let scene = Scene::parse(GIANT).unwrap();
    assert_eq!(check(&scene).unwrap(), []);
    let mut preview = Preview::new(&scene).unwrap();
    let giant = preview.actors().iter().find(|actor| actor.name() == "giant").unwrap();
    let (mut shots, mut tipped, mut retreating) = (Vec::new(), 0, 0);
    while let Some(frame) = preview.step() {
        let (director, up) = (preview.director(), giant.pose(frame.time).rotation.up());
        let (finisher, retreat) =
            (director.camera("finisher").unwrap(), director.camera("retreat").unwrap());
        if finisher.weight() == 1.0 {
            assert!(frame.shot.pose.rotation.right().dot(up).abs() < 1e-4, "at {} s", frame.time);
            tipped += u32::from(frame.shot.pose.rotation.right().y.abs() > 0.1);
            let mut focus = [0.0];
            director.blend_post_value("blur", &mut focus);
            assert_eq!(focus, [0.8]);
        }
        if let Some(camera) = retreat.running::<Dynamic>().filter(|_| retreat.weight() > 0.0) {
            assert!(retreat.weight() <= camera.dolly().weight);
            retreating += u32::from(retreat.weight() == 1.0);
        }
        shots.push(frame.shot);
    }
    assert!(tipped > 30 && retreating > 30, "{tipped} and {retreating}");
    assert!(worst_jolt(&shots).0 < KINK, "{:?}", worst_jolt(&shots));
}

#[test]
fn an_actors_slack_and_a_cameras_highest_jump_are_in_the_files_unit() {
    let fight = |slack: &str| {
        let scene = scene(&format!(
            "units_per_metre = 100
            cameras.a = {{ rig = 'dynamic', start = true, hero_weight = 0.001 }}
            actors.hero.position = [0, 0, 0]
            actors.titan = {{ {slack} path = [{{ time = 0, position = [0, 0, -300] }}, {{ time = 1, position = [250, 0, -300] }}] }}
            preview.duration = 6"
        ));
        shots(&scene).last().unwrap().target.x
    };
    assert_near(fight("slack = [200, 400],"), 0.5, 0.01);
    assert_near(fight(""), 2.3, 0.01);
    assert_eq!(refusal("actors.a.slack = [-1, 2]").key(), "actors.a.slack");

    let jump = scene(
        "units_per_metre = 100
        cameras.a = { rig = 'leash', start = true, jump_correction = true, max_jump = 150 }
        actors.hero.path = [{ time = 0, position = [0, 0, 0] }, { time = 1, position = [0, 0, -300], jump = 200 }]",
    );
    assert!(distance(shots(&jump)[30].target, vec3(0.0, 2.0, -1.5)) < 1e-3);
}

#[test]
fn a_stick_tilts_a_leash() {
    let text = "cameras.a = { rig = 'leash', start = true, pitch_limits = [-60, 10] }
        events = [{ time = 0, stick = [0, -1] }]";
    assert_near(common::angles(shots(&scene(text)).last().unwrap()).1.to_degrees(), -60.0, 1e-3);
}

#[test]
fn a_weight_by_the_rail_needs_an_overlay_and_a_rail() {
    let rail = "rails.r.points = [[0, 0, 0], [9, 0, 0]]\n[cameras.a]\nrig = 'dynamic'\nrail_weight = 'forward'";
    for (more, word) in [("dolly.rail = 'r'", "overlay"), ("overlay = true", "on a rail")] {
        let error = refusal(&format!("{rail}\n{more}"));
        assert!(error.line() == Some(5) && error.message().contains(word), "{error}");
    }
}

#[test]
fn post_settings_load_reload_and_agree_in_length() {
    let with =
        |post: &str| format!("cameras.a = {{ rig = 'follow', start = true, post = {{ {post} }} }}");
    let mut loaded = scene(&with("exposure = 2, tint = [1, 0.5, 0]"));
    let mut director = loaded.director().unwrap();
    director.set_post_value("a", "own", &[5.0]).unwrap();
    loaded.reload(scene(&with("tint = [0, 0.25, 0]")), &mut director).unwrap();
    director.step(&viewrig::director::Frame::new(0.02, Vec3::ZERO));
    let blended = ["exposure", "tint", "own"].map(|name| {
        let mut value = [9.0; 2];
        director.blend_post_value(name, &mut value);
        value
    });
    assert_eq!(blended, [[9.0, 9.0], [0.0, 0.25], [5.0, 9.0]]);

    for bad in ["tint = []", "tint = 'red'", "tint = [1, 2, 3, 4, 5]", "tint = nan"] {
        assert_eq!(refusal(&with(bad)).key(), "cameras.a.post.tint", "{bad}");
    }
    let unlike =
        refusal(&(with("tint = [1, 1, 1]") + "\ncameras.b = { rig = 'aim', post.tint = 1 }"));
    assert_eq!((unlike.key(), unlike.line()), ("cameras.b.post.tint", Some(3)));
}
