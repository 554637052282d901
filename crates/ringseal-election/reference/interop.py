"""Holds `audit.py` and the command to the same counts and the same refusals: `python interop.py BINARY`.

It needs faketime, since it holds whole elections.
"""

import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import audit
import box as boxes
import clsag
import election as elections
import sealing
from answers import Json
from box import GIVE_KEYS, SHUFFLE, SKIP
from club import MORNING, Club, Failed, run
from layers import Layer, Packet, packet_bytes
from parties import Draft, Tamper, Voter, changing, flip, honest
from wire import COMPLAINT, ELECTION, Reader, Refused, binary, derive, encode, h2, number, preamble

FROZEN = Path(__file__).resolve().parents[1] / "tests" / "frozen" / "shuffled"
BOARD = """question = [
    { id = "board", method = "stv", seats = 2, options = ["Ada", "Bo", "Cy", "Di"] },
    { id = "bylaw", method = "motion", majority = "2/3" },
    { id = "ideas", method = "text", max = 6 },
]"""
CHAIR = """question = [
    { id = "chair", method = "choice", options = ["Ada", "Bo"] },
    { id = "menu", method = "approval", max = 2, options = ["Fish", "Soup", "Pie"] },
    { id = "venue", method = "schulze", options = ["Hall", "Inn", "Park"] },
    { id = "dues", method = "motion" },
]"""


@dataclass(frozen=True)
class Files:
    election: bytes
    box: bytes
    releases: Sequence[bytes]
    complaints: Sequence[bytes] = ()

    def audited(self) -> Json:
        election = elections.read(self.election)
        return audit.count(election, boxes.read(election, self.box), self.releases, self.complaints)

    def check_losses(self, allowed: int) -> None:
        election = elections.read(self.election)
        audit.check_losses(election, boxes.read(election, self.box), self.complaints, allowed)

    def counted(self, program: Path) -> Json:
        flags = {f"release-{at}": data for at, data in enumerate(self.releases)}
        flags |= {f"complaint-{at}": data for at, data in enumerate(self.complaints)}
        with tempfile.TemporaryDirectory() as folder:
            for name, data in (flags | {"election": self.election, "box": self.box}).items():
                Path(folder, name).write_bytes(data)
            given = [f"--{name.partition('-')[0]}={name}" for name in flags]
            return run(program, Path(folder), "election", "count", "-e", "election", "box", *given)


def assert_within(ours: Any, theirs: Any, path: str = "") -> None:
    """`theirs` has every field of `ours`, with the same value."""
    if isinstance(ours, dict):
        for key, value in ours.items():
            assert_within(value, theirs[key], f"{path}.{key}")
    elif isinstance(ours, list):
        assert len(ours) == len(theirs), f"{path}: {ours} is not {theirs}"
        for at, value in enumerate(ours):
            assert_within(value, theirs[at], f"{path}[{at}]")
    else:
        assert ours == theirs, f"{path}: {ours!r} is not {theirs!r}"


def agree(program: Path, name: str, files: Files, planted: Json) -> None:
    ours, theirs = files.audited(), files.counted(program)
    for question in theirs["questions"]:
        question["winners"].sort()
        question["tied"].sort()
    assert_within(ours, theirs)
    assert_within(planted, ours)
    print(f"same count    {name}")


def refusal(check: Callable[[], object]) -> str:
    try:
        check()
    except (Refused, Failed) as cause:
        return str(cause.args[0])
    return "nothing was refused"


def finished(club: Club, away: Sequence[int] = (), missing: int = 0) -> Files:
    """By the command. The trustees here must come to the same box."""
    releases = club.finish(away, missing)
    draft = Draft.close(club.election, club.trustee_seeds, club.ballots())
    present = [trustee for trustee in range(1, len(club.trustee_seeds) + 1) if trustee not in away]
    for trustee in range(1, len(club.trustee_seeds) + 1):
        draft = draft.skip(present[: club.election.threshold]) if trustee in away else draft.shuffle()
    assert draft.digest.hex() == club.box_digest
    files = Files(club.read("election"), club.read("box"), releases)
    files.check_losses(missing)
    return files


def with_lattice_keys(program: Path, folder: Path) -> None:
    club = Club(program, folder, "lattice", [(4, 1), (2, 3)], (2, 3), f'quorum = "1/2"\nmembers = 7\n{BOARD}')
    club.vote(0, "Di", "Against", "no", clock=MORNING)
    club.vote(0, "Ada>Cy", "For", "Thé")
    club.vote(1, "Ada>Bo>Di", "Against", "")
    club.vote(2, "Bo", "Against", "=1+1+1")
    club.vote(4, "Ada>Cy>Bo", "For", "Tea")
    questions = [{"winners": ["Ada", "Cy"]}, {"carried": True}, {"answers": ["=1+1+1", "Tea", "Thé"]}]
    planted = {"counted": 4, "superseded": 1, "absent": 2, "quorum": 4, "questions": questions}
    agree(program, "lattice keys, weights and a changed vote", finished(club), planted)


def with_two_of_five_away(program: Path, folder: Path) -> None:
    club = Club(program, folder, "clsag", [(3, 1), (2, 2)], (3, 5), CHAIR)
    club.vote(0, "Ada", "Fish,Pie", "Inn=Park>Hall", "For")
    club.vote(1, "Bo", "Pie", "Park", "Against")
    club.vote(2, "", "Soup", "Hall>Park", "")
    questions = [{"tied": ["Ada", "Bo"]}, {"winners": ["Pie"]}, {"winners": ["Park"]}, {"carried": False}]
    agree(
        program,
        "the first and last of five skipped",
        finished(club, [1, 5]),
        {"skipped": ["t1", "t5"], "questions": questions},
    )


def without_a_quorum(program: Path, folder: Path) -> None:
    club = Club(program, folder, "clsag", [(3, 1)], (2, 2), f"quorum = 2\n{BOARD}")
    ballot = binary(club.vote(0, "Cy>Ada", "For", "Hi"))
    voter, packet, revision = (
        Voter(club.election, club.seed(0)),
        ballot[54:][: number(ballot[50:54])],
        number(ballot[42:50]),
    )
    paper = packet
    for j, tag in [(1, voter.tag(b"ballot:")), (2, b"")]:
        opened = Layer(club.election, 0, j).open(Packet(paper, tag), voter.secret("layer sigma", j))
        assert opened
        paper = opened[1]
    assert paper.startswith(voter.sealed(b"\2\0\1\0\1\0Hi\0\0\0\0")) and voter.packet(paper, revision) == packet
    print("same bytes    a voter's sealed marks and layers")
    planted = {"quorum_met": False, "questions": [{"winners": []}, {"carried": False}, {}]}
    agree(program, "two of two trustees, and no quorum", finished(club), planted)


def with_cheating_voters(program: Path, folder: Path) -> None:
    club = Club(program, folder, "clsag", [(25, 1)], (2, 3), f"quorum = 13\n{BOARD}")
    voters = (Voter(club.election, club.seed(at)) for at in range(25))
    ada, bo, now = b"\1\0\0\0\1\0" + bytes(6), b"\0\1\0\0\1\0" + bytes(6), club.election.closes - 1

    def cast(voter: Voter, marks: bytes = ada, revision: int = now) -> None:
        club.hand_in(voter.ballot(voter.paper(marks), revision))

    def small_point(envelopes: bytes) -> bytes:
        at = sealing.ENVELOPE * 2 + sealing.CIPHERTEXT
        return envelopes[: at - 32] + bytes(32) + envelopes[at:]

    def unreduced(signature: bytes) -> bytes:
        return signature[:32] + encode(number(signature[32:]) + clsag.ORDER, 32)

    spoiled = [b"\1\3\0\0\1\0" + bytes(6), b"\1\1\0\0\1\0" + bytes(6), b"\1\0\0\0\1\1" + bytes(6)]
    spoiled += [ada[:6] + text.ljust(6, b"\0") for text in [b"a\0b", b"\xff", "\x85".encode()]]
    for marks in spoiled:
        cast(next(voters), marks)
    badly_sealed = [changing("envelopes", lambda data: flip(data, 0)), changing("envelopes", small_point)]
    # Layer 2 comes off in public, so both programs must judge these alike.
    junk = [changing(name, flip) for name in ["layer's tag", "body 2", "signature 2", "paper: tag", "paper: proof"]]
    junk += [changing("header 2", lambda data: flip(data, sealing.ENVELOPE)), changing("header 2", small_point)]
    junk += [changing("signature 2", unreduced)]
    for tamper in badly_sealed + junk:
        cast(replace(next(voters), tamper=tamper))
    twice = next(voters)
    cast(twice, ada)
    cast(twice, bo)
    # Others carry her paper too: with other answers, with the same, and in an earlier packet of hers.
    for marks in [bo, ada]:
        owner = next(voters)
        cast(owner, ada)
        club.hand_in(next(voters).ballot(owner.paper(marks), now))
    owner = next(voters)
    cast(owner, bo)
    earlier = owner.packet(owner.paper(ada), now - 1, outermost=2)
    cast(replace(next(voters), tamper=changing("packet 2", lambda _: earlier)))
    cast(next(voters), bo, 1)
    club.vote(24, "Bo", "", "")
    planted = {"counted": 5, "superseded": 1, "spoiled": 8, "missing": 12, "quorum_met": True}
    agree(program, "voters who break each rule", finished(club, [2], missing=12), planted)


def the_frozen_boxes(program: Path) -> None:
    def read(*names: str) -> list[bytes]:
        return [(FROZEN / name).read_bytes() for name in names]

    election, box, cheated_box = read("election", "final.box", "cheated.box")
    final = Files(election, box, read("ann.release", "cat.release"), read("true.complaint"))
    final.check_losses(0)
    agree(program, "the frozen box", final, {"counted": 3, "skipped": ["ben"], "lost_by": []})
    cheated = replace(final, box=cheated_box, releases=read("cheated.release"))
    assert refusal(lambda: cheated.check_losses(1)) == "trustee 'cat' has lost a paper"
    assert refusal(lambda: replace(cheated, complaints=[]).check_losses(0)) == "papers missing: 1, and not 0"
    print("refused       the frozen box that lacks a paper")


def with_cheating_trustees(program: Path, folder: Path) -> None:
    """Each box has one fault. Its later steps and its releases are signed as if it had none."""
    club = Club(program, folder, "clsag", [(4, 1), (2, 1)], (2, 3), BOARD)
    election, marks, now = club.election, b"\1" + bytes(11), club.election.closes - 1
    *voters, absent = [Voter(election, club.seed(at)) for at in range(4)]
    ballots = [voter.ballot(voter.paper(marks), now) for voter in voters]

    def close(*more: bytes, tamper: Tamper = honest) -> Draft:
        return Draft.close(election, club.trustee_seeds, [*ballots, *more], tamper)

    def files(draft: Draft, by: Sequence[int] = (1, 3)) -> Files:
        return Files(club.read("election"), draft.data, [draft.release(trustee) for trustee in by])

    def ended(draft: Draft) -> Files:
        return files(draft.finish())

    def extra(tamper: Tamper = honest, revision: int = now) -> bytes:
        return replace(absent, tamper=tamper).ballot(absent.paper(marks), revision)

    closed = close()
    first = closed.shuffle()
    signed, whole = first.step(SKIP, [1, 3]), first.skip([1, 3]).finish()
    good = files(whole)
    agree(program, "a box that was written here", good, {"counted": 3, "skipped": ["t2"]})
    agree(program, "a release by the trustee who was skipped", files(whole, [1, 2]), {"counted": 3})

    def released(name: str) -> Files:
        return replace(good, releases=[whole.release(1), whole.release(3, changing(name, flip))])

    def with_terms(from_end: int, field: bytes) -> Files:
        file = Reader.of(good.election, ELECTION, 2)
        terms, _ = bytearray(file.sized()), file.take(32)
        terms[len(terms) - from_end : len(terms) - from_end + len(field)] = field
        edited = preamble(ELECTION, 2) + encode(len(terms)) + terms + derive("ringseal-2 election", bytes(terms))
        return replace(good, election=edited + file.rest())

    def swap_entries(index: bytes) -> bytes:
        return index[:4] + index[40:76] + index[4:40] + index[76:]

    copy = voters[0].ballot(voters[0].paper(marks), now)
    signed_again = copy[:-224] + voters[0].tag_and_proof(b"ballot:", h2("ballot content", copy[10:-228]))
    # Under the command's error, each with the rule that it breaks here.
    faults = {
        "malformed": [
            ("the election does not match its digest", replace(good, election=flip(good.election, 20))),
            ("the box is another election's", replace(good, box=flip(good.box, 10))),
            ("the box does not match its digest", replace(good, box=flip(good.box, 90))),
            ("the box names other trustees", ended(close(tamper=changing("names", flip)))),
            ("the index is empty or out of order", ended(close(tamper=changing("index", swap_entries)))),
            ("a ballot does not match the index", ended(close(tamper=changing("ballots", flip)))),
            ("a packet does not match the index", ended(first.shuffle(tamper=changing("packets", flip)))),
            ("a shuffle is not by the trustee whose turn it is", ended(first.step(SHUFFLE, [1]))),
            ("a skip is signed by one who may not", ended(first.skip([1, 2]))),
            ("a skip is signed by one who may not", ended(first.skip([1, 1]))),
            (
                "a round of a skip does not have a threshold of parts",
                ended(first.step(SKIP, [1]).step(GIVE_KEYS, [1, 3])),
            ),
            ("a step is of the wrong kind", ended(first.step(GIVE_KEYS, [1, 3]))),
            ("a skip lacks its second round", ended(signed)),
            ("a file ends too soon", replace(good, box=good.box[:-1])),
            ("bytes follow a file's last field", replace(good, box=good.box + b"\1")),
        ],
        "bad-election": [
            ("a ring's keys do not match its digest", replace(good, election=flip(good.election))),
            ("the threshold is no majority", with_terms(28, encode(1))),
            ("the threshold is no majority", with_terms(28, encode(4))),
            ("a trustee is another election's", with_terms(24, encode(election.closes + 1000, 8))),
            ("there are fewer members than keys, or than the quorum", with_terms(16, encode(5, 8))),
            ("there are fewer members than keys, or than the quorum", with_terms(8, encode(7, 8))),
        ],
        "padded-box": [
            ("a ballot's proof fails", ended(close(extra(changing("ballot: proof", lambda proof: flip(proof, 0)))))),
            ("a ballot's proof fails", ended(close(extra(changing("ballot: tag", flip))))),
            ("a ballot's time is not before the close", ended(close(extra(revision=now + 1)))),
            ("a ballot is a copy", ended(close(copy, signed_again))),
        ],
        "bad-step": [
            ("a list is not strictly ascending", ended(closed.shuffle(lambda packets: packets[::-1]))),
            ("a list is not strictly ascending", ended(first.shuffle(lambda packets: [packets[0], *packets[:-1]]))),
            (
                "a list is longer than the one before",
                ended(first.shuffle(lambda packets: sorted([*packets, flip(packets[0])]))),
            ),
            (
                "a list has packets of the wrong length",
                ended(first.shuffle(lambda packets: [p + b"\0" for p in packets])),
            ),
            (
                "a step's signature fails",
                ended(first.shuffle(tamper=changing("signature", lambda data: flip(data, 0)))),
            ),
            (
                "a step's signature fails",
                ended(first.step(SKIP, [1, 3], tamper=changing("signature", flip)).step(GIVE_KEYS, [1, 3])),
            ),
            ("a step's signature fails", ended(signed.step(GIVE_KEYS, [1, 3], tamper=changing("signature", flip)))),
            ("a skip holds a wrong key", ended(signed.step(GIVE_KEYS, [1, 3], tamper=changing("key", flip)))),
            (
                "a skip's list does not follow from its keys",
                ended(signed.step(GIVE_KEYS, [1, 3], lambda packets: packets[1:])),
            ),
        ],
        "not-due": [
            ("the shuffles are not complete", files(first.shuffle())),
        ],
        "too-few-releases": [
            ("there are too few releases", files(whole, [1, 1])),
            ("a release is of another box", released("box")),
            ("a release holds a wrong key", released("key")),
            ("a release's signature fails", released("signature")),
        ],
    }
    for error, cases in faults.items():
        for rule, damaged in cases:
            refusals = refusal(damaged.audited), refusal(partial(damaged.counted, program))
            assert refusals == (rule, error), f"{refusals} is not {rule, error}"
    print(f"both refuse   {sum(map(len, faults.values()))} damaged sets of files")

    victim, layer = voters[0], Layer(election, 0, 2)
    hers = victim.packet(bytes(packet_bytes(election, 0, 3)), now, outermost=2)[: layer.header_bytes]
    lost = Layer(election, 0, 3).header_of(Packet(victim.packet(bytes(packet_bytes(election, 0, 3)), now, outermost=3)))
    complaint = preamble(COMPLAINT, 1) + election.digest + encode(0) + encode(2) + h2("header", layer.place + hers)
    dropped = ended(first.shuffle(lambda packets: [packet for packet in packets if not packet.startswith(lost)]))
    for name, sigma, lost_by in [("true", victim.secret("layer sigma", 2), ["t2"]), ("false", bytes(32), [])]:
        accused = replace(dropped, complaints=[complaint + sigma])
        agree(program, f"a dropped packet, and a {name} complaint", accused, {"missing": 1, "lost_by": lost_by})
    thinned = ended(first.shuffle(lambda packets: packets[:1]))
    assert refusal(lambda: thinned.check_losses(2)) == "more than half of a ring's papers are missing"


def main(program: str) -> None:
    path = Path(program).resolve()
    the_frozen_boxes(path)
    with tempfile.TemporaryDirectory() as folder:
        for trial in [
            with_lattice_keys,
            with_two_of_five_away,
            without_a_quorum,
            with_cheating_voters,
            with_cheating_trustees,
        ]:
            trial(path, Path(folder, trial.__name__))


if __name__ == "__main__":
    main(*sys.argv[1:])
