//! What a debug shape stands for.

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $color:literal;)+) => {
        /// What a shape stands for, to colour or filter it by. Each keeps its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind),+
        }

        impl Kind {
            /// Every kind, by number.
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            /// A name in lower case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name),+
                }
            }

            /// A suggested colour for a dark background: red, green and blue.
            pub const fn color(self) -> [u8; 3] {
                let [_, red, green, blue] = u32::to_be_bytes(match self {
                    $(Self::$kind => $color),+
                });
                [red, green, blue]
            }
        }
    };
}

kinds! {
    /// Where on the screen a target belongs.
    SafeZone = "safe zone", 0xf1f5f9;
    /// A target where it really is, after damping.
    Target = "target", 0xfda4af;
    /// A target where the camera takes it to be, while it fades or falls off.
    LogicalTarget = "logical target", 0xf43f5e;
    /// The point that a camera is about.
    BoomTarget = "boom target", 0xfacc15;
    /// A rail.
    Rail = "rail", 0x38bdf8;
    /// The start of the boom.
    Dolly = "dolly", 0x7dd3fc;
    /// The boom, or a rig's arm.
    Boom = "boom", 0xfbbf24;
    /// A limit on the boom's length or angle.
    BoomLimit = "boom limit", 0xa78bfa;
    /// A zone that submits no camera now.
    Zone = "zone", 0x64748b;
    /// A zone that holds the hero.
    ActiveZone = "active zone", 0x4ade80;
    /// A volume that the camera stays in.
    Bounds = "bounds", 0x2dd4bf;
    /// The name of a constraint that is active.
    Constraint = "constraint", 0xcbd5e1;
    /// A live camera's name and its weight in the blend.
    Weight = "weight", 0x86efac;
    /// Something to mend, such as a fragile blend.
    Warning = "warning", 0xfb923c;
    /// A waiting camera of a group, and its score.
    Score = "score", 0xf0abfc;
}
