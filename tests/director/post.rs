//! Post-processing settings, blended by the cameras' weights.

use common::{DT, allocations_during, assert_near};
use viewrig::blend::Blend;
use viewrig::director::{Director, Frame, Settings};
use viewrig::rig::Follow;
use viewrig::select::{Shape, Weight};
use viewrig::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq)]
struct Exposure(f32);

/// Cameras at 0, 1 and 2 m along X, whose exposure is where they are. The second has none.
fn level(blend: Blend) -> Director {
    let mut director = Director::new();
    for (name, x) in [("a", 0.0), ("b", 1.0), ("c", 2.0)] {
        let far = Follow::default().arm(vec3(x, 0.0, 100.0));
        director.add_camera(name, &far, Settings::default().blend_in(blend)).unwrap();
        if name != "b" {
            director.set_post(name, Some(Exposure(x))).unwrap();
            director.set_post_value(name, "exposure", &[x]).unwrap();
        }
    }
    director
}

/// The eye's X after a frame, and the exposure, which both forms must agree on.
fn step(director: &mut Director) -> (f64, f32) {
    let (shot, _) = director.step(&Frame::new(DT, Vec3::ZERO));
    (shot.pose.position.x.into(), exposure(director))
}

fn exposure(director: &Director) -> f32 {
    let (mut named, mix) =
        ([1.0, 7.0], |a: &Exposure, b: &Exposure, t| Exposure(a.0 + (b.0 - a.0) * t));
    director.blend_post_value("exposure", &mut named);
    assert_eq!(named, [director.blend_post(&Exposure(1.0), mix).0, 7.0]);
    named[0]
}

#[test]
fn they_go_with_the_picture_through_interrupted_blends_and_a_removal() {
    for blend in [Blend::ease(1.0), Blend::ease(1.0).inertial(true)] {
        let (mut director, mut last) = (level(blend), 0.0);
        assert_eq!(exposure(&director), 1.0);
        for frame in 0..260 {
            match frame {
                0 => director.start("a").unwrap(),
                10 => director.start("c").unwrap(),
                40 => director.start("b").unwrap(),
                110 => director.stop("b").unwrap(),
                180 => director.remove_camera("c").unwrap(),
                _ => {}
            }
            let (x, exposure) = step(&mut director);
            // Inertia also carries the picture's velocity on, which weights do not have.
            let slack = if blend.inertial && (40..110).contains(&frame) { 0.5 } else { 0.01 };
            assert_near(exposure, x, slack);
            assert!(
                (exposure - std::mem::replace(&mut last, exposure)).abs() < 0.07,
                "frame {frame}"
            );
        }
        assert_eq!(last, 0.0);
    }
}

#[test]
fn an_average_and_an_overlay_weigh_them_with_no_allocation() {
    let mut director = level(Blend::CUT);
    let everywhere = Shape::Sphere { center: Vec3::ZERO, radius: 9.0 };
    director
        .set_zone("all", everywhere, &[("a", Weight::Fixed(0.25)), ("c", Weight::Fixed(0.75))])
        .unwrap();
    director.set_settings("b", Settings::default().overlay(true).blend_in(Blend::CUT)).unwrap();
    let allocations = allocations_during(|| {
        assert_eq!(step(&mut director).1, 1.5);
        director.submit("b", Some(0.5)).unwrap();
        assert_eq!(step(&mut director).1, 1.25);
        director.set_post("a", Some(Exposure(8.0))).unwrap();
        director.set_post_value("a", "exposure", &[8.0]).unwrap();
        assert_near(exposure(&director), 2.25, 1e-6);
    });
    assert_eq!(allocations, 0);

    for bad in [&[f32::NAN][..], &[0.0; 5]] {
        let refusal = director.set_post_value("a", "exposure", bad).unwrap_err().to_string();
        assert!(refusal.contains("`a`") && refusal.contains("post"), "{refusal}");
    }
    let a = director.camera("a").unwrap();
    assert_eq!((a.post(), a.post_value("exposure")), (Some(&Exposure(8.0)), Some(&[8.0][..])));
    assert_eq!(a.post::<u8>(), None);
}

#[test]
fn a_restore_in_an_inertialised_blend_gives_the_same_blend() {
    let blend = Blend::ease(0.5).inertial(true);
    let (mut director, mut peer) = (level(blend), level(blend));
    let mut bytes = vec![0; director.max_snapshot_size()];
    for frame in 0..70 {
        for (_, name) in [(0, "c"), (5, "a"), (20, "b")].into_iter().filter(|it| it.0 == frame) {
            director.start(name).unwrap();
        }
        director.save(&mut bytes).unwrap();
        peer.restore(&bytes).unwrap();
        assert_eq!(
            (exposure(&peer), peer.state_hash()),
            (exposure(&director), director.state_hash())
        );
        assert_eq!(step(&mut peer), step(&mut director));
    }
}
