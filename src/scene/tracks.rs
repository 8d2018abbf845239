//! The tracks of a file: named, written in place, or constant.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::MAX_BYTES;
use super::error::Parsed;
use super::node::Node;
use super::values::radians;
use crate::keys::{Interpolation, Track};
use crate::lane::Lane;
use crate::math::{Interval, Quat, Rect, Vec2, Vec3};
use crate::view::Lens;

const MAX_TRACKS: usize = 4096;

/// What a track holds, as the file says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Numbers,
    Angles,
    Points,
    Rotations,
    /// These three are kept as points.
    Pairs,
    Ranges,
    /// The track has the lower corners, and the next one the upper.
    Rectangles,
}

#[derive(Clone, Debug)]
pub(super) struct NamedTrack {
    pub name: String,
    pub holds: Holds,
    pub track: Arc<Track<Vec<f32>>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks {
    pub all: Vec<NamedTrack>,
    /// How many of them the file named. The others go by the key that they were written at.
    named: usize,
}

impl Holds {
    pub const ALL: [Self; 7] = [
        Self::Numbers,
        Self::Angles,
        Self::Points,
        Self::Rotations,
        Self::Pairs,
        Self::Ranges,
        Self::Rectangles,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Angles => "angles",
            Self::Points => "points",
            Self::Rotations => "rotations",
            Self::Pairs => "pairs",
            Self::Ranges => "ranges",
            Self::Rectangles => "rectangles",
        }
    }

    fn append(self, node: &Node<'_>, [values, upper]: &mut [Vec<f32>; 2]) -> Parsed<()> {
        match self {
            Self::Numbers => values.push(node.get()?),
            Self::Angles => values.push(radians(node.get()?)),
            Self::Points => values.extend(<[f32; 3]>::from(node.get::<Vec3>()?)),
            Self::Pairs => node.get().map(|Vec2 { x, y }| values.extend([x, y, 0.0]))?,
            Self::Ranges => {
                node.get().map(|Interval { min, max }| values.extend([min, max, 0.0]))?
            }
            Self::Rectangles => {
                let Rect { min, max } = node.get()?;
                values.extend([min.x, min.y, 0.0]);
                upper.extend([max.x, max.y, 0.0]);
            }
            Self::Rotations => {
                // Of a rotation's two quaternions, the nearer to the last makes a curve take the short way.
                let turn: Quat = node.get()?;
                let last = values.last_chunk().map_or(turn, |last| Quat::from(*last));
                values.extend(<[f32; 4]>::from(if last.dot(turn) < 0.0 { -turn } else { turn }));
            }
        }
        Ok(())
    }
}

impl Tracks {
    pub fn read(table: &Node<'_>) -> Parsed<Self> {
        let mut tracks = Self::default();
        for (name, node) in table.named(MAX_TRACKS)? {
            tracks.add_keyed(&node, name)?;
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
            self.add_keyed(node, node.key())?
        } else {
            let keys = (alloc::vec![0.0], alloc::vec![node.clone()]);
            self.add_keys(node, node.key(), wanted, Interpolation::Linear, keys)?
        };
        let suits = self.all.get(index as usize).is_some_and(|track| track.holds == wanted);
        node.require(suits, format_args!("a track of `{}`", wanted.key())).map(|()| Some(index))
    }

    /// As [`index`](Self::index), for a field of view: angles, or heights in metres.
    pub fn sizes(&mut self, node: &Node<'_>, lens: &Lens) -> Parsed<Option<u32>> {
        let index =
            self.index(node, if lens.orthographic { Holds::Numbers } else { Holds::Angles })?;
        let scaled = lens.orthographic && node.axes.units_per_metre != 1.0;
        let Some(given) = index.filter(|_| scaled).and_then(|it| self.all.get(it as usize)) else {
            return Ok(index);
        };
        // A copy, since the same numbers may drive something that is no length.
        let (name, given) = (alloc::format!("{} (m)", given.name), &given.track);
        let metres = given.values().iter().map(|&height| node.axes.length(height)).collect();
        let track = Track::numbers(given.interpolation(), given.times().to_vec(), metres);
        self.add(node, name, Holds::Numbers, track.map_err(|error| node.refuse(error))?).map(Some)
    }

    pub fn add(
        &mut self,
        node: &Node<'_>,
        mut name: String,
        holds: Holds,
        track: impl Into<Arc<Track<Vec<f32>>>>,
    ) -> Parsed<u32> {
        node.require(self.all.len() < MAX_TRACKS, "within the 4,096 tracks of a scene")?;
        // The items of a list share one key.
        while self.all.iter().any(|known| known.name == name) {
            name.push('+');
        }
        self.all.push(NamedTrack { name, holds, track: track.into() });
        Ok(self.all.len() as u32 - 1)
    }

    fn add_keyed(&mut self, node: &Node<'_>, name: &str) -> Parsed<u32> {
        node.allow_only(&[&["times", "interpolation"][..], &Holds::ALL.map(Holds::key)].concat())?;
        let lists = Holds::ALL.map(|holds| node.child(holds.key()));
        let chosen = Node::choice(lists.each_ref())?;
        let Some((holds, list)) = chosen.and_then(|at| Holds::ALL.into_iter().zip(lists).nth(at))
        else {
            return Err(node.error("needs a list of values").listing(&Holds::ALL.map(Holds::key)));
        };
        let (times, items): (Vec<f32>, _) = (node.child("times").get()?, list.items(MAX_BYTES)?);
        let count = times.len();
        list.require(items.len() == count, format_args!("one for each of the {count} times"))?;
        let words = [
            ("smooth", Interpolation::Cubic),
            ("linear", Interpolation::Linear),
            ("step", Interpolation::Step),
        ];
        let word = node.child("interpolation");
        let interpolation = word.given().map_or(Ok(Interpolation::Cubic), |it| it.word(&words))?;
        self.add_keys(node, name, holds, interpolation, (times, items))
    }

    fn add_keys(
        &mut self,
        node: &Node<'_>,
        name: &str,
        holds: Holds,
        interpolation: Interpolation,
        (times, items): (Vec<f32>, Vec<Node<'_>>),
    ) -> Parsed<u32> {
        let mut lists = [Vec::new(), Vec::new()];
        items.iter().try_for_each(|item| holds.append(item, &mut lists))?;
        let mut add = |name: String, holds: Holds, mut values: Vec<f32>| {
            if interpolation == Interpolation::Cubic {
                values = with_slopes(&times, &values);
            }
            let make = match holds {
                Holds::Numbers | Holds::Angles => Track::numbers,
                Holds::Points | Holds::Pairs | Holds::Ranges | Holds::Rectangles => Track::points,
                Holds::Rotations => Track::rotations,
            };
            let track = make(interpolation, times.clone(), values);
            self.add(node, name, holds, track.map_err(|error| node.refuse(error))?)
        };
        let [values, upper] = lists;
        let index = add(name.into(), holds, values)?;
        if holds == Holds::Rectangles {
            add(alloc::format!("{name} (max)"), Holds::Pairs, upper)?;
        }
        Ok(index)
    }
}

/// Whether a table has the keys of a track.
pub(super) fn is_track(table: &Node<'_>) -> bool {
    Holds::ALL
        .map(Holds::key)
        .iter()
        .chain(&["times"])
        .any(|key| table.child(key).given().is_some())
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
