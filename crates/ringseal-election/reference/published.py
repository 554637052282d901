"""Counts real elections again, and compares every published figure. It prints each difference.

Usage: published.py RECOUNT scotland SCOT-ELEX COUNCIL17   checkouts of mggg/scot-elex and gerrymulvenna/council17
       published.py RECOUNT debian WEBWML                  a checkout of Debian's website
RECOUNT is the crate's example of that name: `cargo build -p ringseal-election --example recount`.
"""

import csv
import json
import re
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any

from counter import Ballot
from recount import Recount, by_number, numbers, table

seen = Counter[str]()


def read_ward(path: Path) -> tuple[int, list[str], list[Ballot]]:
    rows = [[cell for cell in row if cell] for row in csv.reader(path.read_text().splitlines())]
    ballots = [([[int(cell)] for cell in row[1:]], int(row[0])) for row in rows[1:] if row[0].isdigit()]
    names = [row[-2] for row in rows if any(cell.startswith("Candidate ") for cell in row)]
    return int(rows[0][1]), names, [ballot for ballot in ballots if ballot[0]]


def agrees(ours: Fraction, printed: str) -> bool:
    """Totals are published to five decimals, or to two from 1,000 on."""
    return abs(ours - Fraction(printed)) <= (Fraction(1, 200) if ours >= 1000 else 0)


def compare_ward(recount: Recount, path: Path, published: Any) -> str:
    seats, names, ballots = read_ward(path)
    found, rows = recount("stv", seats, len(names), ballots, []), published["countGroup"]
    first = by_number(found["stages"][0]["totals"])

    started = {row["Candidate_Id"]: Fraction(row["Total_Votes"]) for row in rows if int(row["Count_Number"]) == 1}

    def option_of(row: Any) -> int:
        level = [option for option in first if first[option] == started[row["Candidate_Id"]]]
        return max(level, key=lambda option: row["Surname"].lower() in names[option - 1].lower())

    elected = {option_of(row) for row in rows if row["Status"] == "Elected"}
    if found["quota"] != int(published["countInfo"]["Quota"]) or numbers(found["winners"]) != elected:
        return "another quota or other winners"
    seen["wards with the same quota and winners"] += 1
    stages = [by_number(stage["totals"]) for stage in found["stages"]]
    compared = [row for row in rows if int(row["Count_Number"]) <= len(stages)]
    differences = []
    for row in compared:
        ours = stages[int(row["Count_Number"]) - 1][option_of(row)]
        if not agrees(ours, str(row["Total_Votes"])):
            where = f"stage {row['Count_Number']}, {row['Surname']}"
            differences.append(f"{where}: {float(ours)}, not {row['Total_Votes']}")
    seen["totals compared"] += len(compared)
    seen["totals that differ"] += len(differences)
    if (last := max(int(row["Count_Number"]) for row in rows)) != len(stages):
        differences.append(f"{len(stages)} stages, not {last}")
    seen["wards in which every stage agrees"] += not differences
    return "; ".join(differences)


def scotland(recount: Recount, ballots: str, results: str) -> None:
    """The two sources name wards differently, so a ward is known by its first preferences."""
    published = {}
    for path in Path(results).glob("2017/SCO/*/*/ResultsJson.json"):
        ward = json.loads(path.read_text())["Constituency"]
        firsts = [Fraction(row["Total_Votes"]) for row in ward["countGroup"] if int(row["Count_Number"]) == 1]
        published[tuple(sorted(firsts))] = ward
    for path in sorted(Path(ballots).glob("*_cands/*_2017_*.csv")):
        _, names, papers = read_ward(path)
        totals = [sum(weight for ranks, weight in papers if ranks[0] == [o]) for o in range(1, len(names) + 1)]
        ward = published.get(tuple(map(Fraction, sorted(totals))))
        seen["wards"] += 1
        if difference := compare_ward(recount, path, ward) if ward else "no result has these first preferences":
            print(f"{path.name}: {difference}")


def debian(recount: Recount, website: str) -> None:
    for path in sorted(Path(website).glob("english/vote/*/*_results.txt")):
        results, sheet = path.read_text("latin-1"), path.with_name(path.name.replace("results", "tally"))
        rows = re.findall(r"^Option (\w) +([\d ]+)$", results, re.MULTILINE)
        ballots: list[Ballot] = []
        for marks in re.findall(r"^V: (\S+)", sheet.read_text("latin-1"), re.MULTILINE):
            ranks = [[at + 1 for at, m in enumerate(marks) if m == rank] for rank in sorted(set(marks) - {"-"})]
            ballots += [(ranks, 1)] if ranks else []
        found, options = recount("schulze", 1, len(rows), ballots, []), range(1, len(rows) + 1)
        pairs = {
            (int(a, 16), b): int(votes)
            for a, row in rows
            for b, votes in zip([b for b in options if b != int(a, 16)], row.split(), strict=True)
        }
        winners = {int(n, 16) for n in re.findall(r"Option (\w) ", re.split("The winners? ", results)[-1])}
        seen["votes"] += 1
        seen["with the same pairwise table"] += table(found["pairs"]) == pairs
        seen["with the same winner"] += numbers(found["winners"]) == winners
        if table(found["pairs"]) != pairs or numbers(found["winners"]) != winners:
            print(
                f"{path.parent.name}/{path.name}: {found['winners']} for {winners}, {table(found['pairs']) == pairs=}"
            )


if __name__ == "__main__":
    if sys.argv[2] == "scotland":
        scotland(Recount(sys.argv[1]), *sys.argv[3:])
    else:
        debian(Recount(sys.argv[1]), *sys.argv[3:])
    for what, number in seen.items():
        print(f"{number:7} {what}")
