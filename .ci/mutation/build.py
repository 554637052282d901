"""Builds the tests once, in a copy of the workspace that holds all the mutants."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from mutations import Mutant, with_switches

WORK = Path(os.environ["CARGO_TARGET_DIR"], "mutants").resolve()
COPY = WORK / "source"


def write_copy(mutants: dict[int, Mutant]) -> None:
    """Only what differs is written, since Cargo goes by the files' times."""
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], text=True)
    roots = {mutant.file.split("/src/")[0] + "/src/lib.rs" for mutant in mutants.values()}
    for copy in list(COPY.rglob("*.rs")):
        if not copy.relative_to(COPY).exists():
            copy.unlink()
    for file in filter(os.path.isfile, listed.split("\0")):
        content = with_switches(Path(file).read_bytes(), {n: it for n, it in mutants.items() if it.file == file})
        if file in roots:
            content += Path(__file__).with_name("switch.rs").read_bytes()
        if not (copy := COPY / file).exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            copy.chmod(Path(file).stat().st_mode)


def culprit(error: dict) -> int:
    """The smallest mutant that holds the error's main span, or else another of its spans."""
    for span in sorted(error["spans"], key=lambda span: not span["is_primary"]):
        marked = re.finditer(rb"(?s)(?=(/\*<(\d+)\*/.*?/\*\2>\*/))", (COPY / span["file_name"]).read_bytes())
        if around := [it for it in marked if it.start(1) <= span["byte_start"] and span["byte_end"] <= it.end(1)]:
            return int(around[-1][2])
    sys.exit(error["rendered"])


def build(mutants: dict[int, Mutant], cargo: str) -> dict[str, Path]:
    """Each program of tests, with its folder. Takes those that the compiler refuses out of `mutants`."""
    command = ["cargo", "test", "--quiet", "--no-run", "--message-format=json", f"--target-dir={WORK}/target"]
    while True:
        write_copy(mutants)
        done = subprocess.run(command + cargo.split(), cwd=COPY, capture_output=True, text=True, check=False)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        if done.returncode == 0:
            tests = [it for it in lines if it.get("executable") and it["profile"]["test"]]
            return {it["executable"]: Path(it["manifest_path"]).parent for it in tests}
        errors = [it["message"] for it in lines if it.get("message", {}).get("level") == "error"]
        for number in {culprit(error) for error in errors if error["spans"]} or sys.exit(done.stderr):
            print(f"does not compile: {mutants.pop(number).key}", file=sys.stderr)
