//! The figures of a preview, and the paths that they walk.

use alloc::string::String;
use alloc::vec::Vec;

use super::{color, moment};
use crate::math::{Interval, Vec3, smoothstep, vec3};
use crate::scene::error::Parsed;
use crate::scene::node::Node;
use crate::scene::tracks::smooth_slope;
use crate::targets::{Creature, Sphere};

const MAX_ACTORS: usize = 64;
const MAX_STOPS: usize = 4096;

/// A figure that walks a path in the preview.
#[derive(Clone, Debug)]
pub struct Actor {
    name: String,
    height: f32,
    color: Option<[u8; 3]>,
    weight: f32,
    priority: u32,
    present: Interval,
    /// When cameras are told of it.
    framed: Option<Interval>,
    path: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stop {
    time: f32,
    position: Vec3,
    /// The way here is through the air, this far above the straight line at its middle.
    jump: Option<f32>,
    /// There is no way here: the actor waits at the last stop, and then appears.
    warp: bool,
}

impl Actor {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its height, in metres.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Its red, green and blue, if the scene gives them.
    pub fn color(&self) -> Option<[u8; 3]> {
        self.color
    }

    /// Whether it is in the scene at `time` seconds.
    pub fn is_present(&self, time: f32) -> bool {
        self.present.clamp(time) == time
    }

    /// Where its feet are at `time` seconds.
    pub fn feet(&self, time: f32) -> Vec3 {
        let (next, from, to) = self.leg(time);
        if to.warp || to.time <= from.time {
            return from.position;
        }
        let span = to.time - from.time;
        let (t, rest) = ((time - from.time) / span, (to.time - time) / span);
        if let Some(height) = to.jump {
            return from.position.lerp(to.position, t) + Vec3::Y * (height * 4.0 * t * rest);
        }
        let slopes = self.velocity(next - 1) * rest - self.velocity(next) * t;
        from.position.lerp(to.position, smoothstep(t)) + slopes * (span * t * rest)
    }

    /// The point that cameras look at: 1.5 m up a figure of 1.8 m.
    pub(in crate::scene) fn focus(&self, time: f32) -> Vec3 {
        self.feet(time) + Vec3::Y * (self.height / 1.2)
    }

    pub(in crate::scene) fn sphere(&self, time: f32) -> Sphere {
        Sphere::new(self.feet(time) + Vec3::Y * (self.height * 0.5), self.height * 0.5)
    }

    pub(in crate::scene) fn creature(&self, id: usize, time: f32) -> Option<Creature> {
        self.framed.filter(|framed| framed.clamp(time) == time && self.is_present(time))?;
        Some(
            Creature::new(id as u32, self.sphere(time)).weight(self.weight).priority(self.priority),
        )
    }

    /// In the air, whether it is on the way up.
    pub(in crate::scene) fn rising(&self, time: f32) -> Option<bool> {
        let (_, from, to) = self.leg(time);
        let height = to.jump.filter(|_| to.time > from.time)?;
        let t = (time - from.time) / (to.time - from.time);
        Some(to.position.y - from.position.y + height * 4.0 * (1.0 - 2.0 * t) > 0.0)
    }

    /// Whether it warped after `before` and by `time`.
    pub(in crate::scene) fn warped(&self, before: f32, time: f32) -> bool {
        let passed = self.path.get(self.leg(before).0..self.leg(time).0);
        passed.unwrap_or_default().iter().any(|stop| stop.warp)
    }

    pub(super) fn last_time(&self) -> f32 {
        self.path.last().map_or(0.0, |stop| stop.time)
    }

    /// The index of the next stop, and the stops on each side, which are the same past the ends.
    fn leg(&self, time: f32) -> (usize, Stop, Stop) {
        let next = self.path.partition_point(|stop| stop.time <= time);
        let from = self.path.get(next.saturating_sub(1)).copied().unwrap_or_default();
        (next, from, self.path.get(next).copied().unwrap_or(from))
    }

    /// The velocity on the ground at a stop. It runs on into a jump, and rests at any other end.
    fn velocity(&self, index: usize) -> Vec3 {
        let around = self.path.get(index.wrapping_sub(1)..index + 2).and_then(<[_]>::first_chunk);
        let Some(stops @ [_, here, after]) = around else { return Vec3::ZERO };
        if here.warp || after.warp {
            return Vec3::ZERO;
        }
        let slope =
            |axis: Vec3| smooth_slope(stops.map(|stop| (stop.time, stop.position.dot(axis))));
        vec3(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z))
    }
}

/// The actors, with the hero first. A scene with none gets a hero who stands at the origin.
pub(super) fn read(table: &Node<'_>, hero: &Node<'_>) -> Parsed<Vec<Actor>> {
    let mut entries = table.named(MAX_ACTORS)?;
    hero.given().map(|hero| hero.lookup("actor", entries.iter().map(|it| it.0))).transpose()?;
    let hero = hero.text().unwrap_or("hero");
    entries.sort_by_key(|(name, _)| *name != hero);
    if entries.is_empty() {
        entries.push(("hero", table.child("hero")));
    }
    entries.iter().map(|(name, node)| actor(name, node)).collect()
}

fn actor(name: &str, node: &Node<'_>) -> Parsed<Actor> {
    let [position, path, height, paint, weight, priority, present, framed] = node
        .keys(["position", "path", "height", "color", "weight", "priority", "present", "framed"])?;
    let mut stops = Vec::<Stop>::new();
    Node::choice([&position, &path])?;
    for item in path.items(MAX_STOPS)? {
        let [time, position, jump, warp] = item.keys(["time", "position", "jump", "warp"])?;
        Node::choice([&jump, &warp])?;
        let last = stops.last();
        let stop = Stop {
            time: moment(&time, None)?,
            position: last.map_or_else(|| position.get(), |last| position.or(last.position))?,
            jump: jump.given().map(|jump| jump.length_within(None, 0.0, 1000.0)).transpose()?,
            warp: warp.or(false)?,
        };
        let later = last.is_none_or(|last| stop.time - last.time >= 5e-4);
        time.require(later, "later than the time before it")?;
        stops.push(stop);
    }
    if stops.is_empty() {
        stops.push(Stop { position: position.or(Vec3::ZERO)?, ..Stop::default() });
    }
    let always = Interval::new(0.0, f32::MAX);
    let rank: u32 = priority.or(0)?;
    priority.require(rank <= 1_000_000, "at most 1,000,000")?;
    Ok(Actor {
        name: name.into(),
        height: height.length_within(Some(1.8), 0.01, 1000.0)?,
        color: color(&paint)?,
        weight: weight.within(Some(1.0), 0.0, 1e6)?,
        priority: rank,
        present: present.or(always)?,
        framed: if framed.is_list() { framed.get()? } else { framed.or(true)?.then_some(always) },
        path: stops,
    })
}
