//! Makes and steps one camera of the rig that `RIG` names at compile time. Its size, less that
//! with no rig named, is the rig's flash size.

#![no_std]
#![no_main]

use core::hint::black_box;

use viewrig::selftest::kit::{EachRig, Seeded, each_rig};
use viewrig::{Assets, Camera};
use viewrig_firmware::unknown;

viewrig_firmware::forbid_panics!();

struct Named;

impl EachRig for Named {
    fn rig<R: Seeded>(&mut self) {
        if option_env!("RIG") != Some(R::NAME) {
            return;
        }
        // SAFETY: this program is never started.
        unsafe {
            black_box(&Camera::<R>::new(unknown()));
            let (camera, assets) = (unknown::<Camera<R>>(), *unknown::<&dyn Assets>());
            black_box(&camera.step_with(assets, *unknown(), unknown()));
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    each_rig(&mut Named);
    loop {
        cortex_m::asm::wfi();
    }
}
