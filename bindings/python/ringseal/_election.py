"""Voting, closing, receipts and counting."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, final

from . import _native
from ._arguments import Data, Named, expect, files, options, pairs, reader
from ._keys import SecretKey
from ._reports import CountReport, LeftOut, Question, Trustee, Voters

Standing: TypeAlias = Literal["stands", "superseded", "conflict", "spoiled", "missing"]


@dataclass(frozen=True)
class Ballot:
    file: bytes = field(repr=False)
    receipt: str = field(repr=False)
    """For the voter alone: after the count, whoever knows it knows how she voted."""


@dataclass(frozen=True)
class Closed:
    file: bytes = field(repr=False)
    """The ballot box."""
    box_digest: str
    ballots: int
    """How many ballots the box holds."""
    left_out: list[LeftOut]


@dataclass(frozen=True)
class ReceiptCheck:
    standing: Standing
    box_digest: str


@dataclass(frozen=True)
class Count:
    """An election's result, in the three forms of `ringseal election count`."""

    report: CountReport
    text: str = field(repr=False)
    html: str = field(repr=False)


@final
class Election:
    """An election's file. Its texts may hold any character: `escape` them before showing them."""

    digest: str
    title: str
    scheme: str
    voters: int
    """How many keys may vote."""
    rings: list[Voters]
    questions: list[Question]
    trustees: list[Trustee]
    threshold: int | None
    """How many trustees must release the box, or `None` if the ballots are open."""
    unsafe_terms: list[str]
    """What makes it unsafe to vote in, such as a threshold that is no majority. Show these to the voter."""

    def __init__(self, native: _native.Election) -> None:
        self._native = expect(native, _native.Election)
        shown = json.loads(native.describe())
        self.digest = shown["election"]
        for name in ("title", "scheme", "voters", "rings", "questions", "trustees", "threshold", "unsafe_terms"):
            setattr(self, name, shown[name])

    @staticmethod
    def from_bytes(file: Data, *, digest: str | None = None) -> Election:
        """Reads and checks the file. With `digest`, it refuses any other election."""
        return Election(_native.Election.read(reader(file), options(digest=digest)))

    def ring_of(self, key: SecretKey) -> Voters:
        """The ring that holds `key`, whose members are all that its owner hides among."""
        return self.rings[self._native.ring_of(expect(key, SecretKey)._native)]

    def vote(
        self,
        key: SecretKey,
        answers: Named[str],
        *,
        election_digest: str,
        revision: int,
        accept_terms: bool = False,
        lower_strength: bool = False,
    ) -> Ballot:
        """Makes a ballot from every question's id and answer, such as `{"board": "Bo>Cy"}`. An empty answer abstains.

        `election_digest` is the one that was announced, not this object's: with a file of her own, a voter's ballot
        could be read. `revision` is 1 for her first ballot, and one more for each that replaces it.
        """
        asked = options(
            electionDigest=election_digest, revision=revision, acceptTerms=accept_terms, lowerStrength=lower_strength
        )
        file, receipt = self._native.vote(expect(key, SecretKey)._native, json.dumps(list(pairs(answers))), asked)
        return Ballot(file, json.loads(receipt))

    def close(self, ballots: Named[Data]) -> Closed:
        """Verifies the ballots that were received, and puts the valid ones in a box."""
        file, found = self._native.close(files(ballots))
        said = json.loads(found)
        return Closed(file, said["box"], said["ballots"], said["left_out"])

    def check_receipt(self, box: Data, receipt: str, *, box_digest: str) -> ReceiptCheck:
        """What became of the ballot with this receipt. `box_digest` is the one that was announced."""
        found = self._native.check_receipt(reader(box), receipt, options(boxDigest=box_digest))
        return ReceiptCheck(*json.loads(found))

    def count(
        self,
        box: Data,
        *,
        releases: Named[Data] = (),
        box_digest: str | None = None,
        lots: Iterable[tuple[str, str]] = (),
    ) -> Count:
        """Verifies every ballot in the box again, and counts. Sealed ballots need the trustees' `releases`.

        Each of the `lots` is a question's id, and the option that was drawn to settle its tie.
        """
        found = self._native.count(reader(box), files(releases), options(boxDigest=box_digest, lots=list(lots)))
        return Count(*json.loads(found))

    def __repr__(self) -> str:
        return f"<Election {self.title!r} {self.digest}>"
