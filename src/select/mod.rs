//! Which cameras are live.
