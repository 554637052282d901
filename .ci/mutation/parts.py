"""What is mutated, and which tests judge it."""

import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Group:
    crate: str
    # Patterns in the crate's `src/`, without `.rs`.
    files: str
    # The mutants that are not made, as a regular expression on their file, function and change.
    leave: str
    cargo: str

    def paths(self) -> list[Path]:
        source = Path(f"crates/ringseal-{self.crate}/src")
        found = [sorted(source.glob(f"{it}.rs")) or sys.exit(f"{source} has no {it}.rs") for it in self.files.split()]
        return [path for paths in found for path in paths]


def verifier(crate: str, files: str, leave: str) -> Group:
    return Group(crate, files, leave, f"--package ringseal-{crate} --tests")


WITH_THE_COMMAND = "--package ringseal --package ringseal-core --package ringseal-election --lib --test cli --test api"

PARTS = {
    "verifiers": [
        verifier("lattice", "verify proof bits claims tag tree", r"Writer::|::encode|::fits|write_poly|absorb_parents"),
        verifier("vole", "verify engine/verify engine/fields engine/challenge", r"::encode:"),
        verifier("curve", "verify proof group", r"unowned_point"),
        verifier("dualdory", "wire argument/verify dory/proof dory/one_of_many dory/key_sum", r"write|encode|prove"),
        verifier("dualdory", "dualdory/signature dualdory/membership dualdory/arguments dualdory/tag", r"prove"),
        verifier("lapq", "proof fragment", r"encode|write"),
        verifier("labrador", "verifier rice transcript", r"Sender::|::encode"),
        verifier("falcon", "aggregate proof norms sumcheck equations/sumcheck", r"prove|send|halve|memory|to_bytes"),
    ],
    "tally": [
        Group(
            "core",
            "verify link claim pin tally/* ballots/*",
            r"tally/report|ensure_room|try_reserve|progress|Roomy|part.rs (fault|growing)|::facts|write_",
            WITH_THE_COMMAND,
        )
    ],
    "elections": [
        Group(
            "election",
            "ballot_box/* close/* count/**/* election/* examine/* release/* sealing/* shuffle/* trustee/public "
            "trustee/record vote/answers vote/ballot vote/paper describe/* wire/* vote/sign vote/given vote/record trustee/secret",
            r"hazards|ensure_room|reserve|progress|serialize|warning",
            WITH_THE_COMMAND,
        )
    ],
}
