//! The cameras that look.

use crate::batch::{Batch, Storage};
use crate::lane::Lane;
use crate::rig::Rig;
use crate::shot::Shot;
use crate::status::Status;
use crate::view::{Lens, Pose, View};

/// One camera of a look. A [`Shot`] or a [`View`] turns into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Watcher {
    camera: Option<(Pose, Lens)>,
    pub(super) own: u32,
}

impl Watcher {
    /// A place with no camera. Its list is empty, and says [`Status::VACANT`].
    pub const VACANT: Self = Self { camera: None, own: u32::MAX };

    /// The camera with this pose and lens.
    #[inline]
    pub const fn new(pose: Pose, lens: Lens) -> Self {
        Self { camera: Some((pose, lens)), ..Self::VACANT }
    }

    /// The same camera in the head of a subject, which it does not see and is not hidden by.
    #[inline]
    #[must_use]
    pub const fn inside(self, subject: u32) -> Self {
        Self { own: subject, ..self }
    }

    #[inline]
    pub(super) fn view(&self) -> Result<View, Status> {
        let (pose, lens) = self.camera.ok_or(Status::VACANT)?;
        View::new(pose, lens).map_err(|_| Status::INPUT_REJECTED)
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
