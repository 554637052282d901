use ringseal_lattice::{MessageDigest, Ring, Scope, SecretKey};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
    let ring = Ring::new([alice.public_key(), bob.public_key()])?;
    let election = Scope::text("board-2027")?;

    let vote = |key: &SecretKey, choice: &[u8]| {
        let message = MessageDigest::of(choice);
        let signature = key.sign(&ring, &election, &message)?;
        let tag = ring.verify(&election, &message, &signature)?;
        Ok::<_, Box<dyn std::error::Error>>(tag)
    };
    assert_eq!(vote(&alice, b"yes")?, vote(&alice, b"no")?); // Alice voted twice.
    assert_ne!(vote(&alice, b"yes")?, vote(&bob, b"yes")?);
    Ok(())
}
