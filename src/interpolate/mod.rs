//! Rendering between fixed steps.
