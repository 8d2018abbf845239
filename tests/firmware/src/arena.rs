//! A fixed arena as the heap. It hands out each byte once.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::{Cell, UnsafeCell};

const BYTES: usize = 96 * 1024;

pub struct Arena {
    bytes: UnsafeCell<[u8; BYTES]>,
    used: Cell<usize>,
    calls: Cell<usize>,
}

// SAFETY: there is one core, and no interrupt is enabled.
unsafe impl Sync for Arena {}

#[global_allocator]
pub static ARENA: Arena =
    Arena { bytes: UnsafeCell::new([0; BYTES]), used: Cell::new(0), calls: Cell::new(0) };

impl Arena {
    /// The bytes that have been handed out.
    pub fn used(&self) -> usize {
        self.used.get()
    }

    /// How often it was asked for a block, or given one back.
    pub fn calls(&self) -> usize {
        self.calls.get()
    }
}

// SAFETY: each block is aligned, lies within the arena, and overlaps no earlier one.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.calls.set(self.calls() + 1);
        let base = self.bytes.get().cast::<u8>();
        let start =
            self.used() + ((base.addr() + self.used()).wrapping_neg() & (layout.align() - 1));
        let Some(end) = start.checked_add(layout.size()).filter(|&end| end <= BYTES) else {
            return core::ptr::null_mut();
        };
        self.used.set(end);
        base.wrapping_add(start)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {
        self.calls.set(self.calls() + 1);
    }
}
