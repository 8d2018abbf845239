//! The plugin, which puts every system in its place.

use bevy_app::{App, FixedLast, Plugin, PostUpdate};
use bevy_asset::{AssetApp, AssetServer};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_transform::TransformSystems;

use crate::fixed::{self, FixedSteps};
use crate::physics::{self, CameraPhysics};
use crate::present::{CameraCut, present};
use crate::scene::{CameraScene, SceneLoader};
use crate::schedule::{Clock, Stage, StepCameras, ViewrigSystems};
use crate::{director, viewport};

/// Drives every camera that has a [`CameraRig`](crate::CameraRig) or a
/// [`CameraDirector`](crate::CameraDirector).
///
/// Add it after `DefaultPlugins`. `MinimalPlugins` will do for a game with no scene files or gizmos.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewrigPlugin;

impl Plugin for ViewrigPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Clock>().add_message::<CameraCut>();
        app.edit_schedule(StepCameras, |steps| {
            // Its systems all write the same component, so threads would only wait.
            steps.set_executor(SingleThreadedExecutor::new());
            steps.configure_sets((Stage::Prepare, Stage::Step).chain());
            let physics = physics::initialize.run_if(resource_exists_and_changed::<CameraPhysics>);
            let views = (viewport::split, viewport::measure).chain();
            steps.add_systems((physics, views).in_set(Stage::Prepare));
            steps.add_systems((director::step, director::finish).chain().in_set(Stage::Step));
        });

        let fixed_step = (|world: &mut World| Clock::Fixed.step(world), fixed::record).chain();
        let fixed_step = fixed_step.run_if(any_with_component::<FixedSteps>);
        app.add_systems(FixedLast, fixed_step.in_set(ViewrigSystems::Step));

        let sets = (ViewrigSystems::Step, ViewrigSystems::Present).chain();
        app.configure_sets(
            PostUpdate,
            sets.before(TransformSystems::Propagate).before(CameraUpdateSystems),
        );
        let step = (|world: &mut World| Clock::Frame.step(world)).in_set(ViewrigSystems::Step);
        let show = (fixed::sample, present).chain().in_set(ViewrigSystems::Present);
        app.add_systems(PostUpdate, (step, show));

        if app.world().contains_resource::<AssetServer>() {
            app.init_asset::<CameraScene>().register_asset_loader(SceneLoader);
            let load = director::load_scenes.in_set(Stage::Prepare).before(viewport::split);
            app.add_systems(StepCameras, load);
        }

        #[cfg(feature = "gizmos")]
        if app.is_plugin_added::<bevy_gizmos::GizmoPlugin>() {
            use crate::gizmos::{CameraGizmos, DebugShapes, add_source, draw};

            bevy_gizmos::AppGizmoBuilder::init_gizmo_group::<CameraGizmos>(app);
            add_source(app.world_mut(), director::draw);
            let draw = draw.run_if(any_with_component::<DebugShapes>);
            app.add_systems(PostUpdate, draw.after(ViewrigSystems::Present));
        }
    }
}
