"""Checks a finished box of secret ballots and counts it. It follows the specifications, and shares no code with the crate.

It prints the count as JSON, under the names that `ringseal election count --json` has. It exits 1 on a box that the
trustees should not have released. It is slow, holds all in memory, and knows only `lattice` and `clsag` keys.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import answers
import box as boxes
import election as elections
import sealing
from answers import Json
from box import Box
from election import SIGNATURE, Election
from wire import RELEASE, Reader, Refused, h2, require

RELEASE_CONTEXT = b"ringseal-1 election release"


def valid_papers(election: Election, box: Box, ring: int) -> dict[bytes, bytes]:
    """The sealed marks by their link tags."""
    by_tag: dict[bytes, set[bytes]] = {}
    for packet in box.lists[-1][ring]:
        paper = Reader(packet.data)
        sealed, tag = paper.take(election.sealed_bytes), paper.take(32)
        if election.proves(ring, b"paper:", h2("paper content", election.digest + sealed), tag, paper.rest()):
            by_tag.setdefault(tag, set()).add(sealed)
    return {tag: min(contents) for tag, contents in by_tag.items() if len(contents) == 1}


def released_keys(election: Election, box: Box, releases: Sequence[bytes]) -> sealing.Secrets:
    """A threshold of keys. Unlike the command, it takes any release that does not hold for an error."""
    numbers = {trustee.fingerprint: at for at, trustee in enumerate(election.trustees, 1)}
    secrets = {}
    for release in releases:
        file = Reader.of(release, RELEASE, 1)
        digest, released, at, key = file.take(32), file.take(32), numbers.get(file.take(32), 0), file.take(32)
        message, signature = file.since(0), file.take(SIGNATURE)
        file.end()
        require(digest == election.digest and at, "a release is not by a trustee of this election")
        trustee = election.trustees[at - 1]
        require(trustee.signed(signature, message, RELEASE_CONTEXT), "a release's signature fails")
        require(sealing.public_key(key) == trustee.sealing_keys[0], "a release holds a wrong key")
        require(released == box.history[-1], "a release is of another box")
        secrets[at] = key
    require(len(secrets) >= election.threshold, "there are too few releases")
    return dict(sorted(secrets.items())[: election.threshold])


def check_losses(election: Election, box: Box, complaints: Sequence[bytes], allowed: int) -> None:
    """What a trustee must check before she releases."""
    for complaint in complaints:
        if j := boxes.blamed(election, box, complaint):
            raise Refused(f"trustee {election.trustees[j - 1].name!r} has lost a paper")
    stood = [len(packets) for packets in box.lists[0]]
    missing = [ballots - len(valid_papers(election, box, ring)) for ring, ballots in enumerate(stood)]
    is_too_many = [ballots > 1 and 2 * lost > ballots for ballots, lost in zip(stood, missing, strict=True)]
    require(not any(is_too_many), "more than half of a ring's papers are missing")
    require(sum(missing) == allowed, f"papers missing: {sum(missing)}, and not {allowed}")


def count(election: Election, box: Box, releases: Sequence[bytes], complaints: Sequence[bytes] = ()) -> Json:
    secrets = released_keys(election, box, releases)
    counted: list[tuple[list[bytes], int]] = []
    rings: list[Json] = []
    spoiled = 0
    for place, ring in enumerate(election.rings):
        papers, before = valid_papers(election, box, place), len(counted)
        for tag, sealed in papers.items():
            marks = sealing.unseal(election.sealing_keys(0), secrets, election.digest + tag + bytes(4), sealed)
            if marks is not None and (split := answers.split(election.questions, marks)):
                counted.append((split, ring.weight))
            else:
                spoiled += 1
        turnout = {"counted": len(counted) - before, "missing": len(box.lists[0][place]) - len(papers)}
        rings.append({"digest": ring.digest.hex(), "members": len(ring.keys), "weight": ring.weight} | turnout)

    has_quorum = len(counted) + spoiled >= election.quorum
    blamed = {j for complaint in complaints if (j := boxes.blamed(election, box, complaint))}
    return {
        "election": election.digest.hex(),
        "title": election.title,
        "box": box.history[-1].hex(),
        "voters": election.voters,
        "members": election.members,
        "quorum": election.quorum or None,
        "quorum_met": has_quorum,
        "rings": rings,
        "counted": len(counted),
        "superseded": len(box.superseded),
        "spoiled": spoiled,
        "missing": sum(ring["missing"] for ring in rings),
        "absent": election.voters - sum(map(len, box.lists[0])),
        "skipped": [election.trustees[j - 1].name for j in box.skipped],
        "lost_by": [election.trustees[j - 1].name for j in sorted(blamed)],
        "set_aside": [{"receipt": r.hex(), "reason": "superseded"} for r in sorted(b.receipt for b in box.superseded)],
        "questions": [
            answers.result(question, [(split[at], weight) for split, weight in counted], has_quorum)
            for at, question in enumerate(election.questions)
        ],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("election", type=Path)
    parser.add_argument("box", type=Path)
    parser.add_argument("release", type=Path, nargs="+")
    parser.add_argument("--complaint", type=Path, action="append", default=[])
    parser.add_argument("--missing", type=int, default=0, help="the number of missing papers that was announced")
    given = parser.parse_args()
    try:
        election = elections.read(given.election.read_bytes())
        box = boxes.read(election, given.box.read_bytes())
        complaints = [path.read_bytes() for path in given.complaint]
        check_losses(election, box, complaints, given.missing)
        found = count(election, box, [path.read_bytes() for path in given.release], complaints)
    except Refused as cause:
        print(f"refused: {cause}", file=sys.stderr)
        return 1
    except (OSError, NotImplementedError) as cause:
        print(f"not checked: {cause}", file=sys.stderr)
        return 2
    print(json.dumps(found | {"history": [digest.hex() for digest in box.history]}, indent=2, default=float))
    return 0


if __name__ == "__main__":
    sys.exit(main())
