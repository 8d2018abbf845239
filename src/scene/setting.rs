//! The types that a field of a config can have in a scene.
//!
//! A config with any other type does not compile, and nor does a `match` that leaves one out.

use alloc::string::String;
use alloc::vec::Vec;

use crate::blend::Blend;
use crate::config::{Choice, Erase, Field, Fields};
use crate::effect::Volume;
use crate::keys::Clip;
use crate::math::{Interval, Rect, Vec2, Vec3};
use crate::rig::{AimEye, Distance, Dolly, Drive};
use crate::rooms::Rooms;
use crate::select::PlayerState;
use crate::view::{Lens, Pose};

macro_rules! settings {
    ($($variant:ident($kind:ty),)+) => {
        /// A field of a config, by its type.
        pub(super) enum Setting<'a> {
            $($variant(&'a mut $kind),)+
            Choice(&'a mut dyn AnyChoice),
        }

        $(impl AsSetting for $kind {
            fn as_setting(&mut self) -> Setting<'_> {
                Setting::$variant(self)
            }
        })+
    };
}

settings! {
    Flag(bool),
    Integer(i32),
    Count(u32),
    Number(f32),
    OptionalNumber(Option<f32>),
    Pair(Vec2),
    Point(Vec3),
    Range(Interval),
    OptionalRange(Option<Interval>),
    Rectangle(Rect),
    Pose(Pose),
    Lens(Lens),
    Blend(Blend),
    States(PlayerState),
    Eye(AimEye),
    Distance(Distance),
    Dolly(Dolly),
    Drive(Drive),
    Clip(Clip),
    Clips([Option<Clip>; 4]),
    Volume(Volume),
    Rooms(Rooms),
}

pub(super) trait AsSetting {
    fn as_setting(&mut self) -> Setting<'_>;
}

impl<T: AsSetting + 'static> Erase<T> for dyn AsSetting {
    fn erase(value: &mut T) -> &mut Self {
        value
    }
}

/// A config that scenes can hold.
pub(super) trait Config: Fields<dyn AsSetting> {
    fn settings(&mut self) -> impl Iterator<Item = (&'static Field, Setting<'_>)> {
        self.fields().map(|(field, value)| (field, value.as_setting()))
    }

    fn keys() -> Vec<&'static str> {
        Self::default().fields().map(|(field, _)| field.name).collect()
    }
}

impl<C: Fields<dyn AsSetting>> Config for C {}

/// One of a few words.
pub(super) trait AnyChoice {
    /// Each word, with its doc and whether it is the one chosen.
    fn words(&self) -> Vec<(String, &'static str, bool)>;
    fn choose(&mut self, index: usize);
}

impl<T: Choice> AnyChoice for T {
    fn words(&self) -> Vec<(String, &'static str, bool)> {
        let word = |name: &str| {
            let part = |(at, letter): (usize, char)| {
                let gap = (at > 0 && letter.is_uppercase()).then_some('_');
                gap.into_iter().chain(letter.to_lowercase())
            };
            name.char_indices().flat_map(part).collect()
        };
        T::VARIANTS.iter().map(|(variant, name, doc)| (word(name), *doc, variant == self)).collect()
    }

    fn choose(&mut self, index: usize) {
        *self = T::VARIANTS.get(index).map_or(*self, |(variant, ..)| *variant);
    }
}

impl<T: Choice> AsSetting for T {
    fn as_setting(&mut self) -> Setting<'_> {
        Setting::Choice(self)
    }
}
