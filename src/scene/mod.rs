//! A level's cameras in a TOML file, to load into a director and to reload while it runs.
//!
//! ```
//! use viewrig::director::Frame;
//! use viewrig::{scene::Scene, vec3};
//!
//! let text = r#"
//!     version = 1
//!
//!     [cameras.chase]
//!     rig = "follow"
//!     arm = [0, 3, 8]
//!     start = true
//! "#;
//! let mut scene = Scene::parse(text)?;
//! let mut director = scene.director()?;
//! let (shot, _) = director.step(&Frame::new(1.0 / 60.0, vec3(0.0, 1.5, 0.0)));
//! assert_eq!(shot.pose.position, vec3(0.0, 4.5, 8.0));
//!
//! scene.reload(Scene::parse(text.replace("[0, 3, 8]", "[0, 6, 8]"))?, &mut director)?;
//! let error = Scene::parse(text.replace("arm", "arms")).unwrap_err();
//! assert_eq!((error.line(), error.suggestion()), (Some(6), Some("arm")));
//! # Ok::<(), viewrig::scene::SceneError>(())
//! ```

mod error;
mod text;

mod node;
mod values;

mod axes;
mod files;
#[cfg(feature = "gltf")]
mod imports;
mod lens;
mod post;
mod rails;
mod shapes;
mod source;
mod tracks;

mod context;
mod setting;

mod fields;

mod animate;

mod cameras;
mod effects;
mod groups;
mod headset;
mod rigs;
mod rooms;
mod script;
mod split_screen;

#[cfg(feature = "cli")]
mod alone;
mod load;
mod read;
#[cfg(feature = "cli")]
mod schema;

pub mod preview;

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use std::{io, path::Path};

pub use error::SceneError;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use schema::schema;
pub use split_screen::SplitScreen;

use crate::effect::{Effects, Impulse};
use crate::select::PlayerState;
use crate::vr::{Display, Player};
use files::Files;
use source::Source;

/// The version of the format that this library reads.
pub const VERSION: u32 = 1;

/// The largest scene file, in bytes.
pub const MAX_BYTES: usize = 1 << 20;

/// A scene file that has been read and checked in full.
#[derive(Clone, Debug)]
pub struct Scene {
    name: Option<String>,
    states: Vec<String>,
    nodes: usize,
    reload_time: Option<f32>,
    rails: rails::Rails,
    tracks: Vec<tracks::NamedTrack>,
    cameras: Vec<cameras::Camera>,
    zones: Vec<cameras::NamedZone>,
    groups: Vec<groups::Group>,
    blends: cameras::Blends,
    /// A chain that has not been stepped, for its configs.
    effects: Effects,
    impulses: Vec<(String, Impulse)>,
    headset: Option<(Display, Player)>,
    split_screen: SplitScreen,
    /// The width over the height of the scene's own lens.
    aspect: f32,
    script: script::Script,
    files: Vec<String>,
}

impl Scene {
    /// Reads a scene from its text or its bytes. It can name no other file.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, SceneError> {
        read::scene(text.as_ref(), Files::new(Source::Nowhere(PhantomData)))
    }

    /// As [`parse`](Self::parse). `read` gives the bytes of each glTF file that the scene names,
    /// and of the buffers beside it, by a path from the scene's folder that has `/` between its parts and never leaves the folder.
    #[cfg(feature = "std")]
    pub fn parse_with(
        text: impl AsRef<[u8]>,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, SceneError> {
        read::scene(text.as_ref(), Files::new(Source::Game(&mut read)))
    }

    /// Reads a scene file, and the glTF files beside it that it names.
    #[cfg(feature = "std")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let bytes = files::read_up_to(path, MAX_BYTES).map_err(load::refused)?;
        let folder = path.parent().unwrap_or(path);
        read::scene(&bytes, Files::new(Source::Folder(folder)))
    }

    /// The scene's own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The flag of the player's state that has this name.
    pub fn state(&self, name: &str) -> Option<PlayerState> {
        self.states.iter().position(|state| state == name).map(|bit| PlayerState(1 << bit))
    }

    /// The impulse with this name. Set its position, and add it to the effects.
    pub fn impulse(&self, name: &str) -> Option<Impulse> {
        self.impulses.iter().find(|(known, _)| known == name).map(|(_, impulse)| *impulse)
    }

    /// What a [`MultiView`](crate::vr::MultiView) is made from, if the scene has a headset.
    pub fn headset(&self) -> Option<(&Display, &Player)> {
        self.headset.as_ref().map(|(display, player)| (display, player))
    }

    /// How several players share the screen.
    pub fn split_screen(&self) -> SplitScreen {
        self.split_screen
    }

    /// The other files that were read, by their paths from the scene's folder.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }
}
