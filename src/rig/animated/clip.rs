//! Reading a clip in each lane.

use super::playback::Moved;
use crate::assets::Assets;
use crate::debug::{self, Sink};
use crate::keys::{Clip, TrackKind, TrackRef, slerp};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Quat, Vec3, sin_cos};
use crate::shot::zoomed;
use crate::view::{Lens, Pose};

lanes! {
    /// Each track's index plus one, and 0 for none.
    #[repr(C)]
    pub struct ClipTracks<L> {
        position: L::Bits,
        rotation: L::Bits,
        field_of_view: L::Bits,
        aim: L::Bits,
    }
}

/// A clip at one time. What has no track is zero, or the identity.
pub struct Keyframe<L: Lane> {
    pub pose: Pose<L>,
    pub aim: Vec3<L>,
    field_of_view: L,
    pub has_rotation: L::Mask,
    pub has_aim: L::Mask,
    has_field_of_view: L::Mask,
    /// Whether a track jumped on the way here.
    pub cut: L::Mask,
}

/// Position, rotation, field of view and aim.
type Found<'a> = [Option<TrackRef<'a>>; 4];

impl From<Clip> for ClipTracks {
    fn from(clip: Clip) -> Self {
        let [position, rotation, field_of_view, aim] =
            [clip.position, clip.rotation, clip.field_of_view, clip.aim]
                .map(|track| track.map_or(0, |index| index.saturating_add(1)));
        Self { position, rotation, field_of_view, aim }
    }
}

impl ClipTracks {
    /// Draws the path of the position as 48 lines.
    pub fn draw(&self, assets: &dyn Assets, sink: &mut dyn Sink) {
        let [Some(track), ..] = self.find(assets).unwrap_or_default() else { return };
        let times = (0..=48_u8).map(|index| track.duration() * f32::from(index) / 48.0);
        debug::polyline(sink, debug::Kind::Rail, times.filter_map(|time| track.sample(time)));
    }

    /// The tracks, or `None` if one is missing or of the wrong kind.
    #[inline]
    fn find<'a>(&self, assets: &'a dyn Assets) -> Option<Found<'a>> {
        let find = |number: u32, kind: TrackKind| match number.checked_sub(1) {
            Some(index) => assets.track(index).filter(|track| track.kind() == kind).map(Some),
            None => Some(None),
        };
        Some([
            find(self.position, TrackKind::Point)?,
            find(self.rotation, TrackKind::Rotation)?,
            find(self.field_of_view, TrackKind::Number)?,
            find(self.aim, TrackKind::Point)?,
        ])
    }
}

impl<L: Lane> ClipTracks<L> {
    /// The lanes that name no track.
    #[inline(always)]
    pub fn is_empty(&self) -> L::Mask {
        (self.position | self.rotation | self.field_of_view | self.aim).is(0)
    }

    /// The time of the last key, or -1 where a track is missing or of the wrong kind.
    #[inline]
    pub fn duration(&self, assets: &dyn Assets) -> L {
        let of = |lane: usize| {
            self.lane(lane).find(assets).map_or(-1.0, |found| {
                found.iter().flatten().fold(0.0, |end, track| Lane::max(end, track.duration()))
            })
        };
        if self.is_shared() { L::splat(of(0)) } else { L::from_fn(of) }
    }

    #[inline]
    pub fn sample(&self, assets: &dyn Assets, time: L, moved: Moved<L>) -> Keyframe<L> {
        let shared = self.is_shared();
        let mut found = Found::default();
        let mut keys = <(Vec3<L>, Vec3<L>, L, L::Mask)>::ZEROED;
        let mut arcs = (Quat::<L>::IDENTITY, Quat::<L>::IDENTITY, L::ZERO);
        for lane in 0..L::WIDTH {
            if lane == 0 || !shared {
                found = self.lane(lane).find(assets).unwrap_or_default();
            }
            let (time, before, wrapped) = (time, moved.before, moved.wrapped).lane(lane);
            let [position, rotation, field_of_view, aim] = &found;
            let point = |track: &Option<TrackRef<'_>>| track.and_then(|track| track.sample(time));
            let (position, aim) =
                (point(position).unwrap_or_default(), point(aim).unwrap_or_default());
            let field_of_view = field_of_view.and_then(|track| track.sample(time)).unwrap_or(0.0);
            let mut tracks = found.iter().flatten();
            let cut =
                tracks.any(|track| track.jumps(before, time) || (wrapped && track.ends_apart()));
            keys.set_lane(lane, (position, aim, field_of_view, cut));
            if let Some(rotation) = rotation {
                arcs.set_lane(lane, rotation.arc(time));
            }
        }
        let (position, aim, field_of_view, cut) = keys;
        Keyframe {
            pose: Pose::new(position, slerp(arcs.0, arcs.1, arcs.2)),
            aim,
            field_of_view,
            has_rotation: !self.rotation.is(0),
            has_aim: !self.aim.is(0),
            has_field_of_view: !self.field_of_view.is(0),
            cut: cut | moved.leapt,
        }
    }

    /// As [`sample`](Self::sample), for a time that the game sets.
    #[inline(always)]
    pub fn sample_since(&self, assets: &dyn Assets, before: L, time: L) -> Keyframe<L> {
        self.sample(assets, time, Moved { before, wrapped: L::Mask::NONE, leapt: L::Mask::NONE })
    }

    #[inline(always)]
    fn is_shared(&self) -> bool {
        let same = |bits: L::Bits| bits.is(bits.lane(0));
        (same(self.position) & same(self.rotation) & same(self.field_of_view) & same(self.aim))
            .all()
    }
}

impl<L: Lane> Keyframe<L> {
    /// `lens` with the keyed field of view, and the lanes where that had to be limited.
    #[inline(always)]
    pub fn lens(&self, lens: &Lens<L>) -> (Lens<L>, L::Mask) {
        if !self.has_field_of_view.any() {
            return (*lens, L::Mask::NONE);
        }
        let half = self.field_of_view * 0.5;
        let (sin, cos) = sin_cos(half.clamp(0.0, core::f32::consts::FRAC_PI_2));
        let keyed = zoomed(lens, lens.orthographic.select(half, sin / cos.max(1e-6)));
        self.has_field_of_view.select(keyed, (*lens, L::Mask::NONE))
    }
}
