//! The tracks of one camera move.

/// The tracks of one camera move, by their indices in the [`Assets`](crate::Assets).
///
/// Each is optional, and has its own key times. The clip runs from 0 s to the last key of any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Clip {
    /// Points: where the camera is, in metres. Without it, at the clip's origin.
    pub position: Option<u32>,
    /// Rotations: how it is turned. Without it, the camera faces the aim point, or else -Z.
    pub rotation: Option<u32>,
    /// Numbers: the vertical field of view in radians, or for an orthographic lens the height in
    /// metres. The lens keeps its aspect and its shift.
    pub field_of_view: Option<u32>,
    /// Points: what the shot is about, in metres. Blends go round it.
    pub aim: Option<u32>,
}

macro_rules! setters {
    ($($field:ident),+) => {
        impl Clip {
            $(
                #[doc = concat!("This clip with a track for `", stringify!($field), "`.")]
                #[must_use]
                pub const fn $field(mut self, track: u32) -> Self {
                    self.$field = Some(track);
                    self
                }
            )+
        }
    };
}

setters!(position, rotation, field_of_view, aim);

crate::config::unchecked!(Clip);

impl crate::config::Check for [Option<Clip>; 4] {
    fn check(self, _: &'static str) -> crate::config::Checked<Self> {
        Ok(self)
    }
}
