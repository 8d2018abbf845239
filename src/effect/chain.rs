//! The usual chain of effects, for one camera.

use super::confiner::ConfinerState;
use super::{Bounds, Collision, CollisionInput, Confiner, Impulse, Shake, Sweep};
use crate::error::{ConfigError, Error};
#[cfg(feature = "director")]
use crate::lane::Lane;
use crate::lane::Record;
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::Vec3;
use crate::rig::driver::{Cameras, Tick, checked_move};
use crate::rig::{Camera, Rig};
use crate::shot::{Crossfade, Shot};
use crate::status::Status;

/// Bounds, a confiner, shake and collision in turn, each of them optional. It is `Copy`, so a copy is
/// a checkpoint.
///
/// ```
/// use viewrig::effect::{Collision, Effects, Shake};
/// use viewrig::{Camera, Status, rig::Follow, vec3};
///
/// let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 0.0, 6.0)))?;
/// let mut effects = Effects::new().shake(&Shake::default())?.collision(&Collision::default())?;
///
/// let (shot, _) = camera.step(1.0 / 60.0, &vec3(0.0, 1.5, 0.0));
/// let (shot, status) = effects.step(1.0 / 60.0, &shot, |_sweep| Some(3.0));
/// assert_eq!((shot.pose.position.z, status), (3.0, Status::PULLED_IN));
/// # Ok::<(), viewrig::ConfigError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Effects {
    pub(crate) bounds: Option<Camera<Bounds>>,
    pub(crate) confiner: Option<Camera<Confiner>>,
    pub(crate) shake: Option<Camera<Shake>>,
    pub(crate) collision: Option<Camera<Collision>>,
    /// The last good input, which is the output of a chain with no stage, and the last cut.
    pub(super) input: Shot,
    /// A cut that no frame has carried yet.
    pub(super) owes_cut: bool,
    /// Whether `input` has come from a step.
    pub(crate) started: bool,
    /// How much of the bounds and the shake the last step took, if not all.
    pub(crate) share: Option<f32>,
    /// The sum of every origin shift.
    pub(super) origin: Start,
    pub(super) bounds_center: Start,
    pub(super) rooms_origin: Start,
}

/// A point in the coordinates that a chain started with.
pub(crate) type Start = [f64; 3];

pub(super) fn moved([x, y, z]: Start, by: Vec3) -> Start {
    [x + f64::from(by.x), y + f64::from(by.y), z + f64::from(by.z)]
}

/// Runs the same fallible call on each stage that there is.
macro_rules! each_stage {
    ($effects:expr, $stage:ident => $call:expr) => {{
        $effects.bounds.iter_mut().try_for_each(|$stage| $call)?;
        $effects.confiner.iter_mut().try_for_each(|$stage| $call)?;
        $effects.shake.iter_mut().try_for_each(|$stage| $call)?;
        $effects.collision.iter_mut().try_for_each(|$stage| $call)?;
    }};
}

impl Effects {
    /// A chain with no stage.
    pub fn new() -> Self {
        Self::default()
    }

    /// With these bounds.
    pub fn bounds(mut self, config: &Bounds) -> Result<Self, ConfigError> {
        self.set_bounds(Some(config)).map(|()| self)
    }

    /// With this confiner.
    pub fn confiner(mut self, config: &Confiner) -> Result<Self, ConfigError> {
        self.set_confiner(Some(config)).map(|()| self)
    }

    /// With this shake.
    pub fn shake(mut self, config: &Shake) -> Result<Self, ConfigError> {
        self.set_shake(Some(config)).map(|()| self)
    }

    /// With this collision.
    pub fn collision(mut self, config: &Collision) -> Result<Self, ConfigError> {
        self.set_collision(Some(config)).map(|()| self)
    }

    /// Replaces the bounds, or with `None` removes them.
    pub fn set_bounds(&mut self, config: Option<&Bounds>) -> Result<(), ConfigError> {
        self.join_bounds(config.map(Camera::new).transpose()?);
        self.bounds_center =
            moved(self.origin, self.bounds.map_or(Vec3::ZERO, |it| it.inner.params.center));
        Ok(())
    }

    /// Replaces the confiner's config, or with `None` removes it. The view scrolls to its new room.
    pub fn set_confiner(&mut self, config: Option<&Confiner>) -> Result<(), ConfigError> {
        self.join_confiner(config.map(Camera::new).transpose()?);
        let origin = self.confiner.as_ref().map_or(Vec3::ZERO, |it| it.inner.params.map.origin);
        self.rooms_origin = moved(self.origin, origin);
        Ok(())
    }

    /// Replaces the shake's config and keeps its impulses, or with `None` removes it.
    pub fn set_shake(&mut self, config: Option<&Shake>) -> Result<(), ConfigError> {
        config.map(Camera::new).transpose().map(|stage| self.join_shake(stage))
    }

    /// Replaces the collision's config and keeps its pull, or with `None` removes it.
    pub fn set_collision(&mut self, config: Option<&Collision>) -> Result<(), ConfigError> {
        config.map(Camera::new).transpose().map(|stage| self.join_collision(stage))
    }

    /// Takes the stages and the configs of `other`, whose origin is at `origin`. Stages that stay
    /// keep their state.
    #[cfg(feature = "director")]
    pub(crate) fn adopt(&mut self, other: &Self, origin: Start) {
        self.join_bounds(other.bounds);
        self.place_bounds(origin);
        self.join_confiner(other.confiner);
        self.place_rooms(origin);
        self.join_shake(other.shake);
        self.join_collision(other.collision);
    }

    /// These stages, as if they were last given `input`.
    pub(super) fn taking_up(self, input: Shot, started: bool) -> Self {
        let center = self.bounds.as_ref().map_or(Vec3::ZERO, |it| it.inner.params.center);
        let corner = self.confiner.as_ref().map_or(Vec3::ZERO, |it| it.inner.params.map.origin);
        let [bounds_center, rooms_origin] = [center, corner].map(|it| moved(self.origin, it));
        Self { input, started, bounds_center, rooms_origin, ..self }
    }

    /// Takes the stages and the configs of `other`, as they lie now. Stages that stay keep their state.
    pub(super) fn join_all(&mut self, other: &Self) {
        self.join_bounds(other.bounds);
        self.join_confiner(other.confiner);
        self.join_shake(other.shake);
        self.join_collision(other.collision);
    }

    /// Forgets all that steps have changed.
    #[cfg(feature = "director")]
    pub(crate) fn restart(&mut self) {
        let (bounds, shake, collision) =
            (fresh(self.bounds), fresh(self.shake), fresh(self.collision));
        let (confiner, Self { origin, bounds_center, rooms_origin, .. }) =
            (fresh(self.confiner), *self);
        let stages = Self { bounds, confiner, shake, collision, ..Self::default() };
        *self = Self { origin, bounds_center, rooms_origin, ..stages };
    }

    fn join_bounds(&mut self, stage: Option<Camera<Bounds>>) {
        let upstream = self.started.then_some(self.input);
        join(&mut self.bounds, stage, upstream);
    }

    fn join_confiner(&mut self, stage: Option<Camera<Confiner>>) {
        let upstream = (self.started && self.confiner.is_none()).then(|| self.bounded());
        join(&mut self.confiner, stage, upstream);
        if let (Some(joined), Some(shot)) = (&mut self.confiner, upstream) {
            joined.inner.state = ConfinerState::outside(shot);
        }
    }

    fn join_shake(&mut self, stage: Option<Camera<Shake>>) {
        let upstream = self.started.then(|| self.bounded());
        join(&mut self.shake, stage, upstream);
    }

    fn join_collision(&mut self, stage: Option<Camera<Collision>>) {
        let upstream = self.started.then(|| CollisionInput::new(self.shaken(), None));
        join(&mut self.collision, stage, upstream);
    }

    /// Applies the stages to `shot`, `dt` seconds after the last, with one sweep from the shot's
    /// target. `cast` says how far that gets, in metres, or `None` for no hit. It is called once
    /// at most.
    ///
    /// A bad `dt`, shot or answer keeps the last output, and the status says so.
    pub fn step(
        &mut self,
        dt: f32,
        shot: &Shot,
        cast: impl FnOnce(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        self.step_by(dt, shot, 1.0, |collision, shot| collision.step_swept(dt, shot, cast))
    }

    /// As [`step`](Self::step), with all of collision's sweeps. They start from `anchor`, a world
    /// point that is outside geometry, such as the hero's chest.
    pub fn step_anchored(
        &mut self,
        dt: f32,
        shot: &Shot,
        anchor: Vec3,
        mut cast: impl FnMut(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        self.step_by(dt, shot, 1.0, |collision, shot| {
            let mut hit = |sweep: Sweep| (sweep.length > 0.0).then(|| cast(&sweep)).flatten();
            let hits =
                collision.sweeps(dt, shot, anchor).map(|it| hit(it).unwrap_or(f32::INFINITY));
            collision.step(dt, &CollisionInput::anchored(*shot, anchor, hits))
        })
    }

    /// Steps with this `share` of the bounds and the shake, and with `collide` for the collision.
    pub(crate) fn step_by(
        &mut self,
        dt: f32,
        shot: &Shot,
        share: f32,
        collide: impl FnOnce(&mut Camera<Collision>, &Shot) -> (Shot, Status),
    ) -> (Shot, Status) {
        let mut valid = Tick::new(dt).seconds().is_some();
        let input = shot.cleaned(MAX_COORDINATE, &mut valid);
        // The last stage can still refuse the frame. The configs are too large to copy for that.
        let (bounds, confiner) = (progress(&self.bounds), progress(&self.confiner));
        let (shake, collision) = (progress(&self.shake), progress(&self.collision));
        let before = (self.input, self.share);
        (self.input, self.share) = (input, Some(share).filter(|it| *it < 1.0));
        let (output, status) = match valid {
            true => self.advance(dt, Shot { cut: input.cut || self.owes_cut, ..input }, collide),
            false => (input, Status::INPUT_REJECTED),
        };
        if status.contains(Status::INPUT_REJECTED) {
            undo(&mut self.bounds, bounds);
            undo(&mut self.confiner, confiner);
            undo(&mut self.shake, shake);
            undo(&mut self.collision, collision);
            (self.input, self.share) = before;
            (self.input.cut, self.owes_cut) = (false, self.owes_cut || shot.cut);
            return (self.shot(), Status::INPUT_REJECTED);
        }
        (self.input.cut, self.owes_cut, self.started) = (output.cut, false, true);
        (output, status)
    }

    fn advance(
        &mut self,
        dt: f32,
        mut shot: Shot,
        collide: impl FnOnce(&mut Camera<Collision>, &Shot) -> (Shot, Status),
    ) -> (Shot, Status) {
        let mut status = Status::OK;
        let mut take = |(output, flags): (Shot, Status)| {
            status |= flags;
            output
        };
        if let Some(bounds) = &mut self.bounds {
            shot = take(bounds.step(dt, &shot));
        }
        if let Some(confiner) = &mut self.confiner {
            shot = take(confiner.step(dt, &shot));
        }
        if let Some(shake) = &mut self.shake {
            shot = take(shake.step(dt, &shot));
        }
        shot = self.faded(shot);
        if let Some(collision) = &mut self.collision {
            shot = take(collide(collision, &shot));
        }
        (shot, status)
    }

    /// `shot`, with only the chain's share of the way that it has come from the input.
    fn faded(&self, shot: Shot) -> Shot {
        let Some(share) = self.share else { return shot };
        Shot { cut: shot.cut, ..Crossfade::default().blend(&self.input, &shot, share).0 }
    }

    /// The last output again, without its cut.
    pub fn shot(&self) -> Shot {
        let shot = self.collision.as_ref().map_or_else(|| self.shaken(), Camera::shot);
        Shot { cut: false, ..shot }
    }

    /// The last output, with its target kept in its place on the screen, and as much nearer as the
    /// boom is shorter. A blend goes round the target, and would whip if the eye were pulled past it.
    #[cfg(feature = "director")]
    pub(crate) fn shot_to_blend(&self) -> Shot {
        let (mut shot, free) = (self.shot(), self.shaken());
        if let Some(collision) = self.collision.as_ref().filter(|_| shot.pose != free.pose) {
            let seen = free.pose.to_local(free.target) * Lane::max(collision.boom_share(), 0.01);
            shot.target = (shot.pose * seen.flush()).flush();
        }
        shot
    }

    /// The last output with its cut and without its shake, for VR, sound and aiming. It is pulled
    /// in as far as the shaken one, but has no sweep of its own.
    pub fn unshaken(&self) -> Shot {
        let shot = self.faded(self.shake.as_ref().map_or_else(|| self.bounded(), Camera::unshaken));
        let shot =
            self.collision.as_ref().map_or(shot, |it| it.corrected_alike(&self.shaken(), shot));
        Shot { cut: self.input.cut, ..shot }
    }

    /// Starts an impulse, as [`Camera::add_impulse`] does. With no shake, nothing feels it.
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        impulse.jolt()?;
        self.shake.as_mut().map_or(Ok(()), |shake| shake.add_impulse(impulse))
    }

    /// Starts an impulse, as [`Camera::add_or_replace_impulse`] does.
    pub fn add_or_replace_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        impulse.jolt()?;
        self.shake.as_mut().map_or(Ok(()), |shake| shake.add_or_replace_impulse(impulse))
    }

    /// Makes the next step drop the pull of collision and the impulses under way, with a cut.
    pub fn settle(&mut self) {
        self.owes_cut = true;
        self.bounds.iter_mut().for_each(Camera::settle);
        self.confiner.iter_mut().for_each(Camera::settle);
        self.shake.iter_mut().for_each(Camera::settle);
        self.collision.iter_mut().for_each(Camera::settle);
    }

    /// Moves along with a target that was warped by `delta` metres. Bounds and rooms stay put.
    pub fn teleport(&mut self, delta: Vec3) -> Result<(), Error> {
        let mut moved = self.with_input_moved(delta)?;
        each_stage!(moved, stage => stage.teleport(delta));
        *self = moved;
        Ok(())
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        let mut moved = self.with_input_moved(-new_origin)?;
        each_stage!(moved, stage => stage.shift_origin(new_origin));
        moved.rebase(self::moved(self.origin, new_origin));
        *self = moved;
        Ok(())
    }

    /// The last shot after the bounds and the confiner.
    #[cfg(feature = "alloc")]
    pub(crate) fn before_shake(&self) -> Shot {
        self.faded(self.bounded())
    }

    fn bounded(&self) -> Shot {
        let bounded =
            || self.bounds.as_ref().map_or(Shot { cut: false, ..self.input }, Camera::shot);
        self.confiner.as_ref().map_or_else(bounded, Camera::shot)
    }

    /// What collision was last given.
    pub(crate) fn shaken(&self) -> Shot {
        self.faded(self.shake.as_ref().map_or_else(|| self.bounded(), Camera::shot))
    }

    fn with_input_moved(&self, delta: Vec3) -> Result<Self, Error> {
        let mut valid = true;
        let input = self.input.translated(checked_move(delta)?).cleaned(MAX_STATE, &mut valid);
        valid.then_some(Self { input, ..*self }).ok_or(Error::OutOfRange)
    }
}

/// What a step changes in a stage.
type Progress<E> = Option<(u32, <E as Rig>::State<f32>)>;

#[inline(always)]
fn progress<E: Rig>(stage: &Option<Camera<E>>) -> Progress<E> {
    stage.as_ref().map(|it| (it.inner.phase, it.inner.state))
}

fn undo<E: Rig>(stage: &mut Option<Camera<E>>, before: Progress<E>) {
    if let (Some(stage), Some(before)) = (stage, before) {
        (stage.inner.phase, stage.inner.state) = before;
    }
}

/// A stage of the same config, before its first step.
fn fresh<E: Rig>(stage: Option<Camera<E>>) -> Option<Camera<E>> {
    stage.map(|stage| Camera { inner: Cameras::new(stage.inner.params) })
}

/// Gives `stage` the config of `new`. If there was none, it settles on what came from `upstream`
/// last, so that it joins with no cut.
fn join<E: Rig>(
    stage: &mut Option<Camera<E>>,
    new: Option<Camera<E>>,
    upstream: Option<E::Input<f32>>,
) {
    if let (Some(running), Some(new)) = (stage.as_mut(), new) {
        running.inner.params = new.inner.params;
        return;
    }
    *stage = fresh(new);
    if let (Some(joining), Some(input)) = (stage, upstream) {
        joining.step(0.0, &input);
    }
}
