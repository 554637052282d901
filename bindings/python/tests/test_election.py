import pytest
from command import command, fresh, key, read, saved

from ringseal import Closed, CountReport, Election, Outcome, RingsealWarning, SecretKey


def voter(ring, number):
    return SecretKey.from_bytes(read(key(ring, number)))


def test_an_open_election_is_closed_and_counted_as_the_command_does_it():
    shown = command("election", "show", "open.election")
    digest, named = shown["election"], ["-e", "open.election"]
    pinned = [*named, "--election-digest", digest]
    election = Election.from_bytes(read("open.election"), digest=digest)
    for name in ["title", "scheme", "voters", "rings", "questions", "trustees", "threshold"]:
        assert getattr(election, name) == shown[name]
    assert election.ring_of(voter("patrons", 1))["weight"] == 2

    blank, member = {question["id"]: "" for question in election.questions}, voter("members", 1)
    first = election.vote(member, blank | {"fee": "No"}, election_digest=digest, revision=1)
    second = election.vote(member, blank | {"fee": "yes", "board": "#2>#1"}, election_digest=digest, revision=2)
    answers = saved(b"fee=Yes\nboard=\nworks=\nday=\n")
    theirs = command("vote", "-k", saved(read(key("patrons", 1))), *pinned, "--answers", answers, "-o", fresh())
    ballots = [saved(first.file), saved(second.file), theirs["file"]]
    box = command("election", "close", "--early", *named, *ballots, "-o", fresh())
    with pytest.warns(RingsealWarning):
        closed = election.close({str(name): read(name) for name in ballots} | {"note": "junk"}, early=True)
    assert closed == Closed(read(box["file"]), box["box"], 3, [{"file": "note", "reason": "malformed"}], None)

    receipts = [first.receipt, second.receipt, theirs["receipt"], "0" * 64]
    standings = [election.check_receipt(closed.file, receipt, box_digest=box["box"]).standing for receipt in receipts]
    assert standings == ["superseded", "stands", "stands", "missing"]

    count, html = election.count(closed.file, box_digest=box["box"]), fresh()
    counted = command("election", "count", *named, box["file"], "--html", html)
    assert (count.report, count.html.encode()) == (counted, read(html))
    assert count.report["questions"][1]["totals"] == {"Yes": 3, "No": 0}
    assert set(count.report) == set(CountReport.__annotations__)
    assert set().union(*count.report["questions"]) == set(Outcome.__annotations__) - {"answers", "carried", "majority"}


def test_a_lot_settles_a_tie_in_an_open_election():
    with pytest.warns(RingsealWarning, match="small"):
        election = Election.from_bytes(read("lunch.election"))
    ballots = [
        election.vote(voter("compact", n), {"constructor": f"#{n}"}, election_digest=election.digest, revision=1)
        for n in (1, 2)
    ]
    box = election.close([(each.receipt, each.file) for each in ballots], early=True).file
    assert len(election.count(box).report["questions"][0]["tied"]) == 2
    assert election.count(box, lots=[("constructor", "#2")]).report["questions"][0]["winners"] == ["__proto__"]
