//! The scenes of the director and of multi-view, which need a heap.

use alloc::vec;

use super::rng::FuzzRng;
use super::script::Hero;
use crate::blend::Blend;
use crate::checksum::Checksum;
use crate::director::{Director, DirectorError, Frame, HandOver, Settings};
use crate::effect::{Collision, Effects, Impulse, Shake, Sweep};
use crate::lane::{Lane, Record};
use crate::math::{Vec3, vec2, vec3};
use crate::rig::{Aim, AimEye, Camera, Follow};
use crate::select::{Shape, Weight};
use crate::view::{Lens, Pose};
use crate::vr::{Display, Eye, HeadMotion, Leveling, MultiView, Player, Screen, Tracking};

const FRAMES: usize = 480;

/// Three rooms along X, of which two share an archway, with an overlay, a shake and collision.
#[inline]
pub fn level() -> Result<Director, DirectorError> {
    let mut director = Director::with_nodes(3)?;
    let eased = Settings::default().blend_in(Blend::ease(0.6));
    let wide = Follow::default().arm(vec3(-4.0, 3.0, 5.0)).lens(Lens::perspective(1.3, 1.5));
    let inertial = eased.blend_in(Blend::ease(0.8).inertial(true)).hand_over(HandOver::Resume);
    let close = eased.priority(1).overlay(true).blend_out(Blend::ease(0.4).hold_size(true));
    director.add_camera("hall", &Follow::default(), eased)?;
    director.add_camera("yard", &wide, eased.jump_correction(true).max_jump(Some(0.5)))?;
    director.add_camera(
        "tower",
        &Aim::default().eye(AimEye::Fixed(vec3(25.0, 6.0, 4.0))),
        inertial,
    )?;
    director.add_camera("close", &Follow::default().arm(vec3(1.0, 0.5, 2.0)), close)?;

    let room = |from: f32, to: f32| Shape::between(vec3(from, -5.0, -9.0), vec3(to, 9.0, 9.0));
    let across = [("hall", Weight::Along(-Vec3::X)), ("yard", Weight::Along(Vec3::X))];
    let round = Shape::Sphere { center: vec3(25.0, 0.0, 0.0), radius: 6.0 };
    director.set_zone("hall", room(-9.0, 8.0), &[("hall", Weight::Alone)])?;
    director.set_zone("archway", room(8.0, 13.0), &across)?;
    director.set_zone("yard", room(13.0, 20.0), &[("yard", Weight::Alone)])?;
    director.set_zone("tower", round, &[("tower", Weight::Alone)])?;

    let mut effects = Effects::new();
    effects.shake = Some(Camera::new(&Shake::default())?);
    effects.collision = Some(Camera::new(&Collision::default())?);
    director.set_effects(&effects);
    Ok(director)
}

/// How far a sweep gets before a wall at z = 4.5.
#[inline]
fn wall(sweep: &Sweep) -> Option<f32> {
    let room = 4.5 - sweep.radius - sweep.origin.z;
    (sweep.direction.z * sweep.length > room && room > 0.0).then(|| room / sweep.direction.z)
}

/// A walk through the [`level`] and back, with rollbacks.
#[inline]
pub(super) fn director(rng: &mut FuzzRng<'_>) -> u64 {
    let Ok(mut director) = level() else { return 0 };
    let Ok(()) = director.set_post_value("tower", "exposure", &[3.0]) else { return 0 };
    let (mut hash, mut saved) = (Checksum::NEW, vec![0; director.max_snapshot_size()]);
    for frame in 0..FRAMES {
        let along = frame.min(FRAMES - frame) as f32 * 0.12;
        let leap = Lane::max((frame % 50) as f32 * (30.0 - (frame % 50) as f32) * 0.003, 0.0);
        let hero = vec3(along, 1.5 + leap, rng.between(-0.1, 0.1));
        if frame % 97 > 80 {
            hash.add(director.submit("close", Some(rng.between(0.5, 1.0))).is_ok().into());
        }
        let blow = Impulse::default().position(hero).translation(vec3(0.1, -0.05, 0.0));
        let done = match frame % 40 {
            0 => director.save(&mut saved).is_ok(),
            8 => director.restore(&saved).is_ok(),
            20 => director.add_or_replace_impulse(&blow).is_ok(),
            _ => true,
        };
        let (dt, hero) = (rng.between(0.01, 0.03), rng.corrupted(hero, 60));
        let (output, mut exposure) =
            (director.step_swept(&Frame::new(dt, hero).airborne(leap > 0.0), wall), [1.0]);
        director.blend_post_value("exposure", &mut exposure);
        (output, done, exposure).words(&mut |word| hash.add(word));
        hash.add_long(director.state_hash());
    }
    hash.0
}

/// A headset and a fixed screen, with a tracker that is now and then lost.
#[inline]
pub(super) fn views(rng: &mut FuzzRng<'_>) -> u64 {
    let eye = |x: f32| Eye::from_openxr([0.0, x, 0.0, 1.0], [x, 0.0, 0.0], [-0.8, 0.7, 0.8, -0.9]);
    let screen = Screen {
        pose: Pose { position: vec3(0.0, 1.5, -2.0), ..Pose::IDENTITY },
        size: vec2(1.6, 0.9),
    };
    let headset = Display::Headset { eyes: vec![eye(-0.03), eye(0.03)] };
    let giant = Player::default().world_scale(3.0).level(Leveling::PitchAndRoll).snap_angle(0.5);
    let mut hash = Checksum::NEW;
    for (display, player) in
        [(headset, giant), (Display::lenticular(screen, 3, 0.06), Player::default())]
    {
        let Ok(mut views) = MultiView::new(&display, &player) else { return 0 };
        let mut hero = Hero::new(rng);
        for frame in 0..FRAMES / 8 {
            let target = hero.advance(rng);
            let body = rng.shot(target);
            let head = Pose { position: vec3(0.0, 1.6, 0.0) + rng.offset(0.3), ..rng.pose() };
            let tracking = if rng.rare(10) { Tracking::Lost } else { Tracking::Head(head) };
            match frame % 20 {
                7 => views.recenter(),
                13 => hash.add(views.snap_turn(rng.angle()).is_ok().into()),
                _ => {}
            }
            let motion = HeadMotion { distance: 0.02, angle: 0.05 };
            let ahead = views.predict_culling(&body, motion).intersects_sphere(target, 1.0);
            let status = views.update(&rng.corrupted(body, 20), tracking);
            let planes =
                views.culling().frustum().map(|it| it.planes().map(|it| (it.normal, it.offset)));
            (ahead, status, planes.unwrap_or_default()).words(&mut |word| hash.add(word));
            views.shots().iter().for_each(|shot| shot.words(&mut |word| hash.add(word)));
        }
    }
    hash.0
}
