//! How the players of a scene share the screen.

use super::error::Parsed;
use super::node::Node;
use crate::error::ConfigError;
use crate::solve::SplitLimits;
use crate::view::{GateFit, Layout, Viewport};

/// A scene's `[split_screen]`, or the defaults if it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SplitScreen {
    /// Where each player's view lies.
    pub layout: Layout,
    /// What a lens keeps in a view of another shape.
    pub fit: GateFit,
    /// If two players share one camera, the limits of the screen that splits and joins.
    pub joins: Option<SplitLimits>,
}

impl SplitScreen {
    /// The viewport of `player`, who is counted from 0. Two whose screen joins both have all of it.
    pub fn viewport(&self, player: usize, players: usize) -> Result<Viewport, ConfigError> {
        let own = Viewport::new(player, players, self.layout)?;
        if players == 2 && self.joins.is_some() {
            Viewport::new(0, 1, self.layout)
        } else {
            Ok(own)
        }
    }
}

pub(super) fn read(table: &Node<'_>) -> Parsed<SplitScreen> {
    let [layout, fit, joins, reach, ease] =
        table.keys(["layout", "fit", "joins", "reach", "ease"])?;
    let layouts = [
        ("side_by_side", Layout::SideBySide),
        ("stacked", Layout::Stacked),
        ("equal", Layout::Equal),
    ];
    let fits = [
        ("vertical", GateFit::Vertical),
        ("horizontal", GateFit::Horizontal),
        ("fill", GateFit::Fill),
        ("overscan", GateFit::Overscan),
    ];
    reach.only_with(&joins)?;
    ease.only_with(&joins)?;
    let usual = SplitLimits::default();
    let limits =
        usual.reach(reach.or(usual.reach)?).ease(ease.within(Some(usual.ease), 0.0, 1.0)?);
    let reaches = [limits.reach.x, limits.reach.y].iter().all(|it| (0.01..=4.0).contains(it));
    reach.require(reaches, "two numbers from 0.01 to 4")?;
    Ok(SplitScreen {
        layout: layout.given().map_or(Ok(Layout::SideBySide), |it| it.word(&layouts))?,
        fit: fit.given().map_or(Ok(GateFit::Fill), |it| it.word(&fits))?,
        joins: joins.or(false)?.then_some(limits),
    })
}
