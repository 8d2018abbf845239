//! Matrices, against glam's and against a projection in f64.

use common::{Rng, assert_near, project};
use glam::Mat4;
use viewrig::view::{Api, Axes, Axis, ClipSpace, Depth, Matrix, View};
use viewrig::{Lens, Pose, Quat, Vec3, vec3};

const APIS: [Api; 5] = [Api::OpenGl, Api::Direct3D, Api::Metal, Api::Wgpu, Api::Vulkan];
const DEPTHS: [Depth; 4] =
    [Depth::Finite, Depth::Infinite, Depth::Reversed, Depth::ReversedInfinite];

fn glam(v: Vec3) -> glam::Vec3 {
    glam::Vec3::from_array(v.into())
}

#[track_caller]
fn assert_same(ours: Matrix, theirs: Mat4, floor: f32) {
    for (a, b) in <[f32; 16]>::from(ours).into_iter().zip(theirs.to_cols_array()) {
        assert!((a - b).abs() <= 4e-6 * (b.abs() + floor), "{ours:?} is not {theirs}");
    }
}

#[test]
fn perspective_matrices_are_those_of_glam() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let (fov, aspect) = (rng.range(0.2, 2.6), rng.range(0.4, 3.0));
        let (near, far) = (rng.magnitude(0.01, 2.0), rng.magnitude(10.0, 1e5));
        let view =
            View::new(Pose::IDENTITY, Lens::perspective(fov, aspect).clipped(near, far)).unwrap();
        let check = |api, depth, axes, expected| {
            assert_same(view.projection(ClipSpace::new(api, depth).axes(axes)), expected, 0.0)
        };
        let (rh, lh) = (Axes::NATIVE, Axes::UNITY);
        check(Api::OpenGl, Depth::Finite, rh, Mat4::perspective_rh_gl(fov, aspect, near, far));
        check(Api::OpenGl, Depth::Reversed, rh, Mat4::perspective_rh_gl(fov, aspect, far, near));
        for (depth, axes, expected) in [
            (Depth::Finite, rh, Mat4::perspective_rh(fov, aspect, near, far)),
            (Depth::Finite, lh, Mat4::perspective_lh(fov, aspect, near, far)),
            (Depth::Reversed, rh, Mat4::perspective_rh(fov, aspect, far, near)),
            (Depth::Reversed, lh, Mat4::perspective_lh(fov, aspect, far, near)),
            (Depth::Infinite, rh, Mat4::perspective_infinite_rh(fov, aspect, near)),
            (Depth::Infinite, lh, Mat4::perspective_infinite_lh(fov, aspect, near)),
            (Depth::ReversedInfinite, rh, Mat4::perspective_infinite_reverse_rh(fov, aspect, near)),
            (Depth::ReversedInfinite, lh, Mat4::perspective_infinite_reverse_lh(fov, aspect, near)),
        ] {
            for api in [Api::Direct3D, Api::Metal, Api::Wgpu] {
                check(api, depth, axes, expected);
            }
            check(
                Api::Vulkan,
                depth,
                axes,
                Mat4::from_scale(glam::vec3(1.0, -1.0, 1.0)) * expected,
            );
        }
    }
}

#[test]
fn orthographic_matrices_are_those_of_glam() {
    let (l, r, b, t, n, f) = (-3.0, 5.0, -1.0, 2.5, 0.5, 80.0);
    let lens = Lens { orthographic: true, ..Lens::from_tangents(l, r, b, t).clipped(n, f) };
    let view = View::new(Pose::IDENTITY, lens).unwrap();
    for (clip, expected) in [
        (ClipSpace::new(Api::OpenGl, Depth::Finite), Mat4::orthographic_rh_gl(l, r, b, t, n, f)),
        (ClipSpace::new(Api::Wgpu, Depth::Finite), Mat4::orthographic_rh(l, r, b, t, n, f)),
        (ClipSpace::new(Api::Metal, Depth::Reversed), Mat4::orthographic_rh(l, r, b, t, f, n)),
        (ClipSpace::new(Api::Vulkan, Depth::Finite), Mat4::orthographic_rh(l, r, t, b, n, f)),
        (
            ClipSpace::new(Api::Direct3D, Depth::Finite).axes(Axes::UNITY),
            Mat4::orthographic_lh(l, r, b, t, n, f),
        ),
    ] {
        assert_same(view.projection(clip), expected, 0.0);
    }
}

#[test]
fn view_matrices_are_those_of_glam_in_each_engines_world() {
    let mut rng = Rng::new(2);
    for axes in [Axes::NATIVE, Axes::UNITY, Axes::UNREAL, Axes::BLENDER] {
        for _ in 0..50 {
            let pose = rng.pose(1.0 / axes.units_per_metre());
            let eye = glam(axes.point_to_engine(pose.position));
            let ahead = glam(axes.direction_to_engine(pose.rotation.forward()));
            let up = glam(axes.direction_to_engine(Vec3::Y));
            let expected = if axes.is_left_handed() {
                Mat4::look_to_lh(eye, ahead, up)
            } else {
                Mat4::look_to_rh(eye, ahead, up)
            };
            let view = View::new(pose, Lens::default()).unwrap();
            assert_same(
                view.view_matrix(ClipSpace::new(Api::Wgpu, Depth::Finite).axes(axes)),
                expected,
                1.0,
            );
        }
    }
}

#[test]
fn every_convention_puts_a_point_where_f64_does() {
    let mut rng = Rng::new(3);
    for case in 0..2000 {
        let (api, depth) = (APIS[case % 5], DEPTHS[case / 5 % 4]);
        let axes = [Axes::NATIVE, Axes::UNREAL, Axes::BLENDER][case % 3];
        let (pose, mut lens) = (rng.pose(3.0), rng.lens().clipped(1.0, 20.0));
        if case % 7 == 0 {
            (lens.left, lens.right) = (lens.right, lens.left);
        }
        let point = pose * (rng.point(0.5) - Vec3::Z * rng.range(1.5, 19.0));
        let matrix =
            View::new(pose, lens).unwrap().view_projection(ClipSpace::new(api, depth).axes(axes));
        let seen =
            Mat4::from_cols_array(&matrix.into()).project_point3(glam(axes.point_to_engine(point)));

        let expected = project(pose, &lens, point);
        let share = match depth {
            _ if lens.orthographic => (expected.depth - 1.0) / 19.0,
            Depth::Finite | Depth::Reversed => (1.0 - 1.0 / expected.depth) / (1.0 - 1.0 / 20.0),
            _ => 1.0 - 1.0 / expected.depth,
        };
        let share =
            if matches!(depth, Depth::Finite | Depth::Infinite) { share } else { 1.0 - share };
        assert_near(seen.x, expected.x, 2e-5);
        assert_near(seen.y, if api == Api::Vulkan { -expected.y } else { expected.y }, 2e-5);
        assert_near(seen.z, if api == Api::OpenGl { share * 2.0 - 1.0 } else { share }, 2e-5);
    }
}

#[test]
fn the_extremes_of_every_range_give_normal_numbers() {
    let pose = Pose::new(vec3(1e8, -1e8, 2e-9), Quat::from([2e-9, 2e-9, 0.0, 1.0]));
    let flat = |height| Lens::orthographic(height, 1.0);
    for lens in [Lens::perspective(0.002, 1.0), Lens::perspective(3.12, 1.0), flat(2e-3), flat(2e6)]
    {
        for (near, far) in [(1e-6, 1e-6_f32.next_up()), (1e-6, 1e6), (1e6_f32.next_down(), 1e6)] {
            let view = View::new(pose, lens.clipped(near, far)).unwrap();
            for (index, depth) in DEPTHS.into_iter().cycle().take(40).enumerate() {
                let axes =
                    Axes::new(Axis::Y, Axis::Z, Axis::X, if index < 20 { 1e-6 } else { 1e6 })
                        .unwrap();
                let matrix: [f32; 16] =
                    view.view_projection(ClipSpace::new(APIS[index % 5], depth).axes(axes)).into();
                assert!(
                    matrix.iter().all(|entry| *entry == 0.0 || entry.is_normal()),
                    "{matrix:?}"
                );
            }
        }
    }
}

#[test]
fn a_bad_pose_or_lens_is_refused_by_name() {
    let (pose, lens) = (Pose::IDENTITY, Lens::default());
    for (pose, lens, field) in [
        (Pose::new(vec3(f32::NAN, 0.0, 0.0), Quat::IDENTITY), lens, "pose"),
        (Pose::new(Vec3::ZERO, Quat::from([0.0; 4])), lens, "pose"),
        (pose, Lens { left: f32::NAN, ..lens }, "lens"),
        (pose, lens.clipped(0.0, 1.0), "lens.near"),
        (pose, lens.clipped(2.0, 1.0), "lens.far"),
        (pose, lens.clipped(2.0, f32::INFINITY), "lens.far"),
    ] {
        assert_eq!(View::new(pose, lens).unwrap_err().field(), field);
    }
}

/// What docs/views.md tells a Unity game to do.
#[test]
fn unitys_camera_space_looks_along_minus_z_in_a_left_handed_world() {
    let (mut rng, mirror) = (Rng::new(5), Mat4::from_scale(glam::vec3(1.0, 1.0, -1.0)));
    let wide = |matrix: Matrix| Mat4::from_cols_array(&matrix.into());
    let plain = ClipSpace::new(Api::OpenGl, Depth::Finite);
    let lens = Lens::from_tangents(-0.4, 0.9, -0.5, 0.3);
    for _ in 0..20 {
        let view = View::new(rng.pose(1.0), lens).unwrap();
        // Unity makes `worldToCameraMatrix` from the transform, and then negates Z.
        let Pose { position, rotation } = Axes::UNITY.pose_to_engine(view.pose());
        let rotation = glam::Quat::from_array(rotation.into());
        let transform = Mat4::from_rotation_translation(rotation, glam(position));
        let world_to_camera = mirror * transform.inverse();
        assert_same(view.view_matrix(plain.axes(Axes::UNITY)), mirror * world_to_camera, 1.0);
        let projection = wide(view.projection(plain));
        assert_same(view.projection(plain.axes(Axes::UNITY)), projection * mirror, 0.0);

        // The picture's top right corner, 5 m away.
        let corner = Axes::UNITY.point_to_engine(view.pose() * vec3(4.5, 1.5, -5.0));
        let drawn = projection * world_to_camera * glam(corner).extend(1.0);
        assert!(drawn.abs_diff_eq(glam::vec4(5.0, 5.0, drawn.z, 5.0), 1e-4), "{drawn}");
    }
}
