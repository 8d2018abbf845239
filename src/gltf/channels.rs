//! The nodes and the lens of a file, with the keys that the chosen animations give them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::{format, vec};

use gltf::json::Node;
use gltf::json::animation::{self, Sampler};
use gltf::json::validation::Checked::Valid;
use gltf::scene::Transform;
use serde_json::{Value, from_value};

use super::budget::Budget;
use super::buffer::Buffers;
use super::document::{index_in, list_in};
use super::error::{At, Result, fail};
use super::exact::Linear;
use super::joint::Joint;
use super::sampling::keys;
use super::{Keys, MAX_KEYS, POINTER};
use crate::keys::{Interpolation, TrackKind};
use crate::lane::Lane;
use crate::view::Lens;

/// The channels of the chosen animations.
pub struct Channels<'a> {
    pub buffers: Buffers<'a>,
    /// The animation and the channel, by the JSON pointer to what it animates.
    by_target: BTreeMap<String, (usize, &'a Value)>,
    /// The last key read so far, in seconds.
    pub end: f32,
}

impl<'a> Channels<'a> {
    pub fn new(buffers: Buffers<'a>, animations: &[usize]) -> Result<Self> {
        let mut by_target = BTreeMap::new();
        for &index in animations {
            for channel in list_in(buffers.document.raw("animations", index)?, "channels") {
                if let Some(target) = channel.get("target").and_then(pointer) {
                    by_target.entry(target).or_insert((index, channel));
                }
            }
        }
        Ok(Self { buffers, by_target, end: 0.0 })
    }

    pub fn joint(&mut self, index: usize) -> Result<Joint> {
        let node: Node = self.buffers.document.item("nodes", index, from_value)?;
        let target = |name: &str| format!("/nodes/{index}/{name}");
        let is_animated = |name| self.by_target.contains_key(&target(name));
        let matrix: Option<[[f32; 4]; 4]> =
            node.matrix.map(|it| it.as_chunks().0.try_into().unwrap_or_default());
        let (mut rest, mut linear) = (([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0; 3]), None);
        match matrix {
            // The specification forbids this, but what it means is plain.
            Some(matrix) if is_animated("rotation") || is_animated("scale") => {
                rest = Transform::Matrix { matrix }.decomposed();
            }
            Some([right, up, back, [x, y, z, _]]) => {
                let columns = [right, up, back].map(|[x, y, z, _]| [x, y, z].map(f64::from));
                (rest.0, linear) = ([x, y, z], Some(Linear(columns)));
            }
            None => {
                let rotation = node.rotation.unwrap_or_default().0;
                rest = (node.translation.unwrap_or(rest.0), rotation, node.scale.unwrap_or(rest.2));
            }
        }
        let mut property = |name: &str, kind: TrackKind, rest: &[f32]| {
            let animated = self.track(&target(name), kind)?;
            let still = || keys(kind, Interpolation::Step, vec![0.0], rest.into());
            animated.map_or_else(|| still().at(format_args!("nodes[{index}].{name}")), Ok)
        };
        let properties = [
            property("translation", TrackKind::Point, &rest.0)?,
            property("rotation", TrackKind::Rotation, &rest.1)?,
            property("scale", TrackKind::Point, &rest.2)?,
        ];
        Ok(Joint::new(properties, linear))
    }

    pub fn zoom(&mut self, camera: usize, lens: &Lens) -> Result<Option<Keys>> {
        if !lens.orthographic {
            return self.track(&format!("/cameras/{camera}/perspective/yfov"), TrackKind::Number);
        }
        let half =
            self.track(&format!("/cameras/{camera}/orthographic/ymag"), TrackKind::Number)?;
        let whole = |half: Keys| {
            let heights = half.values().iter().map(|half| half * 2.0).collect();
            keys(TrackKind::Number, half.interpolation(), half.times().into(), heights)
        };
        half.map(whole).transpose()
    }

    fn track(&mut self, target: &str, kind: TrackKind) -> Result<Option<Keys>> {
        let Some(&(animation, channel)) = self.by_target.get(target) else { return Ok(None) };
        let track = self.read(animation, channel, kind);
        let track = track.at(format_args!("animations[{animation}], channel for {target}"))?;
        self.end = Lane::max(self.end, track.duration());
        Ok(Some(track))
    }

    fn read(&mut self, animation: usize, channel: &Value, kind: TrackKind) -> Result<Keys> {
        let samplers = list_in(self.buffers.document.raw("animations", animation)?, "samplers");
        let sampler = channel.get("sampler").and_then(|index| samplers.get(index_in(index)?));
        let Some(sampler) = sampler else { fail!("its sampler is missing") };
        let sampler: Sampler = from_value(sampler.clone()).at("its sampler")?;
        let (interpolation, values_per_key) = match sampler.interpolation {
            Valid(animation::Interpolation::Step) => (Interpolation::Step, 1),
            Valid(animation::Interpolation::Linear) => (Interpolation::Linear, 1),
            Valid(animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
            _ => fail!("`interpolation` must be STEP, LINEAR or CUBICSPLINE"),
        };
        let (input, output) = (sampler.input.value(), sampler.output.value());
        let times = self.buffers.numbers(input, 1, MAX_KEYS, Budget::work)?;
        let pay = |budget: &mut Budget, count| budget.keys(count).and_then(|()| budget.work(count));
        let values = self.buffers.numbers(output, kind.width(), MAX_KEYS * values_per_key, pay)?;
        keys(kind, interpolation, times, values)
    }
}

/// What a channel animates, in the form that the extension uses.
fn pointer(target: &Value) -> Option<String> {
    match target.get("path")?.as_str()? {
        "pointer" => Some(target.get("extensions")?.get(POINTER)?.get("pointer")?.as_str()?.into()),
        path => Some(format!("/nodes/{}/{path}", index_in(target.get("node")?)?)),
    }
}
