//! What a file holds only for its preview: actors, events and scenery.

mod actors;
mod events;
mod path;
mod scenery;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use actors::Actor;
pub(super) use events::{Action, Event};
pub use scenery::{Form, Prop};

use super::context::Context;
use super::error::Parsed;
use super::node::Node;
use super::tracks::{Holds, Tracks};
use crate::effect::Impulse;
use crate::keys::Track;
use crate::lane::Lane;
use crate::view::Viewport;

/// The longest preview, in seconds.
const MAX_DURATION: f32 = 600.0;

#[derive(Clone, Debug)]
pub(super) struct Script {
    /// In seconds.
    pub duration: f32,
    /// Frames a second.
    pub rate: f32,
    /// The hero is the first.
    pub actors: Vec<Actor>,
    /// The actors who each have a view of a split screen, from the hero on. It is never empty.
    pub players: Vec<usize>,
    /// In order of time.
    pub events: Vec<Event>,
    pub scenery: Vec<Prop>,
    /// The position and the rotation of the player's head.
    pub head: [Option<Arc<Track<Vec<f32>>>>; 2],
}

impl Script {
    pub fn read(
        context: &Context<'_>,
        [preview, actors, events]: &[Node<'_>; 3],
        cameras: &[&str],
        impulses: &[(String, Impulse)],
    ) -> Parsed<Self> {
        let [duration, rate, hero, head, scenery, players] =
            preview.keys(["duration", "rate", "hero", "head", "scenery", "players"])?;
        Node::choice([&hero, &players])?;
        let named = players.one_or_more(Viewport::MAX_PLAYERS)?;
        let actors = actors::read(actors, named.first().unwrap_or(&hero))?;
        let mut players = Vec::from([0]);
        for item in named.iter().skip(1) {
            let actor = item.lookup("actor", actors.iter().map(Actor::name))?;
            item.require(!players.contains(&actor), "a list of different actors")?;
            players.push(actor);
        }
        let events =
            events::read(events, &events::Names { context, cameras, actors: &actors, impulses })?;
        let last = actors.iter().map(Actor::last_time).chain(events.iter().map(Event::end));
        let natural = Lane::min(last.fold(0.0, Lane::max) + 1.0, MAX_DURATION);

        // A game has no use for these tracks, so they stay out of its director.
        let mut tracks: Tracks = context.tracks.clone();
        let mut track = |node: &Node<'_>, holds: Holds| {
            let index = tracks.index(node, holds)?;
            Ok(index.and_then(|index| tracks.all.get(index as usize)).map(|it| it.track.clone()))
        };
        let [position, rotation] = head.keys(["position", "rotation"])?;
        Ok(Self {
            duration: duration.within(Some(natural), 0.0, MAX_DURATION)?,
            rate: rate.within(Some(60.0), 24.0, 240.0)?,
            head: [track(&position, Holds::Points)?, track(&rotation, Holds::Rotations)?],
            scenery: scenery::read(&scenery)?,
            actors,
            players,
            events,
        })
    }
}

/// A moment of the preview, in seconds.
fn moment(node: &Node<'_>, default: Option<f32>) -> Parsed<f32> {
    node.within(default, 0.0, MAX_DURATION)
}

fn color(node: &Node<'_>) -> Parsed<Option<[u8; 3]>> {
    let Some(node) = node.given() else { return Ok(None) };
    let digits = node.text()?.strip_prefix('#');
    let digits =
        digits.filter(|it| it.len() == 6 && it.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let color = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, color @ ..] = color.ok_or_else(|| node.expected("like \"#c0a060\""))?.to_be_bytes();
    Ok(Some(color))
}
