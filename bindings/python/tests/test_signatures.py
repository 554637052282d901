import io
import pickle
import sys
import threading

import pytest
from command import command, fresh, key, read, saved

from ringseal import (
    Election,
    InvalidSignature,
    Member,
    PublicKey,
    Ring,
    RingsealError,
    RingsealWarning,
    SecretKey,
    Verified,
    escape,
)

SCHEMES = ["lattice", "compact", "mldsa", "clsag", "lsag", "dory"]
SCOPE = "board-2027"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_signatures_go_to_the_command_and_come_from_it(scheme):
    ring, signer = Ring.from_bytes(read(f"{scheme}.ring")), SecretKey.from_bytes(read(key(scheme, 1)))
    flags = ["-r", f"{scheme}.ring", "--scope", SCOPE, saved(b"yes")]
    ours = signer.sign(ring, b"yes", scope=SCOPE)
    said = command("verify", *flags, "-s", saved(ours))
    theirs = read(command("sign", "-k", key(scheme, 1), *flags)["signature"])
    assert ring.verify(b"yes", theirs, scope=SCOPE) == Verified(said["link_tag"], "scope", SCOPE, said["message"])
    assert ring.link(ours, theirs)
    for message, scope, reason in [(b"no", SCOPE, "other-message"), (b"yes", "other", "other-scope")]:
        with pytest.raises(InvalidSignature, match=reason) as caught:
            ring.verify(message, theirs, scope=scope)
        assert pickle.loads(pickle.dumps(caught.value)).reason == reason
    with pytest.raises(InvalidSignature, match="only in a final newline"):
        ring.verify(b"yes\n", theirs, scope=SCOPE)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_frozen_files_open(scheme):
    names = ["json/team.ring", "message", "binary/by-ring.sig", "link-tags"]
    ring, message, signature, tags = (read(f"frozen/{scheme}-1/{name}") for name in names)
    assert Ring.from_bytes(ring).verify(message, signature).link_tag in tags.decode()


def test_the_command_takes_the_keys_and_rings_that_are_made_here():
    ann, bo = SecretKey.generate(), SecretKey.generate()
    ring = Ring.build({"ann": ann.public_key(), "bo": PublicKey.from_bytes(bo.public_key().to_bytes(format="armor"))})
    files = saved(ann.public_key().to_bytes(), "ann.pub"), saved(bo.public_key().to_bytes(), "bo.pub")
    built = command("ring", "build", *files, "-o", fresh())
    assert (ring.to_bytes(), ring.digest, ring.scheme, ring.size) == (
        read(built["file"]),
        built["digest"],
        "lattice",
        2,
    )
    assert Member("bo", bo.public_key().fingerprint) in ring.members()
    assert ring.contains(ann.public_key()) and not ring.contains(SecretKey.generate().public_key())

    locked = ann.to_bytes(passphrase="sésame")
    unlock = ["-k", saved(locked), "--passphrase-file", saved("sésame".encode())]
    signed = command("sign", "--attach", *unlock, "-r", built["file"], saved(b"hello"))
    assert ring.open(read(signed["signature"])).message == b"hello"
    reply = SecretKey.from_bytes(locked, passphrase="se\u0301same").sign(ring, "hi", attach=True)
    assert command("open", "-r", built["file"], saved(b"Dear all,\n" + reply))["text"] == "hi"
    assert not ring.link(reply, bo.sign(ring, "hi"))


def test_a_warning_points_to_the_caller():
    with pytest.warns(RingsealWarning) as caught:
        Election.from_bytes(read("lunch.election"))
    assert [(each.message.code, each.filename) for each in caught] == [("small-ring", __file__)]


def test_a_prepared_ring_is_held_to_its_digest():
    prepared = command("ring", "prepare", "dory.ring", "-o", fresh())
    ring = Ring.from_bytes(read(prepared["file"]), prepared_digest=prepared["prepared_digest"])
    assert ring.verify(b"yes", SecretKey.from_bytes(read(key("dory", 1))).sign(ring, b"yes")).link_tag
    with pytest.raises(RingsealError) as caught:
        Ring.from_bytes(read(prepared["file"]), prepared_digest="0" * 64)
    assert caught.value.code == "ring-digest"


def test_a_message_may_be_an_open_file():
    ring, message = Ring.from_bytes(io.BytesIO(read("lattice.ring"))), bytes(range(251)) * 10_000
    signature = SecretKey.from_bytes(read(key("lattice", 1))).sign(ring, io.BytesIO(message))
    assert ring.verify(bytearray(message), memoryview(signature)).link_by == "ring"


def test_a_tally_is_the_commands():
    ring, box = Ring.from_bytes(read("members.ring")), fresh().parent

    def sign(voter, choice, attach=False):
        return SecretKey.from_bytes(read(key("members", voter))).sign(ring, choice, scope=SCOPE, attach=attach)

    for name, ballot in enumerate([(1, "yes"), (2, "yes"), (3, "no"), (3, "yes"), (1, "yes")]):
        (box / str(name)).write_bytes(sign(*ballot, attach=True))
    report = ring.tally(((str(file), file.read_bytes()) for file in box.iterdir()), scope=SCOPE)
    assert (report["counted"], report["conflicts"]) == (2, 1)
    assert report == command("tally", "-r", "members.ring", "--scope", SCOPE, box, exits=1)

    mixed = {"bare": sign(5, "yes"), "junk": ("no", "junk"), "other": sign(6, "maybe"), "pair": ("no", sign(4, "no"))}
    for choices, fates in [
        ([], ["no-message", "malformed", "no-message", None]),
        (["yes", "no"], [None, "malformed", "other-message", None]),
    ]:
        assert [each.get("reason") for each in ring.tally(mixed, scope=SCOPE, choices=choices)["ballots"]] == fates


@pytest.mark.parametrize("job", ["sign", "verify"])
def test_other_threads_run_meanwhile(job):
    ring, signer = Ring.from_bytes(read("compact.ring")), SecretKey.from_bytes(read(key("compact", 1)))
    signature, go, ran = signer.sign(ring, b"yes"), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    usual = sys.getswitchinterval()
    # The interpreter now never takes the GIL away, so the other thread runs only if ringseal gives it up.
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(1000):
            signer.sign(ring, b"yes") if job == "sign" else ring.verify(b"yes", signature)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(usual)
        other.join()


def test_escape_shows_what_would_be_invisible():
    assert escape("a\u202eb\n") == "a\\u{202e}b\n"
    assert escape("10\u00a0km 👩\u200d🌾") == "10\u00a0km 👩\u200d🌾"


def test_certificates_and_opensshs_ml_dsa_key_give_the_commands_ring():
    files = [f"other-tools/{name}" for name in ["ml87.crt", "ml65.cer", "ssh44.pub"]]
    ring = Ring.build({file: PublicKey.from_bytes(read(file)) for file in files})
    assert ring.digest == command("ring", "build", *files, "-o", fresh())["digest"]
