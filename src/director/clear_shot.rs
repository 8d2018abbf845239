//! The part of a frame in which groups step their waiting cameras, score them and choose.

use alloc::vec::Vec;

use super::group::{Group, Member, Phase, later};
use super::level::Level;
use super::registry::{Entry, Registry, Standby};
use super::runner::StepContext;
use super::score::{ClearShot, Sightline};
use super::stack::Physics;
use super::{Director, Frame, HandOver};
use crate::batch::CameraId;
use crate::lane::{Lane, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::select::{Candidate, Selector};
use crate::shot::Shot;
use crate::status::Status;

/// A camera with one of these has no shot of this frame.
const HOLDING: Status = Status::from_bits(
    Status::NO_TARGET.bits() | Status::INPUT_REJECTED.bits() | Status::ASSET_MISSING.bits(),
);

/// What it takes to step a camera ahead of the blend tree.
struct Audition<'a> {
    step: StepContext<'a>,
    level: &'a Level,
    now: u64,
    /// The last blend, if there was one.
    on_screen: Option<Shot>,
}

impl Audition<'_> {
    /// Brings a camera up to this frame, in one step however long it has waited.
    fn catch_up(&self, entry: &mut Entry) {
        if core::mem::replace(&mut entry.auditioned, self.now) == self.now {
            return;
        }
        let mut frame = *self.step.frame;
        if entry.stepped != self.now - 1 {
            if let Standby::Waiting(time) = entry.standby {
                frame.dt = time;
            }
            let last = self.on_screen.unwrap_or_default();
            entry.wake(self.level, &frame, last, self.on_screen.is_some());
        }
        let context = StepContext { frame: &frame, ..self.step };
        entry.runner.step((entry.id, &entry.settings), &mut entry.live, &context);
        entry.standby = Standby::Waiting(0.0);
    }

    fn score(&self, member: &mut Member, config: &ClearShot, registry: &mut Registry) {
        let Some(entry) = registry.get_mut(member.camera) else { return };
        self.catch_up(entry);
        let standing = &mut member.standing;
        standing.line = Sightline::new(config, &entry.live.shot, self.step.frame.hero);
        standing.line.on_screen &= !entry.live.status.intersects(HOLDING);
        (standing.asked, standing.answer) = (standing.line.on_screen, 1.0);
        standing.visible = standing.visible.keep(standing.asked);
    }

    /// Scores the camera that is shown and those whose turn it is, or all if the group was idle.
    fn review(&self, group: &mut Group, registry: &mut Registry) {
        let (frame, was_idle) = (self.step.frame, group.phase == Phase::Idle);
        group.take_answers();
        for member in &mut group.members {
            let rule = registry.rule(member.camera);
            member.eligible = rule.suits(frame.state) && !rule.overlay;
            let Some(entry) = registry.get_mut(member.camera) else { continue };
            if !member.eligible {
                member.standing = Record::ZEROED;
                entry.stop_waiting(Some(frame.hero));
            } else if entry.stepped == self.now - 1 {
                entry.standby = Standby::Waiting(frame.dt);
            } else if let Standby::Waiting(time) = &mut entry.standby {
                *time = later(*time, frame.dt);
            }
            if member.eligible && was_idle {
                member.standing.visible = 1.0;
            }
            if member.eligible && (was_idle || group.pick == Some(member.camera)) {
                self.score(member, &group.config, registry);
            }
        }
        let (count, mut budget) = (group.members.len(), group.config.budget);
        for index in (group.turn..).take(if was_idle { 0 } else { count }).map(|it| it % count) {
            let waits = |it: &&mut Member| it.eligible && group.pick != Some(it.camera);
            if let (Some(member), 1..) = (group.members.get_mut(index).filter(waits), budget) {
                self.score(member, &group.config, registry);
                (budget, group.turn) = (budget - 1, index + 1);
            }
        }
    }
}

impl Entry {
    /// It keeps its state if its hand-over wants that, and the state is of a `hero` who is here.
    pub(super) fn stop_waiting(&mut self, hero: Option<Vec3>) {
        if let Standby::Waiting(_) = self.standby {
            let kept = hero.filter(|_| self.settings.hand_over != HandOver::Afresh);
            self.standby = kept.map_or(Standby::Nothing, Standby::Left);
        }
    }
}

impl Group {
    fn is_chosen(&self, selector: &Selector<Vec<Candidate>>) -> bool {
        selector.chosen().any(|one| !one.overlay && self.member(one.camera).is_some())
    }

    fn take_answers(&mut self) {
        for Member { standing, answered, .. } in &mut self.members {
            *answered = core::mem::take(&mut standing.asked);
            if *answered {
                standing.visible = standing.answer;
            }
        }
    }
}

impl Director {
    /// Lets each group that has a chosen camera pick among its own, and puts the result in `shown`.
    ///
    /// With no `physics`, the answers come `late` or not at all. On a `sudden` frame, groups choose
    /// afresh.
    #[inline(never)]
    pub(super) fn choose_clear_shots(
        &mut self,
        frame: &Frame<'_>,
        physics: Option<&mut Physics<'_>>,
        (late, sudden): (bool, bool),
    ) -> Status {
        let on_screen = self.tree.nodes().next().map(|_| self.blended);
        let (level, now, reload_time) = (&self.level, self.registry.frame, self.reload_time);
        let step = StepContext { frame, assets: level, under: &self.blended, reload_time };
        let audition = Audition { step, level, now, on_screen };
        for group in &mut self.groups {
            let is_chosen = group.is_chosen(&self.selector);
            if group.phase != Phase::Idle && (sudden || !is_chosen) {
                for member in &group.members {
                    let Some(entry) = self.registry.get_mut(member.camera) else { continue };
                    // Only the live cameras went along with a teleport.
                    entry.stop_waiting((!sudden || entry.stepped == now - 1).then_some(frame.hero));
                }
                group.reset();
            }
            if is_chosen {
                audition.review(group, &mut self.registry);
            }
        }

        let late = late && physics.is_none();
        if let Some(physics) = physics {
            self.round.clear();
            self.groups.iter().flat_map(Group::sweeps).for_each(|sweep| self.round.add(&[sweep]));
            let mut hits = self.round.ask(physics);
            self.groups.iter_mut().for_each(|group| group.answer(&mut hits));
        }

        let mut valid = true;
        let partner = frame.partner().map(|point| point.cleaned(MAX_COORDINATE, &mut valid));
        for group in self.groups.iter_mut().filter(|it| it.is_chosen(&self.selector)) {
            let is_blind = late && group.phase == Phase::Idle;
            if !late {
                group.take_answers();
            }
            // What is on screen can stay for a frame, until the answers are in.
            if !is_blind || sudden || on_screen.is_none() {
                group.choose(frame.dt, partner.filter(|_| valid), &self.registry);
            }
            group.phase = if is_blind { Phase::Opening } else { Phase::Running };
            if let Some(entry) = group.pick.and_then(|pick| self.registry.get_mut(pick)) {
                audition.catch_up(entry);
            }
        }

        self.shown.len = 0;
        for one in self.selector.chosen() {
            let Some(camera) = self.stand_in(one) else { continue };
            // Of two cameras of one group, the newer submission counts.
            self.shown.remove(camera);
            if let Some(place) = self.shown.storage.get_mut(self.shown.len) {
                (*place, self.shown.len) = (Candidate { camera, ..*one }, self.shown.len + 1);
            }
        }
        Status::when(!valid, Status::INPUT_REJECTED)
    }

    /// The camera that is shown for a chosen one, unless its group is waiting for answers.
    pub(super) fn stand_in(&self, chosen: &Candidate) -> Option<CameraId> {
        match self.group_of(chosen.camera).filter(|it| !chosen.overlay && it.phase != Phase::Idle) {
            Some(group) if group.phase == Phase::Opening => group.pick,
            Some(group) => group.pick.or(Some(chosen.camera)),
            None => Some(chosen.camera),
        }
    }
}
