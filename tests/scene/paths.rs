//! Actors that turn, ride platforms and walk on planets.

use common::{KINK, allocations_during, angles, assert_near, distance, turn_between, worst_jolt};
use viewrig::scene::Scene;
use viewrig::scene::preview::{Actor, Preview, check};
use viewrig::{Shot, Vec3, vec3};

use super::{refusal, scene};

const TABLE: &str = "actors.table = { position = [10, 0, 0], radius = 4, height = 0.5, spin = 90 }";

fn hero(text: &str) -> Actor {
    Preview::new(&scene(text)).unwrap().actors()[0].clone()
}

fn shots(scene: &Scene) -> Vec<Shot> {
    let (mut preview, mut shots) = (Preview::new(scene).unwrap(), Vec::with_capacity(4000));
    let play = || shots.extend(std::iter::from_fn(|| preview.step()).map(|frame| frame.shot));
    assert_eq!(allocations_during(play), 0);
    shots
}

#[test]
fn an_actor_faces_its_travel_and_keeps_that_while_it_waits() {
    let path = "path = [{ time = 1, position = [0, 0, 0] }, { time = 2, position = [4, 3, 0] }, { time = 3 }]";
    for (faces, ahead) in [("ahead", Vec3::X), ("slope", vec3(0.8, 0.6, 0.0)), ("fixed", -Vec3::Z)]
    {
        let hero = hero(&format!("actors.hero = {{ faces = '{faces}', {path} }}"));
        for time in [0.0, 1.0, 1.5, 2.0, 2.5, 9.0] {
            assert!(distance(hero.pose(time).rotation.forward(), ahead) < 1e-4, "{faces} {time}");
        }
        assert_eq!(hero.reference(1.5), None);
    }
}

#[test]
fn a_rotation_can_be_a_whole_turn() {
    let hero = hero(
        "actors.hero.path = [{ time = 0, position = [0, 0, 0] }, { time = 2, rotation = [0, 0, 360] }]",
    );
    assert!(distance(hero.pose(1.0).rotation.up(), -Vec3::Y) < 1e-5);
    assert!(distance(hero.pose(2.0).rotation.up(), Vec3::Y) < 1e-5);
}

#[test]
fn turntable() {
    let text = format!("{TABLE}\nactors.hero = {{ on = 'table', position = [0, 0.5, 2] }}");
    let rider = hero(&text);
    assert!(
        distance(rider.feet(1.0), vec3(12.0, 0.5, 0.0)) < 1e-5 && rider.velocity(1.0) == Vec3::ZERO
    );
    for rig in ["orbit", "leash", "chase"] {
        let all = shots(&scene(&format!("{text}\ncameras.a = {{ rig = '{rig}', start = true }}")));
        assert_near(angles(&all[60]).0.to_degrees(), 90.0, 0.01);
    }
}

#[test]
fn an_actor_boards_and_leaves_with_no_kink() {
    let all = shots(&scene(&format!(
        "{}
        cameras.a = {{ rig = 'orbit', start = true }}
        actors.hero.path = [
            {{ time = 0, position = [0, 0, 0] }},
            {{ time = 2, position = [5, 0, 0] }},
            {{ time = 4, position = [0, 0.5, 0], on = 'table' }},
            {{ time = 5 }},
            {{ time = 7, position = [15, 0, 0], on = false }},
        ]",
        TABLE.replace("90", "40")
    )));
    assert!(worst_jolt(&all).0 < KINK);
    assert_near(turn_between(&all[0], &all[479]).to_degrees(), 120.0, 1.5);
}

#[test]
fn a_camera_collides_with_a_platform() {
    let all = shots(&scene(&format!(
        "{TABLE}
        actors.hero = {{ on = 'table', position = [0, 0.5, 0] }}
        cameras.a = {{ rig = 'orbit', start = true, pitch = 45 }}
        effects.collision.radius = 0.3"
    )));
    assert!(all.iter().all(|shot| (shot.pose.position.y - 0.8).abs() < 0.01));
}

#[test]
fn on_a_planet_an_actor_keeps_to_the_surface_and_jumps_away_from_it() {
    let hero = hero(
        "actors.hero = { planet = [0, -9, 0], path = [
            { time = 0, position = [0, 0, 0] },
            { time = 1, position = [9, -9, 0] },
            { time = 2, position = [0, -18, 0], jump = 2 },
        ] }",
    );
    for (time, height) in [(0.3, 9.0), (0.8, 9.0), (1.5, 11.0), (2.0, 9.0)] {
        let (pose, center) = (hero.pose(time), Vec3::Y * -9.0);
        assert!(distance(pose.position, center + pose.rotation.up() * height) < 1e-4, "{time}");
        assert!(distance(hero.reference(time).unwrap().up, pose.rotation.up()) < 1e-5);
    }
}

#[test]
fn a_path_that_cannot_be_walked_is_refused_by_its_key() {
    let stops = "{ time = 0, position = [0, 5, 0] }, { time = 1";
    for (text, key) in [
        ("actors.hero.on = 'tabel'".to_string(), "actors.hero.on"),
        ("actors.hero.on = true".into(), "actors.hero.on"),
        ("actors.hero.on = 'hero'".into(), "actors.hero.on"),
        ("actors.hero.size = [1, 0]".into(), "actors.hero.size"),
        (format!("actors.hero.path = [{stops}, on = 'table' }}]"), "position"),
        (
            format!(
                "actors.hero = {{ planet = [0, 0, 0], path = [{stops}, position = [0, -5, 0] }}] }}"
            ),
            "position",
        ),
    ] {
        let error = refusal(&format!("{TABLE}\n{text}"));
        assert!(error.key().ends_with(key), "{text}: {error}");
    }
}

#[test]
fn the_race_and_the_planet_have_no_warning_and_no_kink() {
    for name in ["racing", "planet"] {
        let scene = Scene::open(format!("examples/scenes/{name}.toml")).unwrap();
        assert_eq!(check(&scene).unwrap(), [], "{name}");
        let all = shots(&scene);
        for run in all.chunk_by(|_, next| !next.cut) {
            assert!(worst_jolt(run).0 < KINK, "{name}: {:?}", worst_jolt(run));
        }
        if name == "planet" {
            let nearest = |pole: Vec3| all.iter().any(|shot| distance(shot.up, pole) < 0.01);
            assert!(nearest(Vec3::Y) && nearest(-Vec3::Y));
        }
    }
}
