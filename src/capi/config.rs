//! Configs as C has them: a header, then each field's C form in the order of the description.

use core::marker::PhantomData;

use super::argument::{Argument, Destination};
use super::fault::Outcome;
use super::game_axes::GameAxes;
use super::mirror::Mirror;
use super::sized::{self, AnyStruct, RawHeader};
use crate::catalog::each;
use crate::config::{Erase, Fields};
use crate::convert::Spatial;
use crate::effect::Impulse;

/// A field whose C form is whole words. Either list of words may end within it.
pub trait AnyField {
    fn words(&self) -> usize;
    fn read(&mut self, given: &[u32], name: &'static str) -> Outcome;
    fn write(&self, places: &mut [u32]);
    /// Its C form by its Rust name, and its constants.
    #[cfg(test)]
    #[allow(dead_code, reason = "the header's test needs other features too")]
    fn declaration(&self) -> (&'static str, super::mirror::Constants);
}

impl<T: Mirror + Copy> AnyField for T {
    fn words(&self) -> usize {
        const { assert!(align_of::<T::Raw>() == 4) };
        size_of::<T::Raw>() / 4
    }

    fn read(&mut self, given: &[u32], name: &'static str) -> Outcome {
        let mut raw = self.to_raw();
        // SAFETY: both sides have that many words, and any bits make a C form.
        unsafe {
            given
                .as_ptr()
                .copy_to_nonoverlapping((&raw mut raw).cast(), given.len().min(self.words()))
        };
        T::from_raw(raw, name).map(|value| *self = value)
    }

    fn write(&self, places: &mut [u32]) {
        let (raw, words) = (self.to_raw(), places.len().min(self.words()));
        // SAFETY: both sides have that many words, and a C form has no padding.
        unsafe { places.as_mut_ptr().copy_from_nonoverlapping((&raw const raw).cast(), words) };
    }

    #[cfg(test)]
    fn declaration(&self) -> (&'static str, super::mirror::Constants) {
        (core::any::type_name::<T::Raw>(), T::constants())
    }
}

impl<T: Mirror + Copy + 'static> Erase<T> for dyn AnyField {
    fn erase(value: &mut T) -> &mut Self {
        value
    }
}

/// A config that C has a struct for.
pub trait Config: Fields<dyn AnyField> + Spatial {
    const KIND: u32;

    /// The bytes of its struct in this version.
    fn size() -> usize {
        size_of::<RawHeader>() + Self::default().fields().map(|it| 4 * it.1.words()).sum::<usize>()
    }
}

const _: () = each!(all, R => {
    impl Config for R {
        const KIND: u32 = KIND;
    }
});

impl Config for Impulse {
    const KIND: u32 = sized::IMPULSE;
}

#[cfg(feature = "director")]
impl Config for crate::director::Settings {
    const KIND: u32 = sized::SETTINGS;
}

#[cfg(feature = "director")]
impl Config for crate::vr::Player {
    const KIND: u32 = sized::PLAYER;
}

#[cfg(feature = "director")]
impl Config for crate::director::ClearShot {
    const KIND: u32 = sized::CLEAR_SHOT;
}

impl AnyStruct<'_> {
    /// # Safety
    ///
    /// The struct can be written for as long as the result lives.
    pub unsafe fn blank<C: Config>(self) -> Outcome<Blank<C>> {
        let (start, words) = self.body(C::KIND, C::size(), 4)?;
        Ok(Blank(start.cast_mut(), words, self.axes, PhantomData))
    }

    /// The config, with the defaults past the struct's size.
    pub fn config<C: Config>(self) -> Outcome<C> {
        let (start, words) = self.body(C::KIND, C::size(), 4)?;
        // SAFETY: the caller's struct has the size that it states.
        let mut given = unsafe { core::slice::from_raw_parts(start, words) };
        let mut config = self.axes.export(C::default());
        for (field, value) in config.fields() {
            value.read(given, field.name)?;
            given = given.get(value.words()..).unwrap_or_default();
        }
        Ok(self.axes.import(config))
    }
}

/// The C struct of a config, of which Rust knows only the header.
#[repr(C)]
pub struct RawConfig<C>(RawHeader, PhantomData<C>);

/// A pointer to a config, which is copied at once.
pub struct Given<C>(PhantomData<C>);

impl<C: Config> Argument for Given<C> {
    type Raw = *const RawConfig<C>;
    type Checked<'a> = C;

    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<C> {
        // SAFETY: the contract is the same.
        unsafe { Self::checked_in(raw, name, &GameAxes::NATIVE) }
    }

    unsafe fn checked_in(raw: &Self::Raw, name: &'static str, axes: &GameAxes) -> Outcome<C> {
        // SAFETY: the struct starts with a header.
        unsafe { AnyStruct::checked_in(&raw.cast(), name, axes)?.config() }
    }
}

/// A config to fill in, as far as its size goes.
pub struct Blank<C>(*mut u32, usize, GameAxes, PhantomData<C>);

impl<C: Config> Argument for Blank<C> {
    type Raw = *mut RawConfig<C>;
    type Checked<'a> = Self;

    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<Self> {
        let header = raw.cast_const().cast();
        // SAFETY: the struct starts with a header, and can be written.
        unsafe { AnyStruct::checked(&header, name)?.blank() }
    }

    fn in_axes(place: &mut Self, axes: &GameAxes) {
        place.2 = *axes;
    }
}

impl<C: Config> Destination<C> for Blank<C> {
    fn set(self, config: C) {
        let mut config = self.2.export(config);
        // SAFETY: the caller's struct has the size that it states, and can be written.
        let mut places = unsafe { core::slice::from_raw_parts_mut(self.0, self.1) };
        for (_, value) in config.fields() {
            value.write(places);
            places = places.get_mut(value.words()..).unwrap_or_default();
        }
    }
}
