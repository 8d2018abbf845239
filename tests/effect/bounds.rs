use common::{DT, Rng, angles, assert_near, distance, project, shot_from, widen, widen_quat};
use glam::DVec3;
use viewrig::effect::{Bounds, Face, Hull, Volume};
use viewrig::{Camera, Error, Lens, Pose, Quat, Shot, Status, Vec3, vec3};

fn apply(bounds: Bounds, shot: Shot) -> (Shot, Status) {
    let mut camera = Camera::new(&bounds).unwrap();
    let (_, status) = camera.step(DT, &shot);
    (camera.shot(), status)
}

fn cube_faces(half: f32) -> Vec<Face> {
    let axes = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
    axes.map(|axis| Face::new(axis * half, axis)).collect()
}

#[test]
fn a_soft_edge_slows_the_camera_steadily_to_the_wall() {
    let corner = vec3(10.0, 10.0, 10.0);
    for volume in [
        Volume::Box { min: -corner, max: corner },
        Volume::Sphere { center: Vec3::ZERO, radius: 10.0 },
        Volume::Convex(Hull::new(Vec3::Y, &cube_faces(10.0)).unwrap()),
    ] {
        let bounds = Bounds::default().volume(volume).soft_edge(2.0);
        let free = shot_from(Vec3::X * 7.9);
        assert_eq!(apply(bounds, free), (free, Status::OK));
        for (wanted, kept) in [(8.1, 8.09875), (10.0, 9.5), (12.0, 10.0), (500.0, 10.0)] {
            let (shot, status) = apply(bounds, shot_from(Vec3::X * wanted));
            assert_near(shot.pose.position.x, kept, 1e-4);
            assert_eq!(status, Status::BOUNDED);
        }
    }
}

#[test]
fn the_eye_stays_in_any_hull_and_moves_continuously() {
    let mut rng = Rng::new(7);
    for _ in 0..3000 {
        let inside = rng.point(20.0);
        let mut face = |_| {
            let normal = rng.direction();
            Face::new(inside + normal * rng.range(0.5, 8.0), normal * 3.0)
        };
        let faces: Vec<Face> = (0..12).map(&mut face).collect();
        let faces = &faces[..=rng.below(12)];
        let volume = Volume::Convex(Hull::new(inside, faces).unwrap());
        let bounds = Bounds::default().volume(volume).soft_edge(rng.range(0.0, 1.0));
        let wanted = inside + rng.point(15.0);
        let eye = apply(bounds, shot_from(wanted)).0.pose.position;
        for face in faces {
            assert!((widen(eye) - widen(face.point)).dot(widen(face.normal)) < 1e-4);
        }
        let near = apply(bounds, shot_from(wanted + rng.direction() * 0.01)).0.pose.position;
        assert!(distance(eye, near) < 0.2);
    }
}

#[test]
fn a_moved_camera_keeps_its_target_in_place_on_the_screen() {
    let mut rng = Rng::new(8);
    let bounds = Bounds::default().volume(Volume::Sphere { center: Vec3::ZERO, radius: 1.0 });
    for _ in 0..1000 {
        let rotation = Quat::from_yaw_pitch_roll(rng.range(-3.0, 3.0), rng.range(-0.6, 0.6), 0.0);
        let pose = Pose::new(rng.direction() * 3.0, rotation);
        let wanted = Shot::new(pose, Lens::default(), pose * (rng.point(2.0) - Vec3::Z * 9.0));
        let (shot, _) = apply(bounds, wanted);
        let [a, b] = [wanted, shot].map(|shot| project(shot.pose, &shot.lens, wanted.target));
        assert!((a.x - b.x).hypot(a.y - b.y) < 1e-5 && angles(&shot).2.abs() < 1e-5);
        assert_eq!(apply(bounds.keep_aim(false), wanted).0.pose.rotation, rotation);
    }
}

/// Where the corners of the view meet the plane through the origin with this normal.
fn corners_on(shot: &Shot, normal: DVec3) -> [DVec3; 4] {
    let (lens, rotation) = (shot.lens, widen_quat(shot.pose.rotation));
    let Lens { left, right, bottom, top, .. } = lens;
    [(left, bottom), (left, top), (right, bottom), (right, top)].map(|(x, y)| {
        let across = rotation * widen(vec3(x, y, 0.0));
        let (eye, ahead) = (widen(shot.pose.position), rotation * DVec3::NEG_Z);
        let (from, ray) =
            if lens.orthographic { (eye + across, ahead) } else { (eye, ahead + across) };
        from - ray * (from.dot(normal) / ray.dot(normal))
    })
}

#[test]
fn the_whole_view_stays_on_a_level_of_any_size() {
    let (mut rng, mut zoomed) = (Rng::new(9), 0);
    for case in 0..4000 {
        let (normal, pitch) = if case % 2 == 0 { (Vec3::Z, 0.0) } else { (Vec3::Y, -1.3) };
        let flat = vec3(1.0, 1.0, 1.0) - normal;
        let half = vec3(rng.range(1.0, 40.0), rng.range(1.0, 40.0), rng.range(1.0, 40.0)) * flat;
        let lens = [Lens::orthographic(12.0, 1.8), Lens::perspective(0.8, 1.8)][rng.below(2)];
        let rotation = Quat::from_yaw_pitch_roll(0.0, pitch, rng.range(-0.2, 0.2));
        let pose = Pose::new(rng.point(50.0) * flat + normal * 12.0, rotation);
        let bounds = Bounds::default().volume(Volume::Level { min: -half, max: half });
        let bounds = bounds.soft_edge(rng.range(0.0, 3.0));
        let (shot, status) = apply(bounds, Shot::new(pose, lens, Vec3::ZERO));
        for corner in corners_on(&shot, widen(normal)) {
            assert!((corner.abs() - widen(half)).max_element() < 1e-4, "{corner} in {half:?}");
        }
        assert_eq!((shot.pose.position.dot(normal), shot.pose.rotation), (12.0, rotation));
        assert_eq!(status.contains(Status::DISTANCE_LIMITED), shot.lens != lens);
        assert!(!status.contains(Status::CONFLICT));
        zoomed += u32::from(shot.lens != lens);
    }
    assert!((500..3000).contains(&zoomed), "{zoomed}");
}

#[test]
fn a_level_smaller_than_the_view_is_filled_or_centred() {
    let level = Volume::Level { min: Vec3::ZERO, max: vec3(100.0, 6.0, 0.0) };
    let mut wanted = shot_from(vec3(-5.0, 20.0, 10.0));
    wanted.lens = Lens::orthographic(12.0, 2.0);
    let (shot, _) = apply(Bounds::default().volume(level), wanted);
    assert_eq!(
        (shot.pose.position, shot.lens),
        (vec3(6.0, 3.0, 10.0), Lens::orthographic(6.0, 2.0))
    );
    let (shot, status) = apply(Bounds::default().volume(level).zoom_to_fit(false), wanted);
    assert_eq!((shot.pose.position, shot.lens), (vec3(12.0, 3.0, 10.0), wanted.lens));
    assert_eq!(status, Status::BOUNDED | Status::CONFLICT);
}

#[test]
fn bad_config_is_named() {
    let field = |volume| Camera::new(&Bounds::default().volume(volume)).unwrap_err().field();
    let hull = |inside, faces: &[Face]| Volume::Convex(Hull::new(inside, faces).unwrap());
    assert_eq!(field(Volume::Box { min: Vec3::X, max: Vec3::Y * 2e6 }), "volume.max");
    assert_eq!(field(Volume::Level { min: Vec3::ZERO, max: Vec3::X }), "volume.max");
    assert_eq!(field(Volume::Sphere { center: Vec3::ZERO, radius: -1.0 }), "volume.radius");
    assert_eq!(field(hull(Vec3::X * 2.0, &cube_faces(1.0))), "volume.inside");
    assert_eq!(field(hull(Vec3::ZERO, &[Face::default()])), "volume.faces.normal");
    assert_eq!(Hull::new(Vec3::ZERO, &[Face::default(); 13]), Err(Error::Full));
}

#[test]
fn tilted_bounds_turn_a_camera_as_upright_ones_do_and_add_no_roll() {
    let mut rng = Rng::new(9);
    let bounds = Bounds::default().volume(Volume::Sphere { center: Vec3::ZERO, radius: 10.0 });
    for case in 0..200 {
        let top_down = Quat::from_axis_angle(Vec3::X, -1.57 + rng.range(0.0, 0.01));
        let world = if case % 2 == 0 { top_down } else { rng.rotation() };
        let pose = Pose::new(world * (Vec3::X * 10.5), world);
        let mut given = Shot::new(pose, Lens::default(), pose * vec3(0.0, 0.0, -6.0));
        given.up = world * Vec3::Y;
        let (shot, _) = apply(bounds, given);
        assert_near(common::turn_between(&shot, &given), (0.5_f64 / 6.0).atan(), 1e-4);
        assert_near(shot.pose.rotation.right().dot(given.up), 0.0, 1e-5);
    }
}
