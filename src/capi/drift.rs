//! Checks `include/viewrig.h` against the declarations here, with the system's C compiler.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::any::type_name;
use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

use super::*;
use crate::debug::Kind;
use crate::lane::Record;
use crate::status::Status;

const HEADER: &str = include_str!("../../include/viewrig.h");

#[rustfmt::skip]
const DESCRIPTIONS: &[fn(&mut Abi)] = &[
    array::STRUCTS, fault::CODES, fault::STRUCTS, handle::STRUCTS, sized::KINDS, sized::STRUCTS,
    mirror::CONSTANTS, mirror::LAYOUTS, mirror::STRUCTS,
    assets::CALLS, assets::CHOICES, assets::CONSTANTS, assets::STRUCTS,
    axes::CALLS, axes::CHOICES, axes::CONSTANTS, axes::STRUCTS,
    batch::CALLS, placed::CONSTANTS, batch::state::CALLS, io::STRUCTS,
    camera::CALLS, camera::STRUCTS, camera::state::CALLS, inputs::CONSTANTS, inputs::STRUCTS,
    modes::CONSTANTS, modes::STRUCTS,
    draw::CALLS, draw::QUERIES, draw::STRUCTS,
    general::CALLS, general::CONSTANTS, general::QUERIES,
    sight::CALLS, sight::CONSTANTS, sight::LAYOUTS, sight::QUERIES, sight::STRUCTS,
    solvers::CALLS, solvers::CONSTANTS, solvers::STRUCTS,
    rooms::CALLS, rooms::CONSTANTS, rooms::STRUCTS,
    split::CALLS, split::CONSTANTS, split::STRUCTS,
    views::CALLS, views::CHOICES, views::QUERIES, views::STRUCTS,
    allocator::CALLS, allocator::STRUCTS,
    views::LENSES, between::CALLS, chain::CALLS, chain::state::CALLS, physics::STRUCTS,
    selector::CALLS, selector::STRUCTS, worlds::CALLS, worlds::STRUCTS,
    zones::CALLS, zones::CONSTANTS, zones::STRUCTS,
    director::CALLS, director::CONSTANTS, director::STRUCTS, director::state::CALLS,
    level::CALLS, level::CONSTANTS, level::STRUCTS, scene::CALLS, archive::STRUCTS,
    post::CALLS, post::CONSTANTS,
    vr::CALLS, vr::CONSTANTS, vr::LAYOUTS, vr::QUERIES, vr::STRUCTS,
];

#[derive(Default)]
pub struct Abi {
    /// C expressions that must be true.
    facts: Vec<String>,
    /// Each constant, each struct, and each function with the names of its arguments.
    names: BTreeSet<String>,
    /// Each function that has a twin in a game's axes: its result, and its arguments' declarations.
    pub twins: BTreeMap<String, (String, Vec<String>)>,
    /// Each other function that can fail, with the types of its arguments.
    singles: Vec<(String, String)>,
}

pub fn field_type<S, F>(_: fn(&S) -> &F) -> &'static str {
    type_name::<F>()
}

impl Abi {
    /// Says whether the constant is new.
    pub fn constant(&mut self, name: &str, value: u32) -> bool {
        let name = format!("VIEWRIG_{}", name.to_uppercase().replace([' ', '-'], "_"));
        self.facts.push(format!("{name} == {value}u"));
        self.names.insert(name)
    }

    pub fn structure<T>(&mut self, fields: &[(&str, usize, &str)]) {
        let name = c_type(type_name::<T>());
        fields
            .iter()
            .for_each(|(field, offset, kind)| self.field(&name, field, *offset, &c_type(kind)));
        self.whole(&name, size_of::<T>(), align_of::<T>());
    }

    pub fn field(&mut self, name: &str, field: &str, offset: usize, kind: &str) {
        self.facts.push(format!("offsetof({name}, {field}) == {offset}"));
        self.same_type(&format!("(({name} *)0)->{field}"), kind);
    }

    pub fn whole(&mut self, name: &str, size: usize, align: usize) {
        self.facts.push(format!("sizeof({name}) == {size}"));
        self.facts.push(format!("_Alignof({name}) == {align}"));
        self.names.insert(name.to_string());
    }

    pub fn function<R>(&mut self, name: &str, arguments: &[(&str, &str)]) {
        let (names, kinds): (Vec<&str>, Vec<&str>) = arguments.iter().copied().unzip();
        self.same_type(name, &format!("{} ({})", c_type(type_name::<R>()), c_list(&kinds)));
        self.names.insert(format!("{name}({})", names.join(", ")));
    }

    /// A function that has a twin, unless `axes` is empty.
    pub fn call<R>(&mut self, name: &str, axes: &str, arguments: &[(&str, &str)]) {
        self.function::<R>(name, arguments);
        let declared = arguments.iter().map(|(name, kind)| format!("{} {name}", c_type(kind)));
        let declared: Vec<_> = declared.map(|it| it.replace("* ", "*")).collect();
        match axes {
            "" => self.singles.push((name.to_string(), declared.join(", "))),
            _ => _ = self.twins.insert(name.to_string(), (c_type(type_name::<R>()), declared)),
        }
    }

    fn same_type(&mut self, value: &str, kind: &str) {
        self.facts.push(format!("__builtin_types_compatible_p(__typeof__({value}), {kind})"));
    }

    pub fn of_library() -> Self {
        let mut abi = Self::default();
        DESCRIPTIONS.iter().for_each(|describe| describe(&mut abi));
        header::parts(&mut abi);
        for (flag, name) in <Status as Record<f32>>::from_words(&mut || u32::MAX).flags() {
            abi.constant(&format!("status {name}"), flag.bits());
        }
        for &kind in Kind::ALL {
            abi.constant(&format!("draw {}", kind.name()), kind as u32);
        }
        abi
    }

    /// Every way in which `header` differs from the library.
    fn differences(&self, header: &str) -> String {
        let declared = declared_in(header);
        let missing = self.names.difference(&declared).map(|name| format!("lacks {name}\n"));
        let extra = declared.difference(&self.names).map(|name| format!("adds {name}\n"));
        let facts = self.facts.iter().map(|fact| format!("_Static_assert({fact}, \"{fact}\");\n"));
        let errors = compile(&format!("{header}\n{}", facts.collect::<String>()));
        missing.chain(extra).chain([errors]).collect()
    }
}

fn c_list(kinds: &[&str]) -> String {
    let kinds: Vec<String> = kinds.iter().map(|kind| c_type(kind)).collect();
    if kinds.is_empty() { "void".to_string() } else { kinds.join(", ") }
}

/// `LockOn` gives `_lock_on`.
pub fn snake_case(name: &str) -> String {
    name.chars().fold(String::new(), |name, letter| {
        format!("{name}{}{}", if letter.is_uppercase() { "_" } else { "" }, letter.to_lowercase())
    })
}

pub fn c_type(rust: &str) -> String {
    if let Some(config) = rust.strip_prefix("viewrig::capi::config::RawConfig<") {
        return c_type(config.trim_end_matches('>'));
    }
    if let Some(target) = rust.strip_prefix("*const ") {
        return format!("{} const *", c_type(target));
    }
    if let Some(target) = rust.strip_prefix("*mut ") {
        return format!("{} *", c_type(target));
    }
    if let Some((item, count)) = rust.strip_prefix('[').and_then(|rest| rest.rsplit_once("; ")) {
        let item = c_type(item);
        let (item, inner) = item.split_at(item.find('[').unwrap_or(item.len()));
        return format!("{item}[{count}{inner}");
    }
    if let Some((_, arguments)) = rust.split_once(" fn(") {
        let (arguments, result) = arguments.trim_end_matches('>').split_once(')').unwrap();
        let result = result.strip_prefix(" -> ").map_or("void".to_string(), c_type);
        let kinds: Vec<&str> = arguments.split(", ").collect();
        return format!("__typeof__({result} (*)({}))", c_list(&kinds));
    }
    let path = rust.split('<').next().unwrap();
    match path.rsplit("::").next().unwrap() {
        "c_void" => "void".to_string(),
        "i8" | "u8" => "char".to_string(),
        "f32" => "float".to_string(),
        "f64" => "double".to_string(),
        "usize" => "size_t".to_string(),
        "i32" => "int32_t".to_string(),
        name @ ("u32" | "u64") => format!("uint{}_t", &name[1..]),
        name => format!("viewrig{}", snake_case(name.trim_start_matches("Raw"))),
    }
}

/// The names in the header, in the form of [`Abi::names`].
fn declared_in(header: &str) -> BTreeSet<String> {
    let code: String = header.split("/*").map(|part| part.rsplit("*/").next().unwrap()).collect();
    let last_word = |text: &str| text.trim().rsplit([' ', '*', '\n']).next().unwrap().to_string();
    let mut names = BTreeSet::new();
    for line in code.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["typedef", "struct", name, "{", ..] => names.insert(name.to_string()),
            // The macros that are not numbers are for the header's own use, or are initialisers.
            ["#define", name, value, ..]
                if value.trim_start_matches('(').starts_with(char::is_numeric) =>
            {
                names.insert(name.to_string())
            }
            _ => false,
        };
    }
    for declaration in code.split("\nVIEWRIG_API ").skip(1) {
        let (start, arguments) = declaration.split(')').next().unwrap().split_once('(').unwrap();
        let arguments: Vec<_> =
            arguments.split(',').map(last_word).filter(|name| name != "void").collect();
        names.insert(format!("{}({})", last_word(start), arguments.join(", ")));
    }
    names
}

/// The compiler's complaints. Padding is one, as a field could be added there unnoticed.
fn compile(source: &str) -> String {
    let mut compiler = Command::new(env::var("CC").unwrap_or("cc".to_string()))
        .args(["-std=c11", "-fsyntax-only", "-Wpadded", "-xc", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a C compiler is installed");
    let (mut input, source) = (compiler.stdin.take().unwrap(), source.to_string());
    std::thread::spawn(move || input.write_all(source.as_bytes()));
    let output = compiler.wait_with_output().unwrap();
    assert!(output.status.success() || !output.stderr.is_empty());
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn the_header_declares_what_the_library_does() {
    let differences = Abi::of_library().differences(HEADER);
    assert!(differences.is_empty(), "include/viewrig.h has drifted:\n{differences}");
}

#[test]
fn each_call_with_a_place_or_a_length_has_a_twin_in_a_games_axes() {
    const SPATIAL: &str = "vec3 quat pose shot lens sphere ray sweep origin header array array_mut \
        sink frame zone curve impulse settings batch_io orbit_view frustum";
    // These convert by themselves, have only ids or labels, or keep the space that they are given.
    const EXEMPT: &str = "from_engine to_engine status_draw selector_chosen \
        rooms_add_rectangles rooms_add_polygon multi_view_change_space";
    for (name, arguments) in Abi::of_library().singles {
        let takes = |kind: &str| arguments.contains(&format!("viewrig_{kind} "));
        let exempt = EXEMPT.split(' ').any(|it| name == format!("viewrig_{it}"));
        assert!(exempt || !SPATIAL.split(' ').any(takes), "write `fn {name}[axes](...)`");
    }
}

#[test]
fn each_way_of_drifting_is_noticed() {
    let abi = Abi::of_library();
    for (before, after, complaint) in [
        ("float x, y, z, w;", "float w, x, y, z;", "offsetof(viewrig_quat, w)"),
        ("uint32_t enemy_id;", "float enemy_id;", "->enemy_id"),
        ("uint32_t enemy_id;", "uint32_t enemy_id, more;", "sizeof(viewrig_lock_on_input)"),
        ("VIEWRIG_API_METAL 2", "VIEWRIG_API_METAL 7", "VIEWRIG_API_METAL == 2"),
        (
            "#define VIEWRIG_OK 0",
            "#define VIEWRIG_MORE 1\n#define VIEWRIG_OK 0",
            "adds VIEWRIG_MORE",
        ),
        ("viewrig_jitter(uint32_t frame", "viewrig_jitter(float frame", "(viewrig_jitter)"),
        (
            "uint32_t frame, uint32_t period",
            "uint32_t period, uint32_t frame",
            "lacks viewrig_jitter",
        ),
        ("viewrig_width(", "viewrig_breadth(", "adds viewrig_breadth()"),
    ] {
        assert!(HEADER.contains(before), "{before}");
        let differences = abi.differences(&HEADER.replacen(before, after, 1));
        assert!(differences.contains(complaint), "{after}:\n{differences}");
    }
}
