//! A proof's values, and their one encoding: "Encoding" in `docs/spec/lattice.md`.

use zeroize::Zeroizing;

use crate::{
    algebra::{Poly, field},
    bits::{Reader, Writer, rice_bits},
    params::{CROSS_SLOT, DEGREE, FIRST_BLINDER, Q, SIS_RANK, Shape, TAG_MAX},
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// It is wiped, because a signer also builds proofs that she must not send.
#[derive(Clone, PartialEq)]
pub struct Proof {
    pub challenge_seed: [u8; 32],
    pub tag: Poly,
    /// The high bits of `t_A`.
    pub high: Wiped<Poly>,
    /// `t_B`.
    pub slots: Wiped<Poly>,
    /// `h_0` and `h_1`.
    pub sums: [Poly; 2],
    pub projected: [Poly; 2],
    /// `z`, then `z_r`.
    pub response: Wiped<Poly>,
    pub hint: Wiped<Poly>,
}

/// Coefficients 0 and 64, where the claim sums land. There a blinder is zero, and so is `h`.
pub const fn carries_a_sum(k: usize) -> bool {
    k.is_multiple_of(DEGREE / 2)
}

#[derive(Clone, Copy)]
enum Code {
    Fixed {
        width: u32,
        max: u32,
    },
    /// Always of all coefficients.
    Rice {
        width: u32,
    },
}

/// Which coefficients of a polynomial travel. The others are zero.
#[derive(Clone, Copy)]
enum Sent {
    All,
    AtSums,
    BesideSums,
}

impl Sent {
    fn includes(self, k: usize) -> bool {
        match self {
            Self::All => true,
            Self::AtSums => carries_a_sum(k),
            Self::BesideSums => !carries_a_sum(k),
        }
    }
}

impl Proof {
    pub fn zero(shape: Shape) -> Self {
        Self {
            challenge_seed: [0; 32],
            tag: Poly::ZERO,
            high: Wiped::zeroed(SIS_RANK),
            slots: Wiped::zeroed(shape.slots()),
            sums: [Poly::ZERO; 2],
            projected: [Poly::ZERO; 2],
            response: Wiped::zeroed(shape.response()),
            hint: Wiped::zeroed(SIS_RANK),
        }
    }

    /// The bit stream's sections, in order.
    fn sections(&mut self) -> [(&mut [Poly], Code, Sent); 9] {
        let fixed = |width, max| Code::Fixed { width, max };
        let rice = |width| Code::Rice { width };
        let reduced = fixed(32, Q - 1);
        let (early, late) = self.slots.split_at_mut(CROSS_SLOT);
        let (mask, blinders) = early.split_at_mut(FIRST_BLINDER);
        let tag = std::slice::from_mut(&mut self.tag);
        [
            // Past `TAG_MAX` lie second roundings of `b·s`, with which a key could vote twice.
            (tag, fixed(28, TAG_MAX), Sent::All),
            (&mut self.high, fixed(18, u32::MAX), Sent::All),
            (mask, reduced, Sent::All),
            (blinders, reduced, Sent::AtSums),
            (late, reduced, Sent::All),
            (&mut self.sums, reduced, Sent::BesideSums),
            (&mut self.projected, rice(12), Sent::All),
            (&mut self.response, rice(14), Sent::All),
            (&mut self.hint, rice(0), Sent::All),
        ]
    }

    /// Whether [`Proof::encode`] would succeed, in constant time.
    pub fn fits(&mut self, shape: Shape) -> bool {
        let mut bits = 8 * self.challenge_seed.len() as u64;
        for (polys, code, sent) in self.sections() {
            for poly in polys {
                let lengths = match code {
                    Code::Fixed { width, .. } => {
                        Poly::from_fn(|k| width * u32::from(sent.includes(k)))
                    }
                    Code::Rice { width } => poly.map(|x| rice_bits(field::centre(x), width)),
                };
                bits += lengths.0.into_iter().map(u64::from).sum::<u64>();
            }
        }
        bits <= 8 * shape.proof_bytes() as u64
    }

    /// `None` when the Rice codes overflow their room.
    pub fn encode(mut self, shape: Shape) -> Option<Zeroizing<Vec<u8>>> {
        let mut writer = Writer::new(shape.proof_bytes());
        for byte in self.challenge_seed {
            writer.put(byte.into(), 8);
        }
        for (polys, code, sent) in self.sections() {
            for poly in polys {
                write_poly(&mut writer, code, sent, poly);
            }
        }
        writer.finish()
    }

    /// Verifying, step 1: `None` for anything that [`Proof::encode`] would not write.
    pub fn decode(bytes: &[u8], shape: Shape) -> Option<Self> {
        if bytes.len() != shape.proof_bytes() {
            return None;
        }
        let (seed, stream) = bytes.split_first_chunk()?;
        let (mut proof, mut reader) = (Self::zero(shape), Reader::new(stream));
        proof.challenge_seed = *seed;
        for (polys, code, sent) in proof.sections() {
            for poly in polys {
                read_poly(&mut reader, code, sent, poly)?;
            }
        }
        reader.rest_is_zero().then_some(proof)
    }
}

fn write_poly(writer: &mut Writer, code: Code, sent: Sent, poly: &Poly) {
    match code {
        Code::Fixed { width, .. } => {
            for k in (0..DEGREE).filter(|&k| sent.includes(k)) {
                writer.put(poly.0[k], width);
            }
        }
        Code::Rice { width } => {
            for value in poly.map(|x| field::centre(x).cast_unsigned()).0 {
                writer.put_rice(value.cast_signed(), width);
            }
        }
    }
}

fn read_poly(reader: &mut Reader, code: Code, sent: Sent, poly: &mut Poly) -> Option<()> {
    dispatch!(Backend::active(), |_| {
        // A copy stays in registers.
        let mut own = reader.clone();
        match code {
            Code::Fixed { width, max } => {
                for k in (0..DEGREE).filter(|&k| sent.includes(k)) {
                    poly.0[k] = own.take(width).filter(|&x| x <= max)?;
                }
            }
            Code::Rice { width } => {
                own.take_rice(width, bytemuck::cast_slice_mut(&mut poly.0))?;
                for coefficient in &mut poly.0 {
                    *coefficient = field::from_signed(coefficient.cast_signed());
                }
            }
        }
        *reader = own;
        Some(())
    })
}
