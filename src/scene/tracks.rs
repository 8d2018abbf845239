//! The tracks of a file: named, written in place, or constant.

use std::string::String;
use std::vec::Vec;

use super::MAX_BYTES;
use super::error::Parsed;
use super::node::Node;
use super::values::radians;
use crate::keys::{Interpolation, Track};
use crate::lane::Lane;
use crate::math::{Quat, Vec3};

const MAX_TRACKS: usize = 4096;

/// What a track holds, as the file says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Numbers,
    Angles,
    Points,
    Rotations,
}

#[derive(Clone, Debug)]
pub(super) struct NamedTrack {
    pub name: String,
    pub holds: Holds,
    pub track: Track<Vec<f32>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks {
    pub all: Vec<NamedTrack>,
    /// How many of them the file named. The others go by the key that they were written at.
    named: usize,
}

impl Holds {
    const ALL: [Self; 4] = [Self::Numbers, Self::Angles, Self::Points, Self::Rotations];

    fn key(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Angles => "angles",
            Self::Points => "points",
            Self::Rotations => "rotations",
        }
    }

    fn append(self, node: &Node<'_>, values: &mut Vec<f32>) -> Parsed<()> {
        match self {
            Self::Numbers => values.push(node.get()?),
            Self::Angles => values.push(radians(node.get()?)),
            Self::Points => values.extend(<[f32; 3]>::from(node.get::<Vec3>()?)),
            Self::Rotations => {
                // Of a rotation's two quaternions, the nearer to the last makes a curve take the short way.
                let turn: Quat = node.get()?;
                let last = values.last_chunk().map_or(turn, |last| Quat::from(*last));
                values.extend(<[f32; 4]>::from(if last.dot(turn) < 0.0 { -turn } else { turn }));
            }
        }
        Ok(())
    }

    fn track(
        self,
        node: &Node<'_>,
        interpolation: Interpolation,
        (times, values): (Vec<f32>, Vec<f32>),
    ) -> Parsed<Track<Vec<f32>>> {
        let track = match self {
            Self::Numbers | Self::Angles => Track::numbers(interpolation, times, values),
            Self::Points => Track::points(interpolation, times, values),
            Self::Rotations => Track::rotations(interpolation, times, values),
        };
        track.map_err(|error| node.refuse(error))
    }
}

impl Tracks {
    pub fn read(table: &Node<'_>) -> Parsed<Self> {
        let mut tracks = Self::default();
        for (name, node) in table.named(MAX_TRACKS)? {
            let (holds, track) = keyed(&node)?;
            tracks.add(&node, name.into(), holds, track)?;
        }
        Ok(Self { named: tracks.all.len(), ..tracks })
    }

    /// The index of the track that `node` names or spells out, if it is given.
    pub fn index(&mut self, node: &Node<'_>, wanted: Holds) -> Parsed<Option<u32>> {
        let index = if node.value.is_none() {
            return Ok(None);
        } else if node.is_text() {
            let names = self.all.iter().take(self.named).map(|track| track.name.as_str());
            node.lookup("track", names)? as u32
        } else if node.is_table() {
            let (holds, track) = keyed(node)?;
            self.add(node, node.key().into(), holds, track)?
        } else {
            let mut values = Vec::new();
            wanted.append(node, &mut values)?;
            let track = wanted.track(node, Interpolation::Linear, (std::vec![0.0], values))?;
            self.add(node, node.key().into(), wanted, track)?
        };
        let suits = self.all.get(index as usize).is_some_and(|track| track.holds == wanted);
        node.require(suits, format_args!("a track of `{}`", wanted.key())).map(|()| Some(index))
    }

    pub fn add(
        &mut self,
        node: &Node<'_>,
        mut name: String,
        holds: Holds,
        track: Track<Vec<f32>>,
    ) -> Parsed<u32> {
        node.require(self.all.len() < MAX_TRACKS, "within the 4,096 tracks of a scene")?;
        // The items of a list share one key.
        while self.all.iter().any(|known| known.name == name) {
            name.push('+');
        }
        self.all.push(NamedTrack { name, holds, track });
        Ok(self.all.len() as u32 - 1)
    }
}

fn keyed(node: &Node<'_>) -> Parsed<(Holds, Track<Vec<f32>>)> {
    let [a, b, c, d] = Holds::ALL.map(Holds::key);
    let [times, interpolation, lists @ ..] = node.keys(["times", "interpolation", a, b, c, d])?;
    let chosen = Node::choice(lists.each_ref())?;
    let Some((holds, list)) = chosen.and_then(|index| Holds::ALL.into_iter().zip(lists).nth(index))
    else {
        return Err(node.error("needs one of `numbers`, `angles`, `points` or `rotations`"));
    };
    let (times, items): (Vec<f32>, _) = (times.get()?, list.items(MAX_BYTES)?);
    let count = times.len();
    list.require(items.len() == count, format_args!("one for each of the {count} times"))?;
    let mut values = Vec::new();
    items.iter().try_for_each(|item| holds.append(item, &mut values))?;

    let words = [
        ("smooth", Interpolation::Cubic),
        ("linear", Interpolation::Linear),
        ("step", Interpolation::Step),
    ];
    let interpolation =
        interpolation.given().map_or(Ok(Interpolation::Cubic), |it| it.word(&words))?;
    if interpolation == Interpolation::Cubic {
        values = with_slopes(&times, &values);
    }
    Ok((holds, holds.track(node, interpolation, (times, values))?))
}

/// Each key between two copies of its slope, as a cubic track holds them.
fn with_slopes(times: &[f32], values: &[f32]) -> Vec<f32> {
    let width = (values.len() / times.len().max(1)).max(1);
    let key =
        |index: usize, axis: usize| Some((*times.get(index)?, *values.get(index * width + axis)?));
    let mut cubic = Vec::with_capacity(values.len() * 3);
    for (index, value) in values.chunks_exact(width).enumerate() {
        let slopes = (0..width).map(|axis| {
            let around = || {
                Some([key(index.checked_sub(1)?, axis)?, key(index, axis)?, key(index + 1, axis)?])
            };
            around().map_or(0.0, smooth_slope)
        });
        cubic.extend(slopes.clone().chain(value.iter().copied()).chain(slopes));
    }
    cubic
}

/// The slope at the middle of three keys, each a time and a value. The limit is Fritsch and
/// Carlson's, so that the curve never overshoots a key.
pub(super) fn smooth_slope([before, here, after]: [(f32, f32); 3]) -> f32 {
    let rate = |from: (f32, f32), to: (f32, f32)| (to.1 - from.1) / Lane::max(to.0 - from.0, 1e-6);
    let (arriving, leaving) = (rate(before, here), rate(here, after));
    let limit = 3.0 * Lane::min(arriving.abs(), leaving.abs());
    Lane::clamp(rate(before, after), -limit, limit)
        .keep((arriving > 0.0) == (leaving > 0.0))
        .flush()
}
