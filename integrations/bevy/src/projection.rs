//! A lens as Bevy's `Projection`.

use bevy_camera::{
    CameraProjection, OrthographicProjection, PerspectiveProjection, Projection, ScalingMode,
    SubCameraView,
};
use bevy_math::{Mat4, Rect, Vec2, Vec3A};
use viewrig::view::{Api, ClipSpace, Depth, GateFit, View};
use viewrig::{Lens, Pose};

/// Bevy's own kinds are used where they can be, as some of its effects know no other.
pub(crate) fn set(projection: &mut Projection, lens: &Lens, is_2d: bool) {
    let Lens { left, right, bottom, top, near, far, orthographic } = *lens;
    let area = Rect::new(left, bottom, right, top);
    *projection = if orthographic {
        Projection::Orthographic(OrthographicProjection {
            // In 2D, Z is only a layer, and those in front of the camera are drawn too.
            near: if is_2d { -far } else { near },
            far,
            viewport_origin: -area.min / area.size(),
            scaling_mode: ScalingMode::FixedVertical { viewport_height: area.height() },
            scale: 1.0,
            area,
        })
    } else if area.center().abs().cmple(area.size() * 1e-6).all() {
        // A mirror's or a portal's slanted near plane is the game's own.
        let rest = match projection {
            Projection::Perspective(old) => old.clone(),
            _ => PerspectiveProjection::default(),
        };
        let (fov, aspect_ratio) = (lens.fov_y(), lens.aspect());
        Projection::Perspective(PerspectiveProjection { fov, aspect_ratio, near, far, ..rest })
    } else {
        Projection::custom(Shifted(*lens))
    };
}

/// A perspective lens that is off its axis.
#[derive(Clone, Debug)]
struct Shifted(Lens);

impl CameraProjection for Shifted {
    fn get_clip_from_view(&self) -> Mat4 {
        let clip = ClipSpace::new(Api::Wgpu, Depth::ReversedInfinite);
        View::new(Pose::IDENTITY, self.0)
            .map_or(Mat4::IDENTITY, |view| Mat4::from_cols_array(&view.projection(clip).into()))
    }

    fn get_clip_from_view_for_sub(&self, part: &SubCameraView) -> Mat4 {
        let (whole, size) = (part.full_size.as_vec2(), part.size.as_vec2());
        // The part's centre on the whole screen, whose pixels are counted from the top.
        let center = ((part.offset * 2.0 + size) / whole - 1.0) * Vec2::new(1.0, -1.0);
        let mut all = self.clone();
        all.update(whole.x, whole.y);
        Mat4::from_scale((whole / size).extend(1.0))
            * Mat4::from_translation(-center.extend(0.0))
            * all.get_clip_from_view()
    }

    fn update(&mut self, width: f32, height: f32) {
        self.0 = self.0.fitted(width / height, GateFit::Vertical);
    }

    fn far(&self) -> f32 {
        self.0.far
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        let Lens { left, right, bottom, top, .. } = self.0;
        let corners = [(right, bottom), (right, top), (left, top), (left, bottom)];
        std::array::from_fn(|index| {
            let ((x, y), z) = (corners[index % 4], if index < 4 { z_near } else { z_far });
            Vec3A::new(x * z.abs(), y * z.abs(), z)
        })
    }
}
