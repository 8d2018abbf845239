//! One camera of a file, as tracks for the animated or the combat rig.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::string::String;
use alloc::vec::Vec;

use gltf::json::camera::{Camera, Type};
use gltf::json::validation::Checked::Valid;
use serde_json::from_value;

use super::budget::Budget;
use super::buffer::{Archive, Buffers};
use super::chain::Chain;
use super::channels::Channels;
use super::document::{index_in, list_in};
use super::error::{At, GltfError, Result, fail};
use super::sampling::keys;
use super::selection::{Found, Pick, Selection};
use super::{Document, Keys, MAX_DEPTH};
use crate::keys::{Clip, Interpolation, Track, TrackKind};
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;
use crate::rig::Animated;
use crate::view::Lens;

/// A camera and its motion, in the world or relative to a synch joint.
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

    /// Position and rotation; then field of view, if the lens is animated; then aim, if a node was
    /// selected for it. A reference to this list is the [`Assets`](crate::Assets) for `rig(0)`.
    pub fn tracks(&self) -> &[Track<Vec<f32>>] {
        &self.tracks
    }

    /// The clip, for assets that hold its tracks in order from index `first`. With an aim, it can
    /// be an angle of a [`Combat`](crate::rig::Combat) rig.
    pub fn clip(&self, first: u32) -> Clip {
        let optional = |kind: TrackKind| {
            let place = self.tracks.iter().skip(2).position(|track| track.kind() == kind)?;
            Some(first.saturating_add(2 + place as u32))
        };
        let clip = Clip::default().position(first).rotation(first.saturating_add(1));
        Clip { field_of_view: optional(TrackKind::Number), aim: optional(TrackKind::Point), ..clip }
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
        let (camera, animation) = (camera.map(Pick::Name), animation.map(Pick::Name));
        self.import_with(&Selection { camera, animation, ..Selection::default() })
    }

    /// As [`import`](Self::import), by names or indices, and with nodes for the aim and the synch joint.
    pub fn import_with(&self, selection: &Selection<'_>) -> Result<Imported> {
        self.import_found(&self.find(selection)?, None, &mut Budget::default())
    }

    /// Buffers that are files of their own come from `archive`, if there is one.
    pub(crate) fn import_found<'a>(
        &'a self,
        found: &Found,
        archive: Option<Archive<'a>>,
        budget: &'a mut Budget,
    ) -> Result<Imported> {
        let (node, parents) = (found.camera, self.parents());
        let [own, aim, synch] =
            [Some(node), found.aim, found.synch].map(|it| lineage(it, &parents));
        let lineages = [own?, aim?, synch?];
        let mut channels = Channels::new(Buffers::new(self, archive, budget), &found.animations)?;
        let mut joints = BTreeMap::new();
        for &node in lineages.iter().flatten() {
            if let Entry::Vacant(fresh) = joints.entry(node) {
                fresh.insert(channels.joint(node)?);
            }
        }
        let Some(camera) = self.raw("nodes", node)?.get("camera").and_then(index_in) else {
            fail!("nodes[{node}]: `camera` is not an index")
        };
        let lens = lens(&self.item("cameras", camera, from_value)?);
        let lens = lens.at(format_args!("cameras[{camera}]"))?;
        let zoom = channels.zoom(camera, &lens)?;

        let name = self.camera_nodes().find(|it| it.0 == node).map(|it| String::from(it.2));
        let (name, budget) = (name.unwrap_or_default(), channels.buffers.budget);
        let [own, aim, synch] = lineages
            .map(|nodes| nodes.iter().filter_map(|node| joints.get(node)).collect::<Vec<_>>());
        let chain = Chain::new(&own, &synch);
        let position = chain.position(budget).and_then(|keys| held_until(keys, channels.end));
        let position = position.at(format_args!("the position of {name:?}"))?;
        let rotation = chain.rotation(budget).at(format_args!("the rotation of {name:?}"))?;
        let aim = found.aim.map(|_| Chain::new(&aim, &synch).position(budget)).transpose();
        let aim = aim.at(format_args!("the aim of {name:?}"))?;
        let tracks = [position, rotation].into_iter().chain(zoom).chain(aim).collect();
        Ok(Imported { name, lens, tracks })
    }

    /// The parent of each node that has one.
    fn parents(&self) -> BTreeMap<usize, usize> {
        let mut parents = BTreeMap::new();
        for (parent, node) in self.list("nodes").iter().enumerate() {
            let children = list_in(node, "children").iter().filter_map(index_in);
            parents.extend(children.map(|child| (child, parent)));
        }
        parents
    }
}

/// A node, its parent, and so on.
fn lineage(node: Option<usize>, parents: &BTreeMap<usize, usize>) -> Result<Vec<usize>> {
    let mut lineage = Vec::from_iter(node);
    while let Some(&parent) = lineage.last().and_then(|node| parents.get(node)) {
        if lineage.contains(&parent) {
            fail!("nodes[{parent}] is its own ancestor");
        } else if let (Some(node), MAX_DEPTH) = (node, lineage.len()) {
            fail!("nodes[{node}] is over the limit of {MAX_DEPTH} nodes deep");
        }
        lineage.push(parent);
    }
    Ok(lineage)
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
