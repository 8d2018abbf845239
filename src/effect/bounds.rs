//! Keeping the camera, or its whole view, inside a volume.

use super::volume::{Volume, Walls};
use crate::assets::Assets;
use crate::config::{self, Checked, config};
use crate::debug::{Kind, Placed, Sink, cuboid};
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Quat, Vec3, vec3};
use crate::rig::Rig;
use crate::shot::{Shot, gimbal_for};
use crate::solve::aim;
use crate::status::Status;
use crate::targets::Sphere;
use crate::view::Pose;

const BOX: u32 = 1;
const SPHERE: u32 = 2;
const CONVEX: u32 = 3;
const LEVEL: u32 = 4;

// A volume is checked as it is prepared, since a hull's walls come out of that.
/// `prepare` checks it, as it takes it apart.
impl config::Check for Volume {
    fn check(self, _: &'static str) -> Checked<Self> {
        Ok(self)
    }
}

config! {
    /// Keeps a camera in a volume.
    ///
    /// The input is a [`Shot`].
    pub struct Bounds {
        /// Where the camera may be.
        volume: Volume = Volume::Sphere { center: Vec3::ZERO, radius: MAX_COORDINATE },
        /// How far from the edge the camera starts to slow. It reaches the edge when
        /// its rig is as far outside.
        soft_edge: f32 [length] = 0.0,
        /// Whether a perspective camera that was moved turns to keep its target's screen position.
        /// A flat level never turns it.
        keep_aim: bool = true,
        /// Whether the lens narrows when a flat level is smaller than the view. If not, the
        /// view is centred on the level.
        zoom_to_fit: bool = true,
    }
}

lanes! {
    // Every shape is stored about its centre, which is all that an origin shift moves.
    #[repr(C)]
    pub struct BoundsParams<L> {
        kind: L::Bits,
        pub(super) center: Vec3<L>,
        half_size: Vec3<L>,
        soft_edge: L,
        keep_aim: L::Mask,
        zoom_to_fit: L::Mask,
        walls: Walls<L>,
    }
}

impl Rig for Bounds {
    const NAME: &'static str = "bounds";
    type Params<L: Lane> = BoundsParams<L>;
    type State<L: Lane> = Shot<L>;
    type Input<L: Lane> = Shot<L>;

    fn prepare(&self) -> Result<BoundsParams, ConfigError> {
        let mut soft_edge = self.checked()?.soft_edge;
        let mut walls = Walls::ZEROED;
        let (kind, (center, half_size)) = match self.volume {
            Volume::Box { min, max } => (BOX, corners(min, max)?),
            Volume::Level { min, max } => {
                let (center, half) = corners(min, max)?;
                let flat = [half.x, half.y, half.z].iter().filter(|half| **half == 0.0).count();
                config::require(flat == 1, "volume.max", "equal to min on exactly one axis")?;
                (LEVEL, (center, half))
            }
            Volume::Sphere { center, radius } => {
                let radius = config::length("volume.radius", radius)?;
                soft_edge = Lane::min(soft_edge, radius);
                (SPHERE, (config::point("volume.center", center)?, vec3(radius, radius, radius)))
            }
            Volume::Convex(hull) => {
                (walls, soft_edge) = hull.walls(soft_edge)?;
                (CONVEX, (hull.inside().flush(), Vec3::ZERO))
            }
        };
        let (keep_aim, zoom_to_fit) = (self.keep_aim && kind != LEVEL, self.zoom_to_fit);
        Ok(BoundsParams { kind, center, half_size, soft_edge, keep_aim, zoom_to_fit, walls })
    }

    fn start(_: &BoundsParams) -> Shot {
        Shot::default()
    }

    #[inline(never)]
    fn settle<L: Lane>(
        params: &BoundsParams<L>,
        state: &mut Shot<L>,
        shot: &Shot<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        Self::step(params, state, shot, 0.0, assets)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &BoundsParams<L>,
        state: &mut Shot<L>,
        shot: &Shot<L>,
        _: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let BoundsParams { kind, half_size, soft_edge, .. } = *params;
        let eye = (shot.pose.position - params.center).flush();
        let (mut kept, mut status) = (eye, Status::OK);
        *state = *shot;
        if kind.is(BOX).any() {
            kept = kind.is(BOX).select(in_box(eye, half_size, soft_edge), kept);
        }
        if kind.is(SPHERE).any() {
            let core = eye.limited(half_size.x - soft_edge);
            kept = kind.is(SPHERE).select(softened(eye, core, soft_edge), kept);
        }
        if kind.is(CONVEX).any() {
            let core = params.walls.confine(eye);
            kept = kind.is(CONVEX).select(softened(eye, core, soft_edge), kept);
        }
        if kind.is(LEVEL).any() {
            let mut zoomed = *shot;
            let (panned, flags) = on_level(params, eye, &mut zoomed);
            (kept, state.lens, status) =
                kind.is(LEVEL).select((panned, zoomed.lens, flags), (kept, shot.lens, status));
        }

        let moved = !(kept.x.equals(eye.x) & kept.y.equals(eye.y) & kept.z.equals(eye.z));
        state.pose.position = moved.select((params.center + kept).flush(), shot.pose.position);
        let turns = moved & params.keep_aim & !shot.lens.orthographic;
        if turns.any() {
            state.pose.rotation = turns.select(aimed(shot, kept - eye), shot.pose.rotation);
        }
        status | Status::when(moved, Status::BOUNDED)
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &BoundsParams<L>, state: &Shot<L>) -> Shot<L> {
        *state
    }

    /// The volume stays where it is.
    fn teleport<L: Lane>(params: &BoundsParams<L>, state: &mut Shot<L>, delta: Vec3<L>) {
        Self::settle(params, state, &state.translated(delta), &());
    }

    fn shift<L: Lane>(params: &mut BoundsParams<L>, state: &mut Shot<L>, delta: Vec3<L>) {
        params.center = (params.center + delta).flush();
        *state = state.translated(delta);
    }

    fn draw(params: &BoundsParams, _: &Shot, _: &dyn Assets, sink: &mut dyn Sink) {
        let place = Pose::new(params.center, Quat::IDENTITY);
        match params.kind {
            SPHERE => sink.sphere(Kind::Bounds, Sphere::new(params.center, params.half_size.x)),
            CONVEX => params.walls.draw(params.soft_edge, &mut Placed(place, sink)),
            _ => cuboid(sink, Kind::Bounds, place, params.half_size),
        }
    }
}

/// The centre and the half size of a box.
fn corners(min: Vec3, max: Vec3) -> Checked<(Vec3, Vec3)> {
    let (min, max) = (config::point("volume.min", min)?, config::point("volume.max", max)?);
    Ok((((min + max) * 0.5).flush(), ((max - min) * 0.5).map(f32::abs).flush()))
}

/// How far the camera goes into a soft edge when its rig goes `depth`. It starts at full speed,
/// and stops at `width`.
#[inline(always)]
fn eased<L: Lane>(depth: L, width: L) -> L {
    let depth = depth.min(width * 2.0);
    depth - depth * (depth / (width * 4.0).max(1e-9))
}

/// `point` in the soft edge round a volume, whose nearest point is `core`.
#[inline(always)]
fn softened<L: Lane>(point: Vec3<L>, core: Vec3<L>, width: L) -> Vec3<L> {
    let excess = (point - core).flush();
    let depth = excess.length();
    depth.greater(0.0).select(core + excess * (eased(depth, width) / depth.max(1e-9)), point)
}

#[inline(always)]
fn in_box<L: Lane>(point: Vec3<L>, half_size: Vec3<L>, soft_edge: L) -> Vec3<L> {
    point.zip(half_size, |value, half| {
        let width = soft_edge.min(half);
        let depth = value.abs() - (half - width);
        depth.greater(0.0).select((half - width + eased(depth, width)).copysign(value), value)
    })
}

/// The rotation that keeps the target's screen position, and any roll, after the eye `moved`.
#[inline]
fn aimed<L: Lane>(shot: &Shot<L>, moved: Vec3<L>) -> Quat<L> {
    let given = ((shot.target - shot.pose.position).flush(), moved.flush(), shot.pose.rotation);
    let (mut offset, mut moved, mut rotation) = given;
    // The solver takes +Y for up, so it works in the shot's gimbal frame.
    let gimbal = gimbal_for(shot.up);
    let tipped = !vec3(gimbal.x, gimbal.y, gimbal.z).length_squared().equals(0.0);
    if tipped.any() {
        let back = gimbal.inverse();
        let upright = ((back * offset).flush(), (back * moved).flush(), (back * rotation).flush());
        (offset, moved, rotation) = tipped.select(upright, given);
    }
    let view = rotation.basis().to_view(offset);
    let extent = view.xy().map(|across| (across / view.z.max(1e-3)).clamp(-100.0, 100.0)).flush();
    let (before, _) = aim(offset, extent, L::Mask::NONE, &rotation);
    let (after, _) = aim((offset - moved).flush(), extent, L::Mask::NONE, &before);
    let mut turned = (after * (before.inverse() * rotation).flush()).flush().normalized().flush();
    if tipped.any() {
        turned = tipped.select((gimbal * turned).flush(), turned);
    }
    view.z.greater(1e-3).select(turned, shot.pose.rotation)
}

/// The eye that keeps the view on a level. The lens of `shot` narrows if it must.
#[inline]
fn on_level<L: Lane>(
    params: &BoundsParams<L>,
    eye: Vec3<L>,
    shot: &mut Shot<L>,
) -> (Vec3<L>, Status<L>) {
    let level = params.half_size;
    let normal = level.map(|half| L::ONE.keep(half.equals(0.0)));
    let share = |seen: Vec3<L>| {
        let fits = level.zip(seen, |level, seen| {
            (level.greater(0.0) & seen.greater(level)).select(level / seen.max(1e-9), L::ONE)
        });
        fits.x.min(fits.y).min(fits.z)
    };
    let (mut middle, mut seen) = footprint(shot, eye.dot(normal), normal);
    let scale = share(seen);
    let mut zoomed = params.zoom_to_fit & scale.less(1.0);
    if zoomed.any() {
        let lens = shot.lens.scaled(scale).cleaned(MAX_COORDINATE, &mut zoomed);
        shot.lens = zoomed.select(lens, shot.lens);
        (middle, seen) = footprint(shot, eye.dot(normal), normal);
    }
    let room = (level - seen).max(Vec3::ZERO).flush();
    let wanted = eye + middle;
    let pan = (in_box(wanted, room, params.soft_edge) - wanted) * normal.map(|part| L::ONE - part);
    let status = Status::when(zoomed, Status::BOUNDED | Status::DISTANCE_LIMITED)
        | Status::when(share(seen).less(0.9999), Status::CONFLICT);
    (eye + pan, status)
}

/// The middle, from the eye, and the half size of the box round what a shot sees of the plane
/// that lies `height` under it along `normal`. A ray that misses the plane ends at the far plane.
#[inline(always)]
fn footprint<L: Lane>(shot: &Shot<L>, height: L, normal: Vec3<L>) -> (Vec3<L>, Vec3<L>) {
    let (lens, basis) = (shot.lens, shot.pose.rotation.basis());
    let corner = |x: L, y: L| {
        let across = basis.to_world(Vec3 { x, y, z: L::ZERO }).flush();
        let (start, ray) =
            lens.orthographic.select((across, basis.forward), (Vec3::ZERO, across + basis.forward));
        let slope = ray.dot(normal);
        let depth = -(height + start.dot(normal)) / slope.abs().max(1e-9).copysign(slope);
        let depth = (lens.orthographic | depth.at_least(0.0)).select(depth, lens.far);
        start + ray * depth.clamp(-lens.far, lens.far).flush()
    };
    let (a, b) = (corner(lens.left, lens.bottom), corner(lens.right, lens.bottom));
    let (c, d) = (corner(lens.left, lens.top), corner(lens.right, lens.top));
    let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    let half = L::splat(0.5);
    // With the horizon in view the footprint is vast, and its middle must stay a position.
    let middle = (low + high).map(|sum| (sum * half).clamp(-MAX_COORDINATE, MAX_COORDINATE));
    (middle.flush(), ((high - low) * half).flush())
}
