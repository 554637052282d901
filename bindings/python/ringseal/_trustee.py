"""A trustee's key. It stays a file, since each of her steps writes its record there."""

import json
from dataclasses import dataclass, field

from . import _native
from ._arguments import Data, encoded, options, reader


@dataclass(frozen=True)
class NewTrusteeKey:
    file: bytes = field(repr=False)
    """The secret file, `NAME.trustee.key`."""
    public_file: bytes = field(repr=False)
    """The file for the organiser, `NAME.trustee.pub`."""
    fingerprint: str


@dataclass(frozen=True)
class TrusteeKeyFacts:
    name: str
    title: str
    closes: str | None
    """`None` in a key of version 1."""
    encrypted: bool
    boxes: list[str]
    """The box's digest after the close and after each step, as far as the key has acted on it."""
    released: str | None
    """The digest of the box that it has released."""


def generate_trustee_key(*, name: str, title: str, closes: str, passphrase: str | None = None) -> NewTrusteeKey:
    """Draws a trustee's key for the one election that has this `title` and `closes` then.

    That is a text such as `2027-03-01T18:00:00Z`. Without a passphrase, whoever reads its file has the key.
    """
    asked = options(name=name, title=title, closes=closes)
    file, public_file, fingerprint = _native.generate_trustee_key(encoded(passphrase), asked)
    return NewTrusteeKey(file, public_file, json.loads(fingerprint))


def inspect_trustee_key(file: Data) -> TrusteeKeyFacts:
    """What a trustee's secret file says of itself. It needs no passphrase."""
    return TrusteeKeyFacts(**json.loads(_native.inspect_trustee_key(reader(file))))
