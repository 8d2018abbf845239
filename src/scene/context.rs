//! The values that refer to other parts of a file: states, rails and tracks.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Parsed, SceneError};
use super::files::Files;
use super::lens::Optics;
use super::node::Node;
use super::rails::Rails;
use super::source::Wanted;
use super::tracks::{Holds, Tracks};
use super::values::{numbers, point};
use crate::keys::Clip;
use crate::rig::{Dolly, Drive};
use crate::select::PlayerState;
use crate::view::Lens;

/// What the values of a file can refer to.
pub(super) struct Context<'f> {
    pub states: Vec<String>,
    pub optics: Optics,
    pub rails: Rails,
    pub tracks: Tracks,
    pub files: Files<'f>,
}

impl Context<'_> {
    pub fn state(&self, node: &Node<'_>) -> Parsed<PlayerState> {
        node.one_or_more(32)?.iter().try_fold(PlayerState::NONE, |state, flag| {
            let bit = flag.lookup("state", self.states.iter().map(String::as_str))?;
            Ok(state | PlayerState(1 << bit))
        })
    }

    pub fn drive(&self, node: &Node<'_>) -> Parsed<Drive> {
        if node.is_table() {
            return self.rail(node).map(Drive::Rail);
        }
        node.word(&[("once", Drive::Once), ("loop", Drive::Loop)])
    }

    fn rail(&self, table: &Node<'_>) -> Parsed<u32> {
        let [rail] = table.keys(["rail"])?;
        Ok(rail.lookup("rail", self.rails.iter().map(|(name, _)| name.as_str()))? as u32)
    }

    pub fn dolly(&self, node: &Node<'_>) -> Parsed<Dolly> {
        if node.is_table() {
            return self.rail(node).map(Dolly::Rail);
        }
        let form = "a position, or a rail, as in { rail = \"name\" }";
        point(node, numbers(node, form)?.into()).map(Dolly::Fixed)
    }

    pub fn clip(&mut self, node: &Node<'_>, lens: &Lens) -> Parsed<Clip> {
        let [position, rotation, field_of_view, aim, gltf, camera, animation, aim_node, synch_node] =
            node.keys([
                "position",
                "rotation",
                "field_of_view",
                "aim",
                "gltf",
                "camera",
                "animation",
                "aim_node",
                "synch_node",
            ])?;
        [&camera, &animation, &aim_node, &synch_node]
            .iter()
            .try_for_each(|it| it.only_with(&gltf))?;
        Node::choice([&aim, &aim_node])?;
        let wanted = Wanted { gltf, camera, animation, aim_node, synch_node };
        let hinted = |error: SceneError| match (wanted.gltf.given(), error.suggestion()) {
            (Some(_), None) if aim.is_text() => aim.error(format_args!(
                "{}; for a node of the glTF file, use `aim_node`",
                error.message()
            )),
            _ => error,
        };
        let imported = match wanted.gltf.given() {
            Some(_) => self.files.clip(&wanted, lens, &mut self.tracks)?,
            None => Clip::default(),
        };
        Ok(Clip {
            position: self.tracks.index(&position, Holds::Points)?.or(imported.position),
            rotation: self.tracks.index(&rotation, Holds::Rotations)?.or(imported.rotation),
            field_of_view: self.tracks.sizes(&field_of_view, lens)?.or(imported.field_of_view),
            aim: self.tracks.index(&aim, Holds::Points).map_err(hinted)?.or(imported.aim),
        })
    }

    pub fn angles(&mut self, node: &Node<'_>, lens: &Lens) -> Parsed<[Option<Clip>; 4]> {
        let mut angles = [None; 4];
        for (angle, item) in angles.iter_mut().zip(node.one_or_more(4)?) {
            *angle = Some(self.clip(&item, lens)?);
        }
        Ok(angles)
    }
}

/// The index in a director of each of a scene's rails and tracks.
pub(super) struct Indices {
    pub rails: Vec<Option<u32>>,
    pub tracks: Vec<Option<u32>>,
}

impl Indices {
    pub fn rail(&self, index: &mut u32) {
        *index = self.rails.get(*index as usize).copied().flatten().unwrap_or(u32::MAX);
    }

    pub fn track(&self, index: &mut u32) {
        *index = self.tracks.get(*index as usize).copied().flatten().unwrap_or(u32::MAX);
    }

    pub fn clip(&self, Clip { position, rotation, field_of_view, aim }: &mut Clip) {
        [position, rotation, field_of_view, aim]
            .into_iter()
            .flatten()
            .for_each(|it| self.track(it));
    }
}
