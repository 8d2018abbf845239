//! Any bytes give cameras that play finitely and can be exported again, or else a message.

#![no_main]

use viewrig::gltf::{Document, Imported, Recording, Selection};
use viewrig::rig::{Combat, CombatInput};
use viewrig::{Camera, Pose, Shot, Status, Vec3};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no folder, no file is opened.
    let Ok(document) = Document::parse(bytes, None) else { return };
    // The length picks the nodes, so that a seed is still a whole file.
    let (aim, synch) = (bytes.len() % 4, bytes.len() / 4 % 4);
    for (index, name) in document.cameras().iter().enumerate().take(2) {
        let (named, counted) =
            (Selection::default().camera(name.as_str()), Selection::default().camera(index));
        let combat = counted.aim(aim).synch(synch);
        for selection in [named, counted.animation(0), named.aim("Target"), combat] {
            match document.import_with(&selection) {
                Ok(imported) => play(&imported, selection.aim.is_some()),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
});

fn play(imported: &Imported, has_aim: bool) {
    let mut camera = Camera::new(&imported.rig(0)).expect("an imported lens is valid");
    record(|_| camera.step_with(&imported.tracks(), 0.25, &Vec3::ZERO));

    let combat = Camera::new(&Combat::new(imported.clip(0)).lens(imported.lens()));
    assert_eq!(combat.is_ok(), has_aim);
    if let Ok(mut camera) = combat {
        let input = |time| CombatInput::new(Pose::IDENTITY, time);
        record(|time| camera.step_with(&imported.tracks(), 0.25, &input(time)));
    }
}

fn record(mut step: impl FnMut(f32) -> (Shot, Status)) {
    let mut recording = Recording::new("take");
    for time in (0..8).map(|frame| frame as f32 * 0.25) {
        let (shot, status) = step(time);
        assert!(!status.contains(Status::ASSET_MISSING) && shot.target.length().is_finite());
        recording.push(time, &shot).expect("a played shot is valid");
    }
    let again = Document::parse(&recording.to_glb().unwrap(), None).unwrap();
    assert_eq!(again.cameras(), ["take"]);
}
