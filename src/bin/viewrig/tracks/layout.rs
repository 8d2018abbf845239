//! Which column holds what.

use super::fields::{self, Numbers, SEPARATORS, number, quoted, split};
use super::{Error, MAX_CLOCK, MAX_COORDINATE, Sample, text};

/// A header or a row must come within so many lines of titles and comments.
const MAX_PREAMBLE: usize = 1000;
const MAX_LINE_BYTES: usize = 1 << 16;

/// The names that a header may give each column, in lower case and without punctuation.
const NAMES: [&[&str]; 6] = [
    &["time", "t", "timestamp", "seconds"],
    &["frame", "frameid", "framenumber"],
    &["id", "trackid", "pedid", "pedestrianid", "agentid", "personid"],
    &["x", "posx"],
    &["y", "posy"],
    &["z", "posz"],
];
const SECONDS: &[&str] = &["s", "sec", "seconds"];
const METRES: &[&str] = &["m", "metres", "meters"];

#[derive(Clone, Copy)]
enum Clock {
    Seconds(usize),
    Frames(usize),
}

#[derive(Clone, Copy)]
enum Axes {
    Ground { x: usize, y: usize, height: Option<usize> },
    World([usize; 3]),
}

pub struct Layout<'a> {
    separator: char,
    width: usize,
    header: Option<&'a str>,
    clock: Clock,
    id: usize,
    axes: Axes,
}

impl<'a> Layout<'a> {
    /// Reads past titles to the header or the first row, and gives the line where rows start.
    pub fn find(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(Self, usize), Error> {
        // What looked like a header or a row but was not, which matters unless a header follows.
        let mut doubt: Option<Error> = None;
        let mut first_line = None;
        for (line, content) in lines.take(MAX_PREAMBLE) {
            check_length(content).map_err(|cause| Error::at(line, cause))?;
            first_line.get_or_insert(line);
            let comment = text::comment(content);
            match Self::from_header(comment.unwrap_or(content)) {
                Some(Ok(layout)) => return Ok((layout, line + 1)),
                _ if comment.is_some() => {}
                Some(Err(cause)) => doubt = Some(Error::at(line, cause)),
                None => match Self::from_row(content) {
                    Some(Ok(layout)) => return doubt.map_or(Ok((layout, line)), Err),
                    Some(Err(cause)) => doubt = doubt.or(Some(Error::at(line, cause))),
                    None => {}
                },
            }
        }
        let cause = "found no rows of `frame id x y`, nor a header that names such columns".into();
        Err(doubt.unwrap_or(Error { line: first_line, cause }))
    }

    /// `None` if the line names fewer than two known columns.
    fn from_header(line: &'a str) -> Option<Result<Self, String>> {
        let known = |names: &[Name]| names.iter().filter(|name| name.column().is_some()).count();
        let readings = SEPARATORS.iter().rev().map(|&mark| (mark, Name::all(line, mark)));
        let (separator, names) = readings.max_by_key(|(_, names)| known(names))?;
        (known(&names) >= 2).then(|| Self::from_names(line, separator, &names))
    }

    fn from_names(line: &'a str, separator: char, names: &[Name]) -> Result<Self, String> {
        let mut columns = [None; NAMES.len()];
        for (index, name) in names.iter().enumerate() {
            let Some(column) = name.column() else { continue };
            let label = NAMES[column][0];
            if columns[column].replace(index).is_some() {
                return Err(format!("the header names `{label}` twice"));
            }
            let units = match label {
                "time" => SECONDS,
                "x" | "y" | "z" => METRES,
                _ => continue,
            };
            if !name.unit.is_empty() && !units.contains(&name.unit.as_str()) {
                let (found, wanted) = (quoted(&name.unit), units[0]);
                return Err(format!("`{label}` is in {found}; convert it to {wanted}"));
            }
        }
        let [time, frame, id, x, y, z] = columns;
        let lacks = |name: &str| format!("the header has no column {name}");
        let clock = time.map(Clock::Seconds).or(frame.map(Clock::Frames));
        let clock = clock.ok_or_else(|| lacks("`frame` or `time`"))?;
        let id = id.ok_or_else(|| lacks("`id`"))?;
        let (x, y) = (x.ok_or_else(|| lacks("`x`"))?, y.ok_or_else(|| lacks("`y`"))?);
        let axes = z.map_or(Axes::Ground { x, y, height: None }, |z| Axes::World([x, y, z]));
        Ok(Self { separator, width: names.len(), header: Some(line), clock, id, axes })
    }

    /// `None` if the line is a title: under half of its fields are numbers.
    fn from_row(line: &str) -> Option<Result<Self, String>> {
        let numeric = |row: &[&str]| row.iter().filter(|field| number(field).is_some()).count();
        let readings = SEPARATORS.iter().rev().map(|&mark| (mark, split(line, mark)));
        // Whole rows of numbers come first, so that a decimal comma is not taken for a separator.
        let (separator, row) = readings.max_by_key(|(_, row)| {
            let (count, width) = (numeric(row), used_width(row));
            (count == width && count >= 4, count)
        })?;
        let width = used_width(&row);
        let starts_with_number = row.first().is_some_and(|field| number(field).is_some());
        if 2 * numeric(&row) < width || numeric(&row) < 2 && !starts_with_number {
            return None;
        }
        let axes = match width {
            4 => Axes::Ground { x: 2, y: 3, height: None },
            8 => Axes::Ground { x: 2, y: 4, height: Some(3) },
            _ => {
                return Some(Err(format!(
                    "found {width} columns; without a header there must be 4 (frame id x y) \
                     or 8 (frame id x z y vx vz vy)"
                )));
            }
        };
        Some(Ok(Self { separator, width, header: None, clock: Clock::Frames(0), id: 1, axes }))
    }

    /// A row's id and sample; `None` for a comment, or for the header once more.
    pub fn read(
        &self,
        line: &str,
        numbers: &mut Numbers,
        frame_rate: f64,
    ) -> Result<Option<(String, Sample)>, String> {
        check_length(line)?;
        let row = self.fields(line);
        // An id such as `#7` may start a row.
        let is_row = row.as_ref().is_ok_and(|row| self.id == 0 && !row[0].contains(' '));
        if Some(line) == self.header || (text::comment(line).is_some() && !is_row) {
            return Ok(None);
        }
        let row = row?;
        let time = match self.clock {
            Clock::Seconds(column) => numbers.read("time", row[column])?,
            Clock::Frames(column) => numbers.read("frame", row[column])? / frame_rate + 0.0,
        };
        if time.is_nan() || time.abs() > MAX_CLOCK {
            return Err(format!("the time is {time:e} s, past the limit of ±{MAX_CLOCK:e} s"));
        }
        let id = fields::id(row[self.id])?;
        let mut metres = |name: &str, column: usize| match numbers.read(name, row[column])? {
            value if value.abs() <= MAX_COORDINATE => Ok(value),
            value => Err(format!("{name} is {value:e} m, past the limit of ±{MAX_COORDINATE:e} m")),
        };
        let position = match self.axes {
            Axes::World([x, y, z]) => [metres("x", x)?, metres("y", y)?, metres("z", z)?],
            Axes::Ground { x, y, height } => {
                let (x, y) = (metres("x", x)?, metres("y", y)?);
                [x, height.map_or(Ok(0.0), |column| metres("z", column))?, 0.0 - y]
            }
        };
        Ok(Some((id, Sample { time, position })))
    }

    /// At least `width` fields, of which any further ones are empty.
    fn fields<'b>(&self, line: &'b str) -> Result<Vec<&'b str>, String> {
        let fits = |row: &Vec<&str>| row.len() >= self.width && used_width(row) <= self.width;
        let separators = [self.separator].into_iter().chain(SEPARATORS);
        separators.map(|separator| split(line, separator)).find(fits).ok_or_else(|| {
            let found = used_width(&split(line, self.separator));
            format!("expected {} columns, found {found}", self.width)
        })
    }
}

fn check_length(line: &str) -> Result<(), String> {
    match line.len() > MAX_LINE_BYTES {
        true => Err(format!("the line is over the limit of {MAX_LINE_BYTES} bytes")),
        false => Ok(()),
    }
}

/// The number of fields, without the empty ones that a spreadsheet leaves at the end.
fn used_width(row: &[&str]) -> usize {
    row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
}

/// A field of a header, such as `Pos X (m)`.
struct Name {
    word: String,
    unit: String,
}

impl Name {
    fn all(line: &str, separator: char) -> Vec<Self> {
        let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let (mut names, row) = (Vec::<Self>::new(), split(line, separator));
        for field in &row[..used_width(&row)] {
            let (word, unit) = field.split_once(['(', '[', '/']).unwrap_or((field, ""));
            match names.last_mut() {
                // White space parts a unit from its name.
                Some(name) if word.is_empty() && !unit.is_empty() => name.unit = plain(unit),
                _ => names.push(Self { word: plain(word), unit: plain(unit) }),
            }
        }
        names
    }

    fn column(&self) -> Option<usize> {
        NAMES.iter().position(|names| names.contains(&self.word.as_str()))
    }
}
