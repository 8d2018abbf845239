//! The whole view is in the target's room, or a flag says why not. The check is in `f64`: it clips
//! the room to what the camera sees, and compares the areas.

use common::{widen, widen_quat};
use glam::{DVec2, DVec3, dvec2};
use viewrig::effect::Confiner;
use viewrig::rig::{Composer, ComposerInput};
use viewrig::rooms::Rooms;
use viewrig::selftest::kit::FuzzRng;
use viewrig::{Camera, Lens, Rect, Shot, Status, Vec2, Vec3, vec2, vec3};

use super::assert_sound_shot;

/// What a shot sees of the plane Z = 0, or of the ground as (X, Z), anticlockwise.
pub fn footprint(shot: &Shot, on_ground: bool) -> [DVec2; 4] {
    let (eye, turn, lens) = (widen(shot.pose.position), widen_quat(shot.pose.rotation), shot.lens);
    let local = |v: DVec3| if on_ground { DVec3::new(v.x, v.z, v.y) } else { v };
    let edges = [
        (lens.left, lens.bottom),
        (lens.right, lens.bottom),
        (lens.right, lens.top),
        (lens.left, lens.top),
    ];
    let mut corners = edges.map(|(x, y)| {
        let (across, ahead) = (turn * DVec3::new(x.into(), y.into(), 0.0), turn * -DVec3::Z);
        let (start, ray) =
            if lens.orthographic { (eye + across, ahead) } else { (eye, across + ahead) };
        (local(start) - local(ray) * (local(start).z / local(ray).z)).truncate()
    });
    if area(&corners) < 0.0 {
        corners.reverse();
    }
    corners
}

fn area(corners: &[DVec2]) -> f64 {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(a, b)| (*a - corners[0]).perp_dot(*b - corners[0])).sum::<f64>()
        / 2.0
}

/// Sutherland and Hodgman's clip of any polygon to a convex one.
fn clipped(polygon: &[DVec2], view: &[DVec2; 4]) -> Vec<DVec2> {
    (0..4).fold(polygon.to_vec(), |polygon, side| {
        let height =
            |point: DVec2| (view[(side + 1) % 4] - view[side]).perp_dot(point - view[side]);
        let mut kept = Vec::new();
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((height(a) >= 0.0).then_some(a));
            if (height(a) >= 0.0) != (height(b) >= 0.0) {
                kept.push(a.lerp(b, height(a) / (height(a) - height(b))));
            }
        }
        kept
    })
}

/// A room, as polygons that do not overlap.
#[derive(Clone, Debug)]
pub struct Floor(Vec<Vec<DVec2>>);

impl Floor {
    pub fn polygon(corners: &[Vec2]) -> Self {
        Self(vec![corners.iter().map(|it| dvec2(it.x.into(), it.y.into())).collect()])
    }

    /// The cells that the rectangles cover, in the grid of all their sides.
    pub fn rectangles(parts: &[[Vec2; 2]]) -> Self {
        let lines = |axis: fn(&Vec2) -> f32| {
            let mut lines: Vec<f32> = parts.iter().flatten().map(axis).collect();
            lines.sort_by(f32::total_cmp);
            lines
        };
        let (columns, rows, mut cells) = (lines(|it| it.x), lines(|it| it.y), Vec::new());
        for (x, y) in columns.windows(2).flat_map(|x| rows.windows(2).map(move |y| (x, y))) {
            let (low, high) = (vec2(x[0], y[0]), vec2(x[1], y[1]));
            if parts.iter().any(|[min, max]| min.min(low) == *min && max.max(high) == *max) {
                cells.extend(Self::polygon(&[low, vec2(x[1], y[0]), high, vec2(x[0], y[1])]).0);
            }
        }
        Self(cells)
    }

    /// The share of a view that is not on this floor.
    pub fn outside(&self, view: &[DVec2; 4]) -> f64 {
        1.0 - self.0.iter().map(|part| area(&clipped(part, view)).abs()).sum::<f64>() / area(view)
    }
}

/// A union of rectangles or a star, round the origin.
pub fn room(rng: &mut FuzzRng<'_>, empty: Rooms) -> (Rooms, Floor) {
    if rng.flip() {
        // Whole metres make sides that coincide.
        let mut part = || {
            let [x, y, width, height] = [40, 40, 50, 50].map(|most| rng.below(most) as f32);
            [vec2(x - 40.0, y - 40.0), vec2(x + width - 28.0, y + height - 28.0)]
        };
        let parts = [part(), part(), part(), part()];
        let parts = &parts[..1 + rng.below(4)];
        return (empty.rectangles(parts).unwrap(), Floor::rectangles(parts));
    }
    let (count, sense) = (5 + rng.below(14), rng.pick([-1.0, 1.0]));
    let corner = |index: usize| {
        let (sin, cos) =
            viewrig::math::sin_cos(sense * std::f32::consts::TAU * index as f32 / count as f32);
        vec2(cos, sin) * rng.between(14.0, 50.0)
    };
    let corners: Vec<Vec2> = (0..count).map(corner).collect();
    (empty.polygon(&corners).unwrap(), Floor::polygon(&corners))
}

/// How many frames were checked, and how many of those a wall held.
pub fn check(rng: &mut FuzzRng<'_>) -> [u32; 2] {
    let on_ground = rng.flip();
    let (rooms, floor) =
        room(rng, if on_ground { Rooms::ground(0.0) } else { Rooms::upright(0.0) });
    let lens = |rng: &mut FuzzRng<'_>, orthographic: bool| {
        let aspect = rng.magnitude(0.4, 3.0);
        if orthographic { Lens::orthographic(9.0, aspect) } else { Lens::perspective(0.7, aspect) }
    };
    let (orthographic, roam) = (rng.flip(), rng.flip());
    let angles = if on_ground {
        (rng.between(-3.0, 3.0), rng.between(-1.57, -0.8))
    } else {
        (0.0, rng.pick([0.0, -0.2]))
    };
    let mut config = (Composer::default().yaw(angles.0).pitch(angles.1).over_ground(on_ground))
        .dead_zone(Rect::centered(rng.between(0.0, 0.3), rng.between(0.0, 0.3)))
        .damping(Vec3::from([rng.between(0.0, 0.5); 3]))
        .zoom_to_fit(rng.flip())
        .roam(roam)
        .lens(lens(rng, orthographic));
    let mut free = Camera::new(&config).unwrap();
    let mut composer = Camera::new(&config.rooms(rooms)).unwrap();
    let confiner = Confiner::default().rooms(rooms).zoom_to_fit(config.zoom_to_fit);
    let mut confiner = Camera::new(&confiner).unwrap();

    let (mut at, mut velocity, mut tally) = (rng.screen() * 30.0, Vec2::ZERO, [0; 2]);
    for frame in 0..90 {
        if frame % 20 == 0 {
            velocity = vec2(rng.between(-12.0, 12.0), rng.between(-12.0, 12.0));
        }
        if rng.below(40) == 1 {
            config.lens = lens(rng, orthographic);
            free.set_config(&config).unwrap();
            composer.set_config(&config.rooms(rooms)).unwrap();
        }
        let dt = rng.pick([1.0 / 15.0, 1.0 / 30.0, 1.0 / 60.0]);
        at += velocity * dt;
        let target = if on_ground { vec3(at.x, 0.0, at.y) } else { vec3(at.x, at.y, 0.0) };
        let zoom = if rng.below(12) == 1 { rng.between(-0.6, 0.9) } else { 0.0 };
        let input = ComposerInput::new(target).zoom(zoom);
        let unconfined = free.step(dt, &input).0;
        for (shot, status) in [composer.step(dt, &input), confiner.step(dt, &unconfined)] {
            let case = (frame, status, &config, &floor);
            assert_sound_shot(&shot, &case);
            if !status.intersects(Status::SCROLLING | Status::CONFLICT) {
                let outside = floor.outside(&footprint(&shot, on_ground));
                assert!(outside < 2e-4, "{outside} of {shot:?} is outside, for {case:?}");
                tally = [tally[0] + 1, tally[1] + u32::from(status.contains(Status::BOUNDED))];
            }
        }
    }
    tally
}
