//! What collision keeps from its config, and from frame to frame.

use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Vec2, Vec3};
use crate::shot::Shot;
use crate::solve::Slew;

lanes! {
    #[repr(C)]
    pub struct CollisionParams<L> {
        pub(super) pivot: Vec3<L>,
        pub(super) hold: L,
        pub(super) rate: L,
        pub(super) radius: L,
        pub(super) occlusion_time: L,
        pub(super) min_distance: L,
        pub(super) spring: L::Mask,
        pub(super) shoulder: L::Mask,
        pub(super) feelers: L::Mask,
        pub(super) feeler_rate: L,
        pub(super) slide: L,
    }
}

lanes! {
    #[repr(C)]
    pub struct CollisionState<L> {
        pub(in crate::effect) shot: Shot<L>,
        /// Whether `length` is short of the whole boom.
        pub(super) pulled_in: L::Mask,
        /// Along the boom, to where the eye belongs.
        pub(super) length: L,
        /// The time left before the camera eases out.
        pub(super) hold: L,
        /// The next cut is that of a teleport, which keeps the pull.
        pub(super) warped: L::Mask,
        /// From the shot's target to the anchor.
        pub(super) anchor: Vec3<L>,
        pub(super) path: Path<L>,
        pub(super) feel: Feel<L>,
        /// The whole boom, or 0 if that is not known.
        pub(super) full: L,
        /// How fast a spring lets the boom out, in booms a second.
        pub(super) speed: L,
    }
}

lanes! {
    /// What is known of the eye's own way, for when the boom cannot place it.
    #[repr(C)]
    pub struct Path<L> {
        /// Whether a sweep has found room for the eye since the last cut.
        pub(super) known: L::Mask,
        /// From the eye to the middle of that room.
        pub(super) to_room: Vec3<L>,
        /// The room has closed, so the next sweep tries the eye's goal instead.
        pub(super) closed: L::Mask,
        /// With one sweep a frame, the next is along the path and not the boom.
        pub(super) due: L::Mask,
        /// Something keeps the eye from its goal.
        pub(super) blocked: L::Mask,
        /// How long the boom has been blocked without pulling the camera in.
        pub(super) occluded: L,
    }
}

lanes! {
    #[repr(C)]
    pub struct Feel<L> {
        /// The share of the way to the shoulder that a wall has taken.
        pub(super) tuck: L,
        pub(super) tuck_coast: L,
        /// The share that the last sweep leaves no room for.
        pub(super) least_tuck: L,
        /// The share of the boom that the feelers want gone.
        pub(super) shyness: L,
        /// How far the boom has swung to the right and up, in radians, and how fast it swings.
        pub(super) slide: Vec2<L>,
        pub(super) slide_speed: Vec2<L>,
        /// Whether the last step had all its sweeps. If not, the whole feel is zero.
        pub(super) known: L::Mask,
        pub(super) shoulder: Shoulder<L>,
    }
}

lanes! {
    /// A shoulder that follows the shot's own, across the view and up it.
    #[repr(C)]
    pub struct Shoulder<L> {
        pub(super) wanted: Vec2<L>,
        pub(super) slews: [Slew<L>; 2],
    }
}

impl<L: Lane> CollisionState<L> {
    /// The state that a camera settles from.
    #[inline(always)]
    pub(in crate::effect) fn settled(&self) -> Self {
        Self { pulled_in: L::Mask::NONE, path: Path::ZEROED, feel: Feel::ZEROED, ..*self }
    }

    /// Becomes the state that a shot goes on from. A `cut` drops the path and, unless it is a
    /// teleport's, the pull.
    #[inline(always)]
    pub(super) fn take_cut(&mut self, cut: L::Mask) {
        if cut.any() {
            let dropped = cut & !self.warped;
            self.pulled_in &= !dropped;
            self.path = cut.select(Path::ZEROED, self.path);
            self.feel = dropped.select(Feel::ZEROED, self.feel);
        }
    }
}
