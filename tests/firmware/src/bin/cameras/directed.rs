//! A director with zones and blends, in the arena.

use viewrig::director::Frame;
use viewrig::selftest::kit::level;
use viewrig::vec3;
use viewrig_firmware::ARENA;

use crate::measure::Meter;

/// Walks through every zone, rewinding on each frame, with no call to the allocator.
pub fn walk(meter: &Meter) {
    let mut director = defmt::unwrap!(level().ok());
    director.set_terse_errors(true);
    let (bytes, calls) = (ARENA.used(), ARENA.calls());
    let mut saved = [0; 8192];
    let (mut blends, mut instructions, mut stack) = (0, 0, 0);
    for frame in 0..300_u16 {
        let frame = Frame::new(1.0 / 60.0, vec3(f32::from(frame) * 0.09, 1.5, 0.0));
        defmt::assert!(director.submit("nobody", None).is_err());
        defmt::unwrap!(director.save(&mut saved));
        let first = director.step_swept(&frame, |_| Some(4.0));
        defmt::unwrap!(director.restore(&saved));
        let (again, cost) = meter.cost(|| director.step_swept(&frame, |_| Some(4.0)));
        defmt::assert_eq!(first, again);
        defmt::assert!(!again.1.has_fault());
        blends += usize::from(director.live().count() > 1);
        (instructions, stack) = (instructions.max(cost.instructions), stack.max(cost.stack_bytes));
    }
    defmt::assert!(blends > 30, "the rooms' cameras blend");
    defmt::assert!(director.live().map(|camera| camera.name()).eq(["tower"]));
    defmt::assert_eq!(ARENA.calls(), calls, "a frame called the allocator");
    defmt::println!(
        "director: {} bytes of arena, {} of stack, {} instructions at most",
        bytes,
        stack,
        instructions
    );
}
