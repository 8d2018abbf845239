//! Yaw and pitch, and the limits on each.

use core::f32::consts::PI;

use crate::lane::{Lane, Mask, lanes, unless_any};
use crate::math::{Angle, Basis, Quat, Vec2, Vec3, atan2, vec2, vec3};
use crate::rig::gimbal::Gimbal;
use crate::status::Status;

lanes! {
    /// A rotation without roll. The pitch is within ±90°.
    #[derive(Default)]
    pub(super) struct Bearing<L> {
        pub yaw: Angle<L>,
        pub pitch: Angle<L>,
    }
}

impl<L: Lane> Bearing<L> {
    /// The bearing that looks along `direction`, with this one's angles where that has none.
    #[inline(always)]
    pub fn toward(self, direction: Vec3<L>) -> Self {
        Self {
            yaw: Angle::along(-direction.x, -direction.z, self.yaw),
            pitch: Angle::along(direction.y, direction.ground_squared().sqrt(), self.pitch),
        }
    }

    /// This bearing, turned right and up by the angles with these tangents.
    #[inline(always)]
    pub fn turned(self, tangents: Vec2<L>) -> Self {
        let turn = |angle: Angle<L>, tangent: L| {
            let turned = angle + Angle { sin: tangent, cos: L::ONE };
            tangent.equals(0.0).select(angle, Angle::along(turned.sin, turned.cos, angle))
        };
        Self { yaw: turn(self.yaw, -tangents.x), pitch: upright(turn(self.pitch, tangents.y)) }
    }

    #[inline(always)]
    pub fn basis(self) -> LevelBasis<L> {
        let Self { yaw, pitch } = self;
        LevelBasis {
            yaw,
            up: vec3(yaw.sin * pitch.sin, pitch.cos, yaw.cos * pitch.sin),
            forward: vec3(-yaw.sin * pitch.cos, pitch.sin, -yaw.cos * pitch.cos),
        }
    }

    #[inline(always)]
    pub fn rotation(self) -> Quat<L> {
        Quat::level(self.yaw.into(), self.pitch.into()).flush()
    }
}

/// A [`Basis`] whose right has no height, which spares each target a product.
#[derive(Clone, Copy)]
pub(super) struct LevelBasis<L: Lane> {
    yaw: Angle<L>,
    up: Vec3<L>,
    pub forward: Vec3<L>,
}

impl<L: Lane> LevelBasis<L> {
    #[inline(always)]
    pub fn to_view(self, world: Vec3<L>) -> Vec3<L> {
        let across = world.x * self.yaw.cos - world.z * self.yaw.sin;
        vec3(across, world.dot(self.up), world.dot(self.forward))
    }

    #[inline(always)]
    pub fn to_world(self, view: Vec3<L>) -> Vec3<L> {
        let Self { yaw, up, forward } = self;
        Basis { right: vec3(yaw.cos, L::ZERO, -yaw.sin), up, forward }.to_world(view)
    }
}

/// A pitch, stopped at the vertical.
#[inline(always)]
fn upright<L: Lane>(pitch: Angle<L>) -> Angle<L> {
    let vertical = || Angle { sin: L::ONE.copysign(pitch.sin), cos: L::ZERO };
    unless_any(pitch.cos.less(0.0), pitch, vertical)
}

lanes! {
    pub(super) struct AxisLimit<L> {
        middle: Angle<L>,
        /// How far the limit is to each side, and the same in radians.
        edge: Angle<L>,
        pub radians: L,
        is_fixed: L::Mask,
        fixed: Angle<L>,
    }
}

impl AxisLimit {
    pub fn new(middle: f32, limit: f32, fixed: Option<f32>) -> Self {
        let angle = |radians: f32| Angle::from_radians(radians).renormalized();
        let (edge, radians) = if limit < PI {
            (angle(limit), limit)
        } else {
            (Angle { sin: 0.0, cos: -1.0 }, 2.0 * PI)
        };
        let (is_fixed, fixed) = (fixed.is_some(), angle(fixed.unwrap_or(0.0)));
        Self { middle: angle(middle), edge, radians, is_fixed, fixed }
    }
}

impl<L: Lane> AxisLimit<L> {
    /// The angle within the limit about `middle`, and the lanes in which that is another.
    #[inline(always)]
    fn apply(&self, angle: Angle<L>, middle: Angle<L>) -> (Angle<L>, L::Mask) {
        let (off, edge) = (angle - middle, self.edge);
        let side = off.sin.abs();
        let outside = (side * edge.cos).greater(off.cos * edge.sin) | off.cos.less(edge.cos - 0.01);
        if !(outside | self.is_fixed).any() {
            return (angle, L::Mask::NONE);
        }
        // Toward the back, the result returns to the middle. It would jump from edge to edge.
        let folded = side.less(edge.sin) & edge.cos.greater(0.0);
        let off = folded.select(
            Angle { sin: off.sin, cos: off.cos.abs() },
            Angle { sin: edge.sin.copysign(off.sin), cos: edge.cos },
        );
        let Angle { sin, cos } = middle + off;
        let limited = outside.select(Angle { sin: sin.flush(), cos: cos.flush() }, angle);
        (self.is_fixed.select(self.fixed, limited), outside & !self.is_fixed)
    }
}

lanes! {
    pub(super) struct AngleLimits<L> {
        pub yaw: AxisLimit<L>,
        pub pitch: AxisLimit<L>,
        pub rail_relative: L::Mask,
        /// What every bearing is measured in.
        pub gimbal: Gimbal<L>,
    }
}

impl<L: Lane> AngleLimits<L> {
    /// The middle of the limits, where the rail runs along `tangent`.
    #[inline(always)]
    pub fn middle(&self, tangent: Vec3<L>) -> Bearing<L> {
        let plain = Bearing { yaw: self.yaw.middle, pitch: self.pitch.middle };
        if !self.rail_relative.any() {
            return plain;
        }
        // The rail's slope counts as far as the camera looks along it, and not across.
        let climb = (tangent.y * plain.yaw.cos).flush();
        let rail = Bearing::default().toward(vec3(tangent.x, climb, tangent.z));
        let relative = Bearing { yaw: rail.yaw + plain.yaw, pitch: rail.pitch + plain.pitch };
        self.rail_relative.select(relative, plain)
    }

    /// The yaw and the pitch from the middle to `boom`, in radians. Both vectors are in the
    /// level's axes.
    #[inline(always)]
    pub fn deviation(&self, boom: Vec3<L>, tangent: Vec3<L>) -> Vec2<L> {
        let (boom, middle) = (self.gimbal.inward(boom), self.middle(self.gimbal.inward(tangent)));
        let level = (-middle.yaw).yaw(boom);
        let tilt = Angle { sin: boom.y, cos: boom.ground_squared().sqrt() } - middle.pitch;
        vec2(atan2(-level.x, -level.z), atan2(tilt.sin, tilt.cos))
    }

    /// The camera's bearing when the boom has this one.
    #[inline(always)]
    pub fn apply(&self, boom: Bearing<L>, tangent: Vec3<L>) -> (Bearing<L>, Status<L>) {
        let middle = self.middle(tangent);
        let (yaw, yaw_limited) = self.yaw.apply(boom.yaw, middle.yaw);
        let (pitch, pitch_limited) = self.pitch.apply(boom.pitch, middle.pitch);
        let status = Status::when(yaw_limited, Status::YAW_LIMITED)
            | Status::when(pitch_limited, Status::PITCH_LIMITED);
        (Bearing { yaw, pitch: upright(pitch) }, status)
    }
}
