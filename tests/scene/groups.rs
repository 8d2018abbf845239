//! Groups in a scene.

use viewrig::director::Frame;
use viewrig::vec3;

use super::{refusal, scene};

const CAMERAS: &str = "cameras.far = { rig = 'aim', eye = [0, 2, 40], start = true }
    cameras.near = { rig = 'aim', eye = [6, 2, 0] }
    cameras.over = { rig = 'aim', overlay = true }
";

#[test]
fn a_group_is_loaded_edited_and_unloaded() {
    let with = |groups: &str| scene(&format!("{CAMERAS}{groups}"));
    let mut scene = with("groups.a = { cameras = ['far', 'near'], jump_cut_angle = 45 }");
    let mut director = scene.director().unwrap();
    let frame = Frame::new(1.0 / 60.0, vec3(0.0, 1.5, 0.0));
    director.step(&frame);
    assert_eq!(director.lead().unwrap().name(), "near");
    assert_eq!(director.groups().next().unwrap().1.jump_cut_angle, 45_f32.to_radians());

    let hash = director.state_hash();
    scene.reload(scene.clone(), &mut director).unwrap();
    assert_eq!(director.state_hash(), hash);
    scene
        .reload(with("groups.b.cameras = 'near'\ngroups.a.cameras = 'far'"), &mut director)
        .unwrap();
    director.step(&frame);
    assert!(director.camera("far").unwrap().is_chosen());
    assert_eq!(director.camera("near").unwrap().group(), Some("b"));
    scene.unload(&mut director);
    assert_eq!(director.groups().count(), 0);
}

#[test]
fn a_bad_group_is_refused_at_its_key() {
    for (groups, key, words) in [
        ("groups.a.cameras = []", "groups.a.cameras", "from 1 to 64"),
        ("groups.a.cameras = 'naer'", "groups.a.cameras", "near"),
        ("groups.a.cameras = 'over'", "groups.a.cameras", "overlay"),
        ("groups.a.cameras = 'far'\ngroups.b.cameras = 'far'", "groups.b.cameras", "`a` already"),
        ("groups.a = { cameras = 'far', budget = 0 }", "groups.a.budget", "at least 1"),
    ] {
        let error = refusal(&format!("{CAMERAS}{groups}"));
        assert!(error.key() == key && error.to_string().contains(words), "{error}");
    }
}
