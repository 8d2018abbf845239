//! Split screen: viewports, and the screen for two that splits and joins.

use super::argument::{Destination, In, Maybe, Out};
use super::declare::{calls, constants, structs};
use super::fault::Outcome;
use super::mirror::{Mirror, RawShot, plain};
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::convert::spatial;
use crate::math::{Rect, Vec2, Vec3};
use crate::shot::Shot;
use crate::solve::{self, Split, SplitLimits};
use crate::status::Status;
use crate::view::{Layout, Viewport};

constants! {
    CONSTANTS;
    LAYOUT_SIDE_BY_SIDE = Layout::SideBySide as u32, LAYOUT_STACKED = Layout::Stacked as u32,
    LAYOUT_EQUAL = Layout::Equal as u32,
}

structs! {
    STRUCTS;
    RawViewport { rect: Rect, x: u32, y: u32, width: u32, height: u32, aspect: f32 }
    RawSplitLimits { header: RawHeader, reach: Vec2, ease: f32 }
    RawSplit { shots: [RawShot; 2], point: Vec2, normal: Vec2, amount: f32 }
}

plain!(RawViewport, RawSplit);
spatial! { RawSplit { shots: value } }

headed! {
    RawSplitLimits = SPLIT_LIMITS {
        reach: SplitLimits::default().reach,
        ease: SplitLimits::default().ease,
    }
}

impl Lends for RawSplitLimits {
    type View<'a> = SplitLimits;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        Ok(SplitLimits { reach: self.reach, ease: self.ease })
    }
}

calls! {
    CALLS;
    fn viewrig_player_viewport(
        player: u32, players: u32, layout: Layout, width: u32, height: u32,
        viewport: Out<RawViewport>,
    ) {
        crate::config::require(width > 0, "width", "at least 1")?;
        crate::config::require(height > 0, "height", "at least 1")?;
        let part = Viewport::new(player as usize, players as usize, layout)?;
        let aspect = part.aspect(width as f32 / height as f32);
        let [x, y, width, height] = part.pixels([width, height]);
        viewport.set(RawViewport { rect: part.rect(), x, y, width, height, aspect });
    }

    fn viewrig_split_screen[axes](
        shared: In<Shot>, first: Vec3, second: Vec3, limits: Grown<RawSplitLimits>,
        split: Out<RawSplit>, status: Maybe<Out<Status>>,
    ) {
        let (answer, flags) = solve::split(&shared, [first, second], &limits);
        let Split { shots, point, normal, amount } = answer;
        split.set(RawSplit { shots: shots.map(Mirror::to_raw), point, normal, amount });
        status.set(flags);
    }
}
