//! Small files that ask for a great deal.

use common::Rng;
use serde_json::json;
use viewrig::gltf::MAX_KEYS;

use super::{File, assert_refused};

/// A camera that leaps about on every frame, below `parents` nodes that all do the same.
fn whirling(parents: usize, frames: usize) -> File {
    let nodes = (0..parents).map(|node| json!({ "children": [node + 1] }));
    let mut file = File::new(nodes.chain([json!({ "camera": 0 })]).collect());
    let rng = &mut Rng::new(1);
    let times: Vec<f32> = (0..frames).map(|frame| frame as f32 / 30.0).collect();
    let places: Vec<f32> = (0..frames * 3).map(|_| rng.range(-30.0, 30.0)).collect();
    let turns: Vec<f32> = (0..frames).flat_map(|_| <[f32; 4]>::from(rng.rotation())).collect();
    file.animate(&format!("/nodes/{parents}/translation"), "LINEAR", &times, &places);
    file.animate("/nodes/0/rotation", "LINEAR", &times, &turns);
    for node in 1..parents {
        let target = json!({ "node": node, "path": "rotation" });
        file.push("/animations/0/channels", json!({ "sampler": 1, "target": target }));
    }
    file
}

#[test]
fn a_deep_hierarchy_that_whirls_is_refused_before_it_is_sampled() {
    assert_refused(whirling(60, 300).import(), "over the budget of 20000000 units of work");
}

#[test]
fn channels_that_share_their_keys_each_pay_for_them() {
    let mut file = whirling(3, 2);
    let times = file.accessor(&Vec::from_iter((0..MAX_KEYS).map(|key| key as f32)), 1);
    // With no buffer view, an accessor is all zeros.
    let zeros = json!({ "componentType": 5126, "count": 3 * MAX_KEYS, "type": "VEC3" });
    let zeros = file.push("/accessors", zeros);
    let sampler = json!({ "input": times, "output": zeros, "interpolation": "CUBICSPLINE" });
    let sampler = file.push("/animations/0/samplers", sampler);
    for node in 0..3 {
        let target = json!({ "node": node, "path": "translation" });
        file.push("/animations/0/channels", json!({ "sampler": sampler, "target": target }));
    }
    assert_refused(file.import(), "over the budget of 8000000 keys");
}

#[cfg(feature = "scene")]
mod scenes {
    use viewrig::scene::{Scene, SceneError};

    use super::*;

    /// A scene of 64 cameras, with the file that `name` gives for each.
    fn sixty_four(bytes: &[u8], name: fn(usize) -> usize) -> (Result<Scene, SceneError>, usize) {
        let camera =
            |it| format!("cameras.c{it} = {{ rig = 'animated', clip.gltf = '{}' }}", name(it));
        let text = format!("version = 1\n{}", Vec::from_iter((0..64).map(camera)).join("\n"));
        let mut reads = 0;
        let scene = Scene::parse_with(text, |_| {
            reads += 1;
            Ok(bytes.into())
        });
        (scene, reads)
    }

    #[test]
    fn copies_of_a_clip_share_its_keys() {
        let (scene, reads) = sixty_four(whirling(1, 30).text().as_bytes(), |_| 0);
        let director = scene.unwrap().director().unwrap();
        let keys = |camera: &str| {
            let index = director.track_index(&format!("cameras.{camera}.clip.gltf.position"));
            director.assets().track(index.unwrap()).unwrap().times().as_ptr()
        };
        assert_eq!((reads, keys("c0")), (1, keys("c63")));
    }

    #[test]
    fn one_budget_covers_all_the_clips_of_a_scene() {
        let (scene, reads) = sixty_four(whirling(1, 1500).text().as_bytes(), |it| it);
        assert_refused(scene, "over the budget");
        assert!((2..8).contains(&reads), "{reads}");
    }
}
