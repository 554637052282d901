//! AES and GF(2^128), on each kind of processor. All but [`public`] takes constant time.
//!
//! The rest of the crate hands whole slices to a [`Backend`], so only the kernels here are compiled
//! once for each processor. Each kernel is written over the few operations that a processor supplies.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod arm;
mod field;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
mod instructions;
mod library;
mod portable;
mod prg;
mod public;
mod s_box;
mod sliced;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
mod wasm;
mod word;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

pub use field::{Field, Group, Node};
use portable::Portable;
pub use prg::{Leaves, Pair, Prg, counter};
use ringseal_scheme::internal::SimdLevel;

use crate::block::Block;

/// The kernels of one kind of processor.
#[derive(Clone, Copy)]
pub struct Backend {
    pub level: SimdLevel,
    pub field: &'static dyn Field,
    pub prg: &'static dyn Prg,
}

impl Backend {
    pub const PORTABLE: Self = Self {
        level: SimdLevel::Portable,
        field: &field::Kernels::<Portable>::NEW,
        prg: &sliced::Sliced::<Portable>::NEW,
    };

    pub fn for_signing() -> Self {
        Self::at(SimdLevel::allowed())
    }

    pub fn for_verifying() -> Self {
        Self::without_secrets_at(SimdLevel::allowed_without_secrets())
    }

    /// Its time may depend on the values, so a signer never takes it, not even to check her proof.
    pub fn without_secrets_at(level: SimdLevel) -> Self {
        match level {
            SimdLevel::Portable => public::backend(),
            _ => Self::at(level),
        }
    }

    /// The best that `level` allows and the processor has.
    pub fn at(level: SimdLevel) -> Self {
        let tuned = cfg_select! {
            target_arch = "x86_64" => { x86::backend(level) }
            all(target_arch = "aarch64", target_endian = "little") => { arm::backend(level) }
            all(target_arch = "wasm32", target_feature = "simd128") => { wasm::backend(level) }
            _ => { None }
        };
        // WebAssembly's level has no AES instructions on any processor, so Valgrind sees its cipher.
        tuned.unwrap_or(Self {
            level,
            prg: match aes::hardware_accelerated() && level != SimdLevel::Simd128 {
                true => &library::Library,
                false => Self::PORTABLE.prg,
            },
            ..Self::PORTABLE
        })
    }
}

/// Exchanges the rows and the columns of a square of bits.
pub fn transpose(square: &mut [Block; 128]) {
    word::transpose::<Portable>(square);
}
