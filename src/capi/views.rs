//! Lenses, matrices, and the way between the world and the screen.

use super::argument::{Destination, In, Out};
use super::array::{Items, ItemsMut};
use super::axes::RawAxes;
use super::declare::{calls, choices, lenses, queries, structs};
use super::fault::Outcome;
use super::game_axes::Length;
use super::mirror::{Mirror, plain};
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::convert::spatial;
use crate::error::Error;
use crate::math::{Vec2, Vec3};
use crate::shot::Shot;
use crate::targets::Sphere;
use crate::view::{
    self, Api, Axes, ClipSpace, Depth, Frustum, GateFit, Lens, Matrix, Plane, Ray, ScreenPoint,
    View,
};

choices! {
    CHOICES;
    Api {
        API_OPENGL = 0 => OpenGl, API_DIRECT3D = 1 => Direct3D, API_METAL = 2 => Metal,
        API_WGPU = 3 => Wgpu, API_VULKAN = 4 => Vulkan,
    }
    Depth {
        DEPTH_FINITE = 0 => Finite, DEPTH_INFINITE = 1 => Infinite, DEPTH_REVERSED = 2 => Reversed,
        DEPTH_REVERSED_INFINITE = 3 => ReversedInfinite,
    }
    GateFit {
        GATE_HORIZONTAL = 0 => Horizontal, GATE_VERTICAL = 1 => Vertical, GATE_FILL = 2 => Fill,
        GATE_OVERSCAN = 3 => Overscan,
    }
}

structs! {
    STRUCTS;
    RawClipSpace { header: RawHeader, api: u32, depth: u32, axes: RawAxes }
    RawMatrices { view: Matrix, projection: Matrix, view_projection: Matrix }
    RawScreenPoint { position: Vec2, depth: f32, valid: u32 }
    RawFrustum { planes: [Plane; 6] }
    RawBox { min: Vec3, max: Vec3 }
}

plain!(RawMatrices, RawScreenPoint, RawFrustum, RawBox);
spatial! { RawScreenPoint { depth: length } RawFrustum { planes: value } RawBox { min: point, max: point } }
headed! { RawClipSpace = CLIP_SPACE { api: API_DIRECT3D, axes: RawAxes::NATIVE } }

impl Lends for RawClipSpace {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        Ok(self)
    }
}

fn view_of(shot: &Shot) -> Outcome<View> {
    Ok(View::new(shot.pose, shot.lens)?)
}

fn frustum_of(shot: &Shot, far_plane: bool) -> Outcome<Frustum> {
    let frustum = view_of(shot)?.frustum();
    Ok(if far_plane { frustum } else { frustum.without_far_plane() })
}

lenses! {
    LENSES;
    fn viewrig_lens_perspective[axes](fov_y: f32, aspect: f32) {
        Lens::perspective(fov_y, aspect)
    }

    fn viewrig_lens_perspective_horizontal[axes](fov_x: f32, aspect: f32) {
        Lens::perspective_horizontal(fov_x, aspect)
    }

    fn viewrig_lens_orthographic[axes](height: f32, aspect: f32) {
        Lens::orthographic(axes.import(Length(height)).0, aspect)
    }

    fn viewrig_lens_physical[axes](focal_length: f32, sensor: Vec2) {
        Lens::physical(focal_length, sensor)
    }
}

queries! {
    QUERIES;
    fn viewrig_jitter(frame: u32, period: u32) -> Vec2 {
        view::jitter(frame, period)
    }
}

calls! {
    CALLS;
    fn viewrig_lens_fitted[axes](lens: In<Lens>, aspect: f32, gate: GateFit, result: Out<Lens>) {
        result.set(lens.fitted(aspect, gate).renderable()?);
    }

    fn viewrig_lens_jittered[axes](
        lens: In<Lens>, pixels: Vec2, width: u32, height: u32, result: Out<Lens>,
    ) {
        result.set(lens.jittered(pixels, [width, height]).renderable()?);
    }

    fn viewrig_lens_field_of_view[axes](lens: In<Lens>, radians: Out<Vec2>) {
        let lens = lens.renderable()?;
        radians.set(crate::math::vec2(lens.fov_x(), lens.fov_y()));
    }

    fn viewrig_shot_matrices[axes](
        shot: In<Shot>, clip: Grown<RawClipSpace>, matrices: Out<RawMatrices>,
    ) {
        let (api, depth) = (Api::from_raw(clip.api, "api")?, Depth::from_raw(clip.depth, "depth")?);
        let world = axes.how().map_or_else(|| clip.axes.read(), |how| Ok(Axes::importing_by(how)))?;
        let (view, clip) = (view_of(&shot)?, ClipSpace::new(api, depth).axes(world));
        matrices.set(RawMatrices {
            view: view.view_matrix(clip),
            projection: view.projection(clip),
            view_projection: view.view_projection(clip),
        });
    }

    fn viewrig_world_to_screen[axes](
        shot: In<Shot>, points: Items<Vec3>, screen: ItemsMut<RawScreenPoint>,
    ) {
        let view = view_of(&shot)?;
        points.answer(&screen, |point| match view.world_to_screen(point) {
            Some(ScreenPoint { position, depth }) => RawScreenPoint { position, depth, valid: 1 },
            None => RawScreenPoint { position: Vec2::ZERO, depth: 0.0, valid: 0 },
        })?;
    }

    fn viewrig_screen_to_ray[axes](shot: In<Shot>, screen: Vec2, ray: Out<Ray>) {
        ray.set(view_of(&shot)?.screen_to_ray(screen).ok_or(Error::OutOfRange)?);
    }

    fn viewrig_shot_frustum[axes](shot: In<Shot>, frustum: Out<RawFrustum>) {
        frustum.set(RawFrustum { planes: view_of(&shot)?.frustum().planes() });
    }

    fn viewrig_cull_points[axes](
        shot: In<Shot>, far_plane: bool, points: Items<Vec3>, visible: ItemsMut<bool>,
    ) {
        let frustum = frustum_of(&shot, far_plane)?;
        points.answer(&visible, |point| frustum.contains_point(point))?;
    }

    fn viewrig_cull_spheres[axes](
        shot: In<Shot>, far_plane: bool, spheres: Items<Sphere>, visible: ItemsMut<bool>,
    ) {
        let frustum = frustum_of(&shot, far_plane)?;
        spheres.answer(&visible, |sphere| frustum.intersects_sphere(sphere.center, sphere.radius))?;
    }

    fn viewrig_cull_boxes[axes](
        shot: In<Shot>, far_plane: bool, boxes: Items<RawBox>, visible: ItemsMut<bool>,
    ) {
        let frustum = frustum_of(&shot, far_plane)?;
        boxes.answer(&visible, |RawBox { min, max }| frustum.intersects_box(min, max))?;
    }
}
