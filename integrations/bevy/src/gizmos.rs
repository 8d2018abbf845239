//! Debug shapes as gizmos.

use std::fmt::Arguments;

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::{config::GizmoConfigGroup, gizmos::Gizmos};
use bevy_math::{Isometry3d, Vec2, Vec3};
use bevy_reflect::Reflect;
use viewrig::debug::{Kind, Sink};
use viewrig::{Rect, Sphere, vec2, view::View};

use crate::convert::ToBevy;
use crate::shot::CameraShot;

/// The height of text, and the radius of a marker, in screen units.
const TEXT: f32 = 0.045;
const MARK: f32 = 0.015;

/// Draws what a camera is doing: its targets, limits, zones, rails, weights and flags.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct DebugShapes;

/// The group of those gizmos, for Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Default)]
pub struct CameraGizmos;

/// Draws a camera, if it is of one kind.
type Source = fn(&World, Entity, &mut dyn Sink);

#[derive(Resource, Default)]
struct Sources(Vec<Source>);

pub(crate) fn add_source(world: &mut World, source: Source) {
    world.get_resource_or_init::<Sources>().0.push(source);
}

pub(crate) fn draw(
    world: &World,
    cameras: Query<(Entity, &CameraShot), With<DebugShapes>>,
    mut gizmos: Gizmos<CameraGizmos>,
) {
    for (camera, output) in &cameras {
        if let Some(Ok(view)) = output.shot().map(|shot| View::new(shot.pose, shot.lens)) {
            let mut pen = Pen { gizmos: &mut gizmos, view, rows: 0.0 };
            world.resource::<Sources>().0.iter().for_each(|draw| draw(world, camera, &mut pen));
        }
    }
}

struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, CameraGizmos>,
    view: View,
    /// The labels in the list so far.
    rows: f32,
}

impl Pen<'_, '_, '_> {
    /// The point of the world that shows at a screen position, just past the near plane.
    fn on_screen(&self, screen: viewrig::Vec2) -> Vec3 {
        let ray = self.view.screen_to_ray(screen);
        let depth = self.view.lens().near * 0.5 + 0.01;
        ray.map_or(Vec3::ZERO, |ray| (ray.origin + ray.direction * depth).to_bevy())
    }

    /// A frame at a screen position that faces the camera, and the length there of a screen unit.
    fn facing(&self, screen: viewrig::Vec2) -> (Isometry3d, f32) {
        let at = self.on_screen(screen);
        let unit = at.distance(self.on_screen(screen + vec2(0.0, 0.01))) * 100.0;
        (Isometry3d::new(at, self.view.pose().rotation.to_bevy()), unit)
    }

    fn mark(&mut self, kind: Kind, screen: viewrig::Vec2) {
        let (frame, unit) = self.facing(screen);
        self.gizmos.circle(frame, MARK * unit, color(kind)).resolution(12);
    }

    fn seen_at(&self, position: viewrig::Vec3) -> Option<viewrig::Vec2> {
        let screen = self.view.world_to_screen(position)?.position;
        (screen.to_bevy().abs().max_element() <= 1.0).then_some(screen)
    }
}

impl Sink for Pen<'_, '_, '_> {
    fn line(&mut self, kind: Kind, from: viewrig::Vec3, to: viewrig::Vec3) {
        self.gizmos.line(from.to_bevy(), to.to_bevy(), color(kind));
    }

    fn sphere(&mut self, kind: Kind, Sphere { center, radius, .. }: Sphere) {
        if radius > 0.0 {
            self.gizmos.sphere(center.to_bevy(), radius, color(kind));
        } else if let Some(screen) = self.seen_at(center) {
            self.mark(kind, screen);
        }
    }

    fn rect(&mut self, kind: Kind, Rect { min, max }: Rect) {
        if min == max {
            return self.mark(kind, min);
        }
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        let corners = corners.map(|corner| self.on_screen(corner));
        self.gizmos.linestrip(corners, color(kind));
    }

    fn label(&mut self, kind: Kind, position: Option<viewrig::Vec3>, text: Arguments<'_>) {
        let screen = match position {
            Some(position) => self.seen_at(position),
            None => {
                self.rows += 1.0;
                Some(vec2(-0.97, 1.0 - self.rows * TEXT * 1.6))
            }
        };
        if let Some((frame, unit)) = screen.map(|screen| self.facing(screen)) {
            let left = Vec2::new(-0.5, 0.0);
            self.gizmos.text(frame, &text.to_string(), TEXT * unit, left, color(kind));
        }
    }
}

fn color(kind: Kind) -> Color {
    let [red, green, blue] = kind.color();
    Color::srgb_u8(red, green, blue)
}
