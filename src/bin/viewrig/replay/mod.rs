//! The replay page: what the cameras did, as one HTML file that works offline.
//!
//! Give a [`Recorder`] the scenery once. For each frame give it the weights, the actors and the
//! debug shapes in any order, and then call [`Recorder::end_frame`].
//!
//! Each page embeds the scripts that read its data, so the format may change in any release.

mod boxes;
mod column;
mod coverage;
mod data;
mod objects;
mod overlay;
mod page;
mod screen;
mod series;
mod shapes;
mod warnings;

use std::collections::BTreeMap;

use serde_json::{Value, json};
use viewrig::director::Score;
use viewrig::scene::preview::Prop;
use viewrig::solve::Split;
use viewrig::{Rect, Shot, Status};

use boxes::Boxes;
pub use coverage::Coverage;
use objects::ActorSeries;
pub use objects::{Actor, Solid};
use overlay::Overlay;
use screen::Screen;
use series::Series;
use warnings::Warnings;

/// The fixed-point scales of a length in metres, and of a quaternion or a tangent.
const METRE: f64 = 1e4;
const UNIT: f64 = 1e5;

const TIME: [f64; 1] = [1e6];
const COUNT: [f64; 1] = [1.0];
const WEIGHT: [f64; 1] = [1e3];
/// The total, and its parts: visible, size and place.
const SCORE: [f64; 4] = [1e3; 4];

/// Position, rotation, the four edges, near, far, orthographic, target, cut and status.
const SHOT: [f64; 19] = [
    METRE, METRE, METRE, UNIT, UNIT, UNIT, UNIT, UNIT, UNIT, UNIT, UNIT, 1e6, 1e2, 1.0, METRE,
    METRE, METRE, 1.0, 1.0,
];

/// A scene's page ends once its cameras and actors take so many bytes. They are counted on one
/// frame in so many.
const MAX_FRAME_BYTES: usize = 24_000_000;
const COUNTED_FRAME: u64 = 32;

/// One fault, over all the cameras and frames of a crowd.
pub struct FaultTotal {
    pub fault: Status,
    pub warnings: u64,
    pub cameras: usize,
    /// Of the camera frames.
    pub share: f64,
}

/// Collects frames. It is also the [`Sink`](viewrig::debug::Sink) for their debug shapes.
pub struct Recorder {
    title: String,
    /// What the page leaves out, each as words to follow "the page shows".
    omissions: Vec<String>,
    /// Set with `--watch`, to tell this page from the next.
    edition: Option<String>,
    /// The bytes that a scene's cameras and actors may take, and whether they have.
    room: usize,
    is_full: bool,
    start: f64,
    times: Series<1>,
    scenery: Vec<Value>,
    /// The played camera and its eyes.
    camera: Series<19>,
    eyes: Vec<Series<19>>,
    /// A crowd's walkers, each with the number of cameras that cover it.
    walkers: BTreeMap<String, (ActorSeries, Series<1>)>,
    /// A crowd's cameras, each with whether it is that of the walker of its name.
    crowd_cameras: BTreeMap<String, (Series<19>, bool)>,
    boxes: Boxes,
    coverage: Option<Value>,
    actors: BTreeMap<String, ActorSeries>,
    weights: BTreeMap<String, Series<1>>,
    scores: BTreeMap<String, Series<4>>,
    screen: Screen,
    warnings: Warnings,
    faults: Vec<Value>,
    overlay: Overlay,
    /// Each set of flags that a walker's camera has had.
    statuses: Vec<Status>,
}

impl Recorder {
    pub fn new(title: &str) -> Self {
        Self {
            title: title.into(),
            omissions: Vec::new(),
            edition: None,
            room: MAX_FRAME_BYTES,
            is_full: false,
            start: 0.0,
            times: Series::new(&TIME),
            scenery: Vec::new(),
            camera: Series::new(&SHOT),
            eyes: Vec::new(),
            walkers: BTreeMap::new(),
            crowd_cameras: BTreeMap::new(),
            boxes: Boxes::default(),
            coverage: None,
            actors: BTreeMap::new(),
            weights: BTreeMap::new(),
            scores: BTreeMap::new(),
            screen: Screen::new(),
            warnings: Warnings::default(),
            faults: Vec::new(),
            overlay: Overlay::new(),
            statuses: vec![Status::OK],
        }
    }

    /// Tells of something that the page leaves out, in words to follow "the page shows".
    pub fn omission(&mut self, text: String) {
        self.omissions.push(text);
    }

    /// Makes the page look out for a later edition than this, and take it up.
    pub fn watched(&mut self, edition: &str) {
        self.edition = Some(edition.into());
    }

    /// Whether a scene's page has room for another frame. If not, it ends here, and says so.
    pub fn takes_frame(&mut self, time: f64) -> bool {
        if !self.is_full && self.frame().is_multiple_of(COUNTED_FRAME) && self.bytes() > self.room {
            self.is_full = true;
            self.omission(format!("the first {time:.1} s"));
        }
        !self.is_full
    }

    /// Whether there is still room for debug shapes.
    pub fn takes_shapes(&self) -> bool {
        self.overlay.shapes.cut().is_none()
    }

    /// Adds a piece of scenery, for every frame.
    pub fn prop(&mut self, prop: &Prop) {
        self.scenery.extend(objects::prop_to_json(prop));
    }

    /// Adds a warning, at any point before [`write`](Self::write). `span` is its first and its last
    /// frame, in seconds.
    pub fn warning(&mut self, span: [f64; 2], camera: &str, text: &str) {
        self.warnings.add(span, camera, text);
    }

    /// Adds the total of a fault in a crowd.
    pub fn fault(&mut self, &FaultTotal { fault, warnings, cameras, share }: &FaultTotal) {
        let name = fault.to_string();
        self.faults.push(
            json!({ "name": name, "warnings": warnings, "cameras": cameras, "share": share }),
        );
    }

    /// Gives a live camera's share of this frame, from 0 to 1.
    pub fn weight(&mut self, camera: &str, weight: f32) {
        let frame = self.frame();
        let series = self.weights.entry(camera.into()).or_insert_with(|| Series::new(&WEIGHT));
        series.put(frame, [weight.into()]);
    }

    /// Gives the score that a camera of a group has in this frame.
    pub fn score(&mut self, camera: &str, score: Score) {
        let frame = self.frame();
        let series = self.scores.entry(camera.into()).or_insert_with(|| Series::new(&SCORE));
        series.put(frame, [score.total, score.visible, score.size, score.place].map(f64::from));
    }

    /// Gives the actor called `player` the pane with this `place` in this frame's split screen.
    /// The debug shapes that follow are of that pane.
    pub fn pane(&mut self, place: usize, player: &str, rect: Rect, shot: &Shot) {
        self.screen.add_pane(self.frame(), (place, player), rect, numbers(shot, [0.0; 3], 0));
        self.overlay.pane = place;
    }

    /// Divides this frame's two panes, which each cover the screen.
    pub fn divider(&mut self, split: &Split) {
        self.screen.add_divider(self.frame(), split);
    }

    /// Places an actor in this frame. One that is not placed is not shown.
    pub fn actor(&mut self, actor: &Actor<'_>) {
        let frame = self.frame();
        let figure = self.actors.entry(actor.name.into()).or_insert_with(|| ActorSeries::of(actor));
        figure.put(frame, actor);
    }

    /// Ends a frame at `time` seconds, which must rise. `eyes` is empty without a headset.
    pub fn end_frame(&mut self, time: f64, shot: &Shot, eyes: &[Shot]) {
        let frame = self.frame();
        self.camera.put(frame, numbers(shot, [0.0; 3], 0));
        // A headset's third and fourth views are insets. Of a longer row, the outer two are shown.
        let second = if eyes.len() <= 4 { eyes.get(1) } else { eyes.last() };
        for (index, eye) in eyes.first().into_iter().chain(second).enumerate() {
            if index == self.eyes.len() {
                self.eyes.push(Series::new(&SHOT));
            }
            self.eyes[index].put(frame, numbers(eye, [0.0; 3], 0));
        }
        self.end_crowd_frame(time);
    }

    /// Places a walker of a crowd in this frame, which so many `cameras` cover, if that is known.
    pub fn walker(&mut self, id: &str, feet: [f64; 3], height: f32, cameras: Option<u32>) {
        let frame = self.frame();
        let fresh = || (ActorSeries::walker(height), Series::new(&COUNT));
        let (figure, covered) = self.walkers.entry(id.into()).or_insert_with(fresh);
        figure.series.put(frame, feet);
        cameras.into_iter().for_each(|count| covered.put(frame, [count.into()]));
    }

    /// Gives each walker that a crowd's camera sees in this frame, with its box and visible share.
    pub fn boxes<'a>(&mut self, camera: &str, seen: impl Iterator<Item = (&'a str, Rect, f32)>) {
        self.boxes.add(self.frame(), camera, seen);
    }

    /// Sets the map of a crowd's coverage.
    pub fn coverage(&mut self, coverage: &Coverage) {
        self.coverage = Some(coverage.to_json());
    }

    /// Gives the shot of a crowd's camera in this frame, relative to `origin`. If it `walks`, it is
    /// that of the walker with the same id.
    pub fn crowd_camera(
        &mut self,
        id: &str,
        walks: bool,
        origin: [f64; 3],
        output: (&Shot, Status),
    ) {
        let (frame, (shot, status)) = (self.frame(), output);
        let known = self.statuses.iter().position(|&known| known == status);
        let status = known.unwrap_or_else(|| {
            self.statuses.push(status);
            self.statuses.len() - 1
        });
        let fresh = || (Series::new(&SHOT), walks);
        let (camera, _) = self.crowd_cameras.entry(id.into()).or_insert_with(fresh);
        camera.put(frame, numbers(shot, origin, status));
    }

    /// Ends a frame of walkers at `time` seconds.
    pub fn end_crowd_frame(&mut self, time: f64) {
        let frame = self.frame();
        if frame == 0 {
            self.start = time;
        }
        self.times.put(frame, [time - self.start]);
        self.overlay.end_frame();
    }

    /// Those of a scene's cameras and actors.
    fn bytes(&self) -> usize {
        let shots = self.eyes.iter().chain([&self.camera]).map(Series::bytes);
        let all = shots
            .chain(self.actors.values().map(ActorSeries::bytes))
            .chain(self.weights.values().map(Series::bytes))
            .chain(self.scores.values().map(Series::bytes));
        all.sum::<usize>() + self.times.bytes() + self.screen.bytes()
    }

    fn frame(&self) -> u64 {
        self.times.end()
    }
}

/// A shot in the order of [`SHOT`].
fn numbers(shot: &Shot, origin: [f64; 3], status: usize) -> [f64; 19] {
    let world = |point: viewrig::Vec3| {
        [origin[0] + point.x as f64, origin[1] + point.y as f64, origin[2] + point.z as f64]
    };
    let ([x, y, z], [tx, ty, tz]) = (world(shot.pose.position), world(shot.target));
    let [qx, qy, qz, qw] = <[f32; 4]>::from(shot.pose.rotation).map(f64::from);
    let lens = &shot.lens;
    let [left, right, bottom, top, near, far] =
        [lens.left, lens.right, lens.bottom, lens.top, lens.near, lens.far].map(f64::from);
    let (flat, cut, status) = (lens.orthographic.into(), shot.cut.into(), status as f64);
    [x, y, z, qx, qy, qz, qw, left, right, bottom, top, near, far, flat, tx, ty, tz, cut, status]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_that_outgrows_its_page_ends_early_and_says_so() {
        let mut recorder = Recorder { room: 2000, ..Recorder::new("") };
        for frame in 0..1000_u16 {
            if recorder.takes_frame(frame.into()) {
                let mut shot = Shot::default();
                shot.pose.position.x = (frame % 2).into();
                recorder.end_frame(frame.into(), &shot, &[]);
            }
        }
        assert!((2000..2200).contains(&recorder.bytes()), "{}", recorder.bytes());
        let (note, mut page) =
            (format!("long, showing the first {}.0 s", recorder.frame()), vec![]);
        recorder.write("long", &mut page).unwrap();
        assert!(String::from_utf8(page).unwrap().contains(&note));
    }
}
