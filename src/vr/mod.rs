//! Multi-view.
