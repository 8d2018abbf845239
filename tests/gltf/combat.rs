//! A combat camera from Blender. `finisher.py` made both files.

use common::{widen, widen_quat};
use glam::{DQuat, DVec3};
use viewrig::gltf::{Document, Selection};
use viewrig::rig::{Combat, CombatInput};
use viewrig::{Camera, Pose, Quat, Shot, Vec3, vec3};

use super::assert_pose;

const FINISHER: &[u8] = include_bytes!("finisher.glb");

fn somewhere() -> Pose {
    Pose::new(vec3(-20.0, 3.0, 8.0), Quat::from_axis_angle(Vec3::Y, 2.0))
}

/// Holds the shot at each time to Blender's own camera and target, carried to `synch`.
#[track_caller]
fn assert_as_in_blender(name: &str, synch: Pose, mut shot_at: impl FnMut(f32) -> Shot) {
    let rows = include_str!("finisher.csv").lines().filter_map(|row| row.strip_prefix(name));
    let numbers = |row: &str| row.split(',').skip(1).map(|it| it.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = rows.map(numbers).collect();
    assert_eq!(rows.len(), 5);
    let turn = widen_quat(synch.rotation);
    let carried = |point: &[f64]| widen(synch.position) + turn * DVec3::from_slice(point);
    for row in rows {
        let shot = shot_at(row[0] as f32);
        assert_pose(shot.pose, carried(&row[1..]), turn * DQuat::from_slice(&row[4..]), 3e-4);
        assert!(widen(shot.target).distance(carried(&row[8..])) < 3e-4, "{shot:?}");
    }
}

fn angle(name: &str) -> viewrig::gltf::Imported {
    let nodes = Selection::default().camera(name).aim("Target").synch("Synch");
    Document::parse(FINISHER, None).unwrap().import_with(&nodes).unwrap()
}

#[test]
fn a_combat_rig_plays_blenders_camera_and_target_round_any_synch_joint() {
    for name in ["Left", "Right"] {
        let angle = angle(name);
        let mut camera = Camera::new(&Combat::new(angle.clip(0)).lens(angle.lens())).unwrap();
        assert_as_in_blender(name, somewhere(), |time| {
            let input = CombatInput::new(somewhere(), time);
            let (shot, status) = camera.step_with(&angle.tracks(), 0.25, &input);
            assert!(status.is_ok(), "{status}");
            shot
        });
    }
}

#[test]
fn an_animated_rig_aims_at_the_node_from_its_anchor() {
    let angle = angle("Left");
    let mut camera = Camera::new(&angle.rig(0).anchor(somewhere())).unwrap();
    let step = |_| camera.step_with(&angle.tracks(), 0.25, &Vec3::ZERO).0;
    assert_as_in_blender("Left", somewhere(), step);
}

#[cfg(feature = "scene")]
#[test]
fn a_scene_plays_the_nearer_angle_over_the_camera_beneath_and_again_after_a_rollback() {
    use viewrig::director::{Feed, Frame};

    for (name, side) in [("Left", -9.0), ("Right", 9.0)] {
        let Vec3 { x, y, z } = somewhere() * vec3(side, 2.0, 0.0);
        let text = format!(
            "version = 1
            cameras.room = {{ rig = 'aim', start = true, eye = [{x:?}, {y:?}, {z:?}] }}
            [cameras.finisher]
            rig = 'combat'
            overlay = true
            blend_in = 0
            angles = [
                {{ gltf = 'a.glb', camera = 'Left', aim_node = 'Target', synch_node = 'Synch' }},
                {{ gltf = 'a.glb', camera = 'Wide', aim_node = 'Target', synch_node = 'Synch' }},
            ]"
        );
        let scene = viewrig::scene::Scene::parse_with(text, |_| Ok(FINISHER.into())).unwrap();
        let (mut director, hero) = (scene.director().unwrap(), somewhere().position);
        director.step(&Frame::new(0.25, hero).feeds(&[Feed::all(&hero)]));
        let mut saved = vec![0; director.snapshot_size()];
        director.save(&mut saved).unwrap();
        for _ in 0..2 {
            assert_as_in_blender(name, somewhere(), |time| {
                director.submit("finisher", None).unwrap();
                let action = CombatInput::new(somewhere(), time);
                let feeds = [Feed::all(&hero), Feed::all(&action)];
                director.step(&Frame::new(0.25, hero).feeds(&feeds)).0
            });
            director.restore(&saved).unwrap();
        }
    }
}
