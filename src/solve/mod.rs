//! Pure solvers, each usable by itself and at every width.
//!
//! Each returns its answer and a [`Status`]. A lane with an argument that is not finite or is out
//! of range gets [`Status::INPUT_REJECTED`], and the value that it was to improve on back.

mod damp;
mod fit;
mod iterate;
mod jump;
mod leash;
mod pixels;
pub(crate) mod planes;
mod rotate;
mod slew;
mod split;
mod spring;
mod translate;
mod turn_lag;

pub use damp::{Damped, damp, damp_moving};
pub use fit::{FitLimits, fit_about, fit_closest, fit_zoom};
pub use iterate::{Convergence, rotate_levenberg_marquardt, rotate_newton};
pub use jump::{Jump, correct_jump};
pub use leash::{leash_angle, leash_position};
pub use pixels::snap_to_pixels;
pub use rotate::{look_at, rotate_into, rotate_to};
pub use split::{Split, SplitLimits, split};
pub use spring::spring;
pub use translate::{translate_into, translate_to};

pub(crate) use damp::{Decay, rate_of};
pub(crate) use fit::{Framing, Group};
pub(crate) use leash::{has_reach, leash_arm};
pub(crate) use pixels::on_pixels;
pub(crate) use rotate::{Gaze, SCREEN_TOLERANCE, Sight, aim, aim_along, half_yaw, look};
pub(crate) use slew::{Slew, SlewLimits};
pub(crate) use spring::Damper;
pub(crate) use turn_lag::TurnLag;

use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_COORDINATE;
use crate::status::Status;

/// Runs a solver on cleaned arguments. Lanes with a bad one get `fallback`, or the default if that
/// is bad too. Rigs check once, up front, and call the unguarded forms.
#[inline(always)]
fn guarded<L: Lane, A: Record<L>, T: Record<L> + Default>(
    arguments: A,
    fallback: T,
    solve: impl FnOnce(A, &mut L::Mask) -> (T, Status<L>),
) -> (T, Status<L>) {
    let mut valid = L::Mask::ALL;
    let arguments = arguments.cleaned(MAX_COORDINATE, &mut valid);
    let answer = solve(arguments, &mut valid);
    if valid.all() {
        return answer;
    }
    let mut usable = L::Mask::ALL;
    let fallback = fallback.cleaned(MAX_COORDINATE, &mut usable);
    let refusal = (usable.select(fallback, T::default()), Status::splat(Status::INPUT_REJECTED));
    valid.select(answer, refusal)
}
