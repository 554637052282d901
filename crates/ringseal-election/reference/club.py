"""Holds an election with the command, under a clock that faketime sets."""

import json
import os
import subprocess
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import election as elections
from wire import TRUSTEE_SECRET, Reader

CLOSES = "2027-03-01T18:00:00Z"
MORNING, NOON, EVENING = "09:00:00", "12:00:00", "19:00:00"


class Failed(Exception):
    """Its arguments are the command's `error` and `detail`."""


def run(binary: Path, folder: Path, *arguments: str, clock: str = EVENING) -> Any:
    """The command's last line of JSON."""
    command = ["faketime", f"2027-03-01 {clock}", str(binary), *arguments, "--json"]
    environment = os.environ | {"TZ": "UTC"}
    done = subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    assert done.returncode in (0, 2) and done.stdout, done
    found = json.loads(done.stdout.splitlines()[-1], parse_float=Fraction)
    if done.returncode:
        raise Failed(found["error"], found["detail"])
    return found


class Club:
    """Voters count from 0, ring after ring. Trustees count from 1, and are named `t1` and so on."""

    def __init__(
        self,
        binary: Path,
        folder: Path,
        scheme: str,
        rings: Sequence[tuple[int, int]],
        trustees: tuple[int, int],
        terms: str,
    ) -> None:
        """Each ring is its members and its weight, and `trustees` is the threshold and their number."""
        self.binary, self.folder = binary, folder
        (folder / "ballots").mkdir(parents=True)
        threshold, numbers = trustees[0], range(1, trustees[1] + 1)
        self.keys, voters = list[str](), []
        for at, (members, weight) in enumerate(rings):
            self.run("keygen", f"ring{at}", "--count", str(members), "--scheme", scheme)
            names = [f"ring{at}-{member:04}" for member in range(1, members + 1)]
            self.run("ring", "build", *(f"{name}.pub" for name in names), "-o", f"{at}.ring")
            self.keys += [f"{name}.key" for name in names]
            voters.append(f'{{ ring = "{at}.ring", weight = {weight} }}')
        for trustee in numbers:
            self.run("election", "trustee", f"t{trustee}", "--title", "Trial", "--closes", CLOSES, clock=MORNING)
        self.write(
            "description.toml",
            f"""
            title = "Trial"
            closes = {CLOSES}
            voters = [{", ".join(voters)}]
            trustees = {{ keys = {[f"t{trustee}.trustee.pub" for trustee in numbers]}, threshold = {threshold} }}
            {terms}
        """.encode(),
        )
        self.run("election", "create", "description.toml", "-o", "election", clock=MORNING)
        self.election = elections.read(self.read("election"))
        self.pinned = ["-e", "election", "--election-digest", self.election.digest.hex()]
        self.trustee_seeds = [self.trustee_seed(trustee) for trustee in numbers]
        self.box_digest = ""

    def run(self, *arguments: str, clock: str = EVENING) -> Any:
        return run(self.binary, self.folder, *arguments, clock=clock)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, data: bytes) -> None:
        (self.folder / name).write_bytes(data)

    def seed(self, voter: int) -> bytes:
        return bytes.fromhex(json.loads(self.read(self.keys[voter]))["seed"])

    def trustee_seed(self, trustee: int) -> bytes:
        file = Reader.of(self.read(f"t{trustee}.trustee.key"), TRUSTEE_SECRET, 2)
        _title, _name, _closes = file.text(), file.text(), file.number(8)
        return file.take(32)

    def ballots(self) -> list[bytes]:
        return [path.read_bytes() for path in sorted((self.folder / "ballots").iterdir())]

    def hand_in(self, ballot: bytes) -> None:
        self.write(f"ballots/{len(self.ballots()):02}", ballot)

    def vote(self, voter: int, *answers: str, clock: str = NOON) -> bytes:
        flags = [f"--answer={q.id}={answer}" for q, answer in zip(self.election.questions, answers, strict=True)]
        self.run("vote", *self.pinned, "-k", self.keys[voter], *flags, "-o", "ballot", "--force", clock=clock)
        self.hand_in(self.read("ballot"))
        return self.read("ballot")

    def act(self, trustee: int, output: str, *command: str) -> Any:
        key = f"t{trustee}.trustee.key"
        return self.run(
            "election", *command, *self.pinned, "-k", key, "box", "--box-digest", self.box_digest, "-o", output
        )

    def finish(self, away: Sequence[int] = (), missing: int = 0) -> list[bytes]:
        """Closes, shuffles and skips. Gives the releases of the last trustees who are there."""
        self.box_digest = self.run("election", "close", *self.pinned, "ballots", "-o", "box")["box"]
        numbers, threshold = range(1, len(self.trustee_seeds) + 1), self.election.threshold
        present = [trustee for trustee in numbers if trustee not in away]
        for j in numbers:
            skippers = present[:threshold] + present[::-1][:threshold]
            for trustee, command in [(t, ["skip", f"t{j}"]) for t in skippers] if j in away else [(j, ["shuffle"])]:
                self.box_digest = self.act(trustee, "next", *command)["box"]
                (self.folder / "next").replace(self.folder / "box")
        for trustee in present[-threshold:]:
            self.act(trustee, f"t{trustee}.release", "release", "--missing", str(missing))
        return [self.read(f"t{trustee}.release") for trustee in present[-threshold:]]
