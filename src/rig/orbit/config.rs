//! What the game tells an orbit camera.

use core::f32::consts::{FRAC_PI_2, TAU};

use crate::config::{self, Checked, config};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Vec2, Vec3, vec2, vec3};
use crate::solve::rate_of;
use crate::view::Lens;

config! {
    /// Third-person and first-person control from a stick or a mouse. The input is an
    /// [`OrbitInput`].
    pub struct Orbit {
        /// The way from the target to the point that the camera goes round, in world axes and
        /// metres.
        pivot: Vec3 = vec3(0.0, 1.5, 0.0),
        /// How far the camera is to the right of the pivot and above it, in its own axes and
        /// metres.
        shoulder: Vec2 = Vec2::ZERO,
        /// How far the camera is behind the pivot before any zoom, in metres.
        distance: f32 = 5.0,
        /// How far the zoom can take the distance, in metres. An orthographic lens scales with it.
        distance_limits: Interval = Interval::new(0.5, 50.0),
        /// The yaw at the start, in radians to the left.
        start_yaw: f32 [radians] = 0.0,
        /// The pitch at the start and after recentring, in radians; negative looks down.
        pitch: f32 [radians] = -0.25,
        /// The range of the yaw in radians, or `None` to go all the way round.
        yaw_limits: Option<Interval> [radians] = None,
        /// The range of the pitch, in radians.
        pitch_limits: Interval [radians] = Interval::new(-1.4, 1.2),
        /// The turn at a stick deflection of 1, in radians per second. Negative inverts an axis.
        stick_speed: Vec2 [radians] = vec2(3.0, 2.0),
        /// The turn for one unit of mouse motion, in radians. Negative inverts an axis.
        mouse_sensitivity: Vec2 [radians] = vec2(0.002, 0.002),
        /// The time constant of following the target, in seconds.
        damping: f32 = 0.1,
        /// The time constant of the yaw and the pitch, in seconds.
        turn_damping: f32 = 0.0,
        /// The time constant of the distance and the shoulder, in seconds.
        zoom_damping: f32 = 0.15,
        /// Whether the camera swings behind a moving target when the player leaves it alone.
        recenter: bool = false,
        /// How long after the last turn recentring may start, in seconds.
        recenter_delay: f32 = 1.5,
        /// The time constant of recentring, in seconds.
        recenter_damping: f32 = 0.8,
        /// The ground speed above which the target counts as moving, in metres per second.
        recenter_speed: f32 = 0.5,
        /// The time constant with which a pose that was taken over becomes an orbit, in seconds.
        take_over_damping: f32 = 0.3,
        /// What the camera sees.
        lens: Lens = Lens::default(),
    }
}

impl Orbit {
    /// A level camera at the pivot, with no zoom and no damping.
    pub fn first_person() -> Self {
        Self::default()
            .distance(0.0)
            .distance_limits(Interval::new(0.0, 0.0))
            .pitch(0.0)
            .pitch_limits(Interval::new(-1.55, 1.55))
            .damping(0.0)
    }

    pub(super) fn checked(&self) -> Checked<OrbitParams> {
        let pair = |name, value: Vec2| config::field(name, value, "within ±1e6", |_| true);
        let rate = |name, value| config::time(name, value).map(rate_of);
        let within = |name, range: Interval, limit: f32, requirement| {
            config::field(name, range, requirement, |range| {
                -limit <= range.min && range.max <= limit
            })
        };
        let yaw_limits = self.yaw_limits.unwrap_or_default();
        let params = OrbitParams {
            pivot: config::point("pivot", self.pivot)?,
            shoulder: pair("shoulder", self.shoulder)?,
            distance: config::length("distance", self.distance)?,
            distance_limits: config::lengths("distance_limits", self.distance_limits)?,
            yaw_is_limited: self.yaw_limits.is_some(),
            yaw_limits: within(
                "yaw_limits",
                yaw_limits,
                TAU,
                "within a turn of zero, with min at most max",
            )?,
            pitch_limits: within(
                "pitch_limits",
                self.pitch_limits,
                FRAC_PI_2,
                "within a quarter turn of level, with min at most max",
            )?,
            stick_speed: pair("stick_speed", self.stick_speed)?,
            mouse_sensitivity: pair("mouse_sensitivity", self.mouse_sensitivity)?,
            follow_rate: rate("damping", self.damping)?,
            turn_rate: rate("turn_damping", self.turn_damping)?,
            zoom_rate: rate("zoom_damping", self.zoom_damping)?,
            recenter: self.recenter,
            recenter_delay: config::time("recenter_delay", self.recenter_delay)?,
            recenter_rate: rate("recenter_damping", self.recenter_damping)?,
            recenter_speed: config::field(
                "recenter_speed",
                self.recenter_speed,
                "from 0 to 1e6 m/s",
                |speed| speed >= 0.0,
            )?,
            take_over_rate: rate("take_over_damping", self.take_over_damping)?,
            rest: vec2(
                config::number("start_yaw", self.start_yaw)?,
                config::pitch("pitch", self.pitch)?,
            ),
            lens: self.lens.checked()?,
        };
        let Interval { min, max } = params.distance_limits;
        config::require(
            params.lens_at(min).is_usable() && params.lens_at(max).is_usable(),
            "distance_limits",
            "such that the orthographic lens scales to between 1 mm and 1e6 m",
        )?;
        Ok(params)
    }
}

lanes! {
    /// One frame's input to an [`Orbit`].
    #[derive(Default)]
    #[non_exhaustive]
    #[repr(C)]
    pub struct OrbitInput<L> {
        /// The target's position.
        pub target: Vec3<L>,
        /// The stick's deflection, a rate. +X looks right and +Y looks up.
        pub stick: Vec2<L>,
        /// The mouse's motion in this frame. +X looks right and +Y looks up.
        pub mouse: Vec2<L>,
        /// How much farther away the camera goes in this frame, in metres.
        pub zoom: L,
    }
}

impl<L: Lane> OrbitInput<L> {
    /// The input for a target at this position, with the controls at rest.
    pub const fn new(target: Vec3<L>) -> Self {
        Self { target, stick: Vec2::ZERO, mouse: Vec2::ZERO, zoom: L::ZERO }
    }

    /// With this deflection of the stick.
    #[must_use]
    pub const fn stick(self, stick: Vec2<L>) -> Self {
        Self { stick, ..self }
    }

    /// With this motion of the mouse.
    #[must_use]
    pub const fn mouse(self, mouse: Vec2<L>) -> Self {
        Self { mouse, ..self }
    }

    /// With this change of distance, in metres.
    #[must_use]
    pub const fn zoom(self, zoom: L) -> Self {
        Self { zoom, ..self }
    }
}

lanes! {
    #[repr(C)]
    pub struct OrbitParams<L> {
        pub(super) pivot: Vec3<L>,
        pub(super) shoulder: Vec2<L>,
        pub(super) distance: L,
        pub(super) distance_limits: Interval<L>,
        pub(super) yaw_is_limited: L::Mask,
        pub(super) yaw_limits: Interval<L>,
        pub(super) pitch_limits: Interval<L>,
        pub(super) stick_speed: Vec2<L>,
        pub(super) mouse_sensitivity: Vec2<L>,
        pub(super) follow_rate: L,
        pub(super) turn_rate: L,
        pub(super) zoom_rate: L,
        pub(super) recenter: L::Mask,
        pub(super) recenter_delay: L,
        pub(super) recenter_rate: L,
        pub(super) recenter_speed: L,
        pub(super) take_over_rate: L,
        /// The yaw at the start, and the pitch at rest.
        pub(super) rest: Vec2<L>,
        pub(super) lens: Lens<L>,
    }
}

impl<L: Lane> OrbitParams<L> {
    /// Distance alone would not zoom an orthographic lens.
    #[inline(always)]
    pub(super) fn lens_at(&self, distance: L) -> Lens<L> {
        let zooms = self.lens.orthographic & self.distance.greater(0.0);
        if !zooms.any() {
            return self.lens;
        }
        let scale = self.distance_limits.clamp(distance) / self.distance.max(1e-9);
        zooms.select(self.lens.scaled(scale), self.lens)
    }
}
