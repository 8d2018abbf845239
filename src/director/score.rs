//! How well a shot shows the hero.

use core::f32::consts::FRAC_PI_6;

use crate::blend::Blend;
use crate::config::config;
use crate::effect::Sweep;
use crate::lane::{Lane, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec2, Vec3};
use crate::shot::Shot;

/// Where each sweep starts, across and up from the chest, in heights of the hero: the chest, the
/// head, the knees and the shoulders.
const POINTS: [(f32, f32); RAYS] = [(0.0, 0.0), (0.0, 0.1), (0.0, -0.5), (-0.12, 0.0), (0.12, 0.0)];
pub(super) const RAYS: usize = 5;

/// A camera within this sine of the line between two subjects, 10°, is on neither side of it.
const ON_THE_LINE: f32 = 0.1736;

config! {
    /// How a director chooses the camera of a group that shows the hero best.
    pub struct ClearShot {
        /// The least time that a camera is shown for.
        min_shot: f32 [time] = 2.0,
        /// How long another camera must have been the better one before it takes over.
        delay: f32 [time] = 0.4,
        /// Another camera is better once its score is higher by this share.
        margin: f32 [0 to 100 One] = 0.15,
        /// From one camera of the group to another, unless the pair has a blend of its own.
        blend: Blend = Blend::CUT,
        /// How many of the waiting cameras are stepped and scored on each frame, in turn; at least 1.
        budget: u32 = 1,
        /// The hero's height. The frame's `hero` is 5/6 of the way up.
        height: f32 [0.001 to 1e6 Metres] = 1.8,
        /// The radius of the sweeps that look for what hides the hero.
        radius: f32 [length] = 0.05,
        /// The share of the screen's height that the hero should fill.
        size: f32 [0.001 to 100 One] = 0.3,
        /// Where on the screen the hero should be.
        screen: Vec2 [-0.99 to 0.99 ScreenUnits] = Vec2::ZERO,
        /// How much of the score a hidden hero costs.
        occlusion_weight: f32 [0 to 1 One] = 1.0,
        /// How much of it a hero of the wrong size can cost.
        size_weight: f32 [0 to 1 One] = 0.7,
        /// How much of it a hero at the screen's edge costs.
        place_weight: f32 [0 to 1 One] = 0.5,
        /// Whether to pass over cameras that see the hero from nearly the same direction.
        avoid_jump_cuts: bool = false,
        /// A cut by less than this, about the hero, is a jump cut.
        jump_cut_angle: f32 [half_turn] = FRAC_PI_6,
        /// Whether to pass over cameras across the line from the hero to the frame's partner.
        avoid_crossing: bool = false,
    }
}

/// How well a camera of a group showed the hero when it last had its turn. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The product of the other three, each by its weight. It is 0 for a hero who is off screen.
    pub total: f32,
    /// The share of the sweeps from the hero that reach the camera.
    pub visible: f32,
    /// The lesser of the hero's size over the wanted one, and its inverse.
    pub size: f32,
    /// 1 at the wanted place, and 0 at the screen's edge.
    pub place: f32,
}

lanes! {
    /// The hero as one camera sees it, whatever stands between them.
    pub(super) struct Sightline<L> {
        pub chest: Vec3<L>,
        /// From the chest to the eye, or straight back to the plane of an orthographic camera.
        pub to_eye: Vec3<L>,
        up: Vec3<L>,
        near: L,
        parallel: L::Mask,
        pub on_screen: L::Mask,
        size: L,
        place: L,
    }
}

impl Sightline {
    pub fn new(config: &ClearShot, shot: &Shot, chest: Vec3) -> Self {
        let Shot { pose, lens, up, .. } = *shot;
        let (basis, offset) = (pose.rotation.basis(), (chest - pose.position).flush());
        let seen = basis.to_view(offset).flush();
        let to_eye = if lens.orthographic { basis.forward * -seen.z } else { -offset };
        let to_eye = to_eye.limited(MAX_COORDINATE).flush();
        let line = Self { chest, to_eye, up, near: lens.near, ..Record::ZEROED };
        let at = lens.screen_of(seen);
        if !(at.map(f32::abs).largest() <= 1.0 && (lens.near..=lens.far).contains(&seen.z)) {
            return line;
        }
        let shown = (lens.top - lens.bottom) * if lens.orthographic { 1.0 } else { seen.z };
        let (height, wanted) = (config.height, shown * config.size);
        // place = (1 - u²)(1 - v²), where u and v run from 0 at the wanted place to 1 at an edge.
        let placed = at.zip(config.screen, |at, wanted| {
            let way = ((at - wanted) / (1.0_f32.copysign(at - wanted) - wanted)).flush();
            Lane::max(1.0 - way * way, 0.0)
        });
        Self {
            parallel: lens.orthographic,
            on_screen: true,
            size: (Lane::min(height, wanted) / Lane::max(height, wanted)).flush(),
            place: (placed.x * placed.y).flush(),
            ..line
        }
    }

    pub fn is_valid(&self) -> bool {
        [self.size, self.place].iter().all(|share| (0.0..=1.0).contains(share))
    }

    /// total = ∏ (1 - weight·(1 - part))
    pub fn score(&self, config: &ClearShot, visible: f32) -> Score {
        let Self { size, place, .. } = *self;
        let weighed = |part: f32, weight: f32| 1.0 - weight * (1.0 - part);
        let total = weighed(visible, config.occlusion_weight)
            * weighed(size, config.size_weight)
            * weighed(place, config.place_weight);
        if self.on_screen { Score { total, visible, size, place } } else { Score::default() }
    }

    /// They stop short of the eye, so that the wall that a camera is fixed to hides nothing.
    #[inline(always)]
    pub fn sweeps(&self, config: &ClearShot) -> [Sweep; RAYS] {
        let across = self.up.cross(self.to_eye).direction_or(Vec3::X);
        POINTS.map(|(x, y)| {
            let offset = ((across * x + self.up * y) * config.height).flush();
            let way = if self.parallel { self.to_eye } else { (self.to_eye - offset).flush() };
            Sweep {
                origin: self.chest + offset,
                direction: way.direction_or(Vec3::Y).flush(),
                length: Lane::max(way.length() - self.near - config.radius, 0.0),
                radius: config.radius,
            }
        })
    }

    /// The share of the sweeps that get through, by the next of the `hits`.
    pub fn visible(&self, config: &ClearShot, hits: &mut dyn Iterator<Item = f32>) -> f32 {
        let mut is_hit = |sweep: &Sweep| hits.next().is_some_and(|hit| hit < sweep.length);
        let hidden = self.sweeps(config).into_iter().filter(|it| it.length > 0.0 && is_hit(it));
        (RAYS - hidden.count()) as f32 / RAYS as f32
    }

    /// Whether a cut to `next` breaks a rule that is switched on.
    pub fn jars_with(&self, next: &Self, config: &ClearShot, partner: Option<Vec3>) -> bool {
        let [from, to] = [self, next].map(|line| line.to_eye.direction_or(Vec3::Y));
        let jumps = || from.dot(to) > crate::math::sin_cos(config.jump_cut_angle).1;
        let crosses = |partner: Vec3| {
            let left = self.up.cross(partner - self.chest).flush().direction_or(Vec3::ZERO);
            let [from, to] = [from, to].map(|way| {
                let level = (way - self.up * way.dot(self.up)).flush();
                level.direction_or(Vec3::ZERO).dot(left)
            });
            Lane::min(from, to) < -ON_THE_LINE && Lane::max(from, to) > ON_THE_LINE
        };
        (config.avoid_jump_cuts && jumps())
            || (config.avoid_crossing && partner.is_some_and(crosses))
    }
}
