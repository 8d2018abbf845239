//! Where parents put a camera, against the specification's global transform in `f64`.

use common::Rng;
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use serde_json::{Value, json};
use viewrig::gltf::{Imported, Selection};
use viewrig::{Lens, Vec3};

use super::{File, assert_pose, pose_at};

/// One property of a node, sampled in f64 as the glTF specification says.
struct Channel {
    interpolation: &'static str,
    times: Vec<f32>,
    /// Slope in, value and slope out.
    keys: Vec<[DVec4; 3]>,
}

impl Channel {
    fn random(rng: &mut Rng, path: &str) -> Self {
        let (count, gap) = (if rng.below(3) == 0 { 4 } else { 1 }, rng.range(0.4, 0.9));
        let interpolation = ["STEP", "LINEAR", "CUBICSPLINE"][rng.below(3)];
        let is_zero = count == 1 && rng.below(2) == 0;
        let mirror = [0; 4].map(|_| if rng.below(8) == 0 { -1.0 } else { 1.0 });
        let is_even = rng.below(2) == 0;
        let mut any =
            |reach: f32| DVec4::from_array([0; 4].map(|_| rng.range(-reach, reach).into()));
        let mut key = |_| {
            let value = match path {
                "translation" if is_zero => DVec4::ZERO,
                "translation" => any(3.0),
                "rotation" => (any(0.8) + DVec4::W).normalize(),
                _ if is_even => DVec4::splat(any(0.4).x + 1.0),
                _ => (any(0.4) + 1.0) * DVec4::from_array(mirror),
            };
            [any(0.5), value, any(0.5)]
        };
        let times = (0..count).map(|index| 0.1 + index as f32 * gap).collect();
        Self { interpolation, times, keys: (0..count).map(&mut key).collect() }
    }

    fn numbers(&self, width: usize) -> Vec<f32> {
        let parts = if self.interpolation == "CUBICSPLINE" { 0..3 } else { 1..2 };
        let values = self.keys.iter().flat_map(|key| &key[parts.clone()]);
        values.flat_map(|value| value.as_vec4().to_array().into_iter().take(width)).collect()
    }

    fn at(&self, time: f32, is_rotation: bool) -> DVec4 {
        let key = self.times.iter().rposition(|&key| key <= time).unwrap_or(0);
        let [_, from, leaving] = self.keys[key];
        let Some(&[arriving, to, _]) = self.keys.get(key + 1) else { return from };
        let span = f64::from(self.times[key + 1] - self.times[key]);
        let t = (f64::from(time - self.times[key]) / span).max(0.0);
        let (t2, t3) = (t * t, t * t * t);
        match self.interpolation {
            "STEP" => from,
            "LINEAR" if is_rotation => DQuat::from_vec4(from).slerp(DQuat::from_vec4(to), t).into(),
            "LINEAR" => from.lerp(to, t),
            _ => {
                from * (2.0 * t3 - 3.0 * t2 + 1.0)
                    + leaving * span * (t3 - 2.0 * t2 + t)
                    + to * (3.0 * t2 - 2.0 * t3)
                    + arriving * span * (t3 - t2)
            }
        }
    }
}

/// A file in which every property of every node has keys.
struct Tree {
    file: File,
    parents: Vec<Option<usize>>,
    channels: Vec<[Channel; 3]>,
}

impl Tree {
    /// Node 0 has the camera.
    fn random(rng: &mut Rng, parents: Vec<Option<usize>>) -> Self {
        let all = 0..parents.len();
        let children = |node| all.clone().filter(|&it| parents[it] == Some(node)).collect();
        let nodes = all.clone().map(children).map(|it: Vec<_>| json!({ "children": it }));
        let mut file = File::new(nodes.collect()).with("/nodes/0", "camera", json!(0));
        let mut channel = |node: usize, (path, width): (&str, usize)| {
            let channel = Channel::random(rng, path);
            let (pointer, numbers) = (format!("/nodes/{node}/{path}"), channel.numbers(width));
            file.animate(&pointer, channel.interpolation, &channel.times, &numbers);
            channel
        };
        let paths = [("translation", 3), ("rotation", 4), ("scale", 3)];
        let channels = all.map(|node| paths.map(|path| channel(node, path))).collect();
        Self { file, parents, channels }
    }

    fn global(&self, node: usize, time: f32) -> DAffine3 {
        let [translation, rotation, scale] = &self.channels[node];
        let rotation = DQuat::from_vec4(rotation.at(time, true)).normalize();
        let [scale, offset] = [scale, translation].map(|it| it.at(time, false).truncate());
        let above = self.parents[node].map_or(DAffine3::IDENTITY, |it| self.global(it, time));
        above * DAffine3::from_scale_rotation_translation(scale, rotation, offset)
    }

    fn keys(&self) -> impl Iterator<Item = f32> {
        self.channels.iter().flatten().flat_map(|channel| channel.times.clone())
    }
}

/// The view matrix of a camera that looks along the transform's -Z, with its +Y up.
fn view(global: DAffine3) -> DAffine3 {
    DAffine3::look_to_rh(global.translation, -global.z_axis, global.y_axis)
}

#[track_caller]
fn assert_placed(camera: &Imported, time: f32, expected: DAffine3, tolerance: f64) {
    let rotation = DQuat::from_mat3(&expected.matrix3);
    assert_pose(pose_at(camera, time), expected.translation, rotation, tolerance);
}

#[test]
fn any_chain_of_parents_agrees_with_the_specification() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let parents = (1..1 + rng.below(3)).map(Some).chain([None]).collect();
        let tree = Tree::random(rng, parents);
        let camera = tree.file.import().unwrap();
        assert_eq!(Some(camera.duration()), tree.keys().max_by(f32::total_cmp));
        for time in tree.keys().chain((0..50).map(|_| rng.range(0.0, 3.0))) {
            assert_placed(&camera, time, view(tree.global(0, time)).inverse(), 3e-4);
        }
    }
}

#[test]
fn any_nodes_can_be_the_aim_and_the_synch_joint() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let mut parent = |node: usize| Some(node + 1 + rng.below(2)).filter(|&it| it < 4);
        let parents = (0..4).map(&mut parent).collect();
        let (tree, aim, synch) = (Tree::random(rng, parents), rng.below(4), rng.below(4));
        let camera = tree.file.select(Selection::default().aim(aim).synch(synch)).unwrap();
        let aims = &camera.tracks()[camera.clip(0).aim.unwrap() as usize];
        for time in tree.keys().chain((0..30).map(|_| rng.range(0.0, 3.0))) {
            let seen = view(tree.global(synch, time));
            assert_placed(&camera, time, seen * view(tree.global(0, time)).inverse(), 3e-4);
            let target = seen.transform_point3(tree.global(aim, time).translation);
            let miss = common::widen(aims.sample::<Vec3>(time).unwrap()).distance(target);
            assert!(miss <= 3e-4, "seed {seed}: {miss} m off at {time} s");
        }
    }
}

fn under(mut parent: Value, mut camera: Value) -> File {
    (parent["children"], camera["camera"]) = (json!([1]), json!(0));
    File::new(json!([parent, camera]))
}

#[test]
fn a_camera_under_a_mirrored_matrix_still_looks_along_minus_z() {
    let matrix = DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0)).to_cols_array();
    let file = under(json!({ "matrix": matrix }), json!({ "translation": [0, 0, 4] }));
    assert_pose(pose_at(&file.import().unwrap(), 0.0), DVec3::Z * 4.0, DQuat::IDENTITY, 1e-6);
}

#[test]
fn a_camera_under_a_mirrored_scale_looks_the_mirrored_way() {
    let left = DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2);
    let camera = json!({ "translation": [4, 0, 0], "rotation": left.to_array() });
    let pose = pose_at(&under(json!({ "scale": [-1, 1, 1] }), camera).import().unwrap(), 0.0);
    assert_pose(pose, DVec3::X * -4.0, left.inverse(), 1e-6);
    assert!(common::distance(pose.rotation.forward(), Vec3::X) < 1e-6);
}

#[test]
fn a_skewed_matrix_is_used_as_it_is() {
    let turn = DQuat::from_rotation_x(0.7) * DQuat::from_rotation_y(0.4);
    let skew = DAffine3::from_scale(DVec3::new(3.0, -1.0, 0.5)) * DAffine3::from_quat(turn);
    let camera = json!({ "translation": [1, 2, 3], "rotation": turn.to_array() });
    let file = under(json!({ "matrix": DMat4::from(skew).to_cols_array() }), camera);
    let global = skew * DAffine3::from_rotation_translation(turn, DVec3::new(1.0, 2.0, 3.0));
    assert_placed(&file.import().unwrap(), 0.0, view(global).inverse(), 1e-5);
}

#[test]
fn four_millimetres_at_five_kilometres_are_kept() {
    let (far, times) = ([5000.0, 0.0, 0.0], [0.0, 1.0, 2.0]);
    let nudge = |x: f32| [x, 0.0, 0.0, x + 0.004, 0.0, 0.0, x, 0.0, 0.0];
    let mut own = under(json!({}), json!({}));
    own.animate("/nodes/1/translation", "LINEAR", &times, &nudge(5000.0));
    let mut carried = under(json!({ "translation": far }), json!({}));
    carried.animate("/nodes/1/translation", "LINEAR", &times, &nudge(0.0));
    // Two channels, so this one is sampled.
    let mut both = carried.clone();
    both.animate("/nodes/0/translation", "LINEAR", &[0.0, 2.0], &[5e3, 0., 0., 5e3, 0., 1.]);
    // A turn of 8e-7 rad, on an arm that long.
    let mut swung = under(json!({}), json!({ "translation": [0, 0, 5000] }));
    swung.animate("/nodes/0/rotation", "LINEAR", &[0.0, 1.0], &[0., 0., 0., 1., 0., 4e-7, 0., 1.]);

    for file in [&own, &carried, &both, &swung] {
        let camera = file.import().unwrap();
        let moved = pose_at(&camera, 1.0).position.x - pose_at(&camera, 0.0).position.x;
        // An `f32` has steps of 0.49 mm there.
        common::assert_near(moved, 0.004, 2.5e-4);
    }
    let near = both.select(Selection::default().synch(0)).unwrap();
    assert_pose(pose_at(&near, 0.25), DVec3::X * 0.001, DQuat::IDENTITY, 1e-8);
}

#[test]
fn a_cut_that_is_baked_under_a_moving_parent_stays_a_cut() {
    let mut file = under(json!({}), json!({}));
    let times: Vec<f32> = (0..25).map(|frame| frame as f32 / 24.0).collect();
    let keys = (0..25).flat_map(|frame| [if frame < 12 { 4.0 } else { -4.0 }, 0.0, 3.0]);
    file.animate("/nodes/1/translation", "LINEAR", &times, &keys.collect::<Vec<_>>());
    file.animate("/nodes/0/rotation", "LINEAR", &[0.0, 1.0], &[0., 0., 0., 1., 0., 0.6, 0., 0.8]);
    let imported = file.import().unwrap();
    let mut camera = viewrig::Camera::new(&imported.rig(0)).unwrap();
    let shots: Vec<_> =
        (0..100).map(|_| camera.step_with(&imported.tracks(), 0.01, &Vec3::ZERO).0).collect();
    assert_eq!(shots[1..].iter().filter(|shot| shot.cut).count(), 1);
    assert!(shots.iter().all(|shot| (shot.pose.position.length() - 5.0).abs() < 1e-3));
}

#[test]
fn a_parents_matrix_places_a_still_camera() {
    let rotation = DQuat::from_rotation_y(2.0) * DQuat::from_rotation_x(0.5);
    let matrix = DMat4::from_scale_rotation_translation(DVec3::splat(0.01), rotation, DVec3::Y);
    let parent = json!({ "matrix": matrix.to_cols_array(), "children": [1] });
    let camera = File::new(json!([parent, { "camera": 0, "translation": [0, 0, 500] }])).import();
    let camera = camera.unwrap();
    assert_pose(pose_at(&camera, 1.0), DVec3::Y + rotation * DVec3::Z * 5.0, rotation, 1e-5);
    assert_eq!((camera.name(), camera.duration()), ("node 1", 0.0));
    assert_eq!(camera.lens(), Lens::perspective(1.0, 16.0 / 9.0).clipped(0.25, 1e6));
}
