//! Links only if no call on a camera or a batch can panic, nor any in a frame of a director or of
//! multi-view, for any rig and any argument.

#![no_std]
#![no_main]

use core::hint::black_box;

use viewrig::batch::{InAxes, PoseColumns, WorldPositions};
use viewrig::director::{Director, External, Named};
use viewrig::effect::{Bounds, Collision, Confiner, EffectBatch, Shake, Sweep};
use viewrig::lane::{F32x4, Lane};
use viewrig::rig::Follow;
use viewrig::selftest::kit::{EachRig, Seeded, SliceBatch, each_rig, keep_directed};
use viewrig::sight::{Index, Report, Subject, Walls};
use viewrig::vr::MultiView;
use viewrig::{Assets, Camera, Rig, Shot, Status};

viewrig_firmware::forbid_panics!();

fn any<'a, T>() -> &'a mut T {
    // SAFETY: this program is never started.
    unsafe { viewrig_firmware::unknown() }
}

/// Keeps the code of each call, and of its result.
macro_rules! keep {
    ($($call:expr),+ $(,)?) => { $(black_box(&$call);)+ };
}

fn camera<R: Rig>() {
    let camera = any::<Camera<R>>;
    keep!(
        Camera::<R>::new(any()),
        camera().set_config(any()),
        camera().step_with(*any::<&dyn Assets>(), *any(), any()),
        camera().shot(),
        camera().settle(),
        camera().teleport(*any()),
        camera().shift_origin(*any()),
        camera().save(any::<&mut [u8]>()),
        camera().restore(any::<&[u8]>()),
        camera().state_hash(),
    );
}

fn batch<R: Rig, L: Lane>() {
    let batch = any::<SliceBatch<'_, R, L>>;
    let (assets, inputs) = (*any::<&dyn Assets>(), *any::<&[R::Input<f32>]>());
    let outputs = || {
        let lists = (&mut **any::<&mut [Shot]>(), &mut **any::<&mut [Status]>());
        (lists, PoseColumns([(); 7].map(|()| &mut **any::<&mut [f32]>())))
    };
    keep!(
        batch().add(any()),
        batch().remove(*any()),
        batch().set_config(*any(), any()),
        batch().step_with(assets, *any(), inputs, outputs()),
        batch().shot(*any()),
        batch().settle(*any()),
        batch().teleport(*any(), *any()),
        batch().shift_origin(*any()),
        batch().save(any::<&mut [u8]>()),
        batch().restore(any::<&[u8]>()),
        batch().copy_from(batch()),
        batch().unconfigured().last(),
        batch().state_hash(),
    );
    for mut part in batch().parts(*any()) {
        keep!(part.step_with(assets, *any(), inputs, outputs()));
    }
}

fn effect_batch() {
    type Room<'a, R> = SliceBatch<'a, R, F32x4>;
    type Stages<'a> = (Room<'a, Bounds>, Room<'a, Confiner>, Room<'a, Shake>, Room<'a, Collision>);
    let batch = any::<EffectBatch<Room<'_, Follow>, Stages<'_>>>;
    let inputs = WorldPositions::new(*any(), any(), any::<&[[f64; 3]]>());
    let outputs = InAxes::new(*any(), &mut **any::<&mut [Shot]>());
    keep!(
        batch().add(any(), any()),
        batch().remove(*any()),
        batch().set_effects(*any(), any()),
        batch().step(*any(), inputs, core::mem::take(any()), outputs),
        batch().add_or_replace_impulse(*any(), any()),
        batch().settle(*any()),
        batch().teleport(*any(), *any()),
        batch().shift_origin(*any()),
        batch().save(any::<&mut [u8]>()),
        batch().restore(any::<&[u8]>()),
        batch().copy_from(batch()),
        batch().state_hash(),
    );
}

fn director() {
    let (director, name) = (any::<Director>, || *any::<Named<'_>>());
    keep!(
        director().step(any()),
        director().step_answered(any(), *any::<fn(&[Sweep], &mut [f32])>()),
        director().step_late(any()),
        director().sweeps().last(),
        director().answer(any::<&[f32]>()),
        director().submit(name(), *any()),
        director().start(name()),
        director().stop(name()),
        director().restart(name()),
        director().view(name()),
        director().set_view(name(), *any()),
        director().add_impulse(any()),
        director().add_or_replace_impulse(any()),
        director().settle(),
        director().teleport(*any()),
        director().shift_origin(*any()),
        director().save(any::<&mut [u8]>()),
        director().restore(any::<&[u8]>()),
        director().state_hash(),
        director().blend_post(any::<f32>(), |from, to, share| from + (to - from) * share),
        director().blend_post_value(*any(), any::<&mut [f32]>()),
    );
}

fn views() {
    let views = any::<MultiView>;
    keep!(
        views().update(any(), *any()),
        views().predict_culling(any(), *any()),
        views().recenter(),
        views().snap_turn(*any()),
        views().shift_origin(*any()),
    );
}

fn sight() {
    let index = *any::<Index<'_>>();
    let report =
        Report::new(&mut **any::<&mut [_]>(), &mut **any::<&mut [_]>(), &mut **any::<&mut [_]>());
    let report = report.boxes(&mut **any::<&mut [_]>()).visible(&mut **any::<&mut [_]>());
    let report = report.tallies(&mut **any::<&mut [_]>()).walls(&mut **any::<&mut Walls<'_>>());
    keep!(
        Index::new(any(), *any::<&[Subject]>(), &mut **any::<&mut [u32]>()),
        index.rejected().last(),
        index.look(*any::<&[Shot]>(), report),
    );
}

struct EveryCall;

impl EachRig for EveryCall {
    fn rig<R: Seeded>(&mut self) {
        // As pointers, so that each is compiled by itself.
        black_box([camera::<R>, batch::<R, F32x4>]);
        keep_directed::<R>();
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    each_rig(&mut EveryCall);
    keep_directed::<External>();
    black_box([batch::<Follow, f32>, effect_batch, director, views]);
    black_box(sight as fn());
    loop {
        cortex_m::asm::wfi();
    }
}
