use ringseal_core::{
    Form, Ring, Scheme, Scope, SecretKey,
    tally::{Ballot, Tally},
};

fn main() -> Result<(), ringseal_core::Error> {
    let keys = [
        SecretKey::generate(Scheme::default())?,
        SecretKey::generate(Scheme::default())?,
    ];
    let ring = Ring::new([
        ("ann", keys[0].public_key()?),
        ("bo", keys[1].public_key()?),
    ])?;
    let scope = Scope::text("board-2027")?;
    let mut ballots = Vec::new();
    for (name, voter, choice) in [("1", 0, "yes"), ("2", 1, "yes"), ("3", 1, "no")] {
        let signature = keys[voter]
            .sign(&ring, choice.as_bytes(), &scope)?
            .to_bytes(Form::Json)?;
        ballots.push(Ballot::new(name, signature).with_message(choice));
    }
    let count = Tally::new(&ring, &scope)?.count(ballots)?;
    assert_eq!((count.counted(), count.conflicts()), (1, 1));
    assert_eq!(count.messages()[0].text.as_deref(), Some("yes"));
    Ok(())
}
