//! The keys' parents: step 3's pass over the ring, and what lets step 6 do without another.
//!
//! For random `ρ`, a parent's `Σ ρ_j·parent[32·j + k]` must be `⟨Σ ρ_j·Γ_j, key_k⟩`. That takes a
//! quarter of a second fold, and a wrong parent passes with probability `1/q` (Freivalds's test).
//! Everything here is public.

use ringseal_scheme::{
    Error,
    internal::{BLOCK_KEYS, Checksum, Ring},
};

#[cfg(test)]
use crate::testing::struck;
use crate::{
    algebra::{Factors, Packed, Poly, combine, field},
    params::{ARITY, CHECKS},
    simd::{Backend, dispatch},
    tree::{Checks, Folder},
};

/// Level 1, a 32nd of the ring's size. It is kept in memory, because its `Γ` is not known until the
/// signer's node on it has been found.
pub struct Parents {
    pub nodes: Vec<Packed>,
    /// `ρ`.
    weights: [u32; CHECKS],
    /// Of `Σ ρ_j·Γ_j`, and of its product with each key.
    checksum: u64,
}

impl Parents {
    /// Step 3. An earlier pass has refused any bad key.
    pub fn of(ring: &Ring, checks: &Checks, weights: [u32; CHECKS]) -> Result<Self, Error> {
        let (combined, mut checksum) = combined(checks, &weights);
        let combined = Factors::new(&[combined]);
        let mut nodes = Vec::with_capacity(ring.header().members.div_ceil(ARITY));
        ring.guarded_pass(&mut |block| {
            let keys = block.as_chunks().0;
            #[cfg(test)]
            let keys = &struck("keys to fold", keys.to_vec());
            checks.fold(keys, &mut nodes);
            for group in block.as_chunks().0.chunks(ARITY) {
                let products = combined.times::<ARITY>(Backend::active(), group);
                checksum.update(bytemuck::bytes_of(&products));
            }
            Ok(())
        })?;
        #[cfg(test)]
        let nodes = struck("parents", nodes);
        Ok(Self {
            nodes,
            weights,
            checksum: checksum.finish(),
        })
    }

    /// Step 6: gives them to a verifier. Whether they are the keys' parents under its `Γ`.
    pub fn stand_in_for_keys(&self, folder: &mut Folder) -> bool {
        let (_, mut checksum) = combined(folder.lowest(), &self.weights);
        for block in self.nodes.chunks(BLOCK_KEYS) {
            folder.absorb_parents(block);
            for parent in block {
                checksum.update(bytemuck::bytes_of(&self.products_in(parent)));
            }
        }
        checksum.finish() == self.checksum
    }

    /// `Σ ρ_j·parent[32·j + k]`.
    fn products_in(&self, parent: &Packed) -> [u32; ARITY] {
        dispatch!(Backend::active(), |_| {
            let (parent, mut products) = (Poly::from_bytes(parent), [0; ARITY]);
            for (row, weight) in parent.0.as_chunks::<ARITY>().0.iter().zip(self.weights) {
                for (sum, &x) in products.iter_mut().zip(row) {
                    *sum = field::reduce(u64::from(*sum) + u64::from(weight) * u64::from(x));
                }
            }
            products
        })
    }
}

/// `Σ ρ_j·Γ_j`, and a checksum that has taken it.
fn combined(checks: &Checks, weights: &[u32; CHECKS]) -> (Poly, Checksum) {
    let (combined, mut checksum) = (combine(weights, checks.vectors()), Checksum::default());
    checksum.update(&combined.to_bytes());
    (combined, checksum)
}
