//! A director's frame: select, step, ask the physics, correct each camera, blend, and apply the
//! level's effects.

use super::anchor::AnchorTrail;
use super::registry::{Entry, Standby};
use super::runner::StepContext;
use super::stack::{Answers, Job, Physics, deal, one_by_one};
use super::{Director, Frame, HandOver};
use crate::blend::CameraLookup;
use crate::blend::Transition;
use crate::effect::Sweep;
use crate::lane::{Lane, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::rig::driver::Tick;
use crate::shot::Shot;
use crate::status::Status;

/// Frames.
///
/// The status of each has the flags of every live camera, the blend and the effects. With a bad
/// hero or time step, the last shot is given again, and the frame's submissions are dropped.
impl Director {
    /// A frame with no physics. It ends with the blend, and leaves the level's effects to the game.
    pub fn step(&mut self, frame: &Frame<'_>) -> (Shot, Status) {
        self.run(frame, None, false)
    }

    /// A whole frame. `cast` says how far a sweep gets, in metres, or `None` for no hit.
    pub fn step_swept(
        &mut self,
        frame: &Frame<'_>,
        cast: impl FnMut(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        self.step_answered(frame, one_by_one(cast))
    }

    /// A whole frame, for physics that takes a list. It writes how far each sweep gets over the
    /// infinity that stands for no hit.
    ///
    /// It is called once for the level's collision. Cameras' own come before the blend, in a call
    /// for the overlays and one for the rest. A camera that finds no room at all costs one more.
    /// Groups that are running share one call, before all of these.
    pub fn step_answered(
        &mut self,
        frame: &Frame<'_>,
        mut physics: impl FnMut(&[Sweep], &mut [f32]),
    ) -> (Shot, Status) {
        self.run(frame, Some(&mut physics), true)
    }

    /// A whole frame, on the [answers](Self::answer) to the [sweeps](Self::sweeps) of the frame
    /// before. A cut makes them void, and any that were not given count as no hit.
    pub fn step_late(&mut self, frame: &Frame<'_>) -> (Shot, Status) {
        self.run(frame, None, true)
    }

    fn run(
        &mut self,
        frame: &Frame<'_>,
        mut physics: Option<&mut Physics<'_>>,
        whole: bool,
    ) -> (Shot, Status) {
        let Some(frame) = checked(frame) else {
            self.selector.candidates_mut().iter_mut().for_each(|one| one.pending = None);
            return (self.shot(), Status::INPUT_REJECTED);
        };
        let on_screen = self.tree.nodes().next().map(|_| self.blended);
        let mut status = self.select(&frame, physics.as_deref_mut(), whole);

        self.live.clear();
        status |= self.step_cameras(false, &frame, self.blended, on_screen);
        status |= self.correct_cameras(0, &frame, physics.as_deref_mut());
        let base = self.tree.evaluate_base(&self.registry);
        if self.tree.cameras(true).next().is_some() {
            let mut under = base.as_ref().map_or(self.blended, |it| it.0.shot());
            under.cut = self.tree.cuts_beneath(&self.registry);
            let first = self.live.len();
            status |= self.step_cameras(true, &frame, under, on_screen);
            status |= self.correct_cameras(first, &frame, physics.as_deref_mut());
        }

        let Some((mut shot, flags)) = self.tree.evaluate_overlays(base, &self.registry) else {
            return (self.shot(), Status::NO_CAMERA);
        };
        self.eased.follow(&self.tree, &self.live);
        if let Some(aspect) = &self.aspect {
            // A held shot, or an easing, may date from before the view had this shape.
            shot.lens = aspect.lens(&shot.lens);
        }
        shot.cut |= shot.lens.orthographic != self.blended.lens.orthographic;
        self.blended = Shot { cut: false, ..shot };
        if !whole {
            if self.stack.effects.started {
                self.stack.restart();
            }
            return (shot, status | flags);
        }
        let (job, answers) =
            (self.level_job(&frame, shot), physics.map(|it| Answers::Now(None, it)));
        let (shot, affected) = self.stack.step(job, answers.unwrap_or(Answers::Late));
        (shot, status | flags | affected)
    }

    fn select(
        &mut self,
        frame: &Frame<'_>,
        physics: Option<&mut Physics<'_>>,
        whole: bool,
    ) -> Status {
        self.zones.submit(frame.hero, &mut self.selector);
        for &camera in &self.started {
            // This cannot fail, as the selector has room for every camera.
            let _ = self.selector.submit(camera, None);
        }
        self.selector.select(frame.state, |camera| self.registry.rule(camera));
        self.registry.frame += 1;
        let transition = core::mem::replace(&mut self.transition, Transition::Blend);
        let (status, choice) = if self.groups.is_empty() {
            (Status::OK, &self.selector)
        } else {
            let sudden = transition != Transition::Blend;
            (self.choose_clear_shots(frame, physics, (whole, sudden)), &self.shown)
        };
        self.tree.update(choice.chosen(), frame.blend_dt, transition, &self.registry);
        status
    }

    /// Steps each camera of the overlays, or of the other nodes, once.
    fn step_cameras(
        &mut self,
        overlays: bool,
        frame: &Frame<'_>,
        under: Shot,
        on_screen: Option<Shot>,
    ) -> Status {
        let context = StepContext {
            frame,
            assets: &self.level,
            under: &under,
            reload_time: self.reload_time,
        };
        let (now, mut status) = (self.registry.frame, Status::OK);
        for id in self.tree.cameras(overlays) {
            let Some(entry) = self.registry.get_mut(id).filter(|entry| entry.stepped != now) else {
                continue;
            };
            let was_live = core::mem::replace(&mut entry.stepped, now) == now - 1;
            if entry.auditioned != now {
                if !was_live {
                    entry.wake(&self.level, frame, self.blended, on_screen.is_some());
                }
                entry.runner.step((id, &entry.settings), &mut entry.live, &context);
            }
            entry.standby = match (entry.standby, entry.settings.hand_over) {
                (Standby::Waiting(_), _) => Standby::Waiting(0.0),
                (_, HandOver::Afresh) => Standby::Nothing,
                _ => Standby::Left(frame.hero),
            };
            status |= entry.live.status;
            self.live.push(id);
        }
        status
    }

    /// Applies the own effects of the live cameras from `first` on.
    fn correct_cameras(
        &mut self,
        first: usize,
        frame: &Frame<'_>,
        mut physics: Option<&mut Physics<'_>>,
    ) -> Status {
        let (ids, mut status) = (self.live.get(first..).unwrap_or_default(), Status::OK);
        if !ids.iter().any(|&id| self.registry.get(id).is_some_and(|it| it.effects.is_some())) {
            return status;
        }
        self.round.clear();
        for &id in ids.iter().filter(|_| physics.is_some()) {
            if let Some((job, stack)) = self.registry.get_mut(id).and_then(|it| it.own_job(frame)) {
                stack.asked = stack.plan(&job);
                self.round.add(&stack.asked);
            }
        }
        let mut hits = physics.as_deref_mut().map(|it| self.round.ask(it)).into_iter().flatten();
        for &id in ids {
            let Some(entry) = self.registry.get_mut(id) else { continue };
            if let Some((job, stack)) = entry.own_job(frame) {
                let running = stack.effects.started;
                let answers = physics
                    .as_deref_mut()
                    .map(|physics| Answers::Now(Some(deal(&stack.asked, &mut hits)), physics));
                let (shot, flags) = stack.step(job, answers.unwrap_or(Answers::Late));
                // The cut of a chain's first frame is not seen, as the tree fades the camera in.
                entry.live.shot.cut |= shot.cut && running;
                status |= flags;
            }
        }
        status
    }

    /// The blend's anchor is the mean of its cameras', and its share is that of the cameras that
    /// take the level's effects.
    fn level_job(&mut self, frame: &Frame<'_>, shot: Shot) -> Job {
        let (hero, held) = (frame.hero, self.tree.removed_weight());
        let (mut away, mut anchored, mut shown) =
            ((shot.target - hero) * held, false, usize::from(held > 0.0));
        let (mut inside, mut outside) = (held, 0.0);
        let (mut follows_beneath, mut any_inside, mut collides) = (false, false, false);
        for entry in self.live.iter().filter_map(|&id| self.registry.get(id)) {
            let (weight, anchor) = (self.tree.weight(entry.id), entry.runner.anchor(hero));
            away += (anchor.unwrap_or(entry.live.shot.target) - hero) * weight;
            // A camera's own collision moves the target that the blend sees.
            anchored |= (anchor.is_some() || entry.effects.is_some()) && weight > 0.0;
            shown += usize::from(weight > 0.0);
            follows_beneath |= weight > 0.0 && self.registry.follows_beneath(entry.id);
            collides |= weight > 0.0
                && entry.effects.as_ref().is_some_and(|it| it.effects.collision.is_some());
            any_inside |= entry.settings.level_effects;
            *if entry.settings.level_effects { &mut inside } else { &mut outside } += weight;
        }
        let (afresh, inertial) =
            (shot.cut || !self.stack.effects.started, self.tree.with_inertia(0.0, 1.0) > 0.0);
        if afresh {
            self.stack.trail = AnchorTrail::at(away);
        }
        let away = self.stack.trail.follow(away, &self.tree, frame.blend_dt);
        let anchor = if anchored || inertial { (hero + away).flush() } else { shot.target };
        let eased = !afresh && (shown > 1 || inertial);
        let anchor = (anchor - self.stack.trail.lag(anchor - hero, eased, frame.blend_dt)).flush();
        let share = if outside > 0.0 { inside / (inside + outside) } else { 1.0 };
        let share = self.tree.with_inertia(share, self.stack.effects.share.unwrap_or(1.0));
        // Inertia moves a camera after its own collision, or that beneath it, so the level's stays on.
        let guarded = inertial && (collides || (follows_beneath && any_inside));
        let share = Lane::clamp(share, if guarded { 1e-6 } else { 0.0 }, 1.0);
        Job { dt: frame.dt, shot, anchor, hero, share, blending: shown > 1 }
    }
}

impl Entry {
    fn own_job(&mut self, frame: &Frame<'_>) -> Option<(Job, &mut super::stack::Stack)> {
        let (shot, hero, stack) = (self.live.shot, frame.hero, self.effects.as_deref_mut()?);
        let anchor = self.runner.anchor(hero).unwrap_or(shot.target);
        Some((Job { dt: frame.dt, shot, anchor, hero, share: 1.0, blending: false }, stack))
    }
}

/// The frame with its tiny numbers at zero, if all are in range.
fn checked<'a>(frame: &Frame<'a>) -> Option<Frame<'a>> {
    let mut valid = true;
    let hero: Vec3 = frame.hero.cleaned(MAX_COORDINATE, &mut valid);
    let feet = frame.feet.map(|feet| feet.cleaned(MAX_COORDINATE, &mut valid));
    let rotation = frame.rotation.map(|it| it.cleaned(MAX_COORDINATE, &mut valid));
    let velocity = frame.velocity.cleaned(MAX_COORDINATE, &mut valid);
    let reference = frame.reference.map(|it| it.cleaned(MAX_COORDINATE, &mut valid));
    let (dt, blend_dt) = (Tick::new(frame.dt).seconds()?, Tick::new(frame.blend_dt).seconds()?);
    valid.then_some(Frame { dt, blend_dt, hero, feet, rotation, velocity, reference, ..*frame })
}
