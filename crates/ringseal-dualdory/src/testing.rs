//! What the tests of both schemes share.

use blstrs::{Fp, Fp2, Fp12, G1Affine, G2Affine, Gt, Scalar};
use ff::Field;
use group::{Curve, Group};
use ringseal_scheme::internal::testing::with_fault;

use crate::{
    algebra::{G1, G2},
    wire::{G1_LEN, GT_LEN, Wire},
};

pub const SCALAR_LEN: usize = 32;
pub const G2_LEN: usize = 96;

/// The value on the line `name = hex` of `vectors`.
pub fn find_vector(vectors: &str, name: &str) -> Vec<u8> {
    let mut lines = vectors.lines();
    let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    hex::decode(value.unwrap()).unwrap()
}

/// The first point of the curve with a small `x` above zero. It is outside the subgroup.
pub fn stray_g1() -> G1Affine {
    let lift = |x: u64| {
        let x = Fp::from(x);
        let y = (x.cube() + Fp::from(4)).sqrt().into_option()?;
        Some(G1Affine::from_raw_unchecked(x, y, false))
    };
    (1..).find_map(lift).unwrap()
}

fn stray_g2() -> G2Affine {
    let lift = |x: u64| {
        let (x, b) = (Fp2::from(x), Fp2::new(Fp::from(4), Fp::from(4)));
        let y = (x.cube() + b).sqrt().into_option()?;
        Some(G2Affine::from_raw_unchecked(x, y, false))
    };
    (1..).find_map(lift).unwrap()
}

/// In the cyclotomic subgroup, like `Gt`, but not of its order.
pub fn stray_gt() -> Gt {
    let any = Fp12::from(Gt::generator()) + Fp12::from(Fp::from(2));
    let mut conjugate = any;
    conjugate.conjugate();
    let unitary = conjugate * any.invert().unwrap();
    let mut frobenius = unitary;
    frobenius.frobenius_map(2);
    (frobenius * unitary).into()
}

/// A point of order 3.
fn torsion() -> G1 {
    G1Affine::from_raw_unchecked(Fp::ZERO, Fp::from(2), false).into()
}

pub fn taint(point: &mut G1Affine) {
    *point = (torsion() + *point).to_affine();
}

/// Adds `modulus` to the little-endian number at the front of `value`.
pub fn plus(value: &[u8], modulus: &[u8]) -> Vec<u8> {
    let (mut sum, mut carry) = (value.to_vec(), false);
    for (byte, addend) in sum.iter_mut().zip(modulus) {
        (*byte, carry) = byte.carrying_add(*addend, carry);
    }
    assert!(!carry);
    sum
}

/// Replaces each value of a proof in turn, with each of its substitutes. `layout` has the values'
/// lengths, which tell their kinds.
pub fn alterations(
    proof: &[u8],
    layout: &[usize],
    substitutes: fn(&[u8]) -> Vec<Vec<u8>>,
) -> Vec<(usize, Vec<u8>)> {
    let (mut start, mut altered) = (0, Vec::new());
    for len in layout {
        let (before, after) = (&proof[..start], &proof[start + len..]);
        for substitute in substitutes(&proof[start..start + len]) {
            altered.push((start, [before, &substitute, after].concat()));
        }
        start += len;
    }
    assert_eq!(start, proof.len());
    altered
}

pub fn others_of_its_group(value: &[u8]) -> Vec<Vec<u8>> {
    match value.len() {
        SCALAR_LEN => vec![Scalar::ONE.encode()],
        G1_LEN => vec![G1::generator().to_affine().encode()],
        G2_LEN => vec![G2::generator().to_affine().encode()],
        _ => vec![Gt::generator().encode(), Gt::identity().encode()],
    }
}

pub fn strangers_to_its_group(value: &[u8]) -> Vec<Vec<u8>> {
    match value.len() {
        SCALAR_LEN => vec![vec![0xff; SCALAR_LEN]],
        G1_LEN => vec![stray_g1().encode(), G1Affine::default().encode()],
        G2_LEN => vec![stray_g2().encode(), G2Affine::default().encode()],
        _ => vec![stray_gt().encode()],
    }
}

pub fn second_encodings(value: &[u8]) -> Vec<Vec<u8>> {
    match value.len() {
        SCALAR_LEN => vec![plus(value, &Scalar::char())],
        GT_LEN => vec![plus(value, &Fp::char())],
        // The flags for "compressed" and "infinity".
        _ => Vec::from([0x80, 0x40].map(|flag| [&[value[0] ^ flag], &value[1..]].concat())),
    }
}

/// Runs `work` with one fault, at visit number `visit` (from 0) to `site`.
pub fn inject<T: 'static, R>(
    (site, visit): (&'static str, usize),
    corrupt: impl Fn(&mut T) + 'static,
    work: impl FnOnce() -> R,
) -> R {
    let once = move |visits, value: &mut T| {
        if visits == visit {
            corrupt(value);
        }
    };
    with_fault(site, once, work)
}

/// Sees `step` end by clearing the stack, and go no deeper than it clears.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn assert_wipes_its_stack<T>(step: impl FnOnce() -> T) {
    use std::{fs::File, hint::black_box, os::unix::fs::FileExt};

    use crate::secret::WIPED_STACK;

    const PAINT: u8 = 0xa5;
    #[inline(never)]
    fn paint() -> u64 {
        black_box(&mut [PAINT; 8 * WIPED_STACK]).as_ptr() as u64
    }
    let (memory, mut stack) = (
        File::open("/proc/self/mem").unwrap(),
        vec![0; 8 * WIPED_STACK],
    );
    let deepest = paint();
    let result = black_box(step());
    memory.read_exact_at(&mut stack, deepest).unwrap();
    drop(result);
    // The wiping's own calls reach a little below what it clears, and the read above a little into it.
    let used = stack.iter().position(|&byte| byte != PAINT).unwrap();
    let cleared = &stack[used + 256..][..WIPED_STACK - 1024];
    let (left, depth) = (
        cleared.iter().position(|&byte| byte != 0),
        stack.len() - used,
    );
    assert_eq!(left, None, "{depth} bytes of the stack were used");
}
