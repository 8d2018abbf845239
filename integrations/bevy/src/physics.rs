//! The hook to the game's own physics.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedReadOnlySystem;
use bevy_math::{Dir3, Vec3};
use viewrig::effect::Sweep;

use crate::convert::ToBevy;

/// A sphere that a camera's collision wants cast through the level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CameraSweep {
    /// The camera that asks.
    pub camera: Entity,
    /// The entity that it follows, whose own collider the cast must ignore.
    pub target: Option<Entity>,
    /// Where the sphere's centre starts.
    pub origin: Vec3,
    /// The way that it moves.
    pub direction: Dir3,
    /// How far it moves.
    pub length: f32,
    /// Its radius.
    pub radius: f32,
}

/// Answers the sweeps of every director. Without this resource, nothing is ever in the way.
#[derive(Resource)]
pub struct CameraPhysics(Mutex<Hook>);

struct Hook {
    cast: BoxedReadOnlySystem<In<CameraSweep>, Option<f32>>,
    is_initialized: bool,
    has_failed: bool,
}

impl CameraPhysics {
    /// `cast` is any system that only reads. It says how far the sphere gets, or `None` for no hit.
    pub fn new<M>(
        cast: impl IntoSystem<In<CameraSweep>, Option<f32>, M, System: ReadOnlySystem>,
    ) -> Self {
        let cast = Box::new(IntoSystem::into_system(cast));
        Self(Mutex::new(Hook { cast, is_initialized: false, has_failed: false }))
    }

    pub(crate) fn cast(
        &self,
        world: &World,
        (camera, target): (Entity, Option<Entity>),
        &Sweep { origin, direction, length, radius, .. }: &Sweep,
    ) -> Option<f32> {
        let direction = Dir3::new(direction.to_bevy()).ok().filter(|_| length > 0.0)?;
        let sweep =
            CameraSweep { camera, target, origin: origin.to_bevy(), direction, length, radius };
        let mut hook = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        hook.cast.run_readonly(sweep, world).unwrap_or_else(|error| {
            if !std::mem::replace(&mut hook.has_failed, true) {
                log::error!("the cameras' physics cannot run, so they hit nothing: {error}");
            }
            None
        })
    }
}

pub(crate) fn initialize(world: &mut World) {
    world.try_resource_scope(|world, mut physics: Mut<CameraPhysics>| {
        let hook = physics.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !std::mem::replace(&mut hook.is_initialized, true) {
            hook.cast.initialize(world);
        }
    });
}
