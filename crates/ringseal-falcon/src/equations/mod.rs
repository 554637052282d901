//! The equations `s1 + h·s2 = t (mod p)`. Each version reduces them to a few sums over the integers,
//! which are too small to wrap around the proof's modulus.

pub mod combinations;
pub mod sumcheck;

use std::array;

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Coins, Receiver, Sender, Zq},
};

use crate::{
    DEGREE, HashedMessage, MODULUS, PublicKey,
    dodecic::{COORDINATES, Dodecic, Planes, ZEROS},
    polynomial::{centred, dot, reduce_wide},
    witness::{Layout, Witness},
};

/// What one equation is about: a key, and the message that it is said to have signed.
pub type Instance<'a> = (&'a PublicKey, &'a HashedMessage);

/// What each sum multiplies a row's `s1` and `s2` by: a plane for each sum, and then zeros.
pub type Coefficients = [Planes; 2];

/// Writes the coefficients of the row with this index in its block.
type OfRow<'a> = Box<dyn Fn(usize, &mut Coefficients) + Sync + 'a>;

/// The weights `ρ` on the coefficients of an equation, in the first `count` planes.
fn draw_rho(count: usize, coins: &mut Coins) -> Box<Planes> {
    let mut rho = Box::new(ZEROS);
    for index in 0..DEGREE {
        for plane in &mut rho[..count] {
            plane[index] = centred(coins.below(MODULUS));
        }
    }
    rho
}

/// The vectors `a_k`, which span a block.
pub struct Forms<'a> {
    pub count: usize,
    pub of_row: OfRow<'a>,
}

/// `⟨a_k, block⟩ = y_k`, for each block and its values.
pub struct Sums<'a> {
    pub forms: Forms<'a>,
    /// Those of each block in turn.
    pub values: Vec<Zq>,
}

impl<'a> Forms<'a> {
    /// What the sums of each block come to.
    pub fn sums(self, witness: &Witness) -> Sums<'a> {
        let buffer = || Box::new([ZEROS; 2]);
        let rows = (0..witness.layout.block_rows).into_par_iter();
        let terms = rows.map_init(buffer, |coefficients, row| -> Vec<i64> {
            (self.of_row)(row, coefficients);
            let [on_s1, on_s2] = &**coefficients;
            let halves = witness.blocks().map(|block| block[row].as_chunks().0);
            let sums = halves.flat_map(|halves| {
                (0..self.count).map(|k| dot(&on_s1[k], &halves[0]) + dot(&on_s2[k], &halves[1]))
            });
            sums.collect()
        });
        let add = |a: Vec<i64>, b: Vec<i64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
        let sums = terms.reduce_with(add).expect("a block has a row");
        Sums {
            forms: self,
            values: sums.into_iter().map(Zq::from_signed).collect(),
        }
    }

    fn receive(self, layout: Layout, receiver: &mut Receiver<'_>) -> Result<Sums<'a>, Invalid> {
        let mut values = vec![Zq::ZERO; layout.blocks * self.count];
        receiver.residues(&mut values)?;
        Ok(Sums {
            forms: self,
            values,
        })
    }
}

impl Sums<'_> {
    pub fn send(self, sender: &mut Sender) -> Self {
        sender.residues(&self.values);
        self
    }

    /// The sums of each block, read in `(−q/2, q/2)` and reduced modulo `p`, and then zeros.
    fn modulo_p(&self) -> impl Iterator<Item = Dodecic> {
        self.values.chunks(self.forms.count).map(|sums| {
            let residue = |k| sums.get(k).map_or(0, |y: &Zq| reduce_wide(y.centred()));
            Dodecic(array::from_fn::<_, COORDINATES, _>(residue))
        })
    }
}
