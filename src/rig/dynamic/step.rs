//! One frame of a dynamic camera.

use super::angles::Bearing;
use super::boom::{Boom, Swing};
use super::dolly::{DollyParams, Search};
use super::framing::View;
use super::space::{Output, Space};
use super::state::{DynamicParams, DynamicState};
use super::travel::Travel;
use super::{DollyMotion, Dynamic, DynamicInput};
use crate::assets::Assets;
use crate::convert::Spatial;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, detached, prefetch, spilled};
use crate::limits::MAX_STATE;
use crate::math::{Vec3, vec3};
use crate::rail::Rails;
use crate::rig::gimbal::Gimbal;
use crate::rig::{Camera, Rig, SavedState};
use crate::shot::Shot;
use crate::solve::Decay;
use crate::status::Status;
use crate::targets::{Footing, LogicalTargets, Roster, Smoothing};
use crate::view::{Lens, Pose};

impl<const N: usize> Camera<Dynamic<N>> {
    /// Where the dolly is on its rail, and how it moves.
    pub fn dolly(&self) -> DollyMotion {
        self.inner.state.travel.motion(self.inner.params.dolly.weight_rate)
    }
}

impl<const N: usize> Rig for Dynamic<N> {
    const NAME: &'static str = "dynamic";
    const STATE_VERSION: u32 = 2;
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

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<DynamicState<N>> {
        let ((roster, footing, hero), (dolly_key, carriage, boom, size, output)) = saved.read()?;
        let mut state = DynamicState {
            roster,
            footing,
            hero,
            dolly_key,
            carriage,
            boom,
            size,
            output,
            ..Record::ZEROED
        };
        state.travel = Travel { place: state.carriage.place().flush(), ..Travel::ZEROED };
        Some(state)
    }

    #[inline(always)]
    fn refusal<L: Lane>(
        params: &DynamicParams<L>,
        _: &DynamicInput<N, L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let DollyParams { rail, on_rail, .. } = params.dolly;
        let missing = on_rail & !Rails::<L>::found(rail, on_rail, |index| assets.rail(index));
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
        let (slack, slacks) = (params.creature_slack, &input.slacks);
        let smoothing = Smoothing { fade: L::ONE, slack, slacks, gain: L::ONE };
        state.roster = Roster::ZEROED;
        space.advance(&mut state.roster, &input.creatures, &smoothing);
        state.footing = Footing::standing(space.to_local(input.feet).y);
        (state.dolly_key, state.travel.speed) = Record::ZEROED;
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
        let rails = params.dolly.rails(assets);
        let (mut hero, mut jump, mut status) = follow_targets(params, state, input, &space, dt);
        let (framing, gimbal) = (&params.framing, &params.angles.gimbal);
        let mut targets = LogicalTargets::new(&params.weighting);
        targets.include(&state.roster, hero, &params.weighting);
        state.average = Vec3::ZERO;
        if params.averages.any() {
            state.average = targets.merge(params.averages);
            let merged = ((hero + state.average).flush(), Vec3::ZERO);
            (hero, jump) = params.averages.select(merged, (hero, jump));
        }
        let mut placing = !state.dolly_key.same(params.dolly_key());
        if L::WIDTH > 1 {
            // A lane that never had a camera has no lens, and would be placed anew on every frame.
            placing &= framing.lens.far.greater(0.0);
        }
        state.dolly_key = params.dolly_key();

        let (dolly, angles, boom_target) = (&params.dolly, &params.angles, targets.boom_target);
        // The two decays are computed together, so that the processor overlaps them.
        let decay = Decay::new(params.dolly.rate, dt);
        let mut gain = Decay::new(params.framing.rate, dt).gain;
        prefetch(framing, 0..size_of_val(framing));
        let search = Search::new(dolly, angles, &rails, hero, boom_target);
        if placing.any() {
            state.carriage = placing.select(spilled(&search).anywhere(), state.carriage);
        }
        let (mount, outside) = search.advance((&mut state.carriage, &mut state.travel), decay, dt);
        status |= Status::when(outside, Status::BOOM_LIMITED);

        state.boom.dolly = (state.boom.dolly - gimbal.inward(hero - state.hero)).flush();
        state.hero = hero;
        if gimbal.tipped.any() {
            targets.turn(|way| gimbal.inward(way));
            jump = gimbal.inward(jump);
        }
        prefetch_next::<N, L>(params, 0);
        let swing = Swing { params: framing, targets: &targets, dolly: mount.position };
        if dt > 0.0 {
            state.boom = swing.advance(state.boom, gain, dt);
        }
        if placing.any() {
            let settled = swing.settled(Bearing::default());
            (state.boom, gain) = placing.select((settled, L::ONE), (detached(&state.boom), gain));
        }

        prefetch_next::<N, L>(params, 1);
        let (bearing, limited) = angles.apply(state.boom.bearing, mount.tangent);
        let view = View::new(framing, &targets, bearing.basis());
        let (camera, framed) =
            swing.camera(&state.boom, &view, view.framing_size(state.size, gain));
        state.size = framing.size(&camera);
        let (camera, top_shown) =
            view.show_top_priority(camera, jump, params.weighting.hero_priority);

        prefetch_next::<N, L>(params, 2);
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
        if gimbal.tipped.any() {
            tip(&mut state.output.pose, gimbal, hero, eye);
        }
        if space.riding.any() {
            space.move_to_world(&mut state.output);
        }
        status | limited | framed | top_shown
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &DynamicParams<L>, state: &DynamicState<N, L>) -> Shot<L> {
        let (Output { pose, target, platform, zoom }, lens) = (state.output, &params.framing.lens);
        // A branch here would have a caller that wants only the pose work out the up too.
        let (turn, gimbal) = (platform.rotation, &params.angles.gimbal);
        let up = gimbal.tipped.select((turn * gimbal.rotation).flush(), turn).up().flush();
        Shot { up, ..Shot::new(pose, lens.scaled(lens.orthographic.select(zoom, L::ONE)), target) }
    }

    fn input_at_feet(feet: Vec3, airborne: bool) -> Option<DynamicInput<N>> {
        Some(DynamicInput::new(feet).airborne(airborne))
    }

    /// Its own jump correction keeps the real hero on screen, so it is left to that.
    fn hero_mut<'a>(&self, input: &'a mut DynamicInput<N>) -> Option<&'a mut Vec3> {
        (!self.jump_correction).then_some(&mut input.feet)
    }

    fn own_weight(params: &DynamicParams, state: &DynamicState<N>) -> f32 {
        state.travel.motion(params.dolly.weight_rate).weight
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

/// Asks for a `third` of what the next block needs early: its state, which in a batch comes after
/// these params, and its params past the framing. That is free where the step waits on square roots.
/// All at once, or between blocks, it gains nothing.
#[inline(always)]
fn prefetch_next<const N: usize, L: Lane>(params: &DynamicParams<L>, third: usize) {
    let (own, state) = (size_of_val(params), size_of::<DynamicState<N, L>>());
    let bytes = match third {
        0 => own..own + state / 2,
        1 => own + state / 2..own + state,
        _ => own + state + size_of_val(&params.framing)..own + state + own,
    };
    // A larger roster is mostly spare.
    if L::WIDTH > 1 && N <= 16 {
        prefetch(params, bytes);
    }
}

/// Takes a pose out of the gimbal's axes, in which its `eye` is so far from the hero.
#[cold]
#[inline(never)]
fn tip<L: Lane>(pose: &mut Pose<L>, gimbal: &Gimbal<L>, hero: Vec3<L>, eye: Vec3<L>) {
    let rotation = (gimbal.rotation * pose.rotation).flush();
    let tipped = Pose::new((hero + gimbal.outward(eye)).flush(), rotation);
    *pose = gimbal.tipped.select(tipped, detached(pose));
}

/// Updates the hero and the creatures. It gives the hero's target, which ignores jumps, and the
/// way from there to the real hero.
#[inline(always)]
fn follow_targets<const N: usize, L: Lane>(
    params: &DynamicParams<L>,
    state: &mut DynamicState<N, L>,
    input: &DynamicInput<N, L>,
    space: &Space<'_, L>,
    dt: f32,
) -> (Vec3<L>, Vec3<L>, Status<L>) {
    let feet = space.to_local(input.feet);
    let share = |rate: L| (rate * dt).min(1.0).flush();
    state.footing.advance(
        feet.y,
        input.airborne & params.jump_correction,
        share(params.landing_rate),
    );
    let height = state.footing.height();
    let hero = vec3(feet.x, (height + params.hero_height).flush(), feet.z);

    let gain = Decay::new(params.creature_rate, dt).gain.flush();
    let (slack, slacks) = (params.creature_slack, &input.slacks);
    let smoothing = Smoothing { fade: share(params.fade_rate), slack, slacks, gain };
    let full = space.advance(&mut state.roster, &input.creatures, &smoothing);
    let jump = vec3(L::ZERO, (feet.y - height).flush(), L::ZERO);
    (hero, jump, Status::when(full, Status::TARGETS_FULL))
}
