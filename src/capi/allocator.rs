//! The engine's allocator.
//!
//! Rust has one allocator for a whole program. So the library takes the engine's only where it is
//! the whole program: with its own panic handler, or with `--cfg viewrig_library`, as CMake builds it.

use core::ffi::c_void;

use super::argument::Maybe;
use super::declare::{calls, structs};
use super::fault::{ERROR_NULL, Outcome, require};
use super::sized::{Grown, Lends, RawHeader, headed};

structs! {
    STRUCTS;
    RawAllocator {
        header: RawHeader,
        user: *mut c_void,
        allocate: Option<unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void>,
        release: Option<unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize)>,
    }
}

headed! { RawAllocator = ALLOCATOR {} }

impl Lends for RawAllocator {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        require(self.allocate.is_some(), ERROR_NULL, "allocate", "a function").map(|()| self)
    }
}

calls! {
    CALLS;
    fn viewrig_set_allocator(allocator: Maybe<Grown<RawAllocator>>) {
        // SAFETY: the header asks that no other call is running.
        unsafe { global::set(allocator) }?;
    }
}

#[cfg(not(any(viewrig_library, all(feature = "panic-handler", not(any(feature = "std", test))))))]
mod global {
    use super::{Outcome, RawAllocator};
    use crate::capi::fault::{ERROR_KIND, require};

    pub unsafe fn set(allocator: Option<RawAllocator>) -> Outcome {
        let requirement = "null, as this build of the library takes its Rust program's allocator";
        require(allocator.is_none(), ERROR_KIND, "allocator", requirement)
    }
}

#[cfg(any(viewrig_library, all(feature = "panic-handler", not(any(feature = "std", test)))))]
mod global {
    use core::alloc::{GlobalAlloc, Layout};
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::{Outcome, RawAllocator};
    use crate::capi::fault::{ERROR_VALUE, require};

    static mut ENGINE: Option<RawAllocator> = None;
    /// How many blocks are out. Each must go back to the allocator that gave it.
    static BLOCKS: AtomicUsize = AtomicUsize::new(0);

    /// # Safety
    ///
    /// No other call is running.
    pub unsafe fn set(allocator: Option<RawAllocator>) -> Outcome {
        let requirement = "set while no director, multi-view or scene exists";
        require(BLOCKS.load(Relaxed) == 0, ERROR_VALUE, "allocator", requirement)?;
        // SAFETY: nothing else is reading it.
        unsafe { ENGINE = allocator };
        Ok(())
    }

    struct Engine;

    #[global_allocator]
    static GLOBAL: Engine = Engine;

    // SAFETY: the header asks the same of the engine's functions as this trait does, and they
    // change only while no block is out.
    unsafe impl GlobalAlloc for Engine {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as above.
            let block = unsafe {
                match ENGINE {
                    Some(RawAllocator { user, allocate: Some(allocate), .. }) => {
                        allocate(user, layout.size(), layout.align()).cast()
                    }
                    #[cfg(feature = "std")]
                    _ => std::alloc::System.alloc(layout),
                    #[cfg(not(feature = "std"))]
                    _ => core::ptr::null_mut::<u8>(),
                }
            };
            BLOCKS.fetch_add((!block.is_null()).into(), Relaxed);
            block
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            BLOCKS.fetch_sub(1, Relaxed);
            // SAFETY: as above.
            unsafe {
                match ENGINE {
                    Some(RawAllocator { user, release: Some(release), .. }) => {
                        release(user, block.cast(), layout.size(), layout.align());
                    }
                    #[cfg(feature = "std")]
                    None => std::alloc::System.dealloc(block, layout),
                    _ => {}
                }
            }
        }
    }
}
