//! A director as debug shapes.

use super::{CameraReport, Director};
use crate::blend::Operand;
use crate::debug::{Kind, Sink};
use crate::shot::FRAGILE;
use crate::status::Status;

/// Debug drawing.
impl Director {
    /// Draws the last frame: every zone, each live camera's weight, the shapes of those that show,
    /// the scores of waiting cameras, the active constraints, and a warning for each fragile blend.
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.draw_shapes(sink);
        let outputs = self.live().filter_map(|camera| camera.output());
        outputs.fold(Status::OK, |all, (_, status)| all | status).draw(sink);
    }

    /// The live camera with the most weight.
    pub fn lead(&self) -> Option<CameraReport<'_>> {
        self.live().max_by(|a, b| a.weight().total_cmp(&b.weight()))
    }

    /// As [`draw`](Self::draw), without the active constraints.
    pub(crate) fn draw_shapes(&self, sink: &mut dyn Sink) {
        for (name, zone) in self.zones() {
            zone.draw(sink);
            let kind = if zone.is_occupied() { Kind::ActiveZone } else { Kind::Zone };
            sink.label(kind, Some(zone.bounds.0), format_args!("{name}"));
        }
        for camera in self.live() {
            if camera.weight() > 0.0 {
                camera.draw(sink);
            }
            let (name, percent) = (camera.name(), camera.weight() * 100.0);
            sink.label(Kind::Weight, None, format_args!("{name} {percent:.0}%"));
        }
        self.draw_groups(sink);
        if self.effects().started {
            self.effects().draw(sink);
        }
        for (from, to, _) in self.fragile_blends() {
            sink.label(Kind::Warning, None, format_args!("fragile yaw: {from} to {to}"));
        }
    }

    /// For each fragile blend of the last frame, the main camera of each side, and the fragility.
    pub(crate) fn fragile_blends(&self) -> impl Iterator<Item = (&str, &str, f32)> {
        let fragile = self.tree.operations().iter().filter(|blend| blend.fragility > FRAGILE);
        fragile.map(|blend| (self.name_of(blend.from), self.name_of(blend.to), blend.fragility))
    }

    fn name_of(&self, mut operand: Operand) -> &str {
        // The loop ends, since a result is always of an earlier operation.
        while let Operand::Result(index) = operand {
            let heavier =
                |it: &crate::blend::Operation| if it.weight < 0.5 { it.from } else { it.to };
            operand = self.tree.operations().get(index).map_or(Operand::Held, heavier);
        }
        match operand {
            Operand::Camera(id) => self.registry.get(id).map_or("", |entry| &entry.name),
            _ => "a held shot",
        }
    }
}
