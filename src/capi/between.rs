//! Shots between others: the crossfade, and rendering between fixed steps.

use core::ffi::c_void;

use super::argument::{Destination, In, Maybe, Out, Unchecked};
use super::declare::calls;
use super::handle::{Handle, Mut, RawMemory, Ref, init, memory_of, values};
use crate::interpolate::{FixedStep, Interpolator};
use crate::math::Vec3;
use crate::shot::{Crossfade, Shot};
use crate::status::Status;

values!(RawCrossfade: Crossfade, RawFixedStep: FixedStep, RawInterpolator: Interpolator);

calls! {
    CALLS;
    fn viewrig_crossfade_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawCrossfade>());
    }

    fn viewrig_crossfade_init(
        memory: Unchecked<*mut c_void>, size: usize, crossfade: Out<Handle<RawCrossfade>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        crossfade.set(unsafe { init(memory, size, Crossfade::default()) }?);
    }

    fn viewrig_crossfade_blend[axes](
        crossfade: Mut<RawCrossfade>, from: In<Shot>, to: In<Shot>, weight: f32, shot: Out<Shot>,
        status: Maybe<Out<Status>>,
    ) {
        let output = crossfade.blend(&from, &to, weight);
        shot.set(output.0);
        status.set(output.1);
    }

    fn viewrig_crossfade_fragility(crossfade: Ref<RawCrossfade>, fragility: Out<f32>) {
        fragility.set(crossfade.fragility());
    }

    fn viewrig_fixed_step_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawFixedStep>());
    }

    fn viewrig_fixed_step_init(
        memory: Unchecked<*mut c_void>, size: usize, dt: f32, max_steps: u32,
        clock: Out<Handle<RawFixedStep>>,
    ) {
        let made = FixedStep::new(dt)?;
        let made = if max_steps == 0 { made } else { made.max_steps(max_steps) };
        // SAFETY: the header asks that the memory has `size` bytes.
        clock.set(unsafe { init(memory, size, made) }?);
    }

    fn viewrig_fixed_step_advance(
        clock: Mut<RawFixedStep>, elapsed: f32, steps: Out<u32>, fraction: Maybe<Out<f32>>,
    ) {
        steps.set(clock.advance(elapsed));
        fraction.set(clock.fraction());
    }

    fn viewrig_interpolator_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawInterpolator>());
    }

    fn viewrig_interpolator_init(
        memory: Unchecked<*mut c_void>, size: usize, interpolator: Out<Handle<RawInterpolator>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        interpolator.set(unsafe { init(memory, size, Interpolator::new()) }?);
    }

    fn viewrig_interpolator_push[axes](
        interpolator: Mut<RawInterpolator>, shot: In<Shot>, status: Maybe<Out<Status>>,
    ) {
        status.set(interpolator.push(&shot));
    }

    fn viewrig_interpolator_sample[axes](
        interpolator: Mut<RawInterpolator>, fraction: f32, shot: Out<Shot>,
    ) {
        shot.set(interpolator.sample(fraction));
    }

    fn viewrig_interpolator_shift_origin[axes](interpolator: Mut<RawInterpolator>, new_origin: Vec3) {
        interpolator.shift_origin(new_origin)?;
    }
}
