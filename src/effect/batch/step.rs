//! One block of shots through each effect in turn, with no lane unpacked between them.

use core::any::Any;
use core::ops::Range;

use super::answers::{Physics, Timing};
use super::stages::BlocksMut;
use crate::batch::{Outputs, Sealed};
use crate::effect::{Collision, CollisionInput, Sweep};
use crate::lane::{Bits, Lane, Mask, Record, are_same};
use crate::limits::MAX_COORDINATE;
use crate::rig::Rig;
use crate::rig::driver::{Cameras, Tick, Verdict, phase};
use crate::shot::Shot;
use crate::status::Status;

/// The effects of one step.
pub(crate) struct Chain<'a, L: Lane> {
    blocks: BlocksMut<'a, L>,
    dt: f32,
    tick: Tick,
    timing: Timing,
    physics: &'a mut dyn Physics<L>,
    flags: Status<L>,
}

impl<'a, L: Lane> Chain<'a, L> {
    pub fn new(blocks: BlocksMut<'a, L>, dt: f32, physics: &'a mut dyn Physics<L>) -> Self {
        Self {
            blocks,
            dt,
            tick: Tick::new(dt),
            timing: physics.timing(),
            physics,
            flags: Status::OK,
        }
    }

    /// The flags that any effect has set.
    pub fn flags(&self) -> Status {
        self.flags.union()
    }

    /// Steps the effects of a block of slots on their rigs' shots, and gives their flags. It does
    /// not depend on the rig, so one copy serves all.
    #[inline(never)]
    pub fn step(&mut self, slots: Range<usize>, given: &mut Shot<L>) -> Status<L> {
        let (index, tick, mut status) = (slots.start / L::WIDTH, self.tick, Status::OK);
        if let Some(block) = self.blocks.bounds.get_mut(index) {
            status |= stage(&mut block.cameras, tick, *given, given);
        }
        if let Some(block) = self.blocks.confiner.get_mut(index) {
            status |= stage(&mut block.cameras, tick, *given, given);
        }
        let collision = self.blocks.collision.get_mut(index).map(|block| &mut block.cameras);
        let timing = self.timing;
        let is_late = matches!(timing, Timing::Late);
        let hits = if is_late { self.physics.hits(slots.clone()) } else { L::ZERO };

        // Shake and collision move only the pose, so the rest of the shot is checked once for both.
        let shake = self.blocks.shake.get_mut(index).map(|block| &mut block.cameras);
        let mut valid = L::Mask::splat(match (&shake, &collision) {
            (Some(first), _) => check_lens_and_up(first.phase, &first.state.unshaken, given),
            (None, Some(first)) => check_lens_and_up(first.phase, &first.state.shot, given),
            (None, None) => false,
        });
        let (mut pose, target) = (given.pose, given.target).cleaned(MAX_COORDINATE, &mut valid);
        if let Some(cameras) = shake {
            if cameras.all_running(Verdict::new(tick, valid)) {
                let shaken = cameras.step_running(tick, &Shot { pose, target, ..*given }, &()).0;
                (given.pose, given.target) = (shaken.pose, target);
                // The rotation has just been normalised, so it would pass its check.
                pose.rotation = shaken.pose.rotation.flush();
                pose.position = shaken.pose.position.cleaned(MAX_COORDINATE, &mut valid);
            } else {
                status |= stage(cameras, tick, *given, given);
                valid = L::Mask::NONE;
            }
        }
        let shot = Shot { pose, target, ..*given };
        match (collision, is_late) {
            (Some(cameras), true) => {
                let mut input = CollisionInput::answered(shot, hits, true);
                input.hit.clean(MAX_COORDINATE, &mut valid);
                let sweeps = if cameras.all_running(Verdict::new(tick, valid)) {
                    let (corrected, flags) = cameras.step_running(tick, &input, &());
                    (given.pose, given.target, status) = (corrected.pose, target, status | flags);
                    cameras.params.sweep_of_valid(&cameras.state, &shot)
                } else {
                    let wanted = *given;
                    status |=
                        stage(cameras, tick, CollisionInput::answered(wanted, hits, true), given);
                    cameras.next_sweep(&wanted)
                };
                self.physics.ask(slots, &sweeps);
            }
            (Some(cameras), false) => {
                status |= answered_at_once(cameras, slots, self.dt, timing, self.physics, given);
            }
            (None, true) => self.physics.ask(slots, &Sweep::nothing()),
            (None, false) => {}
        }
        self.flags |= status;
        status
    }
}

/// Whether every lane of an effect is running, and takes this lens and this up. They are then clean.
/// Most are those of its `last` input, which were checked then.
#[inline(always)]
fn check_lens_and_up<L: Lane>(phases: L::Bits, last: &Shot<L>, given: &mut Shot<L>) -> bool {
    #[inline(never)]
    fn clean<L: Lane>(given: &mut Shot<L>) -> bool {
        let mut valid = L::Mask::ALL;
        let cleaned = (given.lens, given.up).cleaned(MAX_COORDINATE, &mut valid);
        valid.all().then(|| (given.lens, given.up) = cleaned).is_some()
    }
    phases.is(phase::LIVE).all()
        && (are_same::<L, _>(&(last.lens, last.up), &(given.lens, given.up)) || clean(given))
}

/// Steps one effect as its own batch would, in any phase and on any input. A camera that lacks it
/// keeps its `shot`.
#[inline(never)]
fn stage<E: Rig, L: Lane>(
    cameras: &mut Cameras<E, L>,
    tick: Tick,
    mut input: E::Input<L>,
    shot: &mut Shot<L>,
) -> Status<L> {
    let (verdict, lacks, status) =
        (cameras.check(tick, &mut input, &()), cameras.phase.is(0), Status::OK);
    let stepped = match cameras.all_running(verdict) {
        true => cameras.step_running(tick, &input, &()),
        false if lacks.all() => return status,
        false => lacks.select((*shot, status), cameras.step_mixed(tick, &input, verdict, &())),
    };
    *shot = stepped.0;
    stepped.1
}

#[inline(never)]
fn answered_at_once<L: Lane>(
    cameras: &mut Cameras<Collision, L>,
    slots: Range<usize>,
    dt: f32,
    timing: Timing,
    physics: &mut dyn Physics<L>,
    shot: &mut Shot<L>,
) -> Status<L> {
    let first = slots.start;
    let anchor = matches!(timing, Timing::Anchored).then(|| physics.anchors(slots));
    let mut cast = |sweeps: Sweep<L>| {
        L::from_fn(|lane| match sweeps.lane(lane) {
            sweep if sweep.length > 0.0 => physics.cast(first + lane, &sweep),
            _ => f32::INFINITY,
        })
    };
    let input = match anchor {
        None => CollisionInput::answered(*shot, cast(cameras.next_sweep(shot)), false),
        Some(anchor) => {
            let sweeps =
                cameras.params.sweeps(&cameras.upcoming(), &cameras.shot_to_ask(shot), anchor, dt);
            CollisionInput::all_answered(*shot, anchor, sweeps.map(cast))
        }
    };
    stage(cameras, Tick::new(dt), input, shot)
}

/// Outputs that take what a chain makes of each shot.
pub(super) struct Through<'a, 'b, L: Lane, O>(pub &'a mut Chain<'b, L>, pub O);

impl<L: Lane, O> Sealed for Through<'_, '_, L, O> {}

impl<Own: Lane, O: Outputs> Outputs for Through<'_, '_, Own, O> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.1.count()
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
        let mut output = (*shot, status);
        self.0.step_any(slots.clone(), &mut output);
        self.1.write(slots, &output.0, output.1);
    }
}

impl<L: Lane> Chain<'_, L> {
    /// As [`step`](Self::step), for a caller that cannot name the lane of its shot and its status.
    #[inline(always)]
    pub fn step_any(&mut self, slots: Range<usize>, output: &mut dyn Any) {
        if let Some((shot, status)) = output.downcast_mut::<(Shot<L>, Status<L>)>() {
            *status |= self.step(slots, shot);
        }
    }
}
