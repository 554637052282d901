use ringseal_core::{Ring, Scheme, SecretKey};
use ringseal_election::{
    BallotBox, BallotFile, Description, Error, Releases, Standing, StepOptions, Time, TrusteeKey,
};

fn main() -> Result<(), Error> {
    // The library reads no clock. A program takes each time from `SystemTime::now().try_into()`.
    let (morning, noon): (Time, Time) =
        ("2027-03-01T09:00Z".parse()?, "2027-03-01T12:00Z".parse()?);

    // Each voter and each trustee makes a key, and hands in its public half.
    let ada = SecretKey::generate(Scheme::default())?;
    let bo = SecretKey::generate(Scheme::default())?;
    let ring = Ring::new([("ada", ada.public_key()?), ("bo", bo.public_key()?)])?;
    let ann = TrusteeKey::generate("ann", "Lunch", noon)?;

    let description = Description::from_bytes(
        br#"
        title = "Lunch"
        closes = 2027-03-01T12:00:00Z
        voters = [{ ring = "members.ring" }]
        question = [{ id = "dish", method = "choice", options = ["Soup", "Salad"] }]
        trustees = { keys = ["ann.trustee.pub"], threshold = 1 }
    "#,
    )?;
    let election = description.create(vec![ring], vec![ann.public_key()], morning)?;

    // A voter first compares `election.digest()` with the one that was announced.
    let ballot = election.vote(&ada, &election.answers([("dish", "soup")])?, None, morning)?;
    let received = [BallotFile::new("from a mail", ballot.to_bytes()?)];

    let mut file = Vec::new();
    election.close(&received)?.write(&received, &mut file)?;
    let closed = BallotBox::from_bytes(&file)?;
    let announced = [closed.digest()]; // All others take this from the organiser's announcement.

    // A trustee's key records each box that it acts on, so its file is written again.
    let (mut key, mut key_file) = (ann.store(None)?, Vec::new());
    let mut save = |recorded: &[u8]| {
        key_file = recorded.to_vec();
        Ok::<_, Error>(())
    };
    let checked = election.check_box(&closed, &announced)?;
    let mut next = key
        .shuffle(&checked, StepOptions::at(noon))?
        .record(&mut save)?;
    let (shuffled, announced) = (BallotBox::from_bytes(&next.to_bytes()?)?, [next.digest()]);
    assert_eq!(
        election.follow(&shuffled, &announced, &ada)?.standing(),
        Standing::Counts
    );

    let checked = election.check_box(&shuffled, &announced)?;
    let release = key
        .release(&checked, 0, StepOptions::at(noon))?
        .record(&mut save)?;
    let releases = Releases::new(&election, shuffled.digest(), [("ann", release)])?;
    let count = election.count(&shuffled, Some(&releases))?;
    assert_eq!(count.outcomes()[0].winners(), ["Soup"]);
    Ok(())
}
