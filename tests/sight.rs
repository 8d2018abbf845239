//! What many cameras see of many subjects.

use std::f32::consts::FRAC_PI_2;

use common::rays::{Body, Claim, Errors, Eye};
use common::{Rng, allocations_during, assert_near};
use glam::DVec3;
use properties::sight::look;
use viewrig::effect::Sweep;
use viewrig::lane::{F32x4, Lane};
use viewrig::rig::Follow;
use viewrig::sight::{Index, List, MAX_RAYS, Report, Seen, Sight, Subject, Tally, Watcher};
use viewrig::{ArrayBatch, Lens, Pose, Quat, Rect, Shot, Status, Vec3, vec3};

/// Walkers, with a ball for every fifth, on a square that reaches so far each way.
fn crowd(rng: &mut Rng, count: usize, reach: f32) -> Vec<Subject> {
    let subject = |index: usize| match rng.point(reach) * vec3(1.0, 0.0, 1.0) {
        ground if index % 5 == 4 => Subject::sphere(ground + Vec3::Y, 0.4),
        ground => Subject::capsule(ground, 1.8, 0.25),
    };
    (0..count).map(subject).collect()
}

fn eyes(rng: &mut Rng, subjects: &[Subject]) -> Vec<Watcher> {
    let eye = |(own, subject): (u32, &Subject)| {
        let rotation = Quat::from_yaw_pitch_roll(rng.range(-3.2, 3.2), 0.0, 0.0);
        Watcher::new(Pose::new(subject.center + Vec3::Y * 0.7, rotation), Lens::default())
            .inside(own)
    };
    (0..).zip(subjects).map(eye).collect()
}

fn claim(&(seen, Rect { min, max }, visible): &(Seen, Rect, f32)) -> Claim {
    let (body, bounds) = (seen.subject as usize, [min.x, min.y, max.x, max.y].map(f64::from));
    Claim { body, distance: seen.distance.into(), bounds, visible: visible.into() }
}

fn against_rays(what: &str, reach: f32, camera: fn(&mut Rng) -> (Pose, Lens)) {
    let (mut rng, mut errors) = (Rng::new(18), Errors::default());
    for _ in 0..12 {
        let (subjects, (pose, lens)) = (crowd(&mut rng, 80, reach), camera(&mut rng));
        let looked =
            look::<F32x4>(&Sight::default().range(14.0), &subjects, &[Watcher::new(pose, lens)], 0);
        let claims: Vec<Claim> = looked.pairs[0].iter().map(claim).collect();
        let bodies: Vec<Body> = subjects.iter().map(Body::from).collect();
        errors.add((&Eye::new(pose, lens), 14.0, 4.0), (&bodies, None), &claims, &|_, _| false);
    }
    errors.assert_small(what);
}

fn turned(rng: &mut Rng, height: f32, pitch: f32, roll: f32) -> Pose {
    Pose::new(Vec3::Y * height, Quat::from_yaw_pitch_roll(rng.range(-3.2, 3.2), pitch, roll))
}

#[test]
fn cameras_at_eye_level_agree_with_rays() {
    against_rays("at eye level", 12.0, |rng| (turned(rng, 1.65, 0.0, 0.0), Lens::default()));
}

#[test]
fn raised_cameras_agree_with_rays() {
    against_rays("raised", 6.0, |rng| {
        let (height, pitch) = (rng.range(3.0, 8.0), Lane::max(rng.range(-1.8, -0.3), -FRAC_PI_2));
        (turned(rng, height, pitch, 0.0), Lens::default())
    });
}

#[test]
fn rolled_cameras_of_any_lens_in_a_crush_agree_with_rays() {
    against_rays("in a crush", 3.0, |rng| {
        let (height, pitch, roll) =
            (rng.range(1.5, 2.5), rng.range(-1.0, 0.2), rng.range(-3.0, 3.0));
        (turned(rng, height, pitch, roll), rng.lens().clipped(0.3, 100.0))
    });
}

#[test]
fn a_ball_ahead_has_the_box_of_its_tangents_and_a_point_is_seen() {
    let subjects =
        [Subject::sphere(vec3(0.0, 0.0, -5.0), 3.0), Subject::sphere(vec3(0.9, 0.0, -1.0), 0.0)];
    let camera = Watcher::new(Pose::IDENTITY, Lens::from_tangents(-1.0, 1.0, -0.5, 0.5));
    let looked = look::<f32>(&Sight::default().nearest_first(true), &subjects, &[camera], 0);
    let [(_, point, point_share), (seen, ball, share)] = looked.pairs[0][..] else { panic!() };
    assert_eq!(
        (seen, ball, share),
        (Seen { subject: 0, distance: 5.0 }, Rect::centered(0.75, 1.5), 1.0)
    );
    assert_near(point.min.x, 0.9, 1e-6);
    assert_eq!((point.min, point_share), (point.max, 1.0));
    assert_eq!((looked.tallies[0].size, looked.tallies[1].cameras), (0.75, 1));
}

#[test]
fn jobs_give_what_one_look_does_and_bad_neighbours_spoil_nothing() {
    let mut rng = Rng::new(1);
    let (config, mut subjects) = (Sight::default().range(10.0), crowd(&mut rng, 90, 15.0));
    let mut cameras = eyes(&mut rng, &subjects);
    let whole = look::<F32x4>(&config, &subjects, &cameras, 0);
    assert!(whole.flags.is_ok() && whole.tallies.iter().any(|tally| tally.cameras > 5));

    let (mut pairs, mut tallies) = (Vec::new(), vec![Tally::default(); subjects.len()]);
    for (job, cameras) in cameras.chunks(37).enumerate().rev() {
        let part = look::<F32x4>(&config, &subjects, cameras, 37 * job as u32);
        pairs.splice(..0, part.pairs);
        tallies.iter_mut().zip(&part.tallies).for_each(|(tally, other)| tally.merge(other));
    }
    assert_eq!((&pairs, &tallies), (&whole.pairs, &whole.tallies));

    subjects.extend([Subject::sphere(Vec3::X * f32::NAN, 1.0), Subject::sphere(Vec3::ZERO, -1.0)]);
    cameras.extend([Watcher::new(Pose::IDENTITY, Lens::perspective(0.0, 1.0)), Watcher::VACANT]);
    let spoilt = look::<F32x4>(&config, &subjects, &cameras, 0);
    assert_eq!((&spoilt.pairs[..90], &spoilt.tallies[..90]), (&pairs[..], &tallies[..]));
    assert_eq!(
        [spoilt.lists[90].status, spoilt.lists[91].status],
        [Status::INPUT_REJECTED, Status::VACANT]
    );
    assert_eq!(
        [spoilt.flags, spoilt.tallies[90].status, spoilt.tallies[91].status],
        [Status::INPUT_REJECTED; 3]
    );
}

#[test]
fn a_batch_looks_without_the_heap_and_short_room_keeps_the_nearest() {
    let mut batch = ArrayBatch::<Follow, F32x4, 1>::empty();
    let ids = [(); 3].map(|()| batch.add(&Follow::default()).unwrap());
    let mut shots = [Shot::default(); 3];
    batch.step(0.0, &[Vec3::ZERO, Vec3::X, Vec3::Z], &mut shots).unwrap();
    batch.remove(ids[1]).unwrap();
    let (config, subjects) =
        (Sight::default().nearest_first(true), crowd(&mut Rng::new(2), 40, 8.0));
    let expected = look::<f32>(&config, &subjects, &shots.map(Watcher::from), 0).pairs;
    let expected = |camera: usize| expected[camera].iter().map(|pair| pair.0);

    let (mut memory, mut scratch) = ([0; Index::words(40)], [0; Report::words(40)]);
    let (mut lists, mut seen) =
        ([List::default(); 3], vec![Seen::default(); expected(0).len() + 3]);
    let allocations = allocations_during(|| {
        let index = Index::new(&config, &subjects, &mut memory).unwrap();
        let flags = index.look(batch.watchers(), Report::new(&mut lists, &mut seen, &mut scratch));
        assert_eq!(flags, Ok(Status::TARGETS_FULL));
    });
    assert_eq!(lists.map(|list| list.status), [Status::OK, Status::VACANT, Status::TARGETS_FULL]);
    assert_eq!((allocations, lists[2].found as usize), (0, expected(2).len()));
    assert_eq!(seen, expected(0).chain(expected(2).take(3)).collect::<Vec<_>>());
}

#[test]
fn walls_answer_rays_in_batches() {
    // A fence along z = -4, which is 1.5 m high and has a gate.
    let walled = |from: DVec3, to: DVec3| {
        let crossing = from.lerp(to, (-4.0 - from.z) / (to.z - from.z));
        to.z < -4.0 && crossing.y < 1.5 && crossing.x.abs() > 1.0
    };
    let subjects = crowd(&mut Rng::new(3), 400, 16.0);
    let (pose, lens) = (Pose::new(Vec3::Y * 2.2, Quat::IDENTITY), Lens::default());
    let mut batches = Vec::new();
    let mut walls = |rays: &[Sweep], blocked: &mut [bool]| {
        batches.push(rays.len());
        for (ray, blocked) in rays.iter().zip(blocked) {
            *blocked = walled(
                common::widen(ray.origin),
                common::widen(ray.origin + ray.direction * ray.length),
            );
        }
    };
    let (mut memory, mut scratch) = (vec![0; Index::words(400)], vec![0; Report::words(400)]);
    let (mut lists, mut seen) = ([List::default()], [Seen::default(); 400]);
    let (mut boxes, mut visible) = ([Rect::default(); 400], [0.0; 400]);
    let report =
        Report::new(&mut lists, &mut seen, &mut scratch).boxes(&mut boxes).visible(&mut visible);
    let index = Index::new(&Sight::default(), &subjects, &mut memory).unwrap();
    index.look([Watcher::new(pose, lens)], report.walls(&mut walls)).unwrap();
    assert!(batches.len() > 1 && (MAX_RAYS - 8..=MAX_RAYS).contains(&batches[0]), "{batches:?}");

    let claims: Vec<_> =
        lists[0].range().map(|at| claim(&(seen[at], boxes[at], visible[at]))).collect();
    let (bodies, mut errors) =
        (subjects.iter().map(Body::from).collect::<Vec<_>>(), Errors::default());
    errors.add((&Eye::new(pose, lens), 30.0, 4.0), (&bodies, None), &claims, &walled);
    errors.assert_small("behind a fence");
}

#[test]
fn a_refusal_names_what_is_wrong() {
    let refusal = |config: Sight, [words, cameras, scratch, boxes, tallies]: [usize; 5]| {
        let (mut memory, mut scratch) =
            (vec![0; Index::words(1) - words], vec![0; Report::words(1) - scratch]);
        let (mut lists, mut seen) = (vec![List::default(); 1 - cameras], [Seen::default()]);
        let (mut boxes, mut tallies) =
            (vec![Rect::default(); 1 - boxes], vec![Tally::default(); 1 - tallies]);
        let report = Report::new(&mut lists, &mut seen, &mut scratch)
            .boxes(&mut boxes)
            .tallies(&mut tallies);
        let index = Index::new(&config, [Subject::default()], &mut memory);
        index.and_then(|index| index.look([Shot::default()], report)).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(Sight::default().range(f32::NAN), [0; 5]),
        "`range` must be from 0 to 1e6 m"
    );
    assert_eq!(refusal(Sight::default().rays(0), [0; 5]), "`rays` must be from 1 to 32");
    for (short, name) in ["memory", "lists", "scratch", "boxes", "tallies"].into_iter().enumerate()
    {
        let message = refusal(Sight::default(), std::array::from_fn(|at| usize::from(at == short)));
        assert!(message.starts_with(&format!("`{name}` must be")), "{message}");
    }
}
