//! A level of cameras under a director.

mod axes;
mod clear_shot;
mod hand_over;
mod jumps;
mod play;
mod post;
mod state;
mod streaming;
mod walk;
mod walls;
