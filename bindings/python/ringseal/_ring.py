"""Rings, and all that is verified against one."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass
from typing import cast, final

from . import _keys, _native
from ._arguments import Data, Format, LinkBy, Named, expect, files, options, pairs, reader
from ._reports import CheckReport, TallyReport


@dataclass(frozen=True)
class Member:
    name: str
    """A label, which the ring's digest does not cover."""
    fingerprint: str


@dataclass(frozen=True)
class Verified:
    """Says that a member of the ring signed the message."""

    link_tag: str | None
    """In hex. It is `None` unless you pinned the scope or it is the ring's: a signer has another tag in each."""
    link_by: LinkBy
    scope: str | None
    """The text where `link_by` is `scope`, random hex where it is `none`, and else `None`."""
    message_digest: str


@dataclass(frozen=True)
class Opened(Verified):
    message: bytes


@final
class Ring:
    """A set of two or more public keys. Keep it, and share it among threads: the work of reading it serves every call.

    A verifier that gives neither `scope` nor `link_by` accepts any scope.
    """

    digest: str
    scheme: str
    size: int
    """How many members it has."""

    def __init__(self, native: _native.Ring) -> None:
        self._native = expect(native, _native.Ring)
        self.digest, self.scheme, self.size = native.describe()

    @staticmethod
    def build(members: Named[_keys.PublicKey], *, allow_several_keys: bool = False) -> Ring:
        """The ring of these names and keys. The same keys give the same digest in any order."""
        every = _native.Members()
        for name, key in pairs(members):
            every.add(name, expect(key, _keys.PublicKey)._native)
        return Ring(_native.Ring.build(every, options(allowSeveralKeys=allow_several_keys)))

    @staticmethod
    def from_bytes(file: Data, *, digest: str | None = None, prepared_digest: str | None = None) -> Ring:
        """Reads and checks a ring's file. With `digest`, it refuses any other ring."""
        return Ring(_native.Ring.read(reader(file), options(digest=digest, preparedDigest=prepared_digest)))

    def to_bytes(self, *, format: Format | None = None) -> bytes:
        """Its file, by default binary."""
        return self._native.write(options(format=format))

    def members(self) -> list[Member]:
        return [Member(*fields) for fields in json.loads(self._native.members())]

    def contains(self, key: _keys.PublicKey) -> bool:
        return self._native.contains(expect(key, _keys.PublicKey)._native)

    def check(
        self, people: Named[Data], keys: Named[Data], *, weight: int | None = None, skip_unsupported: bool = False
    ) -> CheckReport:
        """Builds the ring again from the list of `people` and the files with their `keys`, and says how it differs."""
        asked = options(now=int(time.time()), weight=weight, skipUnsupported=skip_unsupported)
        return cast(CheckReport, json.loads(self._native.check(files(people), files(keys), asked)))

    def verify(
        self, message: Data, signature: Data, *, scope: str | None = None, link_by: LinkBy | None = None
    ) -> Verified:
        """Checks that a member signed `message`, or raises `InvalidSignature`."""
        found = self._native.verify(reader(message), reader(signature), options(scope=scope, linkBy=link_by))
        return Verified(*json.loads(found))

    def open(self, signed: Data, *, scope: str | None = None, link_by: LinkBy | None = None) -> Opened:
        """Verifies a signed message, and only then gives out the message."""
        message, found = self._native.open(reader(signed), options(scope=scope, linkBy=link_by))
        link_tag, linked_by, signed_scope, digest = json.loads(found)
        return Opened(link_tag, linked_by, signed_scope, digest, message)

    def link(self, first: Data, second: Data, *, scope: str | None = None, link_by: LinkBy | None = None) -> bool:
        """Whether one key made both signatures. If one is invalid, or their scopes differ, it raises."""
        return self._native.link(reader(first), reader(second), options(scope=scope, linkBy=link_by))

    def tally(
        self,
        ballots: Named[Data | tuple[Data, Data]],
        *,
        scope: str | None = None,
        link_by: LinkBy | None = None,
        choices: list[str] | list[bytes] | tuple[Data, ...] = (),
    ) -> TallyReport:
        """Counts distinct signers per message, in the scope given.

        A ballot is a signed message, or `(message, signature)`. With `choices`, it is any signature of one of those.
        """
        if not isinstance(choices, list | tuple):
            raise TypeError(f"expected a list of choices, not {type(choices).__name__}")
        every = _native.Files()
        for choice in choices:
            every.add_choice(reader(choice))
        for name, ballot in pairs(ballots):
            if isinstance(ballot, tuple):
                message, signature = ballot
                every.add(name, reader(signature), reader(message))
            else:
                every.add(name, reader(ballot), None)
        return cast(TallyReport, json.loads(self._native.tally(every, options(scope=scope, linkBy=link_by))))

    def __repr__(self) -> str:
        return f"<Ring of {self.size} {self.scheme} keys {self.digest}>"
