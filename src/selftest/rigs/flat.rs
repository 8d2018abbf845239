//! The cameras of flat levels.

use super::{FuzzRng, Seeded};
use crate::effect::Confiner;
use crate::math::{Quat, Rect, Vec3, sin_cos, vec2, vec3};
use crate::rig::{Composer, ComposerInput};
use crate::rooms::Rooms;
use crate::shot::Shot;
use crate::view::Pose;

impl FuzzRng<'_> {
    /// Up to three rooms round the origin: rectangles, unions of them and concave polygons.
    #[inline]
    pub fn rooms(&mut self, on_ground: bool) -> Rooms {
        let mut rooms = if on_ground { Rooms::ground(-21.0) } else { Rooms::upright(-21.0) };
        for _ in 0..self.below(4) {
            let (center, size) = (self.place().xy(), 1.0 + self.length(90.0));
            let mut part = || {
                let middle = center + self.offset(size * 0.5).xy();
                let half = vec2(self.between(0.2, 1.0), self.between(0.2, 1.0)) * size;
                [middle - half, middle + half]
            };
            let parts = [part(), part(), part()];
            let star = [0.0, 0.9, 1.8, 2.7, 3.6, 4.5, 5.4].map(|angle| {
                let (sin, cos) = sin_cos(angle);
                center + vec2(cos, sin) * (size * self.between(0.4, 1.6))
            });
            let more = match self.below(3) {
                0 => rooms.rectangle(parts[0][0], parts[0][1]),
                1 => rooms.rectangles(&parts),
                _ => rooms.polygon(&star),
            };
            rooms = more.unwrap_or(rooms);
        }
        rooms
    }
}

impl Seeded for Composer {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let (over_ground, mut maybe) = (rng.flip(), [0.0; 5]);
        maybe.iter_mut().for_each(|share| *share = if rng.flip() { 1.0 } else { 0.0 });
        let [yaw, pitch] = match (over_ground, rng.rare(4)) {
            (true, _) => [rng.angle(), rng.between(-1.57, -0.9)],
            (false, true) => [rng.angle(), rng.pitch()],
            (false, false) => [0.0, rng.between(-0.1, 0.0)],
        };
        let zone = rng.zone();
        Self::default()
            .yaw(yaw)
            .pitch(pitch)
            .distance(if rng.rare(8) { rng.magnitude(1e-3, 1e4) } else { rng.between(4.0, 20.0) })
            .screen(rng.screen())
            .dead_zone(Rect::new(zone.min * (0.3 * maybe[0]), zone.max * (0.3 * maybe[0])))
            .damping(vec3(rng.time(), rng.time(), rng.time()) * maybe[1])
            .hard_limits(rng.zone())
            .over_ground(over_ground)
            .look_ahead(rng.time() * maybe[2])
            .look_ahead_limit(rng.length(3.0))
            .look_ahead_facing(rng.length(3.0) * maybe[3])
            .look_ahead_damping(rng.time())
            .look_ahead_vertical(rng.flip())
            .platform_snap(rng.flip())
            .landing_damping(rng.time())
            .zoom(rng.zooms())
            .zoom_damping(rng.time())
            .roam(rng.below(4) == 0)
            .pixel_size(rng.length(0.2) * maybe[4])
            .rooms(rng.rooms(over_ground))
            .scroll_time(rng.time())
            .zoom_to_fit(rng.flip())
            .lens(rng.lens())
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> ComposerInput {
        let facing = if rng.flip() { rng.offset(1.0) } else { Vec3::ZERO };
        let input = ComposerInput::new(hero).facing(facing).airborne(rng.below(4) > 0);
        match rng.below(16) {
            0 => input.zoom(rng.between(-0.5, 0.5)),
            1 => input.zoom_at(rng.between(-0.5, 0.5), rng.screen()),
            2 => input.pan(rng.screen()),
            3 => input.recenter(true),
            _ => input,
        }
    }
}

impl Seeded for Confiner {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let config = Self::default().rooms(rng.rooms(false)).scroll_time(rng.time());
        config.zoom_to_fit(rng.flip()).damping(if rng.flip() { rng.time() } else { 0.0 })
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> Shot {
        let mut shot = rng.shot(hero);
        if !rng.rare(8) {
            let rotation = Quat::from_yaw_pitch_roll(0.0, -0.1, rng.pick([0.0, 0.0, 0.3]));
            shot.pose = Pose::new(hero + vec3(0.0, 1.0, 9.0), rotation);
            shot.lens = if rng.rare(8) { shot.lens } else { Default::default() };
        }
        shot
    }
}
