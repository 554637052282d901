"""Voting, closing, the trustees' steps, receipts and counting."""

from __future__ import annotations

import inspect
import json
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, cast, final

from . import _native
from ._arguments import Data, Named, encoded, expect, files, options, pairs, reader
from ._keys import SecretKey
from ._reports import BoxReport, CountReport, Due, LeftOut, Question, Trustee, Turnout, Voter, Voters

Standing: TypeAlias = Literal["stands", "counts", "lost", "replaced", "superseded", "conflict", "spoiled", "missing"]


@dataclass(frozen=True)
class Ballot:
    file: bytes = field(repr=False)
    receipt: str = field(repr=False)
    """Unless the ballots are shuffled it is for the voter alone: after the count, it shows how she voted."""
    made: str | None
    """When it was made, if it is for a shuffle."""


@dataclass(frozen=True)
class Closed:
    file: bytes = field(repr=False)
    """The ballot box."""
    box_digest: str
    ballots: int
    """How many ballots the box holds."""
    left_out: list[LeftOut]
    next: Due | None


@dataclass(frozen=True)
class ReceiptCheck:
    standing: Standing
    box_digest: str


@dataclass(frozen=True)
class Followed(ReceiptCheck):
    """What has become of a voter's latest ballot."""

    receipt: str | None = field(repr=False)
    revision: int | None
    made: str | None
    """When she made it, if it is for a shuffle. Only she knows whether that was her last vote."""
    lost_by: str | None
    """The trustee who lost her paper."""
    complaint: bytes | None = field(repr=False)
    """The file that proves that."""
    next: Due | None


@dataclass(frozen=True)
class Step:
    """What a trustee has made."""

    file: bytes = field(repr=False)
    """The next box, or her release."""
    box_digest: str
    turnout: list[Turnout]
    next: Due | None
    """`None` after a release."""


@dataclass(frozen=True)
class Count:
    """An election's result, in the forms of `ringseal election count`."""

    report: CountReport
    text: str = field(repr=False)
    html: str = field(repr=False)
    csv: dict[str, str] = field(repr=False)
    """Each question's papers for a spreadsheet, by its id."""


def _timed(**given: object) -> str:
    return options(now=int(time.time() * 1000), **given)


@final
class Election:
    """An election's file. Its texts may hold any character: `escape` them before showing them."""

    digest: str
    title: str
    scheme: str
    voters: int
    """How many keys may vote."""
    members: int
    """How many people are entitled to, with or without a key."""
    quorum: int | None
    """How many must vote for anything to be decided."""
    closes: str | None
    shuffled: bool
    """Whether trustees shuffle the ballots, so that a voter may send hers from her own address."""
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
        for name in Election.__annotations__.keys() - {"digest"}:
            setattr(self, name, shown[name])

    @staticmethod
    def from_bytes(file: Data, *, digest: str | None = None) -> Election:
        """Reads and checks the file. With `digest`, it refuses any other election."""
        return Election(_native.Election.read(reader(file), options(digest=digest)))

    def roll(self) -> list[Voter]:
        """Everyone who can vote."""
        return cast(list[Voter], json.loads(self._native.roll()))

    def ring_of(self, key: SecretKey) -> Voters:
        """The ring that holds `key`, whose members are all that its owner hides among."""
        return self.rings[self._native.ring_of(expect(key, SecretKey)._native)]

    def vote(
        self,
        key: SecretKey,
        answers: Named[str],
        *,
        election_digest: str,
        revision: int | None = None,
        accept_terms: bool = False,
        lower_strength: bool = False,
    ) -> Ballot:
        """Makes a ballot from every question's id and answer, such as `{"board": "Bo>Cy"}`. An empty answer abstains.

        `election_digest` is the one that was announced, not this object's: with a file of her own, a voter's ballot
        could be read. If the ballots are shuffled, her latest counts. Otherwise she needs `revision`, which is 1 for
        her first ballot, and one more for each that replaces it.
        """
        asked = _timed(
            electionDigest=election_digest, revision=revision, acceptTerms=accept_terms, lowerStrength=lower_strength
        )
        file, found = self._native.vote(expect(key, SecretKey)._native, json.dumps(list(pairs(answers))), asked)
        return Ballot(file, *json.loads(found))

    def close(self, ballots: Named[Data], *, early: bool = False) -> Closed:
        """Verifies the ballots that were received, and puts the valid ones in a box.

        Before the closing time it refuses, unless `early` asks for a trial box.
        """
        file, found = self._native.close(files(ballots), _timed(early=early))
        said = json.loads(found)
        return Closed(file, said["box"], said["ballots"], said["left_out"], said["next"])

    def check_receipt(self, box: Data, receipt: str, *, box_digest: str) -> ReceiptCheck:
        """What became of the ballot with this receipt, up to the close. `box_digest` is the one that was announced."""
        found = self._native.check_receipt(reader(box), receipt, options(boxDigest=box_digest))
        return ReceiptCheck(*json.loads(found))

    def follow(self, box: Data, key: SecretKey, *, box_digest: str, earlier_digests: Sequence[str] = ()) -> Followed:
        """Finds the latest ballot of `key`, and follows it through the shuffles.

        `earlier_digests` were announced after the close and after earlier steps, and the box must have had them too.
        """
        asked = options(boxDigest=box_digest, earlierDigests=earlier_digests)
        complaint, found = self._native.follow(reader(box), expect(key, SecretKey)._native, asked)
        said = json.loads(found)
        fields = [said[name] for name in ("status", "box", "receipt", "revision", "made", "lost_by")]
        standing, digest, receipt, revision, made, lost_by = fields
        return Followed(standing, digest, receipt, revision, made, lost_by, complaint or None, said["next"])

    def check_box(
        self,
        box: Data,
        *,
        box_digest: str,
        earlier_digests: Sequence[str] = (),
        complaints: Named[Data] = (),
        trustee_key: Data | None = None,
    ) -> BoxReport:
        """Verifies every ballot and step in a box. With `trustee_key`, it raises unless she can act on it now."""
        key = None if trustee_key is None else reader(trustee_key)
        asked = _timed(boxDigest=box_digest, earlierDigests=earlier_digests)
        return cast(BoxReport, json.loads(self._native.check_box(reader(box), files(complaints), key, asked)))

    def shuffle(
        self,
        key: Data,
        box: Data,
        *,
        election_digest: str,
        box_digest: str,
        save_key: Callable[[bytes], object],
        earlier_digests: Sequence[str] = (),
        passphrase: str | None = None,
    ) -> Step:
        """As the trustee whose secret file is `key`, takes her layer off every ballot and shuffles them.

        `save_key` must put the file that it is given in place of her key's, and wait for the disk: it records the box,
        and then refuses any other. If it raises there is no output.
        """
        return self._act("shuffle", key, box, election_digest, box_digest, save_key, earlier_digests, passphrase)

    def skip(
        self,
        name: str,
        key: Data,
        box: Data,
        *,
        election_digest: str,
        box_digest: str,
        save_key: Callable[[bytes], object],
        earlier_digests: Sequence[str] = (),
        passphrase: str | None = None,
    ) -> Step:
        """Adds her part to the round that is due in skipping the trustee `name`. The second gives a key away."""
        return self._act({"skip": name}, key, box, election_digest, box_digest, save_key, earlier_digests, passphrase)

    def release(
        self,
        key: Data,
        box: Data,
        *,
        election_digest: str,
        box_digest: str,
        save_key: Callable[[bytes], object],
        earlier_digests: Sequence[str] = (),
        passphrase: str | None = None,
        missing: int = 0,
        complaints: Named[Data] = (),
    ) -> Step:
        """Lets the box be opened, which nothing takes back. If papers are missing, `missing` must be their number."""
        return self._act(
            "release", key, box, election_digest, box_digest, save_key, earlier_digests, passphrase, missing, complaints
        )

    def _act(
        self,
        duty: str | dict[str, str],
        key: Data,
        box: Data,
        election_digest: str,
        box_digest: str,
        save_key: Callable[[bytes], object],
        earlier_digests: Sequence[str],
        passphrase: str | None,
        missing: int = 0,
        complaints: Named[Data] = (),
    ) -> Step:
        asked = _timed(
            duty=duty,
            electionDigest=election_digest,
            boxDigest=box_digest,
            earlierDigests=earlier_digests,
            missing=missing,
        )
        new_key, file, found = self._native.act(reader(key), encoded(passphrase), reader(box), files(complaints), asked)
        if inspect.isawaitable(save_key(new_key)):
            raise TypeError("save_key must have saved the key when it returns, so it cannot be async")
        said = json.loads(found)
        return Step(file, said["box"], said["turnout"], said["next"])

    def count(
        self,
        box: Data,
        *,
        releases: Named[Data] = (),
        complaints: Named[Data] = (),
        box_digest: str | None = None,
        earlier_digests: Sequence[str] = (),
        lots: Iterable[tuple[str, str]] = (),
        withdrawn: Iterable[tuple[str, str]] = (),
    ) -> Count:
        """Verifies every ballot in the box again, and counts. Sealed ballots need the trustees' `releases`.

        Each of the `lots` is a question's id, and the option that was drawn to settle its tie. Each of the `withdrawn`
        is such a pair too, and is counted as if it had not stood.
        """
        asked = options(
            boxDigest=box_digest, earlierDigests=earlier_digests, lots=list(lots), withdrawn=list(withdrawn)
        )
        return Count(*json.loads(self._native.count(reader(box), files(releases), files(complaints), asked)))

    def __repr__(self) -> str:
        return f"<Election {self.title!r} {self.digest}>"
