//! Lists what Rust has and C lacks, from the source of both, and holds docs/c.md to that list.
//!
//! It looks at each public module, and at the types and functions that those export. Of an object
//! that C holds, it looks at each method too. C has an item if `src/capi` uses it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Items that C has in another form, after the words of the header that stand for them.
const OTHERWISE: &[(&str, &str)] = &[
    ("viewrig_camera_step", "Camera::step"),
    ("viewrig_camera_sweep", "Camera::step_swept"),
    ("viewrig_batch_step_range", "Batch::step Batch::parts batch::Part"),
    ("viewrig_batch_sweeps", "Batch::step_answered Batch::step_late"),
    ("viewrig_batch_io", "batch::Output batch::PoseColumns batch::Storage"),
    ("viewrig_batch_inspect", "Batch::shot Batch::turn Batch::dolly Batch::contains"),
    ("VIEWRIG_GAME_AXES", "batch::InAxes"),
    ("viewrig_floating_origin *origin;", "batch::WorldPositions"),
    ("viewrig_batch_id_at", "Batch::ids Batch::is_empty"),
    ("viewrig_batch_snapshot_size", "Batch::snapshot_size"),
    ("VIEWRIG_STATUS_CONFIG_MISSING", "Batch::needs_config Batch::unconfigured"),
    ("viewrig_rail_init", "rail::ArrayRail"),
    ("viewrig_track_init", "Track::numbers Track::points Track::rotations"),
    ("viewrig_selector_chosen", "Selector::chosen"),
    ("viewrig_effects_set", "Effects::bounds Effects::confiner Effects::shake Effects::collision"),
    ("viewrig_effects_remove", "Effects::set_bounds Effects::set_shake Effects::set_collision"),
    ("VIEWRIG_CONFINER", "Effects::set_confiner"),
    ("viewrig_look;", "Batch::watcher Batch::watchers sight::Walls"),
    ("viewrig_effects_snapshot_size", "Effects::snapshot_size"),
    ("viewrig_director_set_effect", "Director::set_effects Director::set_camera_effects"),
    ("viewrig_director_step_answered", "Director::step_swept"),
    ("viewrig_director_answer", "Director::answer"),
    ("viewrig_director_snapshot_size", "Director::snapshot_size"),
    ("viewrig_director_config", "CameraReport::config director::Named"),
    ("viewrig_directed_info", "CameraReport::rig Director::live Director::lead director::Score"),
    ("VIEWRIG_GAME_AXES", "Director::in_axes director::InAxes"),
    ("combat_yaw", "rig::CombatTurn"),
    ("VIEWRIG_FIT_CLOSEST", "rig::FitMethod"),
    ("VIEWRIG_LEVEL_ROLL", "vr::Leveling"),
    ("viewrig_multi_view_shots", "vr::ViewFrame"),
    ("slack_count", "targets::Slacks"),
    ("viewrig_director_post", "CameraReport::post_value"),
    ("viewrig_damp", "solve::Damped"),
];

/// The objects that C holds by a handle, or reads through one.
const OBJECTS: &str = "Batch Camera CameraReport Crossfade Director Effects FixedStep Frustum \
    Interpolator MultiView Origin Rail Scene Selector Track Zone";

fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(from_root)
}

/// The text of each file at or below a path, without its comments.
fn sources(path: &Path) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap_or_default();
    vec![text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()]
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names that a module's first file makes public, but for constants and hidden items.
fn exports(root: &str) -> Vec<&str> {
    let starts =
        ["\npub use ", "\npub mod ", "\npub struct ", "\npub enum ", "\npub trait ", "\npub fn "];
    let mut names = Vec::new();
    for (at, start) in starts.iter().flat_map(|start| root.match_indices(start)) {
        let rest = &root[at + start.len()..];
        let paths = rest.split(';').next().unwrap().split(',');
        match start.contains("use") {
            _ if root[..at].ends_with("#[doc(hidden)]") => {}
            true => names.extend(paths.flat_map(|path| words(path).last())),
            false => names.extend(words(rest).next()),
        }
    }
    names.retain(|name| name.contains(char::is_lowercase));
    names
}

/// Each public method of an object, as `Type::method`.
fn methods(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    for block in code.split("\nimpl").skip(1).map(|rest| rest.split("\n}").next().unwrap()) {
        let (head, body) = block.split_once('{').unwrap_or_default();
        let object = words(head).find(|word| words(OBJECTS).any(|object| object == *word));
        let Some(object) = object.filter(|_| !head.contains(" for ")) else { continue };
        for (at, start) in ["pub fn ", "pub const fn "].iter().flat_map(|it| body.match_indices(it))
        {
            let name = words(&body[at + start.len()..]).next().unwrap();
            if !body[..at].trim_end().ends_with("#[doc(hidden)]") {
                found.push(format!("{object}::{name}"));
            }
        }
    }
    found
}

fn lacking() -> BTreeSet<String> {
    let is_test = |file: &PathBuf| {
        ["drift.rs", "header.rs", "revisions.rs"].iter().any(|it| file.ends_with(it))
    };
    let files = fs::read_dir(path("src/capi")).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|file| !is_test(file)).chain([path("src/catalog")]);
    let c_side: Vec<_> = files.flat_map(|file| sources(&file)).collect();
    let c_side = c_side.iter().flat_map(|code| code.split("\n#[test]").next());
    let c_side: Vec<(_, BTreeSet<_>)> = c_side.map(|code| (code, words(code).collect())).collect();
    // An input, or an enum in a config, reaches the header by its description.
    let header = fs::read_to_string(path("include/viewrig.h")).unwrap();
    let plain = |text: &str| text.replace('_', "").to_lowercase();
    let declared: BTreeSet<_> = words(&header).map(plain).collect();
    let has = |name: &str| {
        c_side.iter().any(|(_, words)| words.contains(name))
            || declared.contains(&plain(&format!("viewrig{name}")))
    };
    // In a file that knows the object, or in the macro that gives every object its snapshots.
    let calls = |method: &str| {
        let (object, name) = method.split_once("::").unwrap();
        let knowers = [object, &format!("Raw{object}"), "SnapshotError"];
        let forms = [format!(".{name}("), format!(">::{name}"), method.to_string()];
        c_side.iter().any(|(code, words)| {
            words.contains(name)
                && knowers.iter().any(|it| words.contains(it))
                && forms.iter().any(|form| code.contains(form))
        })
    };

    let (library, mut lacking) = (sources(&path("src/lib")).concat(), BTreeSet::new());
    for module in exports(&library) {
        let folder = path(&format!("src/{module}"));
        let root = sources(&folder.join("mod")).concat();
        let missing: Vec<_> = exports(&root).into_iter().filter(|name| !has(name)).collect();
        lacking.extend(missing.iter().map(|name| format!("{module}::{name}")));
        let own = sources(&folder).into_iter().flat_map(|code| methods(&code));
        lacking.extend(own.filter(|method| !calls(method)));
    }
    for (words_of_header, items) in OTHERWISE {
        assert!(header.contains(words_of_header), "the header has no {words_of_header}");
        for item in items.split_whitespace() {
            assert!(lacking.remove(item), "{item} is gone, or C now uses it");
        }
    }
    lacking
}

#[test]
fn the_manual_lists_what_rust_has_and_c_lacks() {
    let manual = fs::read_to_string(path("docs/c.md")).unwrap();
    let section =
        manual.split("\n## ").find(|it| it.starts_with("What only Rust has")).unwrap_or("");
    let cells = section.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next());
    let listed: BTreeSet<_> =
        cells.flat_map(|it| it.split('`').skip(1).step_by(2)).map(String::from).collect();
    let lacking = lacking();
    let (unlisted, stale): (Vec<_>, Vec<_>) =
        (lacking.difference(&listed).collect(), listed.difference(&lacking).collect());
    assert!(
        unlisted.is_empty() && stale.is_empty(),
        "C lacks these, so give them to C or list them in docs/c.md: {unlisted:?}\nand it need not list {stale:?}"
    );
}
