//! Arguments as C passes them, and their checks.

use core::marker::PhantomData;

use super::fault::{ERROR_ALIGNMENT, ERROR_NULL, ERROR_VALUE, Outcome, require};
use super::game_axes::GameAxes;
use super::mirror::Mirror;

pub trait Argument {
    type Raw: Copy;
    /// What a function's body gets. It lives no longer than the call.
    type Checked<'a>;

    /// # Safety
    ///
    /// Each pointer in `raw` is null, misaligned, or good for what the header says of it. Nothing
    /// else touches what it points to while the result lives, unless the header allows that.
    unsafe fn checked<'a>(raw: &'a Self::Raw, name: &'static str) -> Outcome<Self::Checked<'a>>;

    /// The name that this argument gives, for a message.
    ///
    /// # Safety
    ///
    /// As for [`checked`](Self::checked).
    #[inline]
    unsafe fn subject(_: &Self::Raw) -> Option<&str> {
        None
    }

    /// As [`checked`](Self::checked), for a call in a game's axes.
    ///
    /// # Safety
    ///
    /// The contract is the same.
    #[inline]
    unsafe fn checked_in<'a>(
        raw: &'a Self::Raw,
        name: &'static str,
        axes: &GameAxes,
    ) -> Outcome<Self::Checked<'a>> {
        // SAFETY: the contract is the same.
        let mut checked = unsafe { Self::checked(raw, name) }?;
        Self::in_axes(&mut checked, axes);
        Ok(checked)
    }

    /// Makes a checked argument one of a call in a game's axes.
    #[inline]
    fn in_axes(_: &mut Self::Checked<'_>, _: &GameAxes) {}
}

impl<T: Mirror> Argument for T {
    type Raw = T::Raw;
    type Checked<'a> = T;

    #[inline]
    unsafe fn checked(raw: &T::Raw, name: &'static str) -> Outcome<T> {
        T::from_raw(*raw, name)
    }

    #[inline]
    fn in_axes(value: &mut T, axes: &GameAxes) {
        axes.how().iter().for_each(|how| value.convert(how));
    }
}

/// Refuses an address that is null, or no multiple of `align`, which is a power of two.
#[inline]
pub fn check_address(address: usize, align: usize, name: &'static str) -> Outcome {
    require(address != 0, ERROR_NULL, name, "a pointer that is not null")?;
    require(address & (align - 1) == 0, ERROR_ALIGNMENT, name, "aligned for its type")
}

#[inline]
pub fn check_pointer<T>(pointer: *const T, name: &'static str) -> Outcome {
    check_address(pointer.addr(), align_of::<T>(), name)
}

/// The bytes that `count` items take, `stride` bytes apart.
#[inline]
pub fn span(count: usize, stride: usize, name: &'static str) -> Outcome<usize> {
    let bytes = count.saturating_mul(stride);
    require(isize::try_from(bytes).is_ok(), ERROR_VALUE, name, "small enough to fit in memory")?;
    Ok(bytes)
}

/// # Safety
///
/// Unless it is null or misaligned, `data` points to `count` items that stay as they are for `'a`.
pub unsafe fn slice<'a, T>(data: *const T, count: usize, name: &'static str) -> Outcome<&'a [T]> {
    if span(count, size_of::<T>(), name)? == 0 {
        return Ok(&[]);
    }
    check_pointer(data, name)?;
    // SAFETY: the pointer and the size were checked, and the caller vouches for the rest.
    Ok(unsafe { core::slice::from_raw_parts(data, count) })
}

/// # Safety
///
/// As for [`slice`], and nothing else touches the items for `'a`.
pub unsafe fn slice_mut<'a, T>(
    data: *mut T,
    count: usize,
    name: &'static str,
) -> Outcome<&'a mut [T]> {
    if span(count, size_of::<T>(), name)? == 0 {
        return Ok(&mut []);
    }
    check_pointer(data, name)?;
    // SAFETY: the pointer and the size were checked, and the caller vouches for the rest.
    Ok(unsafe { core::slice::from_raw_parts_mut(data, count) })
}

/// A pointer that means nothing without another argument, and is left to the body.
pub struct Unchecked<P>(PhantomData<P>);

impl<P: Copy> Argument for Unchecked<P> {
    type Raw = P;
    type Checked<'a> = P;

    #[inline]
    unsafe fn checked(raw: &P, _: &'static str) -> Outcome<P> {
        Ok(*raw)
    }
}

/// A pointer to a value, which is copied at once. An output may therefore lie over it.
pub struct In<T>(PhantomData<T>);

impl<T: Mirror> Argument for In<T> {
    type Raw = *const T::Raw;
    type Checked<'a> = T;

    #[inline]
    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<T> {
        check_pointer(*raw, name)?;
        // SAFETY: the pointer was checked, and any bits make a `Raw`.
        T::from_raw(unsafe { raw.read() }, name)
    }

    #[inline]
    fn in_axes(value: &mut T, axes: &GameAxes) {
        T::in_axes(value, axes);
    }
}

/// Where a result goes.
pub struct Out<T: Mirror>(*mut T::Raw, GameAxes);

impl<T: Mirror> Argument for Out<T> {
    type Raw = *mut T::Raw;
    type Checked<'a> = Self;

    #[inline]
    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<Self> {
        check_pointer(*raw, name).map(|()| Self(*raw, GameAxes::NATIVE))
    }

    #[inline]
    fn in_axes(place: &mut Self, axes: &GameAxes) {
        place.1 = *axes;
    }
}

/// A value to improve on: the body gets it, and where to put the better one.
pub struct InOut<T>(PhantomData<T>);

impl<T: Mirror> Argument for InOut<T> {
    type Raw = *mut T::Raw;
    type Checked<'a> = (T, Out<T>);

    #[inline]
    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<(T, Out<T>)> {
        // SAFETY: the caller vouches for the pointer, which this checks.
        Ok((unsafe { In::<T>::checked(&raw.cast_const(), name) }?, Out(*raw, GameAxes::NATIVE)))
    }

    #[inline]
    fn in_axes((value, place): &mut (T, Out<T>), axes: &GameAxes) {
        T::in_axes(value, axes);
        place.1 = *axes;
    }
}

/// A result that the caller may not want.
pub trait Destination<T> {
    fn set(self, value: T);
}

impl<T: Mirror> Destination<T> for Out<T> {
    #[inline]
    fn set(self, value: T) {
        // SAFETY: only a checked argument makes an `Out`.
        unsafe { self.0.write(value.export(&self.1)) };
    }
}

impl<T, P: Destination<T>> Destination<T> for Option<P> {
    #[inline]
    fn set(self, value: T) {
        if let Some(place) = self {
            place.set(value);
        }
    }
}

/// An argument that may be null.
pub struct Maybe<A>(PhantomData<A>);

pub trait Nullable: Copy {
    fn is_absent(self) -> bool;
}

impl<T> Nullable for *const T {
    fn is_absent(self) -> bool {
        self.is_null()
    }
}

impl<T> Nullable for *mut T {
    fn is_absent(self) -> bool {
        self.is_null()
    }
}

impl<A: Argument<Raw: Nullable>> Argument for Maybe<A> {
    type Raw = A::Raw;
    type Checked<'a> = Option<A::Checked<'a>>;

    #[inline]
    unsafe fn checked<'a>(raw: &'a A::Raw, name: &'static str) -> Outcome<Self::Checked<'a>> {
        // SAFETY: the contract is the same.
        (!raw.is_absent()).then(|| unsafe { A::checked(raw, name) }).transpose()
    }

    unsafe fn subject(raw: &A::Raw) -> Option<&str> {
        // SAFETY: the contract is the same.
        unsafe { A::subject(raw) }
    }

    #[inline]
    unsafe fn checked_in<'a>(
        raw: &'a A::Raw,
        name: &'static str,
        axes: &GameAxes,
    ) -> Outcome<Self::Checked<'a>> {
        // SAFETY: the contract is the same.
        (!raw.is_absent()).then(|| unsafe { A::checked_in(raw, name, axes) }).transpose()
    }
}

/// UTF-8 that ends with a NUL.
#[cfg(feature = "director")]
pub struct Text;

#[cfg(feature = "director")]
impl Argument for Text {
    type Raw = *const core::ffi::c_char;
    type Checked<'a> = &'a str;

    unsafe fn checked<'a>(raw: &'a Self::Raw, name: &'static str) -> Outcome<&'a str> {
        check_pointer(*raw, name)?;
        // SAFETY: it is not null, and the header asks for a string that ends with a NUL.
        let text = unsafe { core::ffi::CStr::from_ptr(*raw) }.to_str();
        text.map_err(|_| super::fault::Fault::Argument(ERROR_VALUE, name, "UTF-8"))
    }

    unsafe fn subject(raw: &Self::Raw) -> Option<&str> {
        // SAFETY: the contract is the same.
        unsafe { Self::checked(raw, "") }.ok()
    }
}
