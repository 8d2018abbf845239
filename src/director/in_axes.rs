//! A director that takes and gives everything in a game's own axes and unit.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::stack::one_by_one;
use super::{ClearShot, Director, DirectorError, Frame, Named, Settings};
use crate::batch::CameraId;
use crate::convert::{Conversion, Spatial};
use crate::debug::{Converted, Sink};
use crate::effect::{Bounds, Collision, Confiner, Impulse, Shake, Sweep};
use crate::error::{ConfigError, Error};
use crate::keys::Track;
use crate::math::Vec3;
use crate::rail::{Curve, Rail, Segment};
use crate::rig::{OrbitView, Rig};
use crate::select::{CornerRoom, Weight, ZoneConfig};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Axes;

/// A director in a game's axes and unit. Each method here is that of [`Director`], with every
/// position, length and rotation in them. Angles stay in radians, with yaw to the left.
///
/// It dereferences to the director for the calls that have no such values, and for scenes. What
/// that shows of its inside, such as [`Director::zones`], is native.
///
/// ```
/// use viewrig::director::{Director, Frame, Settings};
/// use viewrig::{rig::Follow, vec3, view::Axes};
///
/// let mut director = Director::new().in_axes(Axes::UNREAL);
/// let follow = director.defaults::<Follow>().arm(vec3(-600.0, 0.0, 200.0));
/// director.add_camera("chase", &follow, Settings::default())?;
/// director.start("chase")?;
///
/// let (shot, _) = director.step(&Frame::new(1.0 / 60.0, vec3(1000.0, 0.0, 150.0)));
/// assert_eq!(shot.pose.position, vec3(400.0, 0.0, 350.0));
/// # Ok::<(), viewrig::director::DirectorError>(())
/// ```
#[derive(Debug)]
pub struct InAxes {
    director: Director,
    import: Conversion,
    export: Conversion,
}

impl Director {
    /// This director, for a game with other axes or another unit. Its snapshots stay the same.
    pub fn in_axes(self, axes: Axes) -> InAxes {
        let import = axes.importing();
        InAxes { director: self, import, export: import.reversed() }
    }
}

impl Deref for InAxes {
    type Target = Director;

    fn deref(&self) -> &Director {
        &self.director
    }
}

impl DerefMut for InAxes {
    fn deref_mut(&mut self) -> &mut Director {
        &mut self.director
    }
}

/// Set-up.
impl InAxes {
    /// The default of a config or an input, to start from. Its own `default` is in metres.
    pub fn defaults<T: Default + Spatial>(&self) -> T {
        self.export.value(T::default())
    }

    /// As [`Director::add_camera`].
    pub fn add_camera<R: Rig + Spatial + Clone + Send + 'static>(
        &mut self,
        name: &str,
        config: &R,
        settings: Settings,
    ) -> Result<CameraId, DirectorError> {
        let settings = self.import.value(settings);
        self.director.add_camera(name, &self.import.value(config.clone()), settings)
    }

    /// As [`Director::set_config`].
    pub fn set_config<'a, R: Rig + Spatial + Clone + Send + 'static>(
        &mut self,
        camera: impl Into<Named<'a>>,
        config: &R,
    ) -> Result<(), DirectorError> {
        self.director.set_config(camera, &self.import.value(config.clone()))
    }

    /// A camera's config, if it has this name and its rig is `R`.
    pub fn config<'a, R: Rig + Spatial + Clone + 'static>(
        &self,
        camera: impl Into<Named<'a>>,
    ) -> Option<R> {
        Some(self.export.value(self.director.camera(camera).ok()?.config::<R>()?.clone()))
    }

    /// As [`Director::set_settings`].
    pub fn set_settings<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        settings: Settings,
    ) -> Result<(), DirectorError> {
        self.director.set_settings(camera, self.import.value(settings))
    }

    /// A camera's settings, if there is one of this name.
    pub fn settings<'a>(&self, camera: impl Into<Named<'a>>) -> Option<Settings> {
        Some(self.export.value(self.director.camera(camera).ok()?.settings()))
    }

    /// As [`Director::set_group`].
    pub fn set_group<'a>(
        &mut self,
        name: &str,
        config: &ClearShot,
        cameras: &[impl Into<Named<'a>> + Copy],
    ) -> Result<(), DirectorError> {
        self.director.set_group(name, &self.import.value(*config), cameras)
    }

    /// Replaces or removes the bounds of a camera, or with no camera the level's.
    pub fn set_bounds(
        &mut self,
        camera: Option<&str>,
        config: Option<&Bounds>,
    ) -> Result<(), DirectorError> {
        self.director.set_stage(camera, self.import.value(config.copied()).as_ref())
    }

    /// The same for a confiner.
    pub fn set_confiner(
        &mut self,
        camera: Option<&str>,
        config: Option<&Confiner>,
    ) -> Result<(), DirectorError> {
        self.director.set_stage(camera, self.import.value(config.copied()).as_ref())
    }

    /// The same for shake.
    pub fn set_shake(
        &mut self,
        camera: Option<&str>,
        config: Option<&Shake>,
    ) -> Result<(), DirectorError> {
        self.director.set_stage(camera, self.import.value(config.copied()).as_ref())
    }

    /// The same for collision.
    pub fn set_collision(
        &mut self,
        camera: Option<&str>,
        config: Option<&Collision>,
    ) -> Result<(), DirectorError> {
        self.director.set_stage(camera, self.import.value(config.copied()).as_ref())
    }

    /// As [`Director::set_zone`]. A prism stands along the game's up, and each of its corners has
    /// the other two coordinates, in order.
    pub fn set_zone<'a>(
        &mut self,
        name: &str,
        config: ZoneConfig<'_>,
        cameras: &[(impl Into<Named<'a>> + Copy, Weight)],
    ) -> Result<(), DirectorError> {
        let (how, mut room) = (&self.import, CornerRoom::new());
        let config = config.shape.imported(how, &mut room).with_margin(how.length(config.margin));
        let cameras: Vec<_> = cameras.iter().map(|&(it, weight)| (it, how.value(weight))).collect();
        self.director.set_zone(name, config, &cameras)
    }

    /// Bakes a curve into so many segments, for [`Director::set_rail`].
    pub fn set_rail(
        &mut self,
        name: &str,
        curve: &Curve<'_>,
        segments: u16,
    ) -> Result<u32, ConfigError> {
        let storage = alloc::vec![Segment::default(); segments.into()];
        Ok(self.director.set_rail(name, Rail::bake_into(storage, &curve.imported(self.import)?)?))
    }

    /// As [`Director::set_track`]. Points and rotations are a camera's, and numbers stay as they are.
    pub fn set_track(
        &mut self,
        name: &str,
        track: &Track<impl AsRef<[f32]>>,
    ) -> Result<u32, ConfigError> {
        let (times, mut values) = (track.times().to_vec(), track.values().to_vec());
        track.kind().convert(&mut values, &self.import);
        let track = Track::new(track.kind(), track.interpolation(), times, values)?;
        Ok(self.director.set_track(name, track))
    }

    /// As [`Director::set_level_origin`].
    pub fn set_level_origin(&mut self, origin: Vec3) -> Result<(), Error> {
        self.director.set_level_origin(self.import.point(origin))
    }
}

/// Frames.
impl InAxes {
    /// As [`Director::step`].
    pub fn step(&mut self, frame: &Frame<'_>) -> (Shot, Status) {
        let (shot, status) = self.director.step(&frame.imported(&self.import));
        (self.export.value(shot), status)
    }

    /// As [`Director::step_swept`].
    pub fn step_swept(
        &mut self,
        frame: &Frame<'_>,
        cast: impl FnMut(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        self.step_answered(frame, one_by_one(cast))
    }

    /// As [`Director::step_answered`], with at most 40 sweeps in each call to `physics`.
    pub fn step_answered(
        &mut self,
        frame: &Frame<'_>,
        mut physics: impl FnMut(&[Sweep], &mut [f32]),
    ) -> (Shot, Status) {
        let physics = |sweeps: &[Sweep], hits: &mut [f32]| {
            Sweep::ask_in_axes(&self.import, sweeps, hits, &mut physics);
        };
        let (shot, status) = self.director.step_answered(&frame.imported(&self.import), physics);
        (self.export.value(shot), status)
    }

    /// As [`Director::step_late`].
    pub fn step_late(&mut self, frame: &Frame<'_>) -> (Shot, Status) {
        let (shot, status) = self.director.step_late(&frame.imported(&self.import));
        (self.export.value(shot), status)
    }

    /// As [`Director::sweeps`].
    pub fn sweeps(&self) -> impl Iterator<Item = Sweep> {
        self.director.sweeps().map(|sweep| self.export.value(sweep))
    }

    /// As [`Director::answer`].
    pub fn answer(&mut self, hits: &[f32]) -> Result<(), Error> {
        self.director.answer_by(hits, &|hit| self.import.hit(hit))
    }

    /// As [`Director::shot`].
    pub fn shot(&self) -> Shot {
        self.export.value(self.director.shot())
    }

    /// The last whole frame without the level's shake.
    pub fn unshaken(&self) -> Shot {
        self.export.value(self.director.effects().unshaken())
    }

    /// As [`Director::draw`].
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.director.draw(&mut Converted(self.export, sink));
    }
}

/// Between frames.
impl InAxes {
    /// As [`Director::view`].
    pub fn view<'a>(&self, camera: impl Into<Named<'a>>) -> Result<OrbitView, DirectorError> {
        self.director.view(camera).map(|view| self.export.value(view))
    }

    /// As [`Director::set_view`].
    pub fn set_view<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        view: OrbitView,
    ) -> Result<(), DirectorError> {
        self.director.set_view(camera, self.import.value(view))
    }

    /// As [`Director::add_impulse`].
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        self.director.add_impulse(&self.import.value(*impulse))
    }

    /// As [`Director::add_or_replace_impulse`].
    pub fn add_or_replace_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        self.director.add_or_replace_impulse(&self.import.value(*impulse))
    }

    /// As [`Director::teleport`].
    pub fn teleport(&mut self, delta: Vec3) -> Result<(), Error> {
        self.director.teleport(self.import.point(delta))
    }

    /// As [`Director::shift_origin`].
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        self.director.shift_origin(self.import.point(new_origin))
    }

    /// As [`Director::origin`].
    pub fn origin(&self) -> [f64; 3] {
        self.export.precise(self.director.origin())
    }
}
