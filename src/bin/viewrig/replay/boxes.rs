//! The boxes round the walkers that each camera of a crowd sees.
//!
//! There can be cameras × walkers of them on each frame. When they outgrow the page, the cameras
//! that came last lose all of theirs, so that a camera with any has every one.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use viewrig::Rect;

use super::series::Series;

/// Left, bottom, right and top on the screen, and the visible share.
pub const BOX: [f64; 5] = [1e3, 1e3, 1e3, 1e3, 1e2];

/// The most boxes on a page.
const MAX_BOXES: u64 = 2_000_000;
/// A walker's first box in a camera takes the room of so many.
const FIRST_BOX: u64 = 10;

#[derive(Default)]
pub struct Boxes {
    /// In order of appearance.
    cameras: Vec<Camera>,
    /// Each camera's place in that order, even if it has lost its boxes.
    places: BTreeMap<String, usize>,
    total: u64,
}

#[derive(Default)]
struct Camera {
    walkers: BTreeMap<String, Series<5>>,
    count: u64,
}

impl Boxes {
    /// Takes each walker that a camera sees in a frame, with its box and its visible share.
    pub fn add<'a>(
        &mut self,
        frame: u64,
        camera: &str,
        seen: impl Iterator<Item = (&'a str, Rect, f32)>,
    ) {
        let place = self.places.get(camera).copied().unwrap_or_else(|| {
            let place = self.places.len();
            self.places.insert(camera.into(), place);
            self.cameras.extend((self.cameras.len() == place).then(Camera::default));
            place
        });
        let Some(camera) = self.cameras.get_mut(place) else { return };
        for (walker, Rect { min, max }, visible) in seen {
            let is_new = !camera.walkers.contains_key(walker);
            if is_new {
                camera.walkers.insert(walker.into(), Series::new(&BOX));
            }
            let numbers = [min.x, min.y, max.x, max.y, visible].map(f64::from);
            camera.walkers.get_mut(walker).into_iter().for_each(|it| it.put(frame, numbers));
            let room = if is_new { FIRST_BOX } else { 1 };
            (camera.count, self.total) = (camera.count + room, self.total + room);
        }
        while self.total > MAX_BOXES {
            self.total -= self.cameras.pop().map_or(0, |camera| camera.count);
        }
    }

    /// How many cameras have their boxes, and how many there are.
    pub fn kept(&self) -> (usize, usize) {
        (self.cameras.len(), self.places.len())
    }

    /// There is nothing for a camera that has lost its boxes, or was asked for none.
    pub fn to_json(&self, camera: &str) -> Option<Value> {
        let walkers = self.cameras.get(*self.places.get(camera)?)?.walkers.iter();
        Some(
            walkers
                .map(|(name, series)| json!({ "name": name, "series": series.to_json() }))
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_cameras_lose_all_of_their_boxes_when_the_page_is_full() {
        let mut boxes = Boxes { total: MAX_BOXES - 45, ..Boxes::default() };
        for frame in 0..20 {
            let later = (frame > 15).then_some("later");
            for camera in ["z", "y", "x"].into_iter().chain(later) {
                boxes.add(frame, camera, [("walker", Rect::centered(0.5, 0.5), 1.0)].into_iter());
            }
        }
        assert_eq!(
            (boxes.kept(), boxes.to_json("y"), boxes.to_json("later")),
            ((1, 4), None, None)
        );
        let series = &boxes.to_json("z").unwrap()[0]["series"];
        assert_eq!([&series[0], &series[1]], [0, 20]);
    }
}
