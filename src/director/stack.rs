//! A chain of effects in a director, and its questions to the physics.

use super::anchor::AnchorTrail;
use crate::effect::{CollisionInput, Effects, MAX_SWEEPS, Sweep};
use crate::lane::Record;
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::reserved::Reserved;
use crate::shot::Shot;
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::Reader;
use crate::status::Status;

pub(super) type Hits = [f32; MAX_SWEEPS];
pub(super) const MISSES: Hits = [MAX_COORDINATE; MAX_SWEEPS];

/// Anchors this near each other give the same boom, in metres.
const SAME_ANCHOR: f32 = 0.02;

/// Writes how far each sweep gets, over the infinity that stands for no hit.
pub(super) type Physics<'a> = dyn FnMut(&[Sweep], &mut [f32]) + 'a;

/// Physics that answers a list with a `cast` of each sweep.
pub(super) fn one_by_one(
    mut cast: impl FnMut(&Sweep) -> Option<f32>,
) -> impl FnMut(&[Sweep], &mut [f32]) {
    move |sweeps, hits| {
        sweeps.iter().zip(hits).for_each(|(sweep, hit)| *hit = cast(sweep).unwrap_or(*hit));
    }
}

/// The sweeps of one call to the physics.
#[derive(Default)]
pub(super) struct Round {
    sweeps: Reserved<Sweep>,
    hits: Reserved<f32>,
}

impl Round {
    pub fn reserve(&mut self, sweeps: usize) {
        self.clear();
        self.sweeps.reserve(sweeps);
        self.hits.reserve(sweeps);
    }

    pub fn clear(&mut self) {
        self.sweeps.clear();
        self.hits.clear();
    }

    pub fn add(&mut self, sweeps: &[Sweep]) {
        self.sweeps.extend(sweeps.iter().copied().filter(|sweep| sweep.length > 0.0));
    }

    /// Asks for all that was added, and gives the answers in that order.
    pub fn ask(&mut self, physics: &mut Physics<'_>) -> impl Iterator<Item = f32> + use<'_> {
        self.hits.clear();
        self.hits.extend(self.sweeps.iter().map(|_| f32::INFINITY));
        if !self.sweeps.is_empty() {
            physics(&self.sweeps, &mut self.hits);
        }
        self.hits.iter().copied()
    }
}

/// The next answers, each in the place of its sweep.
pub(super) fn deal(sweeps: &[Sweep; MAX_SWEEPS], answers: &mut impl Iterator<Item = f32>) -> Hits {
    sweeps.map(|it| (it.length > 0.0).then(|| answers.next()).flatten().unwrap_or(MAX_COORDINATE))
}

/// Where collision has fallen back on the hero for its anchor.
#[derive(Clone, Copy, Default, PartialEq)]
enum Refuge {
    #[default]
    Unused,
    /// Until the hero has a clear line to the eye.
    UntilClear,
    /// Until then, or until this blend ends.
    ForTheBlend,
}

/// What a stack is stepped with.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub dt: f32,
    pub shot: Shot,
    pub anchor: Vec3,
    pub hero: Vec3,
    /// How much of the picture is of cameras that take these effects.
    pub share: f32,
    pub blending: bool,
}

/// How a stack gets its answers.
pub(super) enum Answers<'a, 'p> {
    /// From the sweeps of the frame before.
    Late,
    /// At once. Any that are given were asked along with other stacks'.
    Now(Option<Hits>, &'a mut Physics<'p>),
}

#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub effects: Effects,
    /// The answers for the next frame, if they come late.
    pub answers: Hits,
    refuge: Refuge,
    /// Whether the last frame's anchor was the refuge.
    sheltered: bool,
    pub trail: AnchorTrail,
    /// The sweeps of this frame's joint round. They are not state.
    pub asked: [Sweep; MAX_SWEEPS],
}

impl Stack {
    pub fn new(effects: Effects) -> Self {
        Self {
            effects,
            answers: MISSES,
            refuge: Refuge::Unused,
            sheltered: false,
            trail: Record::ZEROED,
            asked: Record::ZEROED,
        }
    }

    pub fn restart(&mut self) {
        self.effects.restart();
        *self = Self::new(self.effects);
    }

    /// The sweeps that [`step`](Self::step) would ask for.
    pub fn plan(&self, job: &Job) -> [Sweep; MAX_SWEEPS] {
        let (mut sweeps, mut trial) = (Record::ZEROED, self.effects);
        if trial.collision.is_some() {
            let (job, anchor) = self.staged(*job);
            trial.step_by(job.dt, &job.shot, job.share, |collision, shot| {
                sweeps = collision.sweeps(job.dt, shot, anchor);
                (*shot, Status::OK)
            });
        }
        sweeps
    }

    /// The sweeps whose answers the next frame takes.
    pub fn pending(&self) -> [Sweep; MAX_SWEEPS] {
        let collision = self.effects.collision.as_ref().filter(|_| self.effects.started);
        collision.map_or(Record::ZEROED, |it| it.sweeps(0.0, &self.effects.shaken(), it.anchor()))
    }

    /// The job with any cut that collision makes, and its anchor.
    fn staged(&self, mut job: Job) -> (Job, Vec3) {
        let ended = job.shot.cut || (self.refuge == Refuge::ForTheBlend && !job.blending);
        let shelters = self.refuge != Refuge::Unused && !ended;
        let moves = shelters != self.sheltered && (job.hero - job.anchor).length() > SAME_ANCHOR;
        // Collision cannot fade, or the eye would pass through the wall. So its end is a cut, and
        // so is the move to another boom.
        let Self { effects, .. } = self;
        let displaced =
            || effects.collision.is_some() && effects.shot().pose != effects.shaken().pose;
        job.shot.cut |= (job.share == 0.0 || moves) && displaced();
        (job, if shelters { job.hero } else { job.anchor })
    }

    pub fn step(&mut self, job: Job, answers: Answers<'_, '_>) -> (Shot, Status) {
        let (job, mut anchor) = self.staged(job);
        let late = core::mem::replace(&mut self.answers, MISSES);
        let mut stranded = false;
        let (shot, status) =
            self.effects.step_by(job.dt, &job.shot, job.share, |collision, shot| {
                let Answers::Now(given, physics) = answers else {
                    let hits = if shot.cut || job.share == 0.0 { MISSES } else { late };
                    return collision.step(job.dt, &CollisionInput::anchored(*shot, anchor, hits));
                };
                let before = *collision;
                let mut attempt = |anchor: Vec3, given: Option<Hits>| {
                    *collision = before;
                    let hits =
                        given.unwrap_or_else(|| ask(&before.sweeps(job.dt, shot, anchor), physics));
                    collision.step(job.dt, &CollisionInput::anchored(*shot, anchor, hits))
                };
                let output = attempt(anchor, if job.share == 0.0 { Some(MISSES) } else { given });
                if !output.1.contains(Status::CONFLICT) || anchor == job.hero {
                    return output;
                }
                // Neither the anchor nor the eye is clear, which leaves the hero.
                (anchor, stranded) = (job.hero, true);
                attempt(anchor, None)
            });
        stranded |=
            job.blending && self.effects.collision.as_ref().is_some_and(|it| it.is_stranded());
        self.sheltered = anchor != job.anchor;
        let stays = self.sheltered && status.contains(Status::PULLED_IN);
        self.refuge = match (stranded || stays, job.blending) {
            (false, _) => Refuge::Unused,
            (true, false) => Refuge::UntilClear,
            (true, true) => Refuge::ForTheBlend,
        };
        (
            shot,
            if job.share == 0.0 {
                Status::from_bits(status.bits() & !(Status::BOUNDED | Status::SCROLLING).bits())
            } else {
                status
            },
        )
    }

    /// A stack that has not been stepped is one word.
    pub fn write(&self, mut sink: &mut dyn FnMut(u32)) {
        sink(self.effects.started.into());
        if self.effects.started {
            (self.answers, self.refuge as u32, self.sheltered, self.trail).words(&mut sink);
            self.effects.emit(sink);
        }
    }

    pub const MOST_WORDS: usize =
        3 + AnchorTrail::<f32>::WORDS + MAX_SWEEPS + Effects::MAX_SNAPSHOT_SIZE / 4;

    /// This stack in the state that [`write`](Self::write) gave, if it had been stepped.
    pub fn read(
        stack: Option<&Self>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, SnapshotError> {
        if !reader.record::<bool>()? {
            return Ok(None);
        }
        let (answers, refuge, sheltered, trail): (Hits, u32, _, _) = reader.record()?;
        let refuges = [Refuge::Unused, Refuge::UntilClear, Refuge::ForTheBlend];
        let refuge = *refuges.get(refuge as usize).ok_or(SnapshotError::InvalidState)?;
        let effects = stack.ok_or(SnapshotError::Mismatch)?.effects.read(reader)?;
        Ok(Some(Self { answers, refuge, sheltered, trail, ..Self::new(effects) }))
    }
}

/// One stack's sweeps, in a call of their own.
fn ask(sweeps: &[Sweep; MAX_SWEEPS], physics: &mut Physics<'_>) -> Hits {
    let mut needed = heapless::Vec::<_, MAX_SWEEPS>::new();
    sweeps.iter().filter(|it| it.length > 0.0).for_each(|it| _ = needed.push(*it));
    let mut hits = [f32::INFINITY; MAX_SWEEPS];
    if let Some(hits @ [_, ..]) = hits.get_mut(..needed.len()) {
        physics(&needed, hits);
    }
    deal(sweeps, &mut hits.into_iter())
}
