//! Any bytes give cameras that play finitely and can be exported again, or else a message.

#![no_main]

use viewrig::gltf::{Document, Recording};
use viewrig::{Camera, Status, Vec3};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no folder, no file is opened.
    let Ok(document) = Document::parse(bytes, None) else { return };
    let animations = document.animations();
    for name in document.cameras().iter().take(2) {
        for animation in [None, animations.first().map(String::as_str)] {
            match document.import(Some(name), animation) {
                Ok(imported) => play(&imported),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
});

fn play(imported: &viewrig::gltf::Imported) {
    let mut camera = Camera::new(&imported.rig(0)).expect("an imported lens is valid");
    let mut recording = Recording::new("take");
    for frame in 0..8 {
        let (shot, status) = camera.step_with(&imported.tracks(), 0.25, &Vec3::ZERO);
        assert!(!status.contains(Status::ASSET_MISSING));
        recording.push(frame as f32, &shot).expect("a played shot is valid");
    }
    let again = Document::parse(&recording.to_glb().unwrap(), None).unwrap();
    assert_eq!(again.cameras(), ["take"]);
}
