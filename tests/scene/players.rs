//! One scene's cameras in the views of several players.

use common::bits;
use viewrig::director::{Director, Feed, Frame};
use viewrig::rig::{CombatInput, DynamicInput, LockOnInput};
use viewrig::scene::Scene;
use viewrig::scene::preview::{Preview, Problem, check};
use viewrig::view::{GateFit, View};
use viewrig::{Creature, Quat, Shot, Sphere, Spheres, Vec2, Vec3, vec3};

use super::{refusal, scene};

const ASPECTS: [f32; 4] = [8.0 / 9.0, 32.0 / 9.0, 9.0 / 16.0, 4.0 / 3.0];
const FITS: [GateFit; 4] =
    [GateFit::Vertical, GateFit::Horizontal, GateFit::Fill, GateFit::Overscan];
const ENEMY: Vec3 = vec3(14.0, 1.5, -3.0);

fn camera(keys: &str) -> Scene {
    scene(&format!("[cameras.a]\nstart = true\n{keys}"))
}

fn player(scene: &Scene, aspect: f32, fit: GateFit) -> Director {
    let mut director = scene.director().unwrap();
    director.set_aspect(aspect, fit).unwrap();
    director
}

/// The hero runs to the right for a second, and gives the last shot and where the hero is.
fn run(director: &mut Director, frames: std::ops::Range<u32>) -> (Shot, Vec3) {
    let step = |frame: u32| {
        let hero = vec3(frame as f32 * 0.1 - 6.0, 1.5, 0.0);
        let bodies = [hero, ENEMY].map(|center| Sphere::new(center, 0.5));
        let feet = hero - Vec3::Y * 1.5;
        let fight = DynamicInput::<7>::new(feet).creatures([Creature::new(1, bodies[1])]);
        let (group, pair) = (Spheres::<8>::from(bodies), LockOnInput::new(hero, ENEMY, 1));
        let combat = CombatInput::rigless(hero, 6.0);
        let feeds = [Feed::all(&group), Feed::all(&fight), Feed::all(&pair), Feed::all(&combat)];
        let facing = Quat::from_axis_angle(Vec3::Y, -std::f32::consts::FRAC_PI_2);
        let frame = Frame::new(1.0 / 60.0, hero).feet(feet).rotation(facing);
        (director.step(&frame.feeds(&feeds)).0, hero)
    };
    frames.map(step).last().unwrap()
}

fn on_screen(shot: &Shot, point: Vec3) -> Vec2 {
    View::new(shot.pose, shot.lens).unwrap().world_to_screen(point).unwrap().position
}

#[test]
fn every_rig_keeps_its_subjects_on_screen_in_a_view_of_any_shape() {
    // Each camera, whether it shows the enemy too, and whether the hero has a place of its own.
    let cameras = [
        ("rig = 'fit'", true, false),
        ("rig = 'fit'\nlens.orthographic_height = 10\nzoom = [0.1, 20]", true, false),
        ("rig = 'fit'\nanimate.field_of_view = 50", true, false),
        ("rig = 'dynamic'\ndolly = [4, 8, 20]\nboom_length = [2, 200]", false, false),
        ("rig = 'lock-on'", true, false),
        ("rig = 'aim'\neye = [0, 3, 12]\nscreen = [0.7, -0.6]", false, true),
        ("rig = 'leash'\nscreen = [-0.7, 0.6]", false, true),
        ("rig = 'follow'\nlens.shift = [0.35, 0.3]", false, true),
        ("rig = 'follow'\narm = [0, 0, 3]\nlook_ahead = 1", false, false),
        ("rig = 'orbit'\ndistance = 1.2\nshoulder = [0.9, 0.4]\ndamping = 0", false, false),
        ("rig = 'animated'\nanchor.position = [-5, 4, 6]", false, false),
        ("rig = 'combat'", false, false),
        ("rig = 'chase'", false, false),
        ("rig = 'composer'\nscreen = [-0.6, 0.5]\ndamping = [0, 0, 0]", false, true),
        ("rig = 'composer'\nlens.orthographic_height = 4\nlook_ahead = 1", false, false),
    ];
    for (keys, shows_enemy, is_placed) in cameras {
        let scene = camera(keys);
        let (authored, hero) = run(&mut scene.director().unwrap(), 0..60);
        for (aspect, fit) in ASPECTS.into_iter().flat_map(|it| FITS.map(|fit| (it, fit))) {
            let (shot, _) = run(&mut player(&scene, aspect, fit), 0..60);
            let case = format!("{keys} at {aspect} by {fit:?}");
            assert!((shot.lens.aspect() / aspect - 1.0).abs() < 1e-4, "{case}");
            for point in [Some(hero), shows_enemy.then_some(ENEMY)].into_iter().flatten() {
                let at = on_screen(&shot, point);
                assert!(at.x.abs() <= 1.0 && at.y.abs() <= 1.0, "{case}: {point:?} is at {at:?}");
            }
            let moved = (on_screen(&shot, hero) - on_screen(&authored, hero)).length();
            assert!(!is_placed || moved < 1e-3, "{case}: the hero moved by {moved}");
        }
    }
}

#[test]
fn cropping_the_shot_of_a_fit_would_lose_its_subject() {
    let (mut shot, hero) = run(&mut camera("rig = 'fit'").director().unwrap(), 0..60);
    shot.lens = shot.lens.fitted(8.0 / 9.0, GateFit::Vertical);
    assert!(on_screen(&shot, hero).x < -1.0);
}

#[test]
fn a_view_is_as_if_the_scene_had_been_written_for_its_shape() {
    let written = camera("rig = 'fit'\nlens.aspect = 0.5");
    let (wanted, _) = run(&mut written.director().unwrap(), 0..60);
    let (shot, _) = run(&mut player(&camera("rig = 'fit'"), 0.5, GateFit::Vertical), 0..60);
    assert!((shot.pose.position - wanted.pose.position).length() < 1e-3);
    assert!((shot.lens.right - wanted.lens.right).abs() < 1e-6);
}

#[test]
fn a_player_can_join_and_be_rolled_back_with_no_allocation() {
    let scene = camera("rig = 'fit'");
    let mut director = scene.director().unwrap();
    let mut saved = vec![0; director.max_snapshot_size()];
    run(&mut director, 0..20);
    director.save(&mut saved).unwrap();
    let play = |director: &mut Director| {
        run(director, 20..30);
        director.set_aspect(8.0 / 9.0, GateFit::Vertical).unwrap();
        assert!((run(director, 30..31).0.lens.aspect() - 8.0 / 9.0).abs() < 1e-5);
        run(director, 31..60).0
    };
    let (first, mut second) = (play(&mut director), Shot::default());
    let allocations = common::allocations_during(|| {
        director.set_aspect(None, GateFit::Vertical).unwrap();
        director.restore(&saved).unwrap();
        second = play(&mut director);
    });
    assert_eq!((bits(&first), allocations), (bits(&second), 0));

    for aspect in [0.0, f32::NAN, 101.0] {
        assert_eq!(director.set_aspect(aspect, GateFit::Fill).unwrap_err().field(), "aspect");
    }
    director.remove_camera("a").unwrap();
    director.set_aspect(3.0, GateFit::Fill).unwrap();
    assert!((run(&mut director, 60..61).0.lens.aspect() - 3.0).abs() < 1e-5);
}

#[test]
fn an_edit_reaches_every_player_or_none() {
    let mut scene = camera("rig = 'follow'");
    let mut players = ASPECTS.map(|aspect| player(&scene, aspect, GateFit::Vertical));
    let edited = camera("rig = 'leash'\n[cameras.b]\nrig = 'orbit'");
    let other = super::scene("cameras.b.rig = 'aim'");
    other.load(&mut players[3]).unwrap();
    assert!(scene.reload_all(edited.clone(), &mut players).is_err());
    assert_eq!(players[0].camera("a").unwrap().rig(), "follow");

    other.unload(&mut players[3]);
    scene.reload_all(edited, &mut players).unwrap();
    for (director, aspect) in players.iter_mut().zip(ASPECTS) {
        run(director, 0..2);
        let camera = director.camera("a").unwrap();
        assert_eq!(camera.rig(), "leash");
        assert!((camera.output().unwrap().0.lens.aspect() - aspect).abs() < 1e-5);
    }
}

#[test]
fn players_share_one_copy_of_the_rails_and_tracks() {
    let scene = scene(
        "rails.r.points = [[0, 0, 0], [9, 0, 0]]\ntracks.t = { times = [0, 1], numbers = [1, 2] }",
    );
    let [first, second] = [(); 2].map(|()| scene.director().unwrap());
    let mut by_hand = Director::new();
    // The two lists and the two names.
    assert_eq!(common::allocations_during(|| by_hand.share_assets(&first)), 4);
    assert_eq!(by_hand.assets().rail(0).unwrap().length(), 9.0);
    let address = |director: &Director| director.assets().track(0).unwrap().times().as_ptr().addr();
    assert_eq!([address(&second), address(&by_hand)], [address(&first); 2]);
}

const PARTING: &str = "preview.players = ['b', 'a', 'c']
    actors.a.path = [{ time = 0, position = [1, 0, 0] }, { time = 2, position = [20, 0, 0] }]
    actors.b.position = [-1, 0, 0]
    actors.c = { position = [0, 0, 50], present = [2.5, 9] }
    cameras.a = { rig = 'follow', arm = [0, 8, 8], damping = 0, start = true }
";

#[test]
fn a_preview_shares_the_screen_among_those_who_are_present() {
    let scene = scene(&format!("{PARTING}split_screen.layout = 'stacked'"));
    let (mut preview, mut cuts) = (Preview::new(&scene).unwrap(), Vec::new());
    while let Some(frame) = preview.step() {
        let aspects: &[f32] = if frame.time < 2.5 { &[32.0, 32.0] } else { &[32.0, 16.0, 16.0] };
        assert_eq!((preview.panes().len(), preview.split()), (aspects.len(), None));
        for ((pane, aspect), name) in preview.panes().iter().zip(aspects).zip(["b", "a", "c"]) {
            let actor = &preview.actors()[pane.actor];
            assert!(actor.name() == name && pane.shot.target.x == actor.feet(frame.time).x);
            assert!((pane.shot.lens.aspect() - aspect / 9.0).abs() < 1e-4);
        }
        cuts.extend(frame.shot.cut.then_some(frame.time));
    }
    assert_eq!((cuts, check(&scene).unwrap()), (vec![0.0, 2.5], Vec::new()));
}

#[test]
fn a_preview_of_two_splits_as_they_part_with_no_allocation() {
    let scene = scene(&format!("{PARTING}split_screen.joins = true"));
    let (mut preview, mut amounts) = (Preview::new(&scene).unwrap(), Vec::with_capacity(999));
    let allocations = common::allocations_during(|| {
        while preview.step().is_some() {
            amounts.extend(preview.split().map(|split| split.amount));
            let same = preview.panes()[0].shot == preview.panes()[1].shot;
            assert_eq!(same, preview.split().is_some_and(|split| split.amount == 0.0));
        }
    });
    assert!(amounts.is_sorted() && amounts[0] == 0.0 && amounts[149] == 1.0);
    assert_eq!((amounts.len(), allocations, check(&scene).unwrap()), (150, 0, Vec::new()));
}

#[test]
fn a_check_names_the_player_whose_view_is_at_fault() {
    let fixed = "cameras.b = { rig = 'animated', anchor.position = [0, 2, 9], shows_hero = true }
        zones.b = { sphere = { center = [20, 0, 0], radius = 3 }, cameras = 'b' }";
    let warnings = check(&scene(&format!("{PARTING}{fixed}"))).unwrap();
    let lost: Vec<_> = warnings.iter().filter(|it| it.problem == Problem::OffScreen).collect();
    assert!(matches!(&lost[..], [.., last] if last.detail == "for `a`, `a` is out of view"));
    assert!(warnings.iter().all(|warning| warning.detail.starts_with("for `a`")), "{warnings:?}");
}

#[test]
fn a_bad_split_screen_is_refused_at_its_key() {
    for (text, key) in [
        ("preview.players = ['a', 'a']", "preview.players"),
        ("preview.players = ['a', 'z']", "preview.players"),
        ("preview.players = ['a', 'b', 'a', 'b', 'a']", "preview.players"),
        ("preview.players = ['a', 'b']\nheadset.views = 2", "preview.players"),
        ("split_screen.ease = 0.5", "split_screen.ease"),
        ("split_screen = { joins = true, reach = [0, 1] }", "split_screen.reach"),
        ("split_screen.layout = 'diagonal'", "split_screen.layout"),
    ] {
        assert_eq!(refusal(&format!("actors = {{ a = {{}}, b = {{}} }}\n{text}")).key(), key);
    }
}
