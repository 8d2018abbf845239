//! What the game tells a lock-on camera.

use super::pair::Rays;
use crate::config::{Checked, config, require};
use crate::lane::{Lane, Numbers, lanes, pack};
use crate::math::{Angle, Interval, Vec2, Vec3, vec2, vec3};
use crate::rig::input::input;
use crate::solve::rate_of;
use crate::view::Lens;

/// 0.077 pixel on a screen of 3840, in screen units. The rest of 0.1 pixel is left for rounding.
const TOLERANCE: f32 = 4e-5;

config! {
    /// Holds a hero and an enemy at their own screen positions, without roll.
    ///
    /// The input is a [`LockOnInput`]. Where not all can hold, the limits and continuity win, then
    /// the hero's position, then the enemy's.
    pub struct LockOn {
        /// Where the hero goes on the screen.
        hero_screen: Vec2 [screen] = vec2(-0.25, -0.2),
        /// Where the enemy goes on the screen.
        enemy_screen: Vec2 [screen] = vec2(0.2, 0.05),
        /// From the camera to the hero. The camera comes in from the most as the subjects close in.
        distance: Interval [0.001 to 1e6 Metres] = Interval::new(2.0, 6.0),
        /// The range of the pitch. Negative looks down.
        pitch_limits: Interval [pitch] = Interval::new(-1.0, 1.0),
        /// The fastest change of yaw and of pitch.
        turn_speed: f32 [1e-9 to 1e6 RadiansPerSecond] = 10.0,
        /// The fastest change of distance.
        zoom_speed: f32 [1e-9 to 1e6 MetresPerSecond] = 30.0,
        /// Under this separation of the subjects, the fastest turn falls steadily to none.
        close_range: f32 [length] = 0.5,
        /// How long a change of enemy takes.
        switch_time: f32 [time] = 0.5,
        /// The time constant of following each subject. Any lag displaces them.
        damping: f32 [time] = 0.0,
        /// What the camera sees. It must be a perspective lens.
        lens: Lens = Lens::default(),
        /// The most that the speed of the yaw or the pitch changes in a second. The distance keeps
        /// to a like limit.
        turn_acceleration: f32 [1e-9 to 1e6 RadiansPerSecondSquared] = 35.0,
        /// Whether `damping` is a critically damped spring, which trails as far but starts and stops
        /// gently.
        spring: bool = false,
    }
}

impl LockOn {
    pub(super) fn params(&self) -> Checked<LockOnParams> {
        let config @ Self { lens, damping, .. } = self.checked()?;
        require(!lens.orthographic, "lens", "a perspective lens")?;
        let hero_extent = lens.extent_at(config.hero_screen);
        let enemy_extent = lens.extent_at(config.enemy_screen);
        Ok(LockOnParams {
            rays: Rays::new(hero_extent, enemy_extent),
            enemy_extent,
            tolerance: lens.half_size() * TOLERANCE,
            distance: config.distance,
            lowest: Angle::from_radians(config.pitch_limits.min).renormalized(),
            highest: Angle::from_radians(config.pitch_limits.max).renormalized(),
            turn_speed: config.turn_speed,
            zoom_speed: config.zoom_speed,
            per_close_range: 1.0 / Lane::max(config.close_range, 1e-6),
            damped: damping > 0.0,
            switch_rate: rate_of(config.switch_time),
            follow_rate: rate_of(damping),
            hero_extent,
            lens,
            turn_acceleration: config.turn_acceleration,
            spring: config.spring && damping > 0.0,
        })
    }
}

input! {
    /// One frame's input to a [`LockOn`].
    #[derive(Default)]
    pub struct LockOnInput<L> {
        /// The point on the hero to frame.
        pub hero: Vec3<L>,
        /// The point on the enemy to frame.
        pub enemy: Vec3<L>,
        /// Any number that names the enemy. When it changes, the camera tweens to the new one.
        pub enemy_id: L::Bits,
    }
    load LockOnInput::load_rows;
}

// SAFETY: it is two of `Vec3` and a `u32`, and both structs are `repr(C)`.
#[allow(unsafe_code)]
unsafe impl Numbers<7> for LockOnInput {}

impl<L: Lane> LockOnInput<L> {
    /// The input for these two points, and the number that names the enemy.
    pub const fn new(hero: Vec3<L>, enemy: Vec3<L>, enemy_id: L::Bits) -> Self {
        Self { hero, enemy, enemy_id }
    }

    #[inline(always)]
    fn load_rows<T>(&mut self, items: &[T], field: impl Fn(&T) -> &LockOnInput + Copy) {
        let [x, y, z, i, j, k, id] = pack::<L, _, _, 7>(items, field);
        *self = Self::new(vec3(x, y, z), vec3(i, j, k), id.to_bits());
    }
}

lanes! {
    #[repr(C)]
    pub struct LockOnParams<L> {
        pub(super) rays: Rays<L>,
        /// A screen position in the units of the lens.
        pub(super) enemy_extent: Vec2<L>,
        /// How far from its extent a subject still counts as in place.
        pub(super) tolerance: Vec2<L>,
        pub(super) distance: Interval<L>,
        pub(super) lowest: Angle<L>,
        pub(super) highest: Angle<L>,
        pub(super) turn_speed: L,
        pub(super) zoom_speed: L,
        pub(super) per_close_range: L,
        pub(super) damped: L::Mask,
        pub(super) switch_rate: L,
        pub(super) follow_rate: L,
        pub(super) hero_extent: Vec2<L>,
        pub(super) lens: Lens<L>,
        pub(super) turn_acceleration: L,
        pub(super) spring: L::Mask,
    }
}
