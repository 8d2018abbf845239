//! The engine's physics, as a callback.

use core::ffi::c_void;

use super::declare::structs;
use super::fault::{ERROR_NULL, Outcome, require};
use super::game_axes::GameAxes;
use super::sized::{Lends, RawHeader, headed};
use crate::effect::Sweep;

structs! {
    STRUCTS;
    RawPhysics {
        header: RawHeader,
        user: *mut c_void,
        cast: Option<unsafe extern "C" fn(*mut c_void, *const Sweep, *mut f32, usize)>,
    }
}

headed! { RawPhysics = PHYSICS {} }

impl Lends for RawPhysics {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        require(self.cast.is_some(), ERROR_NULL, "cast", "a function").map(|()| self)
    }
}

impl RawPhysics {
    /// Writes a hit for each sweep. Both are native, and the engine works in `axes`.
    pub fn ask(&self, axes: &GameAxes, sweeps: &[Sweep], hits: &mut [f32]) {
        // SAFETY: the header asks for a function of this type that does not unwind.
        let mut cast = |sweeps: &[Sweep], hits: &mut [f32]| unsafe {
            self.cast.inspect(|it| it(self.user, sweeps.as_ptr(), hits.as_mut_ptr(), hits.len()));
        };
        match axes.how() {
            None => cast(sweeps, hits),
            Some(how) => Sweep::ask_in_axes(how, sweeps, hits, &mut cast),
        }
    }
}
