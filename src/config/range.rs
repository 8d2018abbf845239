//! The range and the unit of a field's numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    One,
    Metres,
    /// Along the camera's own axes.
    OwnMetres,
    Seconds,
    /// For the right, the up and the depth of the picture, which are the same in any axes.
    PictureSeconds,
    Radians,
    Hertz,
    MetresPerSecond,
    RadiansPerSecond,
    RadiansPerSecondSquared,
    ScreenUnits,
}

impl Unit {
    /// Whether scene files have degrees in its place.
    pub const fn is_angular(self) -> bool {
        matches!(self, Self::Radians | Self::RadiansPerSecond | Self::RadiansPerSecondSquared)
    }

    /// Whether it scales with a game's unit of length.
    pub const fn is_length(self) -> bool {
        match self {
            Self::Metres | Self::OwnMetres | Self::MetresPerSecond => true,
            Self::Radians | Self::RadiansPerSecond | Self::RadiansPerSecondSquared => false,
            Self::One | Self::Seconds | Self::PictureSeconds | Self::Hertz | Self::ScreenUnits => {
                false
            }
        }
    }
}

/// What each number of a field must lie in, with both ends included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub min: f32,
    pub max: f32,
    pub unit: Unit,
    /// The same in words, for an error that needs no formatting.
    pub text: &'static str,
}

/// `range!(data ...)` is a [`Range`], and `range!(text ...)` its words as a literal. What follows
/// is one of the names here, or has the form `0 to 100 Hertz`.
macro_rules! range {
    ($form:ident time) => { $crate::config::range!($form 0 to 3600 Seconds) };
    ($form:ident length) => { $crate::config::range!($form 0 to 1e6 Metres) };
    ($form:ident offset) => { $crate::config::range!($form -1e6 to 1e6 Metres) };
    ($form:ident screen) => { $crate::config::range!($form -4 to 4 ScreenUnits) };
    ($form:ident angle) => { $crate::config::range!($form -1e6 to 1e6 Radians) };
    (text pitch) => { "from -π/2 to π/2 rad" };
    (data pitch) => { $crate::config::range!(@half_turns -0.5, 0.5, pitch) };
    (text half_turn) => { "from 0 to π rad" };
    (data half_turn) => { $crate::config::range!(@half_turns 0.0, 1.0, half_turn) };
    (text turn) => { "from -2π to 2π rad" };
    (data turn) => { $crate::config::range!(@half_turns -2.0, 2.0, turn) };
    // A negative literal is taken apart, or `stringify!` would put a space after its sign.
    (text -$min:literal to $max:literal $unit:ident) => {
        concat!("from -", stringify!($min), " to ", stringify!($max), $crate::config::range!(@ $unit))
    };
    (text $min:literal to $max:literal $unit:ident) => {
        concat!("from ", stringify!($min), " to ", stringify!($max), $crate::config::range!(@ $unit))
    };
    (data -$min:literal to $max:literal $unit:ident) => {
        $crate::config::range!(@new -$min as f32, $max as f32, $unit, -$min to $max $unit)
    };
    (data $min:literal to $max:literal $unit:ident) => {
        $crate::config::range!(@new $min as f32, $max as f32, $unit, $min to $max $unit)
    };
    (@new $min:expr, $max:expr, $unit:ident, $($words:tt)+) => {
        $crate::config::Range {
            min: $min,
            max: $max,
            unit: $crate::config::Unit::$unit,
            text: $crate::config::range!(text $($words)+),
        }
    };
    (@half_turns $min:literal, $max:literal, $name:ident) => {{
        use core::f32::consts::PI;
        $crate::config::range!(@new $min * PI, $max * PI, Radians, $name)
    }};
    (@ One) => { "" };
    (@ Metres) => { " m" };
    (@ OwnMetres) => { " m" };
    (@ Seconds) => { " s" };
    (@ PictureSeconds) => { " s" };
    (@ Radians) => { " rad" };
    (@ Hertz) => { " Hz" };
    (@ MetresPerSecond) => { " m/s" };
    (@ RadiansPerSecond) => { " rad/s" };
    (@ RadiansPerSecondSquared) => { " rad/s^2" };
    (@ ScreenUnits) => { " screen units" };
}
pub(crate) use range;
