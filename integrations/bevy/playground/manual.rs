//! Compiles the snippets of the manual's page, which need all of Bevy.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod page {}
