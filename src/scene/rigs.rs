//! A camera's rig: its config, and the tracks that drive the config.

use core::any::Any;
use core::fmt::Debug;
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

use super::error::Parsed;
use super::fields::{Context, Indices};
use super::node::Node;
use super::tracks::Holds;
use crate::config::{Field, Fields};
use crate::director::{Animation, Director, DirectorError, External, Settings};
use crate::math::Vec3;
use crate::rig::{self, Drive, Playback, Rig};
use crate::shot::zoomed;
use crate::view::Lens;

/// A checked config of any rig.
pub(super) trait AnyRig: Any + Debug + Send + Sync {
    /// The same rig, naming a director's rails and tracks in place of the scene's.
    fn translated(&self, indices: &Indices) -> Box<dyn AnyRig>;

    /// Adds the camera to a director, or replaces what `old` put there.
    fn install(&self, name: &str, director: &mut Director, old: Option<&dyn AnyRig>) -> Installed;

    fn is_animated(&self) -> bool;

    /// Whether the hero has any say in what it shows.
    fn follows_hero(&self) -> bool;
}

type Installed = Result<(), DirectorError>;
type Reader = fn(&mut Context<'_>, &Node<'_>, &[&str]) -> Parsed<Arc<dyn AnyRig>>;

/// Reads a camera's table, which has the keys of its rig and `others`.
pub(super) fn read(
    context: &mut Context<'_>,
    table: &Node<'_>,
    others: &[&str],
) -> Parsed<Arc<dyn AnyRig>> {
    let rigs: [(&str, Reader); 10] = [
        ("follow", read_as::<rig::Follow>),
        ("aim", read_as::<rig::Aim>),
        ("leash", read_as::<rig::Leash>),
        ("fit", read_as::<rig::Fit>),
        ("dynamic", read_as::<rig::Dynamic>),
        ("orbit", read_as::<rig::Orbit>),
        ("lock-on", read_as::<rig::LockOn>),
        ("animated", read_as::<rig::Animated>),
        ("combat", read_as::<rig::Combat>),
        ("external", read_as::<External>),
    ];
    table.require(table.is_table(), "a table")?;
    table.child("rig").word(&rigs)?(context, table, others)
}

impl Fields for External {
    const FIELDS: &[Field] = &[];

    fn field_mut(&mut self, _: &str) -> Option<&mut dyn Any> {
        None
    }
}

trait SceneRig: Rig + Fields + Copy + Debug + PartialEq + Send + Sync + 'static {}

impl<R: Rig + Fields + Copy + Debug + PartialEq + Send + Sync + 'static> SceneRig for R {}

#[derive(Clone, Debug, PartialEq)]
struct Configured<R> {
    config: R,
    animate: Option<Animate>,
}

#[derive(Clone, Debug, PartialEq)]
struct Animate {
    drive: Drive,
    speed: f32,
    weight: Option<u32>,
    bindings: Vec<Binding>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Binding {
    field: &'static str,
    holds: Holds,
    track: u32,
}

fn read_as<R: SceneRig>(
    context: &mut Context<'_>,
    table: &Node<'_>,
    others: &[&str],
) -> Parsed<Arc<dyn AnyRig>> {
    let mut config: R = context.config(table, others)?;
    config.prepare().map_err(|error| table.refuse(error))?;
    let animate = table.child("animate");
    let keyable =
        R::FIELDS.iter().filter_map(|field| keyable(field, config.field_mut(field.name)?));
    let animate =
        animate.given().map(|node| Animate::read(context, node, &keyable.collect::<Vec<_>>()));
    Ok(Arc::new(Configured { config, animate: animate.transpose()? }))
}

/// The key by which a track can drive a field, the field, and what the track must hold.
type Keyable = (&'static str, &'static str, Holds);

fn keyable(field: &Field, place: &dyn Any) -> Option<Keyable> {
    let number = |is_angle| if is_angle { Holds::Angles } else { Holds::Numbers };
    if let Some(lens) = place.downcast_ref::<Lens>() {
        Some(("field_of_view", field.name, number(!lens.orthographic)))
    } else if place.is::<f32>() || place.is::<Option<f32>>() {
        // An animation has a speed of its own.
        (field.name != "speed").then(|| (field.name, field.name, number(field.is_angle)))
    } else {
        place.is::<Vec3>().then_some((field.name, field.name, Holds::Points))
    }
}

fn set_number(place: &mut dyn Any, number: f32) {
    if let Some(lens) = place.downcast_mut::<Lens>() {
        let half =
            if lens.orthographic { number * 0.5 } else { Lens::perspective(number, 1.0).top };
        *lens = zoomed(lens, half).0;
    } else if let Some(optional) = place.downcast_mut::<Option<f32>>() {
        *optional = Some(number);
    } else {
        set(place, number);
    }
}

fn set<T: 'static>(place: &mut dyn Any, value: T) {
    if let Some(place) = place.downcast_mut() {
        *place = value;
    }
}

impl Animate {
    fn read(context: &mut Context<'_>, table: &Node<'_>, fields: &[Keyable]) -> Parsed<Self> {
        let own = ["drive", "speed", "weight"];
        table
            .allow_only(&own.into_iter().chain(fields.iter().map(|it| it.0)).collect::<Vec<_>>())?;
        let [drive, speed, weight] = own.map(|key| table.child(key));
        let drive = drive.given().map_or(Ok(Drive::Once), |drive| context.drive(drive))?;
        let speed = speed.or(1.0)?;
        Playback::new(drive, speed).map_err(|error| table.refuse(error))?;
        let mut bindings = Vec::new();
        for &(key, field, holds) in fields {
            let track = context.tracks.index(&table.child(key), holds)?;
            bindings.extend(track.map(|track| Binding { field, holds, track }));
        }
        Ok(Self { drive, speed, weight: context.tracks.index(&weight, Holds::Numbers)?, bindings })
    }

    fn animation<R: Fields + 'static>(&self) -> Animation<R> {
        let mut animation = Animation::new(self.drive).speed(self.speed);
        if let Some(track) = self.weight {
            animation = animation.weight(track);
        }
        self.bindings.iter().fold(animation, |animation, &Binding { field, holds, track }| {
            match holds {
                Holds::Points => animation.bind(track, move |config: &mut R, point: Vec3| {
                    config.field_mut(field).into_iter().for_each(|place| set(place, point));
                }),
                _ => animation.bind(track, move |config: &mut R, number: f32| {
                    config.field_mut(field).into_iter().for_each(|place| set_number(place, number));
                }),
            }
        })
    }
}

impl<R: SceneRig> AnyRig for Configured<R> {
    fn translated(&self, indices: &Indices) -> Box<dyn AnyRig> {
        let Self { mut config, mut animate } = self.clone();
        for field in R::FIELDS {
            config.field_mut(field.name).into_iter().for_each(|place| indices.translate(place));
        }
        if let Some(Animate { drive, weight, bindings, .. }) = &mut animate {
            indices.translate(drive);
            let tracks = bindings.iter_mut().map(|binding| &mut binding.track).chain(weight);
            tracks.for_each(|track| *track = indices.track(*track));
        }
        Box::new(Self { config, animate })
    }

    fn install(&self, name: &str, director: &mut Director, old: Option<&dyn AnyRig>) -> Installed {
        let is_unedited = old.is_some_and(|old| (old as &dyn Any).downcast_ref() == Some(self));
        if director.camera(name).is_err() {
            director.add_camera(name, &self.config, Settings::default())?;
        } else if is_unedited && director.is_at_level_origin(name) {
            // Replacing an animation, even by itself, would start an easing.
            return Ok(());
        } else {
            director.set_config(name, &self.config)?;
        }
        // Otherwise any animation is the game's own, and stays.
        if self.is_animated() || old.is_some_and(AnyRig::is_animated) {
            director.set_animation(name, self.animate.as_ref().map(Animate::animation::<R>))?;
        }
        Ok(())
    }

    fn is_animated(&self) -> bool {
        self.animate.is_some()
    }

    fn follows_hero(&self) -> bool {
        let config: &dyn Any = &self.config;
        let by_clock = |clip: &rig::Animated| !matches!(clip.drive, Drive::Rail(_));
        !(config.is::<External>() || config.downcast_ref().is_some_and(by_clock))
    }
}
