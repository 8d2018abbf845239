//! The schema against the reader, and the page of keys that is made from it.

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::{Value, json};
use viewrig::scene::Scene;

use super::{VERSION_1, scene};

fn schema() -> Value {
    serde_json::from_str(&viewrig::scene::schema().unwrap()).unwrap()
}

fn rigs(schema: &Value) -> Vec<&str> {
    let cases = schema["definitions"]["camera"]["allOf"].as_array().unwrap();
    cases.iter().map(|case| case["if"]["properties"]["rig"]["enum"][0].as_str().unwrap()).collect()
}

/// The keys of a config, in its own order.
fn fields(form: &Value) -> Vec<(&String, &Value)> {
    let keys = form["properties"].as_object().unwrap().iter();
    let mut fields: Vec<_> = keys.filter(|(_, key)| key["x-order"].is_u64()).collect();
    fields.sort_by_key(|(_, key)| key["x-order"].as_u64());
    fields
}

fn form_name(key: &Value) -> &str {
    key["allOf"][0]["$ref"].as_str().unwrap().rsplit('/').next().unwrap()
}

fn as_toml(value: &Value) -> String {
    toml::Value::try_from(value).unwrap().to_string()
}

/// The forms that `form` stands for, for a value like `value`.
fn resolved<'a>(schema: &'a Value, form: &'a Value, value: &Value) -> Vec<&'a Value> {
    if let Some(path) = form["$ref"].as_str() {
        return resolved(schema, schema.pointer(&path[1..]).unwrap(), value);
    }
    if let Some(words) = form["if"]["properties"]["rig"]["enum"].as_array() {
        let applies = words.contains(&value["rig"]);
        return if applies { resolved(schema, &form["then"], value) } else { Vec::new() };
    }
    let parts = ["allOf", "anyOf"].into_iter().filter_map(|key| form[key].as_array()).flatten();
    parts.flat_map(|part| resolved(schema, part, value)).chain([form]).collect()
}

/// Gives each table under `path` a stray key, and compares the reader's choices with the schema's.
fn compare(schema: &Value, forms: Vec<&Value>, file: &Value, path: &str) -> usize {
    let value = file.pointer(path).unwrap();
    let forms: Vec<_> = forms.into_iter().flat_map(|form| resolved(schema, form, value)).collect();
    let below = |step: &str, pick: &dyn Fn(&Value) -> [&Value; 2]| {
        let forms = forms.iter().flat_map(|form| pick(form)).filter(|it| it.is_object());
        compare(schema, forms.collect(), file, &format!("{path}/{step}"))
    };
    if let Some(items) = value.as_array() {
        return (0..items.len())
            .map(|at| below(&at.to_string(), &|form| [&form["items"]; 2]))
            .sum();
    }
    let Some(table) = value.as_object() else { return 0 };
    let closed = forms.iter().filter(|form| form["additionalProperties"] == false);
    let known: Vec<BTreeSet<&str>> = closed
        .map(|form| form["properties"].as_object().unwrap().keys().map(String::as_str).collect())
        .collect();
    if !forms.iter().any(|form| form["additionalProperties"].is_object()) {
        let mut stray = file.clone();
        stray.pointer_mut(path).unwrap()["zzzzzz"] = json!(1);
        let error = Scene::parse(toml::to_string(&stray).unwrap()).unwrap_err();
        let choices = error.message().split_once("choices are").expect(path).1;
        let choices = choices.split('`').skip(1).step_by(2).collect();
        assert!(known.contains(&choices), "{path}: {choices:?} is none of {known:?}");
    }
    let each = |key: &String| {
        below(key, &|form| [&form["properties"][key], &form["additionalProperties"]])
    };
    1 + table.keys().map(each).sum::<usize>()
}

#[test]
fn every_table_has_the_same_keys_as_in_the_reader() {
    let (schema, mut file) = (schema(), toml::from_str::<Value>(VERSION_1).unwrap());
    for rig in rigs(&schema) {
        file["cameras"][format!("bare {rig}")] = json!({ "rig": rig, "animate": {} });
    }
    file["groups"] = json!({ "bare": { "cameras": ["bare aim"] } });
    file["split_screen"] = json!({});
    let tables = compare(&schema, vec![&schema], &file, "");
    assert!(tables > 90, "{tables}");
}

#[test]
fn each_default_is_read_and_each_range_is_the_readers() {
    let schema = schema();
    let mut ranges = 0;
    for rig in rigs(&schema) {
        for (name, key) in fields(&schema["definitions"][rig]) {
            let with = |value: String| format!("[cameras.a]\nrig = '{rig}'\n{name} = {value}");
            key.get("default").map(|default| scene(&with(as_toml(default))));
            let (Some(min), "number") = (key["minimum"].as_f64(), form_name(key)) else { continue };
            let max = key["maximum"].as_f64().unwrap();
            for (end, outward) in [(min, -1.0), (max, 1.0)] {
                scene(&with(format!("{end:e}")));
                let beyond = end + outward * (end.abs() * 2e-3).max(1e-3);
                assert!(super::refusal(&with(format!("{beyond:e}"))).key().ends_with(name));
            }
            ranges += 1;
        }
    }
    assert!(ranges > 40, "{ranges}");
}

#[test]
fn every_number_point_range_and_rectangle_of_a_rig_can_be_animated() {
    let schema = schema();
    for rig in rigs(&schema) {
        let form = &schema["definitions"][rig];
        for (name, key) in fields(form) {
            let name = if name == "speed" { "clip_speed" } else { name };
            let is_still =
                ["flag", "word", "drive", "clip", "clips", "rooms"].contains(&form_name(key));
            let is_keyed = form["properties"]["animate"]["properties"][name].is_object();
            assert!(is_still || is_keyed, "{rig}.{name}");
        }
    }
}

#[test]
fn every_field_that_is_an_angle_is_in_degrees() {
    let (schema, mut angles) = (schema(), 0);
    for (name, key) in schema["definitions"]
        .as_object()
        .unwrap()
        .values()
        .filter(|it| it["properties"].is_object())
        .flat_map(fields)
    {
        let words = [
            "yaw",
            "pitch",
            "rotation",
            "turn_speed",
            "turn_acceleration",
            "stick_speed",
            "mouse_",
            "_angle",
            "_view",
            "slide",
        ];
        let is_named = words.iter().any(|word| name.contains(word)) || name == "widen";
        let is_angle = is_named && key["minimum"].is_number();
        assert_eq!(key["description"].as_str().unwrap().contains("° to "), is_angle, "{name}");
        angles += usize::from(is_angle);
    }
    assert!(angles >= 23, "{angles}");
}

const INTRODUCTION: &str = "# Keys

<!-- Generated from the configs by .ci/generate. -->

The keys of each rig and effect in a [scene file](scenes.md), which has the forms. They are also the
fields of its config in Rust and C, where angles are in radians.
";

#[test]
fn the_page_of_keys_is_up_to_date() {
    let schema = schema();
    let forms = &schema["definitions"];
    let mut tables: Vec<_> =
        rigs(&schema).iter().map(|&rig| (rig, format!("rig = \"{rig}\""))).collect();
    tables.push(("camera", "[cameras.NAME]".into()));
    tables.push(("group", "[groups.NAME]".into()));
    let effects = forms["effects"]["properties"].as_object().unwrap().keys();
    tables.extend(effects.map(|name| (name.as_str(), format!("[effects.{name}]"))));
    tables.extend([("impulse", "[impulses.NAME]".into()), ("headset", "[headset]".into())]);

    let mut page = INTRODUCTION.to_string();
    for (name, place) in tables {
        let (form, title) = (&forms[name], name[..1].to_uppercase() + &name[1..]);
        page += &format!("\n## {title}\n\n`{place}`: {}\n", form["description"].as_str().unwrap());
        for (name, key) in fields(form) {
            if key["x-order"] == 0 {
                page += "\n| Key | Form | Default | Range | Meaning |\n| --- | --- | --- | --- | --- |\n";
            }
            let default =
                key.get("default").map(|it| format!("`{}`", as_toml(it))).unwrap_or_default();
            let doc = key["description"].as_str().unwrap();
            let (doc, range) = doc.split_once(" Range: from ").unwrap_or((doc, "."));
            let (form, range) = (form_name(key), &range[..range.len() - 1]);
            page += &format!("| `{name}` | {form} | {default} | {range} | {doc} |\n");
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if env::var_os("VIEWRIG_RENEW").is_some() {
        return fs::write(path, page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "docs/keys.md is stale: run .ci/generate");
}
