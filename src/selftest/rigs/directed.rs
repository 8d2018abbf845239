//! The rigs that a designer lays out in a level.

use core::f32::consts::PI;

use super::{FuzzRng, Seeded};
use crate::assets::{Assets, Library};
use crate::keys::{Clip, Interpolation, Track};
use crate::math::{Interval, Rect, Vec3, vec3};
use crate::rail::{ArrayRail, Curve};
use crate::rig::{Animated, Combat, CombatInput, Distance, Dolly, Drive, Dynamic, DynamicInput};
use crate::rig::{RailWeight, Targeting};
use crate::targets::{Creature, Creatures, Slack, Slacks};
use crate::view::Pose;

const RAIL_POINTS: [Vec3; 4] =
    [vec3(-20.0, 4.0, 15.0), vec3(0.0, 7.0, 22.0), vec3(18.0, 3.0, 4.0), vec3(2.0, 9.0, -20.0)];

const TIMES: &[f32] = &[0.0, 0.3, 1.0];
const EYES: &[f32] = &[0.0, 2.0, 5.0, 4.0, 1.0, 0.0, 0.0, 6.0, 0.0];
const TURNS: &[f32] = &[0.0, 0.0, 0.0, 1.0, 0.0, 0.6, 0.0, 0.8, -0.8, 0.0, 0.0, -0.6];
const FIELDS: &[f32] = &[0.0, 1.0, 0.5, -1.0, 0.6, -1.0, 0.0, 1.4, 0.0];
/// The second is on an eye, and the third right under one.
const AIMS: &[f32] = &[0.0, 1.0, 0.0, 4.0, 1.0, 0.0, 0.0, 0.0, 0.0];

/// Rail 0 is open, rail 1 is closed, and there is no rail 2. [`clip`] names the tracks.
#[inline]
fn with_level(run: &mut dyn FnMut(&dyn Assets)) {
    let curves = [Curve::nurbs(3, &RAIL_POINTS), Curve::closed_through(&RAIL_POINTS)];
    let tracks = [
        Track::points(Interpolation::Linear, TIMES, EYES),
        Track::points(Interpolation::Step, TIMES, AIMS),
        Track::rotations(Interpolation::Linear, TIMES, TURNS),
        Track::numbers(Interpolation::Cubic, TIMES, FIELDS),
    ];
    if let [Ok(open), Ok(closed)] = curves.map(|curve| ArrayRail::<8>::bake(&curve?))
        && let [Ok(eyes), Ok(aims), Ok(turns), Ok(fields)] = tracks
    {
        run(&Library::new(&[open, closed], &[eyes, aims, turns, fields]));
    }
}

/// A clip with a position and an aim, and at times a track that is missing or of the wrong kind.
#[inline]
fn clip(rng: &mut FuzzRng<'_>) -> Clip {
    let [position, aim] = rng.pick([[0, 1], [1, 0]]);
    let mut clip = Clip::default().position(position).aim(aim);
    clip.rotation = rng.flip().then_some(2);
    clip.field_of_view =
        if rng.rare(100) { Some(rng.pick([0, 4])) } else { rng.flip().then_some(3) };
    clip
}

#[inline]
fn rail(rng: &mut FuzzRng<'_>) -> u32 {
    if rng.rare(100) { 2 } else { rng.flip().into() }
}

/// A direction that is at times tipped, and else the `usual` one.
#[inline]
fn up(rng: &mut FuzzRng<'_>, usual: Vec3) -> Vec3 {
    if rng.rare(5) { rng.offset(1.0) } else { usual }
}

impl Seeded for Dynamic {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let dollies = [Dolly::Fixed(rng.place()), Dolly::Rail(rail(rng))];
        let (ratio, fixed) = (rng.between(0.0, 1.5), rng.length(20.0));
        let distances = [Distance::FrameAll, Distance::BoomRatio(ratio), Distance::Fixed(fixed)];
        let limits = [PI, rng.between(0.0, PI)];
        let (Interval { min, max }, zone) = (rng.lengths(20.0), rng.zone());
        let screen = Rect::centered(1.0, 1.0);
        let (dolly, way) =
            (rng.pick(dollies), rng.pick([RailWeight::Forward, RailWeight::Backward]));
        Self::default()
            .dolly(dolly)
            .dolly_damping(rng.time())
            .dolly_speed(rng.length(40.0))
            .boom_length(rng.lengths(20.0))
            .yaw(rng.angle())
            .yaw_spread(rng.pick(limits))
            .pitch(rng.pitch())
            .pitch_spread(rng.pick(limits))
            .rail_relative(rng.flip())
            .move_dolly(rng.flip())
            .fixed_yaw(rng.rare(6).then(|| rng.angle()))
            .fixed_pitch(rng.rare(6).then(|| rng.pitch()))
            .distance(rng.pick(distances))
            .distance_damping(rng.time())
            .from_dolly(rng.pick([Interval::new(-min, max), Self::default().from_dolly]))
            .from_target(rng.lengths(40.0))
            .zoom(rng.zooms())
            .safe_zone(Rect::new(screen.clamp(zone.min), screen.clamp(zone.max)))
            .center_on_hero(rng.flip())
            .hero_radius(rng.length(1.0))
            .hero_weight(1e-3 + rng.length(3.0))
            .hero_priority(rng.below(5) as u32)
            .jump_correction(rng.flip())
            .landing_time(rng.time())
            .falloff(rng.lengths(30.0))
            .fade_time(rng.time())
            .creature_slack(rng.lengths(1.0))
            .creature_damping(rng.time())
            .on_platform(rng.rare(6))
            .lens(rng.lens())
            .targeting(if rng.rare(5) { Targeting::Average } else { Targeting::Priority })
            .up(up(rng, Vec3::Y))
            .rail_weight(if matches!(dolly, Dolly::Rail(_)) { way } else { RailWeight::Full })
            .rail_weight_length(1e-3 + rng.length(6.0))
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> DynamicInput<7> {
        let (mut creatures, mut slacks) = (Creatures::new(), Slacks::new());
        let first = if rng.rare(8) { rng.below(8) } else { 0 };
        for (index, sphere) in rng.spheres::<7>(hero).as_slice().iter().enumerate() {
            let id = (first + index) as u32;
            let _ =
                creatures.push(Creature::new(id, *sphere).weight(rng.length(2.0)).priority(id % 4));
            if rng.rare(8) {
                let Interval { min, max } = rng.lengths(2.0);
                _ = slacks.push(Slack::new(rng.pick([id, 0]), min, max));
            }
        }
        let input =
            DynamicInput::new(hero).creatures(creatures).slacks(slacks).airborne(rng.below(4) == 0);
        if rng.rare(2) { input.platform(rng.pose()) } else { input }
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}

impl Seeded for Animated {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let (mut clip, on_rail) = (clip(rng), Drive::Rail(rail(rng)));
        clip.aim = clip.aim.filter(|_| rng.flip());
        Self::default()
            .clip(clip)
            .drive(rng.pick([Drive::Once, Drive::Loop, on_rail]))
            .speed(0.1 + rng.length(3.0))
            .anchor(rng.pose())
            .focus(0.1 + rng.length(8.0))
            .up(if rng.rare(4) { rng.offset(1.0) } else { Vec3::Y })
            .lens(rng.lens())
    }

    #[inline]
    fn input(_: &mut FuzzRng<'_>, hero: Vec3) -> Vec3 {
        hero
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}

impl Seeded for Combat {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let count = rng.below(5);
        Self::default()
            .angles([0, 1, 2, 3].map(|index| (index < count).then(|| clip(rng))))
            .lock(rng.flip())
            .rotate(rng.flip())
            .rotate_time(rng.time())
            .max_field_of_view(rng.between(0.5, 3.0))
            .lens(rng.lens())
            .up(up(rng, Vec3::ZERO))
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> CombatInput {
        let action = CombatInput::new(Pose::new(hero, rng.pose().rotation), rng.time());
        let rigless = CombatInput::rigless(hero, rng.length(4.0));
        rng.pick([action, action, rigless]).over(rng.shot(hero).pose).up(up(rng, Vec3::ZERO))
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}
