//! What the programs share.

#![no_std]

mod arena;

use core::hint::black_box;
use core::ptr::NonNull;

pub use arena::ARENA;

/// A value that the compiler knows nothing about, so that it keeps the code for every value.
///
/// # Safety
///
/// The call must never run. It is for programs that are linked and not started.
pub unsafe fn unknown<'a, T>() -> &'a mut T {
    // SAFETY: the caller never runs this.
    unsafe { black_box(NonNull::dangling()).as_mut() }
}

/// Defines a panic handler that calls a function which does not exist, so that the link fails
/// unless the optimiser has shown that nothing panics.
#[macro_export]
macro_rules! forbid_panics {
    () => {
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            unsafe extern "C" {
                safe fn a_panic_is_reachable() -> !;
            }
            a_panic_is_reachable()
        }
    };
}
