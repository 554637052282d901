//! From a box to a result.

pub mod methods;
mod opening;
pub mod results;
