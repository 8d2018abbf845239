//! A split screen: each player's pane, and the line between two that join.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use viewrig::solve::Split;
use viewrig::{Rect, Vec2};

use super::series::Series;
use super::{SHOT, UNIT};

/// Left, bottom, right and top, and the pane's place among those of its frame.
pub const PANE: [f64; 5] = [1e3, 1e3, 1e3, 1e3, 1.0];
/// A point on the line, its normal, and how far the screen has split.
pub const DIVIDER: [f64; 5] = [UNIT; 5];

pub struct Screen {
    /// By the player's name.
    panes: BTreeMap<String, (Series<19>, Series<5>)>,
    divider: Series<5>,
}

impl Screen {
    pub fn new() -> Self {
        Self { panes: BTreeMap::new(), divider: Series::new(&DIVIDER) }
    }

    pub fn add_pane(
        &mut self,
        frame: u64,
        (place, player): (usize, &str),
        rect: Rect,
        shot: [f64; 19],
    ) {
        let fresh = || (Series::new(&SHOT), Series::new(&PANE));
        let (shots, rects) = self.panes.entry(player.into()).or_insert_with(fresh);
        let Rect { min, max } = rect;
        shots.put(frame, shot);
        rects.put(frame, [min.x, min.y, max.x, max.y, place as f32].map(f64::from));
    }

    pub fn add_divider(&mut self, frame: u64, split: &Split) {
        let (Vec2 { x, y }, normal) = (split.point, split.normal);
        self.divider.put(frame, [x, y, normal.x, normal.y, split.amount].map(f64::from));
    }

    pub fn bytes(&self) -> usize {
        let panes = self.panes.values().map(|(shots, rects)| shots.bytes() + rects.bytes());
        panes.sum::<usize>() + self.divider.bytes()
    }

    pub fn to_json(&self) -> Value {
        let pane = |(name, (shots, rects)): (_, &(Series<19>, Series<5>))| json!({ "name": name, "shots": shots.to_json(), "rects": rects.to_json() });
        json!({
            "panes": self.panes.iter().map(pane).collect::<Value>(),
            "divider": self.divider.to_json(),
        })
    }
}
