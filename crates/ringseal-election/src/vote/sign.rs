//! Making a ballot.

use ringseal_core::{
    Hash, MessageDigest, Scope, SecretKey, SignOptions,
    extend::{entry_of, keys_of, proof_of, seed_of},
};
use ringseal_scheme::internal::{declassified, with_wiped_stack};
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{
    election::Election,
    error::{Error, Result, usage},
    sealing::STACK_USED,
    time::Time,
    vote::{answers::Answers, ballot::SignedBallot, paper::Paper},
};

impl Election {
    /// Signs `answers` as some member of the voter's ring, and seals them if there are trustees.
    /// [Pin](Election::pin) the election first. It refuses a vote after the close, and
    /// [unsafe terms](Election::unsafe_terms) that have not been accepted.
    ///
    /// If the ballots are [shuffled](Election::is_shuffled), `revision` is `None`: the ballot holds
    /// `now`, and a voter's latest ballot counts.
    ///
    /// Otherwise `revision` starts at 1. A voter who changes her mind votes again with a higher one:
    /// two different ballots at her highest revision are a conflict, and neither counts. A
    /// [`VoteRecord`](crate::VoteRecord) keeps track of it.
    pub fn vote(
        &self,
        key: &SecretKey,
        answers: &Answers,
        revision: Option<u32>,
        now: Time,
    ) -> Result<SignedBallot> {
        self.vote_with(key, answers, revision, now, SignOptions::default())
    }

    /// [`Election::vote`], with the signer's own randomness or a report of progress.
    pub fn vote_with(
        &self,
        key: &SecretKey,
        answers: &Answers,
        revision: Option<u32>,
        now: Time,
        options: SignOptions,
    ) -> Result<SignedBallot> {
        self.vote_in(self.ring_of(key)?, key, answers, revision, now, options)
    }

    /// Internal to ringseal: this may change in any release.
    ///
    /// For a caller who has `ring` from [`Election::ring_of`], which reads every ring before hers.
    #[doc(hidden)]
    pub fn vote_in(
        &self,
        ring: usize,
        key: &SecretKey,
        answers: &Answers,
        revision: Option<u32>,
        now: Time,
        mut options: SignOptions,
    ) -> Result<SignedBallot> {
        self.check_terms()?;
        let (marks, stated) = (self.marks_of(answers)?, self.revision(revision, now)?);
        let tag = self.ballot_tag(ring, key)?;
        let answers = match (revision, self.threshold()) {
            (None, _) => {
                let paper = self.paper(ring, key, marks, options.reborrow())?;
                self.wrap(ring, key, stated, paper)?
            }
            (Some(revision), Some(_)) => self.sealing(tag, revision).seal(seed_of(key), marks),
            (Some(_), None) => marks.to_vec(),
        };
        let ballot = SignedBallot {
            version: self.ballot_version(),
            election: self.digest(),
            revision: stated,
            answers,
            ring,
            tag,
            proof: Vec::new(),
        };
        self.sign(key, ballot, options)
    }

    /// The revision of a ballot that is made `now`, or why [`Election::vote`] would refuse it.
    pub fn revision(&self, number: Option<u32>, now: Time) -> Result<u64> {
        self.check_open(now)?;
        match (number, self.is_shuffled()) {
            (None, true) => Ok(now.millis()),
            (Some(_), true) => Err(usage(
                "this election takes no revision: your latest ballot counts, by your clock",
            )),
            (None, false) => Err(usage(
                "this election needs a revision: 1 for a first ballot, and one more for each that replaces it",
            )),
            (Some(0), false) => Err(usage("revisions start at 1")),
            (Some(number), false) => Ok(number.into()),
        }
    }

    /// Whoever can join it to her ballot knows her vote, so it is wiped.
    pub(crate) fn paper(
        &self,
        ring: usize,
        key: &SecretKey,
        marks: &[u8],
        options: SignOptions,
    ) -> Result<Zeroizing<Vec<u8>>> {
        let tag = self.tag(ring, key, &self.paper_scope())?;
        let sealed = Zeroizing::new(self.sealing(tag, 0).seal(seed_of(key), marks));
        self.sign_paper(ring, key, tag, &sealed, options)
    }

    pub(crate) fn sign_paper(
        &self,
        ring: usize,
        key: &SecretKey,
        tag: Hash,
        sealed: &[u8],
        options: SignOptions,
    ) -> Result<Zeroizing<Vec<u8>>> {
        let (ring, proof) = (&self.rings()[ring].ring, &[]);
        let paper = Paper { sealed, tag, proof };
        let signature = key.sign_digest(ring, paper.message(self), &self.paper_scope(), options);
        let signature = signature.map_err(as_voter)?;
        let proof = proof_of(&signature);
        Ok(Zeroizing::new(Paper { proof, ..paper }.to_bytes()))
    }

    /// Puts every trustee's layer around a paper, the first trustee's outermost.
    pub(crate) fn wrap(
        &self,
        ring: usize,
        key: &SecretKey,
        revision: u64,
        paper: Zeroizing<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let tag = Some(self.ballot_tag(ring, key)?);
        let wrap = |content: Zeroizing<Vec<u8>>, number| {
            let layer = self.layer(ring, number, tag);
            layer.wrap(&layer.secrets(seed_of(key)), revision, &content)
        };
        let numbers = (1..=self.trustees().len()).rev();
        Ok(with_wiped_stack::<STACK_USED, _>(|| {
            numbers.fold(paper, wrap).to_vec()
        }))
    }

    /// Whether `ballot` states this election and this key's link tag in it.
    pub(crate) fn is_own(&self, key: &SecretKey, ballot: &SignedBallot) -> Result<bool> {
        if ballot.election != self.digest() || ballot.ring >= self.rings().len() {
            return Ok(false);
        }
        match self.ballot_tag(ballot.ring, key) {
            Err(Error::NotVoter) => Ok(false),
            own => Ok(own? == ballot.tag),
        }
    }

    pub(crate) fn ballot_tag(&self, ring: usize, key: &SecretKey) -> Result<Hash> {
        self.tag(ring, key, &self.scope())
    }

    fn tag(&self, ring: usize, key: &SecretKey, scope: &Scope) -> Result<Hash> {
        // In an election's scopes, no message changes the tag.
        let tag = key.link_tag(&self.rings()[ring].ring, MessageDigest::of(&[]), scope);
        Ok(declassified(tag.map_err(as_voter)?.into()))
    }

    pub(crate) fn sign(
        &self,
        key: &SecretKey,
        ballot: SignedBallot,
        options: SignOptions,
    ) -> Result<SignedBallot> {
        let ring = &self.rings()[ballot.ring].ring;
        let signature = key.sign_digest(ring, ballot.message(), &self.scope(), options);
        let proof = proof_of(&signature.map_err(as_voter)?).into();
        Ok(SignedBallot { proof, ..ballot })
    }

    /// The place of this key's ring in [`Election::rings`], from 0, or [`Error::NotVoter`].
    pub fn ring_of(&self, key: &SecretKey) -> Result<usize> {
        // Every key is compared in full, since her place within her ring is a secret.
        let own = Zeroizing::new(entry_of(key)?);
        for (at, voters) in self.rings().iter().enumerate() {
            let (keys, mut is_here) = (keys_of(&voters.ring), Choice::from(0));
            keys.pass(&mut |block| {
                for other in block.chunks_exact(keys.header().key_len()) {
                    let difference = own.iter().zip(other).fold(0, |all, (a, b)| all | (a ^ b));
                    is_here |= difference.ct_eq(&0);
                }
                Ok(())
            })?;
            // The ballot shows its ring.
            if declassified(is_here.unwrap_u8()) == 1 {
                return Ok(at);
            }
        }
        Err(Error::NotVoter)
    }
}

fn as_voter(cause: ringseal_core::Error) -> Error {
    match cause {
        ringseal_core::Error::NotMember(_) => Error::NotVoter,
        other => other.into(),
    }
}
