//! A played camera as a glTF file.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use super::error::{At, GltfError, Result, fail};
use super::{MAX_KEYS, POINTER};
use crate::limits::MAX_COORDINATE;
use crate::shot::Shot;
use crate::view::{Lens, Pose, View};

/// The frames of one camera, to be written as a glTF file. It allocates as it grows.
#[derive(Clone, Debug)]
pub struct Recording {
    name: String,
    keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    time: f32,
    pose: Pose,
    lens: Lens,
}

impl Recording {
    /// An empty recording. The node, the camera and the animation all get this name.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), keys: Vec::new() }
    }

    /// Adds a frame at `time` seconds, from 0 and rising. A refused frame changes nothing.
    ///
    /// Before a cut, the last frame is held and then jumps at once, so no player smears it.
    pub fn push(&mut self, time: f32, shot: &Shot) -> Result<()> {
        let last = self.keys.last().copied();
        if !(0.0..=MAX_COORDINATE).contains(&time) || last.is_some_and(|last| time <= last.time) {
            fail!("a frame at {time} s: times must rise, from 0 to 1e6 s");
        }
        let checked = shot.lens.checked().and_then(|lens| View::new(shot.pose, lens));
        let mut pose = checked.at(format_args!("the frame at {time} s"))?.pose();
        pose.rotation = pose.rotation.normalized();
        // Some players blend the four numbers without looking for the short way round.
        if last.is_some_and(|last| last.pose.rotation.dot(pose.rotation) < 0.0) {
            pose.rotation = -pose.rotation;
        }
        let key = Key { time, pose, lens: shot.lens };
        let jump = last.filter(|_| shot.cut).map(|last| jump(last, key)).unwrap_or_default();
        if self.keys.len() + jump.len() >= MAX_KEYS {
            fail!("the recording is over the limit of {MAX_KEYS} keys");
        }
        self.keys.extend(jump);
        self.keys.push(key);
        Ok(())
    }

    /// A `.gltf` file, with its buffer inside it. It needs at least one frame.
    pub fn to_gltf(&self) -> Result<String> {
        let (mut root, bytes) = self.build()?;
        let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&bytes));
        root["buffers"] = json!([{ "byteLength": bytes.len(), "uri": uri }]);
        Ok(format!("{root:#}\n"))
    }

    /// A `.glb` file. It needs at least one frame.
    pub fn to_glb(&self) -> Result<Vec<u8>> {
        let (mut root, bytes) = self.build()?;
        root["buffers"] = json!([{ "byteLength": bytes.len() }]);
        // The writer works out the length.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        let json = root.to_string().into_bytes().into();
        Glb { header, json, bin: Some(bytes.into()) }.to_vec().map_err(GltfError::new)
    }

    fn build(&self) -> Result<(Value, Vec<u8>)> {
        let (Some(first), Some(last)) = (self.keys.first(), self.keys.last()) else {
            fail!("the recording has no frame")
        };
        let mut animation = Animation::default();
        animation.accessor("SCALAR", self.keys.iter().map(|key| [key.time]));
        if let Some(times) = animation.accessors.first_mut() {
            (times["min"], times["max"]) = (json!([first.time]), json!([last.time]));
        }
        let poses = || self.keys.iter().map(|key| <([f32; 3], [f32; 4])>::from(key.pose));
        animation.channel(
            json!({ "node": 0, "path": "translation" }),
            "VEC3",
            poses().map(|it| it.0),
        );
        animation.channel(json!({ "node": 0, "path": "rotation" }), "VEC4", poses().map(|it| it.1));

        // A camera cannot change its projection, so frames of the other kind get a child node.
        let other = self.keys.iter().find(|key| key.lens.orthographic != first.lens.orthographic);
        let (translation, rotation) = first.pose.into();
        let mut node = json!({
            "name": self.name, "camera": 0, "translation": translation, "rotation": rotation,
        });
        let mut cameras = vec![self.camera(0, &self.name, first.lens, &mut animation)];
        let child = other.map(|key| {
            let name = format!("{} ({})", self.name, projection(&key.lens));
            cameras.push(self.camera(1, &name, key.lens, &mut animation));
            node["children"] = json!([1]);
            json!({ "name": name, "camera": 1 })
        });

        let Animation { bytes, views, accessors, samplers, channels } = animation;
        let mut root = json!({
            "asset": { "version": "2.0", "generator": concat!("viewrig ", env!("CARGO_PKG_VERSION")) },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": Value::from_iter([node].into_iter().chain(child)),
            "cameras": cameras,
            "animations": [{ "name": self.name, "samplers": samplers, "channels": channels }],
            "accessors": accessors,
            "bufferViews": views,
        });
        if channels.len() > 2 {
            root["extensionsUsed"] = json!([POINTER]);
        }
        Ok((root, bytes))
    }

    /// A camera with the `first` lens, and a channel for each property that the later ones change.
    fn camera(&self, index: usize, name: &str, first: Lens, animation: &mut Animation) -> Value {
        let kind = projection(&first);
        let mut fields = json!({});
        for (property, read) in if first.orthographic { ORTHOGRAPHIC } else { PERSPECTIVE } {
            let start = read(&first);
            fields[property] = start.into();
            let values = self.keys.iter().scan(start, |value, key| {
                if key.lens.orthographic == first.orthographic {
                    *value = read(&key.lens);
                }
                Some([*value])
            });
            if values.clone().any(|[value]| (value - start).abs() > start * 1e-5) {
                let pointer = json!({ "pointer": format!("/cameras/{index}/{kind}/{property}") });
                let target = json!({ "path": "pointer", "extensions": { POINTER: pointer } });
                animation.channel(target, "SCALAR", values);
            }
        }
        json!({ "name": name, "type": kind, kind: fields })
    }
}

/// The keys between two frames that make a cut: the old and the new, with no `f32` between them.
/// They come a little early, or else Blender, which rounds times, shows the cut a frame late.
fn jump(old: Key, new: Key) -> Vec<Key> {
    let time = new.time - (new.time - old.time) / 16.0;
    let mut keys = vec![Key { time: time.next_down(), ..old }, Key { time, ..new }];
    keys.retain(|key| old.time < key.time && key.time < new.time);
    keys
}

type Property = (&'static str, fn(&Lens) -> f32);

/// glTF's lenses are symmetric, so a shifted one keeps its size and loses its shift.
const PERSPECTIVE: [Property; 4] = [
    ("yfov", |lens| 2.0 * libm::atanf(lens.half_size().y)),
    ("aspectRatio", |lens| lens.aspect()),
    ("znear", |lens| lens.near),
    ("zfar", |lens| lens.far),
];
const ORTHOGRAPHIC: [Property; 4] = [
    ("xmag", |lens| lens.half_size().x),
    ("ymag", |lens| lens.half_size().y),
    ("znear", |lens| lens.near),
    ("zfar", |lens| lens.far),
];

fn projection(lens: &Lens) -> &'static str {
    if lens.orthographic { "orthographic" } else { "perspective" }
}

/// Channels that all take their times from accessor 0.
#[derive(Default)]
struct Animation {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Animation {
    fn accessor<const N: usize>(&mut self, kind: &str, values: impl Iterator<Item = [f32; N]>) {
        let start = self.bytes.len();
        self.bytes.extend(values.flatten().flat_map(f32::to_le_bytes));
        let length = self.bytes.len() - start;
        self.accessors.push(json!({
            "bufferView": self.views.len(),
            "componentType": gltf::json::accessor::FLOAT,
            "count": length / size_of::<[f32; N]>(),
            "type": kind,
        }));
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": length }));
    }

    fn channel<const N: usize>(
        &mut self,
        target: Value,
        kind: &str,
        values: impl Iterator<Item = [f32; N]>,
    ) {
        let output = self.accessors.len();
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": target }));
        self.samplers.push(json!({ "input": 0, "output": output, "interpolation": "LINEAR" }));
        self.accessor(kind, values);
    }
}
