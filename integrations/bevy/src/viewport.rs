//! The size of each camera's view, and the viewports of a split screen.

use bevy_camera::{Camera, NormalizedRenderTarget, RenderTarget};
use bevy_ecs::entity::ContainsEntity;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use bevy_math::UVec2;
use bevy_window::{PrimaryWindow, Window};
use viewrig::view::{Layout, Viewport};

use crate::director::CameraDirector;
use crate::shot::CameraShot;

/// Shares a window or an image among the active cameras that have this, up to four.
///
/// Players go by `Camera::order`, which Bevy needs to differ. The plugin sets their viewports.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_remove = take_whole_screen)]
#[non_exhaustive]
pub struct SplitScreen {
    /// The first player's decides. With none it is that of the player's scene, or side by side.
    pub layout: Option<Layout>,
}

impl SplitScreen {
    /// A split screen with this layout.
    pub const fn new(layout: Layout) -> Self {
        Self { layout: Some(layout) }
    }
}

fn take_whole_screen(mut world: DeferredWorld, hook: HookContext) {
    if let Some(mut camera) = world.get_mut::<Camera>(hook.entity) {
        camera.viewport = None;
    }
}

#[derive(SystemParam)]
pub(crate) struct Screens<'w, 's> {
    windows: Query<'w, 's, Ref<'static, Window>>,
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Screens<'_, '_> {
    fn of(&self, target: &RenderTarget) -> Option<NormalizedRenderTarget> {
        target.normalize(self.primary.iter().next())
    }

    /// In pixels, unless it has none, as when a window is minimised.
    fn size(&self, screen: &NormalizedRenderTarget, camera: &Camera) -> Option<UVec2> {
        // What the camera knows is the last frame's, so it is asked only about images.
        let size = match screen {
            NormalizedRenderTarget::Window(it) => {
                self.windows.get(it.entity()).ok()?.physical_size()
            }
            &NormalizedRenderTarget::None { width, height } => UVec2::new(width, height),
            _ => camera.physical_target_size()?,
        };
        (size.min_element() > 0).then_some(size)
    }
}

type Player<'a> =
    (Entity, &'a mut Camera, &'a RenderTarget, &'a SplitScreen, Option<&'a CameraDirector>);

pub(crate) fn split(
    screens: Screens,
    mut cameras: Query<Player>,
    mut seats: Local<Vec<(NormalizedRenderTarget, isize, Entity, Layout)>>,
    mut has_warned: Local<bool>,
) {
    seats.clear();
    for (entity, camera, target, own, director) in cameras.iter().filter(|it| it.1.is_active) {
        let layout = own.layout.or_else(|| Some(director?.scene()?.split_screen().layout));
        let layout = layout.unwrap_or_default();
        seats.extend(screens.of(target).map(|screen| (screen, camera.order, entity, layout)));
    }
    seats.sort_unstable_by(|a, b| (&a.0, a.1, a.2).cmp(&(&b.0, b.1, b.2)));

    for players in seats.chunk_by(|a, b| a.0 == b.0) {
        let count = players.len().min(Viewport::MAX_PLAYERS);
        if players.len() > count && !std::mem::replace(&mut *has_warned, true) {
            log::warn!("a split screen holds {count} cameras: the rest keep their viewports");
        }
        for (player, (screen, _, entity, _)) in players.iter().enumerate() {
            if let Ok(part) = Viewport::new(player, count, players[0].3)
                && let Ok((_, camera, ..)) = cameras.get_mut(*entity)
                && let Some(size) = screens.size(screen, &camera)
            {
                set_viewport(camera, part.pixels(size.into()));
            }
        }
    }
}

fn set_viewport(mut camera: Mut<Camera>, [left, top, width, height]: [u32; 4]) {
    let new = (UVec2::new(left, top), UVec2::new(width, height).max(UVec2::ONE));
    if camera.viewport.as_ref().is_none_or(|old| (old.physical_position, old.physical_size) != new)
    {
        let viewport = camera.viewport.get_or_insert_default();
        (viewport.physical_position, viewport.physical_size) = new;
    }
}

pub(crate) fn measure(
    screens: Screens,
    mut cameras: Query<(Ref<Camera>, Ref<RenderTarget>, &mut CameraShot)>,
) {
    let any_window = screens.windows.iter().any(|window| window.is_changed());
    cameras.iter_mut().for_each(|(camera, target, mut output)| {
        if !(any_window || camera.is_changed() || target.is_changed() || output.is_added()) {
            return;
        }
        let own = camera.viewport.as_ref().map(|viewport| viewport.physical_size);
        let size = own.or_else(|| screens.size(&screens.of(&target)?, &camera));
        if let Some(size) = size.filter(|size| size.min_element() > 0) {
            output.aspect = Some((size.x as f32 / size.y as f32).clamp(0.01, 100.0));
        }
    });
}
