//! The tree's part of a director's snapshot.

use super::BlendTree;
use super::inertia::Inertia;
use super::member::{MAX_AVERAGED, Member, Members};
use super::node::{HeldShot, Node};
use super::ramp::Ramp;
use super::timer::Timer;
use crate::batch::CameraId;
use crate::lane::Record;
use crate::shot::{Crossfade, Offset, Shot};
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::Reader;

/// Takes words, to write them or to count them.
pub(crate) type WordSink<'a> = &'a mut dyn FnMut(u32);

/// After a node's timer: fade, weight and submitted weight, priority, and whether it is wanted.
type Fields = (Crossfade, [f32; 2], u32, bool);
/// What a member has gained since format 1.
type Motion = (Ramp, Crossfade);

/// What stands for each camera in a snapshot.
pub(crate) trait CameraKeys {
    fn key(&self, camera: CameraId) -> u64;
    /// The camera that a key stands for in a snapshot of this format, if it is here.
    fn camera(&self, key: u64, version: u32) -> Option<CameraId>;
}

pub(crate) fn write_id(camera: CameraId, keys: &impl CameraKeys, sink: WordSink<'_>) {
    let key = keys.key(camera);
    sink(key as u32);
    sink((key >> 32) as u32);
}

pub(crate) fn read_id(
    reader: &mut Reader<'_>,
    keys: &impl CameraKeys,
) -> Result<CameraId, SnapshotError> {
    let [low, high]: [u32; 2] = reader.record()?;
    keys.camera(u64::from(high) << 32 | u64::from(low), reader.version)
        .ok_or(SnapshotError::Mismatch)
}

impl Node {
    const fn most_words(members: usize) -> usize {
        let (still, riding) = (Shot::<f32>::WORDS, Offset::<f32>::WORDS);
        <(Timer, Fields) as Record<f32>>::WORDS
            + 2
            + members * (4 + <Motion as Record<f32>>::WORDS)
            + if still > riding { still } else { riding }
    }

    fn write(&self, keys: &impl CameraKeys, mut sink: WordSink<'_>) {
        let fields: Fields =
            (self.fade, [self.weight, self.submitted], self.priority as u32, self.wanted);
        (self.timer, fields).words(&mut sink);
        sink(self.members.len() as u32);
        for member in &self.members {
            write_id(member.camera, keys, sink);
            (member.share, member.sources, member.ramp, member.side).words(&mut sink);
        }
        match self.held {
            None => sink(0),
            Some(HeldShot::Still(shot)) => (1_u32, shot).words(&mut sink),
            Some(HeldShot::Riding(offset)) => (2_u32, offset).words(&mut sink),
        }
    }

    fn read(
        reader: &mut Reader<'_>,
        overlay: bool,
        keys: &impl CameraKeys,
    ) -> Result<Self, SnapshotError> {
        let first_format = reader.version == 1;
        let timer =
            if first_format { Timer::upgraded(reader.record()?) } else { reader.record()? };
        let (fade, [weight, submitted], priority, wanted): Fields = reader.record()?;
        let mut members = Members::new();
        for _ in 0..reader.word()? {
            let camera = read_id(reader, keys)?;
            let (share, sources) = reader.record()?;
            let (ramp, side): Motion = if first_format {
                (Ramp::at(if overlay { submitted } else { share }), Crossfade::default())
            } else {
                reader.record()?
            };
            members
                .push(Member { camera, share, sources, ramp, side })
                .or(Err(SnapshotError::InvalidState))?;
        }
        let held = match (reader.word()?, members.len(), overlay) {
            (0, 1, _) | (0, 2.., false) => None,
            (1, 0, _) => Some(HeldShot::Still(reader.record()?)),
            (2, 1, false) => Some(HeldShot::Riding(reader.record()?)),
            _ => return Err(SnapshotError::InvalidState),
        };
        let shares = members.iter().map(|member| member.share);
        let valid = timer.is_valid()
            && members.iter().all(|member| member.ramp.is_valid())
            && shares.clone().chain([weight, submitted]).all(|share| (0.0..=1.0).contains(&share))
            && (members.is_empty() || (shares.sum::<f32>() - 1.0).abs() < 1e-4)
            && (overlay || (wanted && submitted == 1.0));
        let priority = priority as i32;
        let node =
            Self { members, held, timer, fade, weight, submitted, priority, overlay, wanted };
        valid.then_some(node).ok_or(SnapshotError::InvalidState)
    }
}

impl BlendTree {
    /// The most words that [`write`](Self::write) gives with so many cameras.
    pub(crate) fn most_words(&self, cameras: usize) -> usize {
        let overlays = cameras + self.overlays.iter().filter(|node| node.is_held()).count();
        2 + Inertia::MOST_WORDS
            + self.capacity * Node::most_words(MAX_AVERAGED)
            + overlays * Node::most_words(1)
    }

    pub(crate) fn write(&self, keys: &impl CameraKeys, sink: WordSink<'_>) {
        for nodes in [&self.base, &self.overlays] {
            sink(nodes.len() as u32);
            nodes.iter().for_each(|node| node.write(keys, sink));
        }
        self.inertia.write(sink);
    }

    /// Checks the tree's part of a snapshot, and takes it if told to `apply` it.
    pub(crate) fn read(
        &mut self,
        reader: &mut Reader<'_>,
        apply: bool,
        keys: &impl CameraKeys,
    ) -> Result<(), SnapshotError> {
        for (nodes, overlay) in [(&mut self.base, false), (&mut self.overlays, true)] {
            let slots = reader.word()? as usize;
            if !overlay && slots > self.capacity {
                return Err(SnapshotError::TooManySlots { slots });
            }
            if apply {
                nodes.clear();
                self.operations.clear();
            }
            for _ in 0..slots {
                let node = Node::read(reader, overlay, keys)?;
                nodes.extend(apply.then_some(node));
            }
            if !nodes.try_reserve(slots) {
                return Err(SnapshotError::TooManySlots { slots });
            }
        }
        let inertia = if reader.version == 1 { Inertia::default() } else { Inertia::read(reader)? };
        if apply {
            self.inertia = inertia;
        }
        Ok(())
    }
}
