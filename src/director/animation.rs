//! Tracks that drive the fields of any rig's config.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::assets::Assets;
use crate::keys::{Keyed, TrackKind, TrackRef};
use crate::lane::Lane;
use crate::math::Vec3;
use crate::rig::{Drive, Playback, Playhead};
use crate::status::Status;

type Setter<R> = Box<dyn Fn(&mut R, TrackRef<'_>, f32) + Send>;

/// Tracks that set fields of a config of rig `R` on each frame, by the clock or by a drive rail.
///
/// ```
/// use viewrig::director::Animation;
/// use viewrig::rig::{Drive, Follow};
///
/// let (rail, arms) = (0, 0);
/// let widening = Animation::new(Drive::Rail(rail)).bind(arms, |config: &mut Follow, arm| config.arm = arm);
/// ```
pub struct Animation<R> {
    pub(super) drive: Drive,
    pub(super) speed: f32,
    bindings: Vec<(u32, TrackKind, Setter<R>)>,
    weight: Option<u32>,
}

impl<R> Animation<R> {
    /// An animation of nothing yet. It runs from 0 s to the last key of any of its tracks.
    pub fn new(drive: Drive) -> Self {
        Self { drive, speed: 1.0, bindings: Vec::new(), weight: None }
    }

    /// Seconds of the animation for each second of the clock.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Hands the value of the track with this index to `set` on each frame.
    #[must_use]
    pub fn bind<T: Keyed>(mut self, track: u32, set: impl Fn(&mut R, T) + Send + 'static) -> Self {
        let setter =
            move |config: &mut R, track: TrackRef<'_>, time: f32| set(config, T::read(track, time));
        self.bindings.push((track, T::KIND, Box::new(setter)));
        self
    }

    /// Takes an overlay's own weight, from 0 to 1, from the track of numbers with this index.
    #[must_use]
    pub fn weight(self, track: u32) -> Self {
        Self { weight: Some(track), ..self }
    }

    /// The time of the last key of any of its tracks, if none is missing.
    pub(super) fn duration(&self, assets: &dyn Assets) -> Option<f32> {
        let mut tracks = self.bindings.iter().map(|(index, ..)| *index).chain(self.weight);
        tracks.try_fold(0.0, |end, index| Some(Lane::max(end, assets.track(index)?.duration())))
    }

    /// Moves `head` on, or settles it if there is no `dt`, and sets the fields. Gives the weight.
    pub(super) fn play(
        &self,
        playback: &Playback,
        head: &mut Playhead,
        (hero, dt): (Vec3, Option<f32>),
        assets: &dyn Assets,
        config: &mut R,
    ) -> Result<f32, Status> {
        let find = |index: u32, kind: TrackKind| {
            assets.track(index).filter(|track| track.kind() == kind).ok_or(Status::ASSET_MISSING)
        };
        let weight = self.weight.map(|index| find(index, TrackKind::Number)).transpose()?;
        let mut duration = weight.map_or(0.0, |track| track.duration());
        for &(index, kind, _) in &self.bindings {
            duration = Lane::max(duration, find(index, kind)?.duration());
        }
        if playback.missing(assets) {
            return Err(Status::ASSET_MISSING);
        }
        playback.advance(head, duration, hero, dt, assets);
        for (index, kind, set) in &self.bindings {
            set(config, find(*index, *kind)?, head.time);
        }
        Ok(weight.map_or(1.0, |track| f32::read(track, head.time)))
    }
}

impl<R> fmt::Debug for Animation<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Animation");
        fields.field("drive", &self.drive).field("bindings", &self.bindings.len()).finish()
    }
}
