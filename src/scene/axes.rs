//! The axes and the unit that a file is written in.

use super::error::Parsed;
use super::node::Node;
use crate::view::{Axes, Axis};

const ENGINES: [(&str, Axes); 6] = [
    ("native", Axes::NATIVE),
    ("godot", Axes::GODOT),
    ("bevy", Axes::BEVY),
    ("unity", Axes::UNITY),
    ("unreal", Axes::UNREAL),
    ("blender", Axes::BLENDER),
];

const DIRECTIONS: [(&str, Axis); 9] = [
    ("x", Axis::X),
    ("y", Axis::Y),
    ("z", Axis::Z),
    ("-x", Axis::NegX),
    ("-y", Axis::NegY),
    ("-z", Axis::NegZ),
    ("+x", Axis::X),
    ("+y", Axis::Y),
    ("+z", Axis::Z),
];

/// From the top level's keys `axes` and `units_per_metre`.
pub(super) fn read(root: &Node<'_>) -> Parsed<Axes> {
    let (node, unit) = (root.child("axes"), root.child("units_per_metre"));
    let axes = if node.is_table() {
        let [right, up, forward] =
            node.keys(["right", "up", "forward"])?.map(|it| it.word(&DIRECTIONS));
        Axes::new(right?, up?, forward?, 1.0).map_err(|error| node.refuse(error))?
    } else {
        node.given().map_or(Ok(Axes::NATIVE), |name| name.word(&ENGINES))?
    };
    Ok(axes.with_unit(unit.within(Some(axes.units_per_metre()), 0.001, 1e4)?))
}
