//! What a camera sees of capsules, by rays cast in f64. It shares no code with the library.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3};
use viewrig::sight::Subject;
use viewrig::{Lens, Pose};

use crate::{widen, widen_quat};

/// The rays along each side of a box, for a visible share.
const GRID: usize = 40;

/// An upright capsule. Its axis reaches `half` each way from its centre.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub center: DVec3,
    pub radius: f64,
    pub half: f64,
}

impl From<&Subject> for Body {
    fn from(subject: &Subject) -> Self {
        let radius = f64::from(subject.radius);
        let half = (f64::from(subject.height) / 2.0 - radius).max(0.0);
        Self { center: widen(subject.center), radius, half }
    }
}

impl Body {
    /// How far a half-line passes from the surface; negative if it goes in.
    fn gap(&self, (origin, direction): (DVec3, DVec3)) -> f64 {
        let to_center = self.center - origin;
        let level = (1.0 - direction.y * direction.y).max(1e-30);
        let rise = (direction.y * to_center.dot(direction) - to_center.y) / level;
        let on_axis = to_center + DVec3::Y * rise.clamp(-self.half, self.half);
        let from_center = direction * on_axis.dot(direction).max(0.0) - to_center;
        (from_center - DVec3::Y * from_center.y.clamp(-self.half, self.half)).length() - self.radius
    }

    /// How far along a half-line it is first inside: the least for the two balls and the tube.
    fn hit(&self, (origin, direction): (DVec3, DVec3)) -> Option<f64> {
        let roots = |from: DVec3, along: DVec3| {
            let (a, b) = (along.length_squared().max(1e-30), from.dot(along));
            let root = (b * b - a * (from.length_squared() - self.radius * self.radius)).sqrt();
            (root >= 0.0 && root - b >= 0.0).then(|| ((-b - root) / a).max(0.0))
        };
        let (from, flat) = (origin - self.center, DVec3::new(1.0, 0.0, 1.0));
        let tube = roots(from * flat, direction * flat);
        let tube = tube.filter(|along| (from.y + along * direction.y).abs() <= self.half);
        let balls = [-self.half, self.half].map(|y| roots(from - DVec3::Y * y, direction));
        balls.into_iter().chain([tube]).flatten().reduce(f64::min)
    }
}

/// A camera whose far plane is beyond all that it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position: DVec3,
    pub rotation: DQuat,
    pub lens: Lens,
}

/// Where a function with one valley is least, and its value there.
fn valley(mut low: f64, mut high: f64, steps: usize, value: impl Fn(f64) -> f64) -> (f64, f64) {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let at = |place: f64| (place, value(place));
    let (mut a, mut b) = (at(high - (high - low) * GOLDEN), at(low + (high - low) * GOLDEN));
    for _ in 0..steps {
        if a.1 < b.1 {
            high = b.0;
            (a, b) = (at(high - (high - low) * GOLDEN), a);
        } else {
            low = a.0;
            (a, b) = (b, at(low + (high - low) * GOLDEN));
        }
    }
    if a.1 < b.1 { a } else { b }
}

impl Eye {
    pub fn new(pose: Pose, lens: Lens) -> Self {
        Self { position: widen(pose.position), rotation: widen_quat(pose.rotation), lens }
    }

    /// The point on the near plane at a screen position, and the unit direction from there.
    fn ray(&self, screen: DVec2) -> (DVec3, DVec3) {
        let Lens { left, right, bottom, top, near, orthographic, .. } = self.lens;
        let (low, high) =
            (DVec2::new(left.into(), bottom.into()), DVec2::new(right.into(), top.into()));
        let across = low + (high - low) * (screen + 1.0) / 2.0;
        let (start, along) = match orthographic {
            true => (across.extend(-f64::from(near)), DVec3::NEG_Z),
            false => (across.extend(-1.0) * f64::from(near), across.extend(-1.0).normalize()),
        };
        (self.position + self.rotation * start, self.rotation * along)
    }

    /// The least gap of any ray through the screen.
    pub fn gap(&self, body: &Body) -> f64 {
        let column = |x| valley(-1.0, 1.0, 18, |y| body.gap(self.ray(DVec2::new(x, y)))).1;
        valley(-1.0, 1.0, 18, column).1
    }

    /// The left, bottom, right and top of the rays that hit, on the screen or off it, cut to ±`most`.
    pub fn bounds(&self, body: &Body, most: f64) -> Option<[f64; 4]> {
        let ends = |axis: usize| {
            let gap = |at: f64| {
                let screen = |other: f64| if axis == 0 { (at, other) } else { (other, at) };
                valley(-FRAC_PI_2, FRAC_PI_2, 32, |angle| {
                    body.gap(self.ray(screen(angle.tan()).into()))
                })
                .1
            };
            let (inside, least) = valley(-most, most, 20, gap);
            let edge = |mut outside: f64| {
                let mut inside = inside;
                for _ in 0..20 {
                    let middle = (inside + outside) / 2.0;
                    *(if gap(middle) <= 0.0 { &mut inside } else { &mut outside }) = middle;
                }
                inside
            };
            (least <= 0.0).then(|| (edge(-most), edge(most)))
        };
        let ((left, right), (bottom, top)) = (ends(0)?, ends(1)?);
        Some([left, bottom, right, top])
    }

    /// Of the rays in a window that hit `body`, the share that gets there before any other body,
    /// and is not `walled` between its two ends.
    pub fn visible(
        &self,
        body: &Body,
        [left, bottom, right, top]: [f64; 4],
        others: &[Body],
        walled: &dyn Fn(DVec3, DVec3) -> bool,
    ) -> f64 {
        let (mut hits, mut clear) = (0, 0);
        for point in 0..GRID * GRID {
            // Each row is shifted, so that an upright edge meets many different places.
            let (column, row) = ((point % GRID) as f64, (point / GRID) as f64);
            let share = DVec2::new(column + (row * 0.618).fract(), row + 0.5) / GRID as f64;
            let ray =
                self.ray(DVec2::new(left, bottom) + DVec2::new(right - left, top - bottom) * share);
            let Some(along) = body.hit(ray) else { continue };
            let hidden = others.iter().any(|other| other.hit(ray).is_some_and(|it| it < along));
            hits += 1;
            clear += u32::from(!hidden && !walled(ray.0, ray.0 + ray.1 * along));
        }
        f64::from(clear) / f64::from(hits.max(1))
    }
}

/// What the library says of one body.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub body: usize,
    pub distance: f64,
    /// Left, bottom, right and top.
    pub bounds: [f64; 4],
    pub visible: f64,
}

/// How claims differ from the rays, over any number of cameras.
#[derive(Debug, Default)]
pub struct Errors {
    pub pairs: u32,
    /// The pairs whose box meets the screen, but that no ray through the screen hits.
    pub extra: u32,
    pub partly_hidden: u32,
    /// The worst edge of a box, at 1920 × 1080.
    pub pixels: f64,
    share_errors: f64,
}

impl Errors {
    /// Panics if a body in view has no claim. The claims' boxes are cut to ±`most`.
    #[track_caller]
    pub fn add(
        &mut self,
        (eye, range, most): (&Eye, f64, f64),
        (bodies, own): (&[Body], Option<usize>),
        claims: &[Claim],
        walled: &dyn Fn(DVec3, DVec3) -> bool,
    ) {
        let mut in_view = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let distance = body.center.distance(eye.position);
            let Some(claim) = claims.iter().find(|claim| claim.body == index) else {
                let excused = own == Some(index) || distance > range - 1e-4;
                assert!(excused || eye.gap(body) > 0.0, "{eye:?} misses {body:?}");
                continue;
            };
            assert!(own != Some(index) && distance < range + 1e-4, "{claim:?}");
            assert!((claim.distance - distance).abs() < 1e-3, "{claim:?} is {distance} m off");
            match eye.bounds(body, most).filter(|_| eye.gap(body) <= 0.0) {
                Some(bounds) => in_view.push((claim, body, bounds)),
                None => {
                    let [left, bottom, right, top] = claim.bounds;
                    assert_eq!(claim.visible, 0.0, "{claim:?}");
                    self.extra += u32::from(left.max(bottom) <= 1.0 && right.min(top) >= -1.0);
                }
            }
        }
        for &(claim, body, bounds) in &in_view {
            for ((claimed, edge), pixels) in
                claim.bounds.iter().zip(bounds).zip([960.0, 540.0].repeat(2))
            {
                self.pixels = self.pixels.max((claimed - edge).abs() * pixels);
            }
            let overlaps = |it: &[f64; 4]| {
                (0..2).all(|at| it[at] <= bounds[at + 2] && it[at + 2] >= bounds[at])
            };
            let others =
                in_view.iter().filter(|other| other.0.body != claim.body && overlaps(&other.2));
            let others: Vec<Body> = others.map(|other| *other.1).collect();
            let visible =
                eye.visible(body, bounds.map(|edge| edge.clamp(-1.0, 1.0)), &others, walled);
            self.pairs += 1;
            self.partly_hidden += u32::from(visible > 0.0 && visible < 1.0);
            self.share_errors += (claim.visible - visible).abs();
        }
    }

    /// Prints the figures, and panics unless they are as the manual promises.
    #[track_caller]
    pub fn assert_small(&self, what: &str) {
        let Self { pairs, extra, partly_hidden, pixels, .. } = *self;
        let mean = self.share_errors / f64::from(pairs);
        println!(
            "{what}: {pairs} pairs, {partly_hidden} partly hidden, {extra} extra; boxes within \
             {pixels:.3} pixel; mean error of the share {mean:.4}"
        );
        assert!(partly_hidden > pairs / 50 && extra <= pairs / 50 + 1);
        assert!(pixels <= 0.5 && mean <= 0.05);
    }
}
