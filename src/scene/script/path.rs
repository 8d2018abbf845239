//! The way that an actor goes: over the ground, on platforms, and round a planet.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::moment;
use crate::lane::Lane;
use crate::math::{Quat, Vec3, atan2, smoothstep, vec3};
use crate::rig::Reference;
use crate::scene::error::Parsed;
use crate::scene::node::Node;
use crate::scene::tracks::smooth_slope;
use crate::scene::values::{radians, triple};
use crate::view::Pose;

const MAX_STOPS: usize = 4096;
/// The direction of travel is taken between these times from now, in seconds. They are unlike, so
/// that it is not zero at a stop where the actor turns back.
const GLANCE: [f32; 2] = [-0.1, 0.093];
/// How gently cameras tip to the up of another platform, in seconds.
const UP_DAMPING: f32 = 0.5;

/// What an actor's rotation starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Facing {
    /// Its direction of travel, level.
    Ahead,
    /// The same, with the slope.
    Slope,
    /// The ground's own axes.
    Fixed,
}

/// An actor that others stand on.
#[derive(Clone, Debug)]
pub(super) struct Platform {
    pub id: u32,
    pub path: Arc<Path>,
}

#[derive(Clone, Debug, Default)]
struct Stop {
    time: f32,
    /// In the platform's space, if there is one.
    position: Vec3,
    platform: Option<Platform>,
    /// The pitch, yaw and roll in radians, which may be several turns.
    angles: Vec3,
    /// The way here is through the air, this far above the straight line at its middle.
    jump: Option<f32>,
    /// There is no way here: the actor waits at the last stop, and then appears.
    warp: bool,
    /// While it waits here, it faces as it travelled at this time.
    faces_as_at: Option<f32>,
}

impl Stop {
    fn ground(&self, time: f32) -> Pose {
        self.platform.as_ref().map_or(Pose::IDENTITY, |platform| platform.path.pose(time))
    }

    fn id(&self) -> Option<u32> {
        self.platform.as_ref().map(|platform| platform.id)
    }

    fn is_reached_from(&self, before: &Self) -> bool {
        !self.warp && (self.position != before.position || self.id() != before.id())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    first: Stop,
    stops: Vec<Stop>,
    facing: Facing,
    /// In radians a second.
    spin: f32,
    /// The centre of the planet that it walks on.
    planet: Option<Vec3>,
}

impl Path {
    /// Reads an actor's keys of these names. `platform` finds what an `on` names.
    pub fn read(
        [position, path, rotation, on, faces, spin, planet]: [&Node<'_>; 7],
        facing: Facing,
        platform: &dyn Fn(&Node<'_>) -> Parsed<Platform>,
    ) -> Parsed<Self> {
        let ridden = |on: &Node<'_>, before: &Option<Platform>| match on.given() {
            None => Ok(before.clone()),
            Some(on) if on.is_text() => platform(on).map(Some),
            Some(on) => {
                on.require(on.get() == Ok(false), "an actor's name, or false").map(|()| None)
            }
        };
        let angles = |node: &Node<'_>, before: Vec3| {
            node.given().map_or(Ok(before), |node| triple(node).map(|it| it.map(radians)))
        };
        Node::choice([position, path])?;
        let start = Stop {
            position: position.or(Vec3::ZERO)?,
            platform: ridden(on, &None)?,
            angles: angles(rotation, Vec3::ZERO)?,
            ..Stop::default()
        };
        let planet: Option<Vec3> = planet.given().map(Node::get).transpose()?;

        let mut stops = Vec::<Stop>::new();
        for item in path.items(MAX_STOPS)? {
            let [time, position, jump, warp, rotation, on] =
                item.keys(["time", "position", "jump", "warp", "rotation", "on"])?;
            Node::choice([&jump, &warp])?;
            let (last, before) = (stops.last(), stops.last().unwrap_or(&start));
            let platform = ridden(&on, &before.platform)?;
            let stays = last.filter(|last| last.id() == platform.as_ref().map(|it| it.id));
            let stop = Stop {
                time: moment(&time, None)?,
                position: stays
                    .map_or_else(|| position.get(), |last| position.or(last.position))?,
                platform,
                angles: angles(&rotation, before.angles)?,
                jump: jump.given().map(|jump| jump.length_within(None, 0.0, 1000.0)).transpose()?,
                warp: warp.or(false)?,
                faces_as_at: None,
            };
            let later = last.is_none_or(|last| stop.time - last.time >= 5e-4);
            time.require(later, "later than the time before it")?;
            if let Some((center, last)) = planet.zip(stays).filter(|_| !stop.warp) {
                let near = (stop.position - center).dot(last.position - center) >= 0.0;
                let form = "within a quarter of the way round the planet from the one before it";
                position.require(near || stop.platform.is_some(), form)?;
            }
            stops.push(stop);
        }
        note_facings(&mut stops);
        let words = [("ahead", Facing::Ahead), ("slope", Facing::Slope), ("fixed", Facing::Fixed)];
        Ok(Self {
            first: stops.first().cloned().unwrap_or(start),
            stops,
            facing: faces.given().map_or(Ok(facing), |faces| faces.word(&words))?,
            spin: radians(spin.within(Some(0.0), -3600.0, 3600.0)?),
            planet,
        })
    }

    pub fn feet(&self, time: f32) -> Vec3 {
        self.place(time, time)
    }

    pub fn pose(&self, time: f32) -> Pose {
        let (next, from, to) = self.leg(time);
        let (feet, ground) = (self.feet(time), self.ground(time));
        let waits = !to.is_reached_from(from);
        let moment = if waits { from.faces_as_at } else { Some(time) };
        let facing = moment.filter(|_| self.facing != Facing::Fixed).map_or(Quat::IDENTITY, |at| {
            let way = ground.inverse() * self.travel(at, time);
            let slope = atan2(way.y, Lane::sqrt(way.ground_squared()));
            let pitch = slope.keep(self.facing == Facing::Slope);
            Quat::from_yaw_pitch_roll(atan2(-way.x, -way.z), pitch, 0.0)
        });
        let rate = |index| self.slope(index, |stop, _| stop.angles);
        let angles = self.progress(time).map_or(from.angles, |(t, rest, span)| {
            let slopes = rate(next - 1) * rest - rate(next) * t;
            from.angles.lerp(to.angles, smoothstep(t)) + slopes * (span * t * rest)
        });
        let own = Quat::from_yaw_pitch_roll(angles.y, angles.x, angles.z)
            * Quat::from_axis_angle(Vec3::Y, self.spin * time);
        Pose::new(feet, (ground * facing * own).normalized())
    }

    /// The way up from the ground that it is on.
    pub fn up(&self, time: f32) -> Vec3 {
        self.ground(time).up()
    }

    /// What a game would tell its cameras. It changes platforms halfway between two stops.
    pub fn reference(&self, time: f32) -> Option<Reference> {
        let (_, from, to) = self.leg(time);
        let nearer = if self.progress(time).is_some_and(|(t, ..)| t > 0.5) { to } else { from };
        let ground = match self.planet {
            Some(_) => Reference::WORLD.up(self.up(time)),
            None => Reference::WORLD.up_damping(UP_DAMPING),
        };
        match nearer.id() {
            Some(id) => Some(ground.platform(nearer.ground(time), id)),
            None => (self.planet.is_some() || self.first_platform().is_some()).then_some(ground),
        }
    }

    /// The first platform that it stands on.
    pub fn first_platform(&self) -> Option<&Path> {
        let mut stops = self.stops.iter().chain([&self.first]);
        stops.find_map(|stop| stop.platform.as_ref()).map(|platform| &*platform.path)
    }

    /// In the air, whether it is on the way up.
    pub fn rising(&self, time: f32) -> Option<bool> {
        let (_, from, to) = self.leg(time);
        let (height, (t, ..)) = to.jump.zip(self.progress(time))?;
        let [start, end] = [from, to].map(|stop| stop.ground(time) * stop.position);
        let climb = match self.planet {
            Some(center) => (end - center).length() - (start - center).length(),
            None => (end - start).dot(self.up(time)),
        };
        Some(climb + height * 4.0 * (1.0 - 2.0 * t) > 0.0)
    }

    /// Whether it warped after `before` and by `time`.
    pub fn warped(&self, before: f32, time: f32) -> bool {
        let passed = self.stops.get(self.leg(before).0..self.leg(time).0);
        passed.unwrap_or_default().iter().any(|stop| stop.warp)
    }

    pub fn last_time(&self) -> f32 {
        self.stops.last().map_or(0.0, |stop| stop.time)
    }

    /// Where it is at the moment `along` its path, with the platforms as they are at `time`.
    fn place(&self, along: f32, time: f32) -> Vec3 {
        let (next, from, to) = self.leg(along);
        let (behind, ahead) = (from.ground(time), to.ground(time));
        let (start, end) = (behind * from.position, ahead * to.position);
        let Some((t, rest, span)) = self.progress(along) else { return start };
        let share = if to.jump.is_some() { t } else { smoothstep(t) };
        let mut point = start.lerp(end, share);
        if to.jump.is_none() {
            let (leaving, arriving) = (self.velocity(next - 1), self.velocity(next));
            let slopes = behind.rotation * leaving * rest - ahead.rotation * arriving * t;
            point += slopes * (span * t * rest);
        }
        let height = to.jump.unwrap_or(0.0) * 4.0 * t * rest;
        let Some(center) = self.planet else {
            return point + behind.rotation.slerp(ahead.rotation, share).up() * height;
        };
        let up = (point - center).direction_or(Vec3::Y);
        if from.id().is_some() && from.id() == to.id() {
            return point + up * height;
        }
        let (low, high) = ((start - center).length(), (end - center).length());
        center + up * (low + (high - low) * share + height)
    }

    /// Its velocity over the ground, in world axes. The times are as for [`place`](Self::place).
    pub fn travel(&self, along: f32, time: f32) -> Vec3 {
        let [early, late] = GLANCE.map(|by| {
            let warps = self.warped(Lane::min(along, along + by), Lane::max(along, along + by));
            self.place(if warps { along } else { along + by }, time)
        });
        (late - early) * (1.0 / (GLANCE[1] - GLANCE[0]))
    }

    /// The axes of the ground beneath it.
    pub fn ground(&self, time: f32) -> Quat {
        let (_, from, to) = self.leg(time);
        let share = self.progress(time).map_or(0.0, |(t, ..)| smoothstep(t));
        let deck = from.ground(time).rotation.slerp(to.ground(time).rotation, share);
        let tip =
            |center: Vec3| Quat::from_rotation_arc(deck.up(), self.feet(time) - center) * deck;
        self.planet.map_or(deck, tip)
    }

    /// The index of the next stop, and the stops on each side, which are the same past the ends.
    fn leg(&self, time: f32) -> (usize, &Stop, &Stop) {
        let next = self.stops.partition_point(|stop| stop.time <= time);
        let from = self.stops.get(next.saturating_sub(1)).unwrap_or(&self.first);
        (next, from, self.stops.get(next).unwrap_or(from))
    }

    /// Under way, the shares of the leg that are gone and left, and its seconds.
    fn progress(&self, time: f32) -> Option<(f32, f32, f32)> {
        let (_, from, to) = self.leg(time);
        let span = to.time - from.time;
        (!to.warp && span > 0.0).then(|| ((time - from.time) / span, (to.time - time) / span, span))
    }

    /// The velocity at a stop, over its own ground. It runs on into a jump.
    fn velocity(&self, index: usize) -> Vec3 {
        self.slope(index, |stop, here| match stop.id() == here.id() {
            true => stop.position,
            false => here.ground(stop.time).to_local(stop.ground(stop.time) * stop.position),
        })
    }

    /// How fast a `value` of the stops changes at one, which it is also given. It rests at each end.
    fn slope(&self, index: usize, value: impl Fn(&Stop, &Stop) -> Vec3) -> Vec3 {
        let around = self.stops.get(index.wrapping_sub(1)..index + 2).and_then(<[_]>::first_chunk);
        let Some(stops @ [_, here, after]) = around else { return Vec3::ZERO };
        if here.warp || after.warp {
            return Vec3::ZERO;
        }
        let values = stops.each_ref().map(|stop| (stop.time, value(stop, here)));
        let slope = |axis: Vec3| smooth_slope(values.map(|(time, value)| (time, value.dot(axis))));
        vec3(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z))
    }
}

/// An actor that waits faces as it last travelled, or else as it first will.
fn note_facings(stops: &mut [Stop]) {
    let legs = || stops.iter().zip(stops.iter().skip(1));
    let mut moment = legs().find(|(from, to)| to.is_reached_from(from)).map(|(from, _)| from.time);
    let arrivals: Vec<bool> = legs().map(|(from, to)| to.is_reached_from(from)).collect();
    for (stop, arrives) in stops.iter_mut().zip([false].into_iter().chain(arrivals)) {
        moment = if arrives { Some(stop.time) } else { moment };
        stop.faces_as_at = moment;
    }
}
