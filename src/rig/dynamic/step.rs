//! One frame of a dynamic camera.

use super::angles::{AngleLimits, Bearing};
use super::boom::{Boom, Swing};
use super::dolly::{Carriage, DollyParams, Search};
use super::framing::{FramingParams, View};
use super::space::{Output, Space};
use super::{Dynamic, DynamicInput};
use crate::assets::Assets;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, detached, lanes};
use crate::limits::MAX_STATE;
use crate::math::{Interval, Vec3, vec3};
use crate::rig::Rig;
use crate::shot::Shot;
use crate::solve::Decay;
use crate::status::Status;
use crate::targets::{Cast, Casting, Footing, Pace, Roster};
use crate::view::Pose;

lanes! {
    pub struct DynamicParams<L> {
        pub(super) dolly: DollyParams<L>,
        pub(super) angles: AngleLimits<L>,
        pub(super) framing: FramingParams<L>,
        pub(super) casting: Casting<L>,
        pub(super) hero_height: L,
        pub(super) jump_correction: L::Mask,
        pub(super) landing_rate: L,
        pub(super) fade_rate: L,
        pub(super) creature_slack: Interval<L>,
        pub(super) creature_rate: L,
        pub(super) on_platform: L::Mask,
    }
}

lanes! {
    // All but the output is in the platform's space.
    pub struct DynamicState<const N: usize, L> {
        pub(super) roster: Roster<N, L>,
        footing: Footing<L>,
        /// The hero's target, without the jumps.
        pub(super) hero: Vec3<L>,
        /// What the dolly was placed on: see `DynamicParams::berth`. 0 has it placed anew.
        berth: L::Bits,
        pub(super) carriage: Carriage<L>,
        pub(super) boom: Boom<L>,
        /// The size that frames all at the camera's own bearing.
        size: L,
        pub(super) output: Output<L>,
    }
}

impl<L: Lane> DynamicParams<L> {
    /// A number for the dolly's rail and space, which is never 0.
    #[inline(always)]
    fn berth(&self) -> L::Bits {
        let bit = |mask: L::Mask, bit: u32| mask.select(L::Bits::splat(bit), L::Bits::ZEROED);
        let kind = L::Bits::splat(1) | bit(self.dolly.on_rail, 2) | bit(self.on_platform, 4);
        self.dolly.rail.shift_left(3) | kind
    }
}

impl<const N: usize> Rig for Dynamic<N> {
    const NAME: &'static str = "dynamic";
    type Params<L: Lane> = DynamicParams<L>;
    type State<L: Lane> = DynamicState<N, L>;
    type Input<L: Lane> = DynamicInput<N, L>;

    fn prepare(&self) -> Result<DynamicParams, ConfigError> {
        self.checked()
    }

    fn input_at(hero: Vec3) -> Option<DynamicInput<N>> {
        Some(DynamicInput::new(hero))
    }

    fn start(params: &DynamicParams) -> DynamicState<N> {
        let pose = Pose { position: params.dolly.point, ..Pose::IDENTITY };
        let output =
            Output { pose, target: pose.position - Vec3::Z, platform: Pose::IDENTITY, zoom: 1.0 };
        let boom = Boom { bearing: Bearing::default(), ..Boom::ZEROED };
        DynamicState { boom, output, ..DynamicState::ZEROED }
    }

    #[inline(always)]
    fn refusal<L: Lane>(
        params: &DynamicParams<L>,
        _: &DynamicInput<N, L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let missing = params.dolly.on_rail & !params.dolly.rails(assets).present();
        Status::when(missing, Status::ASSET_MISSING)
    }

    #[inline(never)]
    fn settle<L: Lane>(
        params: &DynamicParams<L>,
        state: &mut DynamicState<N, L>,
        input: &DynamicInput<N, L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let space = Space { platform: &input.platform, riding: params.on_platform };
        let pace = Pace { fade: L::ONE, slack: params.creature_slack, gain: L::ONE };
        state.roster = Roster::ZEROED;
        space.advance(&mut state.roster, &input.creatures, &pace);
        state.footing = Footing::standing(space.to_local(input.feet).y);
        state.berth = L::Bits::ZEROED;
        Self::step(params, state, input, 0.0, assets)
    }

    // One copy serves the usual frame and the rare ones, as it is large.
    #[inline(never)]
    fn step<L: Lane>(
        params: &DynamicParams<L>,
        state: &mut DynamicState<N, L>,
        input: &DynamicInput<N, L>,
        dt: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        let space = Space { platform: &input.platform, riding: params.on_platform };
        // Side by side, their polynomials overlap.
        let decay = Decay::new(params.dolly.rate, dt);
        let mut gain = Decay::new(params.framing.rate, dt).gain;
        let (leap, mut status) = follow_targets(params, state, input, &space, dt);
        let (hero, framing) = (state.hero, &params.framing);
        let mut cast = Cast::new(&params.casting);
        cast.include(&state.roster, hero, &params.casting);
        let placing = !state.berth.same(params.berth());
        state.berth = params.berth();

        let (dolly, angles, boom_target) = (&params.dolly, &params.angles, cast.boom_target);
        let rails = dolly.rails(assets);
        let mut search = Search::new(dolly, angles, &rails, hero, boom_target);
        if placing.any() {
            state.carriage = placing.select(search.anywhere(), state.carriage);
        }
        let outside = search.advance(&mut state.carriage, decay, dt);
        status |= Status::when(outside, Status::BOOM_LIMITED);
        let mount = search.mount(&state.carriage);

        let swing = Swing { params: framing, cast: &cast, dolly: mount.position };
        if dt > 0.0 {
            state.boom = swing.advance(state.boom, gain, dt);
        }
        if placing.any() {
            let settled = swing.settled(Bearing::default());
            (state.boom, gain) = placing.select((settled, L::ONE), (detached(&state.boom), gain));
        }

        let (bearing, limited) = angles.apply(state.boom.bearing, mount.tangent);
        let view = View::new(framing, &cast, bearing.basis());
        let (stand, framed) = swing.camera(&state.boom, &view, view.framing_size(state.size, gain));
        state.size = framing.size(&stand);
        let (stand, promised) = view.keep_promise(stand, leap, params.casting.hero_priority);

        let eye = view
            .basis
            .to_world(stand.eye())
            .map(|part| part.clamp(-0.2 * MAX_STATE, 0.2 * MAX_STATE));
        state.output = Output {
            pose: Pose::new((hero + eye).flush(), bearing.rotation()),
            target: (hero + boom_target).flush(),
            platform: Pose::IDENTITY,
            zoom: stand.zoom,
        };
        if space.riding.any() {
            space.disembark(&mut state.output);
        }
        status | limited | framed | promised
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &DynamicParams<L>, state: &DynamicState<N, L>) -> Shot<L> {
        let (Output { pose, target, platform, zoom }, lens) = (state.output, &params.framing.lens);
        let up = platform.rotation.up().flush();
        Shot { up, ..Shot::new(pose, lens.scaled(lens.orthographic.select(zoom, L::ONE)), target) }
    }

    fn teleport<L: Lane>(
        params: &DynamicParams<L>,
        state: &mut DynamicState<N, L>,
        delta: Vec3<L>,
    ) {
        state.shift(params, delta);
        // A platform goes along. A rail or a dolly in the world stays behind.
        state.berth = params.on_platform.select(state.berth, L::Bits::ZEROED);
    }

    fn shift<L: Lane>(
        params: &mut DynamicParams<L>,
        state: &mut DynamicState<N, L>,
        delta: Vec3<L>,
    ) {
        state.shift(params, delta);
        let DollyParams { point, on_rail, .. } = params.dolly;
        params.dolly.point = (on_rail | params.on_platform).select(point, (point + delta).flush());
    }

    fn draw(
        params: &DynamicParams,
        state: &DynamicState<N>,
        assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) {
        super::draw::draw(params, state, assets, sink);
    }
}

impl<const N: usize, L: Lane> DynamicState<N, L> {
    fn shift(&mut self, params: &DynamicParams<L>, delta: Vec3<L>) {
        self.output.pose.position = (self.output.pose.position + delta).flush();
        self.output.target = (self.output.target + delta).flush();
        let platform = &mut self.output.platform.position;
        *platform = params.on_platform.select((*platform + delta).flush(), *platform);
        let delta = params.on_platform.select(Vec3::ZERO, delta);
        self.hero = (self.hero + delta).flush();
        self.footing.level = (self.footing.level + delta.y).flush();
        self.roster.shift(delta);
    }
}

/// Updates the hero and the creatures. It gives how far the hero really is from the target.
#[inline(always)]
fn follow_targets<const N: usize, L: Lane>(
    params: &DynamicParams<L>,
    state: &mut DynamicState<N, L>,
    input: &DynamicInput<N, L>,
    space: &Space<'_, L>,
    dt: f32,
) -> (Vec3<L>, Status<L>) {
    let feet = space.to_local(input.feet);
    let share = |rate: L| (rate * dt).min(1.0).flush();
    state.footing.advance(
        feet.y,
        input.airborne & params.jump_correction,
        share(params.landing_rate),
    );
    let height = state.footing.height();
    let hero = vec3(feet.x, (height + params.hero_height).flush(), feet.z);
    state.boom.dolly = (state.boom.dolly - (hero - state.hero)).flush();
    state.hero = hero;

    let gain = Decay::new(params.creature_rate, dt).gain.flush();
    let pace = Pace { fade: share(params.fade_rate), slack: params.creature_slack, gain };
    let full = space.advance(&mut state.roster, &input.creatures, &pace);
    (vec3(L::ZERO, (feet.y - height).flush(), L::ZERO), Status::when(full, Status::TARGETS_FULL))
}
