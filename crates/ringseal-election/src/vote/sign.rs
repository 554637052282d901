//! Making a ballot.

use ringseal_core::{
    MessageDigest, SecretKey, SignOptions,
    extend::{entry_of, keys_of, proof_of, seed_of},
};
use ringseal_scheme::internal::declassified;
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{
    election::Election,
    error::{Error, Result, usage},
    sealing::Sealing,
    vote::{answers::Answers, ballot::SignedBallot},
};

impl Election {
    /// Signs `answers` as some member of the voter's ring, and seals them if there are trustees.
    /// [Pin](Election::pin) the election first. It refuses [unsafe terms](Election::unsafe_terms)
    /// that have not been accepted.
    ///
    /// `revision` starts at 1. A voter who changes her mind votes again with a higher one: two
    /// different ballots at her highest revision are a conflict, and neither counts. A
    /// [`VoteRecord`](crate::VoteRecord) keeps track of it.
    pub fn vote(&self, key: &SecretKey, answers: &Answers, revision: u32) -> Result<SignedBallot> {
        self.vote_with(key, answers, revision, SignOptions::default())
    }

    /// [`Election::vote`], with the signer's own randomness or a report of progress.
    pub fn vote_with(
        &self,
        key: &SecretKey,
        answers: &Answers,
        revision: u32,
        options: SignOptions,
    ) -> Result<SignedBallot> {
        self.vote_in(self.ring_of(key)?, key, answers, revision, options)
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
        revision: u32,
        options: SignOptions,
    ) -> Result<SignedBallot> {
        self.check_terms()?;
        let marks = self.marks_of(answers)?;
        if revision == 0 {
            return Err(usage("revisions start at 1"));
        }
        let mut ballot = self.blank_ballot(ring, key, revision)?;
        let (election, tag) = (self, ballot.tag);
        ballot.answers = match self.threshold() {
            Some(_) => Sealing {
                election,
                tag,
                revision,
            }
            .seal(seed_of(key), marks),
            None => marks.to_vec(),
        };
        self.sign(key, ballot, options)
    }

    /// Whether `ballot` states this election and this key's link tag in it.
    pub(crate) fn is_own(&self, key: &SecretKey, ballot: &SignedBallot) -> Result<bool> {
        if ballot.election != self.digest() || ballot.ring >= self.rings().len() {
            return Ok(false);
        }
        match self.blank_ballot(ballot.ring, key, ballot.revision) {
            Err(Error::NotVoter) => Ok(false),
            own => Ok(own?.tag == ballot.tag),
        }
    }

    fn blank_ballot(&self, ring: usize, key: &SecretKey, revision: u32) -> Result<SignedBallot> {
        // In an election's scope, no message changes the tag.
        let tag = key.link_tag(
            &self.rings()[ring].ring,
            MessageDigest::of(&[]),
            &self.scope(),
        );
        Ok(SignedBallot {
            election: self.digest(),
            revision,
            answers: Vec::new(),
            ring,
            tag: declassified(tag.map_err(as_voter)?.into()),
            proof: Vec::new(),
        })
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
