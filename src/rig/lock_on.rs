//! A rig.
