//! The one encoding of each kind of value. Decoding checks ranges and subgroups.

use blstrs::{Compress, G1Affine, G2Affine, Gt, Scalar};
use group::{CurveAffine, Group};

pub const G1_LEN: usize = 48;
pub const GT_LEN: usize = 288;

/// Bytes that are yet to be read.
pub struct Input<'i> {
    pub bytes: &'i [u8],
    /// The length of every list in them. A proof has an entry for each round, and states no length.
    pub rounds: usize,
}

impl<'i> Input<'i> {
    pub fn take<const N: usize>(&mut self) -> Option<&'i [u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }
}

pub trait Wire: Sized {
    fn write(&self, output: &mut Vec<u8>);

    /// Takes one value from the front of `input`.
    fn read(input: &mut Input) -> Option<Self>;

    fn encode(&self) -> Vec<u8> {
        let mut output = Vec::new();
        self.write(&mut output);
        output
    }

    /// Reads one value that fills `bytes`, and has no lists.
    fn decode(bytes: &[u8]) -> Option<Self> {
        Self::decode_rounds(bytes, 0)
    }

    /// The same for one whose lists have `rounds` entries.
    fn decode_rounds(bytes: &[u8], rounds: usize) -> Option<Self> {
        let mut input = Input { bytes, rounds };
        Self::read(&mut input).filter(|_| input.bytes.is_empty())
    }
}

impl Wire for Scalar {
    fn write(&self, output: &mut Vec<u8>) {
        output.extend(self.to_bytes_le());
    }

    fn read(input: &mut Input) -> Option<Self> {
        Self::from_bytes_le(input.take()?).into()
    }
}

macro_rules! wire_point {
    ($($point:ty),*) => {$(
        impl Wire for $point {
            fn write(&self, output: &mut Vec<u8>) {
                output.extend(self.to_compressed());
            }

            fn read(input: &mut Input) -> Option<Self> {
                let point = Self::from_compressed(input.take()?).into_option()?;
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

    fn read(input: &mut Input) -> Option<Self> {
        let bytes = input.take()?;
        if *bytes == [0; GT_LEN] {
            Some(Self::identity())
        } else {
            Self::read_compressed(&bytes[..]).ok()
        }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, output: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(output));
    }

    fn read(input: &mut Input) -> Option<Self> {
        (0..input.rounds).map(|_| T::read(input)).collect()
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn write(&self, output: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(output));
    }

    fn read(input: &mut Input) -> Option<Self> {
        let values: Option<Vec<_>> = (0..N).map(|_| T::read(input)).collect();
        values?.try_into().ok()
    }
}

/// Encodes a struct as the named fields, back to back.
macro_rules! wire_struct {
    ($name:ident $(<$count:ident>)? { $($field:ident),* }) => {
        impl $(<const $count: usize>)? $crate::wire::Wire for $name $(<$count>)? {
            fn write(&self, output: &mut Vec<u8>) {
                $($crate::wire::Wire::write(&self.$field, output);)*
            }

            fn read(input: &mut $crate::wire::Input) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::read(input)?),* })
            }
        }
    };
}

pub(crate) use wire_struct;
