"""Removes one safeguard at a time from a copy of the crate, and checks that the test meant for it fails.

Usage: `python removals.py [NAME...]`, with all removals by default.

It builds the copy once, and the variable REMOVED then turns off the safeguard that it names.

Honest signatures must still verify after each removal, and the frozen proofs are not run: they fail
on any change to the format, which would show nothing.
"""

import json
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


def changed(file, code, old, new):
    """An expression, and what it becomes."""
    return file, code, code.replace(old, new)


def skipped(file, code):
    return file, code, "()"


def never(file, condition):
    return file, condition, "false"


def unrequired(file, constraints):
    """They become zeros, so that the others keep their weights."""
    return file, constraints, f"let x = {constraints}; x.clone() + &x"


def without_cipher(arguments):
    zeros = 'constraints.require("none", bits.constants(&[0; one_way::CONSTRAINTS / 8]))'
    return "relation/mod.rs", f"one_way::constrain({arguments}, constraints)", zeros


def without_half(half):
    """Clears that half of the entry and of the root alike."""
    kept = ["root[degree][0]", "root[degree][1]"]
    kept[half] = "Block::ZERO"
    return (
        ("relation/mod.rs", "halves(&entry)", f"&halves(&entry) * &bits.constants(&[{2 - half}]).slice(0..2)"),
        ("fold.rs", "root[degree]", f"[{', '.join(kept)}]"),
    )


KECCAK = "relation/permutation.rs", """constraints.require_equal("Keccak's rounds meet", &mut ahead.zip(behind))"""
FIRST = "engine/challenge.rs", "Oracle::FirstChallenge.hash(&[mu, commitment, corrections, &iv.0])"
SECOND = "engine/challenge.rs", "Oracle::SecondChallenge.hash(&[first, u_hash, v_hashes.as_flattened(), masked_witness])"
PASS = """self.ring.pass(&mut |block| {
            let keys = Keys::new(backend.field, block);
            for pending in batch.iter_mut().flatten() {
                pending.fold.absorb(&keys);
            }
            Ok(())
        })"""
EXPAND = "prg.expand(parents, counter(iv, first as u32, 0), children)"
DIGEST = "sign.rs", 'key::digest("coins", &[witness, self.fresh, &mu])'
SIBLINGS = "engine/tree.rs", "siblings.filter(|node| !closed.contains(node)).collect()"
UNCHECKED_NODES = skipped("engine/tree.rs", "same &= bytes_of(&children).ct_eq(bytes_of(&self.nodes[2 * node + 1..][..2]))")

# For each: the test that must fail, and the edits. An edit is a file, an expression, what stands
# in for it, and the text that follows it if it is not the only one.
REMOVALS = {
    # The families of constraints
    "nonzero-input": (FALSE, unrequired("relation/one_way.rs", "first.picked(32, source)")),
    "zero-input": (FALSE, unrequired("relation/one_way.rs", "second.picked(32, source)")),
    "key-cipher": (FALSE, without_cipher("&KEY_CIPHER, &secret, &states, &entry")),
    "tag-cipher": (FALSE, without_cipher("self.tag_cipher, &k, &states, &tag")),
    "keccak": (FALSE, changed(*KECCAK, "ahead.zip(behind)", "ahead.map(|lane| (lane.clone(), lane))")),
    "parameter-set": (FALSE, unrequired("relation/mod.rs", "&is_65 * &is_87")),
    "selector": (FALSE, unrequired("relation/mod.rs", "at_most_one(&selector)")),
    "first-half": (FALSE, *without_half(0)),
    "second-half": (FALSE, *without_half(1)),
    "repeated-node": ("a_position_past_the_end", ("fold.rs", "children[filled - 1]", "Node::default()")),
    # The verifier's checks
    "length": ("a_proof_has_one_length", changed("engine/fields.rs", "bytes.len() != Self::encoded_len(shape)", "!=", "<")),
    "grinding": (LAWLESS, never("engine/challenge.rs", "challenge.bits() >> DELTA_BITS != 0")),
    "zero-delta": (LAWLESS, never("engine/challenge.rs", "choice.delta == Block::ZERO")),
    "opening-size": (LAWLESS, ("engine/verify.rs", "shape", "Shape { opened_nodes: 200, ..shape }", ", fields.challenge)")),
    "opening-zeros": (LAWLESS, never("engine/verify.rs", "unused.any(|&seed| seed != Block::ZERO)")),
    "extra-grinding": (LAWLESS, never("engine/verify.rs", "!draw.has_extra_zeros(self.shape)")),
    "last-challenge": (FALSE, never("engine/verify.rs", "draw.challenge != self.fields.challenge")),
    "consistency": (LAWLESS, changed(*SECOND, "v_hashes.as_flattened(), ", "")),
    "leaf-commitments": ("neither_end_of_any_field", changed(*FIRST, "commitment, ", "")),
    "statement": ("a_proof_holds_for_no_other", changed(*FIRST, "mu, ", "")),
    "ring-digest": ("a_ring_that_changes", ("verify.rs", PASS, PASS + ".or(Ok(()))")),
    # The signer's
    "distinct-seeds": (
        HIDING,
        ("engine/tree.rs", EXPAND, EXPAND + "; children.iter_mut().for_each(|pair| pair[1] = pair[0])"),
        UNCHECKED_NODES,
    ),
    "witness-mask": (HIDING, skipped("engine/vole.rs", "self.blocks[first * self.stride..][..blocks.len()].copy_from_slice(blocks)")),
    "coefficient-masks": (
        HIDING,
        skipped("engine/prove.rs", "coefficients[j + 1] += u"),
        ("engine/wires.rs", "Block::from_powers(rows)", "Block::ZERO"),
    ),
    "hash-mask": (HIDING, ("engine/universal.rs", "mask", "&[0; 18][..]", ".try_into()")),
    "hidden-leaf": (
        HIDING,
        changed(*SIBLINGS, ".collect()", ".chain([leaf(3, hidden[3])]).collect()"),
    ),
    "fresh-coins": (COINS, changed(*DIGEST, "self.fresh, ", "")),
    "witness-coins": (COINS, changed(*DIGEST, "witness", "&witness[..32]")),
    "statement-coins": (COINS, changed(*DIGEST, ", &mu", "")),
    "smallest-counter": ("the_counter_is_the_smallest", changed("engine/prove.rs", "draw.has_extra_zeros(shape)", "draw.", "draw.counter % 2 == 1 && draw.")),
    "own-check": ("a_spoilt_proof", ("sign.rs", 'Err(Error::Signing("the proof failed its own check"))', "Ok(proof.to_vec())")),
    "same-witness": ("a_selector_that_changes", ("engine/tree.rs", "root.0.ct_eq(&self.nodes[0].0)", "root.0.ct_eq(&root.0)")),
    "closed-nodes": ("a_closed_node", UNCHECKED_NODES),
    "first-memory-check": (DAMAGE, (*skipped("sign.rs", "self.ring.check_memory()?"), ";\n        let key")),
    "last-memory-check": (DAMAGE, (*skipped("sign.rs", "self.ring.check_memory()?"), ";\n        let verifying")),
    "stack-wiping": (MEMORY, ("internal.rs", "seam::with_wiped_stack::<WIPED_STACK, T>(work)", "work()")),
    "heap-wiping": (MEMORY, skipped("../../ringseal-scheme/src/internal/wiped.rs", "self.0.fill(T::default())")),
}


SWITCH = """
fn is_removed(name: &str) -> bool {
    static REMOVED: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| std::env::var("REMOVED").unwrap());
    *REMOVED == name
}
"""


def add_switch(path, name, code, instead, then=""):
    """The code stays last, so that another removal can find it."""
    before, found, after = path.read_text().rpartition(code + then)
    if not found:
        sys.exit(f"{name}: {path.name} lacks `{code}`")
    path.write_text(f'{before}(if crate::is_removed("{name}") {{ {instead} }} else {{ {code} }}){then}{after}')


def build():
    """The path of the copy's tests."""
    copy = WORK / "source"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".*", "node_modules"))
    for name, (_, *edits) in REMOVALS.items():
        for file, *edit in edits:
            add_switch(copy / "crates/ringseal-vole/src" / file, name, *edit)
    for crate in ("vole", "scheme"):
        root = copy / f"crates/ringseal-{crate}/src/lib.rs"
        root.write_text(f"#![allow(unused_parens)]\n{root.read_text()}{SWITCH}")
    command = ["cargo", "test", "-p", "ringseal-vole", "--lib", "--no-run", "--message-format=json-render-diagnostics"]
    built = subprocess.run([*command, f"--target-dir={WORK}/target"], cwd=copy, stdout=subprocess.PIPE, check=True)
    return next(it["executable"] for it in map(json.loads, built.stdout.splitlines()) if it.get("executable"))


def passes(tests, test, removed):
    done = subprocess.run([tests, test], env={**os.environ, "REMOVED": removed}, capture_output=True, check=False)
    return done.returncode == 0


def main():
    tests, missed = build(), 0
    wanted = {name: REMOVALS[name][0] for name in sys.argv[1:] or REMOVALS}
    for test in set(wanted.values()):
        if not passes(tests, test, ""):
            sys.exit(f"{test} fails with every safeguard in place")
    for name, test in wanted.items():
        if not passes(tests, HONEST, name):
            sys.exit(f"honest signatures fail without {name}")
        is_missed = passes(tests, test, name)
        print(f"{name}: {'NOT CAUGHT' if is_missed else 'caught'} by {test}", flush=True)
        missed += is_missed
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
