//! The types that `ringseal-lattice` and `ringseal-curve` released, which share one definition.
//! Code that names their methods and traits must keep compiling, and give the library's results.

use std::{
    fmt::Debug,
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use ringseal_core::{Form, Pin, Scheme};
use ringseal_lattice::{Error, Invalid, LinkTag, MessageDigest, RingDigest, Scope};

fn shareable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn comparable<T: Clone + Eq>() {}
fn hashable<T: Hash>() {}
fn ordered<T: Ord>() {}

/// Takes each method by its released signature, and holds the results to the library's.
macro_rules! check {
    ($name:literal, $secret:ty, $public:ty, $ring:ty, $signature:ty) => {{
        let _: fn() -> Result<$secret, Error> = <$secret>::generate;
        let from_seed: fn(&[u8; 32]) -> $secret = <$secret>::from_seed;
        let seed: fn(&$secret) -> &[u8; 32] = <$secret>::seed;
        let public_key: fn(&$secret) -> $public = <$secret>::public_key;
        let link_tag: fn(&$secret, &$ring, &Scope, &MessageDigest) -> LinkTag = <$secret>::link_tag;
        let sign: fn(&$secret, &$ring, &Scope, &MessageDigest) -> Result<$signature, Error> =
            <$secret>::sign;
        let key_from: fn(&[u8]) -> Result<$public, Error> = <$public>::from_bytes;
        let key_bytes: fn(&$public) -> &[u8] = <$public>::as_bytes;
        let new: fn([$public; 2]) -> Result<$ring, Error> = <$ring>::new;
        let digest: fn(&$ring) -> RingDigest = <$ring>::digest;
        let members: fn(&$ring) -> usize = <$ring>::members;
        let verify: fn(&$ring, &Scope, &MessageDigest, &$signature) -> Result<LinkTag, Invalid> =
            <$ring>::verify;
        let proof_from: fn(&[u8]) -> $signature = <$signature>::from_bytes;
        let proof_bytes: fn(&$signature) -> &[u8] = <$signature>::as_bytes;
        shareable::<($secret, $public, $ring, $signature)>();
        comparable::<($public, $signature)>();
        hashable::<$public>();

        let (scheme, scope): (Scheme, _) = ($name.parse().unwrap(), Scope::key());
        let keys = [[1; 32], [2; 32]].each_ref().map(from_seed);
        let public = keys.each_ref().map(public_key);
        let ring = new(public.map(|key| key_from(key_bytes(&key)).unwrap())).unwrap();
        let restore = |key| ringseal_core::SecretKey::from_seed(scheme, seed(key));
        let own = keys.each_ref().map(restore);
        let named = own.iter().map(|key| ("", key.public_key().unwrap()));
        let own_ring = ringseal_core::Ring::new(named).unwrap();
        assert_eq!((digest(&ring), members(&ring)), (own_ring.digest(), 2));

        let message = MessageDigest::of(b"m");
        let signed = own[0].sign(&own_ring, b"m", &scope).unwrap();
        let verified = own_ring.verify(b"m", &signed, &Pin::Any).unwrap();
        let (tag, file) = (
            verified.link_tag().unwrap(),
            signed.to_bytes(Form::Binary).unwrap(),
        );
        let proof = sign(&keys[0], &ring, &scope, &message).unwrap();
        let theirs = proof_from(&file[file.len() - proof_bytes(&proof).len()..]);
        for each in [&proof, &theirs] {
            assert_eq!(verify(&ring, &scope, &message, each), Ok(tag));
        }
        assert_eq!(link_tag(&keys[0], &ring, &scope, &message), tag);
        assert!(verify(&ring, &Scope::ring(), &message, &proof).is_err());
    }};
}

#[test]
fn lattice_keeps_its_types() {
    use ringseal_lattice::{PublicKey, Ring, SecretKey, Signature};
    check!("lattice", SecretKey, PublicKey, Ring, Signature);
    ordered::<PublicKey>();
    let _: fn(&SecretKey) -> SecretKey = SecretKey::clone;
}

#[test]
fn the_curves_keep_their_types_in_generic_code_too() {
    use ringseal_curve::{Clsag, Lsag, PublicKey, Ring, SecretKey, Signature, Variant};
    fn ring_of<V: Variant>(keys: &[SecretKey<V>]) -> Result<Ring<V>, Error> {
        Ring::new(keys.iter().map(SecretKey::public_key))
    }
    check!(
        "clsag",
        SecretKey<Clsag>,
        PublicKey<Clsag>,
        Ring<Clsag>,
        Signature<Clsag>
    );
    check!(
        "lsag",
        SecretKey<Lsag>,
        PublicKey<Lsag>,
        Ring<Lsag>,
        Signature<Lsag>
    );
    let wide = [1, 2].map(|seed| SecretKey::from_seed(&[seed; 32]).with_dimension(2).unwrap());
    assert_eq!(ring_of(&wide).unwrap().members(), 2);
}
