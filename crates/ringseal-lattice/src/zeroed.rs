//! Zeroed memory for public values.

use std::alloc::{Layout, handle_alloc_error};

use bytemuck::{Zeroable, try_zeroed_vec};

/// Where memory is short it fails as any other allocation does. `bytemuck`'s own would panic.
pub fn zeroed_vec<T: Zeroable>(len: usize) -> Vec<T> {
    try_zeroed_vec(len).unwrap_or_else(|()| {
        handle_alloc_error(Layout::array::<T>(len).expect("a length that fits in memory"))
    })
}
