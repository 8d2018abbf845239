//! The supported ranges. Frame input beyond them is flagged, and config is refused.

/// The largest magnitude of a coordinate, a distance or any other number handed in, in its unit.
pub const MAX_COORDINATE: f32 = 1e6;

/// The longest step or time constant, in seconds.
pub const MAX_TIME: f32 = 3600.0;

/// The largest magnitude in a state or an output: sums of a few inputs fit under it.
pub(crate) const MAX_STATE: f32 = 1e8;
