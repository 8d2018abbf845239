//! `viewrig crowd`, run as a user runs it.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use glam::{DQuat, DVec2, DVec3};
use tempfile::TempDir;

const RIGS: [&str; 7] = ["follow", "leash", "aim", "fit", "orbit", "lock-on", "dynamic"];
const WALKS: &str = "0 1 0.5 2\n10 1 1.5 2.25\n5 2 3 4\n20 1 2 3\n15 2 3 5.5\n";

/// A folder with `tracks.txt` in it.
struct Scene(TempDir);

impl Scene {
    fn new(tracks: impl AsRef<[u8]>) -> Self {
        let scene = Self(TempDir::new().unwrap());
        fs::write(scene.path("tracks.txt"), tracks).unwrap();
        scene
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_viewrig"));
        command.current_dir(&self.0).arg("crowd").args(arguments.split_whitespace());
        command.output().unwrap()
    }

    #[track_caller]
    fn summary(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty());
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    fn rows(&self, flags: &str) -> Vec<Row> {
        self.summary(&format!("tracks.txt --csv out.csv {flags}"));
        let mut reader = csv::Reader::from_path(self.path("out.csv")).unwrap();
        assert_eq!(
            reader.headers().unwrap().iter().collect::<Vec<_>>().join(","),
            "time,id,x,y,z,qx,qy,qz,qw,fov_y_deg,aspect,hero_x,hero_y,hero_z,status"
        );
        reader.records().map(|record| Row::new(&record.unwrap())).collect()
    }
}

#[derive(Debug, PartialEq)]
struct Row {
    time: f64,
    id: String,
    eye: DVec3,
    rotation: DQuat,
    half_extent: DVec2,
    hero: DVec3,
    status: String,
}

impl Row {
    fn new(record: &csv::StringRecord) -> Self {
        let at = |index: usize| record[index].parse::<f64>().unwrap();
        let point = |first: usize| DVec3::new(at(first), at(first + 1), at(first + 2));
        Self {
            time: at(0),
            id: record[1].into(),
            eye: point(2),
            rotation: DQuat::from_xyzw(at(5), at(6), at(7), at(8)),
            half_extent: DVec2::new(at(10), 1.0) * (at(9).to_radians() / 2.0).tan(),
            hero: point(11),
            status: record[14].into(),
        }
    }

    fn screen(&self, point: DVec3) -> DVec2 {
        assert!((self.rotation.length() - 1.0).abs() < 1e-6);
        let local = self.rotation.normalize().inverse() * (point - self.eye);
        assert!(local.z < 0.0, "{self:?}");
        local.truncate() / -local.z / self.half_extent
    }
}

fn assert_widths_agree(scene: &Scene, arguments: &str) -> String {
    let [one, rest @ ..] =
        [1, 4, 8, 16].map(|n| scene.summary(&format!("{arguments} --lanes {n}")));
    assert!(rest.iter().all(|summary| *summary == one), "{one} {rest:?}");
    assert!(one.contains("hero on screen 100.00%\n"), "{one}");
    one
}

/// The data is not part of the repository. `VIEWRIG_DATA` names its folder.
fn recorded(name: &str) -> Option<Scene> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("VIEWRIG_DATA").map_or(beside, PathBuf::from).join(name);
    let tracks = fs::read(&path).inspect_err(|_| eprintln!("skipped: no {}", path.display()));
    tracks.ok().map(Scene::new)
}

fn check_recorded(name: &str, walkers: usize) {
    let Some(scene) = recorded(name) else { return };
    for rig in RIGS {
        let summary = assert_widths_agree(&scene, &format!("tracks.txt --rig {rig}"));
        let rows = scene.rows(&format!("--rig {rig}"));
        assert!(summary.starts_with(&format!("cameras {walkers}\n")));
        assert!(summary.contains(&format!("camera frames {}\n", rows.len())));
        assert!(rows.iter().all(|row| row.screen(row.hero).abs().max_element() < 1.0));
    }
}

#[test]
fn the_recorded_students_are_on_screen_with_every_rig_and_width() {
    check_recorded("ucy-students001.txt", 415);
}

#[test]
fn the_recorded_shoppers_are_on_screen_with_every_rig_and_width() {
    check_recorded("ucy-zara01-obsmat.txt", 148);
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

#[test]
fn a_dynamic_camera_reports_its_distance_and_keeps_a_neighbour_a_little_past_6_m() {
    let still = Scene::new("0 1 0 0\n25 1 0 0\n");
    let summary = still.summary("tracks.txt --rig dynamic");
    assert!(summary.contains("median distance 5.00 m\nneighbours in frame 100.00%\nhash"));
    let last_distance = |start: f64| {
        let tracks = format!("0 1 0 0\n250 1 0 0\n0 2 {start} 0\n25 2 6.5 0\n250 2 6.5 0\n");
        let row = Scene::new(tracks).rows("--rig dynamic --fov 30").pop().unwrap();
        row.eye.distance(row.hero)
    };
    assert!((last_distance(6.5) - 5.0).abs() < 1e-3 && last_distance(5.5) > 6.0);
}

#[test]
fn lock_on_holds_the_nearest_neighbour_on_the_right() {
    let row = Scene::new("0 1 0 0\n0 2 4 3\n0 3 -9 0\n").rows("--rig lock-on").swap_remove(0);
    assert!(row.screen(row.hero).distance(DVec2::new(-0.25, -0.2)) < 1e-4);
    assert!(row.screen(DVec3::new(4.0, 1.5, -3.0)).distance(DVec2::new(0.2, 0.05)) < 1e-4);
}

#[test]
fn the_built_in_crowd_gives_one_hash_at_every_width_and_another_for_each_rig() {
    let scene = Scene::new("");
    let summary = scene.summary("");
    assert!(summary.starts_with("cameras 1024\nframes 601\n"));
    let hash = summary.lines().last().unwrap().strip_prefix("hash ").unwrap();
    assert!(u64::from_str_radix(hash, 16).is_ok());
    let all =
        RIGS.map(|rig| assert_widths_agree(&scene, &format!("--cameras 301 --hz 10 --rig {rig}")));
    assert!((1..RIGS.len()).all(|index| !all[..index].contains(&all[index])));
}

#[test]
fn a_camera_lives_as_long_as_its_track_on_the_clock_of_the_file() {
    let rows = Scene::new("110 a 4 2\n100 a 0 0\n105 b 1 1\n").rows("--hz 4 --track-fps 10");
    let seen: Vec<_> = rows.iter().map(|row| (row.time, &*row.id, row.hero.to_array())).collect();
    let a = |time: f64| (time, "a", [4.0 * (time - 10.0), 1.5, -2.0 * (time - 10.0)]);
    assert_eq!(
        seen,
        [a(10.0), a(10.25), a(10.5), (10.5, "b", [1.0, 1.5, -1.0]), a(10.75), a(11.0)]
    );
    assert!(rows.iter().all(|row| row.status == "ok"));
}

#[test]
fn aim_and_leash_hold_the_hero_where_they_are_told() {
    for rig in ["aim", "leash"] {
        for row in
            Scene::new(WALKS).rows(&format!("--rig {rig} --screen -0.4,0.3 --fov 40 --aspect 21:9"))
        {
            assert!(row.screen(row.hero).distance(DVec2::new(-0.4, 0.3)) * 1920.0 < 0.01);
            assert!(row.half_extent.abs_diff_eq(DVec2::new(21.0 / 9.0, 1.0) * 0.363_970_2, 1e-6));
        }
    }
    let summary = Scene::new(WALKS).summary("tracks.txt --rig leash --screen 1.2,0");
    assert!(summary.contains("hero on screen 0.00%"));
}

#[test]
fn fit_shows_neighbours_within_6_m_and_ignores_the_rest() {
    let first = |tracks: &str| Scene::new(tracks).rows("--rig fit").swap_remove(0);
    let (alone, apart) = (first("0 1 0 0"), first("0 1 0 0\n0 2 6.1 0"));
    assert!(alone.eye.distance(apart.eye) < 1e-5);
    let neighbour = DVec3::new(5.9, 1.5, 0.0);
    assert!(alone.screen(neighbour).x > 1.0);
    assert!(first("0 1 0 0\n0 2 5.9 0").screen(neighbour).abs().max_element() < 0.8);
}

#[test]
fn map_coordinates_and_jumps_give_the_same_camera() {
    let walk = |moved: &dyn Fn(u32) -> (f64, f64)| {
        let row = |frame: u32| {
            let (x, y) = moved(frame);
            format!(
                "{frame} 1 {} {}\n",
                x + f64::from(frame) * 0.05,
                y + (f64::from(frame) / 9.0).sin()
            )
        };
        // A second walker stretches the scene.
        Scene::new((0..100).map(row).collect::<String>() + "200 2 0 0\n")
    };
    let plain = walk(&|_| (0.0, 0.0));
    let mapped = walk(&|_| (500_000.25, 5_400_000.5));
    let jumping = walk(&|frame| (if frame < 50 { 0.0 } else { 500.0 }, 0.0));
    for rig in RIGS {
        let [plain, mapped, jumping] =
            [&plain, &mapped, &jumping].map(|s| s.rows(&format!("--rig {rig}")));
        assert!(mapped[0].hero == DVec3::new(500_000.25, 1.5, -5_400_000.5));
        for ((plain, mapped), jumping) in plain.iter().zip(mapped).zip(jumping) {
            let gap = |other: Row| (other.eye - other.hero).distance(plain.eye - plain.hero);
            if rig == "dynamic" {
                // Its rail depends on the scene, so only the framing is the same.
                let distance = |row: &Row| row.eye.distance(row.hero);
                for row in [mapped, jumping] {
                    assert!(row.screen(row.hero).length() < 1e-3);
                    assert!((distance(&row) - distance(plain)).abs() < 1e-3);
                }
            } else {
                // The stride that is taken during the jump counts as part of it.
                assert!(gap(mapped) < 1e-4 && gap(jumping) < 0.15, "{rig}");
            }
        }
    }
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    let utf16 = "\u{feff}".encode_utf16().chain(WALKS.encode_utf16()).flat_map(u16::to_le_bytes);
    let by_row = |row: &dyn Fn(&[f64]) -> String| -> String {
        let numbers = |line: &str| line.split(' ').map(|field| field.parse().unwrap()).collect();
        WALKS.lines().rev().map(numbers).map(|v: Vec<f64>| row(&v) + "\n").collect()
    };
    let variants = [
        WALKS.replace(' ', "\t").replace('\n', "\r\n"),
        WALKS.replace(' ', ", ").replace('\n', ",,\r"),
        WALKS.replace(' ', ";").replace('.', ","),
        WALKS.replace('.', ","),
        format!("\u{feff}The plaza in May\n\n# metres\n{WALKS}\n;;;\n{WALKS}"),
        format!("Survey 2024\n# Frame ID X (m) Y (m)\n{WALKS}"),
        by_row(&|v| format!("{:e} {:e} {} 0 {} 9 9 9", v[0], v[1], v[2], v[3])),
        "\"Y\",note,ID,X,Time [s]\n".to_owned()
            + &by_row(&|v| format!("{},\"a, b\",{:.1},{},{}", v[3], v[1], v[2], v[0] / 25.0)),
        "z;y;x;id;frame\n".to_owned()
            + &by_row(&|v| format!("{};0;{};{};{}", -v[3], v[2], v[1], v[0])),
    ];
    let clean = Scene::new(WALKS).rows("");
    for variant in variants.map(String::into_bytes).into_iter().chain([utf16.collect()]) {
        assert!(Scene::new(&variant).rows("") == clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn ids_stay_apart_and_stay_text() {
    let tracks =
        "frame,id,x,y\n0,9007199254740993,0,0\n0,9007199254740992,0,0\n0,\"=1,\"\"a\"\"\",0,0\n";
    let ids: Vec<_> = Scene::new(tracks).rows("").into_iter().map(|row| row.id).collect();
    assert_eq!(ids, ["'=1,\"a\"", "9007199254740992", "9007199254740993"]);
}

#[test]
fn a_bad_file_names_the_line_and_the_cause_and_spares_the_old_output() {
    let many: String = (0..=100_000).map(|id| format!("0 {id} 0 0\n")).collect();
    for (tracks, message) in [
        ("0 1 0 0\n\n1 1 abc 0\n", "line 3: x is \"abc\", not a finite number"),
        ("0 1 0 oops\n1 1 0 0\n", "line 1: y is \"oops\""),
        ("0 1 0\n1 1 0 0\n", "line 1: found 3 columns"),
        ("0 1 0 0\n1 1 0 NaN\n", "line 2: y is \"NaN\""),
        ("0,1,0,0\n#REF!,1,0,0\n", "line 2: frame is \"#REF!\""),
        ("0,1,0,0\n1,1,,0\n", "line 2: x is empty"),
        ("0 1 0 0\n1 1 0\n", "line 2: expected 4 columns, found 3"),
        ("0 1 0 0\n0 1 5 0\n", "line 2: id \"1\" has another position at the same time on line 1"),
        ("0;1;0.5;0\n1;1;1,500;0\n", "line 2: x is \"1,500\", but earlier numbers"),
        ("frame id x\n0 1 0\n", "line 1: the header has no column `y`"),
        ("time (ms),id,x,y\n0,1,0,0\n", "line 1: `time` is in \"ms\""),
        ("frame id x y\n", "no rows"),
        ("", "no rows"),
        ("0 1 1e30 0\n", "line 1: x is 1e30 m, past the limit"),
        ("0 1 0 0\n1e9 1 0 0\n", "line 2: the tracks span 40000000 s, over the limit"),
        (&many, "line 100001: the file is over the limit of 100000 ids"),
    ] {
        let scene = Scene::new(tracks);
        fs::write(scene.path("out.csv"), "old").unwrap();
        let refusal = scene.refusal("tracks.txt --csv out.csv");
        assert!(refusal.contains(message), "{refusal}");
        assert_eq!(fs::read(scene.path("out.csv")).unwrap(), b"old");
        assert_eq!(fs::read_dir(&scene.0).unwrap().count(), 2);
    }
}

#[test]
fn bad_flags_are_refused_by_name() {
    let scene = Scene::new("0 1 0 0\n2000000 1 0 0\n");
    for (arguments, message) in [
        ("--hz 0", "--hz"),
        ("--fov nan", "--fov"),
        ("--fov 170 --aspect 10", "--fov and --aspect"),
        ("--aspect 16:0", "--aspect"),
        ("--screen 0.5", "--screen"),
        ("--lanes 3", "--lanes"),
        ("--cameras 100001", "--cameras"),
        ("missing.txt", "missing.txt"),
        ("tracks.txt --hz 1e6", "over the limit of 1000000000"),
        ("tracks.txt --csv tracks.txt", "it is the input file"),
        ("--csv nowhere/out.csv", "cannot write nowhere/out.csv"),
    ] {
        let refusal = scene.refusal(arguments);
        assert!(refusal.contains(message), "{refusal}");
    }
}
