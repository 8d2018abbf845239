//! The configs of the rigs and effects.

use super::declare::{choices, constants, mirrors, structs};
use super::fault::{ERROR_FULL, Fault, Outcome};
use super::mirror::{Mirror, RawFace};
use super::sized;
use crate::effect::{self, Bounds, Collision, Face, Hull, Impulse, Shake, Volume};
use crate::keys::Clip;
use crate::math::{Interval, Rect, Vec2, Vec3};
use crate::rig::{Aim, AimEye, Animated, Combat, Distance, Dolly, Drive, Dynamic, Fit, FitMethod};
use crate::rig::{Follow, Leash, LockOn, Orbit};
use crate::solve::FitLimits;
use crate::view::{Lens, Pose};

mirrors! {
    MIRRORS;
    Follow as RawFollow (header: sized::FOLLOW) {
        arm: Vec3, damping: f32, look_ahead: f32, look_ahead_damping: f32, look_ahead_limit: f32,
        look_ahead_vertical: bool, lens: Lens,
    }
    Aim as RawAim (header: sized::AIM) {
        eye: AimEye, screen: Vec2, dead_zone: Vec2, damping: f32, lens: Lens,
    }
    Leash as RawLeash (header: sized::LEASH) {
        distance: f32, pitch: f32, start_yaw: f32, screen: Vec2, lens: Lens,
    }
    Fit as RawFit (header: sized::FIT) {
        yaw: f32, pitch: f32, method: FitMethod, safe_zone: Rect, distance: Interval, zoom: Interval,
        damping: f32, guaranteed: u32, lens: Lens,
    }
    Orbit as RawOrbit (header: sized::ORBIT) {
        pivot: Vec3, shoulder: Vec2, distance: f32, distance_limits: Interval, start_yaw: f32,
        pitch: f32, yaw_limits: Option<Interval>, pitch_limits: Interval, stick_speed: Vec2,
        mouse_sensitivity: Vec2, damping: f32, turn_damping: f32, zoom_damping: f32, recenter: bool,
        recenter_delay: f32, recenter_damping: f32, recenter_speed: f32, take_over_damping: f32,
        lens: Lens,
    }
    LockOn as RawLockOn (header: sized::LOCK_ON) {
        hero_screen: Vec2, enemy_screen: Vec2, distance: Interval, pitch_limits: Interval,
        turn_speed: f32, zoom_speed: f32, close_range: f32, switch_time: f32, damping: f32,
        lens: Lens,
    }
    Dynamic as RawDynamic (header: sized::DYNAMIC) {
        dolly: Dolly, dolly_damping: f32, dolly_speed: f32, boom_length: Interval, turn_speed: f32,
        yaw: f32, yaw_spread: f32, pitch: f32, pitch_spread: f32, rail_relative: bool,
        move_dolly: bool, fixed_yaw: Option<f32>, fixed_pitch: Option<f32>, distance: Distance,
        distance_damping: f32, from_dolly: Interval, from_target: Interval, zoom: Interval,
        safe_zone: Rect, center_on_hero: bool, hero_height: f32, hero_radius: f32, hero_weight: f32,
        hero_priority: u32, jump_correction: bool, landing_time: f32, falloff: Interval,
        fade_time: f32, creature_slack: Interval, creature_damping: f32, on_platform: bool,
        lens: Lens,
    }
    Animated as RawAnimated (header: sized::ANIMATED) {
        clip: Clip, drive: Drive, speed: f32, anchor: Pose, focus: f32, up: Vec3, lens: Lens,
    }
    Combat as RawCombat (header: sized::COMBAT) {
        angles: [Option<Clip>; 4], lock: bool, rotate: bool, rotate_time: f32,
        max_field_of_view: f32, lens: Lens,
    }
    Bounds as RawBounds (header: sized::BOUNDS) {
        volume: Volume, soft_edge: f32, keep_aim: bool, zoom_to_fit: bool,
    }
    Shake as RawShake (header: sized::SHAKE) {
        scale: f32, seed: u32, translation: Vec3, rotation: Vec3, frequency: f32,
    }
    Collision as RawCollision (header: sized::COLLISION) {
        radius: f32, pivot: Vec3, hold: f32, release_damping: f32,
    }
    Impulse as RawImpulse (header: sized::IMPULSE) {
        position: Vec3, falloff: Interval, translation: Vec3, rotation: Vec3, frequency: f32,
        attack: f32, sustain: f32, decay: f32,
    }
    FitLimits as RawFitLimits (header: sized::FIT_LIMITS) {
        safe_zone: Rect, distance: Interval, zoom: Interval,
    }
}

choices! {
    CHOICES;
    FitMethod { FIT_CLOSEST = 0 => Closest, FIT_PULL_BACK = 1 => PullBack, FIT_ZOOM = 2 => Zoom }
}

constants! {
    CONSTANTS;
    EYE_FIXED = 0, EYE_TRAILING = 1,
    DOLLY_FIXED = 0, DOLLY_RAIL = 1,
    DISTANCE_FRAME_ALL = 0, DISTANCE_BOOM_RATIO = 1, DISTANCE_FIXED = 2,
    DRIVE_ONCE = 0, DRIVE_LOOP = 1, DRIVE_RAIL = 2,
    VOLUME_BOX = 0, VOLUME_SPHERE = 1, VOLUME_CONVEX = 2, VOLUME_LEVEL = 3,
    MAX_FACES = effect::MAX_FACES as u32, MAX_IMPULSES = effect::MAX_IMPULSES as u32,
}

structs! {
    STRUCTS;
    RawAimEye { mode: u32, position: Vec3, arm: Vec3, damping: f32 }
    RawDolly { mode: u32, position: Vec3, rail: u32 }
    RawDistance { mode: u32, value: f32 }
    RawDrive { mode: u32, rail: u32 }
    RawVolume {
        mode: u32, min: Vec3, max: Vec3, center: Vec3, radius: f32, face_count: u32,
        faces: [RawFace; effect::MAX_FACES],
    }
}

/// Enums with data, as a mode and the fields that each mode uses.
macro_rules! modes {
    ($($kind:ident as $raw:ident {
        $($mode:ident { $($field:ident),* } => [$($variant:tt)+],)+
    })+) => {
        $(impl Mirror for $kind {
            type Raw = $raw;

            fn from_raw(raw: $raw, name: &'static str) -> Outcome<Self> {
                match raw {
                    $($raw { mode: $mode, $($field,)* .. } => Ok(Self::$($variant)+),)+
                    _ => Err(Fault::choice(name)),
                }
            }

            #[allow(clippy::needless_update)]
            fn to_raw(self) -> $raw {
                // SAFETY: any bits make a C form.
                let unused = unsafe { core::mem::zeroed() };
                match self {
                    $(Self::$($variant)+ => $raw { mode: $mode, $($field,)* ..unused },)+
                }
            }
        })+
    };
}

modes! {
    AimEye as RawAimEye {
        EYE_FIXED { position } => [Fixed(position)],
        EYE_TRAILING { arm, damping } => [Trailing { arm, damping }],
    }
    Dolly as RawDolly {
        DOLLY_FIXED { position } => [Fixed(position)],
        DOLLY_RAIL { rail } => [Rail(rail)],
    }
    Distance as RawDistance {
        DISTANCE_FRAME_ALL {} => [FrameAll],
        DISTANCE_BOOM_RATIO { value } => [BoomRatio(value)],
        DISTANCE_FIXED { value } => [Fixed(value)],
    }
    Drive as RawDrive {
        DRIVE_ONCE {} => [Once],
        DRIVE_LOOP {} => [Loop],
        DRIVE_RAIL { rail } => [Rail(rail)],
    }
}

impl Mirror for Volume {
    type Raw = RawVolume;

    fn from_raw(raw: RawVolume, name: &'static str) -> Outcome<Self> {
        let RawVolume { min, max, center, radius, .. } = raw;
        match raw.mode {
            VOLUME_BOX => Ok(Self::Box { min, max }),
            VOLUME_SPHERE => Ok(Self::Sphere { center, radius }),
            VOLUME_LEVEL => Ok(Self::Level { min, max }),
            VOLUME_CONVEX => {
                let faces = raw.faces.map(|face| Face::new(face.point, face.normal));
                let too_many =
                    Fault::Argument(ERROR_FULL, "face_count", "at most VIEWRIG_MAX_FACES");
                let faces = faces.get(..raw.face_count as usize).ok_or(too_many)?;
                Ok(Self::Convex(Hull::new(center, faces)?))
            }
            _ => Err(Fault::choice(name)),
        }
    }

    fn to_raw(self) -> RawVolume {
        // SAFETY: any bits make a C form.
        let mut raw: RawVolume = unsafe { core::mem::zeroed() };
        match self {
            Self::Box { min, max } => RawVolume { mode: VOLUME_BOX, min, max, ..raw },
            Self::Level { min, max } => RawVolume { mode: VOLUME_LEVEL, min, max, ..raw },
            Self::Sphere { center, radius } => {
                RawVolume { mode: VOLUME_SPHERE, center, radius, ..raw }
            }
            Self::Convex(hull) => {
                let faces = raw.faces.iter_mut().zip(hull.faces());
                faces.for_each(|(place, face)| *place = face.to_raw());
                let face_count = hull.faces().len() as u32;
                RawVolume { mode: VOLUME_CONVEX, center: hull.inside(), face_count, ..raw }
            }
        }
    }
}
