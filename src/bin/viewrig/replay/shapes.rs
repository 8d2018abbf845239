//! The debug shapes of every frame, stored within a budget.
//!
//! Shapes have no ids. One that is the same on two frames in a row is at rest: it is stored once,
//! with the spans of frames that show it. The others are matched between frames by their group and
//! the order in which they are drawn, and each is then a series.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use serde_json::{Value, json};

use super::series::Series;

pub const SHAPE: [f64; 6] = [1e3; 6];
/// The place of a shape at rest in its group, its first frame, and the frame after its last.
pub const SPAN: [f64; 3] = [1.0; 3];

/// No more bytes than these go on a shape at rest or a new series, and on a span.
const SHAPE_BYTES: usize = 72;
const SPAN_BYTES: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Form {
    Label,
    Line,
    /// A line of the list on the screen.
    Note,
    Rect,
    Sphere,
}

/// A pane, the number of a kind, and a form.
pub type Class = (u8, u8, Form);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub class: Class,
    /// Those of six `f32`.
    pub bits: [u32; 6],
}

impl Shape {
    fn numbers(&self) -> [f64; 6] {
        self.bits.map(|bits| f32::from_bits(bits).into())
    }
}

struct Group {
    moving: Vec<Series<6>>,
    /// How many of those have been put on this frame.
    moved: usize,
    /// These two are lists: what a series takes for a frame is a place in the list.
    resting: Series<6>,
    spans: Series<3>,
}

impl Default for Group {
    fn default() -> Self {
        let (resting, spans) = (Series::new(&SHAPE), Series::new(&SPAN));
        Self { moving: Vec::new(), moved: 0, resting, spans }
    }
}

struct Resting {
    /// In its group's list.
    place: u64,
    /// How many times the frame draws it, and since when some frame has.
    copies: u32,
    since: u64,
}

pub struct Shapes {
    groups: BTreeMap<Class, Group>,
    resting: HashMap<Shape, Resting>,
    /// The last frame's shapes, each with whether it rests. The others wait for this frame to tell.
    held: Vec<(Shape, bool)>,
    /// The number of shapes that this frame has drawn.
    drawn: usize,
    /// Those of them that are not a held shape at rest, with their places in the order of drawing.
    fresh: Vec<(usize, Shape)>,
    frame: u64,
    /// In bytes.
    room: usize,
    /// The first frame that there was no room for.
    cut: Option<u64>,
}

impl Shapes {
    /// They take at most `room` bytes of the page.
    pub fn new(room: usize) -> Self {
        let (groups, resting, held, fresh) = Default::default();
        Self { groups, resting, held, drawn: 0, fresh, frame: 0, room, cut: None }
    }

    pub fn cut(&self) -> Option<u64> {
        self.cut
    }

    /// A level's shapes are nearly all as they were, and cost one comparison each.
    #[inline]
    pub fn add(&mut self, shape: Shape) {
        if !matches!(self.held.get(self.drawn), Some((held, true)) if *held == shape) {
            self.fresh.push((self.drawn, shape));
        }
        self.drawn += 1;
    }

    /// Takes some of the room. Without enough, the shapes end before the last frame.
    pub fn spend(&mut self, bytes: usize) -> bool {
        match self.room.checked_sub(bytes) {
            Some(room) => self.room = room,
            None => _ = self.cut.get_or_insert(self.frame.saturating_sub(1)),
        }
        self.cut.is_none()
    }

    pub fn end_frame(&mut self) {
        let (fresh, drawn) = (mem::take(&mut self.fresh), mem::take(&mut self.drawn));
        if self.cut.is_some() {
            return;
        }
        let mut held = mem::take(&mut self.held);
        let places = fresh.iter().map(|&(place, _)| place).chain(drawn..held.len());
        let replaced: Vec<_> = places.filter_map(|place| held.get(place).copied()).collect();
        let next: HashSet<Shape> = fresh.iter().map(|&(_, shape)| shape).collect();
        self.groups.values_mut().for_each(|group| group.moved = 0);

        let mut leaving = Vec::new();
        for (shape, rests) in replaced {
            // A note keeps its place in the list only as a series.
            let settles = !rests && shape.class.2 != Form::Note && next.contains(&shape);
            if rests || (settles && self.settle(shape)) {
                leaving.push(shape);
            } else {
                self.put_moving(shape);
            }
        }
        held.truncate(drawn);
        for (place, shape) in fresh {
            let entry = (shape, self.show(&shape, self.frame));
            match held.get_mut(place) {
                Some(old) => *old = entry,
                None => held.push(entry),
            }
        }
        // These go last, so that a shape that only changed its place keeps one span.
        leaving.iter().for_each(|shape| self.hide(shape));
        (self.held, self.frame) = (held, self.frame + 1);
    }

    /// Takes a shape of the last frame to be at rest, if there is room.
    fn settle(&mut self, shape: Shape) -> bool {
        if !self.resting.contains_key(&shape) && self.spend(SHAPE_BYTES) {
            let list = &mut self.groups.entry(shape.class).or_default().resting;
            self.resting.insert(shape, Resting { place: list.end(), copies: 0, since: 0 });
            list.put(list.end(), shape.numbers());
        }
        self.show(&shape, self.frame - 1)
    }

    /// Counts a copy of a shape from `frame` on, if it is known to rest and there is room.
    fn show(&mut self, shape: &Shape, frame: u64) -> bool {
        let Some(&Resting { copies, .. }) = self.resting.get(shape) else { return false };
        let fits = copies > 0 || self.spend(SPAN_BYTES);
        if let Some(resting) = self.resting.get_mut(shape).filter(|_| fits) {
            resting.since = if copies == 0 { frame } else { resting.since };
            resting.copies += 1;
        }
        fits
    }

    fn hide(&mut self, shape: &Shape) {
        let Some(resting) = self.resting.get_mut(shape) else { return };
        resting.copies -= 1;
        if resting.copies == 0 {
            let spans = &mut self.groups.entry(shape.class).or_default().spans;
            spans.put(spans.end(), [resting.place, resting.since, self.frame].map(|it| it as f64));
        }
    }

    /// Stores a shape of the last frame.
    fn put_moving(&mut self, shape: Shape) {
        if self.cut.is_some() {
            return;
        }
        let group = self.groups.entry(shape.class).or_default();
        let is_new = group.moved == group.moving.len();
        group.moving.extend(is_new.then(|| Series::new(&SHAPE)));
        let series = &mut group.moving[group.moved];
        let before = series.bytes();
        series.put(self.frame - 1, shape.numbers());
        let bytes = series.bytes() - before + if is_new { SHAPE_BYTES } else { 0 };
        group.moved += 1;
        self.spend(bytes);
    }

    /// Stores what still waits. No frame may follow.
    pub fn finish(&mut self) {
        self.end_frame();
        // Only after a cut is anything still held.
        let held = mem::take(&mut self.held);
        held.iter().filter(|(_, rests)| *rests).for_each(|(shape, _)| self.hide(shape));
    }

    pub fn to_json(&self) -> Value {
        let group = |(&(pane, kind, form), group): (&Class, &Group)| {
            json!({
                "pane": pane,
                "kind": kind,
                "form": format!("{form:?}").to_lowercase(),
                "moving": group.moving.iter().map(Series::to_json).collect::<Value>(),
                "resting": group.resting.to_json(),
                "spans": group.spans.to_json(),
            })
        };
        self.groups.iter().map(group).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::column;
    use super::*;

    fn line(kind: u8, x: u32) -> Shape {
        Shape { class: (0, kind, Form::Line), bits: [(x as f32).to_bits(); 6] }
    }

    #[test]
    fn a_shape_at_rest_is_stored_once_however_those_before_it_come_and_go() {
        let mut shapes = Shapes::new(1 << 20);
        for frame in 0..200 {
            let active = frame / 10 % 10;
            (0..frame % 3).for_each(|extra| shapes.add(line(0, 1000 + frame * 3 + extra)));
            (0..50).for_each(|zone| shapes.add(line((zone == active).into(), zone)));
            shapes.end_frame();
        }
        shapes.finish();
        let counts = |it: &Group| (it.moving.len(), it.resting.end(), it.spans.end());
        // Ten zones are each active twice. The first starts so, and the last ends so.
        let wanted = [(2, 50, 40 + 10 * 3 - 2), (0, 10, 20)];
        assert_eq!(shapes.groups.values().map(counts).collect::<Vec<_>>(), wanted);
        assert_eq!(shapes.cut(), None);
    }

    /// The scaled numbers of a series, on each frame below `end`.
    fn decode<const N: usize>(series: &Series<N>, end: u64) -> Vec<Option<[i64; N]>> {
        let json = series.to_json();
        let first = json[0].as_u64().unwrap();
        let length = series.end().saturating_sub(first) as usize;
        let texts = json[2].as_str().unwrap().split(' ');
        let columns: Vec<_> = texts.map(|text| column::decode(text, length)).collect();
        let numbers = |frame: u64| {
            let at = frame.checked_sub(first)? as usize;
            (*columns[0].get(at)? == 1).then(|| std::array::from_fn(|it| columns[it + 1][at]))
        };
        (0..end).map(numbers).collect()
    }

    #[test]
    fn each_frame_reads_back_as_it_was_drawn_until_the_room_ends() {
        for (mut seed, room) in (1..40_u32).zip([1 << 20, 1500, 3000].into_iter().cycle()) {
            let mut below = |end: usize| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (seed >> 8) as usize % end
            };
            let (mut shapes, mut drawn, mut frames) = (Shapes::new(room), Vec::new(), Vec::new());
            for _ in 0..80 {
                // Shapes come, go, change and swap, and some are drawn twice.
                for _ in 0..below(4) {
                    let place = below(drawn.len() + 1);
                    match below(5) {
                        0 | 1 if place < drawn.len() => _ = drawn.remove(place),
                        2 if place < drawn.len() => drawn.swap(0, place),
                        _ => drawn.insert(place, below(40) as u32),
                    }
                }
                drawn.iter().for_each(|&x| shapes.add(line(0, x)));
                shapes.end_frame();
                frames.push(drawn.iter().map(|&x| i64::from(x) * 1000).collect::<BTreeSet<_>>());
            }
            shapes.finish();
            assert!(room < 1 << 20 || shapes.cut().is_none());

            let (end, group) = (shapes.cut().unwrap_or(80), &shapes.groups[&(0, 0, Form::Line)]);
            let mut read = vec![BTreeSet::new(); end as usize];
            for series in &group.moving {
                let frames = read.iter_mut().zip(decode(series, end));
                frames.for_each(|(frame, numbers)| frame.extend(numbers.map(|it| it[0])));
            }
            let resting = decode(&group.resting, group.resting.end());
            for [place, from, to] in decode(&group.spans, group.spans.end()).into_iter().flatten() {
                let x = resting[place as usize].unwrap()[0];
                let frames = read.iter_mut().take(to as usize).skip(from as usize);
                frames.for_each(|frame| _ = frame.insert(x));
            }
            assert_eq!(read, frames[..end as usize]);
        }
    }

    #[test]
    fn shapes_end_where_the_room_does() {
        for frames_at_rest in [1_u32, 2, 5] {
            let mut shapes = Shapes::new(20_000);
            for frame in 0..1000 {
                let step = frame / frames_at_rest;
                shapes.add(line(1, 7));
                (0..9).for_each(|it| shapes.add(line(0, u32::pow(step * 9 + it, 2) % 9973)));
                shapes.end_frame();
            }
            shapes.finish();
            assert!(shapes.cut().is_some_and(|frame| (20..500).contains(&frame)));
            assert!(shapes.to_json().to_string().len() < 20_400);
            assert_eq!(shapes.groups[&(0, 1, Form::Line)].spans.end(), 1);
        }
    }
}
