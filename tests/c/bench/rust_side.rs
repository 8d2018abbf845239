//! The batches of bench.c through the Rust API, to be timed in the same process.

use std::hint::black_box;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::Native;
use viewrig::rig::{Aim, Dynamic, Follow, Leash, Orbit, Rig};
use viewrig::{Batch, Pose, Vec3};

const CAMERAS: usize = 1024;
const DT: f32 = 1.0 / 60.0;

/// Takes the inputs and the poses: packed structs, or else lists of columns.
type Step = Box<dyn FnMut(bool, *const (), *mut ())>;

type Stepped<R> = Batch<R, Native, Vec<Block<R, Native>>>;

fn stepper<R: Rig + Default + 'static>(
    by_columns: fn(&mut Stepped<R>, *const (), *mut ()),
) -> Step {
    let mut batch: Stepped<R> = Batch::new(vec![Block::EMPTY; CAMERAS / size_of::<Native>() * 4]);
    (0..CAMERAS).for_each(|_| assert!(batch.add(&R::default()).is_ok()));
    Box::new(move |columns, inputs, poses| {
        if columns {
            return by_columns(&mut batch, inputs, poses);
        }
        // SAFETY: bench.c passes `CAMERAS` poses.
        let poses = unsafe { from_raw_parts_mut(poses.cast::<Pose>(), CAMERAS) };
        assert!(batch.step(black_box(DT), structs::<R::Input<f32>>(inputs), poses).is_ok());
    })
}

fn columns<R: Rig<Input<f32> = Vec3>>(batch: &mut Stepped<R>, inputs: *const (), poses: *mut ()) {
    // SAFETY: bench.c passes three and seven columns of `CAMERAS` numbers.
    let (inputs, poses) = unsafe {
        (
            inputs.cast::<[*const f32; 3]>().read().map(|it| from_raw_parts(it, CAMERAS)),
            poses.cast::<[*mut f32; 7]>().read().map(|it| from_raw_parts_mut(it, CAMERAS)),
        )
    };
    assert!(batch.step(black_box(DT), Columns(inputs), PoseColumns(poses)).is_ok());
}

fn no_columns<R: Rig>(_: &mut Stepped<R>, _: *const (), _: *mut ()) {
    unreachable!("Rust has columns for positions only");
}

/// The inputs have C's layout, and bench.c writes only 0 where Rust has a `bool`.
fn structs<T>(inputs: *const ()) -> &'static [T] {
    // SAFETY: bench.c passes `CAMERAS` of them.
    unsafe { from_raw_parts(inputs.cast(), CAMERAS) }
}

#[unsafe(no_mangle)]
extern "C" fn rust_batch(kind: u32) -> Box<Step> {
    Box::new(match kind {
        1 => stepper::<Follow>(columns),
        2 => stepper::<Aim>(columns),
        3 => stepper::<Leash>(no_columns),
        5 => stepper::<Orbit>(no_columns),
        _ => stepper::<Dynamic>(no_columns),
    })
}

#[unsafe(no_mangle)]
extern "C" fn rust_step(step: &mut Step, columns: u32, inputs: *const (), poses: *mut ()) {
    step(columns != 0, inputs, poses);
}
