//! The combat rig, after Phil Wilkins, "Iterating on a Dynamic Camera System".

use super::tipped::Tipped;
use super::{CombatInput, gaze};
use crate::assets::Assets;
use crate::config::{config, require};
use crate::error::ConfigError;
use crate::keys::Clip;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Angle, Quat, Vec3, smoothstep};
use crate::rig::animated::{ClipTracks, Keyframe};
use crate::rig::twist::{self, is_steep};
use crate::rig::{Camera, Rig, SavedState};
use crate::shot::{Shot, wrapped, zoomed};
use crate::solve::{Slew, look};
use crate::status::Status;
use crate::view::{Lens, Pose};

config! {
    /// A close shot of an action: a camera and a target, keyed relative to a synch joint and
    /// played on the action's clock. An action starts when the camera settles. With no angle it is
    /// the rigless form, which is always locked, and shows the input's width round the hero's target.
    ///
    /// The input is a [`CombatInput`].
    pub struct Combat {
        /// The same action from up to four sides. `position` is the camera joint and `aim` is the
        /// target joint, and each angle needs both. The one nearest in yaw is played.
        angles: [Option<Clip>; 4] = [None; 4],
        /// Stands where the camera underneath does, faces the target, and zooms so that the area
        /// of interest keeps its size.
        lock: bool = false,
        /// Turns the action about its up, so that the rig's camera has the yaw of the one underneath.
        rotate: bool = false,
        /// How long the first part of that turn takes to ease in, on the action's clock.
        rotate_time: f32 [time] = 0.5,
        /// The widest vertical field of view that the lock opens to.
        max_field_of_view: f32 [0.01 to 3.1 Radians] = 2.0,
        /// What the rig's camera sees. A track can replace its field of view.
        lens: Lens = Lens::default(),
        /// The direction that counts as up, in the synch joint's space. Zero takes that of the
        /// camera underneath.
        up: Vec3 [-1e6 to 1e6 One] = Vec3::ZERO,
    }
}

impl Combat {
    /// A rig with one angle.
    pub fn new(angle: Clip) -> Self {
        Self::default().angles([Some(angle), None, None, None])
    }

    #[cfg(feature = "director")]
    pub(crate) fn follows_beneath(&self) -> bool {
        self.lock || self.rotate || self.angles == [None; 4]
    }
}

/// What a combat camera asks of the game's creatures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CombatTurn {
    /// Which of the config's angles is played.
    pub angle: usize,
    /// How far to turn the creatures left, from -π to π: about the shot's `up`, at the synch joint.
    pub yaw: f32,
}

lanes! {
    #[repr(C)]
    pub struct CombatParams<L> {
        angles: [ClipTracks<L>; 4],
        lock: L::Mask,
        rotate: L::Mask,
        rotate_time: L,
        max_half_height: L,
        lens: Lens<L>,
        up: Vec3<L>,
    }
}

lanes! {
    #[repr(C)]
    pub struct CombatState<L> {
        angle: L::Bits,
        /// The turn that the action lacked when it started, which is eased in.
        first_turn: L,
        /// How much of the easing is done, from 0 to 1.
        progress: L,
        turn: L,
        time: L,
        shot: Shot<L>,
        /// The turn about the line to the target that would make a locked shot upright.
        twist: Slew<L>,
        twisting: L::Mask,
    }
}

impl CombatState {
    pub(crate) fn turn(&self) -> CombatTurn {
        CombatTurn { angle: self.angle as usize, yaw: self.turn }
    }
}

impl Camera<Combat> {
    /// The angle that is played, and the turn that the game must give its creatures.
    pub fn turn(&self) -> CombatTurn {
        self.inner.state.turn()
    }

    /// After a cut of the camera beneath, a locked one has no picture to turn gently from.
    #[cfg(feature = "director")]
    pub(crate) fn cut_beneath(&mut self) {
        let state = &mut self.inner.state;
        if self.inner.params.lock {
            (state.shot.target, state.twist, state.twisting) =
                (state.shot.pose.position, Record::ZEROED, false);
        }
    }
}

impl Rig for Combat {
    const NAME: &'static str = "combat";
    const STATE_VERSION: u32 = 2;
    type Params<L: Lane> = CombatParams<L>;
    type State<L: Lane> = CombatState<L>;
    type Input<L: Lane> = CombatInput<L>;

    fn prepare(&self) -> Result<CombatParams, ConfigError> {
        let Self { angles, lock, rotate, rotate_time, max_field_of_view, lens, up } =
            self.checked()?;
        let whole = |clip: &Clip| clip.position.is_some() && clip.aim.is_some();
        require(angles.iter().flatten().all(whole), "angles", "clips with a position and an aim")?;
        Ok(CombatParams {
            angles: angles.map(|clip| clip.unwrap_or_default().into()),
            lock: lock || angles == [None; 4],
            rotate,
            rotate_time,
            max_half_height: Lens::perspective(max_field_of_view, 1.0).top,
            lens,
            up: up.direction_or(Vec3::ZERO).flush(),
        })
    }

    fn start(params: &CombatParams) -> CombatState {
        CombatState { shot: Shot { lens: params.lens, ..Shot::default() }, ..Record::ZEROED }
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<CombatState> {
        let ((angle, first_turn, progress), (turn, time, shot)) = saved.read()?;
        Some(CombatState { angle, first_turn, progress, turn, time, shot, ..Record::ZEROED })
    }

    #[inline]
    fn refusal<L: Lane>(
        params: &CombatParams<L>,
        _: &CombatInput<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let used = params.angles.iter().filter(|clip| !clip.is_empty().all());
        let missing = used.fold(L::Mask::NONE, |any, clip| any | clip.duration(assets).less(0.0));
        Status::when(missing, Status::ASSET_MISSING)
    }

    fn settle<L: Lane>(
        params: &CombatParams<L>,
        state: &mut CombatState<L>,
        input: &CombatInput<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        in_gimbal(params, state, input, |state, input| begin(params, state, input, assets))
    }

    #[inline(never)]
    fn step<L: Lane>(
        params: &CombatParams<L>,
        state: &mut CombatState<L>,
        input: &CombatInput<L>,
        dt: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        in_gimbal(params, state, input, |state, input| play(params, state, input, dt, assets))
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &CombatParams<L>, state: &CombatState<L>) -> Shot<L> {
        state.shot
    }

    /// A rig's joint belongs to the action, so only the rigless form follows the hero.
    fn hero_mut<'a>(&self, input: &'a mut CombatInput) -> Option<&'a mut Vec3> {
        (self.angles == [None; 4]).then_some(&mut input.synch.position)
    }

    fn teleport<L: Lane>(_: &CombatParams<L>, state: &mut CombatState<L>, delta: Vec3<L>) {
        state.shot = state.shot.translated(delta);
    }
}

/// Runs what is `upright` in the gimbal's axes.
#[inline(always)]
fn in_gimbal<L: Lane>(
    params: &CombatParams<L>,
    state: &mut CombatState<L>,
    input: &CombatInput<L>,
    upright: impl Fn(&mut CombatState<L>, &CombatInput<L>) -> Status<L>,
) -> Status<L> {
    let Some(tipped) = Tipped::new(params.up, input) else { return upright(state, input) };
    let local = tipped.enter(&mut state.shot, input);
    let status = upright(state, &local);
    tipped.leave(&mut state.shot, params.lock, input.under.position);
    status
}

/// Picks the angle, and plays its first frame.
fn begin<L: Lane>(
    params: &CombatParams<L>,
    state: &mut CombatState<L>,
    input: &CombatInput<L>,
    assets: &dyn Assets,
) -> Status<L> {
    let mut least = L::splat(f32::MAX);
    (state.angle, state.first_turn, state.twist, state.twisting) = Record::ZEROED;
    for (angle, clip) in (0..).zip(&params.angles).filter(|(_, clip)| !clip.is_empty().all()) {
        let key = clip.sample_since(assets, input.time, input.time);
        let turn = turn_to_match(params, &key, input);
        let nearer = !clip.is_empty() & turn.abs().less(least);
        (state.angle, state.first_turn, least) = nearer.select(
            (L::Bits::splat(angle), turn, turn.abs()),
            (state.angle, state.first_turn, least),
        );
    }
    (state.progress, state.time) = (L::ZERO, input.time);
    state.shot.target = state.shot.pose.position;
    play(params, state, input, 0.0, assets)
}

/// A frame in axes where +Y is up.
#[inline(never)]
fn play<L: Lane>(
    params: &CombatParams<L>,
    state: &mut CombatState<L>,
    input: &CombatInput<L>,
    dt: f32,
    assets: &dyn Assets,
) -> Status<L> {
    // If a new config lacks the angle that was picked, its first takes over.
    let mut clip = ClipTracks::<L>::ZEROED;
    for (angle, other) in (0..).zip(&params.angles) {
        clip = ((clip.is_empty() | state.angle.is(angle)) & !other.is_empty()).select(*other, clip);
    }
    let rigged = !clip.is_empty();
    let key = clip.sample_since(assets, state.time, input.time);

    let elapsed = (input.time - state.time).max(0.0) / params.rotate_time.max(1e-9);
    let t =
        params.rotate_time.greater(0.0).select((state.progress + elapsed).min(1.0).flush(), L::ONE);
    (state.progress, state.time, state.turn) = (t, input.time, L::ZERO);
    let (mut synch, rotating) = (input.synch, params.rotate & rigged);
    if rotating.any() {
        let lacking = state.first_turn * (L::ONE - smoothstep(t));
        state.turn = wrapped(turn_to_match(params, &key, input) - lacking).flush().keep(rotating);
        let turned = (Quat::from_axis_angle(Vec3::Y, state.turn) * synch.rotation).flush();
        synch.rotation = rotating.select(turned, synch.rotation);
    }

    let target = (synch * key.aim).flush();
    let rig_offset = (synch.rotation * (key.aim - key.pose.position)).flush();
    let position = params.lock.select(input.under.position, (synch * key.pose.position).flush());
    let mut offset = params.lock.select((target - position).flush(), rig_offset);
    let mut lens = key.lens(&params.lens);
    if params.lock.any() {
        let framed =
            framing(params, &lens.0, rigged, rig_offset.length(), input.width, offset.length());
        lens = params.lock.select((framed.0, framed.1 | lens.1), lens);
        let was_close = state.shot.lens.half_size().y.greater(params.max_half_height * 0.999);
        let lanes = params.lock & !key.cut & !lens.0.orthographic;
        let trailing;
        (offset, trailing) = gaze::trail(&state.shot, offset, lanes, was_close & framed.1, dt);
        lens.1 |= trailing;
    }
    let mut rotation = (key.has_rotation & !params.lock).select(
        (synch.rotation * key.pose.rotation).flush(),
        look(offset, &state.shot.pose.rotation),
    );

    // A locked camera goes where the one beneath does, which may be over its target.
    let looked =
        (state.shot.target - state.shot.pose.position).flush().length_squared().greater(0.0);
    let (steep, twisting) =
        (params.lock & is_steep(offset) & looked & !key.cut, state.twisting & !key.cut);
    let mut held = (twisting.select(state.twist, Record::ZEROED), twisting);
    if dt > 0.0 && (steep | twisting).any() {
        let way = twist::between(state.shot.pose.rotation, rotation, -offset);
        let lines = || [state.shot.pose.rotation.forward().flush(), offset];
        held = twist::step(held, way, (steep, lines), dt);
    }
    if held.1.any() {
        rotation = twist::held_back(rotation, held.0.gap, -offset);
    }
    (state.twist, state.twisting) = held;

    state.shot = Shot { cut: key.cut, ..Shot::new(Pose::new(position, rotation), lens.0, target) };
    Status::when(lens.1, Status::DISTANCE_LIMITED)
}

/// The turn about +Y that gives the rig's camera the yaw of the one underneath.
#[inline(always)]
fn turn_to_match<L: Lane>(
    params: &CombatParams<L>,
    key: &Keyframe<L>,
    input: &CombatInput<L>,
) -> L {
    let along = |offset: Vec3<L>, fallback: Angle<L>| Angle::along(-offset.x, -offset.z, fallback);
    // A locked camera faces the action, whichever way the one underneath looks.
    let under = input.under.rotation.heading();
    let under = params
        .lock
        .select(along((input.synch.position - input.under.position).flush(), under), under);
    let keyed = (input.synch.rotation * key.pose.rotation).flush().heading();
    let facing = along((input.synch.rotation * (key.aim - key.pose.position)).flush(), keyed);
    (under - (key.has_rotation & !params.lock).select(keyed, facing)).radians()
}

/// The lens that fits the area of interest from `distance`, and the lanes where it was limited.
///
/// The area is a sphere at the target. With a rig, it touches the top and bottom of the rig's
/// view. Without one it is `width` across, and is made to touch the sides.
#[inline(always)]
fn framing<L: Lane>(
    params: &CombatParams<L>,
    lens: &Lens<L>,
    rigged: L::Mask,
    rig_distance: L,
    width: L,
    distance: L,
) -> (Lens<L>, L::Mask) {
    let half = lens.half_size();
    let seen = rig_distance * half.y / (half.y * half.y + 1.0).sqrt();
    let radius = rigged.select(lens.orthographic.select(half.y, seen), width * 0.5).flush();
    let tangent =
        radius / (distance * distance - radius * radius).max(radius * radius * 1e-8 + 1e-18).sqrt();
    let wanted = lens.orthographic.select(radius, tangent) * rigged.select(L::ONE, half.y / half.x);
    let too_wide = !lens.orthographic & wanted.greater(params.max_half_height);
    let (lens, limited) = zoomed(lens, too_wide.select(params.max_half_height, wanted));
    (lens, limited | too_wide)
}
