//! Whether a file asks for more than this reader knows.

use alloc::collections::BTreeSet;

use serde_json::Value;

use super::POINTER;
use super::error::{Result, fail};

/// How the names of extensions start that are read, or that leave cameras and their keys alone.
/// A compressed buffer view is refused only if keys are in it.
const UNDERSTOOD: [&str; 16] = [
    POINTER,
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_techniques_webgl",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_mesh_quantization",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_node_selectability",
    "KHR_node_hoverability",
    "KHR_xmp",
];

/// The lists that say only how things look.
const LOOKS: [&str; 5] = ["meshes", "materials", "textures", "images", "samplers"];

pub fn check(root: &Value) -> Result<()> {
    match root.pointer("/asset/version").and_then(Value::as_str) {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => fail!("this is glTF {version}; export it as glTF 2.0"),
        None => fail!("not glTF: there is no `asset.version`"),
    }
    if let Some(least) = root.pointer("/asset/minVersion") {
        let numbers = least.as_str().and_then(|text| text.split_once('.'));
        match numbers.map(|(major, minor)| (major.parse::<u32>(), minor.parse::<u32>())) {
            Some((Ok(major), Ok(minor))) if (major, minor) <= (2, 0) => {}
            Some((Ok(major), Ok(minor))) => {
                fail!("its `asset.minVersion` asks for glTF {major}.{minor}; export it as glTF 2.0")
            }
            _ => fail!("`asset.minVersion` must be a version in quotes, such as \"2.0\""),
        }
    }
    root.get("extensionsRequired").map_or(Ok(()), |required| check_extensions(root, required))
}

/// An unknown extension is harmless if the file uses it, but only for how things look.
fn check_extensions(root: &Value, required: &Value) -> Result<()> {
    let names = required.as_array().filter(|names| names.iter().all(Value::is_string));
    let Some(names) = names else { fail!("`extensionsRequired` must be a list of names") };
    let is_unknown = |name: &&str| !UNDERSTOOD.iter().any(|start| name.starts_with(start));
    let mut unknown = names.iter().filter_map(Value::as_str).filter(is_unknown).peekable();
    if unknown.peek().is_none() {
        return Ok(());
    }
    let (mut in_looks, mut elsewhere) = (BTreeSet::new(), BTreeSet::new());
    for (key, value) in root.as_object().into_iter().flatten() {
        let used = if LOOKS.contains(&key.as_str()) { &mut in_looks } else { &mut elsewhere };
        collect(key, value, used);
    }
    match unknown.find(|name| elsewhere.contains(name) || !in_looks.contains(name)) {
        Some(name) => fail!(
            "`extensionsRequired` has {name:?}, which is not known and could affect a camera; export without it"
        ),
        None => Ok(()),
    }
}

/// Adds the extensions that are used in the value of `key`. The JSON parser has bounded the depth.
fn collect<'a>(key: &str, value: &'a Value, used: &mut BTreeSet<&'a str>) {
    match value {
        _ if key == "extras" => {}
        Value::Array(items) => items.iter().for_each(|item| collect("", item, used)),
        Value::Object(fields) => {
            used.extend(fields.keys().filter(|_| key == "extensions").map(|name| name.as_str()));
            fields.iter().for_each(|(key, value)| collect(key, value, used));
        }
        _ => {}
    }
}
