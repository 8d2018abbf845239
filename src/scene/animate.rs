//! The table `animate`: tracks that drive the fields of a rig's config.

use alloc::vec::Vec;

use super::context::{Context, Indices};
use super::error::Parsed;
use super::fields::renumber;
use super::node::Node;
use super::setting::{Config, Setting};
use super::tracks::{Holds, is_track};
use super::values::radians;
use crate::config::{Field, Measured, Unit};
use crate::convert::Conversion;
use crate::director::Animation;
use crate::lane::Lane;
use crate::math::{Interval, Quat, Vec2, Vec3, vec2, vec3};
use crate::rig::{AimEye, Distance, Dolly, Drive, Playback};
use crate::shot::with_field_of_view;
use crate::view::Lens;

/// The keys of the animation itself.
const OWN: [&str; 3] = ["drive", "speed", "weight"];

/// A field, or a part of one, that a track can drive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Channel {
    pub key: &'static str,
    /// The key below that one, or nothing for the whole.
    pub part: &'static str,
    pub holds: Holds,
    /// The index of the field.
    field: usize,
    /// Whether its track of pairs or ranges is in degrees.
    in_degrees: bool,
}

pub(super) fn channels(config: &mut impl Config) -> Vec<Channel> {
    let each = |(index, (field, setting))| channels_of(index, field, &setting);
    config.settings().enumerate().flat_map(each).collect()
}

fn channels_of(index: usize, field: &Field, setting: &Setting<'_>) -> Vec<Channel> {
    use {Holds::*, Setting::*};
    let is_angle = field.range.is_some_and(|range| range.unit.is_angular());
    let number = if is_angle { Angles } else { Numbers };
    let parts: &[(&str, Holds)] = match setting {
        Integer(_) | Count(_) | Number(_) | OptionalNumber(_) => &[("", number)],
        Pair(_) => &[("", Pairs)],
        Point(_) | Dolly(_) => &[("", Points)],
        Range(_) | OptionalRange(_) => &[("", Ranges), ("min", number), ("max", number)],
        Rectangle(_) => &[("", Rectangles), ("min", Pairs), ("max", Pairs)],
        Pose(_) => &[("position", Points), ("rotation", Rotations)],
        Lens(lens) => {
            let size = if lens.orthographic { Numbers } else { Angles };
            &[("", size), ("near", Numbers), ("far", Numbers), ("shift", Pairs)]
        }
        Eye(_) => &[("", Points), ("arm", Points), ("damping", Numbers)],
        Distance(_) => &[("", Numbers), ("boom_ratio", Numbers)],
        Flag(_) | Blend(_) | States(_) | Drive(_) | Clip(_) | Clips(_) => &[],
        Volume(_) | Rooms(_) | Choice(_) => &[],
    };
    let channel = |&(part, holds)| {
        let key = match (field.name, part) {
            ("lens", "") => "field_of_view",
            // An animation has a speed of its own.
            ("speed", _) => "clip_speed",
            (name, _) => name,
        };
        Channel { key, part, holds, field: index, in_degrees: is_angle && holds != Angles }
    };
    parts.iter().map(channel).collect()
}

/// Sets a part of a field from the numbers of a key.
fn drive(setting: Setting<'_>, part: &str, key: [f32; 4]) {
    let [x, y, z, _] = key;
    let (pair, point) = (vec2(x, y), Vec3::from([x, y, z]));
    // An end that crosses the other takes it along, so that the range stays one.
    let ends = |Interval { min, max }| match part {
        "min" => Interval::new(x, Lane::max(max, x)),
        "max" => Interval::new(Lane::min(min, x), x),
        _ => Interval::new(x, Lane::max(x, y)),
    };
    match setting {
        Setting::Integer(value) => *value = x.nearest_whole() as i32,
        Setting::Count(value) => *value = x.nearest_whole() as u32,
        Setting::Number(value) => *value = x,
        Setting::OptionalNumber(value) => *value = Some(x),
        Setting::Pair(value) => *value = pair,
        Setting::Point(value) => *value = point,
        Setting::Range(value) => *value = ends(*value),
        Setting::OptionalRange(value) => *value = Some(ends(value.unwrap_or(Interval::new(x, x)))),
        Setting::Rectangle(it) if part == "max" => (it.min, it.max) = (it.min.min(pair), pair),
        Setting::Rectangle(it) => (it.min, it.max) = (pair, it.max.max(pair)),
        Setting::Pose(pose) if part == "position" => pose.position = point,
        Setting::Pose(pose) => pose.rotation = Quat::from(key),
        Setting::Lens(lens) => *lens = driven_lens(lens, part, pair),
        Setting::Eye(eye) => {
            let (arm, damping) = match *eye {
                AimEye::Trailing { arm, damping } => (arm, damping),
                AimEye::Fixed(_) => AimEye::TRAILING,
            };
            *eye = match part {
                "arm" => AimEye::Trailing { arm: point, damping },
                "damping" => AimEye::Trailing { arm, damping: x },
                _ => AimEye::Fixed(point),
            };
        }
        Setting::Distance(value) if part == "boom_ratio" => *value = Distance::BoomRatio(x),
        Setting::Distance(value) => *value = Distance::Fixed(x),
        Setting::Dolly(value) => *value = Dolly::Fixed(point),
        Setting::Flag(_) | Setting::Blend(_) | Setting::States(_) | Setting::Drive(_) => {}
        Setting::Clip(_) | Setting::Clips(_) | Setting::Volume(_) => {}
        Setting::Rooms(_) | Setting::Choice(_) => {}
    }
}

/// A key of a track in the library's axes, by the field that it drives.
fn imported(
    key: [f32; 4],
    field: &Field,
    setting: &Setting<'_>,
    part: &str,
    how: &Conversion,
) -> [f32; 4] {
    let lengths = || key.map(|number| how.length(number));
    match (setting, part, field.range) {
        // A track of points was read as positions, which this field is not.
        (Setting::Point(_), _, Some(range)) if range.unit != Unit::Metres || range.min >= 0.0 => {
            let [x, y, z, _] = key;
            let Vec3 { x, y, z } = how.reversed().point(vec3(x, y, z)).converted(how, range);
            [x, y, z, 0.0]
        }
        (Setting::Point(_), ..) => key,
        (Setting::Lens(lens), "", _) if lens.orthographic => lengths(),
        (Setting::Lens(_), "near" | "far", _) | (Setting::Distance(_), "", _) => lengths(),
        (.., Some(range)) => key.map(|number| number.converted(how, range)),
        (.., None) => key,
    }
}

fn driven_lens(lens: &Lens, part: &str, value: Vec2) -> Lens {
    let (center, half) = (lens.center(), lens.half_size());
    match part {
        "near" => Lens { near: value.x, ..*lens },
        "far" => Lens { far: value.x, ..*lens },
        "shift" => lens.shifted(value - vec2(center.x / half.x, center.y / half.y) * 0.5),
        _ => with_field_of_view(lens, value.x),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Animate {
    drive: Drive,
    speed: f32,
    weight: Option<u32>,
    bindings: Vec<(Channel, u32)>,
    /// What imports the file's lengths.
    axes: Conversion,
}

impl Animate {
    pub fn read(context: &mut Context<'_>, table: &Node<'_>, channels: &[Channel]) -> Parsed<Self> {
        let by_key = || channels.chunk_by(|a, b| a.key == b.key);
        let keys = by_key().flat_map(<[_]>::first).map(|channel| channel.key);
        table.allow_only(&OWN.into_iter().chain(keys).collect::<Vec<_>>())?;
        let [drive, speed, weight] = OWN.map(|key| table.child(key));
        let drive = drive.given().map_or(Ok(Drive::Once), |drive| context.drive(drive))?;
        let speed = speed.or(1.0)?;
        Playback::new(drive, speed).map_err(|error| table.refuse(error))?;

        let mut bindings = Vec::new();
        for channels in by_key() {
            let [first, ..] = channels else { continue };
            let node = table.child(first.key);
            let parts: Vec<_> =
                channels.iter().map(|it| it.part).filter(|it| !it.is_empty()).collect();
            let has_parts = node.is_table() && !is_track(&node) && !parts.is_empty();
            let by_parts = has_parts || !first.part.is_empty();
            if by_parts {
                node.allow_only(&parts)?;
            }
            for &channel in channels.iter().filter(|channel| channel.part.is_empty() != by_parts) {
                let node = if by_parts { node.child(channel.part) } else { node.clone() };
                let Some(track) = context.tracks.index(&node, channel.holds)? else { continue };
                bindings.push((channel, track));
                if channel.holds == Holds::Rectangles {
                    bindings.push((Channel { part: "max", ..channel }, track + 1));
                }
            }
        }
        Ok(Self {
            drive,
            speed,
            weight: context.tracks.index(&weight, Holds::Numbers)?,
            bindings,
            axes: table.axes,
        })
    }

    pub fn renumber(&mut self, indices: &Indices) {
        renumber(Setting::Drive(&mut self.drive), indices);
        let tracks = self.bindings.iter_mut().map(|(_, track)| track).chain(&mut self.weight);
        tracks.for_each(|track| indices.track(track));
    }

    pub fn animation<R: Config + 'static>(&self) -> Animation<R> {
        let mut animation = Animation::new(self.drive).speed(self.speed);
        if let Some(track) = self.weight {
            animation = animation.weight(track);
        }
        let axes = self.axes;
        self.bindings.iter().fold(animation, |animation, &(channel, track)| {
            let set = move |config: &mut R, key: [f32; 4]| {
                let key = if channel.in_degrees { key.map(radians) } else { key };
                if let Some((field, setting)) = config.settings().nth(channel.field) {
                    let key = imported(key, field, &setting, channel.part, &axes);
                    drive(setting, channel.part, key);
                }
            };
            match channel.holds {
                Holds::Numbers | Holds::Angles => {
                    animation.bind(track, move |config, number: f32| set(config, [number; 4]))
                }
                Holds::Rotations => {
                    animation.bind(track, move |config, turn: Quat| set(config, turn.into()))
                }
                Holds::Points | Holds::Pairs | Holds::Ranges | Holds::Rectangles => animation
                    .bind(track, move |config, Vec3 { x, y, z }| set(config, [x, y, z, 0.0])),
            }
        })
    }
}
