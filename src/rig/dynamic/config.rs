//! What a designer sets on a dynamic camera.

use core::f32::consts::PI;

use super::angles::{AngleLimits, AxisLimit};
use super::dolly::DollyParams;
use super::framing::FramingParams;
use super::state::DynamicParams;
use crate::config::{self, Check, Checked, choice, config, range, require};
use crate::lane::Lane;
use crate::math::{Interval, Rect, Vec3, vec2, vec3};
use crate::rig::gimbal::Gimbal;
use crate::solve::planes::Planes;
use crate::solve::rate_of;
use crate::targets::Weighting;
use crate::view::Lens;

/// The top priority stays this far in, unless the zone itself reaches farther.
const EDGE: f32 = 0.98;

/// Where the boom of a [`Dynamic`] camera starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Dolly {
    /// At this position.
    Fixed(Vec3),
    /// On the rail with this index in the step's [`Assets`](crate::Assets).
    Rail(u32),
}

/// How far a [`Dynamic`] camera is from the plane of its boom target, before the limits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Distance {
    /// As close as holds every target in the zone. An orthographic camera stays at the dolly,
    /// and scales its lens.
    FrameAll,
    /// This share of the boom: 1 is at the dolly, and 0 at the target.
    BoomRatio(f32),
    /// So many metres.
    Fixed(f32),
}

choice! {
    /// What a [`Dynamic`] camera keeps in its safe zone.
    pub enum Targeting as "TARGETING" {
        /// Every target, by priority. The hero never leaves the screen.
        Priority,
        /// Only their weighted average, which stands in for the hero. Any of them can leave.
        Average,
    }
}

choice! {
    /// How a [`Dynamic`] camera that is an overlay weighs itself by its dolly.
    pub enum RailWeight as "RAIL_WEIGHT" {
        /// Always in full.
        Full,
        /// It comes in as the dolly moves toward the rail's end, and goes as that moves back.
        Forward,
        /// It comes in as the dolly moves toward the rail's start.
        Backward,
    }
}

impl Check for Dolly {
    fn check(self, name: &'static str) -> Checked<Self> {
        match self {
            Self::Fixed(position) => config::point(name, position).map(Self::Fixed),
            Self::Rail(_) => Ok(self),
        }
    }
}

impl Check for Distance {
    fn check(self, name: &'static str) -> Checked<Self> {
        match self {
            Self::FrameAll => Ok(self),
            Self::BoomRatio(ratio) => {
                config::within(name, ratio, range!(data 0 to 100 One)).map(Self::BoomRatio)
            }
            Self::Fixed(metres) => config::length(name, metres).map(Self::Fixed),
        }
    }
}

config! {
    /// Looks along a boom from a dolly, and frames a hero and creatures by priority.
    ///
    /// The input is a [`DynamicInput<N>`](super::DynamicInput), with up to `N` creatures.
    pub struct Dynamic<const N: usize = 7> {
        /// Where the boom starts: at a position, or on a rail.
        dolly: Dolly = Dolly::Fixed(vec3(0.0, 6.0, 12.0)),
        /// The time constant of the dolly on its rail.
        dolly_damping: f32 [time] = 0.4,
        /// The dolly's top speed.
        dolly_speed: f32 [0 to 1e6 MetresPerSecond] = 30.0,
        /// The dolly moves to keep the boom target this far away.
        boom_length: Interval [length] = Interval::new(6.0, 14.0),
        /// The boom's top speed in yaw and in pitch.
        turn_speed: f32 [0.1 to 1e6 RadiansPerSecond] = 4.0,
        /// The middle of the yaw limit. Positive is to the left.
        yaw: f32 [angle] = 0.0,
        /// How far the camera may turn to each side of `yaw`. Half a turn sets it free.
        yaw_spread: f32 [0 to 1e6 Radians] = PI,
        /// The middle of the pitch limit. Negative looks down.
        pitch: f32 [pitch] = 0.0,
        /// How far the camera may tilt to each side of `pitch`. Half a turn sets it free.
        pitch_spread: f32 [0 to 1e6 Radians] = PI,
        /// Whether `yaw` and `pitch` are measured from the rail's direction at the dolly.
        rail_relative: bool = false,
        /// Whether the dolly moves to keep the boom within the angle limits too.
        move_dolly: bool = true,
        /// The camera's yaw whatever the boom does. Positive is to the left.
        fixed_yaw: Option<f32> [angle] = None,
        /// The camera's pitch whatever the boom does.
        fixed_pitch: Option<f32> [pitch] = None,
        /// The camera's place on the boom: the closest that frames all, a share, or metres.
        distance: Distance = Distance::FrameAll,
        /// The time constant of closing in to frame all. Backing off is never damped.
        distance_damping: f32 [time] = 0.5,
        /// How far along the boom from the dolly the camera may be. Negative is behind it.
        from_dolly: Interval [offset] = Interval::new(-1e6, 1e6),
        /// How far from the boom target's plane the camera may be. This outranks `from_dolly`.
        from_target: Interval [length] = Interval::new(5.0, 60.0),
        /// The scale of an orthographic lens that frames all.
        zoom: Interval [-1e6 to 1e6 One] = Interval::new(0.5, 4.0),
        /// The targets move freely inside this part of the screen.
        safe_zone: Rect [-1 to 1 ScreenUnits] = Rect::centered(0.7, 0.6),
        /// Whether the hero is in the middle of the zone unless a creature needs the room.
        center_on_hero: bool = true,
        /// How far the hero's target is above the feet.
        hero_height: f32 [offset] = 1.5,
        /// The room to leave round the hero's target.
        hero_radius: f32 [length] = 0.0,
        /// How hard the hero draws the boom target.
        hero_weight: f32 [0.001 to 1e6 One] = 1.0,
        /// A creature of at least this priority is kept on screen at any cost, as the hero is.
        hero_priority: u32 = 10,
        /// Whether to hold the height while the hero is airborne and above where the jump began.
        jump_correction: bool = false,
        /// How long the tween up to a higher landing takes.
        landing_time: f32 [time] = 0.5,
        /// The distances from the hero between which a creature loses its influence.
        falloff: Interval [length] = Interval::new(15.0, 25.0),
        /// How long a creature takes to fade in or out.
        fade_time: f32 [time] = 1.0,
        /// A creature moves unseen within `min`, and drags its target rigidly at `max`.
        creature_slack: Interval [length] = Interval::new(0.2, 1.0),
        /// The time constant of a creature's target just outside the least slack. It is a quarter
        /// of this at the most.
        creature_damping: f32 [time] = 0.5,
        /// Whether the dolly, the rail, the angles and "up" are in the space of the input's platform.
        on_platform: bool = false,
        /// What the camera sees.
        lens: Lens = Lens::default(),
        /// Whether it frames every target, or only their weighted average.
        targeting: Targeting = Targeting::Priority,
        /// The direction that yaw turns about, and that is up in the picture. Tip it over for a shot
        /// that passes the vertical. The hero stands and jumps as before.
        up: Vec3 [-1e6 to 1e6 One] = Vec3::Y,
        /// The way along its rail in which it shows, as an overlay. Its weight holds at rest.
        rail_weight: RailWeight = RailWeight::Full,
        /// How far the dolly moves to take that weight from none to full.
        rail_weight_length: f32 [0.001 to 1e6 Metres] = 6.0,
    }
}

impl<const N: usize> Dynamic<N> {
    pub(super) fn params(&self) -> Checked<DynamicParams> {
        let config = self.checked()?;
        require(config.up.length() > 1e-6, "up", "a direction")?;
        let on_rail = matches!(config.dolly, Dolly::Rail(_));
        let can_weigh = on_rail || config.rail_weight == RailWeight::Full;
        require(can_weigh, "rail_weight", "`full`, unless the dolly is on a rail")?;
        Ok(DynamicParams {
            dolly: config.dolly_params(),
            angles: AngleLimits {
                yaw: AxisLimit::new(config.yaw, config.yaw_spread, config.fixed_yaw),
                pitch: AxisLimit::new(config.pitch, config.pitch_spread, config.fixed_pitch),
                rail_relative: config.rail_relative && on_rail,
                gimbal: Gimbal::new(config.up),
            },
            framing: config.framing_params()?,
            weighting: Weighting::new(
                config.hero_radius,
                config.hero_weight,
                config.hero_priority as f32,
                config.falloff,
            ),
            hero_height: config.hero_height,
            jump_correction: config.jump_correction,
            landing_rate: rate_of(config.landing_time),
            fade_rate: rate_of(config.fade_time),
            creature_slack: config.creature_slack,
            creature_rate: rate_of(config.creature_damping),
            on_platform: config.on_platform,
            averages: config.targeting == Targeting::Average,
        })
    }

    fn dolly_params(&self) -> DollyParams {
        let (point, rail, on_rail) = match self.dolly {
            Dolly::Fixed(point) => (point, 0, false),
            Dolly::Rail(index) => (Vec3::ZERO, index, true),
        };
        DollyParams {
            point,
            rail,
            on_rail,
            rate: rate_of(self.dolly_damping),
            speed: self.dolly_speed,
            boom_length: self.boom_length,
            minds_angles: self.move_dolly && (self.yaw_spread < PI || self.pitch_spread < PI),
            weight_rate: match self.rail_weight {
                RailWeight::Full => 0.0,
                RailWeight::Forward => 1.0 / self.rail_weight_length,
                RailWeight::Backward => -1.0 / self.rail_weight_length,
            },
        }
    }

    fn framing_params(&self) -> Checked<FramingParams> {
        let Self { lens, safe_zone: zone, zoom, .. } = *self;
        let is_open = (zone.min - zone.max).largest() <= -0.01;
        require(is_open, "safe_zone", "at least 0.01 wide and high")?;
        let usable = |scale: f32| !lens.orthographic || lens.scaled(scale).is_usable();
        require(usable(zoom.min) && usable(zoom.max), "zoom", "scales at which the lens is valid")?;
        let (ratio, fixed) = match self.distance {
            Distance::FrameAll => (1.0, 0.0),
            Distance::BoomRatio(ratio) => (ratio, 0.0),
            Distance::Fixed(distance) => (0.0, distance),
        };
        let edge = vec2(EDGE, EDGE);
        let steepest = (-lens.extent_at(zone.min)).max(lens.extent_at(zone.max)).largest();
        let slope = steepest.keep(!lens.orthographic);
        Ok(FramingParams {
            zone: Planes::new(&lens, zone),
            screen: Planes::new(&lens, Rect::new(zone.min.min(-edge), zone.max.max(edge))),
            secant: Lane::sqrt(slope * slope + 1.0),
            turn_speed: self.turn_speed,
            center_on_hero: self.center_on_hero,
            frames_all: self.distance == Distance::FrameAll,
            ratio,
            fixed,
            rate: rate_of(self.distance_damping),
            from_dolly: self.from_dolly,
            from_target: self.from_target,
            zoom,
            lens,
        })
    }
}
