//! What a composer remembers, and the parts of a step that each keep a piece of it.

use super::config::ComposerParams;
use super::frame::Spread;
use super::input::ComposerInput;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Vec2, Vec3, exp, vec2, vec3};
use crate::rooms::Confinement;
use crate::solve::{Damper, Decay};

/// Below this speed a target keeps the way that it faced, in metres a second.
const STILL: f32 = 0.05;
/// The most that an offset can be on an axis, in metres.
const MAX_OFFSET: f32 = 2e6;

lanes! {
    /// The *pivot* is the target and the pan. The *goal* is where the eye would be with no damping.
    #[repr(C)]
    pub struct ComposerState<L> {
        pub(super) target: Vec3<L>,
        pub(super) pan: Vec3<L>,
        /// From the goal to the pivot, and from the goal to the eye, in the frame's axes.
        pub(super) spot: Vec3<L>,
        pub(super) lag: Vec3<L>,
        /// The scale that the zoom goes to, and the way from that to the one that is shown.
        pub(super) zoom: L,
        pub(super) zoom_lag: L,
        /// What the rooms add to the eye, and their scale of an orthographic lens.
        pub(super) shift: Vec3<L>,
        pub(super) crop: L,
        pub(super) cut: L::Mask,
        pub(super) lead: Vec2<L>,
        pub(super) facing: Vec3<L>,
        pub(super) airborne: L::Mask,
        /// How far the target is above the height that is followed: by this jump, and by the
        /// landings that the camera still eases to.
        pub(super) jump: L,
        pub(super) landing: L,
        pub(super) landing_coast: L,
        /// What the last zoom was about.
        pub(super) at_pointer: L::Mask,
        pub(super) pointer: Vec2<L>,
        /// How many times as large the rooms let the view be; 0 if there is no limit.
        pub(super) headroom: L,
        /// Whether `spot` and `target` are those of another camera's shot, to settle with.
        pub(super) inherited: L::Mask,
        pub(super) rooms: Confinement<L>,
    }
}

#[inline(always)]
pub(super) fn in_range<L: Lane>(offset: Vec3<L>) -> Vec3<L> {
    offset.map(|part| part.clamp(-MAX_OFFSET, MAX_OFFSET).flush())
}

impl<L: Lane> ComposerState<L> {
    #[inline(always)]
    pub(super) fn spread(&self, params: &ComposerParams<L>) -> Spread<L> {
        let zoom = (self.zoom + self.zoom_lag).clamp(0.01, 100.0);
        Spread { orthographic: params.lens.orthographic, zoom }
    }

    /// Takes the player's zoom and pan, and gives how far they move the pivot from the goal.
    ///
    /// A zoom by `f` scales the camera, its goal and its pivot about the point `P` under the pointer,
    /// which takes the pivot `F` to `P + f·(F - P)`. So none of it is left for damping.
    #[inline(never)]
    pub(super) fn steer(
        &mut self,
        params: &ComposerParams<L>,
        input: &ComposerInput<L>,
        dt: f32,
    ) -> Vec3<L> {
        let (before, zooms) = (self.spread(params), !input.zoom.equals(0.0));
        // A zoom past what the room allows would have to be undone before the view shrank again.
        let is_capped = zooms & self.headroom.greater(0.0);
        let most = is_capped.select(before.zoom * self.headroom, L::splat(100.0));
        let goal = (self.zoom.min(most) * exp(input.zoom.clamp(-10.0, 10.0))).min(most);
        let goal = params.zoom.clamp(zooms.select(goal, self.zoom));
        let lag = Decay::new(params.zoom_rate, dt).lag(self.zoom_lag, goal - self.zoom);
        (self.zoom, self.zoom_lag) = (goal, lag);
        let pointer = input.pointer.map(|part| part.clamp(-4.0, 4.0));
        (self.at_pointer, self.pointer) =
            zooms.select((input.at_pointer, pointer), (self.at_pointer, self.pointer));

        let (frame, after, seen) = (&params.frame, self.spread(params), self.spot - self.lag);
        let scales = params.scales(after.zoom / before.zoom);
        let under = frame.point_at(before, params.lens.extent_at(self.pointer), seen.z);
        let toward = in_range(under - seen) * (L::ONE - scales.x).keep(self.at_pointer);
        (self.spot, self.lag) = (in_range(self.spot * scales), in_range(self.lag * scales));

        let depth = (seen.z + frame.slope * seen.y) * scales.z;
        let metres = after.orthographic.select(after.zoom, depth.flush());
        let slide = (input.pan * params.lens.half_size()).flush() * metres;
        let slide = frame.world(in_range(vec3(slide.x, slide.y, L::ZERO))).flush();
        let pan = in_range(self.pan + frame.world(in_range(toward)));
        self.pan = input.recenter.select(Vec3::ZERO, in_range(pan + slide));
        self.pan - pan
    }

    /// Eases the lead toward where the target, which has `moved`, is going.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        params: &ComposerParams<L>,
        facing: Vec3<L>,
        moved: Vec3<L>,
        dt: f32,
    ) {
        let level = |way: Vec3<L>| vec3(way.x, way.y.keep(params.look_ahead_vertical), way.z);
        let velocity = (level(moved) * L::splat(1.0 / Lane::max(dt, 1e-6))).flush();
        let mut ahead = (velocity * params.look_ahead).flush().limited(params.look_ahead_limit);
        let faces = params.look_ahead_facing.greater(0.0);
        if faces.any() {
            let is_moving = velocity.length_squared().greater(STILL * STILL);
            let travel = is_moving.select(velocity, Vec3::ZERO);
            let way = facing.length_squared().greater(0.0).select(level(facing), travel);
            self.facing = faces.select(way.direction_or(self.facing).flush(), self.facing);
            ahead = faces.select(ahead + self.facing * params.look_ahead_facing, ahead);
        }
        let goal = params.frame.measure(ahead.flush()).xy();
        let decay = Decay::new(params.look_ahead_rate, dt);
        self.lead = decay.offset(self.lead, self.lead - goal, Vec2::ZERO);
    }

    /// Holds the height through a jump in which the target has `risen`, and eases to its landing.
    #[inline(always)]
    pub(super) fn snap_to_platforms(
        &mut self,
        params: &ComposerParams<L>,
        airborne: L::Mask,
        risen: L,
        dt: f32,
    ) {
        let airborne = airborne & params.platform_snap;
        let jump =
            (self.jump + risen.keep(airborne | self.airborne)).clamp(0.0, MAX_OFFSET).flush();
        let landing = (self.landing + jump.keep(!airborne)).min(MAX_OFFSET);
        (self.airborne, self.jump) = (airborne, jump.keep(airborne));
        self.landing =
            Damper::spring(params.landing_rate, dt).step(landing, &mut self.landing_coast, L::ZERO);
    }

    /// The state at rest on an input, but for the rooms.
    #[inline(always)]
    pub(super) fn at_rest(&self, params: &ComposerParams<L>, input: &ComposerInput<L>) -> Self {
        let roams_on = self.inherited & params.roam;
        let pan = roams_on.select(in_range(self.target + self.pan - input.target), self.pan);
        let mut rest = Self {
            target: input.target,
            pan: input.recenter.select(Vec3::ZERO, pan),
            zoom: params.zoom.clamp(self.zoom),
            crop: L::ONE,
            facing: self.facing,
            ..Record::ZEROED
        };
        rest.rooms.snaps = L::Mask::ALL;
        rest.look_ahead(params, input.facing, Vec3::ZERO, 1e6);
        let (spot, lead) = (params.rest * params.scales(rest.zoom), rest.lead * rest.zoom);
        let spot = spot - vec3(lead.x, lead.y, L::ZERO);
        rest.spot = in_range(self.inherited.select(self.spot, spot));
        rest
    }

    /// From the pivot to the point that is followed, across the screen, and along the frame's third
    /// axis.
    #[inline(always)]
    pub(super) fn focus(&self, params: &ComposerParams<L>) -> (Vec2<L>, L) {
        let risen = params.frame.measure(vec3(L::ZERO, self.jump + self.landing, L::ZERO));
        (self.lead * self.spread(params).zoom - vec2(risen.x, risen.y), -risen.z)
    }
}
