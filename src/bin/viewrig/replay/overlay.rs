//! The debug shapes.
//!
//! Shapes have no ids, so they are matched between frames by their kind, their form and the order
//! in which they are drawn. Each is then a series, which costs nothing while it stays the same.

use std::collections::BTreeMap;
use std::fmt::Arguments;

use serde_json::{Value, json};
use viewrig::debug::{Kind, Sink};
use viewrig::{Rect, Sphere, Status, Vec3};

use super::Recorder;
use super::series::Series;

pub const SHAPE: [f64; 6] = [1e3; 6];

#[derive(Default)]
pub struct Overlay {
    frame: u64,
    /// The place of the pane that shapes are now drawn in.
    pub pane: usize,
    /// By pane, kind and form.
    groups: BTreeMap<(usize, usize, &'static str), Group>,
    /// Each label's number.
    texts: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Group {
    members: Vec<Series<6>>,
    drawn: usize,
}

impl Overlay {
    pub fn end_frame(&mut self) {
        (self.frame, self.pane) = (self.frame + 1, 0);
        self.groups.values_mut().for_each(|group| group.drawn = 0);
    }

    pub fn shapes(&self) -> Value {
        let group = |(&(pane, kind, form), group): (&(usize, usize, &str), &Group)| {
            let members: Value = group.members.iter().map(Series::to_json).collect();
            json!({ "pane": pane, "kind": kind, "form": form, "members": members })
        };
        self.groups.iter().map(group).collect()
    }

    pub fn texts(&self) -> Value {
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|(_, number)| **number);
        texts.into_iter().map(|(text, _)| text.as_str()).collect()
    }

    fn add(&mut self, kind: Kind, form: &'static str, numbers: [f32; 6]) {
        let group = self.groups.entry((self.pane, kind as usize, form)).or_default();
        if group.drawn == group.members.len() {
            group.members.push(Series::new(&SHAPE));
        }
        group.members[group.drawn].put(self.frame, numbers.map(f64::from));
        group.drawn += 1;
    }
}

impl Sink for Recorder {
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
        self.overlay.add(kind, "line", [from.x, from.y, from.z, to.x, to.y, to.z]);
    }

    fn sphere(&mut self, kind: Kind, Sphere { center, radius }: Sphere) {
        self.overlay.add(kind, "sphere", [center.x, center.y, center.z, radius, 0.0, 0.0]);
    }

    fn rect(&mut self, kind: Kind, Rect { min, max }: Rect) {
        self.overlay.add(kind, "rect", [min.x, min.y, max.x, max.y, 0.0, 0.0]);
    }

    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>) {
        let next = self.overlay.texts.len();
        let text = *self.overlay.texts.entry(text.to_string()).or_insert(next) as f32;
        let Vec3 { x, y, z } = position.unwrap_or_default();
        let form = if position.is_some() { "label" } else { "note" };
        self.overlay.add(kind, form, [x, y, z, text, 0.0, 0.0]);
    }
}

/// The labels that a status draws.
pub fn labels(status: Status) -> Value {
    struct Labels(Vec<Value>);

    impl Sink for Labels {
        fn line(&mut self, _: Kind, _: Vec3, _: Vec3) {}
        fn sphere(&mut self, _: Kind, _: Sphere) {}
        fn rect(&mut self, _: Kind, _: Rect) {}
        fn label(&mut self, kind: Kind, _: Option<Vec3>, text: Arguments<'_>) {
            self.0.push(json!({ "kind": kind as usize, "text": text.to_string() }));
        }
    }

    let mut labels = Labels(Vec::new());
    status.draw(&mut labels);
    labels.0.into()
}
