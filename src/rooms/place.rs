//! Where a view goes in its room, and what gives way when it does not fit.

use super::plan::Room;
use super::search::Site;
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Vec2, Vec3, vec2, vec3};

/// The halvings that find the largest view that fits between walls.
const HALVINGS: usize = 12;
/// A size is kept until one that is larger by this share of the wanted size fits.
const GRAIN: f32 = 2.0 / (1 << HALVINGS) as f32;

lanes! {
    pub(super) struct Placed<L> {
        pub view: Vec3<L>,
        /// The largest size that is known to fit, or may fit.
        pub ceiling: L,
        /// Whether the view is too large, and so is centred.
        pub cramped: L::Mask,
    }
}

impl<L: Lane> Site<'_, L> {
    /// The nearest view to `wanted` that is inside. Its size may shrink as far as `least`, and if it
    /// must, `likely` is tried first. In the lanes of `keeps` it shows the target, if any view can.
    #[inline(always)]
    pub fn place(
        &self,
        wanted: Vec3<L>,
        [least, likely]: [L; 2],
        keeps: L::Mask,
        asked: L::Mask,
    ) -> Placed<L> {
        let ceiling = self.largest_in(self.room.bounds);
        let size = wanted.z.min(ceiling.max(least));
        let cramped = size.greater(ceiling + self.slack);
        let boxed =
            Placed { view: self.boxed(self.room.bounds, wanted.xy(), size), ceiling, cramped };
        let walled = self.room.walled & asked;
        if !walled.any() {
            return boxed;
        }
        let wanted = vec3(wanted.x, wanted.y, size);
        walled.select(
            self.among_walls(wanted, [least.min(size), likely, ceiling], keeps, walled),
            boxed,
        )
    }

    #[inline(never)]
    fn among_walls(
        &self,
        wanted: Vec3<L>,
        [least, likely, ceiling]: [L; 3],
        keeps: L::Mask,
        asked: L::Mask,
    ) -> Placed<L> {
        let sized = |middle: Vec2<L>, size: L| vec3(middle.x, middle.y, size);
        let (middle, found) = self.nearest(wanted, L::Mask::NONE, asked);
        let mut view = sized(middle, wanted.z);
        let mut lost = found & keeps & !self.shows_target(view);
        if lost.any() {
            let (middle, shown) = self.nearest(wanted, L::Mask::ALL, lost);
            (view, lost) = (shown.select(sized(middle, wanted.z), view), lost & !shown);
        }
        if !(lost | (asked & !found)).any() {
            return Placed { view, ceiling, cramped: L::Mask::NONE };
        }

        // A target in a narrow passage must be followed. One in a corner that no view reaches is not.
        let chords = keeps.select(self.room.chords(self.target), self.room.bounds);
        let is_narrow = wanted.z.greater(self.largest_in(chords) + self.slack);
        let tight = (asked & !found) | (lost & is_narrow);
        let (mut cramped, mut low, mut high) = (tight, least, wanted.z);
        view = tight.select(self.boxed(chords, wanted.xy(), least), view);
        let mut shrinks = tight & least.less(wanted.z);
        let guesses = [likely, likely + wanted.z * GRAIN];
        for round in 0..guesses.len() + HALVINGS {
            if round == guesses.len() {
                shrinks &= cramped | (high - low).greater(wanted.z * (GRAIN * 1.1));
            }
            let size = guesses.get(round).copied().unwrap_or((low + high) * 0.5);
            let tries = shrinks & size.greater(low) & size.less(high);
            if tries.any() {
                let (middle, fits) = self.nearest(sized(wanted.xy(), size), keeps, tries);
                (view, low) = fits.select((sized(middle, size), size), (view, low));
                (high, cramped) = ((tries & !fits).select(size, high), cramped & !fits);
            }
        }
        Placed { view, ceiling: tight.select(view.z, ceiling), cramped }
    }

    /// The size of the largest view that fits in a box.
    #[inline(always)]
    fn largest_in(&self, room: Room<L>) -> L {
        let span =
            (self.footprint.high - self.footprint.low).max(vec2(L::ONE, L::ONE) * L::splat(1e-6));
        let sizes = (room.max - room.min).zip(span, |room, span| room / span);
        sizes.x.min(sizes.y).flush()
    }

    /// The nearest view in a box. On an axis where it is too long, it is centred.
    #[inline(always)]
    fn boxed(&self, room: Room<L>, middle: Vec2<L>, size: L) -> Vec3<L> {
        let (low, high) =
            (room.min - self.footprint.low * size, room.max - self.footprint.high * size);
        let center = (low + high) * L::splat(0.5);
        let middle = middle.max(low.min(center)).min(high.max(center));
        vec3(middle.x, middle.y, size).flush()
    }
}
