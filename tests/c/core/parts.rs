//! The level of parts.c, through the Rust API.

use viewrig::effect::{Collision, Effects, Impulse, Shake, Sweep};
use viewrig::interpolate::{FixedStep, Interpolator, Origin};
use viewrig::select::{Candidate, PlayerState, Rule, Selector, Shape, Weight, Zone};
use viewrig::{Camera, CameraId, Interval, rig::Follow, shot::Crossfade, vec2, vec3, view::View};

use super::{Hash, noise};

pub fn play() -> Result<(), viewrig::Error> {
    let [behind, side] = [0, 1].map(CameraId::from_bits);
    let corners = [vec2(2.0, -3.0), vec2(9.0, -3.0), vec2(9.0, 3.0), vec2(4.0, 3.0)];
    let prism = Shape::Prism { corners: &corners, heights: Interval::new(0.0, 4.0) };
    let mut zone = Zone::new(prism, &[(side, Weight::Inward(2.0))])?;
    let (mut selector, mut crossfade) =
        (Selector::new([Candidate::EMPTY; 2]), Crossfade::default());
    let mut effects = Effects::new().shake(&Shake::default())?.collision(&Collision::default())?;
    let (mut clock, mut shots) = (FixedStep::new(0.02)?.max_steps(2), Interpolator::new());
    let mut origin = Origin::new([1e9, 0.0, -1e9], 5.0)?;
    let follow = Follow::default();
    let mut cameras = [Camera::new(&follow)?, Camera::new(&follow.arm(vec3(-5.0, 3.0, -1.0)))?];
    let cast = |sweep: &Sweep| (sweep.direction.z > 0.5).then_some(4.0);
    let rule = |camera| match camera == side {
        true => Rule::default().priority(1).unless(PlayerState(4)),
        false => Rule::default(),
    };

    let mut hash = Hash::FIRST;
    for frame in 0..60 {
        let world = [1e9 + f64::from(frame) * 0.25, 1.5, -1e9];
        if let Some(shift) = origin.follow(world)? {
            zone.shift_origin(shift)?;
            effects.shift_origin(shift)?;
            shots.shift_origin(shift)?;
            cameras.iter_mut().try_for_each(|camera| camera.shift_origin(shift))?;
        }
        let hero = origin.to_local(world);
        if frame == 9 {
            effects.add_impulse(&Impulse::default())?;
        }
        for _ in 0..clock.advance(0.035 + 0.03 * noise(0, frame, 0)) {
            selector.submit(behind, None)?;
            zone.submit(hero, &mut selector)?;
            selector.select(PlayerState(if frame / 4 == 6 { 4 } else { 0 }), rule);
            let weight =
                selector.chosen().find(|it| it.camera() == side).map_or(0.0, |it| it.weight());
            let [from, to] = cameras.each_mut().map(|camera| camera.step(0.02, &hero).0);
            let (shot, _) = crossfade.blend(&from, &to, weight);
            let (shot, status) = match frame % 2 {
                0 => effects.step(0.02, &shot, cast),
                _ => effects.step_anchored(0.02, &shot, hero, cast),
            };
            shots.push(&shot);
            hash.mix((weight, status));
        }

        let (shot, center) =
            (shots.sample(clock.fraction()), vec3(noise(1, frame, 0) * 20.0, 0.0, 0.0));
        let frustum = View::new(shot.pose, shot.lens)?.frustum();
        let seen = [
            frustum.contains_point(center),
            frustum.without_far_plane().intersects_sphere(center, 2.0),
            frustum.intersects_box(center, vec3(center.x - 6.0, 1.0, 1.0)),
        ];
        hash.mix((shot, seen, (origin.to_world(shot.pose.position)[0] - 1e9) as f32));
    }
    println!("parts {:016x}\neffects {:016x}", hash.0, effects.state_hash());
    Ok(())
}
