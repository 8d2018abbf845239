//! What a recorder has collected, as the data that `page/replay.js` reads.

use std::io::{self, BufWriter, Write};

use serde_json::{Value, json};
use viewrig::debug::Kind;

use super::series::Series;
use super::{COUNT, Recorder, SCORE, SHOT, TIME, WEIGHT};
use super::{boxes, objects, overlay, page, screen, shapes};
use crate::console::report;

impl Recorder {
    /// Writes the page, with `subtitle` beside its title. Both it and the command tell what it omits.
    pub fn write(mut self, subtitle: &str, out: impl Write) -> io::Result<()> {
        self.overlay.shapes.finish();
        let (kept, all) = self.boxes.kept();
        self.omissions
            .extend((kept < all).then(|| format!("the boxes of {kept} of {all} cameras")));
        let cut = self.overlay.shapes.cut();
        self.omissions
            .extend(cut.map(|frame| format!("the debug shapes of the first {frame} frames")));
        self.omissions.extend(self.warnings.omission());
        let (mut note, omissions) = (subtitle.to_string(), self.omissions.join(", "));
        if !omissions.is_empty() {
            report(format_args!("note: to stay small, the page shows {omissions}"));
            note = format!("{subtitle}, showing {omissions}");
        }
        let mut out = BufWriter::new(out);
        page::write(&self.to_json(&note), self.edition.is_some(), &mut out)?;
        out.flush()
    }

    fn to_json(&self, note: &str) -> Value {
        let kind = |kind: &Kind| json!({ "name": kind.name(), "color": kind.color() });
        let mut actors: Vec<Value> =
            self.actors.iter().map(|(name, figure)| figure.to_json(name)).collect();
        let mut cameras = Vec::new();
        if self.camera.end() > 0 {
            let eyes: Vec<Value> = self.eyes.iter().map(Series::to_json).collect();
            cameras.push(json!({ "series": self.camera.to_json(), "eyes": eyes, "name": "" }));
        }
        for (name, (figure, covered)) in &self.walkers {
            let mut actor = figure.to_json(name);
            actor["covered"] = covered.to_json();
            actors.push(actor);
        }
        for (name, (camera, walks)) in &self.crowd_cameras {
            let (series, boxes) = (camera.to_json(), self.boxes.to_json(name));
            cameras.push(json!({ "series": series, "eyes": [], "name": name, "walks": walks, "boxes": boxes }));
        }
        let weight =
            |(name, series): (_, &Series<1>)| json!({ "name": name, "series": series.to_json() });
        let score =
            |(name, series): (_, &Series<4>)| json!({ "name": name, "series": series.to_json() });
        json!({
            "title": self.title,
            "note": note,
            "edition": self.edition,
            "start": self.start,
            "scales": {
                "time": TIME,
                "shot": SHOT,
                "actor": objects::FEET,
                "stance": objects::STANCE,
                "weight": WEIGHT,
                "count": COUNT,
                "box": boxes::BOX,
                "score": SCORE,
                "shape": shapes::SHAPE,
                "span": shapes::SPAN,
                "pane": screen::PANE,
                "divider": screen::DIVIDER,
            },
            "times": self.times.to_json(),
            "kinds": Kind::ALL.iter().map(kind).collect::<Value>(),
            "scenery": self.scenery,
            "cameras": cameras,
            "actors": actors,
            "crowd": self.camera.end() == 0,
            "coverage": self.coverage,
            "weights": self.weights.iter().map(weight).collect::<Value>(),
            "scores": self.scores.iter().map(score).collect::<Value>(),
            "screen": self.screen.to_json(),
            "shapes": self.overlay.shapes.to_json(),
            "shapesEnd": self.overlay.shapes.cut(),
            "texts": self.overlay.texts(),
            "statuses": self.statuses.iter().copied().map(overlay::labels).collect::<Value>(),
            "warnings": self.warnings.to_json(),
            "faults": self.faults,
        })
    }
}
