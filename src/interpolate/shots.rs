//! The shot between two steps.

use crate::error::Error;
use crate::lane::{Lane, Mask, Record};
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::{Quat, Vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::{Lens, Pose};

/// The shot at `fraction` of the way from one step's output to the next's.
///
/// Across a cut or a change in the kind of lens it is `current`. The fraction is clamped to 0..1,
/// and NaN counts as 0. If one shot is not valid it gives the other, and if neither is, the default.
#[inline]
pub fn between<L: Lane>(previous: &Shot<L>, current: &Shot<L>, fraction: L) -> Shot<L> {
    let (mut from_valid, mut to_valid) = (L::Mask::ALL, L::Mask::ALL);
    let from = previous.cleaned(MAX_STATE, &mut from_valid);
    let to = current.cleaned(MAX_STATE, &mut to_valid);
    let fraction = fraction.clamp(0.0, 1.0).flush();
    let mix = |from: L, to: L| from + (to - from) * fraction;

    let (a, b) = (from.pose.rotation, to.pose.rotation);
    let a = a.dot(b).less(0.0).select(-a, a);
    let rotation = Quat { x: mix(a.x, b.x), y: mix(a.y, b.y), z: mix(a.z, b.z), w: mix(a.w, b.w) };
    let position = from.pose.position.lerp(to.pose.position, fraction);
    let (a, b) = (from.lens, to.lens);
    let lens = Lens {
        left: mix(a.left, b.left),
        right: mix(a.right, b.right),
        bottom: mix(a.bottom, b.bottom),
        top: mix(a.top, b.top),
        near: mix(a.near, b.near),
        far: mix(a.far, b.far),
        ..b
    };
    let mixed = Shot {
        pose: Pose::new(position, rotation.flush().normalized()),
        lens: lens.is_usable().select(lens, b),
        target: from.target.lerp(to.target, fraction),
        up: from.up.lerp(to.up, fraction).flush().direction_or(to.up),
        ..to
    };
    let whole = to.cut | (a.orthographic ^ b.orthographic) | !from_valid | fraction.equals(1.0);
    let held = from_valid.select(Shot { cut: L::Mask::NONE, ..from }, Shot::default());
    to_valid.select(whole.select(to, mixed), held)
}

/// Keeps the last two fixed steps of a camera or a director, and gives the shots between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Interpolator {
    previous: Shot,
    current: Shot,
    started: bool,
    /// A cut that no sample has reported yet.
    cut: bool,
}

impl Interpolator {
    /// An interpolator whose first shot is a cut.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the output of a step. For a shot that is not valid, the camera holds still.
    pub fn push(&mut self, shot: &Shot) -> Status {
        let mut valid = true;
        let shot = shot.cleaned(MAX_STATE, &mut valid);
        self.previous = self.current;
        if !valid {
            return Status::INPUT_REJECTED;
        }
        self.current = Shot { cut: false, ..shot };
        if shot.cut || !self.started {
            (self.previous, self.started, self.cut) = (self.current, true, true);
        }
        Status::OK
    }

    /// The shot at `fraction` of the way between the last two steps. Each cut is reported once,
    /// by the first sample after it.
    pub fn sample(&mut self, fraction: f32) -> Shot {
        let cut = core::mem::take(&mut self.cut);
        Shot { cut, ..between(&self.previous, &self.current, fraction) }
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        let mut valid = true;
        let delta = -new_origin.cleaned(2.0 * MAX_COORDINATE, &mut valid);
        let shots = [self.previous, self.current].map(|shot| shot.translated(delta));
        let shots = shots.cleaned(MAX_STATE, &mut valid);
        [self.previous, self.current] = valid.then_some(shots).ok_or(Error::OutOfRange)?;
        Ok(())
    }
}
