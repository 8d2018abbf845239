//! What N cameras see of N moving subjects, against three ways to write it by hand.
//!
//! An iteration is a frame. Each way builds its own index and frusta from the same shots and
//! subjects, and lists the same subjects with their distances, which is checked before it is timed.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace, TraversalAction};
use viewrig::sight::{Index, List, Report, Seen, Sight, Subject, Tally};
use viewrig::{Lens, Pose, Rect, Shot, vec3};
use viewrig_common::Rng;

const FRAMES: usize = 8;
const RANGE: f32 = 30.0;
const SQUARE_METRES_EACH: f32 = 10.0;
const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.25;
/// The side of the baseline's cells, in metres.
const CELL: f32 = 6.0;

struct Frame {
    shots: Vec<Shot>,
    subjects: Vec<Subject>,
}

fn wide(vector: viewrig::Vec3) -> Vec3 {
    Vec3::from_array(vector.into())
}

/// One camera of the baselines.
struct Frustum {
    eye: Vec3,
    range: f32,
    /// Each normal and offset, from the eye. The sides are first, as they refuse the most.
    planes: [(Vec3, f32); 6],
    /// The directions of the corners, at a depth of 1.
    corners: [Vec3; 4],
}

impl Frustum {
    /// Every bound is `margin` metres farther out.
    fn new(shot: &Shot, margin: f32) -> Self {
        let Lens { left, right, bottom, top, near, far, .. } = shot.lens;
        let axes = Mat3::from_quat(Quat::from_array(shot.pose.rotation.into()));
        let side = |x, y, z| (axes * Vec3::new(x, y, z).normalize(), margin);
        let planes = [
            side(1.0, 0.0, left),
            side(-1.0, 0.0, -right),
            side(0.0, 1.0, bottom),
            side(0.0, -1.0, -top),
            (-axes.z_axis, margin - near),
            (axes.z_axis, margin + far),
        ];
        let corners = [(left, bottom), (left, top), (right, bottom), (right, top)];
        let corners = corners.map(|(x, y)| axes * Vec3::new(x, y, -1.0));
        Self { eye: wide(shot.pose.position), range: RANGE + margin, planes, corners }
    }

    #[inline(always)]
    fn test(&self, number: u32, subject: &Subject, seen: &mut Vec<Seen>) {
        let offset = wide(subject.center) - self.eye;
        let squared = offset.length_squared();
        if squared > self.range * self.range {
            return;
        }
        let half = subject.height * 0.5 - subject.radius;
        let is_inside = |&(normal, at): &(Vec3, f32)| {
            normal.dot(offset) + at + half * normal.y.abs() + subject.radius >= 0.0
        };
        if self.planes.iter().all(is_inside) {
            seen.push(Seen { subject: number, distance: squared.sqrt() });
        }
    }

    #[inline(always)]
    fn meets(&self, min: Vec3, max: Vec3) -> bool {
        let (min, max) = (min - self.eye, max - self.eye);
        Vec3::ZERO.clamp(min, max).length_squared() <= self.range * self.range
            && self
                .planes
                .iter()
                .all(|&(normal, at)| (normal * min).max(normal * max).element_sum() + at >= 0.0)
    }

    /// The bounds on the ground of the frustum within its range, with room for a walker's size.
    fn footprint(&self) -> (Vec2, Vec2) {
        let corners = self.corners.map(|corner| corner.xz() * self.range);
        let (min, max) = corners
            .iter()
            .fold((Vec2::ZERO, Vec2::ZERO), |(min, max), at| (min.min(*at), max.max(*at)));
        let range = Vec2::splat(self.range);
        (
            self.eye.xz() + (min - 3.0 * RADIUS).max(-range),
            self.eye.xz() + (max + 3.0 * RADIUS).min(range),
        )
    }
}

/// Every camera's list, one after another.
#[derive(Default)]
struct Lists {
    seen: Vec<Seen>,
    ends: Vec<usize>,
}

impl Lists {
    fn fill(&mut self, shots: &[Shot], mut look: impl FnMut(&Frustum, &mut Vec<Seen>)) {
        self.seen.clear();
        self.ends.clear();
        for shot in shots {
            look(&Frustum::new(shot, 0.0), &mut self.seen);
            self.ends.push(self.seen.len());
        }
    }
}

type Baseline<'a> = &'a mut dyn FnMut(&Frame, &mut Lists);

fn plain(frame: &Frame, lists: &mut Lists) {
    lists.fill(&frame.shots, |frustum, seen| {
        (0..)
            .zip(&frame.subjects)
            .for_each(|(number, subject)| frustum.test(number, subject, seen));
    });
}

/// Subjects counting-sorted into square cells, row by row.
#[derive(Default)]
struct Grid {
    corner: Vec2,
    size: [usize; 2],
    starts: Vec<usize>,
    sorted: Vec<(u32, Subject)>,
}

impl Grid {
    fn cell(&self, at: Vec2) -> [usize; 2] {
        let at = (at - self.corner) * (1.0 / CELL);
        [(at.x as usize).min(self.size[0] - 1), (at.y as usize).min(self.size[1] - 1)]
    }

    fn fill(&mut self, subjects: &[Subject]) {
        let ground = |subject: &Subject| wide(subject.center).xz();
        let bounds = subjects
            .iter()
            .map(ground)
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        self.corner = bounds.0;
        self.size = ((bounds.1 - bounds.0) / CELL).to_array().map(|cells| cells as usize + 1);
        let key = |grid: &Self, subject| {
            let [x, y] = grid.cell(ground(subject));
            y * grid.size[0] + x
        };
        self.starts.clear();
        self.starts.resize(self.size[0] * self.size[1] + 1, 0);
        for subject in subjects {
            let key = key(self, subject);
            self.starts[key] += 1;
        }
        (1..self.starts.len()).for_each(|key| self.starts[key] += self.starts[key - 1]);
        self.sorted.resize(subjects.len(), Default::default());
        for (number, subject) in (0..).zip(subjects) {
            let key = key(self, subject);
            self.starts[key] -= 1;
            self.sorted[self.starts[key]] = (number, *subject);
        }
    }

    fn look(&self, frustum: &Frustum, seen: &mut Vec<Seen>) {
        let (min, max) = frustum.footprint();
        let (low, high) = (self.cell(min), self.cell(max));
        for row in (low[1]..=high[1]).map(|row| row * self.size[0]) {
            for (number, subject) in
                &self.sorted[self.starts[row + low[0]]..self.starts[row + high[0] + 1]]
            {
                frustum.test(*number, subject, seen);
            }
        }
    }
}

/// A tree that is refitted and improved a little on each frame, as a physics engine keeps it.
#[derive(Default)]
struct Tree(Bvh, BvhWorkspace);

impl Tree {
    fn fill(&mut self, subjects: &[Subject]) {
        let bounds = subjects.iter().map(|subject| {
            let half = vec3(subject.radius, subject.height * 0.5, subject.radius);
            let corner = |at: viewrig::Vec3| <[f32; 3]>::from(at).into();
            Aabb::new(corner(subject.center - half), corner(subject.center + half))
        });
        if self.0.is_empty() {
            self.0 = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
            return;
        }
        for (number, bounds) in (0..).zip(bounds) {
            self.0.insert_or_update_partially(bounds, number, 0.0);
        }
        self.0.refit(&mut self.1);
        self.0.optimize_incremental(&mut self.1);
    }

    fn look(&self, subjects: &[Subject], frustum: &Frustum, seen: &mut Vec<Seen>) {
        self.0.traverse(|node| {
            if let Some(number) = node.leaf_data() {
                frustum.test(number, &subjects[number as usize], seen);
            } else if !frustum.meets(node.mins().to_array().into(), node.maxs().to_array().into()) {
                return TraversalAction::Prune;
            }
            TraversalAction::Continue
        });
    }
}

/// The memory of the library's way.
struct Batch {
    memory: Vec<u32>,
    scratch: Vec<u32>,
    lists: Vec<List>,
    seen: Vec<Seen>,
    boxes: Vec<Rect>,
    visible: Vec<f32>,
    tallies: Vec<Tally>,
}

impl Batch {
    fn new(count: usize) -> Self {
        let room = count * 100;
        Self {
            memory: vec![0; Index::words(count)],
            scratch: vec![0; Report::words(count)],
            lists: vec![List::default(); count],
            seen: vec![Seen::default(); room],
            boxes: vec![Rect::default(); room],
            visible: vec![0.0; room],
            tallies: vec![Tally::default(); count],
        }
    }

    /// `id` says what is asked for beside the lists.
    fn look(&mut self, frame: &Frame, id: &str) {
        let config = Sight::default().range(RANGE).nearest_first(id == "sorted");
        let index = Index::new(&config, &frame.subjects, &mut self.memory).expect("it fits");
        let report = Report::new(&mut self.lists, &mut self.seen, &mut self.scratch);
        let report = match id {
            "boxes" => report.boxes(&mut self.boxes),
            "tallies" => report.tallies(&mut self.tallies),
            "shares" => report.boxes(&mut self.boxes).visible(&mut self.visible),
            _ => report,
        };
        assert!(index.look(&frame.shots, report).expect("it fits").is_ok());
    }
}

/// Walkers and level cameras at eye height, a tenth of a second apart.
fn frames(count: usize) -> Vec<Frame> {
    let (mut rng, reach) = (Rng::new(18), (count as f32 * SQUARE_METRES_EACH).sqrt() / 2.0);
    let mut walk = || [reach, 1.5].map(|reach| rng.point(reach) * vec3(1.0, 0.0, 1.0));
    let [walkers, watchers] = [(); 2].map(|()| (0..count).map(|_| walk()).collect::<Vec<_>>());
    let (mut grid, mut seen) = (Grid::default(), Vec::new());
    let frame = |frame: usize| {
        let place =
            |[start, velocity]: &[viewrig::Vec3; 2]| *start + *velocity * (frame as f32 * 0.1);
        let subjects: Vec<_> =
            walkers.iter().map(|it| Subject::capsule(place(it), HEIGHT, RADIUS)).collect();
        grid.fill(&subjects);
        let mut found = |shot: &Shot, margin: f32| {
            seen.clear();
            grid.look(&Frustum::new(shot, margin), &mut seen);
            seen.len()
        };
        let shot = |walk: &[viewrig::Vec3; 2]| {
            let yaw = viewrig::math::atan2(-walk[1].x, -walk[1].z);
            let pose = Pose::new(
                place(walk) + vec3(0.0, 1.65, 0.0),
                viewrig::Quat::from_yaw_pitch_roll(yaw, 0.0, 0.0),
            );
            let mut shot = Shot::new(pose, Lens::default(), pose.position);
            // Rounding would decide a subject within a millimetre of a bound, so the camera moves on.
            while found(&shot, 1e-3) != found(&shot, -1e-3) {
                shot.pose.position += vec3(0.01, 0.0, 0.007);
            }
            shot
        };
        Frame { shots: watchers.iter().map(shot).collect(), subjects }
    };
    (0..FRAMES).map(frame).collect()
}

fn assert_same(lists: &Lists, batch: &Batch) {
    let sorted = |list: &[Seen]| {
        let mut list = list.to_vec();
        list.sort_by_key(|seen| seen.subject);
        list
    };
    let mut start = 0;
    assert_eq!(lists.ends.len(), batch.lists.len());
    for (&end, list) in lists.ends.iter().zip(&batch.lists) {
        assert_eq!(sorted(&lists.seen[start..end]), sorted(&batch.seen[list.range()]));
        start = end;
    }
}

fn sight(criterion: &mut Criterion) {
    for count in [1024, 10_240] {
        let (frames, mut batch) = (frames(count), Batch::new(count));
        let (mut grid, mut tree, mut lists) = (Grid::default(), Tree::default(), Lists::default());
        let baselines: [(&str, Baseline<'_>); 3] = [
            ("plain", &mut plain),
            ("grid", &mut |frame, lists| {
                grid.fill(&frame.subjects);
                lists.fill(&frame.shots, |frustum, seen| grid.look(frustum, seen));
            }),
            ("bvh", &mut |frame, lists| {
                tree.fill(&frame.subjects);
                lists.fill(&frame.shots, |frustum, seen| tree.look(&frame.subjects, frustum, seen));
            }),
        ];
        let mut group = criterion.benchmark_group(count.to_string());
        group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
        // There and back, so that no frame is a jump.
        let mut order = frames.iter().chain(frames.iter().rev().skip(1).take(FRAMES - 2)).cycle();
        for (id, look) in baselines {
            let mut unchecked = frames.iter();
            group.bench_function(id, |bencher| {
                for frame in &mut unchecked {
                    look(frame, &mut lists);
                    batch.look(frame, "batch");
                    assert_same(&lists, &batch);
                }
                bencher.iter(|| {
                    order.next().map(|frame| look(black_box(frame), black_box(&mut lists)))
                });
            });
        }
        for id in ["batch", "sorted", "boxes", "tallies", "shares"] {
            group.bench_function(id, |bencher| {
                bencher.iter(|| {
                    order.next().map(|frame| black_box(&mut batch).look(black_box(frame), id))
                });
            });
        }
    }
}

criterion_group!(benches, sight);
criterion_main!(benches);
