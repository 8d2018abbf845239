//! Filling any config from a table, by its description.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::context::{Context, Indices};
use super::error::Parsed;
use super::node::Node;
use super::setting::{Config, Setting};
use super::values::{radians, triple};
use crate::config::{Measured, Range, Unit};
use crate::limits::MAX_COORDINATE;
use crate::math::{Interval, Rect, Vec2, Vec3, vec2, vec3};
use crate::rig::{Dolly, Drive};
use crate::view::Lens;

/// The config of a table that has no other keys than its fields and `others`.
pub(super) fn read<C: Config>(
    context: &mut Context<'_>,
    table: &Node<'_>,
    others: &[&str],
) -> Parsed<C> {
    table.allow_only(&[others, &C::keys()].concat())?;
    fill(context, table)
}

/// As [`read`], whatever other keys the table has.
pub(super) fn fill<C: Config>(context: &mut Context<'_>, table: &Node<'_>) -> Parsed<C> {
    let mut config = C::default();
    // A clip's field of view is an angle or a height, by the lens.
    let lens = context.optics.read(&table.child("lens"))?.lens();
    for (field, setting) in config.settings() {
        let node = table.child(field.name);
        if node.given().is_some() || matches!(setting, Setting::Lens(_)) {
            set(context, setting, &node, field.range, &lens)?;
        }
    }
    Ok(config)
}

fn set(
    context: &mut Context<'_>,
    setting: Setting<'_>,
    node: &Node<'_>,
    range: Option<Range>,
    lens: &Lens,
) -> Parsed<()> {
    let number = |given: f32| match range.filter(|range| range.unit.is_angular()) {
        Some(range) => {
            let holds = (range.min..=range.max).contains(&radians(given));
            node.require(holds, range.in_file()).map(|()| radians(given))
        }
        None => Ok(range.map_or(given, |range| given.converted(&node.axes, range))),
    };
    let ends = |Interval { min, max }| Ok(Interval::new(number(min)?, number(max)?));
    match setting {
        Setting::Flag(value) => *value = node.get()?,
        Setting::Integer(value) => *value = node.get()?,
        Setting::Count(value) => *value = node.get()?,
        Setting::Number(value) => *value = number(node.get()?)?,
        Setting::OptionalNumber(value) => *value = Some(number(node.get()?)?),
        Setting::Pair(value) => {
            let Vec2 { x, y } = node.get()?;
            *value = vec2(number(x)?, number(y)?);
        }
        Setting::Point(value) => {
            let given = triple(node)?;
            let Vec3 { x, y, z } = range.map_or(given, |range| range.turned(given, &node.axes));
            *value = vec3(number(x)?, number(y)?, number(z)?);
        }
        Setting::Range(value) => *value = ends(node.get()?)?,
        Setting::OptionalRange(value) => *value = Some(ends(node.get()?)?),
        Setting::Rectangle(value) => {
            let given: Rect = node.get()?;
            *value = range.map_or(given, |range| given.converted(&node.axes, range));
        }
        Setting::Pose(value) => *value = node.get()?,
        Setting::Lens(value) => *value = *lens,
        Setting::Blend(value) => *value = node.get()?,
        Setting::States(value) => *value = context.state(node)?,
        Setting::Eye(value) => *value = node.get()?,
        Setting::Distance(value) => *value = node.get()?,
        Setting::Dolly(value) => *value = context.dolly(node)?,
        Setting::Drive(value) => *value = context.drive(node)?,
        Setting::Clip(value) => *value = context.clip(node, lens)?,
        Setting::Clips(value) => *value = context.angles(node, lens)?,
        Setting::Volume(value) => *value = node.get()?,
        Setting::Rooms(value) => *value = node.get()?,
        Setting::Choice(value) => {
            let words = value.words();
            let words: Vec<_> = words.iter().map(|it| it.0.as_str()).zip(0..).collect();
            value.choose(node.word(&words)?);
        }
    }
    Ok(())
}

/// Turns the scene's own indices of rails and tracks into a director's.
pub(super) fn renumber(setting: Setting<'_>, indices: &Indices) {
    use Setting::*;
    match setting {
        Dolly(self::Dolly::Rail(rail)) | Drive(self::Drive::Rail(rail)) => indices.rail(rail),
        Clip(clip) => indices.clip(clip),
        Clips(clips) => clips.iter_mut().flatten().for_each(|clip| indices.clip(clip)),
        Dolly(self::Dolly::Fixed(_)) | Drive(self::Drive::Once | self::Drive::Loop) => {}
        Flag(_) | Integer(_) | Count(_) | Number(_) | OptionalNumber(_) | Pair(_) | Point(_) => {}
        Range(_) | OptionalRange(_) | Rectangle(_) | Pose(_) | Lens(_) | Blend(_) => {}
        States(_) | Eye(_) | Distance(_) | Volume(_) | Rooms(_) | Choice(_) => {}
    }
}

/// `value` to four significant digits, by `round`.
pub(super) fn four_digits(value: f64, round: fn(f64) -> f64) -> f64 {
    let digits = 3.0 - libm::floor(libm::log10(value.abs().max(1e-12)));
    let scale = libm::pow(10.0, digits.abs());
    if digits < 0.0 { round(value / scale) * scale } else { round(value * scale) / scale }
}

impl Range {
    /// Its ends in a file's units. Degrees are rounded inward, so that each end is accepted.
    pub(super) fn ends_in_file(&self) -> [f64; 2] {
        if !self.unit.is_angular() {
            return [self.min, self.max].map(|end| four_digits(end.into(), libm::round));
        }
        let (min, max) = (f64::from(self.min).to_degrees(), f64::from(self.max).to_degrees());
        let limit = f64::from(MAX_COORDINATE);
        [four_digits(min, libm::ceil).max(-limit), four_digits(max, libm::floor).min(limit)]
    }

    /// Its words, in a file's units.
    pub(super) fn in_file(&self) -> String {
        let [min, max] = self.ends_in_file().map(|end| match end.abs() {
            0.0 | 1e-3..1e6 => format!("{end}"),
            _ => format!("{end:e}"),
        });
        match self.unit {
            Unit::Radians => format!("from {min}° to {max}°"),
            Unit::RadiansPerSecond => format!("from {min}° to {max}° a second"),
            Unit::RadiansPerSecondSquared => format!("from {min}° to {max}° a second squared"),
            _ => self.text.into(),
        }
    }
}
