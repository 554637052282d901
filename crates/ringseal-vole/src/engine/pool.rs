//! Memory for wires, which is used many times and wiped once.

use std::{
    cell::RefCell,
    mem,
    ops::{Deref, DerefMut},
    rc::Rc,
};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use ringseal_scheme::internal::Wiped;

use crate::block::Block;

const UNIT_BLOCKS: usize = 64;

/// It starts on a line of the cache, so that no vector straddles two.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Unit([Block; UNIT_BLOCKS]);

impl Default for Unit {
    fn default() -> Self {
        Self::zeroed()
    }
}

/// Entry `n` has the spare memory of `n` units. It is wiped when the last buffer is dropped.
#[derive(Clone, Default)]
pub struct Pool(Rc<RefCell<Vec<Vec<Wiped<Unit>>>>>);

impl Pool {
    /// It still holds what its last user left.
    pub fn take(&self, len: usize) -> Buffer {
        let (mut spare, units) = (self.0.borrow_mut(), len.div_ceil(UNIT_BLOCKS));
        if spare.len() <= units {
            spare.resize_with(units + 1, Vec::new);
        }
        Buffer {
            pool: self.clone(),
            units: spare[units].pop().unwrap_or_else(|| Wiped::zeroed(units)),
            len,
        }
    }

    pub fn copy(&self, blocks: &[Block]) -> Buffer {
        let mut copy = self.take(blocks.len());
        copy.copy_from_slice(blocks);
        copy
    }
}

pub struct Buffer {
    pub pool: Pool,
    units: Wiped<Unit>,
    len: usize,
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        self.pool.copy(self)
    }
}

impl Deref for Buffer {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        &cast_slice(&self.units)[..self.len]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        &mut cast_slice_mut(&mut self.units)[..self.len]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let units = mem::replace(&mut self.units, Wiped::zeroed(0));
        self.pool.0.borrow_mut()[units.len()].push(units);
    }
}
