//! The scene of cameras that watch a crowd.

use super::rng::FuzzRng;
use crate::checksum::Checksum;
use crate::effect::Sweep;
use crate::lane::{Lane, Record};
use crate::math::{Rect, vec3};
use crate::sight::{Index, List, Report, Seen, Sight, Subject, Tally, Watcher};
use crate::view::Pose;

const FRAMES: usize = 4;
const CAMERAS: usize = 4;
const SUBJECTS: usize = 48;

pub(super) fn crowd<L: Lane>(rng: &mut FuzzRng<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    let (mut memory, mut scratch) = ([0; Index::words(SUBJECTS)], [0; Report::words(SUBJECTS)]);
    let (mut seen, mut boxes) = ([Seen::default(); SUBJECTS], [Rect::ZEROED; SUBJECTS]);
    let (mut visible, mut tallies) = ([0.0; SUBJECTS], [Tally::default(); SUBJECTS]);
    let mut lists = [List::default(); CAMERAS];
    for _ in 0..FRAMES {
        let (config, middle) = (Sight::default().range(rng.length(30.0)), rng.place());
        let config = config.limit(rng.pick([3, 12, u32::MAX])).nearest_first(rng.flip());
        let subjects = (0..SUBJECTS).map(|_| {
            let center = middle + rng.offset(12.0) * vec3(1.0, 0.1, 1.0);
            let shape = (center, rng.length(0.8), rng.length(3.0));
            let (center, radius, height) = rng.corrupted(shape, 16);
            Subject { center, radius, height }
        });
        let Ok(index) = Index::new(&config, subjects, &mut memory) else { continue };
        let cameras = (0..CAMERAS as u32).map(|own| {
            let camera = (Pose::new(middle + rng.offset(4.0), rng.pose().rotation), rng.lens());
            let (pose, lens) = rng.corrupted(camera, 16);
            Watcher::new(pose, lens).inside(own)
        });
        let mut walls = |rays: &[Sweep], blocked: &mut [bool]| {
            for (ray, blocked) in rays.iter().zip(blocked) {
                ray.words(&mut |word| hash.add(word));
                *blocked = ray.direction.y < -0.5;
            }
        };
        let report = Report::new(&mut lists, &mut seen, &mut scratch).boxes(&mut boxes);
        let report = report.visible(&mut visible).tallies(&mut tallies).walls(&mut walls);
        let flags = index.look_in::<L>(cameras, report);
        hash.add(flags.map_or(u32::MAX, |flags| flags.bits()));

        let mut add = |word| hash.add(word);
        lists.iter().for_each(|list| (list.len, list.found, list.status).words(&mut add));
        tallies.iter().for_each(|it| (it.cameras, it.best, it.size, it.status).words(&mut add));
        for ((seen, bounds), visible) in seen.iter().zip(boxes).zip(visible) {
            (seen.subject, seen.distance, bounds, visible).words(&mut add);
        }
    }
    hash.0
}
