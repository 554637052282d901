//! The three attacks on LAPQ-LRS, through the unmodified verifier.
//!
//! `cargo run -p ringseal-lapq --example attacks`

use std::error::Error;

use ringseal_lapq::{AllowBroken, MessageDigest, Ring, Scope, SecretKey, attacks};

const MEMBERS: usize = 16;
const ALICE: usize = 11;

fn main() -> Result<(), Box<dyn Error>> {
    let broken = AllowBroken::anyone_can_forge();
    let keys = (0..MEMBERS).map(|_| SecretKey::generate(broken));
    let keys = keys.collect::<Result<Vec<_>, _>>()?;
    let public: Vec<_> = keys.iter().map(SecretKey::public_key).collect();
    let ring = Ring::new(public.clone(), broken)?;
    let scope = Scope::ring();
    let (yes, no) = (MessageDigest::of(b"yes"), MessageDigest::of(b"no"));

    let honest = keys[ALICE].sign(&ring, &scope, &yes)?;
    let tag = ring.verify(&scope, &yes, &honest)?;
    println!("Alice, member {ALICE} of {MEMBERS}, signs \"yes\".\n   valid, tag {tag}\n");

    println!("1. Someone with no key signs \"no\" under her tag.");
    let forged = attacks::forge(&ring, &no, &honest)?;
    let forged_tag = ring.verify(&scope, &no, &forged)?;
    assert_eq!(forged_tag, tag);
    println!("   valid, tag {forged_tag}\n");

    println!("2. Anyone reads the signer off her signature.");
    let named = attacks::name_signer(&ring, &honest).ok_or("no member fits")?;
    let member = public.iter().position(|key| *key == named);
    let member = member.ok_or("the key is not in the ring")?;
    assert_eq!(member, ALICE);
    println!("   member {member}\n");

    println!("3. Alice signs \"yes\" again, and the two do not link.");
    let again = attacks::sign_unlinked(&keys[ALICE], &ring, &yes)?;
    let second_tag = ring.verify(&scope, &yes, &again)?;
    assert_ne!(second_tag, tag);
    println!("   valid, tag {second_tag}");
    Ok(())
}
