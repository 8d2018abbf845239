//! Cameras whose keys are in glTF files.

use std::fs;

use common::assert_near;
use serde_json::json;
use viewrig::gltf::Recording;
use viewrig::scene::Scene;
use viewrig::scene::preview::Preview;
use viewrig::{Lens, Pose, Quat, Shot, Vec3, vec3};

/// A camera called `crane` that rises 4 m in a second, with a field of view of 0.5 rad.
pub fn crane() -> Vec<u8> {
    let mut recording = Recording::new("crane");
    for time in [0.0, 1.0] {
        let pose = Pose::new(vec3(0.0, 4.0 * time, 9.0), Quat::IDENTITY);
        recording.push(time, &Shot::new(pose, Lens::perspective(0.5, 1.0), Vec3::ZERO)).unwrap();
    }
    recording.to_glb().unwrap()
}

pub fn text(clip: &str) -> String {
    format!("version = 1\n[cameras.a]\nrig = 'animated'\nstart = true\nclip = {{ {clip} }}")
}

fn halfway(scene: &Scene) -> Shot {
    let mut preview = Preview::new(scene).unwrap();
    std::iter::from_fn(|| preview.step()).nth(30).unwrap().shot
}

#[test]
fn a_clip_comes_from_a_file_beside_the_scene_with_its_field_of_view() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("moves")).unwrap();
    fs::write(folder.path().join("moves/a.glb"), crane()).unwrap();
    fs::write(folder.path().join("a.toml"), text(r"gltf = 'moves\a.glb', camera = 'crane'"))
        .unwrap();
    let scene = Scene::open(folder.path().join("a.toml")).unwrap();
    assert!(scene.files().eq(["moves/a.glb"]));
    let shot = halfway(&scene);
    assert_near(shot.pose.position.y, 2.0, 1e-4);
    assert_near(shot.lens.fov_y(), 0.5, 1e-5);
    assert_near(shot.lens.aspect(), 16.0 / 9.0, 1e-5);
}

#[test]
fn a_game_can_hand_in_the_file_and_the_scene_can_replace_a_track() {
    let scene = Scene::parse_with(text("gltf = 'a.glb', field_of_view = 90"), |_| Ok(crane()));
    assert_near(halfway(&scene.unwrap()).lens.top, 1.0, 1e-5);
}

#[test]
fn a_wrong_name_or_a_path_out_of_the_folder_is_refused() {
    let refusal = |clip: &str| Scene::parse_with(text(clip), |_| Ok(crane())).unwrap_err();
    assert_eq!(refusal("gltf = 'a.glb', camera = 'cran'").suggestion(), Some("crane"));
    assert_eq!(refusal("gltf = 'a.glb', animation = 'crame'").suggestion(), Some("crane"));
    for path in ["../a.glb", "/a.glb", r"C:\a.glb", r"b\..\..\a.glb"] {
        assert!(refusal(&format!("gltf = '{path}'")).message().contains("in the scene's folder"));
    }
    let broken = Scene::parse_with(text("gltf = 'a.glb'"), |_| Ok(b"glTF".into())).unwrap_err();
    assert_eq!((broken.line(), broken.key()), (Some(5), "cameras.a.clip.gltf"));
}

#[test]
fn a_camera_is_chosen_by_either_name_or_by_index_and_an_aim_by_its_node() {
    let lens = |name| json!({ "name": name, "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } });
    let node =
        |name, camera, x| json!({ "name": name, "camera": camera, "translation": [x, 0, 0] });
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "door", "translation": [0, 1, -7] }, node("a", 0, 1), node("twin", 1, 2), node("twin", 2, 3)],
        "cameras": [lens("wide"), lens("a"), lens("long")],
    });
    let parse = |keys: &str| {
        Scene::parse_with(text(&format!("gltf = 'a.gltf', {keys}")), |_| {
            Ok(file.to_string().into())
        })
    };
    for (camera, x) in [("'a'", 1.0), ("'wide'", 1.0), ("1", 2.0), ("'long'", 3.0), ("2", 3.0)] {
        let shot = halfway(&parse(&format!("camera = {camera}, aim_node = 'door'")).unwrap());
        assert_eq!((shot.pose.position.x, shot.target), (x, vec3(0.0, 1.0, -7.0)));
    }
    for (keys, key, cause) in [
        ("camera = 'twin'", "camera", "give an index: 1, 2"),
        ("camera = 3", "camera", "there is no camera 3"),
        ("camera = -1", "camera", "an index from 0"),
        ("camera = 0, synch_node = 9", "synch_node", "nodes[9] is missing"),
        ("camera = 0, aim = 'door'", "aim", "use `aim_node`"),
        ("camera = 0, aim = [0, 0, 0], aim_node = 0", "aim_node", "cannot be given with"),
    ] {
        let error = parse(keys).unwrap_err();
        assert!(error.key().ends_with(key) && error.message().contains(cause), "{error}");
    }
    assert_eq!(parse("camera = 0, aim_node = 'Door'").unwrap_err().suggestion(), Some("door"));
}

#[test]
fn a_buffer_in_a_file_of_its_own_comes_from_the_archive_too() {
    let glb = crane();
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let mut json: serde_json::Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let mut parse = |uri: &str| {
        json["buffers"][0]["uri"] = uri.into();
        Scene::parse_with(text("gltf = 'moves/a.gltf'"), |path| match path {
            "moves/a.gltf" => Ok(json.to_string().into()),
            "moves/the keys.bin" => Ok(glb[28 + length..].to_vec()),
            _ => Err(std::io::Error::other(format!("no {path}"))),
        })
    };
    assert_near(halfway(&parse("./the%20keys.bin").unwrap()).pose.position.y, 2.0, 1e-4);
    assert!(parse("b.bin").unwrap_err().message().contains("no moves/b.bin"));
    assert!(parse("../b.bin").unwrap_err().message().contains("or below it"));
}
