//! One frame of a dynamic camera.

use super::angles::Bearing;
use super::boom::{Boom, Swing};
use super::dolly::{DollyParams, Search};
use super::framing::View;
use super::space::{Output, Space};
use super::state::{DynamicParams, DynamicState};
use super::{Dynamic, DynamicInput};
use crate::assets::Assets;
use crate::convert::Spatial;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, detached};
use crate::limits::MAX_STATE;
use crate::math::{Vec3, vec3};
use crate::rig::Rig;
use crate::shot::Shot;
use crate::solve::Decay;
use crate::status::Status;
use crate::targets::{Footing, LogicalTargets, Roster, Smoothing};
use crate::view::{Lens, Pose};

impl<const N: usize> Rig for Dynamic<N> {
    const NAME: &'static str = "dynamic";
    type Params<L: Lane> = DynamicParams<L>;
    type State<L: Lane> = DynamicState<N, L>;
    type Input<L: Lane> = DynamicInput<N, L>;

    fn prepare(&self) -> Result<DynamicParams, ConfigError> {
        self.params()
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
        let smoothing = Smoothing { fade: L::ONE, slack: params.creature_slack, gain: L::ONE };
        state.roster = Roster::ZEROED;
        space.advance(&mut state.roster, &input.creatures, &smoothing);
        state.footing = Footing::standing(space.to_local(input.feet).y);
        state.dolly_key = L::Bits::ZEROED;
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
        // The two decays are computed together, so that the processor overlaps them.
        let decay = Decay::new(params.dolly.rate, dt);
        let mut gain = Decay::new(params.framing.rate, dt).gain;
        let (jump, mut status) = follow_targets(params, state, input, &space, dt);
        let (hero, framing) = (state.hero, &params.framing);
        let mut targets = LogicalTargets::new(&params.weighting);
        targets.include(&state.roster, hero, &params.weighting);
        let placing = !state.dolly_key.same(params.dolly_key());
        state.dolly_key = params.dolly_key();

        let (dolly, angles, boom_target) = (&params.dolly, &params.angles, targets.boom_target);
        let rails = dolly.rails(assets);
        let mut search = Search::new(dolly, angles, &rails, hero, boom_target);
        if placing.any() {
            state.carriage = placing.select(search.anywhere(), state.carriage);
        }
        let outside = search.advance(&mut state.carriage, decay, dt);
        status |= Status::when(outside, Status::BOOM_LIMITED);
        let mount = search.mount(&state.carriage);

        let swing = Swing { params: framing, targets: &targets, dolly: mount.position };
        if dt > 0.0 {
            state.boom = swing.advance(state.boom, gain, dt);
        }
        if placing.any() {
            let settled = swing.settled(Bearing::default());
            (state.boom, gain) = placing.select((settled, L::ONE), (detached(&state.boom), gain));
        }

        let (bearing, limited) = angles.apply(state.boom.bearing, mount.tangent);
        let view = View::new(framing, &targets, bearing.basis());
        let (camera, framed) =
            swing.camera(&state.boom, &view, view.framing_size(state.size, gain));
        state.size = framing.size(&camera);
        let (camera, top_shown) =
            view.show_top_priority(camera, jump, params.weighting.hero_priority);

        let eye = view
            .basis
            .to_world(camera.eye())
            .map(|part| part.clamp(-0.2 * MAX_STATE, 0.2 * MAX_STATE));
        state.output = Output {
            pose: Pose::new((hero + eye).flush(), bearing.rotation()),
            target: (hero + boom_target).flush(),
            platform: Pose::IDENTITY,
            zoom: camera.zoom,
        };
        if space.riding.any() {
            space.move_to_world(&mut state.output);
        }
        status | limited | framed | top_shown
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &DynamicParams<L>, state: &DynamicState<N, L>) -> Shot<L> {
        let (Output { pose, target, platform, zoom }, lens) = (state.output, &params.framing.lens);
        let up = platform.rotation.up().flush();
        Shot { up, ..Shot::new(pose, lens.scaled(lens.orthographic.select(zoom, L::ONE)), target) }
    }

    fn input_at_feet(feet: Vec3, airborne: bool) -> Option<DynamicInput<N>> {
        Some(DynamicInput::new(feet).airborne(airborne))
    }

    fn toggle_indices(params: &DynamicParams, state: &mut Self::State<f32>) {
        state.dolly_key ^= if state.dolly_key == 0 { 0 } else { params.dolly_key() & !7 };
    }

    fn anchor(_: &Self::State<f32>, hero: Vec3) -> Option<Vec3> {
        Some(hero)
    }

    fn spatial(input: &mut Self::Input<f32>) -> Option<&mut dyn Spatial> {
        Some(input)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    fn teleport<L: Lane>(
        params: &DynamicParams<L>,
        state: &mut DynamicState<N, L>,
        delta: Vec3<L>,
    ) {
        state.shift(params, delta);
        // A platform goes along. A rail or a dolly in the world stays behind.
        state.dolly_key = params.on_platform.select(state.dolly_key, L::Bits::ZEROED);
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

/// Updates the hero and the creatures. It gives the way from the hero's target, which ignores
/// jumps, to the real hero.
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
    let smoothing = Smoothing { fade: share(params.fade_rate), slack: params.creature_slack, gain };
    let full = space.advance(&mut state.roster, &input.creatures, &smoothing);
    (vec3(L::ZERO, (feet.y - height).flush(), L::ZERO), Status::when(full, Status::TARGETS_FULL))
}
