//! The messages of steps 1 and 2, and the verifier's step 3: all of a one-of-many proof but its
//! one linear check.

use std::iter::successors;

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::Group;

use super::bases::{kept_commitment_bases, tag_base};
use crate::{
    algebra::G1, subject::Subject, summary::Summary, transcript::Transcript, wire::wire_struct,
};

/// Commitments to the bits `b` of the signer's slot, and to what proves them bits.
#[derive(Clone)]
pub struct Bits {
    /// `A`, to the masks `a`.
    pub masks: G1Affine,
    /// `B`, to `b`.
    pub bits: G1Affine,
    /// `C`, to `a·(1 − 2b)`.
    pub products: G1Affine,
    /// `D`, to `−a²`.
    pub squares: G1Affine,
}

/// What cancels the power `x^k` in the two sums.
#[derive(Clone)]
pub struct Coefficient {
    /// `G_k`.
    pub keys: G1Affine,
    /// `H_k`.
    pub tag: G1Affine,
}

wire_struct!(Bits {
    masks,
    bits,
    products,
    squares
});
wire_struct!(Coefficient { keys, tag });

/// Step 1's message.
#[derive(Clone)]
pub struct Commitment {
    pub tag: G1Affine,
    pub bits: Bits,
    pub coefficients: Vec<Coefficient>,
}

/// Step 2's message.
#[derive(Clone)]
pub struct Response {
    /// `f`.
    pub masked_bits: Vec<Scalar>,
    /// `z_A` and `z_C`.
    pub openings: [Scalar; 2],
    /// `z`.
    pub masked_key: Scalar,
}

#[derive(Clone)]
pub struct OneOfMany {
    pub commitment: Commitment,
    pub response: Response,
}

wire_struct!(Commitment {
    tag,
    bits,
    coefficients
});
wire_struct!(Response {
    masked_bits,
    openings,
    masked_key
});
wire_struct!(OneOfMany {
    commitment,
    response
});

/// The start of every proof's transcript.
pub fn start_transcript(ring: &Summary, subject: &Subject) -> Transcript {
    let mut transcript = Transcript::new("dory proof");
    transcript.absorb("ring", ring);
    subject.absorb(&mut transcript);
    transcript
}

pub fn absorb_bits(transcript: &mut Transcript, tag: &G1Affine, bits: &Bits) {
    transcript.absorb("tag", tag);
    transcript.absorb("bits", bits);
}

/// `1, x, …, x^degree`.
pub fn powers(x: Scalar, degree: usize) -> Vec<Scalar> {
    Vec::from_iter(successors(Some(Scalar::ONE), |power| Some(power * x)).take(degree + 1))
}

impl Commitment {
    /// `x`, from a transcript that holds the ring and the subject.
    pub fn draw_challenge(&self, transcript: &mut Transcript) -> Scalar {
        absorb_bits(transcript, &self.tag, &self.bits);
        for coefficient in &self.coefficients {
            transcript.absorb("coefficient", coefficient);
        }
        transcript.challenge("x").value
    }
}

impl OneOfMany {
    /// Takes both messages into the transcript, and returns `x`.
    pub fn absorb(&self, transcript: &mut Transcript) -> Scalar {
        let x = self.commitment.draw_challenge(transcript);
        transcript.absorb("response", &self.response);
        x
    }

    /// Check 1: `x·B + A = Com(f; z_A)`.
    pub fn opens_the_bits(&self, x: Scalar) -> bool {
        let (bits, response) = (&self.commitment.bits, &self.response);
        bits.bits * x + bits.masks == commit(response.masked_bits.clone(), response.openings[0])
    }

    /// Check 2: `x·C + D = Com(f·(x − f); z_C)`.
    pub fn shows_they_are_bits(&self, x: Scalar) -> bool {
        let (bits, response) = (&self.commitment.bits, &self.response);
        let products = response.masked_bits.iter().map(|f| f * (x - f));
        bits.products * x + bits.squares == commit(products.collect(), response.openings[1])
    }

    /// Check 3: `x^m·tag = z·T + Σ x^k·H_k`.
    pub fn shows_the_tag(&self, x: Scalar, subject: &Subject) -> bool {
        let Commitment {
            tag, coefficients, ..
        } = &self.commitment;
        let expected = self.unmask(x, tag_base(&subject.scope), |coefficient| coefficient.tag);
        tag * x.pow_vartime([coefficients.len() as u64]) == expected
    }

    /// `S = z·P + Σ x^k·G_k`, which step 4 must show to be `Σ p_i(x)·K_i`.
    pub fn key_sum(&self, x: Scalar) -> G1 {
        self.unmask(x, G1::generator(), |coefficient| coefficient.keys)
    }

    /// For each bit, the factors of `p_i(x)` in the left half and in the right.
    pub fn factors(&self, x: Scalar) -> Vec<[Scalar; 2]> {
        Vec::from_iter(self.response.masked_bits.iter().map(|&f| [x - f, f]))
    }

    /// `z·base + Σ x^k·part_k`.
    fn unmask(&self, x: Scalar, base: G1, part: fn(&Coefficient) -> G1Affine) -> G1 {
        let coefficients = &self.commitment.coefficients;
        let mut points = Vec::from_iter(coefficients.iter().map(part).map(G1::from));
        let mut scalars = powers(x, points.len() - 1);
        points.push(base);
        scalars.push(self.response.masked_key);
        G1::multi_exp(&points, &scalars)
    }
}

/// `Com(values; blinding)`, of public values.
fn commit(mut values: Vec<Scalar>, blinding: Scalar) -> G1 {
    let bases = kept_commitment_bases(values.len());
    values.push(blinding);
    G1::multi_exp(bases, &values)
}
