//! A level of cameras under a director.

mod axes;
mod hand_over;
mod play;
mod state;
mod streaming;
mod walk;
mod walls;
