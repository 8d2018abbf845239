//! Effects on a shot.
