//! The frames on which each track has a camera, and where its hero is on them.

use viewrig::rail::Point;

use crate::tracks::{Sample, Track};

/// The hero is this far above its track.
pub const HERO_OFFSET: Point = Point([0.0, 1.5, 0.0]);

/// A stretch between two samples is a jump if it is both this long and this fast.
const JUMP_METRES: f64 = 2.0;
const JUMP_SPEED: f64 = 50.0;

/// A sample counts as on a frame if it is within this share of a frame from it.
const FRAME_TOLERANCE: f64 = 1e-3;

pub fn is_jump(stretch: Point, seconds: f64) -> bool {
    stretch.length() > JUMP_METRES.max(JUMP_SPEED * seconds)
}

pub struct Lifetime<'a> {
    pub track: &'a Track,
    pub first_frame: u64,
    pub last_frame: u64,
}

impl Lifetime<'_> {
    pub fn frames(&self) -> u64 {
        self.last_frame - self.first_frame + 1
    }
}

/// Frames are counted from the earliest sample.
pub struct Timeline<'a> {
    start: f64,
    hz: f64,
    lifetimes: Vec<Lifetime<'a>>,
}

impl<'a> Timeline<'a> {
    pub fn new(tracks: &'a [Track], hz: f64) -> Self {
        let start = tracks.iter().map(|track| track.samples[0].time).fold(f64::MAX, f64::min);
        let lifetime = |track: &'a Track| {
            let frame_of = |index: usize| (track.samples[index].time - start) * hz;
            let first_frame = (frame_of(0) - FRAME_TOLERANCE).ceil() as u64;
            // A track that falls between two frames gets the later one.
            let last_frame =
                first_frame.max((frame_of(track.samples.len() - 1) + FRAME_TOLERANCE) as u64);
            Lifetime { track, first_frame, last_frame }
        };
        let mut lifetimes: Vec<Lifetime<'a>> = tracks.iter().map(lifetime).collect();
        lifetimes.sort_by_key(|lifetime| lifetime.first_frame);
        Self { start, hz, lifetimes }
    }

    /// In order of first frame, then of id.
    pub fn lifetimes(&self) -> &[Lifetime<'a>] {
        &self.lifetimes
    }

    pub fn camera_frames(&self) -> u64 {
        self.lifetimes.iter().map(Lifetime::frames).sum()
    }

    /// From the first to the last, with any on which nobody is there.
    pub fn frames(&self) -> u64 {
        self.lifetimes.iter().map(|lifetime| lifetime.last_frame + 1).max().unwrap_or(0)
    }

    pub fn hz(&self) -> f64 {
        self.hz
    }

    pub fn dt(&self) -> f32 {
        (1.0 / self.hz) as f32
    }

    /// In seconds, on the file's clock.
    pub fn time(&self, frame: u64) -> f64 {
        self.start + frame as f64 / self.hz
    }

    /// The centre and the radius of a sphere round every hero.
    pub fn bounds(&self) -> (Point, f64) {
        let (mut low, mut high) = ([f64::MAX; 3], [f64::MIN; 3]);
        for sample in self.lifetimes.iter().flat_map(|lifetime| &lifetime.track.samples) {
            for (axis, value) in sample.position.into_iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(value), high[axis].max(value));
            }
        }
        let half = (Point(high) - Point(low)) * 0.5;
        (Point(low) + half + HERO_OFFSET, half.length())
    }
}

/// Interpolates a track at rising times.
pub struct Cursor<'a> {
    /// The last sample that was passed, and all after it.
    rest: &'a [Sample],
    /// On the track, not above it.
    position: Point,
}

impl<'a> Cursor<'a> {
    pub fn new(track: &'a Track, time: f64) -> Self {
        let mut cursor = Self { rest: &track.samples, position: Point(track.samples[0].position) };
        cursor.advance(time);
        cursor
    }

    pub fn feet(&self) -> Point {
        self.position
    }

    pub fn hero(&self) -> Point {
        self.position + HERO_OFFSET
    }

    /// Moves on to `time`, and gives the part of the move that was made in jumps.
    pub fn advance(&mut self, time: f64) -> Point {
        let mut jumped = Point::default();
        while let [from, to, ..] = self.rest {
            let (stretch, seconds) =
                (Point(to.position) - Point(from.position), to.time - from.time);
            let position = match time < to.time {
                true => Point(from.position) + stretch * ((time - from.time) / seconds).max(0.0),
                false => Point(to.position),
            };
            if is_jump(stretch, seconds) {
                jumped = jumped + (position - self.position);
            }
            self.position = position;
            if time < to.time {
                break;
            }
            self.rest = &self.rest[1..];
        }
        jumped
    }
}
