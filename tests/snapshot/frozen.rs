//! A stored snapshot of each rig opens with every field as it was saved.
//!
//! The files in `tests/frozen` never change. Beside each snapshot is its state as text. A state that
//! gains, loses or moves a field needs a new version, an upgrade from this one, and a new sample.

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;

use common::bits;
use properties::snapshot::forged;
use viewrig::effect::{Bounds, Collision, Confiner, Effects, Impulse, Shake};
use viewrig::rig::{
    Aim, Animated, Chase, Combat, Composer, Dynamic, Fit, Follow, Leash, LockOn, Orbit, Riding,
};
use viewrig::selftest::kit::{EachRig, Seeded, each_rig};
use viewrig::snapshot::SnapshotError;
use viewrig::{Camera, Lens, Pose, Quat, Rig, Shot, Status, vec3};

/// Private fields that have another name now than in the samples' text.
const RENAMED: [(&str, &str); 1] = [(" berth: ", " dolly_key: ")];

fn stored(name: &str, extension: &str) -> Vec<u8> {
    stored_at(1, name, extension)
}

fn stored_at(version: u32, name: &str, extension: &str) -> Vec<u8> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/frozen/snapshots-v{version}"));
    fs::read(folder.join(name).with_extension(extension)).expect(name)
}

/// Whether a state is a sample's text. One of a `later` version has the same fields, and then its
/// new ones before the `ending`.
#[track_caller]
fn assert_restored(state: &dyn Debug, text: &str, later: bool, ending: &str) {
    let (state, text) = (format!("{state:?}"), text.trim_end());
    let extended = later && state.starts_with(&format!("{}, ", text.strip_suffix(ending).unwrap()));
    assert!(state == text || extended, "{state} is not {text}");
}

fn text_at(version: u32, name: &str) -> String {
    String::from_utf8(stored_at(version, name, "txt")).unwrap()
}

fn opens<R: Seeded<State<f32>: Debug> + Default>() -> &'static str {
    let (bytes, mut camera) = (stored(R::NAME, "snapshot"), Camera::new(&R::default()).unwrap());
    assert_eq!(camera.restore(&bytes), Ok(bytes.len()), "{}", R::NAME);
    let text =
        RENAMED.iter().fold(text_at(1, R::NAME), |text, (then, now)| text.replace(then, now));
    assert_restored(camera.state(), &text, R::STATE_VERSION > 1, " }");
    R::NAME
}

/// A riding rig has the version of the rig that it wraps.
fn riding_opens<R: Rig<State<f32>: Debug> + Default>() -> &'static str {
    let (name, mut camera) = (Riding::<R>::NAME, Camera::new(&Riding(R::default())).unwrap());
    camera.restore(&stored_at(2, name, "snapshot")).unwrap();
    assert_restored(camera.state(), &text_at(2, name), R::STATE_VERSION > 2, " })");
    name
}

#[test]
fn every_rig_has_a_sample_that_restores_whole() {
    struct Names(Vec<&'static str>);
    impl EachRig for Names {
        fn rig<R: Seeded>(&mut self) {
            self.0.push(R::NAME);
        }
    }
    let mut names = Names(Vec::new());
    each_rig(&mut names);
    let opened = [
        opens::<Follow>(),
        opens::<Aim>(),
        opens::<Leash>(),
        opens::<Fit>(),
        opens::<Orbit>(),
        opens::<LockOn>(),
        opens::<Dynamic>(),
        opens::<Animated>(),
        opens::<Combat>(),
        opens::<Chase>(),
        opens::<Composer>(),
        riding_opens::<Leash>(),
        opens::<Bounds>(),
        opens::<Shake>(),
        opens::<Collision>(),
        opens::<Confiner>(),
    ];
    assert_eq!(names.0, opened);
}

#[test]
fn the_later_versions_of_each_rig_restore_whole() {
    fn check<R: Rig<State<f32>: Debug> + Default>() {
        for version in 2..=R::STATE_VERSION {
            let (bytes, mut camera) =
                (stored_at(version, R::NAME, "snapshot"), Camera::new(&R::default()).unwrap());
            assert_eq!(camera.restore(&bytes), Ok(bytes.len()), "{}", R::NAME);
            let later = R::STATE_VERSION > version;
            assert_restored(camera.state(), &text_at(version, R::NAME), later, " }");
        }
    }
    check::<Aim>();
    check::<Leash>();
    check::<Fit>();
    check::<Orbit>();
    check::<LockOn>();
    check::<Dynamic>();
    check::<Combat>();
}

#[test]
fn an_orbit_of_the_first_version_keeps_its_zoom() {
    // These are the sample's config and its zoomed distance.
    let mut camera = Camera::new(&Orbit::default().distance(7.832_350_7)).unwrap();
    camera.restore(&stored("orbit", "snapshot")).unwrap();
    camera.step(0.02, &Default::default());
    assert_eq!(camera.view().distance, 5.990_604_4);
}

fn chain() -> Effects {
    let effects = Effects::new().bounds(&Bounds::default()).unwrap();
    effects.shake(&Shake::default()).unwrap().collision(&Collision::default()).unwrap()
}

/// A walk past a wall, with a blast beside it.
fn walk(effects: &mut Effects, frames: std::ops::Range<u8>) -> Vec<(Shot, Status)> {
    let step = |frame: u8| {
        let target = vec3(f32::from(frame) * 0.1, 1.5, 0.0);
        let pose = Pose::new(target + vec3(0.0, 0.0, 6.0), Quat::IDENTITY);
        if frame == 8 {
            effects.add_impulse(&Impulse::default().position(target)).unwrap();
        }
        let hit = (5..10).contains(&frame).then_some(2.0);
        effects.step(0.02, &Shot::new(pose, Lens::default(), target), |_| hit)
    };
    frames.map(step).collect()
}

#[test]
fn a_chain_of_effects_replays_bit_for_bit_from_its_snapshot() {
    let whole = chain().confiner(&Confiner::default()).unwrap();
    let (mut first, mut second, mut bytes) = (whole, whole, [0; Effects::MAX_SNAPSHOT_SIZE]);
    walk(&mut first, 0..12);
    // Seven of the shake's eight impulses are idle, and each has 16 words.
    assert_eq!(
        (first.snapshot_size(), first.save(&mut bytes)),
        (bytes.len(), Ok(bytes.len() - 7 * 64))
    );
    assert_eq!(second.restore(&bytes), Ok(bytes.len() - 7 * 64));
    assert_eq!((second.shot(), second.state_hash()), (first.shot(), first.state_hash()));
    let [a, b] =
        [first, second].map(|mut one| walk(&mut one, 12..60).iter().map(bits).collect::<Vec<_>>());
    assert_eq!(a, b);
}

#[test]
fn a_chain_refuses_other_stages_and_a_bad_last_stage_and_stays_as_it_was() {
    let (bytes, mut effects) = (stored("effects", "snapshot"), chain());
    let hash = effects.state_hash();
    let spoiled = forged(&bytes, |words| *words.last_mut().unwrap() = f32::NAN.to_bits());
    assert_eq!(effects.restore(&spoiled), Err(SnapshotError::InvalidState));
    assert_eq!(effects.state_hash(), hash);
    effects.set_bounds(None).unwrap();
    assert_eq!(effects.restore(&bytes), Err(SnapshotError::Mismatch));
}

#[test]
fn the_sample_of_a_chain_goes_on_with_its_pull_and_its_blast() {
    let (mut original, mut restored) = (chain(), chain());
    walk(&mut original, 0..12);
    restored.restore(&stored("effects", "snapshot")).unwrap();
    for (a, b) in walk(&mut original, 12..60).into_iter().zip(walk(&mut restored, 12..60)) {
        assert!((a.0.pose.position - b.0.pose.position).length() < 1e-4);
        assert_eq!((a.1, b.1), (Status::PULLED_IN, Status::PULLED_IN));
    }
}
