//! Keyframes.
