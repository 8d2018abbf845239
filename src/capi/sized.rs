//! Structs that carry their size and kind, so that they can grow.

use core::marker::PhantomData;

use super::argument::{Argument, Place, check_pointer};
use super::declare::{constants, structs};
use super::fault::{ERROR_KIND, ERROR_VALUE, Outcome, require};
use super::mirror::Mirror;

constants! {
    KINDS;
    FOLLOW = 1, AIM = 2, LEASH = 3, FIT = 4, ORBIT = 5, LOCK_ON = 6, DYNAMIC = 7, ANIMATED = 8,
    COMBAT = 9, EXTERNAL = 10, BOUNDS = 64, SHAKE = 65, COLLISION = 66,
    IMPULSE = 128, FIT_LIMITS = 129, CURVE = 130, KEYS = 131, ASSETS = 132, BATCH_IO = 133,
    CAMERA_INFO = 134, SINK = 135, CLIP_SPACE = 136, SETTINGS = 137, ZONE = 138, FRAME = 139,
    DIRECTED_INFO = 140, DISPLAY = 141, PLAYER = 142, TRACKING = 143,
}

structs! {
    STRUCTS;
    RawHeader { size: u32, kind: u32 }
}

impl RawHeader {
    pub const fn of<T>(kind: u32) -> Self {
        Self { size: size_of::<T>() as u32, kind }
    }
}

/// A C struct that starts with a [`RawHeader`], and has no padding.
pub trait Headed: Copy {
    const KIND: u32;

    fn defaults() -> Self;
}

/// Implements [`Headed`] for structs whose defaults are zero, but for the fields given.
macro_rules! headed {
    ($($raw:ident = $kind:ident { $($field:ident: $default:expr),* $(,)? })+) => {
        $(impl $crate::capi::sized::Headed for $raw {
            const KIND: u32 = $crate::capi::sized::$kind;

            #[allow(clippy::needless_update)]
            fn defaults() -> Self {
                let header = $crate::capi::sized::RawHeader::of::<Self>(Self::KIND);
                // SAFETY: any bits make a C form.
                Self { header, $($field: $default,)* ..unsafe { core::mem::zeroed() } }
            }
        })+
    };
}
pub(super) use headed;

/// A struct of any kind, of which only the header has been read.
#[derive(Clone, Copy)]
pub struct Config<'a> {
    pub header: RawHeader,
    start: *const RawHeader,
    name: &'static str,
    call: PhantomData<&'a ()>,
}

impl Argument for Config<'_> {
    type Raw = *const RawHeader;
    type Checked<'a> = Config<'a>;

    #[inline]
    unsafe fn checked<'a>(raw: &'a Self::Raw, name: &'static str) -> Outcome<Config<'a>> {
        check_pointer(*raw, name)?;
        // SAFETY: the pointer was checked.
        Ok(Config { header: unsafe { raw.read() }, start: *raw, name, call: PhantomData })
    }
}

impl Config<'_> {
    /// The size, if the header is that of a `T` from this version or an earlier one.
    #[inline]
    fn size<T: Headed>(self) -> Outcome<usize> {
        let size = self.header.size as usize;
        let kind = "of the kind that the call takes, from its `_default` function";
        require(self.header.kind == T::KIND, ERROR_KIND, self.name, kind)?;
        let known = (size_of::<RawHeader>()..=size_of::<T>()).contains(&size);
        let whole = size.is_multiple_of(align_of::<T>());
        let requirement = "of a size that this version of the library knows";
        require(known && whole, ERROR_VALUE, self.name, requirement).map(|()| size)
    }

    /// The struct, with the defaults past its size.
    #[inline]
    pub fn raw<T: Headed>(self) -> Outcome<T> {
        let (size, mut value) = (self.size::<T>()?, T::defaults());
        if size == size_of::<T>() {
            // SAFETY: the caller's struct has the size that it states, and any bits make a `T`.
            return Ok(unsafe { self.start.cast::<T>().read_unaligned() });
        }
        // SAFETY: as above, and `value` is larger.
        unsafe { self.start.cast::<u8>().copy_to((&raw mut value).cast(), size) };
        Ok(value)
    }

    pub fn read<T: Mirror<Raw: Headed>>(self) -> Outcome<T> {
        T::from_raw(self.raw()?, self.name)
    }
}

/// A pointer to a struct of one kind. The body gets it as `T`.
pub struct Grown<T>(PhantomData<T>);

impl<T: Argument<Raw: Headed>> Argument for Grown<T>
where
    T: for<'a> Argument<Checked<'a> = T>,
{
    type Raw = *const T::Raw;
    type Checked<'a> = T;

    #[inline]
    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<T> {
        check_pointer(*raw, name)?;
        // SAFETY: the struct starts with a header.
        let whole = unsafe { Config::checked(&raw.cast(), name)?.raw() }?;
        // SAFETY: the caller vouches for the pointers in it.
        unsafe { T::checked(&whole, name) }
    }
}

/// Implements [`Argument`] for a struct that holds pointers, from the checks of its fields. What
/// it borrows must not be kept after the call.
macro_rules! borrowed {
    ($name:ty, $raw:ident: $kind:ty => $body:block) => {
        impl $crate::capi::argument::Argument for $name {
            type Raw = $kind;
            type Checked<'a> = Self;

            #[inline]
            #[allow(unused_unsafe)]
            unsafe fn checked($raw: &$kind, _: &'static str) -> $crate::capi::fault::Outcome<Self> {
                // SAFETY: the caller vouches for each pointer in the struct, with its count.
                unsafe { $body }
            }
        }
    };
}
pub(super) use borrowed;

/// A struct to fill in, as far as its size goes.
pub struct Fill<T>(*mut T, usize);

impl<T: Headed> Argument for Fill<T> {
    type Raw = *mut T;
    type Checked<'a> = Self;

    unsafe fn checked(raw: &*mut T, name: &'static str) -> Outcome<Self> {
        check_pointer(*raw, name)?;
        // SAFETY: the struct starts with a header.
        let size = unsafe { Config::checked(&raw.cast_const().cast(), name)?.size::<T>() }?;
        Ok(Self(*raw, size))
    }
}

impl<T: Headed> Place<T> for Fill<T> {
    fn set(self, value: T) {
        const BODY: usize = size_of::<RawHeader>();
        let (from, to) = ((&raw const value).cast::<u8>(), self.0.cast::<u8>());
        // SAFETY: the checked size is from `BODY` to that of a `T`, and the caller's struct has it.
        unsafe { from.add(BODY).copy_to(to.add(BODY), self.1 - BODY) };
    }
}
