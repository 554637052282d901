//! The aggregation tree (Algorithm 4, steps 11 to 18), in one pass over the ring.
//!
//! A node is the sum of the `p_1` below it. That is less than `2^10·2^16`, so it is never reduced.

use std::iter;

use ringseal_scheme::internal::{Ring, declassified};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{
    Error, RingDigest,
    algebra::Vector,
    keygen::{KEY_LEN, decode_key},
    params::{COEFFICIENTS, INFO},
};

/// The levels above the leaves, each of which has one fragment: `⌈log2 members⌉`.
pub const fn height(members: usize) -> usize {
    members.next_power_of_two().ilog2() as usize
}

/// All that verification needs of a ring.
pub struct Root {
    pub digest: RingDigest,
    pub height: usize,
    /// `P_sum·2^d`.
    pub p_sum_shifted: Vector,
}

impl Root {
    pub fn of(ring: &Ring) -> Result<Self, Error> {
        let mut p_sum = vec![0; COEFFICIENTS];
        for_each_key(ring, |_, p1| add(&mut p_sum, &p1))?;
        Ok(Self::new(ring, &p_sum))
    }

    fn new(ring: &Ring, p_sum: &[u32]) -> Self {
        Self {
            digest: ring.header().digest,
            height: height(ring.header().members),
            p_sum_shifted: Vector::shifted(p_sum),
        }
    }
}

/// Gives `each` every member's key and its `p_1`.
pub fn for_each_key(ring: &Ring, mut each: impl FnMut(&[u8], Vec<u32>)) -> Result<(), Error> {
    ring.check_scheme(&INFO)?;
    ring.pass(&mut |block| {
        for key in block.chunks_exact(KEY_LEN) {
            each(key, decode_key(key)?);
        }
        Ok(())
    })
}

fn add(sum: &mut [u32], other: &[u32]) {
    iter::zip(sum, other).for_each(|(x, y)| *x += y);
}

struct Node {
    sum: Vec<u32>,
    holds_signer: Choice,
}

struct Level {
    /// A left child whose right sibling is not complete yet.
    waiting: Option<Node>,
    /// The sibling of the signer's ancestor. It stays zero if there is none.
    sibling: Zeroizing<Vec<u32>>,
}

impl Level {
    /// Gives the parent, if `right` completes one. Does the same work wherever the signer is.
    fn join(&mut self, right: Node) -> Option<Node> {
        let Some(mut left) = self.waiting.take() else {
            self.waiting = Some(right);
            return None;
        };
        let mask = |node: &Node| u32::conditional_select(&0, &u32::MAX, node.holds_signer);
        let (signer_left, signer_right) = (mask(&left), mask(&right));
        for ((sibling, x), y) in self.sibling.iter_mut().zip(&mut left.sum).zip(&right.sum) {
            *sibling |= (*x & signer_right) | (y & signer_left);
            *x += y;
        }
        left.holds_signer |= right.holds_signer;
        Some(left)
    }
}

/// The siblings of the signer's path from her leaf upwards, each times `2^d`, and the root.
pub fn path(ring: &Ring, signer: &[u8]) -> Result<(Vec<Vector>, Root), Error> {
    let empty = || Level {
        waiting: None,
        sibling: Zeroizing::new(vec![0; COEFFICIENTS]),
    };
    let height = height(ring.header().members);
    let mut levels: Vec<_> = iter::repeat_with(empty).take(height).collect();
    let climb = |levels: &mut [Level], node| levels.iter_mut().try_fold(node, |n, up| up.join(n));

    let mut root = None;
    for_each_key(ring, |key, sum| {
        // `ct_eq` on whole slices would take longer than the rest of the tree.
        let difference = iter::zip(key, signer).fold(0, |all, (x, y)| all | (x ^ y));
        let holds_signer = difference.ct_eq(&0);
        root = climb(&mut levels, Node { sum, holds_signer });
    })?;
    // A node that is left without a sibling aggregates with zero.
    for level in 0..height {
        if levels[level].waiting.is_some() {
            let zero = Node {
                sum: vec![0; COEFFICIENTS],
                holds_signer: Choice::from(0),
            };
            root = climb(&mut levels[level..], zero);
        }
    }

    // Public: a signature says that its signer is a member, and the error that she is not.
    let root = root.filter(|root| declassified(root.holds_signer.unwrap_u8()) == 1);
    let root = Root::new(ring, &root.ok_or(Error::NotMember)?.sum);
    let siblings = levels.iter().map(|level| Vector::shifted(&level.sibling));
    Ok((siblings.collect(), root))
}
