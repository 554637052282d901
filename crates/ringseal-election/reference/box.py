"""Reads a box, and verifies its ballots and each trustee's step."""

from dataclasses import dataclass, field
from functools import partial

import sealing
from election import SIGNATURE, Election
from layers import Layer, Packet, packet_bytes
from wire import BALLOT, BOX, COMPLAINT, Reader, ascending, h1, h2, require

SHUFFLE, SKIP, GIVE_KEYS = 1, 2, 3
STEP_CONTEXT = b"ringseal-2 election step"

Lists = list[list[Packet]]
"""One list for each ring."""


@dataclass(frozen=True)
class Ballot:
    ring: int
    revision: int
    receipt: bytes
    packet: Packet


@dataclass
class Box:
    history: list[bytes]
    ballots: list[Ballot]
    superseded: list[Ballot]
    lists: list[Lists]
    skipped: list[int] = field(default_factory=list)
    """Trustees' numbers, from 1."""


def ballot_bytes(election: Election, ring: int) -> int:
    return 90 + packet_bytes(election, ring, 0) + election.proof_bytes(ring)


def read_ballot(election: Election, ring: int, data: bytes) -> Ballot:
    file = Reader.of(data, BALLOT, 2)
    require(file.take(32) == election.digest, "a ballot is another election's")
    revision, packet = file.number(8), file.sized()
    message = h2("ballot content", file.since(10))
    require(1 <= revision < election.closes, "a ballot's time is not before the close")
    require(len(packet) == packet_bytes(election, ring, 0) and file.number() == ring, "a ballot does not fit its ring")
    tag = file.take(32)
    require(election.proves(ring, b"ballot:", message, tag, file.rest()), "a ballot's proof fails")
    return Ballot(ring, revision, h2("receipt", message + tag), Packet(packet, tag))


def read_close(election: Election, file: Reader) -> Box:
    require(file.take(32) == election.digest, "the box is another election's")
    threshold, names, size = file.number(), file.each(file.text), file.number(8)
    index = file.each(lambda: (file.number(), file.take(32)))
    digest = h2("box", file.since(10))
    require(file.take(32) == digest, "the box does not match its digest")
    require(
        (threshold, names) == (election.threshold, [t.name for t in election.trustees]), "the box names other trustees"
    )
    require(index and ascending(index) and index[-1][0] < len(election.rings), "the index is empty or out of order")
    require(size == sum(ballot_bytes(election, ring) for ring, _ in index), "the ballots have another size")

    ballots = []
    for ring, expected in index:
        data = file.take(ballot_bytes(election, ring))
        require(h1("ballot", data) == expected, "a ballot does not match the index")
        ballots.append(read_ballot(election, ring, data))
    require(len({ballot.receipt for ballot in ballots}) == len(ballots), "a ballot is a copy")

    standing: dict[bytes, Ballot] = {}
    for ballot in sorted(ballots, key=lambda ballot: (-ballot.revision, ballot.receipt)):
        standing.setdefault(ballot.packet.tag, ballot)
    superseded = [ballot for ballot in ballots if standing[ballot.packet.tag] is not ballot]
    first = [[b.packet for b in standing.values() if b.ring == ring] for ring in range(len(election.rings))]
    return Box([digest], ballots, superseded, [first])


def step_digest(before: bytes, kind: int, j: int, index: bytes) -> bytes:
    return h2("step", before + bytes([kind, j]) + index)


def read_lists(election: Election, file: Reader, j: int, before: Lists) -> tuple[bytes, Lists]:
    """The bytes of the index, and list j."""
    start = file.at
    index = file.each(lambda: (file.number(), file.each(lambda: file.take(32))))
    encoded, lists = file.since(start), []
    require(len(index) == len(election.rings), "a step has another number of rings")
    for ring, (size, digests) in enumerate(index):
        require(size == packet_bytes(election, ring, j), "a list has packets of the wrong length")
        require(len(digests) <= len(before[ring]), "a list is longer than the one before")
        packets = [file.take(size) for _ in digests]
        require([h2("packet", packet) for packet in packets] == digests, "a packet does not match the index")
        require(ascending(packets), "a list is not strictly ascending")
        lists.append([Packet(packet) for packet in packets])
    return encoded, lists


def read_step(election: Election, file: Reader, box: Box, kind: int) -> None:
    j, before = len(box.lists), box.history[-1]
    parts = file.each(lambda: (file.number(1) + 1, file.take(32 if kind == GIVE_KEYS else 0), file.take(SIGNATURE)))
    signers = [signer for signer, _, _ in parts]
    if kind == SHUFFLE:
        require(signers == [j], "a shuffle is not by the trustee whose turn it is")
    else:
        able = set(range(1, len(election.trustees) + 1)) - {j, *box.skipped}
        require(ascending(signers) and set(signers) <= able, "a skip is signed by one who may not")
        require(len(signers) == election.threshold, "a round of a skip does not have a threshold of parts")

    index, lists = (b"", []) if kind == SKIP else read_lists(election, file, j, box.lists[-1])
    digest = step_digest(before, kind, j, index)
    for signer, key, signature in parts:
        trustee = election.trustees[signer - 1]
        message = step_digest(before, kind, j, b"") + key if kind == GIVE_KEYS else digest
        require(trustee.signed(signature, message, STEP_CONTEXT), "a step's signature fails")
        require(kind != GIVE_KEYS or sealing.public_key(key) == trustee.sealing_keys[j], "a skip holds a wrong key")

    if kind == GIVE_KEYS:
        sigma_of = partial(sealing.rebuild, {signer: key for signer, key, _ in parts})
        for ring, packets in enumerate(box.lists[-1]):
            contents = Layer(election, ring, j).contents(packets, sigma_of)
            require(contents == [packet.data for packet in lists[ring]], "a skip's list does not follow from its keys")
        box.skipped.append(j)
    if kind != SKIP:
        box.lists.append(lists)
    box.history.append(digest)


def read(election: Election, data: bytes) -> Box:
    """Refuses a box that is not finished."""
    file = Reader.of(data, BOX, 2)
    box = read_close(election, file)
    for _ in election.trustees:
        require(file.has_more(), "the shuffles are not complete")
        kind = file.number(1)
        require(kind in (SHUFFLE, SKIP), "a step is of the wrong kind")
        read_step(election, file, box, kind)
        if kind == SKIP:
            require(file.number(1) == GIVE_KEYS, "a skip lacks its second round")
            read_step(election, file, box, GIVE_KEYS)
    file.end()
    return box


def blamed(election: Election, box: Box, complaint: bytes) -> int | None:
    """The number of the trustee who lost a paper, if the complaint is true."""
    file = Reader.of(complaint, COMPLAINT, 1)
    digest, ring, j, header, sigma = file.take(32), file.number(), file.number(), file.take(32), file.take(32)
    file.end()
    require(digest == election.digest, "a complaint is another election's")
    if ring >= len(election.rings) or not 1 <= j < len(box.lists) or j in box.skipped:
        return None
    layer = Layer(election, ring, j)
    hers = [
        packet for packet in box.lists[j - 1][ring] if h2("header", layer.place + layer.header_of(packet)) == header
    ]
    lost = any(Packet(content) not in box.lists[j][ring] for content in layer.contents(hers, lambda _: sigma))
    return j if lost else None
