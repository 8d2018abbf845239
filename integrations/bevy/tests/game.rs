//! A game with a window, a clock that the test winds, and files in memory.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bevy_app::{App, PostUpdate, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Handle};
use bevy_camera::{Camera, Camera3d, CameraUpdateSystems, Projection, RenderTargetInfo};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_viewrig::{CameraCut, CameraScene, Follows, ViewrigPlugin};
use bevy_window::{PrimaryWindow, Window, WindowResolution};

pub const FRAME: Duration = Duration::from_millis(10);

pub struct Game {
    pub app: App,
    pub hero: Entity,
    window: Entity,
    files: Dir,
}

/// What `bevy_render`'s `camera_system` does for a window, which is all of the renderer that
/// `world_to_viewport` needs.
fn update_cameras(window: Single<&Window>, mut cameras: Query<(&mut Camera, &mut Projection)>) {
    for (mut camera, mut projection) in &mut cameras {
        let camera = camera.bypass_change_detection();
        let (physical_size, scale_factor) = (window.physical_size(), window.scale_factor());
        camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
        if let Some(size) = camera.logical_viewport_size().filter(|size| size.min_element() > 0.0) {
            projection.update(size.x, size.y);
            camera.computed.clip_from_view = match &camera.sub_camera_view {
                Some(part) => projection.get_clip_from_view_for_sub(part),
                None => projection.get_clip_from_view(),
            };
        }
    }
}

impl Game {
    pub fn new() -> Self {
        _ = log::set_logger(&Log);
        log::set_max_level(log::LevelFilter::Warn);
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            TransformPlugin,
            AssetPlugin::default(),
        ));
        #[cfg(feature = "gizmos")]
        app.add_plugins(bevy_gizmos::GizmoPlugin);
        app.add_plugins(ViewrigPlugin)
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_systems(PostUpdate, update_cameras.in_set(CameraUpdateSystems));
        let window = Window { resolution: WindowResolution::new(1280, 720), ..Window::default() };
        let window = app.world_mut().spawn((window, PrimaryWindow)).id();
        let hero = app.world_mut().spawn(Transform::from_xyz(3.0, 1.0, -2.0)).id();
        let mut game = Self { app, hero, window, files };
        // The first frame takes no time.
        game.run(1);
        logged();
        game
    }

    /// A 3D camera that follows the hero.
    pub fn camera(&mut self, parts: impl Bundle) -> Entity {
        let follows = Follows::new(self.hero);
        self.spawn((Camera3d::default(), follows)).insert(parts).id()
    }

    /// Gives the cameras that cut.
    pub fn run(&mut self, frames: usize) -> Vec<Entity> {
        let mut cuts = Vec::new();
        for _ in 0..frames {
            // With no threads, any app runs the loads of all, and these are not to be raced for.
            static TURN: Mutex<()> = Mutex::new(());
            let _turn = TURN.lock();
            self.app.update();
            cuts.extend(self.resource_mut::<Messages<CameraCut>>().drain().map(|cut| cut.camera));
        }
        cuts
    }

    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
            self.run(1);
        }
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.get_mut(entity).unwrap()
    }

    pub fn read<C: Component>(&self, entity: Entity) -> &C {
        self.get(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.read::<GlobalTransform>(entity).translation()
    }

    pub fn move_hero(&mut self, by: Vec3) {
        let hero = self.hero;
        self.edit::<Transform>(hero).translation += by;
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let window = self.window;
        self.edit::<Window>(window).resolution.set_physical_resolution(width, height);
    }

    pub fn save(&self, path: &str, text: &str) {
        self.files.insert_asset_text(Path::new(path), text);
    }

    pub fn load(&self, path: &'static str, text: &str) -> Handle<CameraScene> {
        self.save(path, text);
        self.resource::<AssetServer>().load(path)
    }

    pub fn pixel(&self, camera: Entity, point: Vec3) -> Vec2 {
        self.read::<Camera>(camera).world_to_viewport(self.read(camera), point).unwrap()
    }

    /// That Bevy has the hero within a tenth of a pixel of a position from -1 to 1 in the view.
    #[track_caller]
    pub fn assert_hero_at(&self, camera: Entity, [x, y]: [f32; 2]) {
        let view = self.read::<Camera>(camera).logical_viewport_rect().unwrap();
        let asked = view.center() + view.half_size() * Vec2::new(x, -y);
        let found = self.pixel(camera, self.position(self.hero));
        assert!(found.distance(asked) < 0.1, "{found} is not {asked}");
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.app.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 1e-3, "{found} is not {wanted}");
}

thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Log;

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("bevy_viewrig") {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// What the plugin has logged since the last call.
pub fn logged() -> Vec<String> {
    LINES.take()
}

#[track_caller]
pub fn assert_logged_once(words: &str) {
    let lines = logged();
    assert!(lines.len() == 1 && lines[0].contains(words), "{lines:?}");
}
