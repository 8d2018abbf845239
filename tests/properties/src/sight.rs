//! Sight against brute force: each camera and each subject by themselves, and points in `f64`.

use common::rays::Body;
use common::{bits, widen, widen_quat};
use glam::DVec3;
use viewrig::lane::{F32x4, Lane, Record};
use viewrig::selftest::kit::FuzzRng;
use viewrig::sight::{Index, List, Report, Seen, Sight, Subject, Tally, Watcher, on_screen};
use viewrig::view::View;
use viewrig::{Pose, Rect, Status, Vec3, vec3};

use crate::accepted;

/// All that a look gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Looked {
    pub flags: Status,
    pub lists: Vec<List>,
    /// The pairs of each camera.
    pub pairs: Vec<Vec<(Seen, Rect, f32)>>,
    pub tallies: Vec<Tally>,
}

/// Looks with everything asked for, in memory that starts full of rubbish.
pub fn look<L: Lane>(
    config: &Sight,
    subjects: &[Subject],
    cameras: &[Watcher],
    first: u32,
) -> Looked {
    let (count, room) = (subjects.len(), subjects.len() * cameras.len());
    let (mut memory, mut scratch) =
        (vec![0x7fc0_1234; Index::words(count)], vec![3; Report::words(count)]);
    let (mut lists, mut tallies) =
        (vec![List::default(); cameras.len()], vec![Tally::default(); count]);
    let (mut seen, mut boxes, mut visible) =
        (vec![Seen::default(); room], vec![Rect::ZEROED; room], vec![0.0; room]);
    let report = Report::new(&mut lists, &mut seen, &mut scratch).first_camera(first);
    let report = report.boxes(&mut boxes).visible(&mut visible).tallies(&mut tallies);
    let flags =
        Index::new(config, subjects, &mut memory).unwrap().look_in::<L>(cameras, report).unwrap();
    let pairs = |list: &List| list.range().map(|at| (seen[at], boxes[at], visible[at])).collect();
    Looked { flags, pairs: lists.iter().map(pairs).collect(), lists, tallies }
}

pub fn check(rng: &mut FuzzRng<'_>) {
    let (middle, spread) = (rng.place(), rng.pick([3.0, 15.0, 60.0]));
    let shape = rng.pick([
        vec3(1.0, 0.0, 1.0),
        vec3(1.0, 1.0, 0.02),
        vec3(0.0, 1.0, 1.0),
        vec3(1.0, 0.3, 1.0),
    ]);
    // One huge subject widens every search, which would hide a fault in the grid.
    let tame = rng.flip();
    let mut subjects = Vec::new();
    for _ in 0..rng.below(120) {
        let mut length = |usual| if tame { rng.between(0.0, usual) } else { rng.length(usual) };
        let (radius, height) = (length(0.6), length(2.5));
        let offset = if tame {
            [(); 3].map(|()| rng.between(-spread, spread)).into()
        } else {
            rng.offset(spread)
        };
        let given = (middle + offset * shape, radius, height);
        let (center, radius, height) = if tame { given } else { rng.corrupted(given, 16) };
        subjects.push(Subject { center, radius, height });
    }
    let (mut views, mut cameras) = (Vec::new(), Vec::new());
    for own in 0..1 + rng.below(3) {
        let camera =
            (Pose::new(middle + rng.offset(spread * 0.5), rng.pose().rotation), rng.lens());
        let (pose, mut lens) = rng.corrupted(camera, 16);
        if rng.rare(4) {
            lens.far = lens.near + rng.length(spread);
        }
        if rng.rare(8) {
            (lens.left, lens.right) = (lens.right, lens.left);
        }
        views.push(View::new(pose, lens).ok());
        cameras.push(Watcher::new(pose, lens).inside(own as u32));
    }
    let config = Sight::default().range(rng.length(40.0));
    let case = (&config, &subjects, &cameras);

    let all = look::<F32x4>(&config, &subjects, &cameras, 0);
    assert_eq!(all, look::<f32>(&config, &subjects, &cameras, 0), "{case:?}");
    let mut tallies = vec![Tally::default(); subjects.len()];
    for (number, subject) in subjects.iter().enumerate() {
        let shape = accepted((subject.center, subject.radius, subject.height));
        let shape = shape.filter(|&(_, radius, height)| radius >= 0.0 && height >= 0.0);
        tallies[number].status = Status::when(shape.is_none(), Status::INPUT_REJECTED);
        // An index of one subject has no grid to go wrong.
        let strangers: Vec<_> = cameras.iter().map(|camera| camera.inside(u32::MAX)).collect();
        let alone = look::<f32>(&config, &[*subject], &strangers, 0);
        for (camera, view) in views.iter().enumerate() {
            let listed: Vec<_> =
                all.pairs[camera].iter().filter(|pair| pair.0.subject as usize == number).collect();
            let expected = alone.pairs[camera].first().filter(|_| camera != number);
            assert_eq!(listed.len(), expected.iter().len(), "{number} for {camera} in {case:?}");
            if let (Some(&&(seen, bounds, visible)), Some(expected)) = (listed.first(), expected) {
                assert_eq!(
                    bits(&(seen.distance, bounds)),
                    bits(&(expected.0.distance, expected.1))
                );
                assert!(
                    accepted(bounds).is_some() && (0.0..=expected.2).contains(&visible),
                    "{case:?}"
                );
                if let Some(window) = on_screen(bounds).filter(|_| visible > 0.0) {
                    let span = (window.max - window.min).flush();
                    let size = span.x * span.y / 4.0 * visible;
                    tallies[number].merge(&Tally {
                        cameras: 1,
                        best: camera as u32,
                        size,
                        status: Status::OK,
                    });
                }
            }
            match (view, shape) {
                (Some(view), Some((center, radius, height))) => {
                    let body = Body::from(&Subject { center, radius, height });
                    let bounds = alone.pairs[camera].first().map(|pair| pair.1);
                    check_pair(rng, view, config.range.flush().into(), &body, bounds);
                }
                _ => assert!(listed.is_empty(), "{case:?}"),
            }
        }
    }
    assert_eq!(all.tallies, tallies, "{case:?}");

    let limit = rng.below(12);
    let cut =
        look::<F32x4>(&config.limit(limit as u32).nearest_first(true), &subjects, &cameras, 0);
    assert_eq!(cut.tallies, tallies, "{case:?}");
    for (camera, mut pairs) in all.pairs.into_iter().enumerate() {
        let status = Status::when(views[camera].is_none(), Status::INPUT_REJECTED)
            | Status::when(pairs.len() > limit, Status::TARGETS_FULL);
        assert_eq!(
            (cut.lists[camera].found as usize, cut.lists[camera].status),
            (pairs.len(), status)
        );
        pairs.sort_by_key(|pair| (pair.0.distance.to_bits(), pair.0.subject));
        pairs.truncate(limit);
        assert_eq!(cut.pairs[camera], pairs, "{case:?}");
    }
}

/// A body with a point in view is listed, with that point in its box. One that is listed is in
/// range, and not wholly outside any plane.
fn check_pair(rng: &mut FuzzRng<'_>, view: &View, range: f64, body: &Body, bounds: Option<Rect>) {
    let (lens, to_view) = (view.lens(), widen_quat(view.pose().rotation).inverse());
    let offset = body.center - widen(view.pose().position);
    let slack = 1e-5 * (offset.length() + body.radius + body.half) + 1e-8;
    let [near, far] = [lens.near, lens.far].map(f64::from);
    let edges = [[lens.left, lens.right], [lens.bottom, lens.top]].map(|pair| pair.map(f64::from));
    let mut planes = vec![(DVec3::NEG_Z, -near), (DVec3::Z, far)];
    for (axis, [a, b]) in [DVec3::X, DVec3::Y].into_iter().zip(edges) {
        for (side, edge) in [(1.0, a.min(b)), (-1.0, a.max(b))] {
            planes.push(match lens.orthographic {
                true => (axis * side, -edge * side),
                false => ((axis + DVec3::Z * edge).normalize() * side, 0.0),
            });
        }
    }
    let depth_in = |offset: DVec3, (normal, at): (DVec3, f64)| normal.dot(to_view * offset) + at;
    if bounds.is_some() {
        assert!(offset.length() <= range + slack, "{body:?} is out of range of {view:?}");
        for &plane in &planes {
            let ends = [-body.half, body.half].map(|y| depth_in(offset + DVec3::Y * y, plane));
            assert!(ends[0].max(ends[1]) + body.radius >= -slack, "{body:?} is outside {view:?}");
        }
    }
    for _ in 0..4 {
        let outward = widen(rng.offset(1.0).direction_or(Vec3::X)).normalize();
        let point = offset
            + DVec3::Y * body.half * f64::from(rng.between(-1.0, 1.0))
            + outward * body.radius;
        let inside = planes.iter().map(|&plane| depth_in(point, plane)).fold(f64::MAX, f64::min);
        if inside < 0.0 || offset.length() > range - slack {
            continue;
        }
        let bounds = bounds.unwrap_or_else(|| panic!("{view:?} misses {body:?}"));
        let (local, ends) =
            (to_view * point, [[bounds.min.x, bounds.max.x], [bounds.min.y, bounds.max.y]]);
        let spread = if lens.orthographic { 1.0 } else { -local.z };
        for axis in (0..2).filter(|_| inside > slack) {
            let ([a, b], [low, high]) = (edges[axis], ends[axis].map(f64::from));
            let screen = 2.0 * (local[axis] / spread - a) / (b - a) - 1.0;
            let margin = 1e-4 + slack * (1.0 + a.abs().max(b.abs())) / (spread * (b - a).abs());
            assert!(
                screen >= low - margin && screen <= high + margin,
                "{screen} is not in {bounds:?}: {view:?} {body:?}"
            );
        }
    }
}
