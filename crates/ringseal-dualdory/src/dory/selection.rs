//! The coefficients of `Σ p_i(x)·K_i`, in constant time and with one multiplication a slot.
//!
//! Bit `j` turns a pair of points `L` and `R` into `(x − f_j)·L + f_j·R`. That is `x` times the one
//! that `b_j` selects, plus `a_j·(R − L)`. So first replace each pair, bit by bit, with the selected
//! point and the difference, which takes only additions. Entry `t` then counts `a_j` times for each
//! bit `j` that is set in `t`, and `x` times for each that is not.

use blstrs::Scalar;
use ff::Field;
use ringseal_scheme::internal::Wiped;
use subtle::ConditionallySelectable;

use crate::{
    algebra::G1,
    fault,
    secret::{Position, SecretPoint, sum_secret_terms},
    work::Work,
};

/// `Σ_i p_{i,k}·K_i` for each `k` below `m`. It takes a step for each slot but one.
pub fn lower_coefficients(
    keys: &[G1],
    position: &Position,
    masks: &[Scalar],
    work: &Work,
) -> Wiped<SecretPoint> {
    let rounds = masks.len();
    let mut points = Wiped::from_fn(keys.len(), |slot| SecretPoint(keys[slot]));
    let mut weights = Wiped::from_fn(keys.len(), |_| Scalar::ONE);
    // The first mask belongs to the highest bit.
    for (place, mask) in masks.iter().rev().enumerate() {
        let (is_right, distance) = (position.bit(place), 1 << place);
        for left in (0..keys.len()).filter(|slot| slot & distance == 0) {
            let (l, r) = (points[left].0, points[left + distance].0);
            points[left].0 = G1::conditional_select(&l, &r, is_right);
            points[left + distance].0 = r - l;
        }
        for t in 0..distance {
            weights[t + distance] = weights[t] * mask;
        }
        points = fault::site("selection", points);
    }
    Wiped::from_fn(rounds, |degree| {
        let has_degree = |t: &usize| t.count_ones() as usize + degree == rounds;
        let entries = Vec::from_iter((0..keys.len()).filter(has_degree));
        let term = |i: usize| (&points[entries[i]].0, &weights[entries[i]]);
        let advance = |terms| work.advance(terms);
        SecretPoint(sum_secret_terms(entries.len(), term, advance))
    })
}
