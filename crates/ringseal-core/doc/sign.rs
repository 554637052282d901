use ringseal_core::{Form, Pin, Ring, Scheme, Scope, SecretKey, Signature};

fn main() -> Result<(), ringseal_core::Error> {
    let alice = SecretKey::generate(Scheme::default())?;
    let bob = SecretKey::generate(Scheme::default())?;
    let ring = Ring::new([("alice", alice.public_key()?), ("bob", bob.public_key()?)])?;
    let scope = Scope::text("board-2027")?;

    let file = alice.sign(&ring, b"yes", &scope)?.to_bytes(Form::Json)?;

    let (signature, pin) = (Signature::from_bytes(&file)?, Pin::To(scope.clone()));
    let tag = ring.verify(b"yes", &signature, &pin)?.link_tag()?;
    let again = alice.sign(&ring, b"no", &scope)?;
    assert_eq!(ring.verify(b"no", &again, &pin)?.link_tag()?, tag); // Alice signed twice.
    Ok(())
}
