"""A second counter, in exact fractions. It is slow and literal, and shares no code with the crate.

A ballot is a list of ranks, each a list of options, and a weight. Options are numbered from 1.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from math import floor

Ballot = tuple[list[list[int]], int]
Above = Callable[[int, int], bool]


def totals(options: range, ballots: list[Ballot]) -> dict[int, int]:
    return {o: sum(weight for ranks, weight in ballots if o in ranks[0]) for o in options}


def pairs(options: range, ballots: list[Ballot]) -> dict[tuple[int, int], int]:
    def place(ranks: list[list[int]], option: int) -> int:
        return next((at for at, rank in enumerate(ranks) if option in rank), len(ranks))

    return {
        (a, b): sum(weight for ranks, weight in ballots if place(ranks, a) < place(ranks, b))
        for a, b in permutations(options, 2)
    }


def strongest_path(prefer: dict[tuple[int, int], int], start: int, end: int) -> int:
    """The greatest strength at which defeats of at least that strength lead from start to end."""
    defeats = {pair: votes for pair, votes in prefer.items() if votes > prefer[pair[::-1]]}
    for strength in sorted(set(defeats.values()), reverse=True):
        reached = {start}
        while more := {b for (a, b), v in defeats.items() if a in reached and v >= strength} - reached:
            reached |= more
        if end in reached:
            return strength
    return 0


def top(options: range, seats: int, above: Above) -> tuple[set[int], set[int]]:
    """Those who have a seat in every full order that agrees with `above`, and those in only some."""
    boards = {frozenset[int]()}
    for _ in range(seats):
        boards = {
            board | {new}
            for board in boards
            for new in set(options) - board
            if all(other in board for other in options if other != new and above(other, new))
        }
    certain = set(options).intersection(*boards)
    return certain, set[int]().union(*boards) - certain


@dataclass(frozen=True)
class Paper:
    ranking: tuple[int, ...]
    copies: int
    holder: int | None
    value: Fraction


@dataclass(frozen=True)
class Stv:
    """A count under the Scottish rules of 2007, with the votes of every stage so far."""

    seats: int
    quota: int
    papers: tuple[Paper, ...]
    continuing: frozenset[int]
    elected: frozenset[int]
    stages: tuple[dict[int, Fraction], ...]

    @staticmethod
    def start(options: range, seats: int, ballots: list[Ballot]) -> "Stv":
        rankings = [(tuple(rank[0] for rank in ranks), weight) for ranks, weight in ballots]
        papers = tuple(Paper(order, weight, order[0], Fraction(1)) for order, weight in rankings)
        votes = {o: Fraction(sum(p.copies for p in papers if p.holder == o)) for o in options}
        quota = sum(paper.copies for paper in papers) // (seats + 1) + 1
        return Stv(seats, quota, papers, frozenset(options), frozenset(), ()).after(votes)

    def after(self, votes: dict[int, Fraction]) -> "Stv":
        elected = self.elected | {o for o in self.continuing if votes[o] >= self.quota}
        if len(self.continuing - elected) == self.seats - len(elected):
            elected |= self.continuing
        stages = (*self.stages, votes)
        return replace(self, continuing=self.continuing - elected, elected=elected, stages=stages)

    def due(self) -> list[int]:
        """Whose papers move next. Several are a tie, and none is the end."""
        if len(self.elected) == self.seats:
            return []
        surpluses = [o for o in self.elected if self.stages[-1][o] > self.quota]
        due = surpluses or list(self.continuing)
        for votes in reversed(self.stages):
            extreme = (max if surpluses else min)(votes[o] for o in due)
            due = [o for o in due if votes[o] == extreme]
        return sorted(due)

    def move(self, option: int) -> "Stv":
        votes, continuing = dict(self.stages[-1]), self.continuing - {option}
        total = votes[option]
        votes[option] = Fraction(self.quota if option in self.elected else 0)
        papers = []
        for paper in self.papers:
            if paper.holder == option:
                value = paper.value
                if option in self.elected:
                    value = Fraction(floor((total - self.quota) * value / total * 10**5), 10**5)
                holder = next((o for o in paper.ranking if o in continuing), None)
                if holder is not None:
                    votes[holder] += value * paper.copies
                paper = replace(paper, holder=holder, value=value)
            papers.append(paper)
        return replace(self, papers=tuple(papers), continuing=continuing).after(votes)

    def future(self) -> object:
        """Who is elected, or else the next tie that matters and what follows from each lot."""
        futures = {option: self.move(option).future() for option in self.due()}
        if len(set(futures.values())) > 1:
            return (self.elected, tuple(futures.items()))
        return next(iter(futures.values()), self.elected)

    def needs_lot(self) -> bool:
        due = self.due()
        return len(due) > 1 and len({self.move(option).future() for option in due}) > 1
