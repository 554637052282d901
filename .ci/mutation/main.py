"""Lists the mutants that no test kills and that .ci/mutants-accepted does not excuse, and exits 1 if there are any."""

import argparse
import re
import sys
from pathlib import Path

from build import WORK, build
from mutations import mutants_of
from parts import PARTS, Group
from trial import fate, tests_of

parser = argparse.ArgumentParser(".ci/mutants", description=__doc__)
parser.add_argument("part", choices=PARTS)
parser.add_argument("--only", metavar="REGEX", default="", help="only these mutants, by file, function or change")
parser.add_argument("--survivors", action="store_true", help="leave out the mutants that an earlier run killed")
parser.add_argument("--tests", metavar="REGEX", default="", help="only these tests, by `program::name`")
parser.add_argument("--patience", metavar="SECONDS", type=float, default="inf", help="of tests for each mutant")
options = parser.parse_args()

ACCEPTED = set(Path(".ci/mutants-accepted").read_text().splitlines())
KILLED = WORK / f"{options.part}.killed"


def survivors_of(group: Group, killed: set[str]) -> int:
    found = [it for file in group.paths() for it in mutants_of(str(file), file.read_bytes())]
    mutants = dict(enumerate((it for it in found if not re.search(group.leave, it.key)), 1))
    chosen = {it.key for it in mutants.values() if re.search(options.only, it.key)}
    if not options.survivors:
        killed -= chosen
    if not (waiting := chosen - ACCEPTED - killed):
        return 0
    # All are built, so that a run of others needs no new build.
    tests = [test for program in build(mutants, group.cargo).items() for test in tests_of(*program)]
    tests = [test for test in tests if re.search(options.tests, str(test))]
    for test in tests:
        test.measure()
    mutants, survivors = {number: it for number, it in mutants.items() if it.key in waiting}, 0
    print(f"{len(mutants)} mutants, {len(tests)} tests of {sum(it.seconds for it in tests):.0f} s", file=sys.stderr)
    for number, mutant in mutants.items():
        if (outcome := fate(number, mutant, tests, options.patience)) == "killed":
            killed.add(mutant.key)
            KILLED.write_text("\n".join(killed))
        else:
            print(f"{mutant.key}\tline {mutant.change[0].start_point.row + 1}, {outcome}", flush=True)
            survivors += 1
    print(f"{group.crate}: {len(mutants) - survivors} killed, {len(chosen & ACCEPTED)} accepted, {survivors} survived")
    return survivors


earlier = set(KILLED.read_text().splitlines() if KILLED.exists() else [])
sys.exit(sum(survivors_of(group, earlier) for group in PARTS[options.part]) > 0)
