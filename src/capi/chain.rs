//! The chain of effects, in the caller's memory.

use core::ffi::c_void;

use super::argument::{Destination, In, Maybe, Out, Unchecked};
use super::config::Given;
use super::declare::calls;
use super::draw::RawSink;
use super::handle::{Handle, Mut, RawMemory, Ref, init, memory_of, values};
use super::inputs::with_rig;
use super::physics::RawPhysics;
use super::sized::{AnyStruct, Grown};
use super::state::{State, state_calls, state_methods};
use crate::effect::{Effects, Impulse, Stage, Sweep};
use crate::math::Vec3;
use crate::shot::Shot;
use crate::status::Status;

values!(RawEffects: Effects);

impl State for Effects {
    state_methods!(self => self, Self::MAX_SNAPSHOT_SIZE);
}

calls! {
    CALLS;
    fn viewrig_effects_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawEffects>());
    }

    fn viewrig_effects_init(
        memory: Unchecked<*mut c_void>, size: usize, effects: Out<Handle<RawEffects>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        effects.set(unsafe { init(memory, size, Effects::new()) }?);
    }

    fn viewrig_effects_set[axes](effects: Mut<RawEffects>, config: AnyStruct<'static>) {
        with_rig!(effect, config.header.kind, E => Ok(E::set(effects, Some(&config.config()?))?))?;
    }

    fn viewrig_effects_remove(effects: Mut<RawEffects>, kind: u32) {
        with_rig!(effect, kind, E => Ok(E::set(effects, None)?))?;
    }

    fn viewrig_effects_step[axes](
        effects: Mut<RawEffects>, dt: f32, given: In<Shot>, anchor: Maybe<In<Vec3>>,
        physics: Maybe<Grown<RawPhysics>>, shot: Out<Shot>, status: Maybe<Out<Status>>,
    ) {
        let cast = |sweep: &Sweep| {
            let mut hit = [f32::INFINITY];
            physics?.ask(axes, &[*sweep], &mut hit);
            Some(hit[0])
        };
        let output = match anchor {
            Some(anchor) => effects.step_anchored(dt, &given, anchor, cast),
            None => effects.step(dt, &given, cast),
        };
        shot.set(output.0);
        status.set(output.1);
    }

    fn viewrig_effects_inspect[axes](
        effects: Ref<RawEffects>, shot: Maybe<Out<Shot>>, unshaken: Maybe<Out<Shot>>,
    ) {
        shot.set(effects.shot());
        unshaken.set(effects.unshaken());
    }

    fn viewrig_effects_add_impulse[axes](effects: Mut<RawEffects>, impulse: Given<Impulse>) {
        effects.add_impulse(&impulse)?;
    }

    fn viewrig_effects_add_or_replace_impulse[axes](effects: Mut<RawEffects>, impulse: Given<Impulse>) {
        effects.add_or_replace_impulse(&impulse)?;
    }

    fn viewrig_effects_settle(effects: Mut<RawEffects>) {
        effects.settle();
    }

    fn viewrig_effects_teleport[axes](effects: Mut<RawEffects>, delta: Vec3) {
        effects.teleport(delta)?;
    }

    fn viewrig_effects_draw[axes](effects: Ref<RawEffects>, sink: Grown<RawSink>) {
        axes.draw(sink, |sink| effects.draw(sink));
    }
}

state_calls! {
    effects: RawEffects;
    viewrig_effects_shift_origin, viewrig_effects_snapshot_size, viewrig_effects_save,
    viewrig_effects_restore, viewrig_effects_state_hash
}
