"""Each row of bad-inputs.json, which the JavaScript tests put to the command and to their package."""

import json
import warnings
from pathlib import Path

import pytest
from command import AFTER_CLOSING, command, read

from ringseal import Election, InvalidSignature, PublicKey, Ring, RingsealError, SecretKey


def named(files):
    return [(name, read(name)) for name in files]


def ring_in(file):
    return Ring.from_bytes(read(file))


def election_in(file):
    with warnings.catch_warnings(record=True):
        return Election.from_bytes(read(file))


def verify(ring, message, signature, **options):
    return vars(ring_in(ring).verify(read(message), read(signature), **options))


def open_signed(ring, signed, **options):
    opened = ring_in(ring).open(read(signed), **options)
    return vars(opened) | {"text": opened.message.decode()}


def sign(key, ring, message, **options):
    return {"file": SecretKey.from_bytes(read(key)).sign(ring_in(ring), read(message), **options)}


def build(*keys, **options):
    return {"members": Ring.build([(Path(key).stem, PublicKey.from_bytes(read(key))) for key in keys], **options).size}


def check(ring, people, *keys, **options):
    return ring_in(ring).check(named([people]), named(keys), **options)


def tally(ring, *ballots, **options):
    return ring_in(ring).tally(named(ballots), **options)


def vote(file, key, **options):
    election = election_in(file)
    return vars(election.vote(SecretKey.from_bytes(read(key)), election_digest=election.digest, **options))


def close(election, *ballots, **options):
    return vars(election_in(election).close(named(ballots), **options))


def shuffle(file, box, key):
    election, digest = election_in(file), command("election", "show", box)["box"]
    return vars(
        election.shuffle(read(key), read(box), election_digest=election.digest, box_digest=digest, save_key=len)
    )


def count(election, box, *releases, **options):
    return election_in(election).count(read(box), releases=named(releases), **options).report


CALLS = {call.__name__: call for call in [verify, sign, build, check, tally, vote, close, shuffle, count]}
CALLS["open"] = open_signed


@pytest.mark.parametrize("row", json.loads(read("bad-inputs.json")), ids=lambda row: f"{row['job']}: {row['what']}")
def test_the_outcome_is_the_commands(row, monkeypatch):
    if row.get("after_closing"):
        monkeypatch.setattr("time.time", lambda: AFTER_CLOSING)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            said = CALLS[row["job"]](*row["files"], **row["options"])
            said["warnings"] = [each.message.code for each in caught] or None
        except InvalidSignature as error:
            said = {"reason": error.reason}
        except RingsealError as error:
            said = {"error": error.code, "detail": str(error)}
    wanted = {"error": None, "reason": None, "warnings": None} | row["outcome"]
    assert {field: said.get(field) for field in wanted} == wanted, said
