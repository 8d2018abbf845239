//! The animated rig.

use super::{ClipTracks, Drive, Playback, Playhead, Progress};
use crate::assets::Assets;
use crate::config::{config, require};
use crate::debug::{Placed, Sink};
use crate::error::ConfigError;
use crate::keys::Clip;
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Quat, Vec3};
use crate::rig::{Camera, Rig};
use crate::shot::{Shot, gimbal_for};
use crate::solve::look;
use crate::status::Status;
use crate::view::{Lens, Pose};

config! {
    /// Plays keyframes, by the clock or as the hero moves along a rail.
    ///
    /// The input is the hero's position, which only a rail uses.
    pub struct Animated {
        /// The tracks. With none, the camera stands at the anchor.
        clip: Clip = Clip::default(),
        /// What sets the time: the clock, once or in a loop, or the hero along a rail.
        drive: Drive = Drive::Once,
        /// Seconds of the clip for each second of the clock.
        speed: f32 [0 to 1000 One] = 1.0,
        /// Where the clip's own space lies in the world. An origin shift moves this, not the keys.
        anchor: Pose = Pose::IDENTITY,
        /// Without an aim point, blends go round the point so far ahead.
        focus: f32 [length] = 5.0,
        /// The world direction that counts as up. Tip it over for a shot that passes the vertical.
        up: Vec3 [-1e6 to 1e6 One] = Vec3::Y,
        /// What the camera sees. A track can replace its field of view.
        lens: Lens = Lens::default(),
    }
}

lanes! {
    #[repr(C)]
    pub struct AnimatedParams<L> {
        clip: ClipTracks<L>,
        playback: Playback<L>,
        anchor: Pose<L>,
        focus: L,
        up: Vec3<L>,
        gimbal: Quat<L>,
        lens: Lens<L>,
    }
}

lanes! {
    #[repr(C)]
    pub struct AnimatedState<L> {
        head: Playhead<L>,
        shot: Shot<L>,
    }
}

impl Rig for Animated {
    const NAME: &'static str = "animated";
    type Params<L: Lane> = AnimatedParams<L>;
    type State<L: Lane> = AnimatedState<L>;
    type Input<L: Lane> = Vec3<L>;

    fn prepare(&self) -> Result<AnimatedParams, ConfigError> {
        let Self { clip, drive, speed, anchor, focus, up, lens } = self.checked()?;
        require(up.length() > 1e-6, "up", "a direction")?;
        let (up, playback) = (up.direction_or(Vec3::Y).flush(), Playback::new(drive, speed)?);
        let (clip, gimbal) = (clip.into(), gimbal_for(up));
        Ok(AnimatedParams { clip, playback, anchor, focus, up, gimbal, lens })
    }

    fn start(params: &AnimatedParams) -> AnimatedState {
        let shot = Shot::new(params.anchor, params.lens, ahead(params.anchor, params.focus));
        AnimatedState { head: Playhead::default(), shot }
    }

    #[inline(always)]
    fn refusal<L: Lane>(params: &AnimatedParams<L>, _: &Vec3<L>, assets: &dyn Assets) -> Status<L> {
        let missing = params.clip.duration(assets).less(0.0) | params.playback.missing(assets);
        Status::when(missing, Status::ASSET_MISSING)
    }

    #[inline]
    fn settle<L: Lane>(
        params: &AnimatedParams<L>,
        state: &mut AnimatedState<L>,
        hero: &Vec3<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        play(params, state, *hero, None, assets)
    }

    #[inline]
    fn step<L: Lane>(
        params: &AnimatedParams<L>,
        state: &mut AnimatedState<L>,
        hero: &Vec3<L>,
        dt: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        play(params, state, *hero, Some(dt), assets)
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &AnimatedParams<L>, state: &AnimatedState<L>) -> Shot<L> {
        state.shot
    }

    /// The keys are fixed in the world, so the camera cannot go along.
    fn teleport<L: Lane>(_: &AnimatedParams<L>, _: &mut AnimatedState<L>, _: Vec3<L>) {}

    fn shift<L: Lane>(
        params: &mut AnimatedParams<L>,
        state: &mut AnimatedState<L>,
        delta: Vec3<L>,
    ) {
        params.anchor.position = (params.anchor.position + delta).flush();
        state.shot = state.shot.translated(delta);
    }

    fn draw(
        params: &AnimatedParams,
        state: &AnimatedState,
        assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) {
        state.shot.draw(sink);
        params.playback.rail(assets).iter().for_each(|rail| rail.draw(sink));
        params.clip.draw(assets, &mut Placed(params.anchor, sink));
    }
}

impl Camera<Animated> {
    /// How far into its clip the camera is, in seconds.
    pub fn time(&self) -> f32 {
        self.inner.state.head.time
    }

    /// That time, with the clip's length and whether it has ended. `None` while a track is missing.
    pub fn progress(&self, assets: &dyn Assets) -> Option<Progress> {
        let AnimatedParams { clip, playback, .. } = &self.inner.params;
        let duration = Some(clip.duration(assets)).filter(|duration| *duration >= 0.0)?;
        Some(playback.progress(&self.inner.state.head, duration))
    }
}

#[inline(never)]
fn play<L: Lane>(
    params: &AnimatedParams<L>,
    state: &mut AnimatedState<L>,
    hero: Vec3<L>,
    dt: Option<f32>,
    assets: &dyn Assets,
) -> Status<L> {
    let duration = params.clip.duration(assets);
    let moved = params.playback.advance(&mut state.head, duration, hero, dt, assets);
    let key = params.clip.sample(assets, state.head.time, moved);

    let Pose { position, rotation } = params.anchor * key.pose;
    let mut pose = Pose::new(position.flush(), rotation.flush());
    let facing = key.has_aim & !key.has_rotation;
    if facing.any() {
        let upright = params.gimbal.inverse();
        let offset = (params.anchor.rotation * (key.aim - key.pose.position)).flush();
        let level = look((upright * offset).flush(), &(upright * state.shot.pose.rotation).flush());
        pose.rotation = facing.select((params.gimbal * level).normalized().flush(), pose.rotation);
    }
    let target = key.has_aim.select((params.anchor * key.aim).flush(), ahead(pose, params.focus));
    let (lens, limited) = key.lens(&params.lens);
    state.shot = Shot { pose, lens, target, up: params.up, cut: key.cut };
    Status::when(limited, Status::DISTANCE_LIMITED)
}

#[inline(always)]
fn ahead<L: Lane>(pose: Pose<L>, distance: L) -> Vec3<L> {
    (pose.position + pose.rotation.forward() * distance).flush()
}
