//! The panic handler of a freestanding library. Nothing should reach it.

#[panic_handler]
fn stop(_: &core::panic::PanicInfo<'_>) -> ! {
    trap()
}

// For a target that can unwind, `alloc` comes compiled with clean-up code that names these two,
// though nothing unwinds here. They are local to the library's one object, so the game keeps its own.
#[cfg(all(
    feature = "director",
    not(any(windows, target_vendor = "apple", target_family = "wasm", target_os = "none"))
))]
core::arch::global_asm!(".set _Unwind_Resume, {0}", ".set rust_eh_personality, {0}", sym trap);

fn trap() -> ! {
    loop {
        // SAFETY: an undefined instruction traps, and touches nothing.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        unsafe {
            core::arch::asm!("ud2", options(nomem, nostack));
        }
        // SAFETY: as above.
        #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
        unsafe {
            core::arch::asm!("udf #0", options(nomem, nostack));
        }
        core::hint::spin_loop();
    }
}
