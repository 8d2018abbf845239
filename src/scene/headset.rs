//! The headset of a file.

use alloc::vec::Vec;

use super::context::Context;
use super::error::Parsed;
use super::fields;
use super::node::{Node, Value};
use super::values::{numbers, pose, radians};
use crate::math::Vec2;
use crate::vr::{Display, Eye, MultiView, Player, Screen};

pub(super) fn read(context: &mut Context<'_>, table: &Node<'_>) -> Parsed<(Display, Player)> {
    let own = ["views", "eyes", "screen"];
    let player: Player = fields::read(context, table, &own)?;
    let [views, eyes, screen] = own.map(|key| table.child(key));
    screen.only_with(&eyes)?;
    let display = match (Node::choice([&views, &eyes])?, screen.get()?) {
        (Some(1), Some(screen)) => {
            let position = |eye: &Node<'_>| eye.keys(["position"]).and_then(|[at]| at.get());
            let eyes = eyes.items(crate::vr::MAX_VIEWS)?;
            Display::Screen { screen, eyes: eyes.iter().map(position).collect::<Parsed<_>>()? }
        }
        (Some(1), None) => Display::Headset { eyes: eyes.get::<Vec<Eye>>()? },
        _ => Display::Runtime { views: views.or(2_u32)? as usize },
    };
    MultiView::new(&display, &player).map_err(|error| table.refuse(error))?;
    Ok((display, player))
}

impl Value for Eye {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let [position, rotation, edges] = node.keys(["position", "rotation", "edges"])?;
        let form = "degrees, as in [left, right, up, down]";
        let degrees =
            edges.given().map_or(Ok([-45.0, 45.0, 45.0, -45.0]), |it| numbers(it, form))?;
        let (position, rotation) = pose(&position, &rotation)?.into();
        Ok(Self::from_openxr(rotation, position, degrees.map(radians)))
    }
}

impl Value for Screen {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let [position, rotation, size] = node.keys(["position", "rotation", "size"])?;
        let size = size.get::<Vec2>()?.map(|side| node.axes.length(side));
        Ok(Self { pose: pose(&position, &rotation)?, size })
    }
}
