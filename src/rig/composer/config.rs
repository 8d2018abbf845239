//! What a composer is given, and what is worked out from that ahead.

use super::frame::Frame;
use crate::config::{Checked, config, require};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Quat, Rect, Vec2, Vec3, sin_cos, vec3};
use crate::rooms::{Map, Rooms};
use crate::solve::rate_of;
use crate::view::Lens;

config! {
    /// Slides, and never turns, to keep its target at a screen position or in a dead zone round it.
    ///
    /// The input is a [`ComposerInput`](super::ComposerInput).
    pub struct Composer {
        /// The heading. Positive is to the left, and 0 looks along -Z.
        yaw: f32 [angle] = 0.0,
        /// The pitch. Negative looks down.
        pitch: f32 [pitch] = 0.0,
        /// How far ahead of the camera the target is at rest, before any zoom.
        distance: f32 [1e-3 to 1e4 Metres] = 10.0,
        /// Where the target goes on the screen.
        screen: Vec2 [screen] = Vec2::ZERO,
        /// How far the target may stray from `screen` before the camera slides: the same to both
        /// sides, or a `min` and a `max` that are measured from `screen`.
        dead_zone: Rect [screen] = Rect::new(Vec2::ZERO, Vec2::ZERO),
        /// The time constants of the slide to the right, up the screen and forward.
        damping: Vec3 [0 to 3600 PictureSeconds] = vec3(0.2, 0.2, 0.2),
        /// The part of the screen that damping, looking ahead and jumps never take the target out of.
        /// It grows to hold the dead zone.
        hard_limits: Rect [screen] = Rect::centered(0.9, 0.9),
        /// Whether a camera that looks down keeps its height as it slides up the screen, as an
        /// isometric one does. It needs a pitch of 10° or more.
        over_ground: bool = false,
        /// Follows the point that the target will reach in this time. 0 turns it off.
        look_ahead: f32 [time] = 0.0,
        /// The farthest that `look_ahead` leads.
        look_ahead_limit: f32 [length] = 2.0,
        /// Leads by this much more in the way that the target faces, even at rest.
        look_ahead_facing: f32 [length] = 0.0,
        /// The time constant of both leads. Raise it if the view sways when the target turns.
        look_ahead_damping: f32 [time] = 0.4,
        /// Whether to look ahead of climbs and falls too.
        look_ahead_vertical: bool = false,
        /// Whether the height holds while the target is airborne, unless it falls below where it
        /// took off.
        platform_snap: bool = false,
        /// The time constant of the spring that then takes the camera to the height of a landing.
        landing_damping: f32 [time] = 0.25,
        /// How far the player can zoom, as scales of the view. Larger shows more, and leads farther.
        zoom: Interval [0.01 to 100 One] = Interval::new(0.25, 4.0),
        /// The time constant of the zoom.
        zoom_damping: f32 [time] = 0.15,
        /// Whether the target is only a cursor, as in a strategy game. However far it goes past the
        /// edge of a room, the camera turns back when it does.
        roam: bool = false,
        /// The size of a pixel in the world. The camera stands on whole pixels; 0 turns that off.
        pixel_size: f32 [length] = 0.0,
        /// The rooms that the whole view stays in.
        rooms: Rooms = Rooms::default(),
        /// How long a scroll to the next room takes, if that is one screen away. 0 is a cut.
        scroll_time: f32 [time] = 0.7,
        /// Whether the camera zooms in where a room is smaller than the view. If not, the view is
        /// centred there.
        zoom_to_fit: bool = true,
        /// What the camera sees.
        lens: Lens = Lens::default(),
    }
}

lanes! {
    #[repr(C)]
    pub struct ComposerParams<L> {
        pub(super) frame: Frame<L>,
        pub(super) rotation: Quat<L>,
        pub(super) lens: Lens<L>,
        /// These are in the units of the lens's edges.
        pub(super) dead_zone: Rect<L>,
        pub(super) limits: Rect<L>,
        /// Where the target is at rest, before any zoom.
        pub(super) rest: Vec3<L>,
        pub(super) rates: Vec3<L>,
        pub(super) look_ahead: L,
        pub(super) look_ahead_facing: L,
        pub(super) platform_snap: L::Mask,
        pub(super) zoom: Interval<L>,
        pub(super) pixel_size: L,
        pub(super) look_ahead_limit: L,
        pub(super) look_ahead_rate: L,
        pub(super) look_ahead_vertical: L::Mask,
        pub(super) landing_rate: L,
        pub(super) zoom_rate: L,
        pub(super) roam: L::Mask,
        /// A corner of the pixel grid, which an origin shift moves.
        pub(super) grid: Vec3<L>,
        pub(super) map: Map<L>,
    }
}

impl Composer {
    pub(super) fn params(&self) -> Checked<ComposerParams> {
        let config = self.checked()?;
        let Self { screen, dead_zone, hard_limits, lens, zoom, .. } = config;
        require(dead_zone.clamp(Vec2::ZERO) == Vec2::ZERO, "dead_zone", "a range that holds 0")?;
        let usable = |scale: f32| !lens.orthographic || zoomed(lens, scale).is_usable();
        require(usable(zoom.min) && usable(zoom.max), "zoom", "scales at which the lens is valid")?;
        let (sin, cos) = sin_cos(config.pitch);
        let is_steep = !config.over_ground || sin.abs() > 0.173;
        require(is_steep, "pitch", "10° or more from level, with `over_ground`")?;

        let rotation = Quat::from_yaw_pitch_roll(config.yaw, config.pitch, 0.0);
        let frame = Frame::new(rotation, if config.over_ground { -cos / sin } else { 0.0 });
        let (spot, distance) = (lens.extent_at(screen), config.distance);
        let nearness = 1.0 - frame.slope * spot.y;
        require(lens.orthographic || nearness > 0.05, "screen", "well below the horizon")?;
        let spot = spot * if lens.orthographic { 1.0 } else { distance };
        let zone = Rect::new(screen + dead_zone.min, screen + dead_zone.max);
        let extents = |min: Vec2, max: Vec2| Rect::new(lens.extent_at(min), lens.extent_at(max));
        Ok(ComposerParams {
            frame,
            rotation,
            lens,
            dead_zone: extents(zone.min, zone.max),
            limits: extents(hard_limits.min.min(zone.min), hard_limits.max.max(zone.max)),
            rest: vec3(spot.x, spot.y, distance - frame.slope * spot.y).flush(),
            rates: config.damping.map(rate_of),
            look_ahead: config.look_ahead,
            look_ahead_facing: config.look_ahead_facing,
            platform_snap: config.platform_snap,
            zoom,
            pixel_size: config.pixel_size,
            look_ahead_limit: config.look_ahead_limit,
            look_ahead_rate: rate_of(config.look_ahead_damping),
            look_ahead_vertical: config.look_ahead_vertical,
            landing_rate: rate_of(config.landing_damping),
            zoom_rate: rate_of(config.zoom_damping),
            roam: config.roam,
            grid: Vec3::ZERO,
            map: Map::new(&config.rooms, config.scroll_time, config.zoom_to_fit),
        })
    }
}

/// An orthographic lens at a zoom, with its shift the same share of the screen.
#[inline(always)]
pub(super) fn zoomed<L: Lane>(lens: Lens<L>, zoom: L) -> Lens<L> {
    let scale = lens.orthographic.select(zoom, L::ONE);
    let [left, right, bottom, top] =
        [lens.left, lens.right, lens.bottom, lens.top].map(|edge| (edge * scale).flush());
    Lens { left, right, bottom, top, ..lens }
}

impl<L: Lane> ComposerParams<L> {
    /// The scale of each of the frame's axes at a zoom. A perspective camera zooms by its distance.
    #[inline(always)]
    pub(super) fn scales(&self, zoom: L) -> Vec3<L> {
        vec3(zoom, zoom, self.lens.orthographic.select(L::ONE, zoom))
    }
}
