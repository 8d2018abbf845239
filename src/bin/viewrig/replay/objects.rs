//! The scenery and the actors.

use serde_json::{Value, json};
use viewrig::scene::preview::{Form, Prop};
use viewrig::{Pose, Vec3};

use super::METRE;
use super::series::Series;

pub(super) const FEET: [f64; 3] = [METRE; 3];
/// A rotation, and a speed.
pub(super) const STANCE: [f64; 5] = [1e4, 1e4, 1e4, 1e4, 10.0];

/// In metres. A cylinder's axis is its own Y.
#[derive(Clone, Copy)]
pub enum Solid {
    Box { size: Vec3 },
    Sphere { radius: f32 },
    Cylinder { radius: f32, height: f32 },
}

/// A character. Its name identifies it, and its first frame sets its height and colour.
pub struct Actor<'a> {
    pub name: &'a str,
    /// Where it stands, and how it is turned.
    pub pose: Pose,
    /// Over its own ground, in metres a second.
    pub speed: f32,
    /// Without one, it is a figure.
    pub body: Option<Solid>,
    /// In metres.
    pub height: f32,
    pub is_hero: bool,
    /// Red, green and blue. Without it, the page picks one.
    pub color: Option<[u8; 3]>,
}

impl Solid {
    pub fn of(form: Form) -> Option<Self> {
        match form {
            Form::Box { size } => Some(Self::Box { size }),
            Form::Sphere { radius } => Some(Self::Sphere { radius }),
            Form::Cylinder { radius, height } => Some(Self::Cylinder { radius, height }),
            _ => None,
        }
    }

    /// Its name on the page, and half of its size.
    fn parts(self) -> (&'static str, [f32; 3]) {
        match self {
            Solid::Box { size } => ("box", (size * 0.5).into()),
            Solid::Sphere { radius } => ("sphere", [radius; 3]),
            Solid::Cylinder { radius, height } => ("cylinder", [radius, height * 0.5, radius]),
        }
    }
}

/// There is nothing for a form that the page cannot draw.
pub(super) fn prop_to_json(prop: &Prop) -> Option<Value> {
    let (solid, half) = Solid::of(prop.form)?.parts();
    let (position, rotation) = prop.pose.into();
    Some(json!({
        "name": prop.name,
        "solid": solid,
        "half": half,
        "position": position,
        "rotation": rotation,
        "color": prop.color,
    }))
}

/// An actor's appearance, and where its feet are on each frame.
pub(super) struct ActorSeries {
    height: f32,
    is_hero: bool,
    color: Option<[u8; 3]>,
    body: Option<Solid>,
    pub series: Series<3>,
    /// A walker has none, and faces the way that it moves.
    stances: Option<Box<Series<5>>>,
}

impl ActorSeries {
    pub fn of(actor: &Actor<'_>) -> Self {
        let Actor { height, is_hero, color, body, .. } = *actor;
        Self { is_hero, color, body, ..Self::walker(height) }
    }

    pub fn put(&mut self, frame: u64, actor: &Actor<'_>) {
        let (feet, [x, y, z, w]) = actor.pose.into();
        self.series.put(frame, feet.map(f64::from));
        let stances = self.stances.get_or_insert_with(|| Box::new(Series::new(&STANCE)));
        stances.put(frame, [x, y, z, w, actor.speed].map(f64::from));
    }

    pub fn walker(height: f32) -> Self {
        Self {
            height,
            is_hero: false,
            color: None,
            body: None,
            series: Series::new(&FEET),
            stances: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.series.bytes() + self.stances.as_ref().map_or(0, |stances| stances.bytes())
    }

    pub fn to_json(&self, name: &str) -> Value {
        json!({
            "name": name,
            "height": self.height,
            "hero": self.is_hero,
            "color": self.color,
            "body": self.body.map(Solid::parts).map(|(solid, half)| json!({ "solid": solid, "half": half })),
            "series": self.series.to_json(),
            "stances": self.stances.as_ref().map(|stances| stances.to_json()),
        })
    }
}
