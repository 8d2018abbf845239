//! One camera of a file, as tracks for the animated rig.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use gltf::json::Node;
use gltf::json::animation::{self, Sampler};
use gltf::json::camera::{Camera, Type};
use gltf::json::validation::Checked::Valid;
use gltf::scene::Transform;
use serde_json::{Value, from_value};

use super::buffer::{Archive, Buffers};
use super::chain::{Chain, Link, keys};
use super::document::{index_in, list_in};
use super::error::{At, GltfError, Result, fail};
use super::{Document, Keys, MAX_DEPTH, MAX_KEYS, POINTER};
use crate::keys::{Clip, Interpolation, Track, TrackKind};
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;
use crate::rig::Animated;
use crate::view::Lens;

/// A camera and its motion in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    name: String,
    lens: Lens,
    tracks: Vec<Keys>,
}

impl Imported {
    /// Its name, as in [`Document::cameras`].
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its lens at rest.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.tracks.iter().map(Track::duration).fold(0.0, Lane::max)
    }

    /// Position, rotation and, if the lens is animated, field of view. A reference to this list is
    /// the [`Assets`](crate::Assets) for `rig(0)`.
    pub fn tracks(&self) -> &[Track<Vec<f32>>] {
        &self.tracks
    }

    /// The clip, for assets that hold its tracks in order from index `first`.
    pub fn clip(&self, first: u32) -> Clip {
        let clip = Clip::default().position(first).rotation(first.saturating_add(1));
        if self.tracks.len() > 2 { clip.field_of_view(first.saturating_add(2)) } else { clip }
    }

    /// A rig that plays `clip(first)` once, through the camera's lens.
    pub fn rig(&self, first: u32) -> Animated {
        Animated::default().clip(self.clip(first)).lens(self.lens)
    }
}

impl Document {
    /// Imports a camera, by the name of its node or its own. `None` will do if there is just one.
    ///
    /// With no `animation`, all play together, and the first to animate a property has it.
    pub fn import(&self, camera: Option<&str>, animation: Option<&str>) -> Result<Imported> {
        self.import_from(None, camera, animation)
    }

    /// The same, with the buffers that are files of their own from an archive.
    pub(crate) fn import_from<'a>(
        &'a self,
        archive: Option<Archive<'a>>,
        camera: Option<&str>,
        animation: Option<&str>,
    ) -> Result<Imported> {
        let (node, name) = self.find(camera)?;
        let mut channels = Channels::new(self, animation)?;
        channels.buffers.archive = archive;
        let links = self.lineage(node)?.into_iter().map(|node| channels.link(node));
        let chain = Chain(links.collect::<Result<_>>()?);
        let Some(camera) = self.raw("nodes", node)?.get("camera").and_then(index_in) else {
            fail!("nodes[{node}]: `camera` is not an index")
        };
        let lens = lens(&self.item("cameras", camera, from_value)?);
        let lens = lens.at(format_args!("cameras[{camera}]"))?;
        let zoom = channels.zoom(camera, &lens)?;

        let position = chain.position().and_then(|keys| held_until(keys, channels.end));
        let position = position.at(format_args!("the position of {name:?}"))?;
        let rotation = chain.rotation().at(format_args!("the rotation of {name:?}"))?;
        Ok(Imported { name, lens, tracks: [position, rotation].into_iter().chain(zoom).collect() })
    }

    fn find(&self, wanted: Option<&str>) -> Result<(usize, String)> {
        let mut found: Vec<_> = self.camera_nodes().collect();
        if found.is_empty() {
            fail!("the file has no camera; some exporters leave cameras out unless asked");
        }
        if let Some(wanted) = wanted {
            let by_node = found.iter().any(|(_, _, name)| name == wanted);
            found.retain(
                |(_, own, name)| if by_node { name == wanted } else { *own == Some(wanted) },
            );
        }
        let all = || listed(&self.cameras());
        match (found.pop(), found.is_empty(), wanted) {
            (Some((node, _, name)), true, _) => Ok((node, name)),
            (Some(_), _, Some(wanted)) => fail!("several cameras are named {wanted:?}"),
            (None, _, Some(wanted)) => {
                fail!("no camera is named {wanted:?}; the file has {}", all())
            }
            _ => fail!("name one of the file's cameras: {}", all()),
        }
    }

    /// A node, its parent, and so on.
    fn lineage(&self, node: usize) -> Result<Vec<usize>> {
        let mut parents = BTreeMap::new();
        for (parent, node) in self.list("nodes").iter().enumerate() {
            let children = list_in(node, "children").iter().filter_map(index_in);
            parents.extend(children.map(|child| (child, parent)));
        }
        let mut lineage = vec![node];
        while let Some(&parent) = lineage.last().and_then(|node| parents.get(node)) {
            if lineage.contains(&parent) {
                fail!("nodes[{parent}] is its own ancestor");
            } else if lineage.len() == MAX_DEPTH {
                fail!("nodes[{node}] is over the limit of {MAX_DEPTH} nodes deep");
            }
            lineage.push(parent);
        }
        Ok(lineage)
    }
}

/// The channels of the chosen animations.
struct Channels<'a> {
    buffers: Buffers<'a>,
    /// The animation and the channel, by the JSON pointer to what it animates.
    by_target: BTreeMap<String, (usize, &'a Value)>,
    /// The last key read so far, in seconds.
    end: f32,
}

impl<'a> Channels<'a> {
    fn new(document: &'a Document, wanted: Option<&str>) -> Result<Self> {
        let names = document.animations();
        if let Some(wanted) = wanted.filter(|wanted| !names.iter().any(|name| name == wanted)) {
            fail!("no animation is named {wanted:?}; the file has {}", listed(&names));
        }
        let mut by_target = BTreeMap::new();
        let animations = document.list("animations").iter().zip(&names).enumerate();
        for (index, (animation, name)) in animations {
            if wanted.is_none_or(|wanted| wanted == name) {
                for channel in list_in(animation, "channels") {
                    if let Some(target) = channel.get("target").and_then(pointer) {
                        by_target.entry(target).or_insert((index, channel));
                    }
                }
            }
        }
        Ok(Self { buffers: Buffers::new(document), by_target, end: 0.0 })
    }

    fn link(&mut self, index: usize) -> Result<Link> {
        let node: Node = self.buffers.document.item("nodes", index, from_value)?;
        let (translation, rotation, scale) = match node.matrix {
            Some(numbers) => {
                let matrix = numbers.as_chunks().0.try_into().unwrap_or_default();
                Transform::Matrix { matrix }.decomposed()
            }
            None => (
                node.translation.unwrap_or_default(),
                node.rotation.unwrap_or_default().0,
                node.scale.unwrap_or([1.0; 3]),
            ),
        };
        let mut property = |name: &str, kind: TrackKind, rest: &[f32]| {
            let animated = self.track(&format!("/nodes/{index}/{name}"), kind)?;
            let still = || keys(kind, Interpolation::Step, vec![0.0], rest.into());
            animated.map_or_else(|| still().at(format_args!("nodes[{index}].{name}")), Ok)
        };
        Ok(Link {
            translation: property("translation", TrackKind::Point, &translation)?,
            rotation: property("rotation", TrackKind::Rotation, &rotation)?,
            scale: property("scale", TrackKind::Point, &scale)?,
        })
    }

    fn zoom(&mut self, camera: usize, lens: &Lens) -> Result<Option<Keys>> {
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
        let width = match kind {
            TrackKind::Number => 1,
            TrackKind::Point => 3,
            TrackKind::Rotation => 4,
        };
        let times = self.buffers.numbers(sampler.input.value(), 1, MAX_KEYS)?;
        let values =
            self.buffers.numbers(sampler.output.value(), width, MAX_KEYS * values_per_key)?;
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

fn lens(camera: &Camera) -> Result<Lens> {
    let (lens, near, far) = match (camera.type_, &camera.perspective, &camera.orthographic) {
        (Valid(Type::Perspective), Some(it), _) => {
            (Lens::perspective(it.yfov, it.aspect_ratio.unwrap_or(16.0 / 9.0)), it.znear, it.zfar)
        }
        (Valid(Type::Orthographic), _, Some(it)) => {
            (Lens::orthographic(it.ymag * 2.0, it.xmag / it.ymag), it.znear, Some(it.zfar))
        }
        _ => fail!("`type` must be perspective or orthographic, with an object of that name"),
    };
    let far = far.map_or(MAX_COORDINATE, |far| Lane::min(far, MAX_COORDINATE));
    lens.clipped(near, far).checked().map_err(GltfError::new)
}

/// Positions that last until `end`, so that a shot keeps its length when its last keys are idle.
fn held_until(positions: Keys, end: f32) -> Result<Keys> {
    if positions.duration() >= end {
        return Ok(positions);
    }
    let (mut times, mut values) = (positions.times().to_vec(), positions.values().to_vec());
    let last: [f32; 3] = positions.sample::<crate::math::Vec3>(end).unwrap_or_default().into();
    times.push(end);
    if positions.interpolation() == Interpolation::Cubic {
        values.truncate(values.len().saturating_sub(3));
        values.extend([[0.0; 3], [0.0; 3], last, [0.0; 3]].as_flattened());
    } else {
        values.extend(last);
    }
    keys(TrackKind::Point, positions.interpolation(), times, values)
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| format!("{name:?}")).collect();
    match names.len() {
        0 => "none".into(),
        1..=MOST => shown.join(", "),
        all => format!("{} and {} more", shown.join(", "), all - MOST),
    }
}
