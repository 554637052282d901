"""Removes one safeguard at a time from a copy of the crate, and checks that the test meant for it fails.

Usage: `python removals.py [NAME...]`, with all removals by default, at about half a minute each.

Honest signatures must still verify after each removal, and the frozen proofs are not run: they fail
on any change to the format, which would show nothing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
WORK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "removals"

HONEST = "keys_and_tags_are_the_frozen_ones"
FALSE = "proofs_of_false_witnesses_are_refused"
LAWLESS = "lawless_proofs_are_refused"
HIDING = "seeds_masks_and_the_opening_hide_the_witness"
COINS = "the_coins_depend"
DAMAGE = "a_ring_damaged_in_memory"
MEMORY = "signing_leaves_no_secret_in_memory"


def unrequired(file, family):
    """Its constraints become zeros, so that the others keep their weights."""
    return file, f'constraints.require("{family}", ', f'(|x: Bundle| constraints.require("{family}", x.clone() + &x))('


def without_cipher(arguments):
    zeros = 'constraints.require("none", bits.constants(&[0; one_way::CONSTRAINTS / 8]));'
    return "relation/mod.rs", f"one_way::constrain({arguments}, constraints);", zeros


def never(file, condition):
    return file, f"if {condition} {{", f"if false && {condition} {{"


def without_half(half):
    """Clears that half of the entry and of the root alike."""
    kept = ["root[degree][0]", "root[degree][1]"]
    kept[half] = "Block::ZERO"
    return (
        ("relation/mod.rs", "halves(&entry)", f"&halves(&entry) * &bits.constants(&[{2 - half}]).slice(0..2)"),
        ("fold.rs", "&root[degree],", f"&[{', '.join(kept)}],"),
    )


UNCHECKED_NODES = ("engine/tree.rs", "same &= ", "same |= same & ")

REMOVALS = {
    # The families of constraints
    "nonzero-input": (FALSE, unrequired("relation/one_way.rs", "a²·b = a")),
    "zero-input": (FALSE, unrequired("relation/one_way.rs", "a·b² = b")),
    "key-cipher": (FALSE, without_cipher("&KEY_CIPHER, &secret, &states, &entry")),
    "tag-cipher": (FALSE, without_cipher("self.tag_cipher, &k, &states, &tag")),
    "keccak": (FALSE, ("relation/permutation.rs", "ahead.zip(behind)", "ahead.map(|lane| (lane.clone(), lane))")),
    "parameter-set": (FALSE, unrequired("relation/mod.rs", "one parameter set")),
    "selector": (FALSE, unrequired("relation/mod.rs", "one child")),
    "first-half": (FALSE, *without_half(0)),
    "second-half": (FALSE, *without_half(1)),
    "repeated-node": ("a_position_past_the_end", ("fold.rs", ".fill(last)", ".fill(Node::default())")),
    # The verifier's checks
    "length": ("a_proof_has_one_length", ("engine/fields.rs", "bytes.len() != ", "bytes.len() < ")),
    "grinding": (LAWLESS, never("engine/challenge.rs", "challenge.bits() >> DELTA_BITS != 0")),
    "zero-delta": (LAWLESS, never("engine/challenge.rs", "choice.delta == Block::ZERO")),
    "opening-size": (LAWLESS, ("engine/verify.rs", "checked(shape,", "checked(Shape { opened_nodes: 200, ..shape },")),
    "opening-zeros": (LAWLESS, never("engine/verify.rs", "unused.any(|&seed| seed != Block::ZERO)")),
    "extra-grinding": (LAWLESS, never("engine/verify.rs", "!draw.has_extra_zeros(self.shape)")),
    "last-challenge": (FALSE, never("engine/verify.rs", "draw.challenge != self.fields.challenge")),
    "consistency": (LAWLESS, ("engine/challenge.rs", "v_hashes.as_flattened(), ", "")),
    "leaf-commitments": ("neither_end_of_any_field", ("engine/challenge.rs", "[mu, commitment, ", "[mu, ")),
    "statement": ("a_proof_holds_for_no_other", ("engine/challenge.rs", "[mu, commitment, ", "[commitment, ")),
    "ring-digest": ("a_ring_that_changes", ("verify.rs", "        })?;", "        }).ok();")),
    # The signer's
    "distinct-seeds": (
        HIDING,
        ("engine/tree.rs", "0), children);", "0), children); children.iter_mut().for_each(|pair| pair[1] = pair[0]);"),
        UNCHECKED_NODES,
    ),
    "witness-mask": (HIDING, ("engine/vole.rs", "self.blocks[first * self.stride..][..blocks.len()].copy_from_slice(blocks);", "")),
    "coefficient-masks": (
        HIDING,
        ("engine/prove.rs", "coefficients[j + 1] += u;", ""),
        ("engine/wires.rs", "Block::from_powers(rows)", "Block::ZERO"),
    ),
    "hash-mask": (HIDING, ("engine/universal.rs", "mask.try_into()", "[0; 18][..].try_into()")),
    "hidden-leaf": (
        HIDING,
        ("engine/tree.rs", "!closed.contains(node)).collect()", "!closed.contains(node)).chain([leaf(3, hidden[3])]).collect()"),
    ),
    "fresh-coins": (COINS, ("sign.rs", "[witness, self.fresh, &mu]", "[witness, &mu]")),
    "witness-coins": (COINS, ("sign.rs", "[witness, self.fresh, &mu]", "[&witness[..32], self.fresh, &mu]")),
    "statement-coins": (COINS, ("sign.rs", "[witness, self.fresh, &mu]", "[witness, self.fresh]")),
    "smallest-counter": ("the_counter_is_the_smallest", ("engine/prove.rs", "draws(0)", "draws(1).step_by(2)")),
    "own-check": ("a_spoilt_proof", ("sign.rs", 'Err(Error::Signing("the proof failed its own check"))', "Ok(proof.to_vec())")),
    "same-witness": ("a_selector_that_changes", ("engine/tree.rs", "root.0.ct_eq(&self.nodes[0].0)", "root.0.ct_eq(&root.0)")),
    "closed-nodes": ("a_closed_node", UNCHECKED_NODES),
    "first-memory-check": (DAMAGE, ("sign.rs", "self.ring.check_memory()?;\n        let key", "let key")),
    "last-memory-check": (DAMAGE, ("sign.rs", "self.ring.check_memory()?;\n        let verifying", "let verifying")),
    "stack-wiping": (MEMORY, ("internal.rs", "seam::with_wiped_stack::<WIPED_STACK, T>(work)", "work()")),
    "heap-wiping": (MEMORY, ("../../ringseal-scheme/src/internal/wiped.rs", "self.0.fill(T::default());", "")),
}


def outcomes(tests, edits):
    """What `cargo test` prints for a copy of the workspace with `edits` made."""
    copy = WORK / "source"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".*", "node_modules"))
    # Cargo goes by the files' times, so whatever any removal edits must look new.
    for file, _, _ in (edit for _, *all_edits in REMOVALS.values() for edit in all_edits):
        (copy / "crates/ringseal-vole/src" / file).touch()
    for file, old, new in edits:
        path = copy / "crates/ringseal-vole/src" / file
        source = path.read_text()
        if source.count(old) != 1:
            sys.exit(f"{file} does not hold exactly one `{old}`")
        path.write_text(source.replace(old, new))
    command = ["cargo", "test", "--target-dir", WORK / "target", "-p", "ringseal-vole", "--lib", "--", *tests]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    return [line for line in done.stdout.splitlines() if line.startswith("test tests::")] or sys.exit(done.stderr)


def main():
    missed = 0
    for name in sys.argv[1:] or REMOVALS:
        test, *edits = REMOVALS[name]
        lines = outcomes([HONEST, test], edits)
        passed, failed = ([line for line in lines if line.endswith(word)] for word in ("ok", "FAILED"))
        caught = any(HONEST in line for line in passed) and any(test in line for line in failed)
        print(f"{name}: {'caught by ' + test if caught else 'NOT CAUGHT: ' + str(lines)}", flush=True)
        missed += not caught
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
