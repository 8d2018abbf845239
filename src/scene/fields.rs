//! Filling any config from a table, by the names and types of its own fields.

use core::any::Any;
use std::string::String;
use std::vec::Vec;

use super::error::Parsed;
use super::files::Files;
use super::lens::Optics;
use super::node::Node;
use super::rails::Rails;
use super::tracks::{Holds, Tracks};
use super::values::{numbers, radians};
use crate::blend::Blend;
use crate::config::Fields;
use crate::effect::Volume;
use crate::keys::Clip;
use crate::math::{Interval, Rect, Vec2, Vec3};
use crate::rig::{AimEye, Distance, Dolly, Drive, FitMethod};
use crate::select::PlayerState;
use crate::view::{Lens, Pose};
use crate::vr::{Leveling, Reference};

/// What the values of a file can refer to.
pub(super) struct Context<'f> {
    pub states: Vec<String>,
    pub optics: Optics,
    pub rails: Rails,
    pub tracks: Tracks,
    pub files: Files<'f>,
}

pub(super) fn keys_of<C: Fields>() -> impl Iterator<Item = &'static str> {
    C::FIELDS.iter().map(|field| field.name)
}

impl Context<'_> {
    /// The config of a table that has no other keys than its fields and `others`.
    pub fn config<C: Fields>(&mut self, table: &Node<'_>, others: &[&str]) -> Parsed<C> {
        table.allow_only(
            &others
                .iter()
                .copied()
                .chain(keys_of::<C>().map(|key| key as &str))
                .collect::<Vec<_>>(),
        )?;
        self.fill(table)
    }

    /// As [`config`](Self::config), whatever other keys the table has.
    pub fn fill<C: Fields>(&mut self, table: &Node<'_>) -> Parsed<C> {
        let mut config = C::default();
        // A clip's field of view is an angle or a height, by the lens.
        let lens = self.optics.read(&table.child("lens"))?.lens();
        for field in C::FIELDS {
            let (node, Some(place)) = (table.child(field.name), config.field_mut(field.name))
            else {
                continue;
            };
            if let Some(place) = place.downcast_mut::<Lens>() {
                *place = lens;
            } else if node.given().is_some() {
                self.set(place, &node, &lens)?;
                if field.is_angle {
                    to_radians(place);
                }
            }
        }
        Ok(config)
    }

    pub fn state(&self, node: &Node<'_>) -> Parsed<PlayerState> {
        node.one_or_more(32)?.iter().try_fold(PlayerState::NONE, |state, flag| {
            let bit = flag.lookup("state", self.states.iter().map(String::as_str))?;
            Ok(state | PlayerState(1 << bit))
        })
    }

    pub fn drive(&self, node: &Node<'_>) -> Parsed<Drive> {
        if node.is_table() {
            return self.rail(node).map(Drive::Rail);
        }
        node.word(&[("once", Drive::Once), ("loop", Drive::Loop)])
    }

    fn set(&mut self, place: &mut dyn Any, node: &Node<'_>, lens: &Lens) -> Parsed<()> {
        macro_rules! by_type {
            ($($plain:ty),+; $($kind:ty => $value:expr),+ $(,)?) => {
                $(if let Some(place) = place.downcast_mut::<$plain>() {
                    return node.get().map(|value| *place = value);
                })+
                $(if let Some(place) = place.downcast_mut::<$kind>() {
                    return $value.map(|value| *place = value);
                })+
            };
        }
        by_type! {
            f32, bool, i32, u32, Vec2, Vec3, Interval, Rect, Pose, Option<f32>, Option<Interval>,
            Blend, AimEye, FitMethod, Distance, Volume, Reference, Leveling;
            PlayerState => self.state(node),
            Drive => self.drive(node),
            Dolly => self.dolly(node),
            Clip => self.clip(node, lens),
            [Option<Clip>; 4] => self.angles(node, lens),
        }
        Err(node.error("cannot be set from a scene"))
    }

    fn rail(&self, table: &Node<'_>) -> Parsed<u32> {
        let [rail] = table.keys(["rail"])?;
        Ok(rail.lookup("rail", self.rails.iter().map(|(name, _)| name.as_str()))? as u32)
    }

    fn dolly(&self, node: &Node<'_>) -> Parsed<Dolly> {
        if node.is_table() {
            return self.rail(node).map(Dolly::Rail);
        }
        let form = "a position, or a rail, as in { rail = \"name\" }";
        numbers(node, form).map(|position| Dolly::Fixed(position.into()))
    }

    fn clip(&mut self, node: &Node<'_>, lens: &Lens) -> Parsed<Clip> {
        let [position, rotation, field_of_view, aim, gltf, camera, animation] = node.keys([
            "position",
            "rotation",
            "field_of_view",
            "aim",
            "gltf",
            "camera",
            "animation",
        ])?;
        camera.only_with(&gltf)?;
        animation.only_with(&gltf)?;
        let imported = match gltf.given() {
            Some(_) => self.files.clip([&gltf, &camera, &animation], lens, &mut self.tracks)?,
            None => Clip::default(),
        };
        let size = if lens.orthographic { Holds::Numbers } else { Holds::Angles };
        Ok(Clip {
            position: self.tracks.index(&position, Holds::Points)?.or(imported.position),
            rotation: self.tracks.index(&rotation, Holds::Rotations)?.or(imported.rotation),
            field_of_view: self.tracks.index(&field_of_view, size)?.or(imported.field_of_view),
            aim: self.tracks.index(&aim, Holds::Points)?,
        })
    }

    fn angles(&mut self, node: &Node<'_>, lens: &Lens) -> Parsed<[Option<Clip>; 4]> {
        let mut angles = [None; 4];
        for (angle, item) in angles.iter_mut().zip(node.one_or_more(4)?) {
            *angle = Some(self.clip(&item, lens)?);
        }
        Ok(angles)
    }
}

fn to_radians(place: &mut dyn Any) {
    fn convert<T: Copy + 'static>(place: &mut dyn Any, converted: impl Fn(T) -> T) {
        place.downcast_mut().into_iter().for_each(|value| *value = converted(*value));
    }
    let range = |range: Interval| Interval::new(radians(range.min), radians(range.max));
    convert(place, radians);
    convert(place, |angle: Option<f32>| angle.map(radians));
    convert(place, range);
    convert(place, |limits: Option<Interval>| limits.map(range));
    convert(place, |angles: Vec2| angles.map(radians));
    convert(place, |angles: Vec3| angles.map(radians));
}

/// The index in a director of each of a scene's rails and tracks.
pub(super) struct Indices {
    pub rails: Vec<Option<u32>>,
    pub tracks: Vec<Option<u32>>,
}

impl Indices {
    pub fn track(&self, index: u32) -> u32 {
        self.tracks.get(index as usize).copied().flatten().unwrap_or(u32::MAX)
    }

    /// Turns the scene's own indices in a field into the director's.
    pub fn translate(&self, place: &mut dyn Any) {
        let rail = |index: &mut u32| {
            *index = self.rails.get(*index as usize).copied().flatten().unwrap_or(u32::MAX)
        };
        let clip = |Clip { position, rotation, field_of_view, aim }: &mut Clip| {
            for index in [position, rotation, field_of_view, aim].into_iter().flatten() {
                *index = self.track(*index);
            }
        };
        if let Some(Dolly::Rail(index)) = place.downcast_mut() {
            rail(index);
        } else if let Some(Drive::Rail(index)) = place.downcast_mut() {
            rail(index);
        } else if let Some(angles) = place.downcast_mut::<[Option<Clip>; 4]>() {
            angles.iter_mut().flatten().for_each(clip);
        } else {
            place.downcast_mut().into_iter().for_each(clip);
        }
    }
}
