//! A group of cameras, and the choice among them by their scores.

use alloc::string::String;
use alloc::vec::Vec;

use super::registry::{Registry, key};
use super::score::{ClearShot, Score, Sightline};
use crate::batch::CameraId;
use crate::blend::{WordSink, read_id, write_id};
use crate::effect::Sweep;
use crate::lane::{Lane, Record, lanes};
use crate::math::Vec3;
use crate::snapshot::SnapshotError::{self, InvalidState, Mismatch};
use crate::snapshot::frame::Reader;

/// Timers stop at the longest time that a config can have, in seconds.
const LONGEST: f32 = 3600.0;

pub(super) fn later(time: f32, dt: f32) -> f32 {
    Lane::min(time + dt, LONGEST)
}

lanes! {
    /// What a group knows of one of its cameras.
    pub(super) struct Standing<L> {
        pub line: Sightline<L>,
        pub visible: L,
        /// Whether its sweeps are with the physics, and the visible share that has come back.
        pub asked: L::Mask,
        pub answer: L,
        /// Whether it is better than the camera that is shown, and for how long it has been.
        ahead: L::Mask,
        lead: L,
    }
}

pub(super) struct Member {
    pub camera: CameraId,
    pub standing: Standing,
    /// Whether it may be shown on this frame.
    pub eligible: bool,
    /// Whether the physics has answered for it on this frame.
    pub answered: bool,
}

impl Member {
    pub fn new(camera: CameraId) -> Self {
        Self { camera, standing: Record::ZEROED, eligible: false, answered: false }
    }

    pub fn score(&self, config: &ClearShot) -> Score {
        self.standing.line.score(config, self.standing.visible)
    }

    fn shows_hero(&self) -> bool {
        self.standing.line.on_screen && self.standing.visible > 0.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// None of its cameras is chosen, and it has no state.
    Idle,
    /// It has yet to choose by occlusion.
    Opening,
    Running,
}

pub(super) struct Group {
    pub name: String,
    pub config: ClearShot,
    pub members: Vec<Member>,
    pub phase: Phase,
    /// The camera that is shown, and for how long it has been.
    pub pick: Option<CameraId>,
    pub shown: f32,
    /// The member whose turn is next.
    pub turn: usize,
}

impl Group {
    pub fn new(name: &str, config: ClearShot) -> Self {
        let (name, members) = (name.into(), Vec::new());
        Self { name, config, members, phase: Phase::Idle, pick: None, shown: 0.0, turn: 0 }
    }

    pub fn member(&self, camera: CameraId) -> Option<&Member> {
        self.members.iter().find(|member| member.camera == camera)
    }

    /// Forgets the cameras that are not `wanted`.
    pub fn keep(&mut self, wanted: impl Fn(CameraId) -> bool) {
        self.members.retain(|member| wanted(member.camera));
        self.pick = self.pick.filter(|&pick| wanted(pick));
        self.turn = self.turn.min(self.members.len());
    }

    pub fn reset(&mut self) {
        (self.phase, self.pick, self.shown, self.turn) = (Phase::Idle, None, 0.0, 0);
        self.members.iter_mut().for_each(|member| member.standing = Record::ZEROED);
    }

    /// What it has asked the physics, or is about to.
    pub fn sweeps(&self) -> impl Iterator<Item = Sweep> {
        let asked = self.members.iter().filter(|member| member.standing.asked);
        asked.flat_map(|it| it.standing.line.sweeps(&self.config)).filter(|it| it.length > 0.0)
    }

    /// Takes the next of the `hits` for each of its [`sweeps`](Self::sweeps).
    pub fn answer(&mut self, hits: &mut dyn Iterator<Item = f32>) {
        for standing in self.members.iter_mut().map(|it| &mut it.standing).filter(|it| it.asked) {
            standing.answer = standing.line.visible(&self.config, hits);
        }
    }

    /// Runs the timers, and changes the pick if that is due.
    pub fn choose(&mut self, dt: f32, partner: Option<Vec3>, registry: &Registry) {
        let config = self.config;
        let current = self.pick.and_then(|pick| self.member(pick)).filter(|it| it.eligible);
        let current = current.map(|it| (it.camera, it.standing.line, it.score(&config).total));
        let is_lost = !self.pick.and_then(|pick| self.member(pick)).is_some_and(Member::shows_hero);
        let bar = current.map_or(-1.0, |(.., score)| score * (1.0 + config.margin));
        for member in &mut self.members {
            let ahead = member.eligible && member.score(&config).total > bar;
            let standing = &mut member.standing;
            standing.lead = later(standing.lead, dt).keep(ahead && standing.ahead);
            standing.ahead = ahead;
        }
        self.shown = later(self.shown, dt);

        let ahead = self.members.iter().filter(|member| member.standing.ahead);
        let next = match current.filter(|_| self.phase == Phase::Running) {
            None => self.best(ahead),
            Some(_) if self.shown < config.min_shot => None,
            Some((camera, line, _)) => {
                let rule = registry.rule(camera);
                let ahead = ahead.filter(|member| rule.permits(member.camera));
                let jars = |it: &Member| line.jars_with(&it.standing.line, &config, partner);
                // A jarring cut is better than losing the hero.
                let must = is_lost && !ahead.clone().any(|it| it.shows_hero() && !jars(it));
                let due = ahead.filter(|member| member.standing.lead >= config.delay);
                let best = self.best(due.filter(|it| !jars(it) || (must && it.shows_hero())));
                // An old score may no longer hold, so the cut waits for that camera's turn.
                best.filter(|member| member.answered)
            }
        };
        if let Some(next) = next.map(|member| member.camera) {
            (self.pick, self.shown) = (Some(next), 0.0);
            self.members
                .iter_mut()
                .for_each(|it| (it.standing.ahead, it.standing.lead) = (false, 0.0));
        }
    }

    /// The first of those with the highest score.
    fn best<'a>(&self, members: impl Iterator<Item = &'a Member>) -> Option<&'a Member> {
        let score = |member: &Member| member.score(&self.config).total;
        members.reduce(|best, next| if score(next) > score(best) { next } else { best })
    }
}

/// The name's key; whether it is running; how long the pick has been shown; the turn; the members.
type Head = ([u32; 2], bool, f32, [u32; 2]);

/// Snapshots.
impl Group {
    pub fn most_words(&self) -> usize {
        <Head as Record<f32>>::WORDS + self.members.len() * (3 + Standing::<f32>::WORDS)
    }

    pub fn write(&self, registry: &Registry, mut sink: WordSink<'_>) {
        let name = key(&self.name);
        let head: Head = (
            [name as u32, (name >> 32) as u32],
            self.phase == Phase::Running,
            self.shown,
            [self.turn as u32, self.members.len() as u32],
        );
        head.words(&mut sink);
        for member in &self.members {
            write_id(member.camera, registry, sink);
            (self.pick == Some(member.camera), member.standing).words(&mut sink);
        }
    }

    /// Checks what [`write`](Self::write) gave, and gives it to its group if told to `apply` it.
    pub fn read(
        groups: &mut [Self],
        reader: &mut Reader<'_>,
        apply: bool,
        registry: &Registry,
    ) -> Result<(), SnapshotError> {
        let ([low, high], running, shown, [turn, count]): Head = reader.record()?;
        let name = u64::from(high) << 32 | u64::from(low);
        let group = groups.iter_mut().find(|group| key(&group.name) == name).ok_or(Mismatch)?;
        let within = |value: f32, most: f32| (0.0..=most).contains(&value);
        if !within(shown, LONGEST) || turn > count {
            return Err(InvalidState);
        }
        if apply {
            let phase = if running { Phase::Running } else { Phase::Opening };
            (group.phase, group.shown, group.turn) = (phase, shown, turn as usize);
        }
        for _ in 0..count {
            let camera = read_id(reader, registry)?;
            let (is_pick, standing): (bool, Standing) = reader.record()?;
            let Standing { line, visible, answer, lead, .. } = standing;
            if !(line.is_valid()
                && within(visible, 1.0)
                && within(answer, 1.0)
                && within(lead, LONGEST))
            {
                return Err(InvalidState);
            }
            let member = group.members.iter_mut().find(|it| it.camera == camera).ok_or(Mismatch)?;
            if apply {
                member.standing = standing;
                group.pick = is_pick.then_some(camera).or(group.pick);
            }
        }
        Ok(())
    }
}
