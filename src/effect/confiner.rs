//! Keeping any camera's whole view in the rooms of a flat level.

use crate::assets::Assets;
use crate::config::config;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::rig::Rig;
use crate::rooms::{Confinement, Map, Rooms, Sighting};
use crate::shot::Shot;
use crate::solve::{Damper, rate_of};
use crate::status::Status;

config! {
    /// Slides a camera so that its whole view stays in the room that its target is in, and scrolls
    /// to the next.
    ///
    /// The input is a [`Shot`]. A [`Composer`](crate::rig::Composer) has rooms of its own, which
    /// its damping and its pan know of.
    pub struct Confiner {
        /// The rooms that the whole view stays in.
        rooms: Rooms = Rooms::default(),
        /// How long a scroll to the next room takes, if that is one screen away. 0 is a cut.
        scroll_time: f32 [time] = 0.7,
        /// Whether the camera zooms in where a room is smaller than the view. If not, the view is
        /// centred there.
        zoom_to_fit: bool = true,
        /// The time constant of a spring that the eye trails on, so that it eases to a stop at a
        /// wall. At 0 it stops dead.
        damping: f32 [time] = 0.0,
    }
}

lanes! {
    #[repr(C)]
    pub struct ConfinerParams<L> {
        pub(super) map: Map<L>,
        damped: L::Mask,
        rate: L,
    }
}

lanes! {
    #[repr(C)]
    pub struct ConfinerState<L> {
        shot: Shot<L>,
        rooms: Confinement<L>,
        /// The eye at the rooms' goal, and how the damped one stands to it.
        goal: Vec3<L>,
        lag: Vec3<L>,
        coast: Vec3<L>,
    }
}

impl ConfinerState {
    /// Showing `shot`, from which the next step scrolls into a room.
    pub(super) fn outside(shot: Shot) -> Self {
        Self { shot, goal: shot.pose.position, ..Record::ZEROED }
    }
}

impl Rig for Confiner {
    const NAME: &'static str = "confiner";
    type Params<L: Lane> = ConfinerParams<L>;
    type State<L: Lane> = ConfinerState<L>;
    type Input<L: Lane> = Shot<L>;

    fn prepare(&self) -> Result<ConfinerParams, ConfigError> {
        let Self { rooms, scroll_time, zoom_to_fit, damping } = self.checked()?;
        let map = Map::new(&rooms, scroll_time, zoom_to_fit);
        Ok(ConfinerParams { map, damped: damping > 0.0, rate: rate_of(damping) })
    }

    fn start(_: &ConfinerParams) -> ConfinerState {
        ConfinerState::outside(Shot::default())
    }

    #[inline]
    fn settle<L: Lane>(
        params: &ConfinerParams<L>,
        state: &mut ConfinerState<L>,
        shot: &Shot<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        state.rooms = Record::ZEROED;
        state.rooms.snaps = L::Mask::ALL;
        Self::step(params, state, shot, 0.0, assets)
    }

    #[inline(never)]
    fn step<L: Lane>(
        ConfinerParams { map, damped, rate }: &ConfinerParams<L>,
        state: &mut ConfinerState<L>,
        shot: &Shot<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        state.rooms.snaps |= shot.cut;
        let camera = Sighting {
            eye: (shot.pose.position - map.origin).flush(),
            axes: shot.pose.rotation.basis(),
            lens: shot.lens,
            target: (shot.target - map.origin).flush(),
            keeps_target: L::Mask::ALL,
        };
        let step = state.rooms.begin(map, &camera);
        let (goal, trails) =
            ((shot.pose.position + step.held()).flush(), *damped & !state.rooms.snaps);
        let (mut lag, mut coast) = (state.lag, state.coast);
        if trails.any() {
            let moved = (goal - state.goal - step.jumped()).flush();
            lag = Damper::spring(*rate, dt).step(lag, &mut coast, moved);
        }
        (state.lag, state.coast) = trails.select((lag, coast), Record::ZEROED);
        state.goal = goal;
        let outcome = step.finish(&mut state.rooms, state.lag, dt);
        state.shot = Shot { cut: shot.cut | outcome.cut, ..*shot };
        state.shot.pose.position =
            (shot.pose.position + (step.held() + state.lag + outcome.shift)).flush();
        let mut crops = shot.lens.orthographic;
        let lens = shot.lens.scaled(outcome.crop).cleaned(MAX_COORDINATE, &mut crops);
        state.shot.lens = crops.select(lens, shot.lens);
        outcome.status
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &ConfinerParams<L>, state: &ConfinerState<L>) -> Shot<L> {
        state.shot
    }

    /// The rooms stay where they are, and the next step is in the target's with no scroll.
    fn teleport<L: Lane>(_: &ConfinerParams<L>, state: &mut ConfinerState<L>, delta: Vec3<L>) {
        state.shot = state.shot.translated(delta);
        state.rooms.snaps = L::Mask::ALL;
    }

    fn shift<L: Lane>(
        params: &mut ConfinerParams<L>,
        state: &mut ConfinerState<L>,
        delta: Vec3<L>,
    ) {
        params.map.origin = (params.map.origin + delta).flush();
        state.goal = (state.goal + delta).flush();
        state.shot = state.shot.translated(delta);
    }

    fn draw(params: &ConfinerParams, state: &ConfinerState, _: &dyn Assets, sink: &mut dyn Sink) {
        state.rooms.draw(&params.map, sink);
    }
}
