//! Whom a camera follows.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec3};
use bevy_transform::{components::Transform, helper::TransformHelper};
use viewrig::{director::Frame, rig::Reference, select::PlayerState};

use crate::convert::ToViewrig;

/// The entity that a camera follows. It needs a `Transform`, and faces along its -Z.
///
/// A `Camera2d` takes no facing from it, as a sprite's -Z points into the screen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Follows {
    /// The target. When it changes, the camera moves over as its damping lets it.
    #[entities]
    pub entity: Entity,
    /// The way from its origin to the point to frame. This turns with it, and is not scaled.
    pub chest: Vec3,
    /// Likewise to the point that it stands on, which orbit, chase and dynamic cameras go by.
    pub feet: Vec3,
}

impl Follows {
    /// Follows the entity's origin.
    pub const fn new(entity: Entity) -> Self {
        Self { entity, chest: Vec3::ZERO, feet: Vec3::ZERO }
    }

    /// With the chest this far above the origin.
    #[must_use]
    pub const fn chest(self, height: f32) -> Self {
        Self { chest: Vec3::new(0.0, height, 0.0), ..self }
    }

    /// With the feet this far above the origin. For a centred capsule that is negative.
    #[must_use]
    pub const fn feet(self, height: f32) -> Self {
        Self { feet: Vec3::new(0.0, height, 0.0), ..self }
    }
}

/// What a followed entity is doing, beyond what its `Transform` says. It is optional.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hero {
    /// The flags that a director chooses cameras by.
    pub state: PlayerState,
    /// Whether it is off the ground.
    pub airborne: bool,
    /// Its velocity over the ground, so that a chase camera can start at speed.
    pub velocity: Vec3,
    /// For a director: which way is up, and what carries it.
    pub reference: Option<Reference>,
}

/// A target as it is now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject {
    chest: Vec3,
    feet: Vec3,
    rotation: Option<Quat>,
    hero: Hero,
}

impl Subject {
    #[inline]
    pub fn frame<'a>(&self, dt: f32) -> Frame<'a> {
        let mut frame = Frame::new(dt, self.chest.to_viewrig())
            .feet(self.feet.to_viewrig())
            .state(self.hero.state)
            .airborne(self.hero.airborne)
            .velocity(self.hero.velocity.to_viewrig());
        frame.rotation = self.rotation.map(Quat::to_viewrig);
        frame.reference = self.hero.reference;
        frame
    }
}

#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    targets: Query<'w, 's, (&'static Transform, Has<ChildOf>, Option<&'static Hero>)>,
    hierarchy: TransformHelper<'w, 's>,
}

impl Targets<'_, '_> {
    #[inline(always)]
    pub fn find(&self, follows: &Follows, is_2d: bool) -> Option<Subject> {
        let (own, is_child, hero) = self.targets.get(follows.entity).ok()?;
        let Transform { translation, rotation, .. } =
            if is_child { self.in_world(follows.entity)? } else { *own };
        let at =
            |way: Vec3| if way == Vec3::ZERO { translation } else { translation + rotation * way };
        Some(Subject {
            chest: at(follows.chest),
            feet: at(follows.feet),
            rotation: (!is_2d).then_some(rotation),
            hero: hero.copied().unwrap_or_default(),
        })
    }

    /// A `GlobalTransform` is still the last frame's when cameras run.
    fn in_world(&self, child: Entity) -> Option<Transform> {
        Some(self.hierarchy.compute_global_transform(child).ok()?.compute_transform())
    }
}
