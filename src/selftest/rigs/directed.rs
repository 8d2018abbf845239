//! The rigs that a designer lays out in a level.

use core::f32::consts::PI;

use super::{Dice, Seeded};
use crate::assets::{Assets, Library};
use crate::keys::{Clip, Interpolation, Track};
use crate::math::{Interval, Rect, Vec3, vec3};
use crate::rail::{ArrayRail, Curve};
use crate::rig::{Animated, Combat, CombatInput, Distance, Dolly, Drive, Dynamic, DynamicInput};
use crate::targets::{Creature, Creatures};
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
fn clip(dice: &mut Dice<'_>) -> Clip {
    let [position, aim] = dice.pick([[0, 1], [1, 0]]);
    let mut clip = Clip::default().position(position).aim(aim);
    clip.rotation = dice.flip().then_some(2);
    clip.field_of_view =
        if dice.rare(100) { Some(dice.pick([0, 4])) } else { dice.flip().then_some(3) };
    clip
}

#[inline]
fn rail(dice: &mut Dice<'_>) -> u32 {
    if dice.rare(100) { 2 } else { dice.flip().into() }
}

impl Seeded for Dynamic {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let dollies = [Dolly::Fixed(dice.place()), Dolly::Rail(rail(dice))];
        let (ratio, fixed) = (dice.between(0.0, 1.5), dice.length(20.0));
        let distances = [Distance::FrameAll, Distance::BoomRatio(ratio), Distance::Fixed(fixed)];
        let limits = [PI, dice.between(0.0, PI)];
        let (Interval { min, max }, zone) = (dice.lengths(20.0), dice.zone());
        let screen = Rect::centered(1.0, 1.0);
        Self::default()
            .dolly(dice.pick(dollies))
            .dolly_damping(dice.time())
            .dolly_speed(dice.length(40.0))
            .boom_length(dice.lengths(20.0))
            .yaw(dice.angle())
            .yaw_spread(dice.pick(limits))
            .pitch(dice.pitch())
            .pitch_spread(dice.pick(limits))
            .rail_relative(dice.flip())
            .move_dolly(dice.flip())
            .fixed_yaw(dice.rare(6).then(|| dice.angle()))
            .fixed_pitch(dice.rare(6).then(|| dice.pitch()))
            .distance(dice.pick(distances))
            .distance_damping(dice.time())
            .from_dolly(dice.pick([Interval::new(-min, max), Self::default().from_dolly]))
            .from_target(dice.lengths(40.0))
            .zoom(dice.zooms())
            .safe_zone(Rect::new(screen.clamp(zone.min), screen.clamp(zone.max)))
            .center_on_hero(dice.flip())
            .hero_radius(dice.length(1.0))
            .hero_weight(1e-3 + dice.length(3.0))
            .hero_priority(dice.below(5) as u32)
            .jump_correction(dice.flip())
            .landing_time(dice.time())
            .falloff(dice.lengths(30.0))
            .fade_time(dice.time())
            .creature_slack(dice.lengths(1.0))
            .creature_damping(dice.time())
            .on_platform(dice.rare(6))
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> DynamicInput<7> {
        let mut creatures = Creatures::new();
        let first = if dice.rare(8) { dice.below(8) } else { 0 };
        for (index, sphere) in dice.spheres::<7>(hero).as_slice().iter().enumerate() {
            let id = (first + index) as u32;
            let _ = creatures
                .push(Creature::new(id, *sphere).weight(dice.length(2.0)).priority(id % 4));
        }
        let input = DynamicInput::new(hero).creatures(creatures).airborne(dice.below(4) == 0);
        if dice.rare(2) { input.platform(dice.pose()) } else { input }
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}

impl Seeded for Animated {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let (mut clip, on_rail) = (clip(dice), Drive::Rail(rail(dice)));
        clip.aim = clip.aim.filter(|_| dice.flip());
        Self::default()
            .clip(clip)
            .drive(dice.pick([Drive::Once, Drive::Loop, on_rail]))
            .speed(0.1 + dice.length(3.0))
            .anchor(dice.pose())
            .focus(0.1 + dice.length(8.0))
            .up(if dice.rare(4) { dice.offset(1.0) } else { Vec3::Y })
            .lens(dice.lens())
    }

    #[inline]
    fn input(_: &mut Dice<'_>, hero: Vec3) -> Vec3 {
        hero
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}

impl Seeded for Combat {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let count = dice.below(5);
        Self::default()
            .angles([0, 1, 2, 3].map(|index| (index < count).then(|| clip(dice))))
            .lock(dice.flip())
            .rotate(dice.flip())
            .rotate_time(dice.time())
            .max_field_of_view(dice.between(0.5, 3.0))
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> CombatInput {
        let action = CombatInput::new(Pose::new(hero, dice.pose().rotation), dice.time());
        let rigless = CombatInput::rigless(hero, dice.length(4.0));
        dice.pick([action, action, rigless]).over(dice.shot(hero).pose)
    }

    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        with_level(run);
    }
}
