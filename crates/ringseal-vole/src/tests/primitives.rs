//! Each back end's field and cipher, against slow and plain ones.

use std::array;

use aes::cipher::{BlockCipherEncrypt, KeyInit};

use super::stranger;
use crate::{
    backend::{Portable, Vector, inverse, load_keys},
    block::{Block, xor_into},
    engine::tree::{Tree, counter},
    gf256::{embed, times},
    rijndael::Cipher,
};

/// Some with every bit set, which strain the portable product's room for carries.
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
    let random = (0..24).map(|number| Block::padded(&stranger(number)[..16]));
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

#[test]
fn products_are_those_of_the_field() {
    fn check<V: Vector>() {
        let samples = samples();
        for a in samples.chunks(V::LANES) {
            let sum = V::dot(samples.iter().map(|&b| (V::load(a), V::splat(b))));
            for lane in 0..V::LANES {
                let mut expected = Block::ZERO;
                for &b in &samples {
                    assert_eq!((V::load(a) * V::splat(b)).lane(lane), product(a[lane], b));
                    expected += product(a[lane], b);
                }
                assert_eq!(sum.lane(lane), expected);
                let one = product(inverse(V::load(a)).lane(lane), a[lane]);
                assert_eq!(one.bits(), u128::from(a[lane] != Block::ZERO));
            }
        }
    }
    on_each_backend!(check);
}

#[test]
fn streams_of_any_length_are_aes() {
    fn check<V: Vector>() {
        let samples = samples();
        for len in [1, 6, 7, 8, 9, 17] {
            let blocks = Vec::from_iter(samples[..len].iter().map(|&block| V::splat(block)));
            let mut keys = samples[8..].chunks(V::LANES);
            V::with_schedules(&load_keys(&samples[8..]), |schedule| {
                let (mut total, mut sum) = (blocks.clone(), vec![V::bit(1); len]);
                V::add_stream(schedule, &blocks, &mut total, &mut sum);
                for (lane, &key) in keys.next().unwrap().iter().enumerate() {
                    for (at, &block) in samples[..len].iter().enumerate() {
                        assert_eq!(total[at].lane(lane), encrypt(key, block) + block);
                        assert_eq!(sum[at].lane(lane), total[at].lane(lane) + Block::ONE);
                    }
                }
            });
        }
    }
    on_each_backend!(check);
}

#[test]
fn the_counter_and_the_tweak_wrap_within_their_words() {
    fn check<V: Vector>() {
        let iv = Block::new(0xffff_fff0_1234_5678_ffff_ffff_ffff_ffff);
        let nodes = Tree::grow::<V>(iv, &[(0, Block::ONE)]).nodes;
        for parent in 0..nodes.len() / 2 {
            let child = |i| encrypt(nodes[parent], counter(iv, parent as u32, i));
            assert_eq!(nodes[2 * parent + 1..][..2], [0, 1].map(child));
        }
        assert_eq!(
            counter(iv, 17, 3).bits(),
            0x0000_0001_1234_5678_ffff_ffff_0000_0002
        );
    }
    on_each_backend!(check);
}

#[test]
fn bytes_are_a_subfield() {
    for (a, b) in (0..=255).flat_map(|a| (0..8).map(move |i| (a, 1 << i))) {
        let product = Portable::splat(embed(a)) * Portable::splat(embed(b));
        assert_eq!(product.lane(0), embed(times(a, b)));
    }
}

#[test]
fn the_one_way_function_is_faest_em_256s() {
    use faest::{ByteEncoding, FAESTEM256sSigningKey, Keypair};

    let (key, mut k) = (stranger(1), stranger(2));
    k[0] &= !1;
    let theirs = FAESTEM256sSigningKey::try_from(&[key, k].concat()[..]).unwrap();
    let mut output = Cipher::new(&key).one_way(&k);
    xor_into(&mut output, &theirs.verifying_key().to_bytes()[32..]);
    assert_eq!(output, [0; 32]);
}
