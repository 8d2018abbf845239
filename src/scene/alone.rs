//! One camera of a scene, taken out to play by itself.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::Scene;
use super::cameras::Camera;
use super::script::Action;
use crate::director::Settings;

impl Scene {
    /// For each camera, its name and a scene in which it is live from the start, whatever the
    /// zones and events say. Its preview has `rate` frames a second, and never ends.
    ///
    /// It is for the `viewrig` command, and no part of the stable API.
    #[doc(hidden)]
    pub fn each_camera_alone(&self, rate: f32) -> impl Iterator<Item = (String, Self)> {
        self.cameras.iter().map(move |camera| {
            let settings = Settings::default().level_effects(camera.settings.level_effects);
            let (allow, ignore) = (None, Vec::new());
            let mut scene = self.clone();
            scene.cameras = vec![Camera { settings, allow, ignore, start: true, ..camera.clone() }];
            (scene.zones, scene.blends, scene.groups, scene.headset) = Default::default();
            (scene.script.rate, scene.script.duration) = (rate, f32::INFINITY);
            scene.script.events.retain_mut(|event| match &mut event.action {
                Action::Start(_) | Action::Stop(_) => false,
                Action::Restart(names) => {
                    names.retain(|name| *name == camera.name);
                    true
                }
                _ => true,
            });
            (camera.name.clone(), scene)
        })
    }
}
