//! Structs that carry their size and kind, so that they can grow.

use core::marker::PhantomData;

use super::argument::{Argument, Destination, check_pointer};
use super::declare::{constants, structs};
use super::fault::{ERROR_KIND, ERROR_VALUE, Outcome, require};
use super::game_axes::GameAxes;
use crate::convert::Conversion;

constants! {
    KINDS;
    SIGHT = 224, LOOK = 225,
    IMPULSE = 128, FIT_LIMITS = 129, CURVE = 130, KEYS = 131, ASSETS = 132, BATCH_IO = 133,
    CAMERA_INFO = 134, SINK = 135, CLIP_SPACE = 136, SETTINGS = 137, ZONE = 138, FRAME = 139,
    DIRECTED_INFO = 140, DISPLAY = 141, PLAYER = 142, TRACKING = 143, RULE = 144,
    ARCHIVE = 145, PHYSICS = 160, ALLOCATOR = 192,
    CLEAR_SHOT = 208,
    SPLIT_LIMITS = 176,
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
    /// Takes it to other axes, if it is `Spatial`.
    fn convert(&mut self, how: &Conversion);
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

            fn convert(&mut self, how: &$crate::convert::Conversion) {
                #[allow(unused_imports)]
                use $crate::convert::Plain;
                <$crate::convert::IfSpatial<$raw>>::convert(self, how);
            }
        })+
    };
}
pub(super) use headed;

/// A struct of any kind, of which only the header has been read.
#[derive(Clone, Copy)]
pub struct AnyStruct<'a> {
    pub header: RawHeader,
    pub axes: GameAxes,
    start: *const RawHeader,
    name: &'static str,
    call: PhantomData<&'a ()>,
}

impl Argument for AnyStruct<'_> {
    type Raw = *const RawHeader;
    type Checked<'a> = AnyStruct<'a>;

    #[inline]
    unsafe fn checked<'a>(raw: &'a Self::Raw, name: &'static str) -> Outcome<AnyStruct<'a>> {
        check_pointer(*raw, name)?;
        // SAFETY: the pointer was checked.
        Ok(AnyStruct {
            header: unsafe { raw.read() },
            axes: GameAxes::NATIVE,
            start: *raw,
            name,
            call: PhantomData,
        })
    }

    #[inline]
    fn in_axes(any: &mut AnyStruct<'_>, axes: &GameAxes) {
        any.axes = *axes;
    }
}

impl AnyStruct<'_> {
    /// The words after the header, if it is of this kind, and of this version or an earlier one.
    #[inline]
    pub fn body(self, kind: u32, full: usize, align: usize) -> Outcome<(*const u32, usize)> {
        let size = self.header.size as usize;
        let requirement = "of the kind that the call takes, from its `_default` function";
        require(self.header.kind == kind, ERROR_KIND, self.name, requirement)?;
        let known = (size_of::<RawHeader>()..=full).contains(&size) && size.is_multiple_of(align);
        require(known, ERROR_VALUE, self.name, "of a size that this version of the library knows")?;
        Ok((self.start.wrapping_add(1).cast(), (size - size_of::<RawHeader>()) / 4))
    }
}

/// The bytes of the `T` at `raw`, by its header.
///
/// # Safety
///
/// As for [`Argument::checked`].
#[inline]
unsafe fn size_at<T: Headed>(raw: *const T, name: &'static str) -> Outcome<usize> {
    check_pointer(raw, name)?;
    let header = raw.cast();
    // SAFETY: the struct starts with a header.
    let any = unsafe { AnyStruct::checked(&header, name) }?;
    any.body(T::KIND, size_of::<T>(), align_of::<T>()).map(|_| any.header.size as usize)
}

/// A struct that a call reads, with what it points to.
pub trait Lends: Headed {
    /// What a function's body gets. It lives no longer than the call.
    type View<'a>;

    /// # Safety
    ///
    /// Each pointer in the struct is null, misaligned, or good with its count for `'a`.
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>>;

    /// The same, for a struct that points to values in a game's axes.
    ///
    /// # Safety
    ///
    /// The contract is the same.
    #[inline]
    unsafe fn view_in<'a>(self, _: &GameAxes) -> Outcome<Self::View<'a>> {
        // SAFETY: the contract is the same.
        unsafe { self.view() }
    }
}

/// A pointer to a struct of one kind, which gets the defaults past its size.
pub struct Grown<T>(PhantomData<T>);

impl<T: Lends> Argument for Grown<T> {
    type Raw = *const T;
    type Checked<'a> = T::View<'a>;

    #[inline]
    unsafe fn checked<'a>(raw: &'a *const T, name: &'static str) -> Outcome<T::View<'a>> {
        // SAFETY: the contract is the same.
        unsafe { Self::checked_in(raw, name, &GameAxes::NATIVE) }
    }

    #[inline]
    unsafe fn checked_in<'a>(
        raw: &'a *const T,
        name: &'static str,
        axes: &GameAxes,
    ) -> Outcome<T::View<'a>> {
        // SAFETY: the struct has the size that it states, which is at most that of a `T`. Any bits
        // make a `T`, and the caller vouches for the pointers in it.
        unsafe {
            let (size, mut value) = (size_at(*raw, name)?, T::defaults());
            if size == size_of::<T>() {
                value = raw.read();
            } else {
                axes.back().iter().for_each(|how| value.convert(how));
                raw.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), size);
            }
            axes.how().iter().for_each(|how| value.convert(how));
            value.view_in(axes)
        }
    }
}

/// A struct to fill in, as far as its size goes.
pub struct Fill<T>(*mut T, usize, GameAxes);

impl<T: Headed> Argument for Fill<T> {
    type Raw = *mut T;
    type Checked<'a> = Self;

    unsafe fn checked(raw: &*mut T, name: &'static str) -> Outcome<Self> {
        // SAFETY: the contract is the same.
        Ok(Self(*raw, unsafe { size_at(*raw, name) }?, GameAxes::NATIVE))
    }

    fn in_axes(place: &mut Self, axes: &GameAxes) {
        place.2 = *axes;
    }
}

impl<T: Headed> Destination<T> for Fill<T> {
    fn set(self, mut value: T) {
        self.2.back().iter().for_each(|how| value.convert(how));
        const BODY: usize = size_of::<RawHeader>();
        let (from, to) = ((&raw const value).cast::<u8>(), self.0.cast::<u8>());
        // SAFETY: the checked size is from `BODY` to that of a `T`, and the caller's struct has it.
        unsafe { from.add(BODY).copy_to_nonoverlapping(to.add(BODY), self.1 - BODY) };
    }
}
