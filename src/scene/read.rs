//! A whole file, from the top.

use alloc::string::String;
use alloc::vec::Vec;

use super::context::Context;
use super::error::Parsed;
use super::files::Files;
use super::lens::Optics;
use super::node::Node;
use super::script::Script;
use super::tracks::Tracks;
use super::{
    Scene, VERSION, axes, cameras, effects, fields, groups, headset, rails, split_screen, text,
};
use crate::effect::{Impulse, Shake};
use crate::math::Vec3;
use crate::rig::Camera;

const MAX_IMPULSES: usize = 256;

/// The flags of [`PlayerState`](crate::select::PlayerState), by bit.
const STATES: [&str; 10] = [
    "on_ground",
    "in_combat",
    "climbing",
    "flying",
    "swimming",
    "jumping",
    "falling",
    "on_rope",
    "wall_hang",
    "wall_press",
];

pub(super) fn scene(bytes: &[u8], files: Files<'_>) -> Parsed<Scene> {
    let text = text::decode(bytes)?;
    let document = text::parse(&text)?;
    let root = Node::root(&text, &document);
    // First of all, since a later version has keys that this one does not know.
    let version = root.child("version");
    let readable = version.get::<f32>().is_ok_and(|version| version == VERSION as f32);
    version.require(
        readable,
        format_args!("the number {VERSION}, the version that this library reads"),
    )?;

    let root = root.in_axes(axes::read(&root)?);
    #[rustfmt::skip]
    let [
        _, _, _, name, states, director, lens, rails, tracks, cameras, zones, blends, effects,
        impulses, headset, groups, split_screen, script @ ..
    ] = root.keys([
        "version", "axes", "units_per_metre", "name", "states", "director", "lens", "rails",
        "tracks", "cameras", "zones", "blends", "effects", "impulses", "headset", "groups",
        "split_screen", "preview", "actors", "events",
    ])?;
    let mut context = Context {
        states: read_states(&states)?,
        optics: Optics::DEFAULT.read(&lens)?,
        rails: rails::read(&rails)?,
        tracks: Tracks::read(&tracks)?,
        files,
    };
    let cameras = cameras::cameras(&mut context, &cameras)?;
    let names: Vec<&str> = cameras.iter().map(|camera| camera.name.as_str()).collect();
    let [nodes, reload_time] = director.keys(["nodes", "reload_time"])?;
    let node_count: u32 = nodes.or(8)?;
    nodes.require((2..=256).contains(&node_count), "from 2 to 256")?;
    let impulses = read_impulses(&mut context, &impulses)?;
    let mut effects = effects::read(&mut context, &effects)?;
    if !impulses.is_empty() && effects.shake.is_none() {
        // Without a shake, nothing would feel the impulses.
        effects.shake = Camera::new(&Shake::default().rotation(Vec3::ZERO)).ok();
    }
    let players = script[0].child("players");
    let shares_a_headset = headset.given().is_some() && players.given().is_some();
    players.require(!shares_a_headset, "left out of a scene with a `headset`")?;
    Ok(Scene {
        name: name.given().map(Node::name).transpose()?.map(String::from),
        nodes: node_count as usize,
        reload_time: reload_time.given().map(|it| it.within(None, 0.0, 3600.0)).transpose()?,
        zones: cameras::zones(&zones, &names)?,
        groups: groups::read(&mut context, &groups, &cameras)?,
        blends: cameras::blends(&blends, &names)?,
        effects,
        headset: headset.given().map(|node| headset::read(&mut context, node)).transpose()?,
        split_screen: split_screen::read(&split_screen)?,
        aspect: context.optics.lens().aspect(),
        script: Script::read(&context, &script, &names, &impulses)?,
        impulses,
        cameras,
        states: context.states,
        rails: context.rails,
        tracks: context.tracks.all,
        files: context.files.opened,
    })
}

fn read_states(list: &Node<'_>) -> Parsed<Vec<String>> {
    if list.given().is_none() {
        return Ok(STATES.map(String::from).into());
    }
    let mut states = Vec::new();
    for item in list.items(32)? {
        let name = String::from(item.name()?);
        item.require(!states.contains(&name), format_args!("a list with `{name}` only once"))?;
        states.push(name);
    }
    Ok(states)
}

fn read_impulses(context: &mut Context<'_>, table: &Node<'_>) -> Parsed<Vec<(String, Impulse)>> {
    let mut impulses = Vec::new();
    for (name, node) in table.named(MAX_IMPULSES)? {
        let impulse: Impulse = fields::read(context, &node, &[])?;
        impulse.jolt().map_err(|error| node.refuse(error))?;
        impulses.push((name.into(), impulse));
    }
    Ok(impulses)
}
