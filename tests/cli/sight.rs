//! What the cameras of a crowd see, and the files that say so.

use std::collections::BTreeMap;
use std::fs;

use common::rays::{Body, Claim, Errors, Eye};
use glam::{DQuat, DVec3};
use viewrig::Lens;

use crate::command::{Row, Scene};
use crate::recorded::recorded;

const PLAZA: &str = include_str!("../../examples/plaza.toml");

/// The rows of `sight.csv`, by time and camera: the walker, and the six numbers.
type Sightings = BTreeMap<(u64, String), Vec<(String, [f64; 6])>>;

fn sightings(scene: &Scene) -> Sightings {
    let mut reader = csv::Reader::from_path(scene.path("sight.csv")).unwrap();
    let header = reader.headers().unwrap().iter().collect::<Vec<_>>().join(",");
    assert_eq!(header, "time,id,seen,distance,left,bottom,right,top,visible");
    let mut rows = Sightings::new();
    for row in reader.records().map(Result::unwrap) {
        let at = |index: usize| row[index].parse::<f64>().unwrap();
        let list = rows.entry((at(0).to_bits(), row[1].into())).or_default();
        list.push((row[2].into(), std::array::from_fn(|index| at(index + 3))));
    }
    rows
}

/// Compares about so many camera frames with rays, and gives the summary.
fn against_rays(
    scene: &Scene,
    (crowd, cameras): (&str, &str),
    frames: usize,
    walled: &dyn Fn(DVec3, DVec3) -> bool,
) -> String {
    scene.summary(&format!("{crowd} --csv out.csv"));
    let walkers = scene.table();
    let summary = scene.summary(&format!("{crowd} {cameras} --csv out.csv --sight sight.csv"));
    let (rows, seen, mut errors) = (scene.table(), sightings(scene), Errors::default());
    for row in rows.iter().step_by((rows.len() / frames) | 1) {
        let present: Vec<&Row> = walkers.iter().filter(|walker| walker.time == row.time).collect();
        let place = |id: &str| present.iter().position(|walker| walker.id == id);
        let body =
            |walker: &&Row| Body { center: walker.hero - DVec3::Y * 0.6, radius: 0.25, half: 0.65 };
        let claim = |(id, [distance, bounds @ .., visible]): &(String, [f64; 6])| Claim {
            body: place(id).unwrap(),
            distance: *distance,
            bounds: *bounds,
            visible: *visible,
        };
        let claims =
            seen.get(&(row.time.to_bits(), row.id.clone())).into_iter().flatten().map(claim);
        let [right, top] = row.half_extent.as_vec2().to_array();
        let lens = Lens::from_tangents(-right, right, -top, top);
        let eye = Eye { position: row.eye, rotation: row.rotation.normalize(), lens };
        let own = place(&row.id).filter(|_| cameras.contains("eyes"));
        let bodies: Vec<Body> = present.iter().map(body).collect();
        errors.add((&eye, 30.0, 1.0), (&bodies, own), &claims.collect::<Vec<_>>(), walled);
    }
    errors.assert_small(&format!("{crowd} {cameras}"));
    let mean = seen.values().map(Vec::len).sum::<usize>() as f64 / rows.len() as f64;
    assert!(summary.contains(&format!("\nmean seen {mean:.2}\n")), "{summary}");
    summary
}

/// From the head, from just above it, and from high up.
fn each_height_against_rays(scene: &Scene, crowd: &str, frames: usize) {
    for rig in ["eyes", "follow", "fit"] {
        against_rays(scene, (crowd, &format!("--rig {rig}")), frames, &|_, _| false);
    }
}

#[test]
fn what_is_seen_of_the_recorded_crowds_agrees_with_rays() {
    for (name, hz, frames) in [
        ("ucy-students001.txt", 0.11, 30),
        ("ucy-zara01-obsmat.txt", 0.11, 100),
        ("petrack-bottleneck.txt", 0.11, 20),
    ] {
        let Some(scene) = recorded(name) else { continue };
        println!("{name}");
        each_height_against_rays(&scene, &format!("tracks.txt --hz {hz}"), frames);
    }
}

#[test]
fn what_is_seen_of_the_built_in_crowd_agrees_with_rays() {
    each_height_against_rays(&Scene::new(""), "--cameras 80 --hz 1", 10);
}

#[test]
fn scenery_hides_walkers_from_the_cameras_of_a_scene() {
    let scene = Scene::new("");
    fs::write(scene.path("plaza.toml"), PLAZA.replace(", shift = [0.1, -0.05]", "")).unwrap();
    let is_solid = |point: DVec3| {
        let in_kiosk =
            DQuat::from_rotation_y(-30f64.to_radians()) * (point - DVec3::new(-5.0, 1.5, 5.0));
        in_kiosk.abs().cmplt(DVec3::new(2.0, 1.5, 1.0)).all()
            || (point.y < 6.0 && (point.x - 6.0).powi(2) + (point.z + 4.0).powi(2) < 0.64)
            || point.distance_squared(DVec3::new(1.0, 3.5, -9.0)) < 2.25
    };
    let walled = |from: DVec3, to: DVec3| {
        (0..100).any(|step| is_solid(from.lerp(to, f64::from(step) / 100.0)))
    };
    let run = ("--cameras 60 --hz 0.5", "--scene plaza.toml");
    let summary = against_rays(&scene, run, 4, &walled);
    assert!(
        summary.starts_with("cameras 3\nframes 6\ncamera frames 18\nwalkers 60\n"),
        "{summary}"
    );

    let mut cameras = BTreeMap::<_, usize>::new();
    for ((time, _), rows) in sightings(&scene) {
        rows.into_iter()
            .filter(|row| row.1[5] > 0.0)
            .for_each(|row| *cameras.entry((time, row.0)).or_default() += 1);
    }
    let one = cameras.values().filter(|count| **count == 1).count();
    for (what, part) in [
        ("no camera", 360 - cameras.len()),
        ("one camera", one),
        ("several cameras", cameras.len() - one),
    ] {
        let share = (part * 10_000 / 360) as f64 / 100.0;
        assert!(
            part > 0 && summary.contains(&format!("covered by {what} {share:.2}%\n")),
            "{summary}"
        );
    }
}

#[test]
fn eyes_face_the_way_of_the_walk_and_keep_it_at_rest() {
    // It waits, goes along +X, jumps back, goes along the file's +Y, and waits.
    let tracks =
        "time id x y\n0 a 0 0\n1 a 0 0\n3 a 2 0\n3.01 a -90 0\n4 a -89 0\n6 a -89 2\n8 a -89 2\n";
    for row in Scene::new(tracks).rows("--rig eyes --hz 10") {
        let way = if row.time < 3.75 { DVec3::X } else { DVec3::NEG_Z };
        assert!(row.eye.distance(row.hero + DVec3::Y * 0.15) < 1e-4, "{row:?}");
        assert!(
            (3.75..4.25).contains(&row.time) || (row.rotation * DVec3::NEG_Z).distance(way) < 1e-5,
            "{row:?}"
        );
    }
}

#[test]
fn flags_change_the_capsule_and_the_range_anywhere_on_the_map_at_any_width() {
    // Two files of three walkers, 2,000 km apart.
    let file = |name: &str, east: f64| {
        let walker = |(id, x): (u8, f64)| {
            format!("0 {name}{id} {0} 0\n1 {name}{id} {1} 0\n", east + x, east + x + 1.0)
        };
        [(1, 0.0), (2, 5.0), (3, 12.0)].map(walker).concat()
    };
    let scene = Scene::new(format!("time id x y\n{}{}", file("=", 4e5), file("b", 24e5)));
    let seen = |flags: &str| {
        scene.summary(&format!("tracks.txt --hz 1 --rig eyes --sight sight.csv {flags}"));
        sightings(&scene)
    };
    let all = seen("--lanes 1");
    assert!([4, 8, 16].iter().all(|lanes| seen(&format!("--lanes {lanes}")) == all));
    for name in ["'=", "b"] {
        let [(near, first), (far, second)] = &all[&(0, format!("{name}1"))][..] else {
            panic!("{all:?}")
        };
        assert_eq!(
            (near, far, first[5], second[5]),
            (&format!("{name}2"), &format!("{name}3"), 1.0, 0.0)
        );
        common::assert_near(first[0], 5f64.hypot(0.75), 1e-4);
    }
    let short = seen("--range 6 --height 3 --radius 1 --fov 90 --aspect 1");
    let [(_, numbers)] = &short[&(0, "b1".into())][..] else { panic!("{short:?}") };
    common::assert_near(numbers[0], 5f64.hypot(1.25), 1e-4);
    common::assert_near(numbers[3], 24f64.sqrt().recip(), 1e-4);
}

#[test]
fn ground_truth_numbers_named_walkers_and_a_refused_run_leaves_nothing() {
    let scene = Scene::new("time id x y\n0 bo 0 0\n1 bo 0 0\n3 al 0 0\n");
    let write = |name: &str, keys: &str| {
        let camera = "rig = 'animated'\nclip = { position = [0, 0.9, 5], aim = [0, 0.9, 0] }";
        let text = format!("version = 1\n[cameras.{name}]\n{camera}\nwhen = 'flying'\n{keys}");
        fs::write(scene.path("scene.toml"), text).unwrap();
    };
    let run =
        "tracks.txt --hz 1 --scene scene.toml --mot out/truth --calibration out --image-height 100";
    for (name, keys, cause) in
        [("'../up'", "", "only letters"), ("flat", "lens.orthographic_height = 4", "orthographic")]
    {
        write(name, keys);
        assert!(scene.refusal(run).contains(cause) && !scene.path("out").exists());
    }
    for (flags, cause) in [
        ("--mot out", "--scene"),
        ("--scene scene.toml --rig aim", "--rig"),
        ("--radius 1", "twice"),
        ("--range -1", "0.1 to"),
    ] {
        assert!(scene.refusal(&format!("tracks.txt {flags}")).contains(cause), "{flags}");
    }

    write("door", "lens = { field_of_view = 90, aspect = 2 }");
    assert!(scene.summary(run).contains("covered by one camera 100.00%\n"));
    let read = |name: &str| fs::read_to_string(scene.path("out").join(name)).unwrap();
    // The half-width is 50 · tan(asin(0.25 / 5)), and the half-height 50 · tan(atan(0.13) + asin(0.25 / 5.042)).
    let row = "98.497,41.959,5.006,18.081,1,1,1.0000";
    assert_eq!(read("truth/door/gt/gt.txt"), format!("1,1,{row}\n2,1,{row}\n4,2,{row}\n"));
    assert_eq!(read("truth/ids.csv"), "mot_id,id\n1,bo\n2,al\n");
    assert!(
        read("truth/door/seqinfo.ini")
            .contains("frameRate=1\nseqLength=4\nimWidth=200\nimHeight=100\n")
    );
    assert_eq!(read("colmap/images.txt").matches("door/img1/").count(), 1);
}
