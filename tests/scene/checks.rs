//! What `check` reports, and what it must not.

use common::{Rng, assert_near};
use viewrig::scene::Scene;
use viewrig::scene::preview::{Problem, Warning, check};

use super::scene;

const STAND: &str =
    "cameras.a = { rig = 'follow', start = true, damping = 0 }\npreview.duration = 4\n";

fn warnings(text: &str) -> Vec<Warning> {
    check(&scene(text)).unwrap()
}

#[track_caller]
fn only(text: &str, problem: Problem, camera: &str) -> Warning {
    let found = warnings(text);
    assert!(
        matches!(&found[..], [it] if it.problem == problem && it.camera == camera),
        "{found:#?}"
    );
    found[0].clone()
}

/// A blend at 1 s to a camera that is 8 m to the side.
fn blend(blend: &str) -> String {
    format!(
        "{STAND}cameras.b = {{ rig = 'follow', arm = [8, 2, 6], blend_in = {blend} }}\nevents = [{{ time = 1, start = 'b' }}]"
    )
}

/// A camera that looks ahead, with a key on each frame of 4 s.
fn keyed(key: &str, list: &str, rate: u32, value: impl Fn(f64) -> String) -> String {
    let times: Vec<f64> = (0..=4 * rate).map(|frame| f64::from(frame) / f64::from(rate)).collect();
    let values = times.iter().map(|&time| value(time)).collect::<Vec<_>>().join(", ");
    format!(
        "preview = {{ duration = 4, rate = {rate} }}\n[cameras.a]\nrig = 'animated'\nstart = true
        clip.{key} = {{ times = {times:?}, {list} = [{values}], interpolation = 'linear' }}"
    )
}

fn sliding(rate: u32, x: impl Fn(f64) -> f64) -> String {
    keyed("position", "points", rate, |time| format!("[{:?}, 0, 0]", x(time)))
}

fn after(time: f64, start: f64) -> f64 {
    f64::from(time >= start)
}

#[test]
fn the_examples_have_no_warning() {
    for name in ["arena", "platformer", "metroidvania", "lock-on", "vr", "co-op", "courtyard"] {
        let scene = Scene::open(format!("examples/scenes/{name}.toml")).unwrap();
        assert_eq!(check(&scene).unwrap(), [], "{name}");
    }
}

#[test]
fn the_planted_pop_and_fragile_blend_are_reported_with_time_and_camera() {
    let found = check(&Scene::parse(include_str!("planted.toml")).unwrap()).unwrap();
    let seen: Vec<_> = found.iter().map(|it| (it.problem, it.time, it.camera.as_str())).collect();
    assert_eq!(seen, [(Problem::Pop, 1.0, "side"), (Problem::FragileBlend, 3.0, "front")]);
    assert!(found[1].detail.contains("170° from that of `side`"), "{}", found[1]);
    assert_near(found[1].until, 4.0, 0.05);
}

#[test]
fn a_blend_of_a_few_frames_is_a_pop_and_a_cut_or_a_quick_ease_is_not() {
    for time in ["0.001", "0.02", "0.033"] {
        assert_near(only(&blend(time), Problem::Pop, "b").time, 1.0, 0.02);
    }
    for fine in [
        "'cut'",
        "0.1",
        "0.2",
        "{ time = 0.1, curve = 'linear' }",
        "{ time = 0.15, slopes = [3, 0] }",
    ] {
        assert_eq!(warnings(&blend(fine)), [], "{fine}");
    }
}

#[test]
fn a_jump_in_place_turn_or_zoom_is_a_pop_even_at_speed() {
    for rate in [24, 60, 240] {
        for speed in [0.0, 3.0, 60.0] {
            let text = sliding(rate, |time| speed * time + 0.3 * after(time, 2.0));
            let pop = only(&text, Problem::Pop, "a");
            assert!(pop.time == 2.0 && pop.detail.contains("moves 0.30 m"), "{pop}");
        }
    }
    let turn = keyed("rotation", "rotations", 60, |time| {
        format!("[0, {:?}, 0]", 40.0 * time + 3.0 * after(time, 2.0))
    });
    assert!(only(&turn, Problem::Pop, "a").detail.contains("turns 3.0°"));
    let zoom = keyed("field_of_view", "angles", 60, |time| {
        format!("{:?}", 60.0 - 10.0 * after(time, 2.0))
    });
    assert!(only(&zoom, Problem::Pop, "a").detail.contains("zooms"));
    let glitch = sliding(60, |time| after(time, 2.0) - after(time, 2.01));
    assert_eq!(only(&glitch, Problem::Pop, "a").time, 2.0);
}

#[test]
fn no_smooth_move_is_reported_however_fast() {
    let mut rng = Rng::new(3);
    for case in 0..240 {
        let rate = [24, 30, 60, 120][case / 6 % 4];
        let [start, size, frames] = [(0.0, 3.0), (-300.0, 300.0), (6.0, 40.0)]
            .map(|(min, max)| f64::from(rng.range(min, max)));
        let text = sliding(rate, |time| {
            let elapsed = ((time - start) * f64::from(rate) / frames).max(0.0);
            let t = elapsed.min(1.0);
            size * match case % 6 {
                0 => t,
                1 => t * t * (3.0 - 2.0 * t),
                2 => 1.0 - (-2.0 * elapsed).exp(),
                3 => t * t,
                4 => 4.0 * t * (1.0 - t),
                _ => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
            }
        });
        assert_eq!(warnings(&text), [], "case {case}: {size} m in {frames} frames from {start} s");
    }
}

#[test]
fn warps_jumps_shake_and_collision_are_not_reported() {
    let text = "effects = { shake.rotation = [3, 3, 3], shake.frequency = 9, collision = {} }
        preview.scenery = [{ cylinder = { base = [3, 0, 3], radius = 0.5, height = 9 } }]
        actors.hero.path = [
            { time = 0, position = [0, 0, 0] },
            { time = 1, position = [6, 0, 0] },
            { time = 1.7, position = [9, 0, 0], jump = 2 },
            { time = 2.4, position = [12, 0, 0], jump = 2 },
            { time = 2.5, position = [500, 0, 0], warp = true },
            { time = 3.2, position = [503, 0, 0], jump = 2 },
        ]";
    assert_eq!(warnings(&format!("{STAND}{text}")), []);
}

#[test]
fn a_wobble_is_reported_with_its_rate_even_on_a_moving_camera() {
    for (hertz, speed) in [(3.0, 0.0), (6.0, 20.0), (15.0, 5.0)] {
        let wobble = |time: f64| 0.05 * (time * hertz * std::f64::consts::TAU).sin();
        let text = sliding(60, |time| speed * time + wobble(time) * after(time, 1.0));
        let found = only(&text, Problem::Oscillation, "a");
        assert!(found.detail.contains(&format!("{hertz:.1} times")), "{found}");
        assert_near(found.time, 1.0, 0.25);
    }
    for (hertz, size) in [(0.5, 3.0), (1.0, 1.0), (8.0, 0.002)] {
        assert_eq!(
            warnings(&sliding(60, |time| size * (time * hertz * std::f64::consts::TAU).sin())),
            []
        );
    }
}

#[test]
fn a_hero_who_walks_out_of_view_is_reported_unless_the_camera_is_not_about_them() {
    let text = "lens = { horizontal_field_of_view = 90 }
        actors.hero.path = [{ time = 0, position = [0, 0, 0] }, { time = 2, position = [20, 0, 0] }]
        cameras.a = { rig = 'animated', start = true, anchor.position = [0, 1.5, 10], shows_hero = true }";
    let found = only(text, Problem::OffScreen, "a");
    assert_near(found.time, 1.0, 0.02);
    assert_eq!(found.until, 3.0);
    assert_eq!(warnings(&text.replace(", shows_hero = true", "")), []);
}

#[test]
fn no_camera_or_an_animation_out_of_range_is_a_fault() {
    assert!(only("cameras.a.rig = 'follow'", Problem::Fault, "").detail.contains("start = true"));
    let text =
        STAND.replace("damping = 0", "animate.damping = { times = [0, 4], numbers = [1, -1] }");
    assert_near(only(&text, Problem::Fault, "a").time, 2.0, 0.02);
}

#[test]
fn a_turn_that_starts_at_once_is_a_whip_and_one_that_builds_up_is_not() {
    for rate in [30, 60, 240] {
        let turning = |yaw: fn(f64) -> f64| {
            keyed("rotation", "rotations", rate, |time| {
                format!("[0, {:?}, 0]", yaw((time - 2.0).max(0.0)))
            })
        };
        let whip = only(&turning(|time| 216.0 * time), Problem::Whip, "a");
        assert_near(whip.time, 2.0, 0.04);
        assert!(whip.detail.contains("from 0°/s to 216°/s"), "{whip}");
        assert_eq!(warnings(&turning(|time| 30.0 * time)), []);
        assert_eq!(warnings(&turning(|time| 150.0 * time * time)), []);
    }
    let stick = "cameras.a = { rig = 'orbit', start = true }\npreview.duration = 4
        events = [{ time = 1, stick = [1, 0] }, { time = 2.01, stick = [-1, 0] }]";
    assert_eq!(warnings(stick), []);
}

#[test]
fn an_eye_inside_solid_scenery_is_reported_unless_collision_keeps_it_out() {
    let text = format!(
        "{STAND}preview.scenery = [{{ name = 'wall', box = {{ min = [2, 0, 4], max = [4, 9, 9] }} }}]
        actors.hero.path = [{{ time = 0, position = [0, 0, 0] }}, {{ time = 3, position = [6, 0, 0] }}]"
    );
    let found = only(&text, Problem::InsideScenery, "a");
    // The hero eases along 3t² - 2t³, which is a third and two thirds at 0.387 and 0.613.
    assert_near(found.time, 3.0 * 0.387, 0.02);
    assert_near(found.until, 3.0 * 0.613, 0.02);
    assert!(found.to_string().ends_with("inside scenery: the eye is in `wall`"), "{found}");
    assert_eq!(warnings(&format!("effects.collision = {{}}\n{text}")), []);
    assert_eq!(warnings(&text.replace("name = 'wall'", "solid = false")), []);
}

#[test]
fn a_blend_can_be_inertialised_and_hold_the_size() {
    let text = blend("{ time = 0.5, inertial = true, hold_size = true }");
    let read = scene(&text).director().unwrap().camera("b").unwrap().settings().blend_in;
    assert_eq!(read, viewrig::blend::Blend::ease(0.5).inertial(true).hold_size(true));
    assert_eq!(warnings(&text), []);
}

#[test]
fn rapid_fire_is_no_fault() {
    let shots =
        (0..40).map(|shot| format!("{{ time = {:?}, impulse = 'shot' }}", f64::from(shot) * 0.05));
    let events = shots.collect::<Vec<_>>().join(", ");
    assert_eq!(
        warnings(&format!(
            "{STAND}effects.shake = {{}}\nimpulses.shot = {{}}\nevents = [{events}]"
        )),
        []
    );
}

#[test]
fn a_cameras_own_shake_is_no_more_a_fault_than_the_levels() {
    let blast = "impulses.blast.translation = [0.5, 0.5, 0]
        events = { time = 1, impulse = { name = 'blast', actor = 'hero' } }";
    for owner in ["effects", "cameras.a.effects"] {
        let text = format!(
            "cameras.a.rig = 'follow'\ncameras.a.start = true\n{owner}.shake = {{}}\n{blast}"
        );
        assert_eq!(warnings(&text), [], "{owner}");
    }
}
