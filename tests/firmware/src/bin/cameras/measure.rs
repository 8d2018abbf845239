//! Counts instructions and stack, under QEMU with `-icount shift=0`.

use core::hint::black_box;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use viewrig::lane::Record;
use viewrig::selftest::kit::{EachRig, FuzzRng, Hero, Seeded};
use viewrig::{Assets, Camera, Rig, Shot, Status};

/// An instruction takes 1 ns, and the timer runs at 25 MHz.
const INSTRUCTIONS_PER_TICK: u32 = 40;
const TIMER_MASK: u32 = 0xff_ffff;
const PAINT: u32 = 0xc5c5_c5c5;
const PAINTED_WORDS: usize = 32 * 1024;
const CONFIGS: u32 = 16;
const FRAMES: u32 = 30;

#[derive(defmt::Format)]
pub struct Cost {
    pub instructions: u32,
    pub stack_bytes: usize,
}

pub struct Meter(());

impl Meter {
    pub fn new(mut timer: SYST) -> Self {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TIMER_MASK);
        timer.clear_current();
        timer.enable_counter();
        Self(())
    }

    /// Runs `work` over a painted stack.
    #[inline(never)]
    pub fn cost<T>(&self, mut work: impl FnMut() -> T) -> (T, Cost) {
        let top = cortex_m::register::msp::read() as *mut u32;
        // SAFETY: nothing lives under the stack pointer, and no interrupt is enabled.
        let word = |depth: usize| unsafe { top.sub(depth) };
        for depth in 1..=PAINTED_WORDS {
            unsafe { word(depth).write_volatile(PAINT) };
        }
        let start = SYST::get_current();
        let answer = black_box(&mut work as &mut dyn FnMut() -> T)();
        let ticks = start.wrapping_sub(SYST::get_current()) & TIMER_MASK;
        let mut depth = PAINTED_WORDS;
        while depth > 0 && unsafe { word(depth).read_volatile() } == PAINT {
            depth -= 1;
        }
        defmt::assert!(depth < PAINTED_WORDS, "the stack went past the paint");
        (answer, Cost { instructions: ticks * INSTRUCTIONS_PER_TICK, stack_bytes: depth * 4 })
    }
}

impl EachRig for Meter {
    fn rig<R: Seeded>(&mut self) {
        let (mut total, mut most, mut stack) = (0, 0, 0);
        R::with_assets(&mut |assets| {
            for seed in 0..CONFIGS {
                let mut rng = FuzzRng::typical(seed);
                let mut camera = defmt::unwrap!(Camera::new(&R::config(&mut rng)));
                let mut hero = Hero::new(&mut rng);
                for frame in 0..=FRAMES {
                    let position = hero.advance(&mut rng);
                    let input = R::input(&mut rng, position);
                    let instructions = instructions(&camera, assets, &input);
                    let (_, cost) = self.cost(|| step(&mut camera, assets, &input));
                    // The first frame settles, which is no part of the mean.
                    total += if frame == 0 { 0 } else { instructions };
                    (most, stack) = (most.max(instructions), stack.max(cost.stack_bytes));
                }
            }
        });
        let (state, camera) = (R::State::<f32>::WORDS * 4, size_of::<Camera<R>>());
        let mean = total / (CONFIGS * FRAMES);
        defmt::println!("rig {=str} {} {} {} {} {}", R::NAME, state, camera, stack, mean, most);
    }
}

#[inline(never)]
fn step<R: Rig>(
    camera: &mut Camera<R>,
    assets: &dyn Assets,
    input: &R::Input<f32>,
) -> (Shot, Status) {
    camera.step_with(assets, black_box(1.0 / 60.0), input)
}

/// Steps as many copies as a tick has instructions, so that ticks count instructions of one step.
#[inline(never)]
fn instructions<R: Rig>(camera: &Camera<R>, assets: &dyn Assets, input: &R::Input<f32>) -> u32 {
    let mut copies = [*camera; INSTRUCTIONS_PER_TICK as usize];
    let copies = black_box(&mut copies);
    let start = SYST::get_current();
    for copy in copies {
        black_box(&step(copy, assets, input));
    }
    start.wrapping_sub(SYST::get_current()) & TIMER_MASK
}
