//! Distance and pan at a fixed rotation, by priority.
//!
//! Everything is in view space, with the hero at the origin.

use super::angles::LevelBasis;
use crate::lane::{Lane, Mask, Record, lanes, spilled, unspilled};
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::{Interval, Vec2, Vec3, vec3};
use crate::solve::planes::{Planes, Reach};
use crate::status::Status;
use crate::targets::LogicalTargets;
use crate::view::Lens;

/// Framing all leaves this much to spare, so that rounding puts nothing outside.
const MARGIN: f32 = 1.0001;

/// To show the top priority, the camera pulls back no farther than this.
const FARTHEST: f32 = 4.0 * MAX_COORDINATE;

lanes! {
    pub(super) struct FramingParams<L> {
        pub zone: Planes<L>,
        pub screen: Planes<L>,
        /// The secant of the zone's steepest plane.
        pub secant: L,
        pub turn_speed: L,
        pub center_on_hero: L::Mask,
        pub frames_all: L::Mask,
        /// The distance is `ratio` × the boom + `fixed`, if not that which frames all.
        pub ratio: L,
        pub fixed: L,
        pub rate: L,
        pub from_dolly: Interval<L>,
        pub from_target: Interval<L>,
        pub zoom: Interval<L>,
        pub lens: Lens<L>,
    }
}

/// A camera of known rotation.
#[derive(Clone, Copy)]
pub(super) struct Placement<L: Lane> {
    /// From the hero to the eye, across the view.
    pub pan: Vec2<L>,
    /// The hero's depth: how far the eye is behind the hero, along the view.
    pub depth: L,
    /// The scale of the lens, which is 1 for a perspective one.
    pub zoom: L,
}

impl<L: Lane> Placement<L> {
    #[inline(always)]
    pub fn eye(&self) -> Vec3<L> {
        vec3(self.pan.x, self.pan.y, -self.depth)
    }
}

impl<L: Lane> FramingParams<L> {
    /// What grows when more must be shown: the distance, or an orthographic lens.
    #[inline(always)]
    pub fn size(&self, camera: &Placement<L>) -> L {
        self.lens.orthographic.select(camera.zoom, camera.depth)
    }

    /// The hero's depth, and the lens's scale, when the boom target and the dolly are at these
    /// depths. `framing` is the size that frames all.
    #[inline(always)]
    pub fn distance(&self, target: L, dolly: L, framing: L) -> (L, L, Status<L>) {
        let orthographic = self.lens.orthographic;
        let (pulls, mut wanted) = (self.frames_all & !orthographic, framing);
        if !pulls.all() {
            wanted = pulls.select(framing, (target - dolly) * self.ratio + self.fixed - target);
        }
        let near_dolly = wanted.clamp(-dolly - self.from_dolly.max, -dolly - self.from_dolly.min);
        let (depth, status) = self.near_target(target, near_dolly);
        let status = status | Status::when(!near_dolly.equals(wanted), Status::DOLLY_LIMITED);
        if pulls.all() {
            return (depth, L::ONE, status);
        }
        let zooms = self.frames_all & orthographic;
        let zoom = zooms.select(self.zoom.clamp(framing), L::ONE);
        (
            depth,
            zoom,
            status | Status::when(zooms & !zoom.equals(framing), Status::DISTANCE_LIMITED),
        )
    }

    /// The hero's depth, within the limits on the distance from the boom target.
    #[inline(always)]
    pub fn near_target(&self, target: L, wanted: L) -> (L, Status<L>) {
        let depth = wanted.clamp(self.from_target.min - target, self.from_target.max - target);
        (depth.flush(), Status::when(!depth.equals(wanted), Status::DISTANCE_LIMITED))
    }

    /// The least and the greatest pan of the eye that keep `reach` between `planes`.
    #[inline(always)]
    fn pans(
        &self,
        planes: &Planes<L>,
        reach: &Reach<L>,
        camera: &Placement<L>,
    ) -> (Vec2<L>, Vec2<L>) {
        let (least, greatest) = planes.pans(reach, self.size(camera));
        let shift = self.lens.center() * self.lens.orthographic.select(L::ONE, camera.depth);
        (least - shift, greatest - shift)
    }
}

/// The targets as a camera of one rotation sees them.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const N: usize, L: Lane> {
    params: &'a FramingParams<L>,
    targets: &'a LogicalTargets<N, L>,
    pub basis: LevelBasis<L>,
    all: Reach<L>,
}

impl<'a, const N: usize, L: Lane> View<'a, N, L> {
    #[inline(always)]
    pub fn new(
        params: &'a FramingParams<L>,
        targets: &'a LogicalTargets<N, L>,
        basis: LevelBasis<L>,
    ) -> Self {
        let mut all = params.zone.reach_at_origin(targets.hero_radius);
        for creature in targets.creatures() {
            let view = basis.to_view(creature.sphere.center);
            all = all.with(params.zone.reach(view, creature.sphere.radius));
        }
        Self { params, targets, basis, all }
    }

    #[inline(always)]
    fn hero(&self) -> Reach<L> {
        self.params.zone.reach_at_origin(self.targets.hero_radius)
    }

    /// A copy for a rare call, which needs no reach.
    #[inline(always)]
    fn spilled(&self) -> Self {
        spilled(&Self { all: Reach::ZEROED, ..*self })
    }

    /// The size that frames all. It grows at once from `previous`, and shrinks by `gain`.
    #[inline(always)]
    pub fn framing_size(&self, previous: L, gain: L) -> L {
        let FramingParams { zone, lens, .. } = self.params;
        let clear = (lens.near - self.all.nearest).keep(!lens.orthographic);
        let needed = zone.size_panned(&self.all).max(clear) * MARGIN;
        let spare = previous - needed;
        let arrived = spare.less(needed * 1e-4) & gain.greater(0.0);
        arrived.select(needed, (previous - spare * gain).max(needed)).flush()
    }

    /// The pan after the least tracking for each priority in turn.
    #[inline(always)]
    pub fn track(&self, camera: &Placement<L>) -> (Vec2<L>, Status<L>) {
        let params = self.params;
        let (left, right) = params.pans(&params.zone, &self.hero(), camera);
        let start = params.center_on_hero.select((left + right) * L::splat(0.5), camera.pan);

        // Where all targets fit, their priorities do not matter.
        let (least, greatest) = params.pans(&params.zone, &self.all, camera);
        let fits = (least - greatest).largest().at_most(0.0)
            & (self.all.nearest + camera.depth).at_least(params.lens.near);
        let mut pan = start.max(least).min(greatest);
        if !fits.all() {
            let ranked = self.spilled().by_priority(spilled(&start), &spilled(camera));
            pan = fits.select(pan, nearest_between(ranked, left, right));
        }

        let pressed = (least - pan).max(pan - greatest).largest();
        let touching =
            (params.zone.above - params.zone.below).largest() * params.size(camera) * -1e-3;
        let status = Status::when(pressed.at_least(touching), Status::SAFE_ZONE)
            | Status::when(!fits, Status::OUT_OF_FRAME);
        (pan.flush(), status)
    }

    /// Tracks for each level, from the lowest. A level's extents take in those above it, so a
    /// creature that fades in from the hero changes nothing at first.
    #[inline(never)]
    fn by_priority(&self, mut pan: Vec2<L>, camera: &Placement<L>) -> Vec2<L> {
        let (params, creatures) = (self.params, self.targets.creatures());
        let hero = self.hero();
        let mut reaches = [hero; N];
        for (reach, creature) in reaches.iter_mut().zip(creatures) {
            let (mut view, radius) =
                (self.basis.to_view(creature.sphere.center), creature.sphere.radius);
            // A creature behind the camera counts as just in front, on its own side.
            view.z = view.z.max(params.lens.near + radius - camera.depth);
            *reach = params.zone.reach(view, radius);
        }

        let mut done = L::splat(-1.0);
        for _ in creatures {
            let (mut extents, mut level) = (hero, L::splat(f32::MAX));
            for (reach, creature) in reaches.iter().zip(creatures) {
                let counts = creature.priority.greater(done);
                extents.include(*reach, counts);
                level = counts.select(level.min(creature.priority), level);
            }
            let remains = level.less(f32::MAX);
            if !remains.any() {
                break;
            }
            let (least, greatest) = params.pans(&params.zone, &extents, camera);
            (pan, done) = (remains.select(nearest_between(pan, least, greatest), pan), level);
        }
        pan
    }

    /// The least change that has the hero, who is really at `hero`, and the creatures of at least
    /// `priority` on screen.
    #[inline(always)]
    pub fn show_top_priority(
        &self,
        camera: Placement<L>,
        hero: Vec3<L>,
        priority: L,
    ) -> (Placement<L>, Status<L>) {
        let FramingParams { screen, lens, .. } = self.params;
        let mut top = screen.reach(self.basis.to_view(hero), self.targets.hero_radius);
        if self.targets.top_priority.at_least(priority).any() {
            top = unspilled::<L, _>(self.spilled().with_top_priority(spilled(&top), priority));
        }
        let far = Status::when(
            (self.all.farthest.max(top.farthest) + camera.depth).greater(lens.far),
            Status::BEYOND_FAR,
        );
        let (least, greatest) = self.params.pans(screen, &top, &camera);
        let kept = (least - camera.pan).max(camera.pan - greatest).largest().at_most(0.0)
            & (lens.near - top.nearest).at_most(camera.depth);
        if kept.all() {
            return (camera, far);
        }
        let (restored, status) = spilled(self).restore(spilled(&camera), &spilled(&top));
        let Placement { pan, depth, zoom } = restored;
        let (pan, depth, zoom, status) =
            kept.select((camera.pan, camera.depth, camera.zoom, far), (pan, depth, zoom, status));
        (Placement { pan, depth, zoom }, status)
    }

    #[inline(never)]
    fn with_top_priority(&self, mut top: Reach<L>, priority: L) -> Reach<L> {
        for creature in self.targets.creatures() {
            let is_top = creature.priority.at_least(priority);
            if is_top.any() {
                let view = self.basis.to_view(creature.sphere.center);
                top.include(self.params.screen.reach(view, creature.sphere.radius), is_top);
            }
        }
        top
    }

    #[inline(never)]
    fn restore(&self, camera: Placement<L>, top: &Reach<L>) -> (Placement<L>, Status<L>) {
        let FramingParams { screen, lens, .. } = self.params;
        let needed = screen.size_panned(top) * MARGIN;
        let clear = camera.depth.max(lens.near - top.nearest);
        // The scale is state, so it stays in the range that a snapshot takes.
        let widest =
            (L::splat(0.5 * MAX_COORDINATE) / lens.half_size().largest()).min(0.5 * MAX_STATE);
        let (depth, zoom) = lens.orthographic.select(
            (clear, camera.zoom.max(needed.min(widest))),
            (clear.max(needed.min(FARTHEST)), L::ONE),
        );
        let mut restored = Placement { pan: camera.pan, depth: depth.flush(), zoom };
        let (least, greatest) = self.params.pans(screen, top, &restored);
        restored.pan = nearest_between(camera.pan, least, greatest).flush();
        let status = Status::splat(Status::CONFLICT)
            | Status::when(self.params.size(&restored).less(needed), Status::UNREACHABLE)
            | Status::when(
                (self.all.farthest.max(top.farthest) + depth).greater(lens.far),
                Status::BEYOND_FAR,
            );
        (restored, status)
    }
}

/// The nearest pan between two bounds. Where they cross, each pan between them fills the zone.
#[inline(always)]
fn nearest_between<L: Lane>(pan: Vec2<L>, a: Vec2<L>, b: Vec2<L>) -> Vec2<L> {
    pan.max(a.min(b)).min(a.max(b))
}
