//! The figures, vehicles and platforms of a preview.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::color;
use super::path::{Facing, Path, Platform};
use super::scenery::{Form, Prop};
use crate::math::{Interval, Quat, Vec3, vec3};
use crate::rig::Reference;
use crate::scene::error::Parsed;
use crate::scene::node::Node;
use crate::scene::values::numbers;
use crate::targets::{Creature, Slack, Sphere};
use crate::view::Pose;

const MAX_ACTORS: usize = 64;

/// A figure, a vehicle or a platform that goes along a path in the preview.
#[derive(Clone, Debug)]
pub struct Actor {
    name: String,
    height: f32,
    color: Option<[u8; 3]>,
    weight: f32,
    priority: u32,
    slack: Option<Interval>,
    present: Interval,
    /// When cameras are told of it.
    framed: Option<Interval>,
    form: Option<Form>,
    /// Whether another actor stands on it.
    is_platform: bool,
    path: Arc<Path>,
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
        self.path.feet(time)
    }

    /// Where its feet are at `time` seconds, and how it is turned. It faces along its -Z.
    pub fn pose(&self, time: f32) -> Pose {
        self.path.pose(time)
    }

    /// Its velocity over the ground that it is on at `time` seconds, in world axes.
    pub fn velocity(&self, time: f32) -> Vec3 {
        self.path.travel(time, time)
    }

    /// Its shape, which stands on its feet, unless it is a figure.
    pub fn form(&self) -> Option<Form> {
        self.form
    }

    /// The frame of reference that a game would give at `time` seconds, if it ever leaves the flat.
    pub fn reference(&self, time: f32) -> Option<Reference> {
        self.path.reference(time)
    }

    /// Where the first platform that it stands on is.
    pub(in crate::scene) fn platform(&self, time: f32) -> Pose {
        self.path.first_platform().map_or(Pose::IDENTITY, |path| path.pose(time))
    }

    /// What a camera collides with, if it is a platform.
    pub(in crate::scene) fn solid(&self, time: f32) -> Option<Prop> {
        let form = self.form.filter(|_| self.is_platform && self.is_present(time))?;
        let base = self.pose(time);
        let pose = Pose::new(base * (Vec3::Y * (self.height * 0.5)), base.rotation);
        Some(Prop { name: String::new(), form, pose, color: None, solid: true })
    }

    /// The point that cameras look at: 1.5 m up a figure of 1.8 m.
    pub(in crate::scene) fn focus(&self, time: f32) -> Vec3 {
        self.feet(time) + self.path.up(time) * (self.height / 1.2)
    }

    pub(in crate::scene) fn sphere(&self, time: f32) -> Sphere {
        Sphere::new(self.feet(time) + self.path.up(time) * (self.height * 0.5), self.height * 0.5)
    }

    pub(in crate::scene) fn creature(&self, id: usize, time: f32) -> Option<Creature> {
        self.framed.filter(|framed| framed.clamp(time) == time && self.is_present(time))?;
        Some(
            Creature::new(id as u32, self.sphere(time)).weight(self.weight).priority(self.priority),
        )
    }

    /// Its own damping spheres, if it has any.
    pub(in crate::scene) fn slack(&self, id: u32) -> Option<Slack> {
        self.slack.map(|radii| Slack::new(id, radii.min, radii.max))
    }

    /// A synch joint at its feet, turned by `yaw` on the ground beneath it.
    pub(in crate::scene) fn synch(&self, yaw: f32, time: f32) -> Pose {
        Pose::new(self.feet(time), self.path.ground(time) * Quat::from_axis_angle(Vec3::Y, yaw))
    }

    /// In the air, whether it is on the way up.
    pub(in crate::scene) fn rising(&self, time: f32) -> Option<bool> {
        self.path.rising(time)
    }

    /// Whether it warped after `before` and by `time`.
    pub(in crate::scene) fn warped(&self, before: f32, time: f32) -> bool {
        self.path.warped(before, time)
    }

    pub(super) fn last_time(&self) -> f32 {
        self.path.last_time()
    }
}

/// The actors, with the hero first and the platforms last. A scene with none gets a hero who stands at the origin.
pub(super) fn read(table: &Node<'_>, hero: &Node<'_>) -> Parsed<Vec<Actor>> {
    let mut entries = table.named(MAX_ACTORS)?;
    hero.given().map(|hero| hero.lookup("actor", entries.iter().map(|it| it.0))).transpose()?;
    let hero = hero.text().unwrap_or("hero");
    let mut ridden = Vec::new();
    for (_, node) in &entries {
        let stops = node.child("path").items(usize::MAX).unwrap_or_default();
        ridden.extend(stops.iter().chain([node]).filter_map(|it| it.child("on").text().ok()));
    }
    entries.sort_by_key(|(name, _)| (*name != hero, ridden.contains(name)));
    if entries.is_empty() {
        entries.push(("hero", table.child("hero")));
    }

    let stacked =
        |on: &Node<'_>| Err(on.error("cannot be given for an actor that others stand on"));
    let platforms = entries.iter().map(|(name, node)| {
        ridden.contains(name).then(|| actor(name, node, true, &stacked)).transpose()
    });
    let platforms = platforms.collect::<Parsed<Vec<_>>>()?;
    let platform = |on: &Node<'_>| {
        let index = on.lookup("actor", entries.iter().map(|it| it.0))?;
        let found = platforms.get(index).and_then(Option::as_ref);
        let path = found.ok_or_else(|| on.expected("an actor's name"))?.path.clone();
        Ok(Platform { id: index as u32, path })
    };
    let read = |((name, node), known): (&(&str, Node<'_>), &Option<Actor>)| {
        known.clone().map_or_else(|| actor(name, node, false, &platform), Ok)
    };
    entries.iter().zip(&platforms).map(read).collect()
}

fn radii(node: &Node<'_>) -> Parsed<Interval> {
    let Interval { min, max } = node.get()?;
    let radii = Interval::new(node.axes.length(min), node.axes.length(max));
    node.require(radii.min >= 0.0 && radii.max <= 1e6, "from 0 to 1e6 m").map(|()| radii)
}

fn actor(
    name: &str,
    node: &Node<'_>,
    is_platform: bool,
    platform: &dyn Fn(&Node<'_>) -> Parsed<Platform>,
) -> Parsed<Actor> {
    const GOES: [&str; 7] = ["position", "path", "rotation", "on", "faces", "spin", "planet"];
    const IS: [&str; 9] =
        ["height", "color", "weight", "priority", "present", "framed", "size", "radius", "slack"];
    node.allow_only(&[&GOES[..], &IS].concat())?;
    let [height, paint, weight, priority, present, framed, size, radius, slack] =
        IS.map(|it| node.child(it));
    let facing = if is_platform { Facing::Fixed } else { Facing::Ahead };
    let path = Path::read(GOES.map(|key| node.child(key)).each_ref(), facing, platform)?;
    let height = height.length_within(Some(1.8), 0.01, 1000.0)?;
    let form = match Node::choice([&size, &radius])? {
        None => None,
        Some(0) => {
            let sides: [f32; 2] = numbers(&size, "two numbers, as in [width, length]")?;
            let [width, length] = sides.map(|side| size.axes.length(side));
            size.require(width > 0.0 && length > 0.0, "above 0 on both sides")?;
            Some(Form::Box { size: vec3(width, height, length) })
        }
        Some(_) => Some(Form::Cylinder { radius: radius.length_within(None, 0.001, 1e6)?, height }),
    };
    let always = Interval::new(0.0, f32::MAX);
    let rank: u32 = priority.or(0)?;
    priority.require(rank <= 1_000_000, "at most 1,000,000")?;
    Ok(Actor {
        name: name.into(),
        height,
        color: color(&paint)?,
        weight: weight.within(Some(1.0), 0.0, 1e6)?,
        priority: rank,
        slack: slack.given().map(radii).transpose()?,
        present: present.or(always)?,
        framed: if framed.is_list() {
            framed.get()?
        } else {
            framed.or(!is_platform)?.then_some(always)
        },
        form,
        is_platform,
        path: Arc::new(path),
    })
}
