//! Arrays with a count and a stride, read and written in place.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::ops::Range;

use super::argument::{Argument, Nullable, check_address, span};
use super::declare::structs;
use super::fault::{ERROR_ALIGNMENT, Outcome, at_least, require};
use super::game_axes::GameAxes;
use super::mirror::Mirror;

structs! {
    STRUCTS;
    RawArray { data: *const c_void, count: usize, stride: usize }
    RawArrayMut { data: *mut c_void, count: usize, stride: usize }
}

impl RawArrayMut {
    pub const fn shared(self) -> RawArray {
        RawArray { data: self.data, count: self.count, stride: self.stride }
    }
}

impl Nullable for RawArrayMut {
    fn is_absent(self) -> bool {
        self.data.is_null() && self.count == 0
    }
}

/// An array whose pointer and stride suit its items. No reference to an item is ever made, so
/// arrays may overlap, and what lies between items belongs to the engine.
#[derive(Clone, Copy)]
pub struct Strided {
    data: *mut u8,
    stride: usize,
    pub count: usize,
    name: &'static str,
}

impl Strided {
    #[inline]
    pub fn new(raw: RawArray, size: usize, align: usize, name: &'static str) -> Outcome<Self> {
        let stride = if raw.stride == 0 { size } else { raw.stride };
        if raw.count > 0 {
            check_address(raw.data.addr(), align, name)?;
            let requirement = "given a stride that keeps its items aligned";
            require(stride & (align - 1) == 0, ERROR_ALIGNMENT, name, requirement)?;
            at_least(stride, size, name, "bytes of stride")?;
            span(raw.count, stride, name)?;
        }
        Ok(Self { data: raw.data.cast_mut().cast(), stride, count: raw.count, name })
    }

    #[inline]
    pub fn holding(self, count: usize) -> Outcome<Self> {
        at_least(self.count, count, self.name, "items").map(|()| self)
    }

    /// The items of `slots`, of an array that may be absent.
    pub fn cut(array: Option<Self>, slots: &Range<usize>) -> Outcome<Option<Self>> {
        array.map(|array| Ok(array.holding(slots.end)?.from(slots.start))).transpose()
    }

    /// The array from an index on.
    #[inline(always)]
    pub fn from(self, index: usize) -> Self {
        Self { data: self.at(index), count: self.count.saturating_sub(index), ..self }
    }

    /// Where an item is, if the index is under the count.
    #[inline(always)]
    pub fn at<T>(self, index: usize) -> *mut T {
        self.data.wrapping_add(index.wrapping_mul(self.stride)).cast()
    }
}

/// The lanes in use. Unlike `len`, this folds to a constant for a whole block.
#[inline(always)]
pub fn lanes(slots: &Range<usize>) -> usize {
    slots.end.wrapping_sub(slots.start)
}

/// An array to read.
pub struct Items<T>(pub Strided, GameAxes, PhantomData<T>);

impl<T: Mirror> Argument for Items<T> {
    type Raw = RawArray;
    type Checked<'a> = Self;

    #[inline]
    unsafe fn checked(raw: &RawArray, name: &'static str) -> Outcome<Self> {
        Ok(Self(
            Strided::new(*raw, size_of::<T::Raw>(), align_of::<T::Raw>(), name)?,
            GameAxes::NATIVE,
            PhantomData,
        ))
    }

    #[inline]
    fn in_axes(items: &mut Self, axes: &GameAxes) {
        items.1 = *axes;
    }
}

impl<T: Mirror> Items<T> {
    pub fn iter(&self) -> impl Iterator<Item = Outcome<T>> {
        // SAFETY: the array was checked for this type, and the index is under its count.
        (0..self.0.count).map(|index| T::import(unsafe { *self.0.at(index) }, self.0.name, &self.1))
    }

    /// Writes an answer for each item. Reading a `T` must not be able to fail.
    #[inline(always)]
    pub fn answer<U: Mirror>(&self, to: &ItemsMut<U>, answer: impl Fn(T) -> U) -> Outcome {
        let (from, places) = (self.0, to.0.holding(self.0.count)?);
        for index in 0..from.count {
            // SAFETY: both arrays were checked for their types, and both hold this index.
            unsafe {
                let item = T::import(from.at::<T::Raw>(index).read(), from.name, &self.1)?;
                places.at::<U::Raw>(index).write(answer(item).export(&to.1));
            }
        }
        Ok(())
    }
}

/// An array to write.
pub struct ItemsMut<T>(pub Strided, GameAxes, PhantomData<T>);

impl<T: Mirror> Argument for ItemsMut<T> {
    type Raw = RawArrayMut;
    type Checked<'a> = Self;

    #[inline]
    unsafe fn checked(raw: &RawArrayMut, name: &'static str) -> Outcome<Self> {
        // SAFETY: the contract is the same.
        Ok(Self(
            unsafe { Items::<T>::checked(&raw.shared(), name) }?.0,
            GameAxes::NATIVE,
            PhantomData,
        ))
    }

    #[inline]
    fn in_axes(items: &mut Self, axes: &GameAxes) {
        items.1 = *axes;
    }
}

impl<T: Mirror> ItemsMut<T> {
    /// Writes `count` values, or none if they do not fit.
    pub fn fill(&self, count: usize, values: impl Iterator<Item = T>) -> Outcome {
        let array = self.0.holding(count)?;
        for (index, value) in (0..count).zip(values) {
            // SAFETY: the array was checked for this type, and the index is under its count.
            unsafe { array.at::<T::Raw>(index).write(value.export(&self.1)) };
        }
        Ok(())
    }
}
