//! What the game says of the ground that its hero stands on.

use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::Vec3;
use crate::view::Pose;

lanes! {
    /// A frame of reference: which way is up, and the platform that carries the hero. The default is
    /// the world.
    #[derive(Default)]
    #[non_exhaustive]
    #[repr(C)]
    pub struct Reference<L> {
        /// The way up in the world, of any length. Zero takes the platform's +Y, or the world's.
        pub up: Vec3<L>,
        /// The time constant with which a camera tips to a new up, on a critically damped spring.
        pub up_damping: L,
        /// Whether the hero is on a platform. If not, the next two do not count.
        pub on_platform: L::Mask,
        /// Where the platform is.
        pub platform: Pose<L>,
        /// Any number that names the platform. When it changes, a camera steps across with no jump.
        pub platform_id: L::Bits,
    }
    clean Reference::clean_fields;
}

impl<L: Lane> Reference<L> {
    /// Still ground, with +Y up.
    pub const WORLD: Self = Self { platform: Pose::IDENTITY, ..Self::ZEROED };

    /// With this way up, such as from a planet's centre to the hero, or a wall's normal.
    #[must_use]
    pub const fn up(self, up: Vec3<L>) -> Self {
        Self { up, ..self }
    }

    /// With this time constant for tipping to a new up, in seconds.
    #[must_use]
    pub const fn up_damping(self, up_damping: L) -> Self {
        Self { up_damping, ..self }
    }

    /// On the platform that is now at this pose, and that this number names.
    #[must_use]
    pub const fn platform(self, platform: Pose<L>, platform_id: L::Bits) -> Self {
        Self { on_platform: L::Mask::ALL, platform, platform_id, ..self }
    }

    /// A platform that does not count becomes the world, so that C may leave it at zero.
    #[inline(always)]
    fn clean_fields(&mut self, limit: f32, valid: &mut L::Mask) {
        let platform = (self.platform, self.platform_id);
        (self.platform, self.platform_id) =
            self.on_platform.select(platform, (Pose::IDENTITY, L::Bits::ZEROED));
        self.up.clean(limit, valid);
        self.up_damping.clean(limit, valid);
        self.platform.clean(limit, valid);
        *valid &= self.up_damping.at_least(0.0);
    }
}
