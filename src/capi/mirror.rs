//! The C form of each value. Every bit pattern of a C form is valid in Rust.

use super::declare::{constants, layouts, structs};
use super::fault::{Fault, Outcome};
use super::game_axes::{GameAxes, Length};
use crate::batch::CameraId;
use crate::config::Choice;
use crate::convert::{Conversion, Spatial};
use crate::effect::Sweep;
use crate::keys::Clip;
use crate::lane::Record;
use crate::math::{Interval, Quat, Rect, Vec2, Vec3};
use crate::rig::OrbitView;
use crate::select::PlayerState;
use crate::shot::Shot;
use crate::status::Status;
use crate::targets::Sphere;
use crate::view::{Lens, Matrix, Plane, Pose, Ray};

pub trait Mirror: Sized {
    type Raw: Copy;

    /// `name` is the argument or field to blame.
    fn from_raw(raw: Self::Raw, name: &'static str) -> Outcome<Self>;
    fn to_raw(self) -> Self::Raw;

    /// Takes it to other axes, if it depends on them.
    #[inline]
    fn convert(&mut self, _: &Conversion) {}

    /// The value of a C form that is in a game's axes.
    #[inline(always)]
    fn import(raw: Self::Raw, name: &'static str, axes: &GameAxes) -> Outcome<Self> {
        let mut value = Self::from_raw(raw, name)?;
        if let Some(how) = axes.how() {
            value.convert(how);
        }
        Ok(value)
    }

    #[inline(always)]
    fn export(mut self, axes: &GameAxes) -> Self::Raw {
        if let Some(how) = axes.back() {
            self.convert(how);
        }
        self.to_raw()
    }

    /// The constants that the header generates for it.
    #[cfg(test)]
    fn constants() -> Constants {
        ("", heapless::Vec::new())
    }
}

/// A prefix, and each variant's name and doc.
#[cfg(test)]
pub type Constants = (&'static str, heapless::Vec<(&'static str, &'static str), 16>);

impl<T: Choice> Mirror for T {
    type Raw = u32;

    fn from_raw(raw: u32, name: &'static str) -> Outcome<Self> {
        T::VARIANTS.get(raw as usize).map(|variant| variant.0).ok_or(Fault::choice(name))
    }

    fn to_raw(self) -> u32 {
        T::VARIANTS.iter().take_while(|variant| variant.0 != self).count() as u32
    }

    #[cfg(test)]
    fn constants() -> Constants {
        (T::PREFIX, T::VARIANTS.iter().map(|&(_, name, doc)| (name, doc)).collect())
    }
}

/// Implements [`Mirror`] for types whose conversions cannot fail. One that is `Spatial` follows a
/// game's axes.
macro_rules! converted {
    ($($kind:ty as $raw:ty: $from:expr, $to:expr;)+) => {
        $(impl $crate::capi::mirror::Mirror for $kind {
            type Raw = $raw;

            #[inline]
            fn from_raw(raw: $raw, _: &'static str) -> $crate::capi::fault::Outcome<Self> {
                Ok($from(raw))
            }

            #[inline]
            fn to_raw(self) -> $raw {
                $to(self)
            }

            #[inline]
            fn convert(&mut self, how: &$crate::convert::Conversion) {
                #[allow(unused_imports)]
                use $crate::convert::Plain;
                <$crate::convert::IfSpatial<$kind>>::convert(self, how);
            }
        })+
    };
}
pub(super) use converted;

/// Implements [`Mirror`] for types that are their own C form.
macro_rules! plain {
    ($($kind:ty),+) => {
        $crate::capi::mirror::converted! {
            $($kind as $kind: core::convert::identity, core::convert::identity;)+
        }
    };
}
pub(super) use plain;

plain!(f32, i32, u32, u64, usize, Vec2, Vec3, Quat, Pose, Interval, Rect, Sphere);
plain!(Matrix, Plane, Ray, Sweep, OrbitView);

layouts! {
    LAYOUTS;
    Vec2 { x, y }
    Vec3 { x, y, z }
    Quat { x, y, z, w }
    Pose { position, rotation }
    Interval { min, max }
    Rect { min, max }
    Sphere { center, radius }
    Matrix { columns }
    Plane { normal, offset }
    Ray { origin, direction }
    Sweep { origin, direction, length, radius }
    OrbitView { yaw, pitch, distance }
}

constants! { CONSTANTS; NONE = u32::MAX }

structs! {
    STRUCTS;
    // Windows defines `near` and `far` as macros.
    RawLens {
        left: f32, right: f32, bottom: f32, top: f32, near_clip: f32, far_clip: f32,
        orthographic: u32,
    }
    RawShot { pose: Pose, lens: RawLens, target: Vec3, up: Vec3, cut: u32 }
    RawReference { up: Vec3, up_damping: f32, on_platform: u32, platform: Pose, platform_id: u32 }
    RawClip { position: u32, rotation: u32, field_of_view: u32, aim: u32 }
    RawOptionalFloat { enabled: u32, value: f32 }
    RawOptionalInterval { enabled: u32, value: Interval }
}

#[cfg(feature = "director")]
impl RawReference {
    /// One that is all zeros stands for none.
    pub fn given(self) -> Option<crate::rig::Reference> {
        let Self { up, up_damping, platform, platform_id, .. } = self;
        let on_platform = self.on_platform != 0;
        (on_platform || up != Vec3::ZERO || up_damping != 0.0).then_some(crate::rig::Reference {
            up,
            up_damping,
            on_platform,
            platform,
            platform_id,
        })
    }
}

impl Spatial for RawShot {
    fn convert(&mut self, how: &Conversion) {
        *self = Shot::from_raw(*self, "").map_or(*self, |shot| how.value(shot).to_raw());
    }
}

#[inline]
fn lens_of(raw: RawLens) -> Lens {
    let RawLens { left, right, bottom, top, near_clip: near, far_clip: far, orthographic } = raw;
    Lens { left, right, bottom, top, near, far, orthographic: orthographic != 0 }
}

converted! {
    Length as f32: Length, |length: Self| length.0;
    bool as u32: |raw| raw != 0, u32::from;
    Status as u32: |raw| Record::<f32>::from_words(&mut || raw), Status::bits;
    Lens as RawLens:
        lens_of,
        |Lens { left, right, bottom, top, near: near_clip, far: far_clip, orthographic }| {
            let orthographic = u32::from(orthographic);
            RawLens { left, right, bottom, top, near_clip, far_clip, orthographic }
        };
    PlayerState as u32: PlayerState, |state: Self| state.0;
    CameraId as u64: CameraId::from_bits, CameraId::to_bits;
    Shot as RawShot:
        |RawShot { pose, lens, target, up, cut }| {
            Shot { pose, lens: lens_of(lens), target, up, cut: cut != 0 }
        },
        |Shot { pose, lens, target, up, cut }: Shot| {
            RawShot { pose, lens: lens.to_raw(), target, up, cut: cut.into() }
        };
    Clip as RawClip:
        |raw: RawClip| {
            let [position, rotation, field_of_view, aim] =
                [raw.position, raw.rotation, raw.field_of_view, raw.aim]
                    .map(|index| (index != NONE).then_some(index));
            Clip { position, rotation, field_of_view, aim }
        },
        |clip: Clip| {
            let [position, rotation, field_of_view, aim] =
                [clip.position, clip.rotation, clip.field_of_view, clip.aim]
                    .map(|index| index.unwrap_or(NONE));
            RawClip { position, rotation, field_of_view, aim }
        };
    Option<f32> as RawOptionalFloat:
        |raw: RawOptionalFloat| (raw.enabled != 0).then_some(raw.value),
        |value: Self| RawOptionalFloat {
            enabled: value.is_some().into(),
            value: value.unwrap_or(0.0),
        };
    Option<Interval> as RawOptionalInterval:
        |raw: RawOptionalInterval| (raw.enabled != 0).then_some(raw.value),
        |value: Self| RawOptionalInterval {
            enabled: value.is_some().into(),
            value: value.unwrap_or(Record::ZEROED),
        };
}

/// A clip with no track stands for none.
impl<const N: usize> Mirror for [Option<Clip>; N] {
    type Raw = [RawClip; N];

    fn from_raw(raw: Self::Raw, name: &'static str) -> Outcome<Self> {
        Ok(raw.map(|raw| Clip::from_raw(raw, name).ok().filter(|clip| *clip != Clip::default())))
    }

    fn to_raw(self) -> Self::Raw {
        self.map(|clip| clip.unwrap_or_default().to_raw())
    }
}
