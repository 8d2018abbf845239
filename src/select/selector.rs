//! The choice among the cameras that were submitted.

use super::{PlayerState, Rule};
use crate::batch::CameraId;
use crate::config::require;
use crate::error::Error;
use crate::lane::Lane;

/// A camera that is submitted or chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Candidate {
    pub(crate) camera: CameraId,
    /// What has been submitted since the last selection, if anything.
    pub(crate) pending: Option<Bid>,
    /// What it was last chosen with, if it is chosen.
    pub(crate) chosen: Option<Bid>,
    /// Whether the last selection found it submitted, and suited to the player's state.
    pub(crate) standing: bool,
    pub(crate) overlay: bool,
    pub(crate) priority: i32,
    /// Whether a zone is among the latest submissions. It lasts a frame, so no snapshot has it.
    pub(crate) zoned: bool,
}

/// The submissions of one camera in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Bid {
    /// The greatest weight.
    pub weight: f32,
    /// How many had a weight.
    pub weighted: u32,
}

impl Candidate {
    /// An unused place, to fill a selector's storage with.
    pub const EMPTY: Self = Self {
        camera: CameraId::from_bits(0),
        pending: None,
        chosen: None,
        standing: false,
        overlay: false,
        priority: 0,
        zoned: false,
    };

    /// The camera.
    pub fn camera(&self) -> CameraId {
        self.camera
    }

    /// The weight that it was chosen with, from 0 to 1. Without one, 1.
    pub fn weight(&self) -> f32 {
        self.chosen.filter(|bid| bid.weighted > 0).map_or(1.0, |bid| bid.weight)
    }

    /// Whether it lies over the others.
    pub fn is_overlay(&self) -> bool {
        self.overlay
    }

    /// How many of the submissions that it was chosen with had a weight.
    #[cfg(feature = "director")]
    pub(crate) fn sources(&self) -> u32 {
        self.chosen.map_or(0, |bid| bid.weighted)
    }

    /// Whether a zone submitted it for the last selection.
    #[cfg(feature = "director")]
    pub(crate) fn is_zoned(&self) -> bool {
        self.zoned && self.standing
    }

    fn is_beneath(&self) -> bool {
        self.chosen.is_some() && !self.overlay
    }
}

/// Takes each frame's submissions and chooses among them. Its storage `S` needs a place for each
/// camera that is submitted or chosen in two frames running.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Selector<S> {
    /// Oldest first.
    pub(crate) storage: S,
    pub(crate) len: usize,
}

impl<S: AsRef<[Candidate]> + AsMut<[Candidate]>> Selector<S> {
    /// A selector that has chosen nothing.
    pub const fn new(storage: S) -> Self {
        Self { storage, len: 0 }
    }

    /// Submits a camera for the next [`select`](Self::select).
    ///
    /// With a weight, from 0 to 1, it is averaged with its weighted equals. If it is submitted
    /// several times, its greatest weight counts.
    pub fn submit(&mut self, camera: CameraId, weight: Option<f32>) -> Result<(), Error> {
        self.bid(camera, weight, false)
    }

    pub(super) fn bid(
        &mut self,
        camera: CameraId,
        weight: Option<f32>,
        zoned: bool,
    ) -> Result<(), Error> {
        require(
            weight.is_none_or(|weight| (0.0..=1.0).contains(&weight)),
            "weight",
            "from 0 to 1",
        )?;
        let known = self.candidates().iter().position(|known| known.camera == camera);
        let place = self.storage.as_mut().get_mut(known.unwrap_or(self.len)).ok_or(Error::Full)?;
        if known.is_none() {
            *place = Candidate { camera, ..Candidate::EMPTY };
            self.len += 1;
        }
        place.zoned = zoned || (place.zoned && place.pending.is_some());
        let bid = place.pending.get_or_insert_default();
        if let Some(weight) = weight {
            bid.weight = Lane::max(bid.weight, weight.flush());
            bid.weighted = bid.weighted.saturating_add(1);
        }
        Ok(())
    }

    /// Chooses among the submissions, and uses them up.
    ///
    /// It drops those that a chosen camera's lists bar, those that do not suit `state`, and those
    /// under the highest priority. Of the rest, the newest wins, along with the other weighted
    /// ones if it has a weight. Overlays of that priority or more are chosen too. If nothing is
    /// left, the last choice stays.
    pub fn select<'a>(&mut self, state: PlayerState, rule_of: impl Fn(CameraId) -> Rule<'a>) {
        self.apply_states(state, &rule_of);
        let all = self.candidates_mut();
        for index in 0..all.len() {
            let Some(holder) = all.get(index) else { break };
            // An overlay that is no longer submitted is on its way out, and bars nothing.
            if holder.chosen.is_some() && (holder.standing || !holder.overlay) {
                let rule = rule_of(holder.camera);
                let barred = |next: &Candidate| next.chosen.is_none() && !rule.permits(next.camera);
                all.iter_mut().filter(|next| barred(next)).for_each(|next| next.pending = None);
            }
        }

        let ordinary = all.iter().filter(|one| one.pending.is_some() && !one.overlay);
        let lead = ordinary.max_by_key(|one| one.priority).copied();
        let is_weighted = |one: &Candidate| one.pending.is_some_and(|bid| bid.weighted > 0);
        let anything_stays = all.iter().any(|one| one.pending.is_some() || one.is_beneath());
        for one in all {
            one.chosen = match lead {
                Some(lead) if one.overlay => one.pending.filter(|_| one.priority >= lead.priority),
                Some(lead) => {
                    let shares =
                        one.priority == lead.priority && is_weighted(one) && is_weighted(&lead);
                    one.pending.filter(|_| shares || one.camera == lead.camera)
                }
                None if one.overlay && anything_stays => one.pending,
                None => one.chosen,
            };
            one.pending = None;
        }
        self.retain(|one| one.standing || one.chosen.is_some());
    }

    /// The chosen cameras, oldest first.
    pub fn chosen(&self) -> impl DoubleEndedIterator<Item = &Candidate> + Clone {
        self.candidates().iter().filter(|one| one.chosen.is_some())
    }

    /// Forgets a camera that no longer exists.
    pub fn remove(&mut self, camera: CameraId) {
        self.retain(|one| one.camera != camera);
    }

    pub(crate) fn candidates(&self) -> &[Candidate] {
        self.storage.as_ref().get(..self.len).unwrap_or_default()
    }

    pub(crate) fn candidates_mut(&mut self) -> &mut [Candidate] {
        self.storage.as_mut().get_mut(..self.len).unwrap_or_default()
    }

    /// Drops the submissions that do not suit the state, and makes those that are back the newest.
    fn apply_states<'a>(&mut self, state: PlayerState, rule_of: &impl Fn(CameraId) -> Rule<'a>) {
        let all = self.candidates_mut();
        let mut index = 0;
        for _ in 0..all.len() {
            let Some(rest) = all.get_mut(index..) else { break };
            let mut is_new = false;
            if let Some(one) = rest.first_mut() {
                let rule = rule_of(one.camera);
                (one.priority, one.overlay) = (rule.priority, rule.overlay);
                one.pending = one.pending.filter(|_| rule.suits(state));
                is_new = one.pending.is_some() && !one.standing;
                one.standing = one.pending.is_some();
            }
            if is_new { rest.rotate_left(1) } else { index += 1 }
        }
    }

    fn retain(&mut self, keep: impl Fn(&Candidate) -> bool) {
        let all = self.candidates_mut();
        let mut kept = 0;
        for index in 0..all.len() {
            let one = all.get(index).copied().filter(&keep);
            if let (Some(one), Some(place)) = (one, all.get_mut(kept)) {
                *place = one;
                kept += 1;
            }
        }
        self.len = kept;
    }
}
