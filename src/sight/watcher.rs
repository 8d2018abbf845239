//! The cameras that look.

use crate::batch::{Batch, Storage};
use crate::effect::{EffectBatch, Stages};
use crate::lane::{Lane, Record};
use crate::rig::Rig;
use crate::shot::Shot;
use crate::status::Status;
use crate::view::{Lens, Pose, View};

/// One camera of a look. A [`Shot`] or a [`View`] turns into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Watcher {
    pub(super) pose: Pose,
    pub(super) lens: Lens,
    is_vacant: bool,
    pub(super) own: u32,
}

impl Watcher {
    /// A place with no camera. Its list is empty, and says [`Status::VACANT`].
    pub const VACANT: Self =
        Self { pose: Pose::ZEROED, lens: Lens::ZEROED, is_vacant: true, own: u32::MAX };

    /// The camera with this pose and lens.
    #[inline]
    pub const fn new(pose: Pose, lens: Lens) -> Self {
        Self { pose, lens, is_vacant: false, ..Self::VACANT }
    }

    /// The same camera in the head of a subject, which it does not see and is not hidden by.
    #[inline]
    #[must_use]
    pub const fn inside(self, subject: u32) -> Self {
        Self { own: subject, ..self }
    }

    /// Why it has no list, if it is not valid.
    #[inline]
    pub(super) const fn refusal(&self) -> Status {
        if self.is_vacant { Status::VACANT } else { Status::INPUT_REJECTED }
    }
}

impl From<&Self> for Watcher {
    #[inline]
    fn from(watcher: &Self) -> Self {
        *watcher
    }
}

impl From<&Shot> for Watcher {
    #[inline]
    fn from(shot: &Shot) -> Self {
        Self::new(shot.pose, shot.lens)
    }
}

impl From<Shot> for Watcher {
    #[inline]
    fn from(shot: Shot) -> Self {
        Self::from(&shot)
    }
}

impl From<View> for Watcher {
    #[inline]
    fn from(view: View) -> Self {
        Self::new(view.pose(), view.lens())
    }
}

impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// The camera in a slot as its last step left it, for [`sight`](crate::sight).
    pub fn watcher(&self, slot: usize) -> Watcher {
        self.id_at(slot).and_then(|id| self.shot(id).ok()).map_or(Watcher::VACANT, Watcher::from)
    }

    /// The [`watcher`](Self::watcher) of each slot.
    pub fn watchers(&self) -> impl ExactSizeIterator<Item = Watcher> {
        (0..self.slots()).map(|slot| self.watcher(slot))
    }
}

impl<R: Rig, L: Lane, S: Storage<R, L>, E: Stages<L>> EffectBatch<Batch<R, L, S>, E> {
    /// As [`Batch::watcher`], after the camera's effects.
    pub fn watcher(&self, slot: usize) -> Watcher {
        let effects = self.rigs().id_at(slot).and_then(|id| self.effects(id).ok());
        effects.map_or(Watcher::VACANT, |effects| effects.shot().into())
    }

    /// The [`watcher`](Self::watcher) of each slot.
    pub fn watchers(&self) -> impl ExactSizeIterator<Item = Watcher> {
        (0..self.rigs().slots()).map(|slot| self.watcher(slot))
    }
}
