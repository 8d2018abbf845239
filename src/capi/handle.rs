//! Objects that C holds by pointer.

use core::alloc::Layout;
use core::ffi::c_void;
use core::marker::PhantomData;

use super::argument::{Argument, check_address, check_pointer};
use super::declare::structs;
use super::fault::{ERROR_HANDLE, ERROR_VALUE, Fault, Outcome, at_least, require};
use super::mirror::plain;
use crate::snapshot::frame::tag;

structs! {
    STRUCTS;
    RawMemory { size: usize, align: usize }
}

plain!(RawMemory);

impl From<Layout> for RawMemory {
    fn from(layout: Layout) -> Self {
        let layout = layout.pad_to_align();
        Self { size: layout.size(), align: layout.align() }
    }
}

/// What every object starts with.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Head {
    mark: u32,
    pub kind: u32,
}

#[repr(C)]
pub struct Instance<T> {
    pub head: Head,
    pub body: T,
}

/// The opaque C type of an object.
pub trait Object: Sized {
    const NAME: &'static str;
    /// Whether a copy of its bytes is an object too.
    const MOVABLE: bool = false;
    type Body: ?Sized + 'static;

    /// Where the body is in an object of this kind. It reads nothing.
    fn body(object: *mut Self, kind: u32) -> Outcome<*mut Self::Body>;

    /// An object that points into itself has its address in its mark, so a copy is refused.
    #[inline]
    fn mark(object: *const Self) -> u32 {
        let address = if Self::MOVABLE { 0 } else { object.addr() as u64 };
        (const { tag(Self::NAME) }) ^ address as u32 ^ (address >> 32) as u32
    }

    /// Makes an object at `memory`.
    ///
    /// # Safety
    ///
    /// `memory` can hold a `Instance<T>`, and [`body`](Self::body) finds a `T` in it for this kind.
    unsafe fn place<T>(memory: *mut c_void, kind: u32, body: T) -> Handle<Self> {
        let head = Head { mark: Self::mark(memory.cast()), kind };
        // SAFETY: the caller says that it fits.
        unsafe { memory.cast::<Instance<T>>().write(Instance { head, body }) };
        Handle(memory.cast())
    }
}

#[inline]
pub fn body_of<T>(object: *mut impl Object) -> *mut T {
    object.wrapping_byte_add(core::mem::offset_of!(Instance<T>, body)).cast()
}

/// Declares the opaque types of objects that have one type of body.
macro_rules! objects {
    ($($raw:ident: $body:ty),+) => {
        $crate::capi::handle::objects! { @movable false; $($raw: $body),+ }
    };
    (@movable $movable:literal; $($raw:ident: $body:ty),+) => {
        $(
            #[repr(C)]
            pub struct $raw([u8; 0]);

            impl $crate::capi::handle::Object for $raw {
                const NAME: &'static str = stringify!($raw);
                const MOVABLE: bool = $movable;
                type Body = $body;

                fn body(object: *mut Self, _: u32) -> $crate::capi::fault::Outcome<*mut $body> {
                    Ok($crate::capi::handle::body_of(object))
                }
            }
        )+
    };
}
pub(super) use objects;

/// Declares the opaque types of objects that hold no pointer, so that a copy of one is one too.
macro_rules! values {
    ($($raw:ident: $body:ty),+) => {
        $crate::capi::handle::objects! { @movable true; $($raw: $body),+ }
    };
}
pub(super) use values;

/// What an object with one type of body needs.
pub fn memory_of<O: Object<Body: Sized>>() -> RawMemory {
    Layout::new::<Instance<O::Body>>().into()
}

/// Makes an object with one type of body in the caller's memory.
///
/// # Safety
///
/// Unless it is null or misaligned, `memory` has `size` bytes.
pub unsafe fn init<O: Object<Body: Sized>>(
    memory: *mut c_void,
    size: usize,
    body: O::Body,
) -> Outcome<Handle<O>> {
    check_memory(memory, size, Layout::new::<Instance<O::Body>>())?;
    // SAFETY: the memory was checked for this very type.
    Ok(unsafe { O::place(memory, 0, body) })
}

/// The layout of an object that `count` items follow, and the offset of the first.
pub fn with_tail<T, Item>(count: usize, name: &'static str) -> Outcome<(Layout, usize)> {
    let layout =
        Layout::array::<Item>(count).and_then(|tail| Layout::new::<Instance<T>>().extend(tail));
    layout.map_err(|_| Fault::Argument(ERROR_VALUE, name, "small enough to fit in memory"))
}

/// Refuses memory that cannot hold an object.
pub fn check_memory(memory: *mut c_void, size: usize, layout: Layout) -> Outcome {
    check_address(memory.addr(), layout.align(), "memory")?;
    at_least(size, RawMemory::from(layout).size, "memory", "bytes")
}

/// A new object, on its way to the caller.
pub struct Handle<O>(*mut O);

impl<O> super::mirror::Mirror for Handle<O> {
    type Raw = *mut O;

    fn from_raw(raw: *mut O, _: &'static str) -> Outcome<Self> {
        Ok(Self(raw))
    }

    fn to_raw(self) -> *mut O {
        self.0
    }
}

/// # Safety
///
/// Unless it is null or misaligned, a [`Head`] can be read at `object`.
#[inline]
pub unsafe fn open<O: Object>(object: *const O, name: &'static str) -> Outcome<*mut O::Body> {
    check_pointer(object.cast::<Head>(), name)?;
    // SAFETY: the pointer was checked.
    let head = unsafe { object.cast::<Head>().read() };
    let requirement = "a live object of its type, at the address where it was made";
    require(head.mark == O::mark(object), ERROR_HANDLE, name, requirement)?;
    O::body(object.cast_mut(), head.kind)
}

/// An object to look at.
pub struct Ref<O>(PhantomData<O>);

impl<O: Object> Argument for Ref<O> {
    type Raw = *const O;
    type Checked<'a> = &'a O::Body;

    #[inline]
    unsafe fn checked<'a>(raw: &'a *const O, name: &'static str) -> Outcome<&'a O::Body> {
        // SAFETY: the mark shows that `place` made it, and no other call is changing it.
        unsafe { Ok(&*open(*raw, name)?) }
    }
}

/// An object to change.
pub struct Mut<O>(PhantomData<O>);

impl<O: Object> Argument for Mut<O> {
    type Raw = *mut O;
    type Checked<'a> = &'a mut O::Body;

    #[inline]
    unsafe fn checked<'a>(raw: &'a *mut O, name: &'static str) -> Outcome<&'a mut O::Body> {
        // SAFETY: the mark shows that `place` made it, and no other call is using it.
        unsafe { Ok(&mut *open(*raw, name)?) }
    }
}

#[cfg(feature = "director")]
pub use heap::{New, Owned};

#[cfg(feature = "director")]
mod heap {
    use alloc::boxed::Box;
    use core::alloc::Layout;
    use core::mem::MaybeUninit;

    use super::{Argument, Fault, Handle, Head, Instance, Object, Outcome, PhantomData, open};
    use crate::capi::argument::{Destination, Out};
    use crate::capi::fault::ERROR_MEMORY;

    /// Where a new object goes, with its memory. That is the first that a call asks for, so an
    /// allocator that is missing or used up gives an error.
    pub struct New<O: Object<Body: Sized>>(Out<Handle<O>>, Box<MaybeUninit<Instance<O::Body>>>);

    impl<O: Object<Body: Sized>> Argument for New<O> {
        type Raw = *mut *mut O;
        type Checked<'a> = Self;

        unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<Self> {
            let requirement = "given memory: call `viewrig_set_allocator`, with room left";
            // SAFETY: the caller vouches for the pointer. The layout has a head, so it is not
            // empty, and it is that of the box.
            unsafe {
                let place = Out::checked(raw, name)?;
                let memory = alloc::alloc::alloc(Layout::new::<Instance<O::Body>>());
                if memory.is_null() {
                    return Err(Fault::Argument(ERROR_MEMORY, name, requirement));
                }
                Ok(Self(place, Box::from_raw(memory.cast())))
            }
        }
    }

    impl<O: Object<Body: Sized>> Destination<O::Body> for New<O> {
        fn set(self, body: O::Body) {
            // SAFETY: the memory was allocated for this very type.
            self.0.set(unsafe { O::place(Box::into_raw(self.1).cast(), 0, body) });
        }
    }

    /// An object that [`New`] made, which the caller gives up.
    pub struct Owned<O>(PhantomData<O>);

    impl<O: Object<Body: Sized>> Argument for Owned<O> {
        type Raw = *mut O;
        type Checked<'a> = Box<Instance<O::Body>>;

        unsafe fn checked<'a>(raw: &'a *mut O, name: &'static str) -> Outcome<Self::Checked<'a>> {
            // SAFETY: the mark shows that `New` made it. Clearing the mark is volatile, as a
            // plain write just before the memory is freed would be left out.
            unsafe {
                open(*raw, name)?;
                raw.cast::<Head>().write_volatile(Head { mark: 0, kind: 0 });
                Ok(Box::from_raw(raw.cast()))
            }
        }
    }
}
