//! Files as they are saved, and files that are wrong.

use std::fs;

use common::Rng;
use serde_json::json;
use tempfile::TempDir;
use viewrig::gltf::{Document, MAX_BYTES, MAX_DEPTH, MAX_KEYS, Selection};

use super::{BLENDER, File, assert_refused};

#[test]
fn marks_line_ends_and_utf16_change_nothing() {
    let text = format!("\u{feff}\r\n{}\r\n\r\n", File::dolly().text().replace('\n', "\r\n"));
    let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        let camera = Document::parse(&bytes, None).unwrap().import(None, None);
        assert_eq!(camera, File::dolly().import());
    }
}

#[test]
fn a_buffer_is_read_from_the_files_folder_and_nowhere_else() {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("shots");
    fs::create_dir_all(folder.join("data")).unwrap();
    let bytes = File::dolly().bytes;
    let outside = root.path().join("outside.bin");
    fs::write(&outside, &bytes).unwrap();
    fs::write(folder.join("data/käy 5%.bin"), &bytes).unwrap();
    fs::write(folder.join("short.bin"), &bytes[..20]).unwrap();
    let file = |uri: &str| File::dolly().with("/buffers/0", "uri", uri.into());
    let open = |uri: &str| {
        fs::write(folder.join("shot.gltf"), file(uri).text()).unwrap();
        Document::open(folder.join("shot.gltf"))?.import(None, None)
    };
    for uri in ["data/k%C3%A4y%205%25.bin", "./data/käy 5%.bin", "data\\käy 5%.bin"] {
        assert_eq!(open(uri), File::dolly().import());
    }
    let absolute = outside.to_str().unwrap();
    for uri in ["../outside.bin", "%2E%2E/outside.bin", absolute, &format!("file://{absolute}")] {
        assert_refused(open(uri), "only a file in the folder");
    }
    assert_refused(open("missing.bin"), "buffers[0]: \"missing.bin\": ");
    assert_refused(open("short.bin"), "past its 20 bytes");
    assert_refused(open("data"), "not a plain file");
    assert_refused(file("short.bin").import(), "no folder");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let (lens, sampler) = ("/cameras/0/perspective", "/animations/0/samplers/0");
    for (object, field, value, cause) in [
        ("/asset", "version", json!("1.0"), "this is glTF 1.0"),
        ("/asset", "minVersion", json!("2.1"), "asks for glTF 2.1"),
        ("/asset", "minVersion", json!("2.10"), "asks for glTF 2.10"),
        ("/asset", "minVersion", json!(2), "`asset.minVersion` must be"),
        ("", "extensionsRequired", json!(["ACME_rig"]), "has \"ACME_rig\", which is not known"),
        ("", "extensionsRequired", json!("ACME_rig"), "must be a list"),
        ("", "nodes", json!([{}]), "the file has no camera"),
        ("/nodes/0", "camera", json!(4), "cameras[4] is missing"),
        ("/nodes/0", "children", json!([0]), "nodes[0] is its own ancestor"),
        ("/nodes/0", "rotation", json!([0, 0, 0, 0]), "nodes[0].rotation: its keys"),
        ("/nodes/0", "scale", json!("big"), "nodes[0]: invalid type"),
        (lens, "yfov", json!(60), "cameras[0]: `lens` must be"),
        (lens, "znear", json!(0), "`lens.near`"),
        (sampler, "interpolation", json!("SMOOTH"), "must be STEP, LINEAR or CUBICSPLINE"),
        (sampler, "interpolation", json!("CUBICSPLINE"), "three if cubic"),
        (sampler, "output", json!(0), "translation: accessors[0]: it has 1 numbers for each key"),
        ("/accessors/0", "count", json!(3), "past the end of bufferViews[0]"),
        ("/accessors/0", "count", json!(MAX_KEYS + 1), "over the limit of 1000000"),
        ("/accessors/0", "byteOffset", json!(u64::MAX), "past the end"),
        ("/bufferViews/0", "byteOffset", json!(12), "`times` must be rising"),
        ("/bufferViews/1", "byteStride", json!(4), "`byteStride`"),
        ("/bufferViews/1", "extensions", json!({ "EXT_meshopt_compression": {} }), "meshopt"),
        ("/buffers/0", "uri", json!("data:;base64,?"), "not base64"),
    ] {
        assert_refused(File::dolly().with(object, field, value).import(), cause);
    }
    assert_refused(Document::parse(b"{\n\n  \"asset\" 2", None), "line 3");
    assert_refused(Document::parse(b"{\n\"caf\xe9\"", None), "line 2");
    assert_refused(Document::parse(&BLENDER[..900], None), "cut short");
}

#[test]
fn an_unclear_choice_lists_what_there_is() {
    let document = Document::parse(BLENDER, None).unwrap();
    assert_refused(document.import(None, None), "cameras: \"Crane\", \"Plan\"");
    assert_refused(document.import(Some("crane"), None), "has \"Crane\", \"Plan\"");
    assert_refused(document.import(Some("Plan"), Some("Walk")), "has \"ArmAction\"");
}

#[test]
fn an_index_chooses_where_names_are_shared() {
    let at = |x: u8| json!({ "camera": 0, "name": "twin", "translation": [x, 0, 0] });
    let file = File::new(json!([{ "name": "set" }, at(1), at(2)]));
    let select = |selection| file.select(selection);
    let second = Selection::default().camera(1);
    assert_eq!(super::pose_at(&select(second).unwrap(), 0.0).position.x, 2.0);
    assert_refused(select(second.camera("twin")), "give an index: 0, 1");
    assert_refused(select(second.aim("twin")), "give an index: 1, 2");
    assert_refused(select(second.synch("Set")), "has \"set\", \"twin\"");
    assert_refused(select(second.camera(2)), "there is no camera 2");
    assert_refused(select(second.animation(1)), "there is no animation 1");
    assert_refused(select(second.aim(3)), "nodes[3] is missing");
}

#[test]
fn an_unknown_extension_is_refused_only_if_it_could_affect_a_camera() {
    let used = json!({ "ACME_fur": {} });
    let furry = File::dolly().with("", "materials", json!([{ "extensions": used }])).with(
        "/asset",
        "minVersion",
        json!("2.0"),
    );
    let required = furry.clone().with("", "extensionsRequired", json!(["ACME_fur"]));
    assert_eq!(required.import(), File::dolly().import());
    for object in ["", "/nodes/0", "/cameras/0", "/animations/0/samplers/0", "/accessors/1"] {
        let with = |file: &File| file.clone().with(object, "extensions", used.clone()).import();
        assert_refused(with(&required), "could affect a camera");
        assert_eq!(with(&furry), File::dolly().import());
    }
}

#[test]
fn limits_are_kept() {
    let nested = |depth: usize| {
        let parents = (1..depth).map(|node| json!({ "children": [node - 1] }));
        File::new([json!({ "camera": 0 })].into_iter().chain(parents).collect()).import()
    };
    assert!(nested(MAX_DEPTH).is_ok());
    assert_refused(nested(MAX_DEPTH + 1), "limit of 64 nodes");
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES as u64 + 1).unwrap();
    assert_refused(Document::open(file.path()), "limit of 256 MiB");
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_finite_camera() {
    let (rng, mut imported) = (&mut Rng::new(8), 0);
    for _ in 0..3000 {
        let mut bytes = BLENDER.to_vec();
        let place = rng.below(bytes.len());
        bytes[place] = [b'0' + rng.below(10) as u8, rng.word() as u8][rng.below(2)];
        let document = Document::parse(&bytes, None);
        if let Ok(camera) = document.and_then(|document| document.import(Some("Crane"), None)) {
            assert!(super::pose_at(&camera, 0.7).position.length().is_finite());
            imported += 1;
        }
    }
    assert!((300..2700).contains(&imported), "{imported}");
}
