//! Which camera, animation and nodes of a file are meant.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::Document;
use super::error::{Result, fail};

/// One of a file's cameras, animations or nodes. A `&str` or a `usize` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick<'a> {
    /// By its name.
    Name(&'a str),
    /// By its place, from 0, in [`Document::cameras`], [`Document::animations`] or the file's
    /// `nodes`. Names need not be unique.
    Index(usize),
}

impl<'a> From<&'a str> for Pick<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for Pick<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// What [`Document::import_with`] takes from a file. The default is its only camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection<'a> {
    /// By its node's name, by its own, or by index. `None` will do if there is just one.
    pub camera: Option<Pick<'a>>,
    /// With `None` all play together, and the first to animate a property has it.
    pub animation: Option<Pick<'a>>,
    /// The node whose position is the clip's aim: what blends go round, or a combat rig's target.
    pub aim: Option<Pick<'a>>,
    /// The node that the clip is relative to at each moment, in place of the world: a combat rig's
    /// synch joint, or an animated rig's anchor. Its scale is ignored.
    pub synch: Option<Pick<'a>>,
}

macro_rules! setters {
    ($($field:ident),+) => {
        impl<'a> Selection<'a> {
            $(
                #[doc = concat!("This selection with a name or an index for `", stringify!($field), "`.")]
                #[must_use]
                pub fn $field(self, pick: impl Into<Pick<'a>>) -> Self {
                    Self { $field: Some(pick.into()), ..self }
                }
            )+
        }
    };
}

setters!(camera, animation, aim, synch);

/// A selection, as indices of the file's nodes and animations.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Found {
    pub camera: usize,
    pub animations: Vec<usize>,
    pub aim: Option<usize>,
    pub synch: Option<usize>,
}

impl Document {
    pub(super) fn find(&self, selection: &Selection<'_>) -> Result<Found> {
        Ok(Found {
            camera: self.find_camera(selection.camera)?,
            animations: self.find_animations(selection.animation)?,
            aim: self.find_node(selection.aim)?,
            synch: self.find_node(selection.synch)?,
        })
    }

    /// The camera's node.
    pub(crate) fn find_camera(&self, pick: Option<Pick<'_>>) -> Result<usize> {
        let all: Vec<_> = self.camera_nodes().collect();
        let names = || listed(all.iter().map(|(_, _, name)| name));
        let place = match pick {
            _ if all.is_empty() => {
                fail!("the file has no camera; some exporters leave cameras out unless asked")
            }
            None if all.len() > 1 => fail!("name one of the file's cameras: {}", names()),
            None => 0,
            Some(Pick::Index(index)) => index,
            Some(Pick::Name(wanted)) => {
                let mut places = places(all.iter().map(|(_, _, name)| name == wanted));
                if places.is_empty() {
                    places = self::places(all.iter().map(|(_, own, _)| *own == Some(wanted)));
                }
                only("camera", wanted, &places, names)?
            }
        };
        let Some((node, ..)) = all.get(place) else {
            fail!("there is no camera {place}; counting from 0, the file has {}", names())
        };
        Ok(*node)
    }

    /// Animations of one name play together.
    pub(crate) fn find_animations(&self, pick: Option<Pick<'_>>) -> Result<Vec<usize>> {
        let names = self.animations();
        let found = places(names.iter().enumerate().map(|(place, name)| match pick {
            None => true,
            Some(Pick::Index(index)) => index == place,
            Some(Pick::Name(wanted)) => wanted == name,
        }));
        let all = || listed(names.iter());
        match pick.filter(|_| found.is_empty()) {
            None => Ok(found),
            Some(Pick::Index(index)) => {
                fail!("there is no animation {index}; counting from 0, the file has {}", all())
            }
            Some(Pick::Name(name)) => {
                fail!("no animation is named {name:?}; the file has {}", all())
            }
        }
    }

    pub(crate) fn find_node(&self, pick: Option<Pick<'_>>) -> Result<Option<usize>> {
        match pick {
            None => Ok(None),
            Some(Pick::Index(index)) => self.raw("nodes", index).map(|_| Some(index)),
            Some(Pick::Name(wanted)) => {
                let places = places(self.node_names().map(|name| name == Some(wanted)));
                only("node", wanted, &places, || listed(self.node_names().flatten())).map(Some)
            }
        }
    }
}

fn places(matches: impl Iterator<Item = bool>) -> Vec<usize> {
    matches.enumerate().filter_map(|(place, matches)| matches.then_some(place)).collect()
}

fn only(sort: &str, name: &str, places: &[usize], all: impl Fn() -> String) -> Result<usize> {
    match places {
        [only] => Ok(*only),
        [] => fail!("no {sort} is named {name:?}; the file has {}", all()),
        _ => fail!("several {sort}s are named {name:?}; give an index: {}", listed(places.iter())),
    }
}

fn listed(mut items: impl Iterator<Item: Debug>) -> String {
    let shown: Vec<String> = items.by_ref().take(8).map(|item| format!("{item:?}")).collect();
    match (shown.is_empty(), items.count()) {
        (true, _) => "none".into(),
        (false, 0) => shown.join(", "),
        (false, more) => format!("{} and {more} more", shown.join(", ")),
    }
}
