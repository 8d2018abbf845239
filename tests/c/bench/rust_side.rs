//! The batches of bench.c through the Rust API, to be timed in the same process.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::Native;
use viewrig::rig::{Aim, Dynamic, Follow, Leash, Orbit, Rig};
use viewrig::{Batch, Pose};

const CAMERAS: usize = 1024;
const DT: f32 = 1.0 / 60.0;

/// Takes the inputs and the poses: packed structs, or else lists of columns.
type Step = Box<dyn FnMut(bool, *const (), *mut ())>;

fn stepper<R: Rig + Default + 'static, const WORDS: usize>(
    input: fn(*const ()) -> &'static [R::Input<f32>],
) -> Step {
    let mut batch =
        Batch::<R, Native, _>::new(vec![Block::EMPTY; CAMERAS / size_of::<Native>() * 4]);
    (0..CAMERAS).for_each(|_| assert!(batch.add(&R::default()).is_ok()));
    // SAFETY: bench.c passes arrays of `CAMERAS` items.
    Box::new(move |columns, inputs, poses| unsafe {
        let dt = std::hint::black_box(DT);
        let status = if columns {
            let inputs = inputs.cast::<[*const f32; WORDS]>().read();
            let poses = poses.cast::<[*mut f32; 7]>().read();
            let inputs = Columns(inputs.map(|column| from_raw_parts(column, CAMERAS)));
            batch.step(dt, inputs, PoseColumns(poses.map(|it| from_raw_parts_mut(it, CAMERAS))))
        } else {
            batch.step(dt, input(inputs), from_raw_parts_mut(poses.cast::<Pose>(), CAMERAS))
        };
        assert!(status.is_ok());
    })
}

/// The inputs have C's layout, and bench.c writes only 0 where Rust has a `bool`.
fn structs<T>(inputs: *const ()) -> &'static [T] {
    // SAFETY: bench.c passes `CAMERAS` of them.
    unsafe { from_raw_parts(inputs.cast(), CAMERAS) }
}

#[unsafe(no_mangle)]
extern "C" fn rust_batch(kind: u32) -> Box<Step> {
    Box::new(match kind {
        1 => stepper::<Follow, 3>(structs),
        2 => stepper::<Aim, 3>(structs),
        3 => stepper::<Leash, 4>(structs),
        5 => stepper::<Orbit, 8>(structs),
        _ => stepper::<Dynamic, 61>(structs),
    })
}

#[unsafe(no_mangle)]
extern "C" fn rust_step(step: &mut Step, columns: u32, inputs: *const (), poses: *mut ()) {
    step(columns != 0, inputs, poses);
}
