//! What a file's cameras do once imported.

use common::assert_near;
use glam::{DQuat, DVec3};
use serde_json::json;
use viewrig::gltf::Document;
use viewrig::keys::Interpolation;
use viewrig::{Camera, Lens, Vec3, vec3};

use super::{BLENDER, File, assert_pose, pose_at};

/// `blender.py` made both files.
#[test]
fn blenders_cameras_go_where_blender_puts_them() {
    let document = Document::parse(BLENDER, None).unwrap();
    assert_eq!(document.cameras(), ["Crane", "Plan"]);
    let rows: Vec<&str> = include_str!("blender.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 18);
    for row in rows {
        let (name, numbers) = row.split_once(',').unwrap();
        let numbers: Vec<f64> = numbers.split(',').map(|field| field.parse().unwrap()).collect();
        let pose = pose_at(&document.import(Some(name), None).unwrap(), numbers[0] as f32);
        assert_pose(pose, DVec3::from_slice(&numbers[1..]), DQuat::from_slice(&numbers[4..]), 3e-4);
    }

    // 24 mm on a sensor 24 mm high, and a scale of 16 m across.
    let wide = document.import(Some("Wide"), None).unwrap();
    assert_eq!((wide.name(), wide.duration()), ("Crane", 2.0));
    assert_near(wide.lens().top, 0.5, 1e-6);
    let plan = document.import(Some("Plan"), None).unwrap();
    assert_eq!(plan.lens(), Lens::orthographic(9.0, 16.0 / 9.0));
}

#[test]
fn a_named_animation_plays_alone() {
    let document = Document::parse(BLENDER, None).unwrap();
    assert_eq!(document.animations(), ["ArmAction", "CraneAction", "PlanAction"]);
    let crane = document.import(Some("Crane"), Some("CraneAction")).unwrap();
    assert_eq!(pose_at(&crane, 0.0).rotation, pose_at(&crane, 2.0).rotation);
    let position = &crane.tracks()[0];
    assert_eq!(
        (position.interpolation(), position.times()),
        (Interpolation::Cubic, &[0., 1., 2.][..])
    );
}

#[test]
fn the_rig_plays_a_stepped_camera_with_its_cuts() {
    let plan = Document::parse(BLENDER, None).unwrap().import(Some("Plan"), None).unwrap();
    let mut camera = Camera::new(&plan.rig(0)).unwrap();
    let mut cuts = Vec::new();
    for _ in 0..40 {
        let (shot, status) = camera.step_with(&plan.tracks(), 0.0625, &Vec3::ZERO);
        assert!(status.is_ok() && shot.lens.orthographic);
        assert_eq!(shot.pose.position, pose_at(&plan, camera.time()).position);
        cuts.extend(shot.cut.then_some(camera.time()));
    }
    assert_eq!(cuts[1..], [0.875, 2.0]);
}

#[test]
fn packed_strided_and_sparse_accessors_are_read() {
    let mut file = File::dolly();
    file.animate("/nodes/0/rotation", "LINEAR", &[0.0, 2.0], &[0.0; 8]);
    let shorts = [0_i16, 0, 0, 32767, 7, 7, 0, -23170, 0, 23170];
    let view = file.view(shorts.into_iter().flat_map(i16::to_le_bytes));
    file.root["bufferViews"][view]["byteStride"] = 12.into();
    file.root["accessors"][3] = json!({
        "bufferView": view, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4",
    });
    let values = file.view([4_f32, 5.0, 6.0].into_iter().flat_map(f32::to_le_bytes));
    let indices = json!({ "bufferView": file.view([1]), "componentType": 5121 });
    file.root["accessors"][1]["sparse"] =
        json!({ "count": 1, "indices": indices, "values": { "bufferView": values } });

    let camera = file.import().unwrap();
    assert_eq!(pose_at(&camera, 0.0).position, vec3(1.0, 0.0, 0.0));
    let quarter = DQuat::from_rotation_y(-std::f64::consts::FRAC_PI_2);
    assert_pose(pose_at(&camera, 2.0), DVec3::new(4.0, 5.0, 6.0), quarter, 1e-5);
}

#[test]
fn what_a_camera_does_not_need_cannot_get_in_the_way() {
    let mut file = File::dolly()
        .with("", "extensionsRequired", json!(["KHR_draco_mesh_compression"]))
        .with("", "meshes", json!([{ "primitives": 7 }]));
    file.push("/buffers", json!({ "uri": "missing.bin" }));
    file.animate("/materials/0/alphaCutoff", "LINEAR", &[9.0], &[0.5]);
    assert_eq!(file.import(), File::dolly().import());
}
