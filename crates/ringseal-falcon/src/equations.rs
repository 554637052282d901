//! All the equations `s1 + h·s2 = t (mod p)`, as eleven random combinations over the integers.

use std::array;

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Coins, Receiver, Sender, Zq, vectorised},
};

use crate::{
    DEGREE, MODULUS, PublicKey,
    ntt::{self, Batch, Factor},
    proof::Claim,
    public_key::centred,
    witness::Row,
};

/// A false equation survives one combination with chance `2/p`.
pub const COMBINATIONS: usize = 11;
pub const PROOF_LEN: usize = COMBINATIONS * Zq::BYTES;
/// The combinations are worked side by side, with zeros to fill a vector register.
const LANES: usize = 16;

/// What each combination multiplies each coefficient of one signature's `s1` and `s2` by.
pub type Coefficients = [[i16; LANES]; 2 * DEGREE];

/// The weights `ρ_k` on the coefficients of an equation, and `γ_ki` on the equations.
pub struct Combinations {
    rho: Box<Batch<LANES>>,
    rho_transformed: Box<Batch<LANES>>,
    gamma: Vec<[u16; LANES]>,
}

/// `⟨a_k, witness⟩ = values[k]`, for the `a_k` that `combinations` give.
pub struct Sums {
    pub combinations: Combinations,
    pub values: [Zq; COMBINATIONS],
}

impl Combinations {
    fn draw(count: usize, mut coins: Coins) -> Self {
        let mut lanes = || {
            array::from_fn(|k| {
                if k < COMBINATIONS {
                    coins.below(MODULUS)
                } else {
                    0
                }
            })
        };
        let rho = Box::new(array::from_fn(|_| lanes()));
        let gamma = (0..count).map(|_| lanes()).collect();
        let mut rho_transformed = rho.clone();
        ntt::forward(&mut rho_transformed);
        Self {
            rho,
            rho_transformed,
            gamma,
        }
    }

    /// `γ·ρ`, then `γ·ρ·h(X⁻¹)`, since `⟨ρ, h·s2⟩ = ⟨ρ·h(X⁻¹), s2⟩`.
    pub fn coefficients(&self, index: usize, key: &PublicKey, out: &mut Coefficients) {
        let h = key.polynomial();
        let mut conjugate: Batch<1> = array::from_fn(|i| match i {
            0 => [h[0]],
            _ => [(MODULUS - h[DEGREE - i]) % MODULUS],
        });
        let gamma = self.gamma[index];
        let scaled_gamma = gamma.map(|gamma| Factor::new(ntt::INVERSE_DEGREE).times(gamma));
        vectorised(
            #[inline(always)]
            || {
                ntt::forward(&mut conjugate);
                let mut product = *self.rho_transformed;
                for (lanes, &[h]) in product.iter_mut().zip(&conjugate) {
                    let h = Factor::new(h);
                    lanes.iter_mut().for_each(|rho| *rho = h.times(*rho));
                }
                ntt::inverse(&mut product);
                let (on_s1, on_s2) = out.split_at_mut(DEGREE);
                scale(&self.rho, gamma, on_s1);
                scale(&product, scaled_gamma, on_s2);
            },
        );
    }

    /// What the combinations of one signature's equation come to, modulo `p`.
    fn target(&self, index: usize, point: &[u16; DEGREE]) -> [i64; COMBINATIONS] {
        let mut sums = [0u64; COMBINATIONS];
        for (rho, &t) in self.rho.iter().zip(point) {
            sums.iter_mut()
                .zip(rho)
                .for_each(|(sum, &rho)| *sum += u64::from(rho) * u64::from(t));
        }
        array::from_fn(|k| (sums[k] * u64::from(self.gamma[index][k]) % u64::from(MODULUS)) as i64)
    }
}

#[inline(always)]
fn scale(batch: &Batch<LANES>, values: [u16; LANES], out: &mut [[i16; LANES]]) {
    let quotients = values.map(|value| Factor::new(value).quotient);
    for (out, lanes) in out.iter_mut().zip(batch) {
        for k in 0..LANES {
            out[k] = centred(
                Factor {
                    value: values[k],
                    quotient: quotients[k],
                }
                .times(lanes[k]),
            );
        }
    }
}

fn total(terms: impl ParallelIterator<Item = [i64; COMBINATIONS]>) -> [i64; COMBINATIONS] {
    terms.reduce(Default::default, |a, b| array::from_fn(|k| a[k] + b[k]))
}

pub fn prove(claims: &[Claim<'_>], rows: &[Row], sender: &mut Sender) -> Sums {
    let combinations = Combinations::draw(claims.len(), sender.transcript.coins());
    let buffer = || Box::new([[0; LANES]; 2 * DEGREE]);
    let terms = rows
        .par_iter()
        .enumerate()
        .map_init(buffer, |coefficients, (index, row)| {
            combinations.coefficients(index, claims[index].0, coefficients);
            let mut sums = [0; COMBINATIONS];
            for (lanes, &s) in coefficients.iter().zip(row) {
                sums.iter_mut()
                    .zip(lanes)
                    .for_each(|(sum, &a)| *sum += i64::from(a) * i64::from(s));
            }
            sums
        });
    let values = total(terms).map(Zq::from_signed);
    sender.residues(&values);
    Sums {
        combinations,
        values,
    }
}

pub fn verify(claims: &[Claim<'_>], receiver: &mut Receiver<'_>) -> Result<Sums, Invalid> {
    let combinations = Combinations::draw(claims.len(), receiver.transcript.coins());
    let mut values = [Zq::ZERO; COMBINATIONS];
    receiver.residues(&mut values)?;
    let targets = claims.par_iter().enumerate();
    let targets =
        total(targets.map(|(index, (_, message))| combinations.target(index, &message.point)));
    let congruent =
        |(value, target): (&Zq, i64)| (value.centred() - target) % i64::from(MODULUS) == 0;
    if !values.iter().zip(targets).all(congruent) {
        return Err(Invalid::Equation);
    }
    Ok(Sums {
        combinations,
        values,
    })
}
