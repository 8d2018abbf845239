//! Cameras from and to glTF files.

mod budget;
mod combat;
mod export;
mod files;
mod import;
mod transforms;

use base64::Engine;
use serde_json::{Value, json};
use viewrig::gltf::{Document, GltfError, Imported, Selection};
use viewrig::{Pose, Quat, Vec3};

const BLENDER: &[u8] = include_bytes!("blender.glb");

/// A file under construction, with one perspective camera.
#[derive(Clone)]
struct File {
    root: Value,
    bytes: Vec<u8>,
}

impl File {
    fn new(nodes: Value) -> Self {
        let root = json!({
            "asset": { "version": "2.0" },
            "nodes": nodes,
            "cameras": [{ "type": "perspective", "perspective": { "yfov": 1.0, "znear": 0.25 } }],
            "animations": [{ "samplers": [], "channels": [] }],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{}],
        });
        Self { root, bytes: Vec::new() }
    }

    /// The camera alone, going from X = 1 to X = 3 in two seconds.
    fn dolly() -> Self {
        let mut file = Self::new(json!([{ "camera": 0, "name": "dolly" }]));
        file.animate("/nodes/0/translation", "LINEAR", &[0.0, 2.0], &[1., 0., 0., 3., 0., 0.]);
        file
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.root.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let length = self.bytes.len() - start;
        self.push("/bufferViews", json!({ "buffer": 0, "byteOffset": start, "byteLength": length }))
    }

    fn accessor(&mut self, numbers: &[f32], width: usize) -> usize {
        let view = self.view(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let kind = if width == 1 { "SCALAR".into() } else { format!("VEC{width}") };
        let count = numbers.len() / width;
        let fields =
            json!({ "bufferView": view, "componentType": 5126, "count": count, "type": kind });
        self.push("/accessors", fields)
    }

    fn animate(&mut self, pointer: &str, interpolation: &str, times: &[f32], values: &[f32]) {
        let width = values.len() / times.len() / if interpolation == "CUBICSPLINE" { 3 } else { 1 };
        let (input, output) = (self.accessor(times, 1), self.accessor(values, width));
        let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
        let sampler = self.push("/animations/0/samplers", sampler);
        let extensions = json!({ "KHR_animation_pointer": { "pointer": pointer } });
        let target = match pointer.strip_prefix("/nodes/").and_then(|rest| rest.split_once('/')) {
            Some((node, path)) => json!({ "node": node.parse::<u32>().unwrap(), "path": path }),
            None => json!({ "path": "pointer", "extensions": extensions }),
        };
        self.push("/animations/0/channels", json!({ "sampler": sampler, "target": target }));
    }

    fn with(mut self, object: &str, field: &str, value: Value) -> Self {
        self.root.pointer_mut(object).unwrap()[field] = value;
        self
    }

    /// With the bytes embedded, unless the buffer has a `uri` already.
    fn text(&self) -> String {
        let digits = base64::engine::general_purpose::STANDARD.encode(&self.bytes);
        let mut root = self.root.clone();
        let uri = format!("data:application/octet-stream;base64,{digits}");
        root["buffers"][0].as_object_mut().unwrap().entry("uri").or_insert(uri.into());
        format!("{root:#}")
    }

    fn import(&self) -> Result<Imported, GltfError> {
        self.select(Selection::default())
    }

    fn select(&self, selection: Selection<'_>) -> Result<Imported, GltfError> {
        Document::parse(self.text().as_bytes(), None)?.import_with(&selection)
    }
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, impl std::fmt::Display>, cause: &str) {
    let error = outcome.err().expect(cause).to_string();
    assert!(error.contains(cause), "{error}");
}

fn pose_at(camera: &Imported, time: f32) -> Pose {
    let [position, rotation, ..] = camera.tracks() else { panic!("two tracks") };
    Pose::new(position.sample::<Vec3>(time).unwrap(), rotation.sample::<Quat>(time).unwrap())
}

/// In metres and in radians.
#[track_caller]
fn assert_pose(pose: Pose, position: glam::DVec3, rotation: glam::DQuat, tolerance: f64) {
    let turn = (common::widen_quat(pose.rotation).inverse() * rotation).xyz().length() * 2.0;
    let offset = common::widen(pose.position).distance(position);
    assert!(offset <= tolerance && turn <= tolerance, "{offset} m and {turn} rad off");
}
