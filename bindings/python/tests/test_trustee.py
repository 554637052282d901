import asyncio
import itertools
import json

import pytest
from command import AFTER_CLOSING, CLOSES, FOLDER, command, fresh, key, read, saved

from ringseal import BoxReport, Election, RingsealError, SecretKey, generate_trustee_key, inspect_trustee_key

PASSPHRASES = {"ann": None, "ben": None, "cat": "sésame"}


def voter(number):
    return SecretKey.from_bytes(read(key("members", number)))


def refusal(work, *arguments, **options):
    with pytest.raises(RingsealError) as caught:
        work(*arguments, **options)
    return caught.value.code


def test_two_of_three_trustees_finish_a_secret_election(monkeypatch):
    made = {
        name: generate_trustee_key(name=name, title="AGM", closes=CLOSES, passphrase=passphrase)
        for name, passphrase in PASSPHRASES.items()
    }
    keys, file = {name: each.file for name, each in made.items()}, fresh()
    public = json.dumps([str(saved(each.public_file)) for each in made.values()])
    description = read("agm.toml").decode().replace("members.ring", str(FOLDER / "members.ring"))
    command(
        "election",
        "create",
        saved(f"trustees = {{ keys = {public}, threshold = 2 }}\n{description}".encode()),
        "-o",
        file,
    )
    election = Election.from_bytes(read(file))
    assert (election.closes, election.members, election.quorum, election.shuffled) == (CLOSES, 30, 3, True)
    assert election.roll() == command("election", "show", file, "--voters")["roll"]

    def vote(number, bylaw, ideas=""):
        answers = {"bylaw": bylaw, "chair": "Gus>Hal", "ideas": ideas}
        return election.vote(voter(number), answers, election_digest=election.digest)

    def act(step, name, box, **options):
        options = {"passphrase": PASSPHRASES[name], "save_key": lambda new: keys.update({name: new})} | options
        return step(keys[name], box.file, election_digest=election.digest, box_digest=box.box_digest, **options)

    def skip_ben(*arguments, **options):
        return election.skip("ben", *arguments, **options)

    def fail(_):
        raise OSError("the disk is full")

    monkeypatch.setattr("time.time", itertools.count(AFTER_CLOSING - 200_000).__next__)
    ballots = [vote(1, "Against"), vote(1, "For", "=1+1"), vote(2, "For"), vote(3, "Against")]
    closed, other = (
        election.close([(each.receipt, each.file) for each in some], early=True) for some in (ballots, ballots[2:])
    )
    assert refusal(act, election.shuffle, "ann", closed) == "not-closed"
    monkeypatch.setattr("time.time", lambda: AFTER_CLOSING)
    assert refusal(vote, 4, "For") == "closed"

    with pytest.raises(OSError, match="full"):
        act(election.shuffle, "ann", closed, save_key=fail)
    unawaited = asyncio.sleep(0)
    for no_saving in [None, lambda _: unawaited]:
        with pytest.raises(TypeError):
            act(election.shuffle, "ann", closed, save_key=no_saving)
    unawaited.close()
    box = act(election.shuffle, "ann", closed)
    assert inspect_trustee_key(keys["ann"]).boxes == [closed.box_digest, box.box_digest]
    assert refusal(act, election.shuffle, "ann", other) == "released-key"
    for name in ["ann", "cat", "cat", "ann"]:
        box = act(skip_ben, name, box)
    assert refusal(act, election.shuffle, "cat", box, earlier_digests=[other.box_digest]) == "box-digest"
    box = act(election.shuffle, "cat", box, earlier_digests=[closed.box_digest])

    checked = election.check_box(box.file, box_digest=box.box_digest, trustee_key=keys["ann"])
    assert (checked["duty"], checked["turnout"]) == ("release", [{"ring": 1, "members": 24, "ballots": 3, "left": 3}])
    assert set(checked) == set(BoxReport.__annotations__)
    followed = election.follow(box.file, voter(1), box_digest=box.box_digest)
    assert (followed.standing, followed.made, followed.complaint) == ("counts", ballots[1].made, None)

    assert refusal(act, election.release, "ann", box, missing=1) == "missing-papers"
    releases = {name: act(election.release, name, box).file for name in ["ann", "cat"]}
    pins = {"box_digest": box.box_digest, "earlier_digests": [other.box_digest]}
    assert refusal(election.count, box.file, releases=releases, **pins) == "box-digest"
    count, sheets = election.count(box.file, releases=releases, withdrawn=[("chair", "Gus")]), fresh()
    flags = [f"--release={saved(release)}" for release in releases.values()] + ["--withdraw=chair=Gus", "--csv", sheets]
    assert count.report == command("election", "count", "-e", file, saved(box.file), *flags)
    assert count.csv["ideas"].encode() == read(sheets / "ideas.csv")
    bylaw, chair, ideas = count.report["questions"]
    assert (bylaw["carried"], chair["winners"], ideas["answers"]) == (True, ["Hal"], ["=1+1"])


@pytest.mark.filterwarnings("ignore::ringseal.RingsealWarning")
def test_a_voter_proves_that_a_trustee_lost_her_paper(monkeypatch):
    monkeypatch.setattr("time.time", lambda: AFTER_CLOSING)

    def frozen(name):
        return read(f"frozen-elections/shuffled/{name}")

    election, box = Election.from_bytes(frozen("election")), frozen("cheated.box")
    digest = command("inspect", saved(box))["box"]
    followed = election.follow(box, SecretKey.from_bytes(frozen("voter.key")), box_digest=digest)
    assert (followed.standing, followed.lost_by, followed.complaint) == ("lost", "cat", frozen("true.complaint"))

    def release(**options):
        pinned = {"election_digest": election.digest, "box_digest": digest}
        return election.release(frozen("ann.trustee.key"), box, save_key=len, **pinned, **options)

    complaints = {"mine": followed.complaint}
    assert refusal(release, missing=1, complaints=complaints) == "true-complaint"
    assert refusal(release) == "missing-papers"
    releases = {"ann": release(missing=1).file, "cat": frozen("cheated.release")}
    report = election.count(box, releases=releases, complaints=complaints).report
    assert (report["lost_by"], report["missing"], report["quorum_met"]) == (["cat"], 1, False)
