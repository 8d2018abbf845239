//! The game's post-processing settings, as each camera carries them.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

/// The most numbers in one named setting, which is enough for a colour.
pub const MAX_POST_NUMBERS: usize = 4;

pub(crate) type PostValue = heapless::Vec<f32, MAX_POST_NUMBERS>;

/// What one camera carries.
#[derive(Default)]
pub(super) struct Post {
    pub own: Option<Box<dyn Any + Send>>,
    pub values: Vec<(String, PostValue)>,
}

impl Post {
    pub fn own<P: Any>(&self) -> Option<&P> {
        self.own.as_ref()?.downcast_ref()
    }

    pub fn value(&self, name: &str) -> Option<&[f32]> {
        self.values.iter().find(|it| it.0 == name).map(|it| it.1.as_slice())
    }
}
