//! Each back end's field and cipher, against slow and plain ones.

use std::{array, iter::zip};

use aes::cipher::{BlockCipherEncrypt, KeyInit};

use super::{backends, public_backend, stranger};
use crate::{
    backend::{Backend, Leaves, Pair, counter},
    block::Block,
    engine::{bundle::Bundle, points::interpolate, tree::Tree},
    gf256::{embed, times},
};

fn random(number: usize) -> Block {
    Block::padded(&stranger(number)[..16])
}

/// Some with every bit set, which strain the portable product's room for carries. Their number
/// fills no whole number of vectors.
fn samples() -> Vec<Block> {
    let edges = [
        u128::MAX,
        u128::MAX,
        1 << 127,
        1,
        u64::MAX.into(),
        1 << 64,
        0,
        1 << 63,
    ];
    let random = (0..27).map(random);
    edges.into_iter().map(Block::new).chain(random).collect()
}

fn product(a: Block, b: Block) -> Block {
    Block::from_powers(&array::from_fn::<_, 128, _>(|i| {
        Block::new(a.bits() * (b.bits() >> i & 1))
    }))
}

fn encrypt(key: Block, block: Block) -> Block {
    let mut block = block.0.into();
    aes::Aes128::new(&key.0.into()).encrypt_block(&mut block);
    Block(block.into())
}

fn sum(terms: impl Iterator<Item = Block>) -> Block {
    terms.fold(Block::ZERO, |sum, term| sum + term)
}

#[test]
fn products_are_those_of_the_field() {
    let (a, mut b) = (samples(), samples());
    let times = |factor| Vec::from_iter(a.iter().map(|&a| a + product(a, factor)));
    let words = |block: Block| block.halves().map(|word| Block::new(word.into()));
    for Backend { field, .. } in backends().into_iter().chain([public_backend()]) {
        for _ in 0..a.len() {
            b.rotate_left(1);
            let expected = Vec::from_iter(zip(&a, &b).map(|(&a, &b)| product(a, b)));
            let (mut products, mut scaled) = (a.clone(), a.clone());
            field.multiply(&mut products, &a, &b);
            assert_eq!(products, expected);
            field.chi(&mut products, [&expected, &a, &b]);
            assert_eq!(products, b);
            assert_eq!(field.dot(&a, &b), sum(expected.into_iter()));
            field.add_scaled(&mut scaled, &a, b[0]);
            assert_eq!(scaled, times(b[0]));
            let pairs = zip(&a, &b).flat_map(|(&a, &b)| zip(words(a), words(b)));
            assert_eq!(
                field.dot_of_words(&a, &b),
                sum(pairs.map(|(a, b)| product(a, b)))
            );
        }
        for factor in [0, 1, 2, 0x1b, 0x8000, u16::MAX] {
            let mut scaled = a.clone();
            field.add_small_multiple(&mut scaled, &a, factor);
            assert_eq!(scaled, times(Block::new(factor.into())));
        }
        for (&a, &inverse) in zip(&a, &*field.inverses(&a)) {
            assert_eq!(product(inverse, a).bits(), u128::from(a != Block::ZERO));
        }
    }
}

#[test]
fn a_verifier_s_tables_give_the_products_at_each_size() {
    let (field, plain) = (public_backend().field, Backend::PORTABLE.field);
    let all = [samples(), Vec::from_iter((100..400).map(random))].concat();
    for (len, &factor) in zip([0, 15, 16, 255, 256, 300], &all[1..]) {
        let (a, b) = (&all[..len], &all[1..=len]);
        assert_eq!(field.dot(a, b), plain.dot(a, b));
        let mut scaled = a.to_vec();
        field.add_scaled(&mut scaled, b, factor);
        plain.add_scaled(&mut scaled, b, factor);
        assert_eq!(scaled, a);
    }
}

#[test]
fn a_polynomial_is_known_at_every_point_from_the_first_few() {
    let field = Backend::for_signing().field;
    for degree in 0..=16 {
        let coefficients = Vec::from_iter((0..=degree).map(random));
        let value = |point: usize| [field.horner(&coefficients, Block::new(point as u128))];
        let values = Vec::from_iter((0..=16).map(value));
        let known = Vec::from_iter(values[..=degree].iter().map(|value| &value[..]));
        for room in degree..=16 {
            let mut wire = Bundle::new(field, &known);
            wire.make_room(room);
            assert!((0..=room).all(|point| wire.at(point) == values[point]));
        }
        let mut found = known.concat();
        interpolate(field, &mut found);
        assert_eq!(found, coefficients);
    }
}

#[test]
fn streams_of_any_length_are_aes() {
    let (seeds, samples) = (Vec::from_iter((0..512).map(random)), samples());
    for len in [1, 6, 7, 8, 9, 17] {
        let (commitment, stream) = ([samples[20], samples[21]], &samples[..len]);
        let leaves = Leaves {
            seeds: &seeds,
            commitment,
            stream,
        };
        let mut sums = vec![Block::ZERO; 10 * len];
        for (index, &seed) in seeds.iter().enumerate() {
            for (at, &block) in stream.iter().enumerate() {
                // The total comes as if every index had bit 9.
                let bits = (0..10).filter(|bit| (index | 512) >> bit & 1 == 1);
                let encrypted = encrypt(seed, block);
                bits.for_each(|bit| sums[bit * len + at] += encrypted);
            }
        }
        let pair = |&seed| commitment.map(|block| encrypt(seed, block));
        let pairs = Vec::from_iter(seeds.iter().map(pair));
        for Backend { prg, .. } in backends().into_iter().chain([public_backend()]) {
            let mut commitments = vec![Pair::default(); seeds.len()];
            assert_eq!(prg.sum_streams(leaves, &mut commitments)[..], sums);
            assert_eq!(commitments, pairs);
        }
    }
}

#[test]
fn the_counter_and_the_tweak_wrap_within_their_words() {
    let iv = Block::new(0xffff_fff0_1234_5678_ffff_ffff_ffff_ffff);
    let grow = |backend: Backend| Tree::grow(backend.prg, iv, &[(0, Block::ONE)]).nodes;
    let nodes = grow(Backend::PORTABLE);
    for parent in 0..nodes.len() / 2 {
        let child = |i| encrypt(nodes[parent], counter(iv, parent as u32, i));
        assert_eq!(nodes[2 * parent + 1..][..2], [0, 1].map(child));
    }
    assert!(backends().into_iter().all(|backend| grow(backend) == nodes));
    assert_eq!(
        counter(iv, 17, 3).bits(),
        0x0000_0001_1234_5678_ffff_ffff_0000_0002
    );
}

#[test]
fn bytes_are_a_subfield() {
    for (a, b) in (0..=255).flat_map(|a| (0..8).map(move |i| (a, 1 << i))) {
        assert_eq!(product(embed(a), embed(b)), embed(times(a, b)));
    }
}
