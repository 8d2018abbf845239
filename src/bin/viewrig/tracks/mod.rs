//! Reads recorded tracks: a position for each id and time. It needs nothing but `std`.

mod fields;
mod layout;
mod text;

use std::collections::HashMap;
use std::fmt;

use fields::{Numbers, quoted};
use layout::Layout;

pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_ROWS: usize = 5_000_000;
pub const MAX_TRACKS: usize = 100_000;
/// From the first sample of a file to its last.
pub const MAX_SECONDS: f64 = 86_400.0;
/// In metres. It leaves room for any map projection of the Earth.
const MAX_COORDINATE: f64 = 1e8;
/// In seconds. It leaves room for Unix time, which an `f64` holds to 2 µs there.
const MAX_CLOCK: f64 = 1e10;

/// Where one walker went.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub id: String,
    /// At least one, in strict order of time.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// In seconds, on the file's own clock.
    pub time: f64,
    /// In metres and world axes.
    pub position: [f64; 3],
}

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub line: Option<usize>,
    pub cause: String,
}

impl Error {
    fn at(line: usize, cause: String) -> Self {
        Self { line: Some(line), cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// A sample, and the line that it came from.
type Row = (Sample, usize);

/// At least one track, in order of id. `frame_rate` turns frame numbers into seconds.
pub fn parse(bytes: &[u8], frame_rate: f64) -> Result<Vec<Track>, Error> {
    if bytes.len() > MAX_BYTES {
        let cause = format!("the file is over the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Error { line: None, cause });
    }
    let text = text::decode(bytes);
    let (layout, first_line) = Layout::find(text::lines(&text))?;

    let mut rows: HashMap<String, Vec<Row>> = HashMap::new();
    let (mut numbers, mut count) = (Numbers::default(), 0);
    let (mut start, mut end) = (f64::MAX, f64::MIN);
    for (line, content) in text::lines(&text).skip_while(|(line, _)| *line < first_line) {
        let row = layout.read(content, &mut numbers, frame_rate);
        let Some((id, sample)) = row.map_err(|cause| Error::at(line, cause))? else { continue };
        rows.entry(id).or_default().push((sample, line));
        (count, start, end) = (count + 1, start.min(sample.time), end.max(sample.time));
        check_limits(count, rows.len(), end - start).map_err(|cause| Error::at(line, cause))?;
    }
    if rows.is_empty() {
        return Err(Error { line: None, cause: "there are no rows after the header".into() });
    }

    let mut rows: Vec<(String, Vec<Row>)> = rows.into_iter().collect();
    // Whole numbers fall in numeric order this way.
    rows.sort_unstable_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
    rows.into_iter().map(|(id, rows)| in_order(id, rows)).collect()
}

fn check_limits(rows: usize, tracks: usize, seconds: f64) -> Result<(), String> {
    if rows > MAX_ROWS {
        Err(format!("the file is over the limit of {MAX_ROWS} rows"))
    } else if tracks > MAX_TRACKS {
        Err(format!("the file is over the limit of {MAX_TRACKS} ids"))
    } else if seconds > MAX_SECONDS {
        Err(format!("the tracks span {seconds:.0} s, over the limit of {MAX_SECONDS} s"))
    } else {
        Ok(())
    }
}

/// A row that repeats another is dropped, and one that contradicts another is refused.
fn in_order(id: String, mut rows: Vec<Row>) -> Result<Track, Error> {
    rows.sort_by(|(a, _), (b, _)| a.time.total_cmp(&b.time));
    rows.dedup_by_key(|(sample, _)| *sample);
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].0.time == pair[1].0.time) {
        let (id, other) = (quoted(&id), pair[0].1);
        let cause = format!("id {id} has another position at the same time on line {other}");
        return Err(Error::at(pair[1].1, cause));
    }
    Ok(Track { id, samples: rows.into_iter().map(|(sample, _)| sample).collect() })
}
