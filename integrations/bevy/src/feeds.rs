//! The inputs that wait for a director's next step.

use std::any::Any;

use smallvec::SmallVec;
use viewrig::director::Feed;
use viewrig::{CameraId, Vec3, lane::Record};

/// An input that a [`Feed`] can borrow.
pub(crate) trait Input: Any + Send + Sync {
    fn feed(&self) -> Feed<'_>;
    /// The one camera that it is for.
    fn camera(&self) -> Option<CameraId>;
}

/// For one camera, or for all whose rig takes an `I`.
pub(crate) struct RigInput<I>(pub Option<CameraId>, pub I);

impl<I: Record<f32>> Input for RigInput<I> {
    fn feed(&self) -> Feed<'_> {
        self.0.map_or(Feed::all(&self.1), |camera| Feed::to(camera, &self.1))
    }

    fn camera(&self) -> Option<CameraId> {
        self.0
    }
}

pub(crate) struct FieldOfView(pub CameraId, pub f32);

impl Input for FieldOfView {
    fn feed(&self) -> Feed<'_> {
        Feed::field_of_view(self.0, &self.1)
    }

    fn camera(&self) -> Option<CameraId> {
        Some(self.0)
    }
}

pub(crate) struct Partner(pub Vec3);

impl Input for Partner {
    fn feed(&self) -> Feed<'_> {
        Feed::partner(&self.0)
    }

    fn camera(&self) -> Option<CameraId> {
        None
    }
}

/// Those that were given come first. The boxes of the rest are kept, so that feeding on each frame
/// does not allocate.
#[derive(Default)]
pub(crate) struct Feeds {
    boxes: Vec<Box<dyn Input>>,
    given: usize,
}

impl Feeds {
    /// Adds an input, or replaces the one of its type that is for the same cameras.
    pub fn give<I: Input>(&mut self, input: I) {
        let found = self.boxes.iter().enumerate().position(|(index, old)| {
            (&**old as &dyn Any).is::<I>()
                && (index >= self.given || old.camera() == input.camera())
        });
        let index = found.unwrap_or(self.boxes.len());
        match self.boxes.get_mut(index).and_then(|old| (&mut **old as &mut dyn Any).downcast_mut())
        {
            Some(old) => *old = input,
            None => self.boxes.push(Box::new(input)),
        }
        if index >= self.given {
            self.boxes.swap(index, self.given);
            self.given += 1;
        }
    }

    pub fn borrowed(&self) -> SmallVec<[Feed<'_>; 16]> {
        self.boxes.iter().take(self.given).map(|input| input.feed()).collect()
    }

    pub fn clear(&mut self) {
        self.given = 0;
    }
}
