//! Steps and rewinds cameras in a static array and a director in an arena, runs the self-tests,
//! and measures each rig.

#![no_std]
#![no_main]

mod directed;
mod measure;

use cortex_m_semihosting::debug;
use defmt_semihosting as _;
use viewrig::rig::{Leash, LeashInput};
use viewrig::selftest::kit::each_rig;
use viewrig::{ArrayBatch, Pose, selftest, snapshot, vec3};

const CAMERAS: usize = 4;

type Cameras = ArrayBatch<Leash, f32, CAMERAS>;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut BATCH: Cameras = Cameras::empty();

    let mut meter = measure::Meter::new(defmt::unwrap!(cortex_m::Peripherals::take()).SYST);
    step_and_rewind(BATCH);
    directed::walk(&meter);

    let (result, cost) = meter.cost(selftest::run);
    let hash = defmt::unwrap!(result) ^ defmt::unwrap!(selftest::run_director());
    defmt::println!("cortex-m4f {=u64:016x}", hash);
    defmt::println!("self-test: {}", cost);
    each_rig(&mut meter);
    exit(debug::EXIT_SUCCESS)
}

fn step_and_rewind(batch: &mut Cameras) {
    for index in 0..CAMERAS {
        defmt::unwrap!(batch.add(&Leash::default().distance(3.0 + index as f32)));
    }
    let mut saved = [0; snapshot::size::<Leash>(CAMERAS)];
    defmt::unwrap!(batch.save(&mut saved));
    let [first, replay] = [(); 2].map(|()| {
        defmt::unwrap!(batch.restore(&saved));
        let mut poses = [Pose::IDENTITY; CAMERAS];
        for frame in 0..60_u8 {
            let input = LeashInput::new(vec3(f32::from(frame) * 0.1, 1.0, 0.0), 0.0);
            defmt::assert!(defmt::unwrap!(batch.step(0.02, &[input; CAMERAS], &mut poses)).is_ok());
        }
        poses
    });
    defmt::assert_eq!(first, replay);
    defmt::assert!(first[0].position.x > 1.0, "the target drags the camera along");
    defmt::println!("{} after a rewind: {}", batch, first[0]);
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(debug::EXIT_FAILURE)
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    exit(debug::EXIT_FAILURE)
}
