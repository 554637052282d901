use ringseal_dualdory::{Dory, MessageDigest, PreparedRing, Scope, SecretKey};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
    let (election, yes) = (Scope::text("board-2027")?, MessageDigest::of(b"yes"));
    let mut ring = PreparedRing::<Dory>::new([alice.public_key(), bob.public_key()])?;
    let tag = ring.verify(&election, &yes, &ring.sign(&alice, &election, &yes)?)?;

    ring.insert(&SecretKey::generate()?.public_key())?;
    let again = ring.sign(&alice, &election, &yes)?;
    assert_eq!(ring.verify(&election, &yes, &again)?, tag); // Alice voted twice.
    Ok(())
}
