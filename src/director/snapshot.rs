//! The snapshot of a director.
//!
//! Its body is the origin, the last blend and the transition, then lists that each start with their
//! length: zones, started cameras, candidates, live cameras, cameras on standby, nodes and overlays.
//! The level's effects follow, the eased weights if they are not the tree's, and then any groups
//! that are running, to the end. Format 1 has only the occupied zones, names cameras by id, and has
//! no standby, effects or groups.

use super::Director;
use super::eased::EasedWeights;
use super::group::{Group, Phase};
use super::level::{LevelPoint, is_in_range};
use super::live::Live;
use super::registry::Standby;
use super::stack::Stack;
use crate::blend::{Transition, WordSink, read_id, write_id};
use crate::lane::Record;
use crate::math::Vec3;
use crate::select::{Bid, Candidate};
use crate::shot::Shot;
use crate::snapshot::SnapshotError::{self, InvalidState, Mismatch};
use crate::snapshot::frame::{self, Body, Reader, Writer, tag};

/// The two bids, each with whether it is there; standing and overlay; the priority.
type CandidateFields = ([(bool, f32, u32); 2], [bool; 2], u32);

const TRANSITIONS: [Transition; 3] = [Transition::Blend, Transition::Cut, Transition::Settle];

impl Body for Director {
    const TAG: u32 = tag("director");
    const VERSION: u32 = 2;

    fn words(&self) -> usize {
        let mut count = 0;
        self.emit(&mut |_| count += 1);
        count
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.emit(&mut |word| writer.word(word));
    }
}

/// Rollback. A snapshot holds all that frames change, and none of what was set up.
impl Director {
    /// The bytes that [`save`](Self::save) writes now. It grows with the live cameras.
    pub fn snapshot_size(&self) -> usize {
        frame::framed_size(self.words())
    }

    /// The most bytes that [`save`](Self::save) can write until the set-up changes.
    pub fn max_snapshot_size(&self) -> usize {
        let cameras = self.registry.names.len();
        let each = 2 + (2 + <CandidateFields as Record<f32>>::WORDS) + (7 + Live::<f32>::WORDS);
        let mut words = 6 + Shot::<f32>::WORDS + 1 + 5 + 2 * self.zones.all.len() + cameras * each;
        words += Stack::MOST_WORDS
            * (1 + self.registry.entries().filter(|it| it.effects.is_some()).count());
        self.registry.entries().for_each(|entry| entry.runner.write(&mut |_| words += 1));
        words += self.registry.entries().map(|entry| entry.runner.spare_words()).sum::<usize>();
        words += self.groups.iter().map(Group::most_words).sum::<usize>();
        frame::framed_size(
            words + EasedWeights::most_words(cameras) + self.tree.most_words(cameras),
        )
    }

    /// Writes a snapshot at the start of `buffer`, and gives the number of bytes written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        frame::save(self, buffer)
    }

    /// Goes back to the snapshot at the start of `bytes`, and gives the number of bytes read.
    ///
    /// The [`origin`](Self::origin) goes back too. The cameras that the snapshot has in use must
    /// be here, with the same names, rigs, groups and stages of effects; if not, it is a [`Mismatch`].
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        let mut reader = Reader::open::<Self>(bytes)?;
        let mut trial = reader.clone();
        self.read(&mut trial, false)?;
        let size = trial.finish()?;
        self.read(&mut reader, true)?;
        self.tree.try_reserve(self.registry.slots.len());
        Ok(size)
    }

    /// A hash of all that a snapshot holds, for peers to compare. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        frame::hash(self)
    }

    fn emit(&self, mut sink: WordSink<'_>) {
        (frame::split(self.level.origin), self.blended, self.transition as u32).words(&mut sink);

        // Their order settles a tie, and changes as they stream in and out.
        sink(self.zones.all.len() as u32);
        for named in &self.zones.all {
            (tag(&named.name), named.zone.occupied).words(&mut sink);
        }

        sink(self.started.len() as u32);
        self.started.iter().for_each(|&id| write_id(id, &self.registry, sink));

        sink(self.selector.len as u32);
        for one in self.selector.candidates() {
            let bid = |bid: Option<Bid>| {
                bid.map_or((false, 0.0, 0), |bid| (true, bid.weight, bid.weighted))
            };
            let fields: CandidateFields = (
                [one.pending, one.chosen].map(bid),
                [one.standing, one.overlay],
                one.priority as u32,
            );
            write_id(one.camera, &self.registry, sink);
            fields.words(&mut sink);
        }

        sink(self.live.len() as u32);
        for entry in self.live.iter().filter_map(|&id| self.registry.get(id)) {
            write_id(entry.id, &self.registry, sink);
            entry.live.words(&mut sink);
            entry.runner.write(sink);
            entry.standby.to_words().words(&mut sink);
            match &entry.effects {
                Some(stack) => stack.write(sink),
                None => sink(0),
            }
        }

        let by_key = self.registry.keys.iter().filter_map(|&(_, id)| self.registry.get(id));
        let waiting =
            by_key.filter(|it| it.stepped != self.registry.frame && it.standby != Standby::Nothing);
        sink(waiting.clone().count() as u32);
        for entry in waiting {
            write_id(entry.id, &self.registry, sink);
            let head =
                if entry.standby == Standby::Preset { Record::ZEROED } else { entry.live.head };
            (entry.standby.to_words(), head).words(&mut sink);
            entry.runner.write(sink);
        }
        self.tree.write(&self.registry, sink);
        self.stack.write(sink);
        self.eased.write(&self.tree, &self.live, &self.registry, sink);
        for group in self.groups.iter().filter(|group| group.phase != Phase::Idle) {
            group.write(&self.registry, sink);
        }
    }

    /// Checks a body, and takes it if told to `apply` it.
    fn read(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        let (origin, shot, transition): ([[u32; 2]; 3], Shot, u32) = reader.record()?;
        let origin = frame::joined(origin);
        let transition = TRANSITIONS
            .get(transition as usize)
            .filter(|_| is_in_range(origin))
            .ok_or(InvalidState)?;
        if apply {
            if core::mem::replace(&mut self.level.origin, origin) != origin {
                self.zones.place(&self.level);
            }
            (self.blended, self.transition, self.selector.len) = (shot, *transition, 0);
            self.zones.all.iter_mut().for_each(|named| named.zone.occupied = false);
            self.groups.iter_mut().for_each(Group::reset);
            self.started.clear();
            self.live.clear();
            // No camera counts as live unless the snapshot says so.
            self.registry.frame += 2;
            self.registry.entries_mut().for_each(|entry| entry.standby = Standby::Nothing);
        }

        self.read_zones(reader, apply)?;
        for _ in 0..self.read_length(reader)? {
            let id = read_id(reader, &self.registry)?;
            self.started.extend((apply && !self.started.contains(&id)).then_some(id));
        }
        self.read_candidates(reader, apply)?;
        self.read_live(reader, apply)?;
        if reader.version > 1 {
            self.read_standby(reader, apply)?;
        }
        self.tree.read(reader, apply, &self.registry)?;
        read_stack(Some(&mut self.stack), reader, apply, origin)?;
        self.eased.read(reader, apply.then_some((&self.tree, &self.live)), &self.registry)?;
        while reader.version > 1 && !reader.is_at_end() {
            Group::read(&mut self.groups, reader, apply, &self.registry)?;
        }
        Ok(())
    }

    /// Zones that the snapshot lacks come after those that it has.
    fn read_zones(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        let (is_ordered, mut placed) = (reader.version > 1, 0);
        for _ in 0..reader.word()? {
            let (name, occupied) = (reader.word()?, !is_ordered || reader.record()?);
            let rest = self.zones.all.get_mut(placed..).filter(|_| apply).unwrap_or_default();
            let found = rest.iter().position(|named| tag(&named.name) == name);
            if let Some(moving @ [.., _]) = found.and_then(|found| rest.get_mut(..=found)) {
                moving.last_mut().into_iter().for_each(|named| named.zone.occupied = occupied);
                if is_ordered {
                    crate::reserved::move_last_first(moving);
                }
                placed += usize::from(is_ordered);
            }
        }
        self.zones.pack();
        Ok(())
    }

    fn read_candidates(
        &mut self,
        reader: &mut Reader<'_>,
        apply: bool,
    ) -> Result<(), SnapshotError> {
        for index in 0..self.read_length(reader)? {
            let camera = read_id(reader, &self.registry)?;
            let (bids, [standing, overlay], priority): CandidateFields = reader.record()?;
            if !bids.iter().all(|(_, weight, _)| (0.0..=1.0).contains(weight)) {
                return Err(InvalidState);
            }
            let [pending, chosen] =
                bids.map(|(there, weight, weighted)| there.then_some(Bid { weight, weighted }));
            if apply && let Some(place) = self.selector.storage.get_mut(index) {
                *place = Candidate {
                    camera,
                    pending,
                    chosen,
                    standing,
                    overlay,
                    priority: priority as i32,
                    ..Candidate::EMPTY
                };
                self.selector.len = index + 1;
            }
        }
        Ok(())
    }

    fn read_live(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        let now = self.registry.frame;
        for _ in 0..self.read_length(reader)? {
            let id = read_id(reader, &self.registry)?;
            let entry = self.registry.get_mut(id).ok_or(Mismatch)?;
            if reader.version == 1 && reader.word()? != tag(&entry.name) {
                return Err(Mismatch);
            }
            let live = Some(reader.record()?).filter(Live::is_valid).ok_or(InvalidState)?;
            entry.runner.read(reader, apply)?;
            let standby = if reader.version > 1 { read_standby(reader)? } else { Standby::Nothing };
            read_stack(entry.effects.as_deref_mut(), reader, apply, self.level.origin)?;
            if apply && entry.stepped != now {
                entry.runner.place(self.level.offset(entry.anchor));
                (entry.live, entry.stepped, entry.standby) = (live, now, standby);
                self.live.push(id);
            }
        }
        Ok(())
    }

    fn read_standby(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        for _ in 0..self.read_length(reader)? {
            let id = read_id(reader, &self.registry)?;
            let entry = self.registry.get_mut(id).ok_or(Mismatch)?;
            let (standby, head) = (read_standby(reader)?, reader.record()?);
            entry.runner.read(reader, apply)?;
            if apply {
                entry.runner.place(self.level.offset(entry.anchor));
                (entry.standby, entry.live.head) = (standby, head);
            }
        }
        Ok(())
    }

    /// The length of a list of different cameras.
    fn read_length(&self, reader: &mut Reader<'_>) -> Result<usize, SnapshotError> {
        Some(reader.word()? as usize)
            .filter(|&length| length <= self.registry.names.len())
            .ok_or(Mismatch)
    }
}

impl Standby {
    fn to_words(self) -> (u32, Vec3) {
        match self {
            Self::Nothing => (0, Vec3::ZERO),
            Self::Left(hero) => (1, hero),
            Self::Preset => (2, Vec3::ZERO),
            Self::Waiting(time) => (3, Vec3::X * time),
        }
    }
}

fn read_standby(reader: &mut Reader<'_>) -> Result<Standby, SnapshotError> {
    let (kind, hero): (u32, Vec3) = reader.record()?;
    [Standby::Nothing, Standby::Left(hero), Standby::Preset, Standby::Waiting(hero.x)]
        .get(kind as usize)
        .copied()
        .ok_or(InvalidState)
}

/// A stack that the snapshot has no state for starts afresh.
fn read_stack(
    stack: Option<&mut Stack>,
    reader: &mut Reader<'_>,
    apply: bool,
    origin: LevelPoint,
) -> Result<(), SnapshotError> {
    let saved = if reader.version > 1 { Stack::read(stack.as_deref(), reader)? } else { None };
    if let (Some(stack), true) = (stack, apply) {
        match saved {
            Some(saved) => *stack = saved,
            None => stack.restart(),
        }
        stack.effects.rebase(origin);
    }
    Ok(())
}
