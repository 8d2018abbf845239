//! The page's sources, joined to its data.

use std::io::{self, Write};

use serde_json::Value;

const HTML: &str = include_str!("page/index.html");

pub fn write(data: &Value, out: &mut impl Write) -> io::Result<()> {
    // With no `<` in it, no name can end the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    out.write_all(HTML.replace("{{data}}", &data).as_bytes())
}
