//! The page's sources, joined to its data.

use std::io::{self, Write};

use serde_json::Value;

const HTML: &str = include_str!("page/index.html");
const STYLE: &str = include_str!("page/style.css");

macro_rules! scripts {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("page/", $name, ".js")))),+]
    };
}

/// They share one scope, and each uses only those before it.
const SCRIPTS: [(&str, &str); 14] = scripts!(
    "series", "geometry", "replay", "canvas", "screen", "meshes", "shaders", "figures", "world",
    "overlay", "coverage", "map", "timeline", "main"
);

pub fn write(data: &Value, out: &mut impl Write) -> io::Result<()> {
    // With no `<` in it, no name can end the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    for line in HTML.lines() {
        match line.trim() {
            "<!-- style -->" => writeln!(out, "<style>\n{STYLE}</style>")?,
            "<!-- scripts -->" => {
                writeln!(out, r#"<script id="data" type="application/json">{data}</script>"#)?;
                for (name, source) in SCRIPTS {
                    writeln!(out, "<script data-name=\"{name}\">\n{source}</script>")?;
                }
            }
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}
