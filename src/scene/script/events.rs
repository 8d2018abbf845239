//! What the game would do, at given times.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Actor, moment};
use crate::effect::Impulse;
use crate::math::{Vec2, Vec3};
use crate::scene::cameras::{camera_name, camera_names};
use crate::scene::context::Context;
use crate::scene::error::Parsed;
use crate::scene::node::Node;
use crate::scene::values::radians;
use crate::select::PlayerState;
use crate::view::Pose;

const MAX_EVENTS: usize = 4096;

#[derive(Clone, Debug)]
pub(in crate::scene) struct Event {
    pub time: f32,
    pub action: Action,
}

/// Actors are given by index.
#[derive(Clone, Debug)]
pub(in crate::scene) enum Action {
    Stop(Vec<String>),
    Start(Vec<String>),
    Restart(Vec<String>),
    State(PlayerState),
    LockOn(usize),
    Stick(Vec2),
    Zoom(f32),
    LookBack(bool),
    External(Pose),
    Impulse(Impulse),
    Combat { camera: String, duration: f32, actor: usize, yaw: f32, width: f32 },
    Settle,
}

impl Event {
    pub(super) fn end(&self) -> f32 {
        match self.action {
            Action::Combat { duration, .. } => self.time + duration,
            _ => self.time,
        }
    }
}

pub(super) struct Names<'a, 'f> {
    pub context: &'a Context<'f>,
    pub cameras: &'a [&'a str],
    pub actors: &'a [Actor],
    pub impulses: &'a [(String, Impulse)],
}

type Reader = fn(&Node<'_>, &Names<'_, '_>, f32) -> Parsed<Option<Action>>;

/// The keys of one event take effect in this order.
const ACTIONS: [(&str, Reader); 12] = [
    ("stop", |node, names, _| camera_names(node, names.cameras).map(Action::Stop).map(Some)),
    ("start", |node, names, _| camera_names(node, names.cameras).map(Action::Start).map(Some)),
    ("restart", |node, names, _| camera_names(node, names.cameras).map(Action::Restart).map(Some)),
    ("state", |node, names, _| names.context.state(node).map(Action::State).map(Some)),
    ("lock_on", |node, names, _| names.actor(node).map(Action::LockOn).map(Some)),
    ("stick", |node, _, _| node.get().map(Action::Stick).map(Some)),
    ("zoom", |node, _, _| node.length(None).map(Action::Zoom).map(Some)),
    ("look_back", |node, _, _| node.get().map(Action::LookBack).map(Some)),
    ("external", |node, _, _| node.get().map(Action::External).map(Some)),
    ("impulse", |node, names, time| names.impulse(node, time).map(Action::Impulse).map(Some)),
    ("combat", |node, names, _| names.combat(node).map(Some)),
    ("settle", |node, _, _| node.get().map(|settle: bool| settle.then_some(Action::Settle))),
];

pub(super) fn read(list: &Node<'_>, names: &Names<'_, '_>) -> Parsed<Vec<Event>> {
    let keys: Vec<&str> = ["time"].into_iter().chain(ACTIONS.map(|(key, _)| key)).collect();
    let mut events = Vec::new();
    for node in list.one_or_more(MAX_EVENTS)? {
        node.allow_only(&keys)?;
        let time = moment(&node.child("time"), None)?;
        for (key, read) in ACTIONS {
            let action = node.child(key).given().map_or(Ok(None), |it| read(it, names, time))?;
            events.extend(action.map(|action| Event { time, action }));
        }
    }
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(events)
}

impl Names<'_, '_> {
    fn actor(&self, node: &Node<'_>) -> Parsed<usize> {
        node.lookup("actor", self.actors.iter().map(Actor::name))
    }

    fn impulse(&self, node: &Node<'_>, time: f32) -> Parsed<Impulse> {
        let named = |name: &Node<'_>| {
            let index = name.lookup("impulse", self.impulses.iter().map(|it| it.0.as_str()))?;
            Ok(self.impulses.get(index).map(|it| it.1).unwrap_or_default())
        };
        if !node.is_table() {
            return named(node);
        }
        let [name, actor] = node.keys(["name", "actor"])?;
        let actor = self.actors.get(self.actor(&actor)?);
        Ok(named(&name)?.position(actor.map_or(Vec3::ZERO, |actor| actor.feet(time))))
    }

    fn combat(&self, node: &Node<'_>) -> Parsed<Action> {
        let [camera, duration, actor, yaw, width] =
            node.keys(["camera", "duration", "actor", "yaw", "width"])?;
        Ok(Action::Combat {
            camera: camera_name(&camera, self.cameras)?,
            duration: moment(&duration, None)?,
            actor: actor.given().map_or(Ok(0), |actor| self.actor(actor))?,
            yaw: radians(yaw.or(0.0)?),
            width: width.length_within(Some(6.0), 0.0, 1e6)?,
        })
    }
}
