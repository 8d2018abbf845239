//! The cameras of a file, and the zones and blend rules that name them.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::context::Context;
use super::error::Parsed;
use super::node::Node;
use super::post::{self, Post};
use super::rigs::{self, AnyRig};
use super::setting::Config;
use super::shapes::solid;
use super::values::direction;
use super::{effects, fields};
use crate::batch::CameraId;
use crate::blend::Blend;
use crate::director::Settings;
use crate::effect::Effects;
use crate::select::{MAX_ZONE_CAMERAS, Solid, Weight, Zone};

const MAX_CAMERAS: usize = 256;
const MAX_ZONES: usize = 1024;
const MAX_BLENDS: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Camera {
    pub name: String,
    pub rig: Arc<dyn AnyRig>,
    pub settings: Settings,
    pub allow: Option<Vec<String>>,
    pub ignore: Vec<String>,
    pub start: bool,
    pub shows_hero: bool,
    pub effects: Option<Box<Effects>>,
    pub post: Post,
}

#[derive(Clone, Debug)]
pub(super) struct NamedZone {
    pub name: String,
    pub solid: Solid,
    pub margin: f32,
    pub cameras: Vec<(String, Weight)>,
}

/// The blend from one camera to another.
pub(super) type Blends = BTreeMap<(String, String), Blend>;

/// The camera that `node` names.
pub(super) fn camera_name(node: &Node<'_>, cameras: &[&str]) -> Parsed<String> {
    node.lookup("camera", cameras.iter().copied())?;
    node.text().map(String::from)
}

/// The cameras that `node` names.
pub(super) fn camera_names(node: &Node<'_>, cameras: &[&str]) -> Parsed<Vec<String>> {
    node.one_or_more(MAX_CAMERAS)?.iter().map(|item| camera_name(item, cameras)).collect()
}

pub(super) fn cameras(context: &mut Context<'_>, table: &Node<'_>) -> Parsed<Vec<Camera>> {
    let entries = table.named(MAX_CAMERAS)?;
    let names: Vec<&str> = entries.iter().map(|(name, _)| *name).collect();
    let own = ["rig", "animate", "allow", "ignore", "start", "shows_hero", "effects", "post"];
    let others: Vec<&str> = own.into_iter().chain(Settings::keys()).collect();
    let mut cameras: Vec<Camera> = Vec::new();
    for (name, node) in &entries {
        let [_, _, allow, ignore, start, shows_hero, own_effects, own_post] =
            own.map(|key| node.child(key));
        let rig = rigs::read(context, node, &others)?;
        let settings: Settings = fields::fill(context, node)?;
        settings.checked().map_err(|error| node.refuse(error))?;
        let may_weigh = settings.overlay || !rig.weighs_itself();
        node.child("rail_weight")
            .require(may_weigh, "`full`, unless the camera is an `overlay`")?;
        cameras.push(Camera {
            name: String::from(*name),
            settings,
            post: post::read(&own_post, cameras.iter().map(|camera| &camera.post))?,
            allow: allow.given().map(|allow| camera_names(allow, &names)).transpose()?,
            ignore: camera_names(&ignore, &names)?,
            start: start.or(false)?,
            shows_hero: shows_hero.or(rig.follows_hero())?,
            effects: own_effects
                .given()
                .map(|it| effects::read(context, it).map(Box::new))
                .transpose()?,
            rig,
        });
    }
    Ok(cameras)
}

pub(super) fn zones(table: &Node<'_>, cameras: &[&str]) -> Parsed<Vec<NamedZone>> {
    let zone = |(name, node): &(&str, Node<'_>)| {
        let [cuboid, sphere, prism, margin, list] =
            node.keys(["box", "sphere", "prism", "margin", "cameras"])?;
        let (solid, margin) =
            (solid(node, [&cuboid, &sphere, &prism])?, margin.length(Some(0.25))?);
        let items = list.one_or_more(MAX_ZONE_CAMERAS)?;
        let cameras: Vec<_> =
            items.iter().map(|item| weighted(item, cameras)).collect::<Parsed<_>>()?;
        let weights: Vec<_> = cameras.iter().map(|it| (CameraId::from_bits(0), it.1)).collect();
        Zone::new(solid.shape().with_margin(margin), &weights).map_err(|error| {
            match error.field() {
                "weight" => list.error(format_args!("a weight must be {}", error.requirement())),
                _ => node.refuse(error),
            }
        })?;
        Ok(NamedZone { name: String::from(*name), solid, margin, cameras })
    };
    table.named(MAX_ZONES)?.iter().map(zone).collect()
}

fn weighted(node: &Node<'_>, cameras: &[&str]) -> Parsed<(String, Weight)> {
    if !node.is_table() {
        return Ok((camera_name(node, cameras)?, Weight::Alone));
    }
    let [name, fixed, along, inward] = node.keys(["name", "weight", "along", "inward"])?;
    let weight = match Node::choice([&fixed, &along, &inward])? {
        None => Weight::Alone,
        Some(0) => Weight::Fixed(fixed.within(None, 0.0, 1.0)?),
        Some(1) => Weight::Along(direction(&along)?),
        Some(_) => Weight::Inward(inward.length(None)?),
    };
    Ok((camera_name(&name, cameras)?, weight))
}

pub(super) fn blends(list: &Node<'_>, cameras: &[&str]) -> Parsed<Blends> {
    let mut blends = Blends::new();
    for node in list.one_or_more(MAX_BLENDS)? {
        let [from, to, blend, both_ways] = node.keys(["from", "to", "blend", "both_ways"])?;
        let (from, to) = (camera_name(&from, cameras)?, camera_name(&to, cameras)?);
        let back = both_ways.or(false)?.then(|| (to.clone(), from.clone()));
        for (from, to) in [(from, to)].into_iter().chain(back) {
            if blends.insert((from.clone(), to.clone()), blend.get()?).is_some() {
                return Err(node.error(format_args!("`{from}` to `{to}` has a blend already")));
            }
        }
    }
    Ok(blends)
}
