//! From a description, its rings and its trustees to an election.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, Mutex},
};

use ringseal_core::{
    Ring,
    extend::{keys_of, nameless},
    quote,
};
use ringseal_scheme::internal::{self as seam, ReadAt, entropy};

use crate::{
    describe::description::{Ballots, Description, Quorum},
    election::{Election, RingTotals, Roll, Terms, Voters, check_ring_count, hazards},
    error::{Error, Flaw, Place, Result, usage},
    time::Time,
    trustee::Trustee,
    wire::Version,
};

/// Up to this many rings stay in their own files, each of which takes a descriptor.
const MAX_OPEN_RINGS: usize = 8;

impl Description {
    /// Lets one name have several keys in a ring, and so several votes.
    pub fn allow_several_keys(mut self, allowed: bool) -> Self {
        self.allows_several_keys = allowed;
        self
    }

    /// Has [`Description::create_with`] gather the keys of many rings in the temporary file that
    /// `create` makes, so that their own files need not all stay open.
    pub fn spooled_to(mut self, create: fn() -> io::Result<File>) -> Self {
        self.spool = Some(create);
        self
    }

    /// Makes the election from what [`Description::rings`] and [`Description::trustees`] hold, in
    /// their order. Each call makes another election, with a digest of its own.
    ///
    /// It takes a ring's keys and names, and no prepared data. It refuses a closing time that is not
    /// after `now`, [unsafe terms](Election::unsafe_terms), and a ring in which one name has several keys.
    pub fn create(&self, rings: Vec<Ring>, trustees: Vec<Trustee>, now: Time) -> Result<Election> {
        if rings.len() != self.rings().len() {
            return Err(usage("give one ring for each that the description names"));
        }
        self.create_with(|at| Ok(rings[at].clone()), trustees, now)
    }

    /// [`Description::create`], where `open` gives the ring at a place in [`Description::rings`].
    /// It is asked for one ring at a time, and only once the trustees have been checked.
    pub fn create_with<E: From<Error>>(
        &self,
        mut open: impl FnMut(usize) -> Result<Ring, E>,
        trustees: Vec<Trustee>,
        now: Time,
    ) -> Result<Election, E> {
        let mut terms = Terms {
            version: Version::Two,
            salt: *entropy().map_err(Error::from)?,
            title: self.title.clone(),
            voters: Vec::new(),
            questions: self.questions().into(),
            trustees,
            threshold: self.threshold,
            closes: self.closes,
            members: self.members,
            quorum: None,
        };
        let (spool, mut totals) = (self.start(&terms, now)?, RingTotals::default());
        for at in 0..self.rings().len() {
            let voters = self.voters(at, open(at)?, &mut totals, &spool)?;
            terms.voters.push(voters);
        }
        terms.quorum = self.quorum.map(|quorum| match quorum {
            Quorum::Number(least) => least,
            Quorum::Share(share) => share.of(terms.members()),
        });
        // The election is refused by then, so a ring that fails to open again costs only the name.
        let mut owner = |at, key: &[u8]| owner(&open(at).ok()?, key);
        let election = Election::new(terms, &mut owner)?;
        Ok(election.map_err(|flaw| self.locate(flaw))?)
    }

    /// Nobody gets open ballots by forgetting the trustees.
    fn check_ballots(&self) -> Result<(), Flaw> {
        let is_open = self.ballots == Some(Ballots::Open);
        Place::Ballots.require(is_open == self.threshold.is_none(), || match is_open {
            true => "open ballots have no trustees: leave out either ballots or [trustees]".into(),
            false => "without [trustees], whoever receives a ballot reads its answers: add trustees, or write ballots = \"open\" under the title".into(),
        })
    }

    /// A trustee's key names this time, so one that has served in an earlier vote cannot come back.
    fn check_closes(&self, now: Time) -> Result<(), Flaw> {
        Place::Closes.require(self.closes.is_none_or(|closes| now < closes), || {
            format!("the closing time has passed: it is now {now}")
        })
    }

    /// Makes every check that needs no ring, and a spool if there are many.
    fn start(&self, terms: &Terms, now: Time) -> Result<Option<Spool>> {
        if terms.trustees.len() != self.trustees().len() {
            return Err(usage(
                "give one trustee for each that the description names",
            ));
        }
        check_ring_count(self.rings().len())
            .and_then(|()| self.check_ballots())
            .and_then(|()| self.check_closes(now))
            .and_then(|()| terms.check_trustees())
            .and_then(|()| hazards::refuse(hazards::in_trustees(&terms.trustees)))
            .map_err(|flaw| self.locate(flaw))?;
        let spool = self.spool.filter(|_| self.rings().len() > MAX_OPEN_RINGS);
        let spool = spool.map(|create| create().map_err(spool_failed));
        Ok(spool.transpose()?.map(|file| Arc::new(Mutex::new(file))))
    }

    fn voters(
        &self,
        at: usize,
        named: Ring,
        totals: &mut RingTotals,
        spool: &Option<Spool>,
    ) -> Result<Voters> {
        let in_file = |cause: ringseal_core::Error| cause.in_file(&self.rings()[at].path);
        let mut voters = Voters {
            ring: nameless(keys_of(&named).clone().without_prepared()),
            weight: self.weights[at],
            roll: Roll::of(&named).map_err(in_file)?,
        };
        totals.add(at, &voters).map_err(|flaw| self.locate(flaw))?;
        if !self.allows_several_keys {
            named.check_one_key_each().map_err(in_file)?;
        }
        if let Some(spool) = spool {
            voters.ring = Spooled::copy(&voters, spool).map_err(in_file)?;
        }
        Ok(voters)
    }
}

type Spool = Arc<Mutex<File>>;

/// One ring's keys, among those of others in a temporary file.
struct Spooled {
    file: Spool,
    start: u64,
}

impl Spooled {
    fn copy(voters: &Voters, spool: &Spool) -> ringseal_core::Result<Ring> {
        let mut file = spool.lock().expect("never poisoned");
        let start = file.seek(SeekFrom::End(0)).map_err(spool_failed)?;
        voters.write_keys(&mut *file)?.map_err(spool_failed)?;
        let (header, file) = (*keys_of(&voters.ring).header(), spool.clone());
        let keys = seam::Ring::streamed(header, Box::new(Self { file, start }))?;
        Ok(nameless(keys))
    }
}

impl ReadAt for Spooled {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut file = self.file.lock().expect("never poisoned");
        file.seek(SeekFrom::Start(self.start + offset))?;
        file.read_exact(buffer)
    }
}

/// The full error would hold the temporary path, unescaped.
fn spool_failed(cause: io::Error) -> io::Error {
    let kind = cause.kind();
    io::Error::other(format!("cannot copy the rings to a temporary file: {kind}"))
}

/// Such as `the key of "ann"`.
fn owner(ring: &Ring, key: &[u8]) -> Option<String> {
    let mut whose = None;
    let listed = ring.for_each_member(|member| -> Result<()> {
        if member.key == key {
            whose = Some(format!("the key of {}", quote(member.name)));
        }
        Ok(())
    });
    listed.ok().and(whose)
}
