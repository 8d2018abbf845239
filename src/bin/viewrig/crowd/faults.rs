//! The stretches of frames on which a crowd's cameras flagged a fault, and their causes.

use std::collections::{BTreeMap, BTreeSet};

use viewrig::Status;

use super::args::RigName;
use super::simulation::Frame;
use crate::replay::FaultTotal;

/// One fault of one camera, on frames in a row.
pub struct Stretch {
    pub camera: String,
    /// Its first and its last frame, in seconds.
    pub span: [f64; 2],
    fault: Status,
    /// Every flag that came with it.
    flags: Status,
    last_frame: u64,
}

#[derive(Default)]
struct Total {
    stretches: u64,
    frames: u64,
    cameras: BTreeSet<String>,
}

#[derive(Default)]
pub struct Faults {
    /// By the camera, and the bit of the fault.
    open: BTreeMap<(String, u32), Stretch>,
    totals: BTreeMap<u32, Total>,
    camera_frames: u64,
}

impl Faults {
    /// Gives the stretches that ended before this frame.
    pub fn add_frame(&mut self, frame: &Frame<'_>) -> Vec<Stretch> {
        self.camera_frames += frame.cameras.len() as u64;
        for camera in frame.cameras.iter().filter(|camera| camera.status.has_fault()) {
            for fault in each(camera.status).filter(|flag| flag.has_fault()) {
                let total = self.totals.entry(fault.bits()).or_default();
                total.frames += 1;
                let stretch =
                    self.open.entry((camera.id.into(), fault.bits())).or_insert_with(|| {
                        total.stretches += 1;
                        total.cameras.insert(camera.id.into());
                        let (camera, span) = (camera.id.into(), [frame.time; 2]);
                        Stretch { camera, span, fault, flags: Status::OK, last_frame: 0 }
                    });
                (stretch.span[1], stretch.last_frame) = (frame.time, frame.number);
                stretch.flags |= camera.status;
            }
        }
        let mut ended = Vec::new();
        for (key, stretch) in std::mem::take(&mut self.open) {
            match stretch.last_frame == frame.number {
                true => _ = self.open.insert(key, stretch),
                false => ended.push(stretch),
            }
        }
        ended
    }

    /// Gives the stretches that last to the end, and each fault's total.
    pub fn finish(self) -> (Vec<Stretch>, Vec<FaultTotal>) {
        let total = |(bits, total): (u32, Total)| FaultTotal {
            fault: Status::from_bits(bits),
            warnings: total.stretches,
            cameras: total.cameras.len(),
            share: total.frames as f64 / self.camera_frames as f64,
        };
        (self.open.into_values().collect(), self.totals.into_iter().map(total).collect())
    }
}

impl Stretch {
    /// The fault, what it means for this rig, and the limits that were active. A scene has no `rig`.
    pub fn text(&self, rig: Option<RigName>) -> String {
        let cause = match (self.fault, rig) {
            (Status::CONFLICT, Some(RigName::LockOn)) => {
                "the enemy is out of place, as the camera is at a limit"
            }
            (Status::CONFLICT, Some(RigName::Fit)) => {
                "a walker is out of the frame, as the camera is at a limit"
            }
            (Status::CONFLICT, Some(RigName::Dynamic)) => {
                "the framing gave way, to keep the hero on the screen"
            }
            (Status::CONFLICT, _) => "one constraint gave way to a more important one",
            (Status::UNREACHABLE, _) => "the camera cannot put its target at that screen position",
            (Status::NOT_CONVERGED, _) => "the solver ran out of steps",
            (Status::BEYOND_FAR, _) => "a target reaches past the far plane",
            (Status::FRAGILE_BLEND, _) => "two nearly opposed cameras are blended",
            (Status::INPUT_REJECTED, _) => "an input was out of range, so the shot is held",
            (Status::NO_TARGET, _) => "there is nothing to frame, so the shot is held",
            (Status::TRACKING_LOST, _) => "the head is where the headset cannot be",
            _ => "the camera lacks what it needs, so the shot is held",
        };
        let limits = each(self.flags).filter(|flag| !flag.has_fault()).flat_map(Status::names);
        match limits.collect::<Vec<_>>().join(", ").as_str() {
            "" => format!("{}: {cause}", self.fault),
            limits => format!("{}: {cause} ({limits})", self.fault),
        }
    }
}

fn each(status: Status) -> impl Iterator<Item = Status> {
    let flags = (0..u32::BITS).map(|bit| Status::from_bits(1 << bit));
    flags.filter(move |&flag| status.contains(flag))
}
