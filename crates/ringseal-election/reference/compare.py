"""Holds random elections, full of ties, and compares the crate's counts with other counters'.

Usage: compare.py RECOUNT [ELECTIONS-FOR-EACH-METHOD [SEED]]
RECOUNT is the crate's example of that name: `cargo build -p ringseal-election --example recount`.
"""

import random
import sys
from collections import Counter
from typing import Any

from schulze_condorcet import schulze_evaluate
from schulze_condorcet.types import Candidate, VoteString

import counter
from counter import Ballot, Stv
from recount import Recount, by_number, numbers, table

seen = Counter[str]()


def random_ballots(rng: random.Random, method: str, options: range) -> list[Ballot]:
    weights = rng.choice([[1], [1], [1, 2, 3], [1, 7, 1000], [1, 99_999_999]])
    ballots = []
    for _ in range(rng.choice([rng.randint(0, 8), rng.randint(5, 25), rng.randint(20, 60)])):
        named = rng.sample(options, 1 if method == "choice" else rng.randint(1, len(options)))
        ranks = [named[:1]]
        for option in named[1:]:
            if method == "approval" or (method == "schulze" and rng.random() < 0.3):
                ranks[-1].append(option)
            else:
                ranks.append([option])
        ballots.append((ranks, rng.choice(weights)))
    return ballots


def check_top(found: Any, options: range, seats: int, above: counter.Above) -> None:
    assert (numbers(found["winners"]), numbers(found["tied"])) == counter.top(options, seats, above)
    seen[f"{found['method']}: ended in a tie"] += bool(found["tied"])


def check_totals(found: Any, options: range, seats: int, ballots: list[Ballot]) -> None:
    totals = counter.totals(options, ballots)
    assert by_number(found["totals"]) == totals
    check_top(found, options, seats, lambda a, b: totals[a] > totals[b])


def check_schulze(found: Any, options: range, seats: int, ballots: list[Ballot]) -> None:
    prefer = counter.pairs(options, ballots)
    paths = {pair: counter.strongest_path(prefer, *pair) for pair in prefer}
    assert (table(found["pairs"]), table(found["paths"])) == (prefer, paths)
    check_top(found, options, seats, lambda a, b: paths[a, b] > paths[b, a])
    if seats > 1 or not 0 < sum(weight for _, weight in ballots) < 500:
        return
    votes = []
    for ranks, weight in ballots:
        last = [option for option in options if not any(option in rank for rank in ranks)]
        votes += [VoteString(">".join("=".join(map(str, r)) for r in [*ranks, last] if r))] * weight

    def winning_votes(*, support: int, opposition: int, totalvotes: int) -> int:
        return support if support > opposition else 0

    order = schulze_evaluate(votes, [Candidate(str(o)) for o in options], strength=winning_votes)
    assert numbers(order.split(">")[0].split("=")) == numbers(found["winners"] + found["tied"])
    seen["schulze: also counted by schulze-condorcet"] += 1


def check_stv(recount: Recount, rng: random.Random, options: range, seats: int, ballots: list[Ballot]) -> None:
    """Draws a lot wherever the second counter needs one, and compares each stop and each stage."""
    count, lots = Stv.start(options, seats, ballots), list[int]()
    while True:
        while count.due() and not count.needs_lot():
            seen["stv: ties that could not matter"] += len(count.due()) > 1
            count = count.move(count.due()[0])
        found = recount("stv", seats, len(options), ballots, lots)
        assert found["quota"] == count.quota
        assert [by_number(stage["totals"]) for stage in found["stages"]] == list(count.stages)
        assert (numbers(found["winners"]), numbers(found["tied"])) == (count.elected, set(count.due()))
        if not count.due():
            break
        lots.append(rng.choice(count.due()))
        count = count.move(lots[-1])
    seen["stv: lots drawn"] += len(lots)
    ties = [stage["tie"]["settled"] for stage in found["stages"] if stage["tie"]]
    seen["stv: ties broken by an earlier stage"] += ties.count("earlier-stage")


def main(program: str, elections: str = "500", seed: str = "1") -> None:
    recount, rng = Recount(program), random.Random(int(seed))
    for method in ["choice", "approval", "schulze", "stv"] * int(elections):
        options = range(1, rng.randint(2, 7) + 1)
        seats = rng.choice([1, rng.randint(1, len(options))])
        ballots = random_ballots(rng, method, options)
        try:
            if method == "stv":
                check_stv(recount, rng, options, seats, ballots)
            elif method == "schulze":
                check_schulze(recount(method, seats, len(options), ballots, []), options, seats, ballots)
            else:
                check_totals(recount(method, seats, len(options), ballots, []), options, seats, ballots)
        except AssertionError:
            print(f"The counts differ: {method}, {seats} of {len(options)}, {ballots}")
            raise
        seen[f"{method}: elections"] += 1
    for what, number in sorted(seen.items()):
        print(f"{number:7} {what}")


if __name__ == "__main__":
    main(*sys.argv[1:])
