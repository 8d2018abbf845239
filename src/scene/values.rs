//! The values that mean the same anywhere in a file.

use alloc::vec::Vec;

use toml::de::DeValue;

use super::MAX_BYTES;
use super::error::Parsed;
use super::node::{Node, Value};
use crate::blend::Blend;
use crate::config::{self, Check};
use crate::lane::Lane;
use crate::math::{Interval, Quat, Rect, Vec2, Vec3, vec2};
use crate::rig::{AimEye, Distance};
use crate::view::Pose;

/// Rounded once, so that 90° is exactly the library's quarter turn.
pub(super) fn radians(degrees: f32) -> f32 {
    (f64::from(degrees).to_radians() as f32).flush()
}

/// A list of exactly `N` numbers, which `form` describes.
pub(super) fn numbers<const N: usize>(node: &Node<'_>, form: &str) -> Parsed<[f32; N]> {
    let items = node.items(N).ok().filter(|items| items.len() == N);
    let mut numbers = [0.0; N];
    for (number, item) in numbers.iter_mut().zip(items.ok_or_else(|| node.expected(form))?) {
        *number = item.get()?;
    }
    Ok(numbers)
}

/// Three numbers as the file has them.
pub(super) fn triple(node: &Node<'_>) -> Parsed<Vec3> {
    numbers(node, "three numbers, as in [0, 0, 0]").map(Vec3::from)
}

/// A position or an offset of the file's, in the library's axes.
pub(super) fn point(node: &Node<'_>, given: Vec3) -> Parsed<Vec3> {
    config::point("", node.axes.point(given)).map_err(|error| node.expected(error.requirement()))
}

pub(super) fn direction(node: &Node<'_>) -> Parsed<Vec3> {
    triple(node).map(|given| node.axes.direction(given))
}

/// The pose of a table with these two keys.
pub(super) fn pose(position: &Node<'_>, rotation: &Node<'_>) -> Parsed<Pose> {
    Ok(Pose::new(position.or(Vec3::ZERO)?, rotation.or(Quat::IDENTITY)?))
}

macro_rules! values {
    ($($kind:ty: |$node:ident| $body:expr;)+) => {$(
        impl Value for $kind {
            fn read($node: &Node<'_>) -> Parsed<Self> {
                $body
            }
        }
    )+};
}

values! {
    bool: |node| node.value.and_then(DeValue::as_bool).ok_or_else(|| node.expected("true or false"));
    i32: |node| node.integer("a whole number of 32 bits");
    u32: |node| node.integer("a whole number from 0 to 4,294,967,295");
    Vec2: |node| numbers(node, "two numbers, as in [0, 0]").map(|[x, y]| vec2(x, y));
    Vec3: |node| point(node, triple(node)?);
    Pose: |node| node.keys(["position", "rotation"]).and_then(|[at, turn]| pose(&at, &turn));
}

impl<T: Value> Value for Option<T> {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.given().map(T::read).transpose()
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.require(node.is_list(), "a list")?;
        node.items(MAX_BYTES)?.iter().map(T::read).collect()
    }
}

impl Value for Interval {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let [min, max] = numbers(node, "a range, as in [min, max]")?;
        node.require(min <= max, "a range with the lower number first")?;
        Ok(Self::new(min, max))
    }
}

impl Value for Quat {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let form = "degrees about X, Y and Z, as in [pitch, yaw, roll]";
        // `%` would call the `fmodf` of a C library, which a console may lack.
        let [pitch, yaw, roll] = numbers(node, form)?.map(|it| radians(libm::fmodf(it, 720.0)));
        Ok(Self::from_yaw_pitch_roll(yaw, pitch, roll))
    }
}

impl Value for Rect {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        if node.is_table() {
            let [min, max] = node.keys(["min", "max"])?;
            return Ok(Self::new(min.get()?, max.get()?));
        }
        let form = "shares of the screen, as in [width, height], or a table of `min` and `max`";
        numbers(node, form).map(|[width, height]| Self::centered(width, height))
    }
}

impl Value for Blend {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        if node.is_text() {
            return node.word(&[("cut", Self::CUT)]);
        }
        if !node.is_table() {
            return node.within(None, 0.0, 3600.0).map(Self::ease);
        }
        let [time, curve, slopes, inertial, hold_size] =
            node.keys(["time", "curve", "slopes", "inertial", "hold_size"])?;
        let [start, end] = match Node::choice([&curve, &slopes])? {
            None => [0.0, 0.0],
            Some(0) => curve.word(&[
                ("ease", [0.0, 0.0]),
                ("linear", [1.0, 1.0]),
                ("ease_in", [0.0, 2.0]),
                ("ease_out", [2.0, 0.0]),
            ])?,
            Some(_) => numbers(&slopes, "two slopes, as in [start, end]")?,
        };
        let blend = Self::hermite(time.get()?, start, end);
        let blend = blend.inertial(inertial.or(false)?).hold_size(hold_size.or(false)?);
        blend.check("").map_err(|error| node.expected(error.requirement()))
    }
}

impl Value for AimEye {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        if !node.is_table() {
            let form = "a position, or a table of `arm` and `damping`";
            return point(node, numbers(node, form)?.into()).map(Self::Fixed);
        }
        let [arm, damping] = node.keys(["arm", "damping"])?;
        Ok(Self::Trailing { arm: arm.get()?, damping: damping.or(Self::TRAILING.1)? })
    }
}

impl Value for Distance {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        if node.is_table() {
            node.keys(["boom_ratio"]).and_then(|[ratio]| ratio.get()).map(Self::BoomRatio)
        } else if node.is_text() {
            node.word(&[("frame_all", Self::FrameAll)])
        } else {
            node.length(None).map(Self::Fixed)
        }
    }
}
