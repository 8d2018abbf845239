//! Real recordings and simulations, where they are at hand.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use glam::{DVec2, DVec3};

use crate::command::{RIGS, Row, Scene, assert_widths_agree};

/// The data is not part of the repository. `VIEWRIG_DATA` names its folder.
pub fn recorded(name: &str) -> Option<Scene> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("VIEWRIG_DATA").map_or(beside, PathBuf::from).join(name);
    let tracks = fs::read(&path).inspect_err(|_| eprintln!("skipped: no {}", path.display()));
    tracks.ok().map(Scene::new)
}

/// `also` gets each rig's name, summary and rows.
fn check_recorded(name: &str, walkers: usize, also: fn(&str, &str, Vec<Row>)) {
    let check = |scene: Scene, rig: &str| {
        let summary = assert_widths_agree(&scene, &format!("tracks.txt --rig {rig}"));
        let rows = scene.table();
        assert!(summary.starts_with(&format!("cameras {walkers}\n")));
        assert!(summary.contains(&format!("camera frames {}\n", rows.len())));
        assert!(rows.iter().all(|row| row.screen(row.hero).abs().max_element() < 1.0));
        also(rig, &summary, rows);
    };
    thread::scope(|scope| {
        for rig in RIGS {
            let Some(scene) = recorded(name) else { return };
            scope.spawn(move || check(scene, rig));
        }
    });
}

fn assert_gentle(rig: &str, summary: &str, mut rows: Vec<Row>) {
    if !["orbit", "fit", "lock-on", "dynamic"].contains(&rig) {
        return;
    }
    rows.sort_by(|a, b| a.id.cmp(&b.id));
    let is_kink = |frames: &&[Row]| {
        let poses = [0, 1, 2].map(|at| (frames[at].eye, frames[at].rotation.normalize()));
        frames[0].id == frames[2].id && common::jolt(poses, frames[2].hero) > common::KINK
    };
    let kinks = rows.windows(3).filter(is_kink).count();
    let is_steep = |row: &&Row| (row.rotation * DVec3::Z).y.abs() > 0.5f64.sqrt();
    let steep = 100.0 * rows.iter().filter(is_steep).count() as f64 / rows.len() as f64;
    println!("{rig}: {kinks} kinks, and steeper than 45° on {steep:.2}% of frames\n{summary}");
    assert!(kinks <= 14, "{rig}");
    if rig == "lock-on" {
        let shown = summary.lines().find_map(|line| line.strip_prefix("enemy on screen "));
        let shown: f64 = shown.unwrap().trim_end_matches('%').parse().unwrap();
        assert!(steep < 5.0 && shown > 98.0);
    }
}

#[test]
fn the_recorded_students_are_filmed_gently_and_on_screen_with_every_rig_and_width() {
    check_recorded("ucy-students001.txt", 415, assert_gentle);
}

#[test]
fn the_recorded_shoppers_are_on_screen_with_every_rig_and_width() {
    check_recorded("ucy-zara01-obsmat.txt", 148, |_, _, _| {});
}

#[test]
fn dynamic_cameras_move_gently_as_neighbours_come_and_go() {
    let Some(scene) = recorded("ucy-zara01-obsmat.txt") else { return };
    let mut rows = scene.rows("--rig dynamic");
    rows.sort_by(|a, b| a.id.cmp(&b.id));
    let (mut moved, mut turned) = (0.0f64, 0.0f64);
    for life in rows.chunk_by(|a, b| a.id == b.id) {
        for pair in life.windows(2).skip(60) {
            let turn = pair[0].rotation.normalize().angle_between(pair[1].rotation.normalize());
            moved = moved.max(pair[0].eye.distance(pair[1].eye));
            turned = turned.max(turn.to_degrees());
        }
    }
    println!("at most {moved:.3} m and {turned:.2}° in a frame");
    assert!(moved < 0.5 && turned < 3.0);
}

/// Each id's times and places on the ground, as a reader that knows only one file finds them.
type Walks = BTreeMap<String, Vec<(f64, DVec2)>>;

/// `samples` turns the numbers of a row into its times, x and y. The id comes first.
fn read_plainly(scene: &Scene, samples: impl Fn(&[f64]) -> Vec<[f64; 3]>) -> Walks {
    let mut walks = Walks::new();
    let text = fs::read_to_string(scene.path("tracks.txt")).unwrap();
    for line in text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())) {
        let row: Vec<f64> = line.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let samples = samples(&row).into_iter().map(|[time, x, y]| (time, DVec2::new(x, y)));
        walks.entry(row[0].to_string()).or_default().extend(samples);
    }
    walks
}

fn place_at(walk: &[(f64, DVec2)], time: f64) -> DVec2 {
    let next = walk.partition_point(|sample| sample.0 < time).clamp(1, walk.len() - 1);
    let ((start, from), (end, to)) = (walk[next - 1], walk[next]);
    from.lerp(to, (time - start) / (end - start))
}

/// `first` is the published time, x and y of id 1.
fn check_tool(scene: &Scene, walks: &Walks, people: usize, first: [f64; 3]) {
    // This rate puts most frames between two samples.
    const HZ: f64 = 7.0;
    assert_eq!(walks.len(), people);
    let (_, messages) = scene.streams("tracks.txt --hz 1");
    assert!(!messages.contains("warning"), "{messages}");
    assert!(place_at(&walks["1"], first[0]).distance(DVec2::new(first[1], first[2])) < 1e-4);
    for rig in RIGS {
        let summary = assert_widths_agree(scene, &format!("tracks.txt --hz {HZ} --rig {rig}"));
        assert!(summary.starts_with(&format!("cameras {people}\n")), "{summary}");
        let rows = scene.table();
        let mut spans = BTreeMap::new();
        for row in &rows {
            let place = place_at(&walks[&row.id], row.time);
            let hero = DVec3::new(place.x, 1.5, -place.y);
            assert!(row.hero.distance(hero) < 1e-3, "{row:?}");
            assert!(row.screen(hero).abs().max_element() < 1.0, "{row:?}");
            spans.entry(&row.id).or_insert((row.time, 0.0)).1 = row.time;
        }
        for (id, walk) in walks {
            let gaps = [spans[id].0 - walk[0].0, walk[walk.len() - 1].0 - spans[id].1];
            assert!(gaps.iter().all(|gap| gap.abs() < 1.0 / HZ), "{id}: {gaps:?}");
        }
    }
}

#[test]
fn a_petrack_recording_puts_each_hero_where_a_plain_reader_does() {
    let Some(scene) = recorded("petrack-bottleneck.txt") else { return };
    let walks = read_plainly(&scene, |row| vec![[row[1] / 25.0, row[2], row[3]]]);
    check_tool(&scene, &walks, 75, [0.0, 2.1569, 2.659]);
}

#[test]
fn a_vadere_simulation_puts_each_hero_where_a_plain_reader_does() {
    let Some(scene) = recorded("vadere-bottleneck.traj") else { return };
    let walks = read_plainly(&scene, |r| vec![[r[1], r[3], r[4]], [r[2], r[5], r[6]]]);
    check_tool(&scene, &walks, 20, [1.0683, 2.4881, 6.3837]);
}

#[test]
#[cfg(feature = "sqlite")]
fn a_jupedsim_simulation_puts_each_hero_where_a_plain_query_does() {
    let Some(scene) = recorded("jupedsim.sqlite") else { return };
    let database = rusqlite::Connection::open(scene.path("tracks.txt")).unwrap();
    let query = "SELECT id, frame / 25.0, pos_x, pos_y FROM trajectory_data ORDER BY frame";
    let (mut query, mut walks) = (database.prepare(query).unwrap(), Walks::new());
    for row in query.query_map([], |row| row.try_into()).unwrap() {
        let (id, time, x, y): (i64, f64, f64, f64) = row.unwrap();
        walks.entry(id.to_string()).or_default().push((time, DVec2::new(x, y)));
    }
    check_tool(&scene, &walks, 30, [0.0, -2.3353, 8.2869]);
}
