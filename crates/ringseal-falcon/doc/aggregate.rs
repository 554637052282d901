use ringseal_falcon::{Aggregate, HashedMessage, SecretKey};

fn main() -> Result<(), ringseal_falcon::Error> {
    let key = SecretKey::generate()?;
    let messages = [b"first", b"other"];
    let mut signed = Vec::new();
    for message in messages {
        let signature = key.sign(message)?;
        let message = HashedMessage::new(signature.salt(), message);
        signed.push((key.public_key().clone(), message, signature));
    }
    let file = Aggregate::prove(&signed)?.to_bytes();

    let aggregate = Aggregate::from_bytes(&file)?;
    let instances: Vec<_> = (aggregate.salts().iter().zip(messages))
        .map(|(salt, message)| (key.public_key().clone(), HashedMessage::new(salt, message)))
        .collect();
    assert_eq!(aggregate.verify(&instances), Ok(()));
    Ok(())
}
