//! What every rig needs round its step: input checks, the first frame, cuts and vacant lanes.
//!
//! One camera and a batch both run this, which is why they agree. A release build inlines a rig
//! into each caller, for speed. A debug build compiles it once, which is much quicker to build.

use super::Rig;
use crate::assets::Assets;
use crate::error::Error;
use crate::lane::{Bits, Lane, Mask, Record, detached};
use crate::limits::{MAX_COORDINATE, MAX_STATE, MAX_TIME};
use crate::math::Vec3;
use crate::shot::Shot;
use crate::status::Status;

/// The bits of a lane's phase. A vacant lane has none, and a running one only `LIVE`.
pub(crate) mod phase {
    pub const LIVE: u32 = 1;
    /// The next accepted input snaps the camera to rest.
    pub const SETTLE: u32 = 2;
    /// The next accepted input gives a cut.
    pub const CUT: u32 = 4;
    /// A snapshot restored the lane, but its params are another camera's.
    pub const UNCONFIGURED: u32 = 8;

    pub const NEW: u32 = LIVE | SETTLE | CUT;
}

/// A time step, checked once for all the cameras that take it.
#[derive(Clone, Copy)]
pub(crate) struct Tick {
    dt: f32,
    valid: bool,
}

impl Tick {
    #[inline(always)]
    pub fn new(dt: f32) -> Self {
        let valid = (0.0..=MAX_TIME).contains(&dt.flush()) && !dt.is_nan();
        Self { dt: dt.flush().keep(valid), valid }
    }

    /// The step in seconds, if it is in range.
    #[inline(always)]
    pub fn seconds(self) -> Option<f32> {
        self.valid.then_some(self.dt)
    }
}

/// What the check of a frame's input found.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<L: Lane> {
    valid: L::Mask,
    refusal: Status<L>,
}

impl<L: Lane> Verdict<L> {
    /// For a clean input, of a rig that refuses no `valid` one.
    #[inline(always)]
    pub fn new(tick: Tick, valid: L::Mask) -> Self {
        Self { valid: valid & L::Mask::splat(tick.valid), refusal: Status::OK }
    }
}

/// One camera in each lane.
#[repr(C)]
pub(crate) struct Cameras<R: Rig, L: Lane> {
    pub phase: L::Bits,
    pub state: R::State<L>,
    pub params: R::Params<L>,
}

impl<R: Rig, L: Lane> Clone for Cameras<R, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rig, L: Lane> Copy for Cameras<R, L> {}

impl<R: Rig> Cameras<R, f32> {
    pub fn new(params: R::Params<f32>) -> Self {
        Self { phase: phase::NEW, state: R::start(&params), params }
    }
}

impl<R: Rig, L: Lane> Cameras<R, L> {
    pub const VACANT: Self =
        Self { phase: Record::ZEROED, state: Record::ZEROED, params: Record::ZEROED };

    #[cfg_attr(debug_assertions, inline(never))]
    pub fn lane(&self, index: usize) -> Cameras<R, f32> {
        Cameras {
            phase: self.phase.lane(index),
            state: self.state.lane(index),
            params: self.params.lane(index),
        }
    }

    #[cfg_attr(debug_assertions, inline(never))]
    pub fn set_lane(&mut self, index: usize, camera: &Cameras<R, f32>) {
        self.phase.set_lane(index, camera.phase);
        self.state.set_lane(index, camera.state);
        self.params.set_lane(index, camera.params);
    }

    /// Cleans the input, and finds the lanes that cannot step on it.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check(&self, tick: Tick, input: &mut R::Input<L>, assets: &dyn Assets) -> Verdict<L> {
        let mut valid = L::Mask::splat(tick.valid);
        input.clean(MAX_COORDINATE, &mut valid);
        Verdict { valid, refusal: R::refusal(&self.params, input, assets) }
    }

    /// Whether every lane is running and has good input, as is usual.
    #[inline(always)]
    pub fn all_running(&self, verdict: Verdict<L>) -> bool {
        (verdict.valid & verdict.refusal.is_ok() & self.phase.is(phase::LIVE)).all()
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        params: &R::Params<L>,
        state: &mut R::State<L>,
        input: &R::Input<L>,
        tick: Tick,
        assets: &dyn Assets,
    ) -> Status<L> {
        R::step(params, state, input, tick.dt, assets)
    }

    /// Steps lanes that are [`all_running`](Self::all_running).
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step_running(
        &mut self,
        tick: Tick,
        input: &R::Input<L>,
        assets: &dyn Assets,
    ) -> (Shot<L>, Status<L>) {
        let status = Self::step(&self.params, &mut self.state, input, tick, assets);
        (R::shot(&self.params, &self.state), status)
    }

    /// Steps lanes in any phase, on any input that was checked.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step_mixed(
        &mut self,
        tick: Tick,
        input: &R::Input<L>,
        verdict: Verdict<L>,
        assets: &dyn Assets,
    ) -> (Shot<L>, Status<L>) {
        let (status, accepted, cut) = self.advance_mixed(tick, input, verdict, assets);
        let mut shot = self.shot_with_cut();
        shot.cut = accepted & (shot.cut | cut);
        (shot, status)
    }

    /// Gives the status, the lanes that stepped and those due a cut. One copy serves every form
    /// of input and output.
    #[inline(never)]
    fn advance_mixed(
        &mut self,
        tick: Tick,
        input: &R::Input<L>,
        verdict: Verdict<L>,
        assets: &dyn Assets,
    ) -> (Status<L>, L::Mask, L::Mask) {
        let refusal = verdict.valid.select(verdict.refusal, Status::splat(Status::INPUT_REJECTED));
        let absence = self.absence();
        let mut status = absence.is_ok().select(refusal, absence);

        let accepted = status.is_ok();
        let settling = accepted & self.phase.has(phase::SETTLE);
        let stepping = accepted & !settling;
        if stepping.any() {
            let mut state = detached(&self.state);
            let stepped = Self::step(&self.params, &mut state, input, tick, assets);
            (self.state, status) =
                stepping.select((state, stepped), (detached(&self.state), status));
        }
        if settling.any() {
            let mut state = detached(&self.state);
            let settled = R::settle(&self.params, &mut state, input, assets);
            (self.state, status) =
                settling.select((state, settled), (detached(&self.state), status));
        }

        let cut = self.phase.has(phase::CUT);
        self.phase = accepted.select(L::Bits::splat(phase::LIVE), detached(&self.phase));
        (status, accepted, cut)
    }

    /// The last output again, without its cut. Lanes that hold no camera give the default.
    #[inline(always)]
    pub fn shot(&self) -> Shot<L> {
        Shot { cut: L::Mask::NONE, ..self.shot_with_cut() }
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shot_with_cut(&self) -> Shot<L> {
        self.absence().is_ok().select(R::shot(&self.params, &self.state), Shot::default())
    }

    /// The cameras with the world's origin at `new_origin`.
    #[cfg_attr(debug_assertions, inline(never))]
    pub fn shifted(mut self, new_origin: Vec3) -> Result<Self, Error> {
        R::shift(&mut self.params, &mut self.state, Vec3::splat(-checked_move(new_origin)?));
        self.in_range()
    }

    /// The cameras after their targets were warped by `delta`.
    #[cfg_attr(debug_assertions, inline(never))]
    pub fn teleported(mut self, delta: Vec3) -> Result<Self, Error> {
        R::teleport(&self.params, &mut self.state, Vec3::splat(checked_move(delta)?));
        self.phase = self.phase | L::Bits::splat(phase::CUT);
        self.in_range()
    }

    fn in_range(self) -> Result<Self, Error> {
        let mut valid = L::Mask::ALL;
        (self.state, self.shot().pose.position).cleaned(MAX_STATE, &mut valid);
        (valid | self.phase.is(0)).all().then_some(self).ok_or(Error::OutOfRange)
    }

    #[inline(always)]
    fn absence(&self) -> Status<L> {
        Status::when(self.phase.is(0), Status::VACANT)
            | Status::when(self.phase.has(phase::UNCONFIGURED), Status::CONFIG_MISSING)
    }
}

/// A move may cross the whole range, from one end to the other.
pub(crate) fn checked_move(delta: Vec3) -> Result<Vec3, Error> {
    let mut valid = true;
    let delta = delta.cleaned(2.0 * MAX_COORDINATE, &mut valid);
    valid.then_some(delta).ok_or(Error::OutOfRange)
}
