//! The gimbal frame that a rig measures its yaw and pitch in.

use crate::lane::{Lane, Mask, lanes, spilled, unspilled};
use crate::math::{Quat, Vec3};
use crate::shot::gimbal_for;

lanes! {
    /// Few cameras are tipped, so the work for them is out of line, and the others keep their bits.
    pub(super) struct Gimbal<L> {
        pub tipped: L::Mask,
        /// The least turn from +Y to the up.
        pub rotation: Quat<L>,
    }
}

impl<L: Lane> Gimbal<L> {
    /// An `up` of no length is +Y.
    #[inline(always)]
    pub fn new(up: Vec3<L>) -> Self {
        let tipped = !(up.x.equals(0.0) & up.z.equals(0.0) & up.y.at_least(0.0));
        Self { tipped, rotation: gimbal_for(up) }
    }

    /// A direction or an offset, in the frame's axes.
    #[inline(always)]
    pub fn inward(&self, way: Vec3<L>) -> Vec3<L> {
        self.turned_if_tipped(way, || self.rotation.inverse())
    }

    /// The same way back.
    #[inline(always)]
    pub fn outward(&self, way: Vec3<L>) -> Vec3<L> {
        self.turned_if_tipped(way, || self.rotation)
    }

    #[inline(always)]
    fn turned_if_tipped(&self, way: Vec3<L>, turn: impl FnOnce() -> Quat<L>) -> Vec3<L> {
        let way = unspilled::<L, _>(way);
        if self.tipped.any() { unspilled::<L, _>(self.turned(turn(), spilled(&way))) } else { way }
    }

    #[cold]
    #[inline(never)]
    fn turned(&self, turn: Quat<L>, way: Vec3<L>) -> Vec3<L> {
        self.tipped.select((turn * way.flush()).flush(), way)
    }
}
