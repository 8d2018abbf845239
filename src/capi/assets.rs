//! Rails and tracks, in the caller's memory.

use core::ffi::c_void;

use super::argument::{Destination, Maybe, Out, Unchecked, slice};
use super::declare::{calls, choices, constants, structs};
use super::fault::{Fault, Outcome};
use super::game_axes::{GameAxes, Length};
use super::handle::{Handle, Mut, Object, RawMemory, Ref, check_memory, objects, open, with_tail};
use super::mirror::{Mirror, plain};
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::assets::Assets;
use crate::config;
use crate::convert::spatial;
use crate::keys::{Interpolation, Track, TrackKind, TrackRef};
use crate::math::Vec3;
use crate::rail::{Curve, Rail, RailRef, Segment};

objects!(RawRail: RailRef<'static>, RawTrack: TrackRef<'static>);

constants! { CONSTANTS; CURVE_THROUGH = 0, CURVE_NURBS = 1, KEYS_LENGTHS = 3 }

choices! {
    CHOICES;
    TrackKind { KEYS_NUMBERS = 0 => Number, KEYS_POINTS = 1 => Point, KEYS_ROTATIONS = 2 => Rotation }
    Interpolation {
        INTERPOLATION_STEP = 0 => Step, INTERPOLATION_LINEAR = 1 => Linear,
        INTERPOLATION_CUBIC = 2 => Cubic,
    }
}

structs! {
    STRUCTS;
    RawCurve {
        header: RawHeader, mode: u32, closed: u32, degree: u32, segments: u32, points: *const Vec3,
        point_count: usize, weights: *const f32, weight_count: usize, knots: *const f32,
        knot_count: usize,
    }
    RawKeys {
        header: RawHeader, holds: u32, interpolation: u32, times: *const f32, time_count: usize,
        values: *const f32, value_count: usize,
    }
    RawAssets {
        header: RawHeader, rails: *const *const RawRail, rail_count: usize,
        tracks: *const *const RawTrack, track_count: usize,
    }
    RawRailPlace { place: f32, point: Vec3, tangent: Vec3 }
}

plain!(RawRailPlace);
spatial! { RawRailPlace { place: length, point: point, tangent: direction } }

headed! {
    RawCurve = CURVE { degree: 3 }
    RawKeys = KEYS { interpolation: INTERPOLATION_LINEAR }
    RawAssets = ASSETS {}
}

/// A curve, and how many segments to bake it into.
pub struct Plan<'a> {
    pub curve: Curve<'a>,
    pub segments: usize,
}

impl Lends for RawCurve {
    type View<'a> = Plan<'a>;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the contract is the same.
        unsafe { self.view_in(&GameAxes::NATIVE) }
    }

    unsafe fn view_in<'a>(self, axes: &GameAxes) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            let points = slice(self.points, self.point_count, "points")?;
            let degree = match self.mode {
                CURVE_THROUGH => None,
                CURVE_NURBS => Some(self.degree as usize),
                _ => return Err(Fault::choice("mode")),
            };
            let mut curve = Curve::of(points, degree, self.closed != 0, axes.how().copied())?;
            if self.weight_count > 0 {
                curve = curve.with_weights(slice(self.weights, self.weight_count, "weights")?)?;
            }
            if self.knot_count > 0 {
                curve = curve.with_knots(slice(self.knots, self.knot_count, "knots")?)?;
            }
            config::require(self.segments <= 65_536, "segments", "at most 65,536")?;
            let segments =
                if self.segments == 0 { 4 * points.len() } else { self.segments as usize };
            Ok(Plan { curve, segments })
        }
    }
}

/// Checked keys, and whether they are lengths.
pub struct Keys<'a>(TrackRef<'a>, bool);

impl Lends for RawKeys {
    type View<'a> = Keys<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            let times = slice(self.times, self.time_count, "times")?;
            let values = slice(self.values, self.value_count, "values")?;
            let lengths = self.holds == KEYS_LENGTHS;
            let kind =
                TrackKind::from_raw(if lengths { KEYS_NUMBERS } else { self.holds }, "holds")?;
            let interpolation = Interpolation::from_raw(self.interpolation, "interpolation")?;
            Ok(Keys(Track::new(kind, interpolation, times, values)?, lengths))
        }
    }
}

impl Keys<'_> {
    /// The same track in other storage, and in the library's axes.
    pub fn stored<S: AsRef<[f32]> + AsMut<[f32]>>(
        &self,
        axes: &GameAxes,
        mut store: impl FnMut(&[f32]) -> S,
    ) -> Outcome<Track<S>> {
        let (kind, times, mut values) =
            (self.0.kind(), store(self.0.times()), store(self.0.values()));
        match (axes.how(), self.1) {
            (None, _) => {}
            (Some(how), true) => values.as_mut().iter_mut().for_each(|it| *it = how.length(*it)),
            (Some(how), false) => kind.convert(values.as_mut(), how),
        }
        Ok(Track::new(kind, self.0.interpolation(), times, values)?)
    }

    fn layout(&self) -> Outcome<(core::alloc::Layout, usize)> {
        with_tail::<TrackRef<'_>, f32>(self.0.times().len() + self.0.values().len(), "values")
    }
}

/// The caller's lists of handles. They are checked as they are used, so a long list costs nothing.
#[derive(Default)]
pub struct Lists<'a> {
    rails: &'a [*const RawRail],
    tracks: &'a [*const RawTrack],
}

// SAFETY: the lists and their objects are only read, and the header forbids changes meanwhile.
unsafe impl Sync for Lists<'_> {}

impl Lends for RawAssets {
    type View<'a> = Lists<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            Ok(Lists {
                rails: slice(self.rails, self.rail_count, "rails")?,
                tracks: slice(self.tracks, self.track_count, "tracks")?,
            })
        }
    }
}

fn entry<O: Object<Body: Sized>>(list: &[*const O], index: u32) -> Option<&O::Body> {
    // SAFETY: the header asks that each entry is null or a live object, and `open` checks it.
    unsafe { open(*list.get(index as usize)?, "assets").ok()?.as_ref() }
}

impl Assets for Lists<'_> {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        entry(self.rails, index).map(Rail::borrowed)
    }

    fn track(&self, index: u32) -> Option<TrackRef<'_>> {
        entry(self.tracks, index).map(Track::borrowed)
    }
}

fn place_on(rail: &RailRef<'_>, place: f32) -> RawRailPlace {
    RawRailPlace { place, point: rail.point(place), tangent: rail.tangent(place) }
}

calls! {
    CALLS;
    fn viewrig_rail_memory[axes](curve: Grown<RawCurve>, needed: Out<RawMemory>) {
        needed.set(with_tail::<RailRef<'_>, Segment>(curve.segments, "segments")?.0.into());
    }

    fn viewrig_rail_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, curve: Grown<RawCurve>, rail: Out<Handle<RawRail>>,
    ) {
        let (layout, offset) = with_tail::<RailRef<'_>, Segment>(curve.segments, "segments")?;
        check_memory(memory, size, layout)?;
        // A trial, so that a refusal leaves a rail that is already in this memory.
        Rail::bake_into([Segment::default()], &curve.curve)?;
        // SAFETY: the memory has the layout of a rail and its segments, and zeros make a segment.
        rail.set(unsafe {
            let segments = memory.byte_add(offset).cast::<Segment>();
            segments.write_bytes(0, curve.segments);
            let storage = core::slice::from_raw_parts_mut(segments, curve.segments);
            let baked = Rail::bake_into(storage, &curve.curve)?;
            // The segments outlive `baked`, which only borrows them.
            let baked = core::mem::transmute::<RailRef<'_>, RailRef<'static>>(baked.borrowed());
            RawRail::place(memory, 0, baked)
        });
    }

    fn viewrig_rail_measure[axes](rail: Ref<RawRail>, length: Maybe<Out<Length>>, stray: Maybe<Out<Length>>) {
        length.set(Length(rail.length()));
        stray.set(Length(rail.error()));
    }

    fn viewrig_rail_at[axes](rail: Ref<RawRail>, place: Length, found: Out<RawRailPlace>) {
        config::require(place.0.is_finite(), "place", "finite")?;
        found.set(place_on(rail, place.0));
    }

    fn viewrig_rail_nearest[axes](rail: Ref<RawRail>, point: Vec3, found: Out<RawRailPlace>) {
        found.set(place_on(rail, rail.nearest(config::point("point", point)?)));
    }

    fn viewrig_rail_shift_origin[axes](rail: Mut<RawRail>, new_origin: Vec3) {
        rail.shift_origin(new_origin)?;
    }

    fn viewrig_track_memory(keys: Grown<RawKeys>, needed: Out<RawMemory>) {
        needed.set(keys.layout()?.0.into());
    }

    fn viewrig_track_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, keys: Grown<RawKeys>,
        track: Out<Handle<RawTrack>>,
    ) {
        let (layout, offset) = keys.layout()?;
        check_memory(memory, size, layout)?;
        let mut next = memory.wrapping_byte_add(offset).cast::<f32>();
        // SAFETY: the layout has room for the times and then the values.
        let stored = keys.stored(axes, |numbers| unsafe {
            let start = next;
            start.copy_from(numbers.as_ptr(), numbers.len());
            next = start.add(numbers.len());
            core::slice::from_raw_parts_mut(start, numbers.len())
        })?;
        // SAFETY: the memory was checked for a track. The numbers outlive `stored`, which borrows them.
        track.set(unsafe {
            let stored = core::mem::transmute::<TrackRef<'_>, TrackRef<'static>>(stored.borrowed());
            RawTrack::place(memory, 0, stored)
        });
    }
}
