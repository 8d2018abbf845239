//! Lenses, matrices and axes for any engine, and multi-view.

// The references are computed with the system's maths on purpose.
#![allow(clippy::disallowed_methods)]

mod common;

mod views {
    mod axes;
    mod lenses;
    mod matrices;
    mod screen;

    #[cfg(feature = "std")]
    mod comfort;
    #[cfg(feature = "std")]
    mod cull_case;
    #[cfg(feature = "std")]
    mod culling;
    #[cfg(feature = "std")]
    mod displays;
    #[cfg(feature = "std")]
    mod frames;
    #[cfg(feature = "std")]
    mod hardware;
}
