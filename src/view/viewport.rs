//! Each player's part of a split screen.

use super::{GateFit, Lens};
use crate::config::{choice, require};
use crate::error::ConfigError;
use crate::math::{Rect, Vec2, vec2};

choice! {
    /// How a screen is shared. Four players always have a quarter each, in reading order.
    #[derive(Default)]
    pub enum Layout as "LAYOUT" {
        /// The first of two or three players has the left half. The others share the right half.
        #[default]
        SideBySide,
        /// The first of two or three players has the top half. The others share the bottom half.
        Stacked,
        /// As side by side, but three players have a quarter each, and the last is left for a map.
        Equal,
    }
}

/// One player's part of the screen.
///
/// ```
/// use viewrig::Lens;
/// use viewrig::view::{GateFit, Layout, Viewport};
///
/// let right = Viewport::new(1, 2, Layout::SideBySide)?;
/// assert_eq!(right.pixels([1920, 1080]), [960, 0, 960, 1080]);
///
/// // Give this to the player's rig, which then frames for a view of 8:9.
/// let lens = right.lens(Lens::default(), 16.0 / 9.0, GateFit::Vertical);
/// assert!((lens.aspect() - 8.0 / 9.0).abs() < 1e-6);
/// # Ok::<(), viewrig::ConfigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Viewport {
    rect: Rect,
}

impl Viewport {
    /// The most players that share a screen.
    pub const MAX_PLAYERS: usize = 4;

    /// The viewport of `player`, who is counted from 0, among `players`.
    pub fn new(player: usize, players: usize, layout: Layout) -> Result<Self, ConfigError> {
        const WHOLE: (f32, f32) = (-1.0, 1.0);
        require((1..=Self::MAX_PLAYERS).contains(&players), "players", "from 1 to 4")?;
        require(player < players, "player", "under the number of players")?;
        let column = |index: usize| if index == 0 { (-1.0, 0.0) } else { (0.0, 1.0) };
        let row = |index: usize| if index == 0 { (0.0, 1.0) } else { (-1.0, 0.0) };
        let (across, up) = match (players, player, layout) {
            (1, ..) => (WHOLE, WHOLE),
            (4, ..) | (3, _, Layout::Equal) => (column(player % 2), row(player / 2)),
            (2, _, Layout::Stacked) | (3, 0, Layout::Stacked) => (WHOLE, row(player)),
            (2, ..) | (3, 0, _) => (column(player), WHOLE),
            (.., Layout::Stacked) => (column(player - 1), row(1)),
            _ => (column(1), row(player - 1)),
        };
        Ok(Self { rect: Rect::new(vec2(across.0, up.0), vec2(across.1, up.1)) })
    }

    /// Where it lies on the whole screen, which is -1 to 1 on both axes with +Y up.
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// Its left edge, top edge, width and height, in an image of `resolution` pixels that are
    /// counted from the top left. The viewports of a layout leave no gap at an odd size.
    pub fn pixels(&self, resolution: [u32; 2]) -> [u32; 4] {
        // Each edge is 0, 1 or 2 halves of the way.
        let edge = |at: f32, size: u32| (u64::from((at + 1.0) as u32) * u64::from(size) / 2) as u32;
        let ([width, height], Rect { min, max }) = (resolution, self.rect);
        let (left, top) = (edge(min.x, width), edge(-max.y, height));
        [left, top, edge(max.x, width) - left, edge(-min.y, height) - top]
    }

    /// Its width over its height, given that of the whole screen.
    pub fn aspect(&self, screen_aspect: f32) -> f32 {
        let size = self.rect.max - self.rect.min;
        screen_aspect * (size.x / size.y)
    }

    /// `lens` in this viewport's shape, as [`Lens::fitted`] gives it.
    ///
    /// Put it in the rig's config, so that the rig frames by it. A finished shot that is given a
    /// narrower lens loses what was at its sides.
    pub fn lens(&self, lens: Lens, screen_aspect: f32, fit: GateFit) -> Lens {
        lens.fitted(self.aspect(screen_aspect), fit)
    }

    /// The position in this player's view of a point of the whole screen, such as the pointer.
    /// There is none for a point outside the viewport.
    pub fn from_screen(&self, point: Vec2) -> Option<Vec2> {
        let Rect { min, max } = self.rect;
        (self.rect.clamp(point) == point)
            .then(|| (point + point - min - max).zip(max - min, |from, size| from / size).flush())
    }
}
