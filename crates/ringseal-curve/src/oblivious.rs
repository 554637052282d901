//! Rotation by a secret distance.

use subtle::{Choice, ConditionallySelectable};
use zeroize::{Zeroize, Zeroizing};

/// A copy of `items` that starts at index `first`, for `first ≤ items.len()`.
///
/// Pass `k` rotates by `2^k` or by nothing, and reads and writes every item either way, so neither
/// time nor addresses depend on `first`.
pub fn rotated<T>(items: &[T], first: u32) -> Zeroizing<Vec<T>>
where
    T: ConditionallySelectable + Zeroize,
{
    let mut result = Zeroizing::new(items.to_vec());
    let mut shifted = result.clone();
    for bit in 0..=items.len().ilog2() {
        let (head, tail) = result.split_at(1 << bit);
        shifted[..tail.len()].copy_from_slice(tail);
        shifted[tail.len()..].copy_from_slice(head);
        let wanted = Choice::from((first >> bit) as u8 & 1);
        for (item, other) in result.iter_mut().zip(shifted.iter()) {
            item.conditional_assign(other, wanted);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_plain_rotation() {
        for len in 1..=70 {
            let items: Vec<u32> = (0..len).collect();
            for first in 0..=len {
                let mut expected = items.clone();
                expected.rotate_left(first as usize);
                assert_eq!(*rotated(&items, first), expected);
            }
        }
    }
}
