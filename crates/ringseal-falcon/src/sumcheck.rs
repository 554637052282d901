//! What the sumchecks for the norms and for the equations share.
//!
//! Each step binds one bit of an index, lowest first. It pairs neighbours in a table, an odd one out
//! with zeros, and the second of a pair weighs the step's *ratio* times as much as the first.

use std::ops::{Add, Mul, Sub};

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Coins, Receiver, Sender},
};

pub trait Field:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Send + Sync
{
    const ONE: Self;
    const BYTES: usize;

    fn draw(coins: &mut Coins) -> Self;
    fn write(self, bytes: &mut Vec<u8>);
    /// `None` unless these are the bytes that [`write`](Self::write) gives.
    fn read(bytes: &[u8]) -> Option<Self>;
}

pub fn send<F: Field>(values: &[F], sender: &mut Sender) {
    let mut bytes = Vec::new();
    values.iter().for_each(|value| value.write(&mut bytes));
    sender.bytes(&bytes);
}

pub fn receive<F: Field>(count: usize, receiver: &mut Receiver<'_>) -> Result<Vec<F>, Invalid> {
    let encodings = receiver.bytes(count * F::BYTES)?.chunks(F::BYTES);
    let values: Option<_> = encodings.map(F::read).collect();
    values.ok_or(Invalid::Format)
}

pub fn sum<F: Field>(terms: impl IntoIterator<Item = F>) -> F {
    terms.into_iter().fold(F::default(), Add::add)
}

pub const fn steps_to_fold(len: usize) -> usize {
    len.next_power_of_two().ilog2() as usize
}

/// The weight of each of `len` entries in the sum.
pub fn weights<F: Field>(ratios: &[F], len: usize) -> Vec<F> {
    tensor(ratios, |ratio| [F::ONE, ratio], len)
}

/// The weight of each of `len` entries in the table's multilinear extension at `point`.
pub fn evaluation_weights<F: Field>(point: &[F], len: usize) -> Vec<F> {
    tensor(point, |x| [F::ONE - x, x], len)
}

/// For each `i < len`, the product over `j` of `factors(point[j])[bit j of i]`.
fn tensor<F: Field>(point: &[F], factors: fn(F) -> [F; 2], len: usize) -> Vec<F> {
    let mut products = vec![F::ONE];
    for (bit, &x) in point.iter().enumerate().rev() {
        products = products
            .iter()
            .flat_map(|&high| factors(x).map(|low| high * low))
            .collect();
        products.truncate(len.div_ceil(1 << bit));
    }
    products
}

/// The weight of each row of each block, in order.
pub fn by_block<F: Field>(blocks: &[F], rows: &[F]) -> impl Iterator<Item = F> {
    (blocks.iter()).flat_map(move |&block| rows.iter().map(move |&row| block * row))
}

/// What a step sends of its quadratic `f`: `f(1)`, and the leading coefficient.
pub type Message<F> = [F; 2];

/// The sum of `term` of every index below `len`, on all threads.
pub fn sum_of_messages<F: Field>(
    len: usize,
    term: &(dyn Fn(usize) -> Message<F> + Sync),
) -> Message<F> {
    let terms = (0..len).into_par_iter().map(term);
    terms.reduce(Default::default, |a, b| [a[0] + b[0], a[1] + b[1]])
}

/// Sends a step's message, and returns the value that its bit is bound to.
pub fn prove_step<F: Field>(message: Message<F>, sender: &mut Sender) -> F {
    send(&message, sender);
    F::draw(&mut sender.transcript.coins())
}

/// Returns the point that the steps chose, and what is claimed of the summand there.
pub fn verify_steps<F: Field>(
    mut claim: F,
    ratios: &[F],
    receiver: &mut Receiver<'_>,
) -> Result<(Vec<F>, F), Invalid> {
    let mut point = Vec::new();
    for &ratio in ratios {
        let message = receive::<F>(2, receiver)?;
        let (at_one, leading) = (message[0], message[1]);
        let at_zero = claim - ratio * at_one;
        let x = F::draw(&mut receiver.transcript.coins());
        claim = at_zero + x * (at_one - at_zero + (x - F::ONE) * leading);
        point.push(x);
    }
    Ok((point, claim))
}
