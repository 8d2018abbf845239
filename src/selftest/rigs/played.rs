//! The rigs that a player steers.

use super::{Dice, Seeded};
use crate::math::{Interval, Vec2, Vec3, vec2};
use crate::rig::{LockOn, LockOnInput, Orbit, OrbitInput};
use crate::view::Lens;

#[inline]
fn pitches(dice: &mut Dice<'_>) -> Interval {
    let steepest = core::f32::consts::FRAC_PI_2;
    Interval::new(dice.between(-steepest, 0.0), dice.between(0.0, steepest))
}

impl Seeded for Orbit {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let yaws = Interval::new(dice.between(-3.0, 0.0), dice.between(0.0, 3.0));
        Self::default()
            .pivot(dice.offset(2.0))
            .shoulder(dice.screen())
            .distance(dice.length(8.0))
            .distance_limits(dice.lengths(20.0))
            .start_yaw(dice.angle())
            .pitch(dice.pitch())
            .yaw_limits(dice.pick([Some(yaws), None]))
            .pitch_limits(pitches(dice))
            .damping(dice.time())
            .turn_damping(dice.time())
            .zoom_damping(dice.time())
            .recenter(dice.flip())
            .recenter_delay(dice.time() * 0.05)
            .recenter_damping(dice.time())
            .recenter_speed(dice.length(2.0))
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> OrbitInput {
        let Vec3 { x, y, z } = dice.offset(1.0);
        let (stick, mouse, zoom) = dice.pick([
            (vec2(x, y), Vec2::ZERO, 0.0),
            (Vec2::ZERO, vec2(x, y) * 40.0, z),
            (Vec2::ZERO, Vec2::ZERO, 0.0),
            (Vec2::ZERO, Vec2::ZERO, 0.0),
        ]);
        OrbitInput::new(hero).stick(stick).mouse(mouse).zoom(zoom)
    }
}

impl Seeded for LockOn {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let Interval { min, max } = dice.lengths(8.0);
        let lens = dice.lens();
        Self::default()
            .hero_screen(dice.screen())
            .enemy_screen(dice.screen())
            .distance(Interval::new(min + 1e-3, max + 1e-3))
            .pitch_limits(pitches(dice))
            .turn_speed(dice.length(20.0))
            .zoom_speed(dice.length(30.0))
            .close_range(dice.length(1.0))
            .switch_time(dice.time())
            .damping(if dice.flip() { dice.time() } else { 0.0 })
            .lens(if lens.orthographic { Lens::default() } else { lens })
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> LockOnInput {
        LockOnInput::new(hero, hero + dice.offset(8.0), dice.rare(12).into())
    }
}
