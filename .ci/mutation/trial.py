"""Runs the tests: each once with no mutant, and then those that a mutant can affect."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from mutations import Mutant

MEMORY = 4 << 30


def processor_time() -> float:
    """That of all tests so far. The clock would also count other work on the machine."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@dataclass
class Test:
    program: str
    folder: Path
    name: str
    seconds: float = 120
    affected_by: set[int] = field(default_factory=set)
    kills: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        return f"{Path(self.program).name.split('-')[0]}::{self.name}"

    def passes(self, **variables: str) -> bool:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            process = subprocess.Popen(
                [self.program, "--exact", self.name],
                cwd=self.folder,
                env=os.environ | variables | {"TMPDIR": scratch, "CARGO_MANIFEST_DIR": str(self.folder)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            for kind, limit in (resource.RLIMIT_DATA, MEMORY), (resource.RLIMIT_CPU, 3 + int(3 * self.seconds)):
                resource.prlimit(process.pid, kind, (limit, limit))
            try:
                return process.wait(30 + 20 * self.seconds) == 0
            except subprocess.TimeoutExpired:
                print(f"timed out: {self}", file=sys.stderr)
                return False
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait()

    def measure(self) -> None:
        with tempfile.NamedTemporaryFile("r") as log:
            start = processor_time()
            if self.passes(MUTANT_LOG=log.name):
                self.affected_by = set(map(int, log))
            else:
                print(f"left out, since it fails with no mutant: {self}", file=sys.stderr)
            self.seconds = processor_time() - start


def tests_of(program: str, folder: Path) -> list[Test]:
    listed = subprocess.check_output([program, "--list", "--format=terse"], text=True)
    return [Test(program, folder, line.removesuffix(": test")) for line in listed.splitlines()]


def fate(number: int, mutant: Mutant, tests: list[Test], patience: float) -> str:
    """Cheap tests go first, and those that killed its neighbours."""
    tests = [test for test in tests if number in test.affected_by]
    tests.sort(key=lambda test: test.seconds / (1 + test.kills[mutant.file] + 5 * test.kills[mutant.function]))
    start = processor_time()
    for tried, test in enumerate(tests):
        if processor_time() - start + test.seconds > patience:
            return f"survived {tried} of {len(tests)} tests"
        if not test.passes(MUTANT=str(number)):
            test.kills.update([mutant.file, mutant.function])
            return "killed"
    return f"survived {len(tests)} tests"
