//! Whole matches, and the relay's limits, with no socket.

mod limits;
mod mangled;
mod matches;
