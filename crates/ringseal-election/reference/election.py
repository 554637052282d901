"""Reads and checks the file of an election whose ballots are shuffled.

Of the description's rules it leaves out those on the spelling of ids and names, on which no count depends.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PublicKey

import schemes
import sealing
from wire import ELECTION, Reader, ascending, derive, h2, require

METHODS = {1: "choice", 2: "approval", 3: "schulze", 4: "stv", 5: "motion", 6: "text"}
VERIFYING_KEY, SIGNATURE = 1952, 3309


@dataclass(frozen=True)
class Ring:
    digest: bytes
    weight: int
    keys: schemes.Keys


@dataclass(frozen=True)
class Question:
    id: str
    method: str
    seats: int
    max: int
    options: list[str]
    majority: tuple[int, int]

    @property
    def marks(self) -> int:
        return self.max if self.method == "text" else len(self.options)


@dataclass(frozen=True)
class Trustee:
    title: str
    name: str
    closes: int
    sealing_keys: list[bytes]
    verifying_key: bytes
    fingerprint: bytes

    def signed(self, signature: bytes, message: bytes, context: bytes) -> bool:
        try:
            MLDSA65PublicKey.from_public_bytes(self.verifying_key).verify(signature, message, context)
        except InvalidSignature:
            return False
        return True


@dataclass(frozen=True)
class Election:
    digest: bytes
    title: str
    scheme: schemes.Scheme
    rings: list[Ring]
    questions: list[Question]
    trustees: list[Trustee]
    threshold: int
    closes: int
    members: int
    quorum: int

    @property
    def voters(self) -> int:
        return sum(len(ring.keys) for ring in self.rings)

    @property
    def sealed_bytes(self) -> int:
        return sum(question.marks for question in self.questions) + sealing.ENVELOPE * len(self.trustees)

    def proof_bytes(self, ring: int) -> int:
        return self.scheme.proof_bytes(len(self.rings[ring].keys))

    def sealing_keys(self, number: int) -> list[bytes]:
        return [trustee.sealing_keys[number] for trustee in self.trustees]

    def proves(self, ring: int, scope: bytes, message: bytes, tag: bytes, proof: bytes) -> bool:
        return self.scheme.verify(self.rings[ring].keys, scope + self.digest, message, proof) == tag


def distinct(items: Iterable[Hashable]) -> bool:
    found = list(items)
    return len(set(found)) == len(found)


def read_ring(terms: Reader, keys: Reader, scheme: schemes.Scheme) -> Ring:
    digest, members, weight, roll = terms.take(32), terms.number(), terms.number(8), Reader(terms.sized())
    ring = tuple(keys.take(scheme.key_bytes) for _ in range(members))
    require(members >= 2 and weight >= 1, "a ring has no weight, or fewer than two members")
    require(scheme.ring_digest(ring) == digest, "a ring's keys do not match its digest")
    require(ascending(ring) and all(map(scheme.is_key, ring)), "a ring's keys are malformed or out of order")
    for _ in ring:
        roll.text()
    roll.end()
    return Ring(digest, weight, ring)


def read_question(terms: Reader) -> Question:
    name, _wording, method = terms.text(), terms.text(), METHODS.get(terms.number(1), "")
    seats, most, options, majority = (
        terms.number(),
        terms.number(),
        terms.each(terms.text),
        (terms.number(), terms.number()),
    )
    if method == "text":
        holds = not options and seats == 1 and 1 <= most <= 4096
    elif method == "motion":
        holds = options == ["For", "Against"] and seats == 1 and most == 0
    else:
        holds = 2 <= len(options) <= 255 and distinct(options) and 1 <= seats <= len(options)
        holds &= most <= (len(options) if method == "approval" else 0)
    holds &= majority == (0, 0) or (method == "motion" and 0 < majority[0] <= majority[1])
    require(method and holds, f"question {name!r} breaks the rules")
    return Question(name, method, seats, most, options, majority)


def read_trustee(terms: Reader) -> Trustee:
    start = terms.at
    title, name, closes = terms.text(), terms.text(), terms.number(8)
    keys, verifying_key = [terms.take(sealing.PUBLIC_KEY) for _ in range(8)], terms.take(VERIFYING_KEY)
    require(all(map(sealing.is_public_key, keys)), f"trustee {name!r} has a malformed key")
    return Trustee(title, name, closes, keys, verifying_key, h2("trustee", terms.since(start)))


def read(file: bytes) -> Election:
    outer = Reader.of(file, ELECTION, 2)
    terms, digest = Reader(outer.sized()), outer.take(32)
    require(derive("ringseal-2 election", terms.data) == digest, "the election does not match its digest")
    _salt, title = terms.take(32), terms.text()
    scheme = schemes.BY_NUMBER_AND_DIMENSION.get((terms.number(1), terms.number(1)))
    if scheme is None:
        raise NotImplementedError("only `lattice` keys, and `clsag` keys of one point, are known here")
    rings = terms.each(lambda: read_ring(terms, outer, scheme))
    questions, trustees = terms.each(lambda: read_question(terms)), terms.each(lambda: read_trustee(terms))
    threshold, closes, members, quorum = terms.number(), terms.number(8), terms.number(8), terms.number(8)
    terms.end()
    outer.end()
    if not trustees:
        raise NotImplementedError("only secret ballots are known here")

    keys = [key for ring in rings for key in ring.keys]
    members = members or len(keys)
    require(1 <= len(rings) <= 65536 and distinct(keys), "there is no ring, or a key is in two")
    require(sum(ring.weight * len(ring.keys) for ring in rings) < 10**10, "the weights are too large")
    require(
        1 <= len(questions) <= 255 and distinct(q.id for q in questions), "there is no question, or one is repeated"
    )
    require(len(keys) <= members and quorum <= members, "there are fewer members than keys, or than the quorum")
    require(len(trustees) <= 7 and len(trustees) / 2 < threshold <= len(trustees), "the threshold is no majority")
    require(closes and all((t.title, t.closes) == (title, closes) for t in trustees), "a trustee is another election's")
    require(
        distinct(key for t in trustees for key in [*t.sealing_keys, t.verifying_key]), "a trustee's key is repeated"
    )
    return Election(digest, title, scheme, rings, questions, trustees, threshold, closes, members, quorum)
