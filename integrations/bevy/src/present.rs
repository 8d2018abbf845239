//! Putting shots on the screen.

use bevy_camera::{Camera2d, Projection};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::helper::TransformHelper;

use crate::convert::ToBevy;
use crate::projection;
use crate::shot::CameraShot;

/// This frame of a camera does not continue from its last, so effects that keep a history, such as
/// temporal anti-aliasing, should reset. A camera's first frame is one.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CameraCut {
    /// The camera.
    pub camera: Entity,
}

type Parts<'a> = (
    Entity,
    &'a mut CameraShot,
    &'a mut Transform,
    Option<&'a mut Projection>,
    Has<ChildOf>,
    Has<Camera2d>,
);

pub(crate) fn present(
    children: Query<(Entity, &ChildOf), With<CameraShot>>,
    mut transforms: ParamSet<(TransformHelper, Query<Parts>)>,
    mut parents: Local<EntityHashMap<GlobalTransform>>,
    mut cuts: MessageWriter<CameraCut>,
) {
    let hierarchy = transforms.p0();
    parents.clear();
    parents.extend(children.iter().filter_map(|(camera, child)| {
        Some((camera, hierarchy.compute_global_transform(child.parent()).ok()?))
    }));

    let mut cameras = transforms.p1();
    cameras.iter_mut().for_each(|(camera, mut output, mut transform, own, is_child, is_2d)| {
        let output = output.bypass_change_detection();
        if !std::mem::take(&mut output.fresh) {
            return;
        }
        let shot = &output.shot;
        let mut placed = shot.pose.to_bevy();
        if is_child && let Some(parent) = parents.get(&camera) {
            // This undoes the parent's scale too, which would distort the view.
            placed = GlobalTransform::from(placed).reparented_to(parent);
            if !placed.is_finite() {
                return;
            }
        }
        transform.set_if_neq(placed);
        if let Some(mut own) = own.filter(|_| output.shown != Some(shot.lens)) {
            projection::set(&mut own, &shot.lens, is_2d);
            output.shown = Some(shot.lens);
        }
        if shot.cut {
            cuts.write(CameraCut { camera });
        }
    });
}
