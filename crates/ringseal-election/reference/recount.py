"""Asks the crate for a count, through its `recount` example."""

import json
import subprocess
from fractions import Fraction
from typing import Any

from counter import Ballot


class Recount:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __call__(self, method: str, seats: int, options: int, ballots: list[Ballot], lots: list[int]) -> Any:
        beside = "," if method == "approval" else "="
        answers = [
            (">".join(beside.join(f"#{option}" for option in rank) for rank in ranks), weight)
            for ranks, weight in ballots
        ]
        job = {"method": method, "seats": seats, "options": options, "answers": answers}
        assert self.process.stdin and self.process.stdout
        print(json.dumps(job | {"lots": [f"#{lot}" for lot in lots]}), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline(), parse_float=Fraction)


def numbers(names: list[str]) -> set[int]:
    return set(map(int, names))


def by_number(named: dict[str, Any]) -> dict[int, Any]:
    return {int(name): value for name, value in named.items()}


def table(named: dict[str, dict[str, int]]) -> dict[tuple[int, int], int]:
    return {(int(a), int(b)): value for a, row in named.items() for b, value in row.items()}
