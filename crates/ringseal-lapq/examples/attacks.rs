//! The three attacks on LAPQ-LRS, through the unmodified verifier.
//!
//! `cargo run -p ringseal-lapq --example attacks`

use std::error::Error;

use ringseal_lapq::{attacks, internal::Lapq};
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Statement},
};

const MEMBERS: usize = 16;
const ALICE: usize = 11;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut seeds, mut public, parameters) = (Vec::new(), Vec::new(), Parameters::default());
    for member in 0..MEMBERS {
        seeds.push(Seed::generate()?);
        public.push(Lapq.signer(parameters, &seeds[member])?.public_key());
    }
    let ring = Ring::from_keys(&Lapq, parameters, public.iter().map(Vec::as_slice))?;
    let [yes, no] = ["yes", "no"].map(|message| Statement {
        scope: Scope::ring(),
        message: MessageDigest::of(message.as_bytes()),
    });
    let verifier = Lapq.verifier(&ring)?;
    let verify = |statement: &Statement, proof: &[u8]| -> Result<_, Box<dyn Error>> {
        Ok(verifier.verify(&[(statement.clone(), proof)])?[0]?)
    };

    let honest = Lapq.signer(parameters, &seeds[ALICE])?.sign(&ring, &yes)?;
    let tag = verify(&yes, &honest)?;
    println!("Alice, member {ALICE} of {MEMBERS}, signs \"yes\".\n   valid, tag {tag}\n");

    println!("1. Someone with no key signs \"no\" under her tag.");
    let forged = attacks::forge(&ring, &no.message, &honest).ok_or("it does not decode")?;
    let forged_tag = verify(&no, &forged)?;
    assert_eq!(forged_tag, tag);
    println!("   valid, tag {forged_tag}\n");

    println!("2. Anyone reads the signer off her signature.");
    let named = attacks::name_signer(&ring, &honest).ok_or("no member fits")?;
    let member = public.iter().position(|key| *key == named);
    let member = member.ok_or("the key is not in the ring")?;
    assert_eq!(member, ALICE);
    println!("   member {member}\n");

    println!("3. Alice signs \"yes\" again, and the two do not link.");
    let again = attacks::sign_unlinked(&seeds[ALICE], &ring, &yes.message)?;
    let second_tag = verify(&yes, &again)?;
    assert_ne!(second_tag, tag);
    println!("   valid, tag {second_tag}");
    Ok(())
}
