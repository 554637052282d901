//! The trustees' shuffle: each takes one layer off every packet, and sorts what is left.

pub mod checked;
pub mod complaint;
pub mod follow;
pub mod lists;
pub mod next_box;
pub mod options;
mod peel;
mod spool;
pub mod turn;
