use std::time::SystemTime;

use ringseal_core::people::{People, Roll};
use ringseal_core::{Form, Scheme, SecretKey, Source};

fn main() -> Result<(), ringseal_core::Error> {
    let list = "name,email\nAnn,ann@example.org\nBen,ben@example.org\nCy,cy@example.org\n";
    let people = People::read([("members.csv", list)], SystemTime::now())?;
    let mut roll = Roll::new(people, None)?;
    for file in ["ann.pub", "ben.pub"] {
        let key = SecretKey::generate(Scheme::default())?.public_key()?;
        roll.add(file, Source::bytes(&key.to_bytes(Form::Json)?)?)?;
    }
    let built = roll.build(|warning| eprintln!("{warning}"))?;
    assert_eq!(built.ring.members(), 2);
    assert_eq!(built.missing[0].name, "Cy");
    Ok(())
}
