//! Body × height offset × tracking, for every view.

use alloc::vec::Vec;
use core::f32::consts::PI;

use super::body::Body;
use super::culling::{Culling, HeadMotion};
use super::display::Display;
use super::enclose::Margin;
use super::player::{Player, Reference};
use super::tracking::{Known, Tracker, Tracking};
use crate::error::{ConfigError, Error};
use crate::lane::{Lane, Record};
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::{Quat, Vec3, sin_cos, vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

/// What rounding may cost an eye's position, per metre of the terms that it is summed from.
const POSITION_ROUNDING: f32 = 1e-6;

/// All that a renderer needs for one view of one frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct ViewFrame<'a, P> {
    /// The view, as any camera gives it.
    pub shot: &'a Shot,
    /// The same view a frame ago, for motion vectors. On a cut it is `shot`.
    pub previous: &'a Shot,
    /// The body's post-processing settings.
    pub post: &'a P,
}

/// The views of one player. `P` is the game's own type for post-processing settings.
///
/// It allocates when it is made, and never after.
#[derive(Clone, Debug)]
pub struct MultiView<P = ()> {
    player: Player,
    post: P,
    tracker: Tracker,
    /// The most that any sample has told.
    known: Known,
    /// Recentring and turns: a yaw and an offset in real metres, applied to tracking space.
    stage: Pose,
    awaits_recenter: bool,
    awaits_cut: bool,
    given: Shot,
    body: Body,
    head: Pose,
    shots: Vec<Shot>,
    previous: Vec<Shot>,
    culling: Culling,
    predicted_shots: Vec<Shot>,
    predicted: Culling,
}

impl MultiView {
    /// Views with no post-processing settings.
    pub fn new(display: &Display, player: &Player) -> Result<Self, ConfigError> {
        Self::with_post(display, player, ())
    }
}

impl<P> MultiView<P> {
    /// Views that all share the settings `post`. They start at rest, on the default shot.
    pub fn with_post(display: &Display, player: &Player, post: P) -> Result<Self, ConfigError> {
        let player = player.usable()?;
        let tracker = Tracker::new(display, player.resting_head())?;
        let (body, stage) = (Body::initial(), Pose::IDENTITY);
        let mut shots = alloc::vec![Shot::default(); tracker.eyes.len()];
        let head = compose(&body, &player, stage, &tracker, &mut shots);
        Ok(Self {
            player,
            post,
            tracker,
            known: Known::Nothing,
            stage,
            awaits_recenter: false,
            awaits_cut: true,
            given: Shot::default(),
            body,
            head,
            previous: shots.clone(),
            culling: Culling::new(&shots),
            predicted: Culling::new(&shots),
            predicted_shots: shots.clone(),
            shots,
        })
    }

    /// Culls with no far plane, for a renderer whose projection has infinite depth.
    #[must_use]
    pub fn without_far_plane(mut self) -> Self {
        self.culling.set_far_plane(false);
        self.predicted.set_far_plane(false);
        self
    }

    /// Replaces the player's options, from the next update on. Another reference forgets the last
    /// sample and the centre, which were in the old one.
    pub fn set_player(&mut self, player: &Player) -> Result<(), ConfigError> {
        let player = player.usable()?;
        if player.reference != self.player.reference {
            self.tracker.rest(player.resting_head())?;
            (self.stage, self.known, self.awaits_cut) = (Pose::IDENTITY, Known::Nothing, true);
        } else if self.known != Known::Pose {
            self.tracker.rest(player.resting_head())?;
        }
        self.player = player;
        Ok(())
    }

    /// Makes this frame's views.
    ///
    /// `unshaken` is the body: a rig's or director's shot, **before any shake is applied**, as
    /// [`Effects::unshaken`](crate::effect::Effects::unshaken) gives it. It must carry the frame's
    /// cut. Its field of view is not used.
    ///
    /// | Flag | Meaning |
    /// | --- | --- |
    /// | `TRACKING_LOST` | The sample was lost or invalid. The last good one rides on the new body. With only orientations, it turns too |
    /// | `INPUT_REJECTED` | The body was invalid. The last body and sample are held |
    /// | `NO_SINGLE_FRUSTUM` | [`Culling::frustum`] has no answer |
    pub fn update(&mut self, unshaken: &Shot, tracking: Tracking<'_>) -> Status {
        let status;
        if let Some(body) = self.body.next(unshaken, &self.player) {
            (self.given, self.body) = (*unshaken, body);
            let known = self.tracker.accept(tracking, self.player.resting_head());
            if known > self.known {
                self.known = known;
                if self.awaits_recenter {
                    self.recenter();
                }
            }
            status = Status::when(known != Known::Pose, Status::TRACKING_LOST);
        } else {
            self.body.cut = false;
            status = Status::INPUT_REJECTED;
        }
        self.body.cut |= core::mem::take(&mut self.awaits_cut);

        core::mem::swap(&mut self.shots, &mut self.previous);
        self.head = compose(&self.body, &self.player, self.stage, &self.tracker, &mut self.shots);
        if self.body.cut {
            self.previous.iter_mut().zip(&self.shots).for_each(|(old, new)| *old = *new);
        }
        self.culling.hold(&self.shots, Margin::default(), status);
        self.culling.status()
    }

    /// The volume that will hold the views of the next [`update`](Self::update) with this body, if
    /// the head stays within `motion` of its last good sample and the fields of view do not grow.
    ///
    /// It culls nothing before the first good position, or if `motion` is negative or not finite.
    pub fn predict_culling(&mut self, unshaken: &Shot, motion: HeadMotion) -> &Culling {
        let is_bound = |value: f32| (0.0..=MAX_COORDINATE).contains(&value);
        if !(is_bound(motion.distance) && is_bound(motion.angle)) {
            self.predicted.hold_everything(Status::INPUT_REJECTED);
        } else if self.known != Known::Pose {
            self.predicted.hold_everything(Status::TRACKING_LOST);
        } else {
            let next = self.body.next(unshaken, &self.player);
            let status = Status::when(next.is_none(), Status::INPUT_REJECTED);
            let body = next.unwrap_or(self.body);
            compose(&body, &self.player, self.stage, &self.tracker, &mut self.predicted_shots);
            let margin = self.margin(&body, motion);
            self.predicted.hold(&self.predicted_shots, margin, status);
        }
        &self.predicted
    }

    /// How far `motion` can take the views from where they are.
    fn margin(&self, body: &Body, motion: HeadMotion) -> Margin {
        let Tracker { head, eyes, screen, .. } = &self.tracker;
        let positions = || eyes.iter().map(|eye| eye.pose.position);
        let chord = 2.0 * sin_cos(Lane::min(motion.angle, PI) * 0.5).0;
        let arm = positions().map(|eye| (eye - head.position).length()).fold(0.0, Lane::max);
        let tracked = head.position.length() + arm + motion.distance;
        let travel = motion.distance + arm * chord + tracked * POSITION_ROUNDING;
        // A screen does not turn with the head, but the rays through it swing as an eye moves.
        let spread = screen.map_or(chord, |screen| {
            travel / positions().map(|eye| screen.distance(eye)).fold(f32::MAX, Lane::min)
        });
        let scale = self.player.world_scale;
        let terms = body.pose.position.length()
            + self.player.height_offset().abs()
            + self.stage.position.length() * scale;
        Margin {
            distance: (travel * scale + terms * POSITION_ROUNDING).flush(),
            spread: spread.flush(),
        }
    }

    /// Puts the head over the body, facing the body's way, with a cut. With eye-relative tracking
    /// its height becomes the resting one too. It uses the last good sample, or waits for the first.
    /// If there have been only orientations so far, it is done again at the first position.
    pub fn recenter(&mut self) {
        self.awaits_recenter = self.known != Known::Pose;
        if self.known == Known::Nothing {
            return;
        }
        let Pose { mut position, rotation } = self.tracker.head;
        if self.player.reference == Reference::Floor {
            position.y = 0.0;
        }
        let yaw = Quat::from_axis_angle(Vec3::Y, rotation.heading().radians());
        self.stage = flushed(Pose::new(position, yaw).inverse());
        self.awaits_cut = true;
    }

    /// Follows a runtime that has moved the origin of tracking space, as when the player recentres
    /// from its menu. The new origin takes the place of this object's own recentring and snap
    /// turns, with a cut.
    ///
    /// For `XrEventDataReferenceSpaceChangePending`, call it before the first frame that is located
    /// at `changeTime` or later, with `poseInPreviousSpace` if `poseValid`. That pose carries the
    /// last good sample into the new space; with `None` the player rests until the next. A pose that
    /// is invalid or past ±1e4 m is refused.
    pub fn change_space(&mut self, pose_in_previous_space: Option<Pose>) -> Result<(), Error> {
        if let Some(origin) = pose_in_previous_space {
            self.tracker.move_origin(origin).ok_or(Error::OutOfRange)?;
        }
        if pose_in_previous_space.is_none() || self.known != Known::Pose {
            self.tracker.put_back(self.player.resting_head());
            self.known = Known::Nothing;
        }
        (self.stage, self.awaits_cut) = (Pose::IDENTITY, true);
        Ok(())
    }

    /// Turns the player left by `radians` about their own head, at once and with a cut. Recentring
    /// undoes it. An angle that is not finite is refused.
    pub fn snap_turn(&mut self, radians: f32) -> Result<(), Error> {
        if !(-MAX_COORDINATE..=MAX_COORDINATE).contains(&radians) {
            return Err(Error::OutOfRange);
        }
        let head = self.tracker.head.position;
        let rotation = (Quat::from_axis_angle(Vec3::Y, radians) * self.stage.rotation).normalized();
        self.stage = flushed(Pose::new(self.stage * head - rotation * head, rotation));
        self.awaits_cut |= radians != 0.0;
        Ok(())
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position, so that
    /// motion vectors do not see the shift.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        let mut valid = true;
        let shift = new_origin.cleaned(MAX_COORDINATE, &mut valid);
        let moved = [self.body.pose.position - shift, self.body.target - shift];
        let moved = moved.cleaned(MAX_STATE, &mut valid);
        if !valid {
            return Err(Error::OutOfRange);
        }
        [self.body.pose.position, self.body.target] = moved;
        self.head.position -= shift;
        for shot in self.shots.iter_mut().chain(&mut self.previous).chain([&mut self.given]) {
            shot.pose.position -= shift;
            shot.target -= shift;
        }
        let held = Status::when(
            self.culling.status().contains(Status::TRACKING_LOST),
            Status::TRACKING_LOST,
        );
        self.culling.hold(&self.shots, Margin::default(), held);
        Ok(())
    }

    /// Each view, with its last frame and the shared settings.
    pub fn views(&self) -> impl ExactSizeIterator<Item = ViewFrame<'_, P>> {
        let frames = self.shots.iter().zip(&self.previous);
        frames.map(|(shot, previous)| ViewFrame { shot, previous, post: &self.post })
    }

    /// Each view, in the display's order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The last good body, exactly as it was given.
    pub const fn body(&self) -> &Shot {
        &self.given
    }

    /// The head in the world, for an avatar or a listener.
    pub const fn head(&self) -> Pose {
        self.head
    }

    /// The volume that holds this frame's views.
    pub const fn culling(&self) -> &Culling {
        &self.culling
    }

    /// The player's options.
    pub const fn player(&self) -> &Player {
        &self.player
    }

    /// The post-processing settings of the body and of every view.
    pub const fn post(&self) -> &P {
        &self.post
    }

    /// The post-processing settings, to change for every view at once.
    pub const fn post_mut(&mut self) -> &mut P {
        &mut self.post
    }
}

/// Writes each view to `shots`, and gives the head.
fn compose(
    body: &Body,
    player: &Player,
    stage: Pose,
    tracker: &Tracker,
    shots: &mut [Shot],
) -> Pose {
    let scale = player.world_scale;
    let origin = stage.position * scale + vec3(0.0, player.height_offset(), 0.0);
    let room = flushed(Pose::new(
        body.pose.rotation * origin,
        (body.pose.rotation * stage.rotation).normalized(),
    ));
    // The body's position comes last, so that far from the origin an eye is rounded only once.
    let place = |tracked: Pose| {
        let position = body.pose.position + room * (tracked.position * scale);
        flushed(Pose::new(position, (room.rotation * tracked.rotation).flush().normalized()))
    };
    for (shot, eye) in shots.iter_mut().zip(&tracker.eyes) {
        *shot = Shot::new(place(eye.pose), eye.lens().clipped(body.near, body.far), body.target);
        (shot.up, shot.cut) = (body.up, body.cut);
    }
    place(tracker.head)
}

#[inline]
fn flushed(pose: Pose) -> Pose {
    Pose::new(pose.position.flush(), pose.rotation.flush())
}
