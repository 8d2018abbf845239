//! The debug shapes, as a recorder takes them.

use std::collections::HashMap;
use std::fmt::{Arguments, Write};

use serde_json::{Value, json};
use viewrig::debug::{Kind, Sink};
use viewrig::{Rect, Sphere, Status, Vec3};

use super::shapes::{Form, Shape, Shapes};
use super::{Recorder, page};

/// The most of a page that shapes and their texts take.
const MAX_BYTES: usize = 16_000_000;

pub struct Overlay {
    /// The place of the pane that shapes are now drawn in.
    pub pane: usize,
    pub shapes: Shapes,
    /// Each label's number.
    texts: HashMap<String, usize>,
    /// The label in hand.
    text: String,
}

impl Overlay {
    pub fn new() -> Self {
        Self { pane: 0, shapes: Shapes::new(MAX_BYTES), texts: HashMap::new(), text: String::new() }
    }

    pub fn end_frame(&mut self) {
        self.pane = 0;
        self.shapes.end_frame();
    }

    pub fn texts(&self) -> Value {
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|(_, number)| **number);
        texts.into_iter().map(|(text, _)| text.as_str()).collect()
    }

    #[inline]
    fn add(&mut self, kind: Kind, form: Form, [a, b, c, d, e, f]: [f32; 6]) {
        let bits = [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits(), e.to_bits(), f.to_bits()];
        self.shapes.add(Shape { class: (self.pane as u8, kind as u8, form), bits });
    }

    /// There is none for a new text that does not fit.
    fn number_of(&mut self, text: Arguments<'_>) -> Option<usize> {
        self.text.clear();
        self.text.write_fmt(text).ok()?;
        self.texts.get(&self.text).copied().or_else(|| {
            let (bytes, next) = (page::embedded(&json!(self.text)).len() + 1, self.texts.len());
            self.shapes.spend(bytes).then(|| *self.texts.entry(self.text.clone()).or_insert(next))
        })
    }
}

impl Sink for Recorder {
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
        self.overlay.add(kind, Form::Line, [from.x, from.y, from.z, to.x, to.y, to.z]);
    }

    fn sphere(&mut self, kind: Kind, Sphere { center, radius }: Sphere) {
        self.overlay.add(kind, Form::Sphere, [center.x, center.y, center.z, radius, 0.0, 0.0]);
    }

    fn rect(&mut self, kind: Kind, Rect { min, max }: Rect) {
        self.overlay.add(kind, Form::Rect, [min.x, min.y, max.x, max.y, 0.0, 0.0]);
    }

    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>) {
        // The page lists the weights from their own series, each in its camera's colour.
        if kind == Kind::Weight {
            return;
        }
        let Some(text) = self.overlay.number_of(text) else { return };
        let Vec3 { x, y, z } = position.unwrap_or_default();
        let form = if position.is_some() { Form::Label } else { Form::Note };
        self.overlay.add(kind, form, [x, y, z, text as f32, 0.0, 0.0]);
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
