import io
from pathlib import Path

import pytest
from command import key, read

from ringseal import Election, PublicKey, Ring, RingsealError, SecretKey

OTHER = "0" * 64
ring = Ring.from_bytes(read("lattice.ring"))
signer, member = (SecretKey.from_bytes(read(key(name, 1))) for name in ("lattice", "members"))
signature = signer.sign(ring, b"yes", format="binary")
election = Election.from_bytes(read("open.election"))


def vote(answers=(), **options):
    blank = {question["id"]: "" for question in election.questions}
    return election.vote(member, blank | dict(answers), **{"election_digest": election.digest, "revision": 1} | options)


ballot = vote()
closed = election.close({"ballot": ballot.file}, early=True)
box = closed.file

READERS = {
    "public key": (signer.public_key().to_bytes(format="binary"), PublicKey.from_bytes),
    "secret key": (signer.to_bytes(format="binary"), SecretKey.from_bytes),
    "ring": (ring.to_bytes(), Ring.from_bytes),
    "signature": (signature, lambda file: ring.verify(b"yes", file)),
    "election": (read("board.election"), Election.from_bytes),
    "box": (box, lambda file: election.check_receipt(file, ballot.receipt, box_digest=closed.box_digest)),
}


def code_of(call, *arguments):
    try:
        call(*arguments)
    except RingsealError as error:
        return error.code
    return None


@pytest.mark.parametrize("kind", READERS)
def test_a_file_that_is_cut_short_damaged_or_of_another_kind_is_refused(kind):
    whole, opens = READERS[kind]
    for length in [0, 1, 8, 12, 20, len(whole) // 2, len(whole) - 1]:
        assert code_of(opens, whole[:length]) not in (None, "system")
    assert {code_of(opens, file) for file, _ in READERS.values() if file is not whole} == {"wrong-kind"}
    # Lengths and counts are near the start. A changed seed or name is still a good file.
    for at, byte in enumerate(whole[:120]):
        assert code_of(opens, whole[:at] + bytes([byte ^ 0xFF]) + whole[at + 1 :]) != "system"
    assert code_of(opens, whole) is None


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("value", [None, 7, [1, 2], Path("team.ring"), io.StringIO("text")])
def test_a_file_of_the_wrong_type_is_a_type_error(kind, value):
    with pytest.raises(TypeError):
        READERS[kind][1](value)


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("invalid-signature", lambda: ring.verify(b"yes", signature[:5000] + bytes(8) + signature[5008:])),
        ("usage", lambda: ring.verify(b"yes", signature, scope="")),
        ("usage", lambda: ring.verify(b"yes", signature, scope="\ud800")),
        ("usage", lambda: ring.verify(b"yes", signature, scope=float("nan"))),
        ("usage", lambda: ring.tally({})),
        ("usage", lambda: ring.to_bytes(format="pem")),
        ("usage", lambda: vote(election_digest=None)),
        ("usage", lambda: vote(revision=2**70)),
        ("usage", lambda: vote({"fee": None})),
        ("passphrase", lambda: SecretKey.from_bytes(read("frozen/lattice-1/json/encrypted.key"))),
        ("passphrase", lambda: SecretKey.from_bytes(read("frozen/lattice-1/json/encrypted.key"), passphrase="no")),
        ("passphrase", lambda: signer.to_bytes(passphrase="")),
        ("passphrase", lambda: signer.to_bytes(passphrase="\ud800")),
        ("unsupported", lambda: SecretKey.generate("rsa")),
        ("broken-scheme", lambda: SecretKey.generate("lapq")),
        ("not-member", lambda: member.sign(ring, b"yes")),
        ("not-member", lambda: election.ring_of(signer)),
        ("limit", lambda: signer.sign(ring, bytes(5 << 20), attach=True)),
        ("bad-ring", lambda: Ring.build({})),
        ("ring-digest", lambda: Ring.from_bytes(ring.to_bytes(), digest=OTHER)),
        ("election-digest", lambda: vote(election_digest=OTHER)),
        ("box-digest", lambda: election.check_receipt(box, ballot.receipt, box_digest=OTHER)),
        ("bad-answer", lambda: vote({"fee": "Maybe"})),
        ("too-few-releases", lambda: Election.from_bytes(read("board.election")).count(read("bad/Yes.box"))),
        ("usage", lambda: vote(revision=None)),
    ],
)
def test_a_refusal_has_its_code(code, call):
    assert code_of(call) == code


@pytest.mark.parametrize(
    "call",
    [
        lambda: Ring(b"a ring"),
        lambda: signer.sign(signer, b"yes"),
        lambda: ring.contains(signer),
        lambda: election.vote(member, {}, revision=1),
        lambda: election.check_receipt(box, ballot.receipt),
        lambda: ring.tally({}, scope="a", choices="yes"),
        lambda: ring.verify(b"yes", signature, scope=b"a"),
    ],
)
def test_the_wrong_object_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_the_callers_own_exception_comes_through_and_is_no_verdict():
    class Failing:
        def read(self, _):
            raise OSError("the disk failed")

    for call in [lambda: ring.verify(Failing(), signature), lambda: ring.tally({"a": Failing()}, scope="a")]:
        with pytest.raises(OSError, match="the disk failed"):
            call()
    assert ring.verify(b"yes", signature).link_by == "ring"
