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
const SCRIPTS: [(&str, &str); 24] = scripts!(
    "series", "geometry", "shapes", "replay", "dom", "canvas", "screen", "meshes", "shaders",
    "figures", "picking", "world", "overlay", "coverage", "map", "timeline", "warnings", "picker",
    "player", "address", "pointer", "keys", "watch", "main"
);

/// JSON with no `<` in it, so that no name can end the element that holds the data.
pub fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// Only a page that `is_watched` may load anything: the script that tells it of a new save.
pub fn write(data: &Value, is_watched: bool, out: &mut impl Write) -> io::Result<()> {
    let (data, beside) = (embedded(data), if is_watched { " 'self' file:" } else { "" });
    for line in HTML.lines() {
        match line.trim() {
            "<!-- policy -->" => writeln!(
                out,
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
                 script-src 'unsafe-inline'{beside}; style-src 'unsafe-inline'\" />"
            )?,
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
