//! The JSON Schema of scene files. `schema.json` has the parts that no config describes.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value};

use super::animate::channels;
use super::fields::four_digits;
use super::setting::{Config, Setting};
use super::tracks::Holds;
use crate::catalog::each;
use crate::config::Field;
use crate::director::{ClearShot, Settings};
use crate::effect::Impulse;
use crate::math::{Interval, Vec3};
use crate::rig::{AimEye, Distance, Dolly, Drive, Rig};
use crate::vr::Player;

/// The text that `viewrig schema` prints.
pub fn schema() -> serde_json::Result<String> {
    let mut root: Value = serde_json::from_str(include_str!("schema.json"))?;
    let forms = &mut root["definitions"];
    describe::<Settings>(&mut forms["camera"]);
    describe::<ClearShot>(&mut forms["group"]);
    describe::<Impulse>(&mut forms["impulse"]);
    describe::<Player>(&mut forms["headset"]);
    each!(effect, E => {
        forms[E::NAME] = table(Map::new());
        describe::<E>(&mut forms[E::NAME]);
        forms["effects"]["properties"][E::NAME] = reference(E::NAME);
    });

    // The rig says which other keys a camera has.
    let common = forms["camera"]["properties"].as_object().cloned().unwrap_or_default();
    let (mut words, mut cases) = (Vec::new(), Vec::new());
    each!(camera, R => {
        let mut form = table(common.keys().map(|key| (key.clone(), true.into())).collect());
        describe::<R>(&mut form);
        form["properties"]["animate"] = animate(&mut R::default(), forms["animate"].clone());
        forms[R::NAME] = form;
        let mut spellings = Vec::from([R::NAME.to_string(), R::NAME.replace('-', "_")]);
        spellings.dedup();
        words.extend(spellings.clone());
        let is_rig = object([("rig", object([("enum", spellings.into())]))]);
        let is_rig = object([("properties", is_rig), ("required", ["rig"].into())]);
        cases.push(object([("if", is_rig), ("then", reference(R::NAME))]));
    });
    forms["camera"]["properties"]["rig"]["enum"] = words.into();
    forms["camera"]["allOf"] = cases.into();
    for holds in Holds::ALL {
        let list = object([("type", "array".into()), ("items", reference(form_of(holds)))]);
        forms["track"]["properties"][holds.key()] = list;
    }
    serde_json::to_string_pretty(&root)
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

fn table(keys: Map<String, Value>) -> Value {
    object([
        ("type", "object".into()),
        ("properties", keys.into()),
        ("additionalProperties", false.into()),
    ])
}

fn reference(form: &str) -> Value {
    object([("$ref", format!("#/definitions/{form}").into())])
}

/// The first paragraph of a doc comment, on one line.
fn prose(doc: &str) -> String {
    doc.split("\n\n").take(1).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Adds a config's doc and keys to the form of a table.
fn describe<C: Config>(form: &mut Value) {
    form["description"] = prose(C::DOC).into();
    for (order, (field, setting)) in C::default().settings().enumerate() {
        form["properties"][field.name] = key(field, setting);
        form["properties"][field.name]["x-order"] = order.into();
    }
}

fn key(field: &Field, setting: Setting<'_>) -> Value {
    let is_angle = field.range.is_some_and(|range| range.unit.is_angular());
    let number = |value: f32| -> Value {
        let value = if is_angle { f64::from(value).to_degrees() } else { value.into() };
        four_digits(value, libm::round).into()
    };
    let list = |values: &[f32]| Value::Array(values.iter().copied().map(number).collect());
    let point = |point: Vec3| list(&<[f32; 3]>::from(point));
    let ends = |range: Interval| list(&[range.min, range.max]);

    let (mut key, mut doc) = (Value::Null, prose(field.doc));
    // A default that stands for nothing, or for the scene's own, has no form in a file.
    let (form, default) = match setting {
        Setting::Flag(value) => ("flag", (*value).into()),
        Setting::Integer(value) => ("integer", (*value).into()),
        Setting::Count(value) => ("count", (*value).into()),
        Setting::Number(value) => ("number", number(*value)),
        Setting::OptionalNumber(value) => ("number", value.map(number).into()),
        Setting::Pair(value) => ("pair", list(&[value.x, value.y])),
        Setting::Point(value) => ("point", point(*value)),
        Setting::Range(value) => ("range", ends(*value)),
        Setting::OptionalRange(value) => ("range", value.map(ends).into()),
        Setting::Rectangle(it) => ("rectangle", list(&[it.max.x, it.max.y])),
        Setting::Blend(blend) => ("blend", number(blend.time)),
        Setting::Eye(AimEye::Fixed(position)) => ("eye", point(*position)),
        Setting::Eye(AimEye::Trailing { arm, damping }) => {
            ("eye", object([("arm", point(*arm)), ("damping", number(*damping))]))
        }
        Setting::Distance(it) => {
            ("distance", (*it == Distance::FrameAll).then_some("frame_all").into())
        }
        Setting::Dolly(Dolly::Fixed(position)) => ("dolly", point(*position)),
        Setting::Dolly(Dolly::Rail(_)) => ("dolly", Value::Null),
        Setting::Drive(drive) => ("drive", (*drive == Drive::Once).then_some("once").into()),
        Setting::Pose(_) => ("pose", Value::Null),
        Setting::Lens(_) => ("lens", Value::Null),
        Setting::States(_) => ("names", Value::Null),
        Setting::Clip(_) => ("clip", Value::Null),
        Setting::Clips(_) => ("clips", Value::Null),
        Setting::Volume(_) => ("volume", Value::Null),
        Setting::Rooms(_) => ("rooms", Value::Null),
        Setting::Choice(choice) => {
            let words = choice.words();
            words.iter().for_each(|(word, about, _)| doc += &format!(" `{word}`:{about}"));
            key["enum"] = words.iter().map(|it| it.0.as_str()).collect();
            ("word", words.into_iter().find(|it| it.2).map(|it| it.0).into())
        }
    };
    key["allOf"] = [reference(form)].into();
    if let Some(range) = field.range {
        let [min, max] = range.ends_in_file();
        let limits = object([("minimum", min.into()), ("maximum", max.into())]);
        (key["minimum"], key["maximum"], key["items"]) = (min.into(), max.into(), limits);
        doc += &format!(" Range: {}.", range.in_file());
    }
    if !default.is_null() {
        key["default"] = default;
    }
    key["description"] = doc.into();
    key
}

fn form_of(holds: Holds) -> &'static str {
    match holds {
        Holds::Numbers | Holds::Angles => "number",
        Holds::Pairs => "pair",
        Holds::Points => "point",
        Holds::Rotations => "rotation",
        Holds::Ranges => "range",
        Holds::Rectangles => "rectangle",
    }
}

/// The form of `animate` with the keys of a rig.
fn animate(config: &mut impl Config, mut form: Value) -> Value {
    for channels in channels(config).chunk_by(|a, b| a.key == b.key) {
        let (mut ways, mut parts, mut about) = (Vec::new(), Map::new(), Vec::new());
        for channel in channels {
            let (part, list) = (channel.part, channel.holds.key());
            let track = [reference("name"), reference("track"), reference(form_of(channel.holds))];
            if part.is_empty() {
                ways.extend(track);
                about.push(format!("A track of `{list}`."));
            } else {
                parts.insert(part.into(), object([("anyOf", track.into())]));
                about.push(format!("Its `{part}` takes a track of `{list}`."));
            }
        }
        ways.extend((!parts.is_empty()).then(|| table(parts)));
        let key = object([("anyOf", ways.into()), ("description", about.join(" ").into())]);
        channels.iter().take(1).for_each(|first| form["properties"][first.key] = key.clone());
    }
    form
}
