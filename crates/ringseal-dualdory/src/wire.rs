//! The one encoding of each kind of value. Decoding checks ranges and subgroups.

use blstrs::{Compress, G1Affine, G2Affine, Gt, Scalar};
use group::{CurveAffine, Group};

pub const G1_LEN: usize = 48;
pub const GT_LEN: usize = 288;

pub trait Wire: Sized {
    fn write(&self, output: &mut Vec<u8>);

    /// Takes one value from the front of `input`.
    fn read(input: &mut &[u8]) -> Option<Self>;

    fn encode(&self) -> Vec<u8> {
        let mut output = Vec::new();
        self.write(&mut output);
        output
    }

    /// Reads one value that fills `input`.
    fn decode(mut input: &[u8]) -> Option<Self> {
        Self::read(&mut input).filter(|_| input.is_empty())
    }
}

pub fn take<'i, const N: usize>(input: &mut &'i [u8]) -> Option<&'i [u8; N]> {
    let (front, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(front)
}

impl Wire for Scalar {
    fn write(&self, output: &mut Vec<u8>) {
        output.extend(self.to_bytes_le());
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Self::from_bytes_le(take(input)?).into()
    }
}

macro_rules! wire_point {
    ($($point:ty),*) => {$(
        impl Wire for $point {
            fn write(&self, output: &mut Vec<u8>) {
                output.extend(self.to_compressed());
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                let point = Self::from_compressed(take(input)?).into_option()?;
                (!bool::from(point.is_identity())).then_some(point)
            }
        }
    )*};
}

wire_point!(G1Affine, G2Affine);

/// Torus compression has no code for the identity, and blstrs panics on it. Zero is free to stand
/// for it, since it would decompress to −1, which is outside the group.
impl Wire for Gt {
    fn write(&self, output: &mut Vec<u8>) {
        if self.is_identity().into() {
            output.extend([0; GT_LEN]);
        } else {
            self.write_compressed(output)
                .expect("writing to a vector cannot fail");
        }
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let bytes = take(input)?;
        if *bytes == [0; GT_LEN] {
            Some(Self::identity())
        } else {
            Self::read_compressed(&bytes[..]).ok()
        }
    }
}

pub fn write_many(values: &[impl Wire], output: &mut Vec<u8>) {
    values.iter().for_each(|value| value.write(output));
}

pub fn read_many<T: Wire>(input: &mut &[u8], count: usize) -> Option<Vec<T>> {
    (0..count).map(|_| T::read(input)).collect()
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn write(&self, output: &mut Vec<u8>) {
        write_many(self, output);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        read_many(input, N)?.try_into().ok()
    }
}

/// Encodes a struct as the named fields, back to back.
macro_rules! wire_struct {
    ($name:ident $(<$count:ident>)? { $($field:ident),* }) => {
        impl $(<const $count: usize>)? $crate::wire::Wire for $name $(<$count>)? {
            fn write(&self, output: &mut Vec<u8>) {
                $($crate::wire::Wire::write(&self.$field, output);)*
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::read(input)?),* })
            }
        }
    };
}

pub(crate) use wire_struct;
