//! Random cameras, zones, blends and effects, of the sizes that games use.

use viewrig::blend::Blend;
use viewrig::director::{ClearShot, Director, HandOver, Settings};
use viewrig::effect::{Bounds, Collision, Confiner, Effects, Shake, Volume};
use viewrig::rig::*;
use viewrig::rooms::Rooms;
use viewrig::select::{Shape, Weight};
use viewrig::selftest::kit::FuzzRng;
use viewrig::view::GateFit;
use viewrig::{Lens, Pose, Quat, Rect, Vec3, vec2, vec3};

use super::world::REACH;

pub const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

/// Which rigs and options a play draws from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repertoire {
    /// A fixed list, so that the seeds of rare faults keep their meaning. It must draw nothing new.
    Fixed,
    /// Everything. A new rig or option is drawn only here.
    Whole,
}

/// An arm from 4 to 9 m long that is well clear of the vertical.
fn arm(rng: &mut FuzzRng<'_>) -> Vec3 {
    let turn = Quat::from_yaw_pitch_roll(rng.between(-3.1, 3.1), rng.between(-0.8, -0.1), 0.0);
    turn * (Vec3::Z * rng.between(4.0, 9.0))
}

pub fn blend(rng: &mut FuzzRng<'_>) -> Blend {
    let eased = Blend::ease(rng.between(0.9, 2.0));
    let eased = eased.inertial(rng.below(4) == 0).hold_size(rng.below(4) == 0);
    if rng.below(6) == 0 { Blend::CUT } else { eased }
}

fn collision(rng: &mut FuzzRng<'_>, repertoire: Repertoire) -> Collision {
    let mut maybe = |most: f32| if rng.flip() { rng.between(0.0, most) } else { 0.0 };
    let (occlusion, least, slide) = (maybe(0.5), maybe(2.0), maybe(1.2));
    let config = Collision::default().occlusion_time(occlusion).min_distance(least).slide(slide);
    let config = config.spring(repertoire == Repertoire::Whole);
    config.radius(rng.between(0.0, 0.3)).shoulder(rng.flip()).feelers(rng.flip())
}

pub fn effects(rng: &mut FuzzRng<'_>, repertoire: Repertoire) -> Effects {
    let mut effects = Effects::new().collision(&collision(rng, repertoire)).unwrap();
    let volume = Volume::Sphere { center: Vec3::ZERO, radius: rng.between(24.0, 30.0) };
    let (bounds, shake) = (Bounds::default().volume(volume).soft_edge(4.0), Shake::default());
    effects.set_bounds(rng.flip().then_some(&bounds)).unwrap();
    effects.set_shake(rng.flip().then_some(&shake.seed(rng.word()))).unwrap();
    effects
}

/// Two rooms that meet where the hero walks.
fn rooms() -> Rooms {
    let west = [[vec2(-30.0, -30.0), vec2(0.0, 0.0)], [vec2(-24.0, -9.0), vec2(0.0, 30.0)]];
    let east = [(0.0, -30.0), (30.0, -26.0), (22.0, 0.0), (30.0, 26.0), (0.0, 30.0)];
    let rooms = Rooms::ground(0.0).rectangles(&west).unwrap();
    rooms.polygon(&east.map(|(x, z)| vec2(x, z))).unwrap()
}

/// A view from above.
fn composer(rng: &mut FuzzRng<'_>) -> Composer {
    let config = Composer::default().yaw(rng.between(-3.0, 3.0)).pitch(rng.between(-1.3, -0.9));
    let config = config.distance(rng.between(7.0, 10.0)).lens(Lens::perspective(0.7, 16.0 / 9.0));
    let config = config.dead_zone(Rect::centered(rng.between(0.0, 0.2), rng.between(0.0, 0.2)));
    let config = config.look_ahead(rng.between(0.0, 0.4)).look_ahead_facing(rng.between(0.0, 1.0));
    config.over_ground(rng.flip()).rooms(if rng.flip() { rooms() } else { Rooms::default() })
}

/// A follow camera from above, which a confiner keeps in the rooms.
fn add_confined(rng: &mut FuzzRng<'_>, director: &mut Director, name: &str, settings: Settings) {
    let turn = Quat::from_yaw_pitch_roll(rng.between(-3.0, 3.0), rng.between(-1.2, -0.9), 0.0);
    let config = Follow::default().arm(turn * (Vec3::Z * rng.between(7.0, 10.0))).damping(0.1);
    director.add_camera(name, &config.lens(Lens::perspective(0.7, 16.0 / 9.0)), settings).unwrap();
    let confiner = Confiner::default().rooms(rooms()).zoom_to_fit(rng.flip()).damping(0.2);
    let own = effects(rng, Repertoire::Whole).confiner(&confiner).unwrap();
    director.set_camera_effects(name, Some(&own)).unwrap();
}

/// The first two names, as cameras from above.
pub fn overhead(rng: &mut FuzzRng<'_>) -> Director {
    let mut director = Director::new();
    let [first, second] = [(); 2].map(|()| Settings::default().blend_in(blend(rng)));
    director.add_camera(NAMES[0], &composer(rng), first).unwrap();
    add_confined(rng, &mut director, NAMES[1], second);
    director
}

fn add_camera(
    rng: &mut FuzzRng<'_>,
    repertoire: Repertoire,
    director: &mut Director,
    name: &str,
    settings: Settings,
) {
    let spring = repertoire == Repertoire::Whole && rng.flip();
    let lens = Lens::perspective(rng.between(0.7, 1.3), 16.0 / 9.0);
    let (arm, damping) = (arm(rng), rng.between(0.1, 0.6));
    let tripod = vec3(arm.x * 4.0, 7.0 + arm.y, arm.z * 4.0);
    if repertoire == Repertoire::Whole && rng.below(8) == 0 {
        let binding = rng.pick([Binding::Whole, Binding::NoRoll, Binding::Yaw, Binding::World]);
        let config = Chase::default().arm(arm + Vec3::Y).aim(Vec3::Y * 1.5).binding(binding);
        let config = config.drift(rng.between(0.0, 0.6)).bank(0.5).widen(0.5).spring(spring);
        let config = config.turn_damping(damping).look_ahead(rng.between(0.0, 0.3));
        director.add_camera(name, &config.lens(lens), settings).unwrap();
        return;
    }
    if repertoire == Repertoire::Whole && rng.below(8) == 0 {
        director
            .add_camera(name, &composer(rng).damping(Vec3::from([damping; 3])), settings)
            .unwrap();
        return;
    }
    match rng.below(10) {
        0 => {
            let config =
                Follow::default().arm(arm).damping(damping).look_ahead(rng.between(0.0, 0.6));
            director.add_camera(name, &config.lens(lens), settings)
        }
        1 => {
            let eye = rng.pick([AimEye::Fixed(tripod), AimEye::Trailing { arm, damping }]);
            director.add_camera(name, &Aim::default().eye(eye).lens(lens), settings)
        }
        2 => {
            director.add_camera(name, &Leash::default().distance(arm.length()).lens(lens), settings)
        }
        3 => {
            let config = Fit::<8>::default().yaw(rng.between(-3.0, 3.0)).spring(spring);
            director.add_camera(name, &config.lens(lens), settings)
        }
        4 => director.add_camera(name, &LockOn::default().spring(spring).lens(lens), settings),
        5 => {
            let mut config = Dynamic::<7>::default().dolly(Dolly::Fixed(tripod * 1.5));
            if spring {
                let up = Vec3::Y + vec3(arm.z, 0.0, arm.x) * 0.1;
                config = config.up(up).targeting(if damping < 0.35 {
                    Targeting::Average
                } else {
                    Targeting::Priority
                });
            }
            director.add_camera(name, &config.lens(lens), settings)
        }
        6 => {
            let pose =
                Pose::new(arm * 2.0, Quat::from_yaw_pitch_roll(rng.between(-3.0, 3.0), -0.3, 0.0));
            director.add_camera(name, &Animated::default().anchor(pose).lens(lens), settings)
        }
        7 if name != NAMES[0] => {
            director.add_camera(name, &Combat::default(), settings.overlay(true))
        }
        _ => {
            let config = Orbit::default().distance(rng.between(2.0, 7.0)).recenter(rng.flip());
            let config = config.shoulder(vec2(rng.between(-0.7, 0.7), 0.0)).recenter_delay(0.5);
            director.add_camera(name, &config.spring(spring).lens(lens), settings)
        }
    }
    .unwrap();
}

pub fn director(rng: &mut FuzzRng<'_>, repertoire: Repertoire) -> Director {
    let mut director = Director::with_nodes(rng.pick([3, 8])).unwrap();
    director.set_effects(&effects(rng, repertoire));
    // Only the level's collision guards a blend, so no two cameras opt out of it.
    let opted_out = rng.below(2 * NAMES.len());
    for (index, name) in NAMES.into_iter().enumerate() {
        let settings = Settings::default()
            .priority(index.min(1) as i32)
            .overlay(index > 0 && rng.below(5) == 0)
            .hand_over(rng.pick([HandOver::Afresh, HandOver::Resume, HandOver::Inherit]))
            .level_effects(index != opted_out)
            .jump_correction(repertoire == Repertoire::Whole && index % 2 == 0)
            .blend_in(blend(rng))
            .blend_out(blend(rng));
        if repertoire == Repertoire::Whole && rng.below(12) == 0 {
            add_confined(rng, &mut director, name, settings);
            continue;
        }
        add_camera(rng, repertoire, &mut director, name, settings);
        if index == opted_out || rng.below(5) == 0 {
            director.set_camera_effects(name, Some(&effects(rng, repertoire))).unwrap();
        }
    }
    director.start(NAMES[0]).unwrap();
    for zone in 0..rng.below(5) {
        let [x, z] = [(); 2].map(|()| rng.between(-REACH, REACH));
        let half = vec3(rng.between(4.0, 9.0), 20.0, rng.between(4.0, 9.0));
        let cameras = [(); 2].map(|()| {
            let weights =
                [Weight::Alone, Weight::Fixed(rng.between(0.2, 1.0)), Weight::Inward(6.0)];
            (rng.pick(NAMES), rng.pick(weights))
        });
        let shape = Shape::between(vec3(x, 0.0, z) - half, vec3(x, 0.0, z) + half);
        let count = if cameras[0].0 == cameras[1].0 { 1 } else { 1 + rng.below(2) };
        director.set_zone(&format!("zone {zone}"), shape, &cameras[..count]).unwrap();
    }
    if repertoire == Repertoire::Whole {
        add_group(rng, &mut director);
        let aspect = rng.pick([None, None, Some(8.0 / 9.0), Some(32.0 / 9.0)]);
        director.set_aspect(aspect, GateFit::Fill).unwrap();
    }
    director
}

/// At times, a group of the first few cameras that can be in one.
fn add_group(rng: &mut FuzzRng<'_>, director: &mut Director) {
    let plain = director.cameras().filter(|camera| !camera.settings().overlay);
    let cameras: Vec<_> = plain.map(|camera| camera.id()).take(2 + rng.below(3)).collect();
    let config = ClearShot::default().min_shot(rng.between(0.5, 2.0)).delay(rng.between(0.0, 0.5));
    let config = config.budget(rng.pick([1, 2])).blend(rng.pick([Blend::CUT, Blend::ease(1.5)]));
    let config = config.avoid_jump_cuts(rng.flip()).avoid_crossing(rng.flip());
    if rng.below(3) == 0 {
        director.set_group("group", &config, &cameras).unwrap();
    }
}
