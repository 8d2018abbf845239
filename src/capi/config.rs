//! Configs as C has them: a header, then each field's C form in the order of the description.

use core::marker::PhantomData;

use super::argument::{Argument, Destination};
use super::fault::Outcome;
use super::mirror::Mirror;
use super::sized::{self, AnyStruct, RawHeader};
use crate::catalog::each;
use crate::config::{Erase, Fields};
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
        unsafe { given.as_ptr().copy_to((&raw mut raw).cast(), given.len().min(self.words())) };
        T::from_raw(raw, name).map(|value| *self = value)
    }

    fn write(&self, places: &mut [u32]) {
        let (raw, words) = (self.to_raw(), places.len().min(self.words()));
        // SAFETY: both sides have that many words, and a C form has no padding.
        unsafe { places.as_mut_ptr().copy_from((&raw const raw).cast(), words) };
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
pub trait Config: Fields<dyn AnyField> {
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

impl AnyStruct<'_> {
    /// The config, with the defaults past the struct's size.
    pub fn config<C: Config>(self) -> Outcome<C> {
        let (start, words) = self.body(C::KIND, C::size(), 4)?;
        // SAFETY: the caller's struct has the size that it states.
        let mut given = unsafe { core::slice::from_raw_parts(start, words) };
        let mut config = C::default();
        for (field, value) in config.fields() {
            value.read(given, field.name)?;
            given = given.get(value.words()..).unwrap_or_default();
        }
        Ok(config)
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
        // SAFETY: the struct starts with a header.
        unsafe { AnyStruct::checked(&raw.cast(), name)?.config() }
    }
}

/// A config to fill in, as far as its size goes.
pub struct Blank<C>(*mut u32, usize, PhantomData<C>);

impl<C: Config> Argument for Blank<C> {
    type Raw = *mut RawConfig<C>;
    type Checked<'a> = Self;

    unsafe fn checked(raw: &Self::Raw, name: &'static str) -> Outcome<Self> {
        let header = raw.cast_const().cast();
        // SAFETY: the struct starts with a header.
        let (start, words) =
            unsafe { AnyStruct::checked(&header, name) }?.body(C::KIND, C::size(), 4)?;
        Ok(Self(start.cast_mut(), words, PhantomData))
    }
}

impl<C: Config> Destination<C> for Blank<C> {
    fn set(self, mut config: C) {
        // SAFETY: the caller's struct has the size that it states, and can be written.
        let mut places = unsafe { core::slice::from_raw_parts_mut(self.0, self.1) };
        for (_, value) in config.fields() {
            value.write(places);
            places = places.get_mut(value.words()..).unwrap_or_default();
        }
    }
}
