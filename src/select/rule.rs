//! When a camera may be chosen.

use core::ops::BitOr;

use crate::batch::CameraId;

/// What the player is doing, as 32 flags that the game defines. The named ten are an example, and
/// have no meaning of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayerState(pub u32);

macro_rules! states {
    ($($name:ident = $bit:literal),+) => {
        impl PlayerState {
            $(
                #[doc = concat!("Bit ", $bit, ".")]
                pub const $name: Self = Self(1 << $bit);
            )+
        }
    };
}

states! {
    ON_GROUND = 0, IN_COMBAT = 1, CLIMBING = 2, FLYING = 3, SWIMMING = 4,
    JUMPING = 5, FALLING = 6, ON_ROPE = 7, WALL_HANG = 8, WALL_PRESS = 9
}

impl PlayerState {
    /// No flag.
    pub const NONE: Self = Self(0);

    /// Whether any flag of `flags` is set.
    pub const fn intersects(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }
}

impl BitOr for PlayerState {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// When a submitted camera is chosen, and which others may follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Rule<'a> {
    /// Cameras under the highest priority are dropped.
    pub priority: i32,
    /// The camera counts only while the player has one of these flags. With none, it always does.
    pub when: PlayerState,
    /// It does not count while the player has one of these.
    pub unless: PlayerState,
    /// Whether it lies over the other cameras, which stay chosen beneath it.
    pub overlay: bool,
    /// While it is chosen, only these may join or replace it. `None` allows all.
    pub allow: Option<&'a [CameraId]>,
    /// While it is chosen, these may not join or replace it.
    pub ignore: &'a [CameraId],
}

macro_rules! setters {
    ($($field:ident: $kind:ty),+) => {
        impl<'a> Rule<'a> {
            $(
                #[doc = concat!("This rule with another `", stringify!($field), "`.")]
                #[must_use]
                pub const fn $field(self, $field: $kind) -> Self {
                    Self { $field, ..self }
                }
            )+
        }
    };
}

setters! {
    priority: i32, when: PlayerState, unless: PlayerState, overlay: bool,
    allow: Option<&'a [CameraId]>, ignore: &'a [CameraId]
}

impl Rule<'_> {
    pub(crate) fn suits(&self, state: PlayerState) -> bool {
        (self.when == PlayerState::NONE || state.intersects(self.when))
            && !state.intersects(self.unless)
    }

    pub(crate) fn permits(&self, next: CameraId) -> bool {
        self.allow.is_none_or(|allowed| allowed.contains(&next)) && !self.ignore.contains(&next)
    }
}

crate::config::unchecked!(PlayerState);
