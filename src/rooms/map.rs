//! Rooms as a step reads them, and the one that a point is in.

use super::plan::{MAX_ROOMS, MAX_WALLS, Room, Rooms, Wall};
use crate::debug::{Kind, Sink, polyline};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Basis, Vec2, Vec3, vec2, vec3};

lanes! {
    /// What comes first is what every step reads.
    #[repr(C)]
    pub(crate) struct Map<L> {
        pub count: L,
        /// This is all that an origin shift moves.
        pub origin: Vec3<L>,
        axes: [Vec3<L>; 3],
        /// The acceleration of a scroll, in views a second squared. At 0 it is a cut.
        pub scroll_rate: L,
        pub zoom_to_fit: L::Mask,
        /// A bit for each room that has walls.
        walled: L::Bits,
        rooms: [Room<L>; MAX_ROOMS],
        walls: [Wall<L>; MAX_WALLS],
    }
}

/// One room of a map in each lane.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a, L: Lane> {
    map: &'a Map<L>,
    /// Counted from 1.
    pub number: L::Bits,
    pub bounds: Room<L>,
    pub walled: L::Mask,
}

impl Map {
    pub fn new(rooms: &Rooms, scroll_time: f32, zoom_to_fit: bool) -> Self {
        let ([first, second], time) = (rooms.axes, Lane::max(scroll_time, 1e-3));
        let bit = |wall: &Wall| 1_u32.wrapping_shl(wall.room);
        Self {
            count: rooms.count as f32,
            origin: rooms.origin,
            axes: [first, second, first.cross(second).flush()],
            // Half of a view is covered in half of the time.
            scroll_rate: (4.0 / (time * time)).keep(scroll_time > 0.0),
            zoom_to_fit,
            walled: rooms.walls.iter().fold(0, |bits, wall| bits | bit(wall)),
            rooms: rooms.rooms,
            walls: rooms.walls,
        }
    }

    /// Draws each room's outline, and that of room number `active` as an active zone.
    pub fn draw(&self, active: u32, sink: &mut dyn Sink) {
        let placed = |point: Vec2| self.origin + self.plane().to_world(vec3(point.x, point.y, 0.0));
        for (number, &Room { min, max }) in (1..=self.count as u32).zip(&self.rooms) {
            let kind = if number == active { Kind::ActiveZone } else { Kind::Bounds };
            if self.walled & 1_u32.wrapping_shl(number) == 0 {
                let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
                polyline(sink, kind, corners.into_iter().map(placed));
            }
            for wall in self.walls.iter().filter(|wall| wall.room == number) {
                sink.line(kind, placed(wall.from), placed(wall.to));
            }
        }
    }
}

impl<L: Lane> Map<L> {
    /// The plane's two axes, and its normal.
    #[inline(always)]
    pub(super) fn plane(&self) -> Basis<L> {
        let [right, up, forward] = self.axes;
        Basis { right, up, forward }
    }

    /// The room for a target at `point` that was in the room `current`, and whether it is inside.
    ///
    /// In order: that room if it holds the point, any other that does, that room, the nearest.
    #[inline(always)]
    pub(super) fn choose(&self, point: Vec2<L>, current: L::Bits) -> (Chosen<'_, L>, L::Mask) {
        let (mut best, mut rank) = (Record::ZEROED, L::splat(f32::MAX));
        for (number, &bounds) in (1..).zip(&self.rooms) {
            let open = self.count.at_least(number as f32) & rank.greater(-3.0);
            if !open.any() {
                break;
            }
            let walled = self.walled.has(1_u32.wrapping_shl(number));
            let room = Chosen { map: self, number: L::Bits::splat(number), bounds, walled };
            let away = (point - point.max(bounds.min).min(bounds.max)).flush().length_squared();
            let mut holds = away.equals(0.0);
            if (open & holds & walled).any() {
                holds &= room.encloses(point) | !walled;
            }
            let merit = L::splat(2.0).keep(holds) + L::ONE.keep(current.is(number));
            let own = merit.greater(0.0).select(-merit, away);
            (best, rank) =
                (open & own.less(rank)).select(((room.number, bounds, walled), own), (best, rank));
        }
        let (number, bounds, walled) = best;
        (Chosen { map: self, number, bounds, walled }, rank.less(-1.5))
    }
}

impl<'a, L: Lane> Chosen<'a, L> {
    /// Each wall that is this room's in any lane, and those lanes.
    #[inline(always)]
    pub fn walls(&self) -> impl Iterator<Item = (&'a Wall<L>, L::Mask)> + use<'a, L> {
        let (number, walled) = (self.number, self.walled);
        let used = self.map.walls.iter().take_while(|wall| !wall.room.is(0).all());
        used.map(move |wall| (wall, wall.room.same(number) & walled)).filter(|(_, own)| own.any())
    }

    /// Whether a point is within the walls, or on one. A ray from it crosses them an odd number of
    /// times.
    #[inline(never)]
    pub fn encloses(&self, point: Vec2<L>) -> L::Mask {
        let (mut odd, mut on_wall) = (L::Mask::NONE, L::Mask::NONE);
        for (wall, own) in self.walls() {
            let (from, to) = ((wall.from - point).flush(), (wall.to - point).flush());
            let (turn, rises) = (from.x * to.y - from.y * to.x, to.y.greater(0.0));
            odd = odd ^ (own & (from.y.greater(0.0) ^ rises) & (turn.less(0.0) ^ rises));
            on_wall |= own & turn.equals(0.0) & from.dot(to).at_most(0.0);
        }
        odd | on_wall
    }

    /// The box that reaches the nearest wall from a point, along each axis.
    #[inline(never)]
    pub fn chords(&self, point: Vec2<L>) -> Room<L> {
        let (mut min, mut max) = (self.bounds.min - point, self.bounds.max - point);
        for (wall, own) in self.walls() {
            let (from, to) = ((wall.from - point).flush(), (wall.to - point).flush());
            // A wall that rises has the room to its left, so it bounds the chord on the right.
            let cut = |from: Vec2<L>, to: Vec2<L>, low: &mut L, high: &mut L, flipped: L::Mask| {
                let rises = to.y.greater(0.0);
                let crosses = own & (from.y.greater(0.0) ^ rises);
                let share = (from.y / crosses.select(from.y - to.y, L::ONE)).flush();
                let (at, is_high) = (from.x + (to.x - from.x) * share, rises ^ flipped);
                *high = (crosses & is_high & at.at_least(0.0)).select(high.min(at), *high);
                *low = (crosses & !is_high & at.at_most(0.0)).select(low.max(at), *low);
            };
            cut(from, to, &mut min.x, &mut max.x, L::Mask::NONE);
            cut(vec2(from.y, from.x), vec2(to.y, to.x), &mut min.y, &mut max.y, L::Mask::ALL);
        }
        Room { min: (point + min).flush(), max: (point + max).flush() }
    }
}
