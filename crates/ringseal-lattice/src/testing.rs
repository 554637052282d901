//! What the tests of several modules share.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

pub use ringseal_scheme::internal::testing::{strike, struck};
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{
        Header, Parameters, ReadAt, Ring, Seed, SimdLevel, Statement, testing::levels_to_compare,
    },
};
use shake::XofReader;

use crate::{
    PublicKey, SecretKey,
    algebra::Poly,
    hash,
    internal::Lattice,
    params::{DEGREE, Q},
    sign::sign_with,
    simd::Backend,
};

/// Portable, and each other that this processor has.
pub fn backends() -> Vec<Backend> {
    use SimdLevel::{Avx2, Avx512, Neon, Simd128};
    let levels = levels_to_compare(&[Simd128, Neon, Avx2, Avx512]);
    levels.into_iter().map(Backend::up_to).collect()
}

/// The random inputs of one case of a test, which are the same on every run.
pub struct Case(Box<dyn XofReader>);

pub fn cases(count: usize) -> impl Iterator<Item = Case> {
    (0..count).map(|number| Case(Box::new(hash::stream("test", b"", (number, 0)))))
}

impl Case {
    pub fn within(&mut self, range: Range<usize>) -> usize {
        let mut bytes = [0; 8];
        self.0.read(&mut bytes);
        range.start + (u64::from_le_bytes(bytes) % range.len() as u64) as usize
    }

    /// Leans to the values at which a representation or a limb changes sign.
    pub fn extreme_value(&mut self) -> u32 {
        const EDGES: [u32; 8] = [
            0,
            0x400,
            0x20_0400,
            0x8000,
            0xffff,
            Q / 2,
            0x8000_8000,
            1 << 31,
        ];
        if self.within(0..4) == 0 {
            return self.within(0..Q as usize) as u32;
        }
        let near_edge = i64::from(EDGES[self.within(0..8)]) + self.within(0..3) as i64 - 1;
        near_edge.rem_euclid(Q.into()) as u32
    }

    pub fn extreme_poly(&mut self) -> Poly {
        match self.within(0..2) {
            0 => Poly([self.extreme_value(); DEGREE]),
            _ => Poly(std::array::from_fn(|_| self.extreme_value())),
        }
    }
}

/// `number` as 32 little-endian bytes, as the vectors have it.
pub fn seed(number: usize) -> Seed {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&(number as u64).to_le_bytes());
    Seed::from_bytes(&bytes)
}

/// Remembered, since many tests build the same rings.
pub fn public_key(number: usize) -> Vec<u8> {
    static KEYS: Mutex<BTreeMap<usize, PublicKey>> = Mutex::new(BTreeMap::new());
    let derive = || SecretKey::from_seed(seed(number).expose()).public_key();
    let mut keys = KEYS.lock().unwrap();
    keys.entry(number)
        .or_insert_with(derive)
        .as_bytes()
        .to_vec()
}

/// The ring of the keys of the given seed numbers.
pub fn ring(numbers: impl IntoIterator<Item = usize>) -> Ring {
    let keys: Vec<_> = numbers.into_iter().map(public_key).collect();
    Ring::from_keys(
        &Lattice,
        Parameters::default(),
        keys.iter().map(Vec::as_slice),
    )
    .unwrap()
}

pub fn statement() -> Statement {
    Statement {
        scope: Scope::key(),
        message: MessageDigest::of(b"vote: yes\n"),
    }
}

/// A proof of [`statement`] by the key of seed `number`, the same on every run.
pub fn fixed_proof(ring: &Ring, number: usize) -> Vec<u8> {
    sign_with(&seed(number), &[0; 32], ring, &statement()).unwrap()
}

/// Signs as the library does, with the system's randomness.
pub fn sign(seed: &Seed, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, crate::Error> {
    let signer = ringseal_scheme::internal::Scheme::signer(&Lattice, Parameters::default(), seed)?;
    signer.sign(ring, statement)
}

/// Serves each version of the keys for one pass, and the last for ever.
#[derive(Default)]
pub struct Versions {
    keys: Vec<Vec<u8>>,
    passes: AtomicUsize,
}

impl ReadAt for Versions {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.passes
            .fetch_add(usize::from(offset == 0), Ordering::Relaxed);
        let version = self.passes.load(Ordering::Relaxed).min(self.keys.len()) - 1;
        (&self.keys[version][offset as usize..]).read_exact(buffer)
    }
}

pub fn streamed(header: Header, versions: &[&[Vec<u8>]]) -> Ring {
    let keys = versions.iter().map(|keys| keys.concat()).collect();
    let passes = AtomicUsize::new(0);
    Ring::streamed(header, Box::new(Versions { keys, passes })).unwrap()
}
