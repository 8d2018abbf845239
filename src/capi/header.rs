//! Writes the generated parts of `include/viewrig.h`, and tests that they are up to date.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::any::type_name;
use std::{env, fs};

use super::config::Config;
use super::drift::{Abi, c_type, snake_case};
use crate::catalog::each;
use crate::director::{ClearShot, Settings};
use crate::effect::Impulse;
use crate::rig::Rig;
use crate::rig::input::Input;
use crate::vr::Player;

/// A field or a constant: its line of C, and what to say of it.
type Line = (String, String);

/// The first paragraph of a doc comment, in C's terms.
fn prose(doc: &str) -> String {
    let words = doc.split("\n\n").take(1).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ").replace("[`", "`").replace("`]", "`")
}

fn comment(indent: &str, text: &str) -> String {
    let (mut lines, mut line) = (String::new(), format!("{indent}/*"));
    for word in text.split(' ').chain(["*/"]) {
        if line.chars().count() + word.chars().count() >= 97 && word != "*/" {
            lines += &(core::mem::replace(&mut line, format!("{indent} *")) + "\n");
        }
        line += &format!(" {word}");
    }
    lines + &line + "\n"
}

/// The comments go beside their lines if all fit there, and above them if not.
fn annotated(indent: &str, lines: &[Line]) -> String {
    let width = lines.iter().map(|(code, _)| code.len()).max().unwrap_or(0);
    let fits = lines.iter().all(|(_, doc)| indent.len() + width + doc.chars().count() <= 93);
    let line = |(code, doc): &Line| match (doc.is_empty(), fits) {
        (true, _) => format!("{indent}{code}\n"),
        (false, true) => format!("{indent}{code:width$} /* {doc} */\n"),
        (false, false) => format!("{}{indent}{code}\n", comment(indent, doc)),
    };
    lines.iter().map(line).collect()
}

/// A struct of fields, each a name, a C type, a number of words and a doc.
fn structure(abi: &mut Abi, name: &str, fields: &[(&str, String, usize, String)]) -> String {
    let (mut lines, mut offset) = (Vec::new(), 0);
    for (field, kind, words, doc) in fields {
        let (item, count) = kind.split_at(kind.find('[').unwrap_or(kind.len()));
        lines.push((format!("{item} {field}{count};"), doc.clone()));
        abi.field(name, field, offset, kind);
        offset += 4 * words;
    }
    abi.whole(name, offset, 4);
    format!("typedef struct {name} {{\n{}}} {name};\n", annotated("    ", &lines))
}

/// A config's struct, after the constants of any of its enums that are still to be declared.
fn config<C: Config>(abi: &mut Abi) -> String {
    let (name, mut text) = (c_type(type_name::<C>()), String::new());
    let mut fields = Vec::from([("header", "viewrig_header".to_string(), 2, String::new())]);
    for (field, value) in C::default().fields() {
        let (raw, (prefix, variants)) = value.declaration();
        let mut constants = Vec::new();
        for (index, (variant, doc)) in (0..).zip(&variants) {
            let constant = format!("{prefix}{}", snake_case(variant).to_uppercase());
            if abi.constant(&constant, index) {
                constants.push((format!("#define VIEWRIG_{constant} {index}u"), prose(doc)));
            }
        }
        text += &(annotated("", &constants) + if constants.is_empty() { "" } else { "\n" });
        let note = match field.range {
            Some(range) => format!(" {}.", range.text.replacen('f', "F", 1).replace('π', "pi")),
            None if variants.is_empty() => String::new(),
            None => format!(" VIEWRIG_{prefix}_..."),
        };
        fields.push((field.name, c_type(raw), value.words(), prose(field.doc) + &note));
    }
    text + &structure(abi, &name, &fields)
        + &format!("VIEWRIG_DEFAULT({name}, {})\n", name.to_uppercase())
}

/// The C type of a rig's input, and its struct if it has one of its own.
fn input<I: Input>(abi: &mut Abi, rig: &str) -> (String, String) {
    let list = |items: &'static str, count: &'static str, item: &str, words: usize, doc: &str| {
        let kind = format!("viewrig_{item}[VIEWRIG_MAX_{}]", items.to_uppercase());
        [(items, kind, words - 1, prose(doc)), (count, "uint32_t".into(), 1, String::new())]
    };
    let mut fields = Vec::new();
    if type_name::<I>().contains("Spheres") {
        fields.extend(list("spheres", "count", "sphere", I::WORDS, ""));
    }
    for field in I::FIELDS {
        let plain =
            !field.doc.contains("metres") && (field.words == 1 || field.kind.contains("Vec2"));
        assert!(plain || field.converts, "say how `{}` of {rig} converts, with `as`", field.name);
        let kind = match field.kind.replace(' ', "").as_str() {
            "L" => "float".to_string(),
            "[L;9]" => "float[9]".to_string(),
            "L::Mask" | "L::Bits" => "uint32_t".to_string(),
            "Creatures<N,L>" => {
                fields.extend(list(
                    "creatures",
                    "creature_count",
                    "creature",
                    field.words,
                    field.doc,
                ));
                continue;
            }
            "Slacks<N,L>" => {
                fields.extend(list("slacks", "slack_count", "slack", field.words, field.doc));
                continue;
            }
            kind => c_type(kind),
        };
        fields.push((field.name, kind, field.words, prose(field.doc)));
    }
    if fields.is_empty() {
        return (c_type(type_name::<I>()), String::new());
    }
    let name = format!("{rig}_input");
    (name.clone(), format!("\n{}", structure(abi, &name, &fields)))
}

/// Each generated part by its name. What they declare is added to `abi`.
pub fn parts(abi: &mut Abi) -> [(&'static str, String); 6] {
    let (mut kinds, mut rigs) = (Vec::new(), Vec::new());
    each!(all, R => {
        let (name, title) = (format!("viewrig_{}", R::NAME.replace('-', "_")), R::NAME);
        let (takes, declaration) = input::<<R as Rig>::Input<f32>>(abi, &name);
        abi.constant(title, KIND);
        kinds.push((format!("#define {} {KIND}u", name.to_uppercase()), takes));
        let doc = prose(<R as crate::config::Fields<dyn super::config::AnyField>>::DOC);
        let heading = |doc: &str| comment("", &format!("---- {}. {doc}", name.to_uppercase()));
        rigs.push(match name.strip_prefix("viewrig_riding_") {
            Some(rig) => {
                let config = format!("Its config is a viewrig_{rig} with this kind in its header.");
                heading(&format!("For planets and moving ground. {config}")) + &declaration
            }
            None => format!("{}\n{}{declaration}", heading(&doc), config::<R>(abi)),
        });
    });
    [
        ("kinds", annotated("", &kinds)),
        ("rigs and effects", rigs.join("\n")),
        ("impulse", config::<Impulse>(abi)),
        ("settings", config::<Settings>(abi)),
        ("clear shot", config::<ClearShot>(abi)),
        ("player", config::<Player>(abi)),
    ]
}

/// The whole of `include/viewrig_axes.h`.
fn twins() -> String {
    let (mut declarations, mut macros) = (String::new(), String::new());
    for (name, (result, arguments)) in Abi::of_library().twins {
        declarations += &format!("VIEWRIG_API {result} {name}_in(\n");
        let mut line = String::from("    viewrig_axes const *axes");
        for argument in arguments {
            if line.len() + argument.len() > 96 {
                declarations += &(core::mem::replace(&mut line, format!("    {argument}")) + ",\n");
            } else {
                line += &format!(", {argument}");
            }
        }
        declarations += &(line + ");\n");
        macros += &format!("#define {name}(...) VIEWRIG_IN({name}_in, __VA_ARGS__)\n");
    }
    format!(
        r#"/* The twins of viewrig.h's functions, which take a game's axes first. Its section 9 says how they
 * work. .ci/generate writes this file. */

#ifndef VIEWRIG_AXES_H
#define VIEWRIG_AXES_H

#include "viewrig.h"

#ifdef __cplusplus
extern "C" {{
#endif

{declarations}
#ifdef VIEWRIG_GAME_AXES
static const viewrig_axes viewrig_game_axes = VIEWRIG_GAME_AXES;

static inline void viewrig_fill_defaults(viewrig_header *header) {{
    viewrig_set_defaults_in(&viewrig_game_axes, header, NULL);
}}

#define VIEWRIG_IN(twin, ...) twin(&viewrig_game_axes, __VA_ARGS__)
{macros}#endif

#ifdef __cplusplus
}}
#endif

#endif
"#
    )
}

#[test]
fn the_twins_are_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/viewrig_axes.h");
    if env::var_os("VIEWRIG_RENEW").is_some() {
        return fs::write(path, twins()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == twins(), "{path} is stale: run .ci/generate");
}

#[test]
fn the_generated_parts_are_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/viewrig.h");
    let committed = fs::read_to_string(path).unwrap();
    let mut header = committed.clone();
    for (name, text) in parts(&mut Abi::default()) {
        let opening = format!("/* Generated: {name}. */\n");
        let start = header.find(&opening).expect(&opening) + opening.len();
        let end = start + header[start..].find("/* End of the generated part. */").unwrap();
        header.replace_range(start..end, &text);
    }
    if env::var_os("VIEWRIG_RENEW").is_some() {
        return fs::write(path, header).unwrap();
    }
    assert!(header == committed, "include/viewrig.h is stale: run .ci/generate");
}
