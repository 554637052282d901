"""Reads the marks of papers, and gives each question's result by the second counter."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import counter
from election import Question
from wire import Reader

Json = dict[str, Any]


def is_valid(question: Question, marks: bytes) -> bool:
    if question.method == "text":
        try:
            return all(unicodedata.category(letter) != "Cc" for letter in marks.rstrip(b"\0").decode())
        except UnicodeDecodeError:
            return False
    ranks = sorted(mark for mark in marks if mark)
    if question.method == "approval":
        return set(ranks) <= {1} and len(ranks) <= (question.max or len(marks))
    if question.method == "schulze":
        return set(ranks) == set(range(1, len(set(ranks)) + 1))
    return ranks == list(range(1, len(ranks) + 1)) and (question.method == "stv" or len(ranks) <= 1)


def split(questions: list[Question], marks: bytes) -> list[bytes] | None:
    """Each question's marks, unless one breaks the rules."""
    reader = Reader(marks)
    answers = [reader.take(question.marks) for question in questions]
    return answers if all(map(is_valid, questions, answers)) else None


def ranking(marks: bytes) -> list[list[int]]:
    return [[option for option, mark in enumerate(marks, 1) if mark == rank] for rank in range(1, max(marks) + 1)]


def result(question: Question, papers: list[tuple[bytes, int]], has_quorum: bool) -> Json:
    """From each paper's marks and weight, the fields that `election count --json` has too. It draws no lots."""
    found: Json = {"id": question.id, "method": question.method, "seats": question.seats}
    if question.method == "text":
        texts = sorted(marks.rstrip(b"\0").decode() for marks, _ in papers if any(marks))
        return found | {"voted": len(texts), "abstained": len(papers) - len(texts), "answers": texts}

    options = range(1, len(question.options) + 1)
    ballots = [(ranking(marks), weight) for marks, weight in papers if any(marks)]
    found["voted"] = sum(weight for _, weight in ballots)
    found["abstained"] = sum(weight for _, weight in papers) - found["voted"]

    def named(values: dict[int, Any]) -> Json:
        return {question.options[option - 1]: value for option, value in values.items()}

    def table(values: dict[tuple[int, int], int]) -> Json:
        return named({a: named({b: values[a, b] for b in options if b != a}) for a in options})

    def outcome(winners: Iterable[int], tied: Iterable[int]) -> Json:
        groups = {"winners": winners, "tied": tied}
        return {key: sorted(question.options[o - 1] for o in group if has_quorum) for key, group in groups.items()}

    if question.method == "stv":
        count = counter.Stv.start(options, question.seats, ballots)
        while count.due() and not count.needs_lot():
            count = count.move(count.due()[0])
        stages = [{"totals": named(votes)} for votes in count.stages]
        return found | outcome(count.elected, count.due()) | {"quota": count.quota, "stages": stages}
    if question.method == "schulze":
        prefer = counter.pairs(options, ballots)
        paths = {pair: counter.strongest_path(prefer, *pair) for pair in prefer}
        top = counter.top(options, question.seats, lambda a, b: paths[a, b] > paths[b, a])
        return found | outcome(*top) | {"pairs": table(prefer), "paths": table(paths)}
    totals = counter.totals(options, ballots)
    found["totals"] = named(totals)
    if question.method == "motion":
        (least, of), in_favour, cast = question.majority, totals[1], found["voted"]
        has_majority = in_favour * of >= least * cast if of else 2 * in_favour > cast
        return found | {"carried": has_quorum and in_favour > 0 and has_majority}
    return found | outcome(*counter.top(options, question.seats, lambda a, b: totals[a] > totals[b]))
