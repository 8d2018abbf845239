//! Where a scene's other files come from, and what it wants of one.

#[cfg(feature = "std")]
use alloc::vec::Vec;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use std::{io, path::Path};

use super::node::Node;

/// Where other files come from.
#[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "only glTF files are read"))]
pub(super) enum Source<'f> {
    Nowhere(PhantomData<&'f ()>),
    #[cfg(feature = "std")]
    Folder(&'f Path),
    #[cfg(feature = "std")]
    Game(&'f mut dyn FnMut(&str) -> io::Result<Vec<u8>>),
}

/// The keys of a clip that say what to import.
#[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "only glTF files are read"))]
pub(super) struct Wanted<'a> {
    pub gltf: Node<'a>,
    pub camera: Node<'a>,
    pub animation: Node<'a>,
    pub aim_node: Node<'a>,
    pub synch_node: Node<'a>,
}
